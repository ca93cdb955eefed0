//! The comments in tape files, and times, as text.

use zedex_core::tape::{ArchiveInfo, Format, T_STATES_PER_SECOND};

use crate::report::harmless;

/// PZX text is UTF-8. TZX text is Latin-1, and ends its lines with a carriage return.
/// Any other control code becomes an escape.
pub(super) fn comment(bytes: &[u8], format: Format) -> String {
    let text = match format {
        Format::Pzx => String::from_utf8_lossy(bytes).into_owned(),
        _ => bytes.iter().copied().map(char::from).collect(),
    };
    let text = text.replace("\r\n", "\n");
    let lines: Vec<_> = text.split(['\r', '\n']).map(harmless).collect();
    lines.join("\n")
}

/// The keys and values that are not blank.
pub(super) fn facts(info: ArchiveInfo<'_>, format: Format) -> Vec<(String, String)> {
    info.filter(|(_, value)| !value.is_empty())
        .map(|(key, value)| (comment(key, format), comment(value, format)))
        .collect()
}

pub(super) fn seconds(t_states: u64) -> f64 {
    t_states as f64 / f64::from(T_STATES_PER_SECOND)
}

/// Minutes and seconds, as `1:02.5`.
pub(super) fn clock(t_states: u64) -> String {
    let tenths = (seconds(t_states) * 10.0).round() as u64;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}
