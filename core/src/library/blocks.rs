//! A tape's blocks, named as a person would.

use super::first_line;
use crate::{
    charset,
    tape::{Block, Content, FileKind, Header, Tape},
};
use alloc::{format, string::String, vec::Vec};

/// The index and name of each place worth winding to, such as "Program: MANIC" or "Screen". A header
/// and its data are one place, and so are a group, and the tones that lead to data.
pub fn block_names(tape: &Tape<'_>) -> Vec<(usize, String)> {
    let mut names = Vec::new();
    let (mut follows_header, mut is_in_group, mut lead_in) = (false, false, None);
    for block in tape.all_blocks() {
        let name = match block.content {
            Content::GroupEnd => {
                is_in_group = false;
                continue;
            }
            Content::Stop => "Stop the tape".into(),
            Content::StopIf48k => "Stop the tape on a 48K".into(),
            _ if is_in_group && block.header().is_none() => continue,
            Content::GroupStart(name) => {
                (is_in_group, follows_header) = (true, false);
                first_line(name)
            }
            Content::Tone { .. } | Content::Pulses(_) | Content::PulseRuns(_) => {
                lead_in.get_or_insert(block.index);
                continue;
            }
            Content::Direct(_) | Content::Recording(_) => "Recorded sound".into(),
            _ => {
                let Some(name) = data_name(&block) else {
                    continue;
                };
                let is_header = block.header().is_some();
                if core::mem::replace(&mut follows_header, is_header) && !is_header {
                    lead_in = None;
                    continue;
                }
                name
            }
        };
        names.push((lead_in.take().unwrap_or(block.index), name));
    }
    names.extend(lead_in.map(|index| (index, "Tones".into())));
    names
}

fn data_name(block: &Block<'_>) -> Option<String> {
    Some(match (block.header(), block.data()) {
        (Some(header), _) => file_name(&header),
        (_, Some(data)) if data.len() == 6912 + 2 => "Screen".into(),
        (_, Some(data)) => format!("Data, {} bytes", data.len().saturating_sub(2)),
        _ if matches!(block.content, Content::Generalized(_)) => "Data".into(),
        _ => return None,
    })
}

fn file_name(header: &Header) -> String {
    let kind = match header.kind {
        _ if header.is_screen() => "Screen",
        FileKind::Program => "Program",
        FileKind::Bytes => "Bytes",
        FileKind::Numbers => "Number array",
        FileKind::Characters => "Character array",
    };
    let printable = header
        .name
        .iter()
        .filter(|code| (0x20..0x80).contains(*code));
    let name = String::from_iter(printable.filter_map(|&code| charset::to_char(code)));
    match name.trim() {
        "" => kind.into(),
        name => format!("{kind}: {name}"),
    }
}
