//! A tape's blocks as a table, or as JSON.

use std::io::{self, Write};

use serde::{Serialize, Serializer, ser::SerializeMap};
use zedex_core::tape::{Block, Content, FileKind, Format, Header, Tape, TapeError};

use super::{
    basic,
    records::{FileType, Record, Role, records},
    text,
};

/// One block. Its fields are the JSON's, which scripts depend on. None is ever left out.
#[derive(Serialize)]
struct Row {
    index: usize,
    offset: usize,
    #[serde(flatten)]
    about: About,
    encoding: Option<&'static str>,
    seconds: f64,
    pause_seconds: f64,
    damage: Option<String>,
    info: Vec<Fact>,
    /// What was heard in a recording.
    contains: Vec<About>,
    #[serde(skip)]
    t_states: u64,
}

#[derive(Default, Serialize)]
struct About {
    kind: &'static str,
    name: Option<String>,
    length: Option<usize>,
    checksum_ok: Option<bool>,
    flag: Option<u8>,
    file_type: Option<FileType>,
    file_length: Option<u16>,
    address: Option<u16>,
    autostart: Option<u16>,
    description: String,
}

#[derive(Serialize)]
struct Fact {
    key: String,
    value: String,
}

fn rows<'a>(tape: &Tape<'a>) -> impl Iterator<Item = Row> + use<'a> {
    let format = tape.format();
    records(tape).map(move |(block, records)| {
        let mut contains: Vec<About> = records.iter().map(about_record).collect();
        let (kind, description) = describe(&block, format);
        let encoding = block.data().map(|_| kind);
        let about = match encoding.and_then(|_| contains.pop()) {
            Some(about) if description.is_empty() => about,
            Some(about) => About {
                description: format!("{} ({description})", about.description),
                ..about
            },
            None => About {
                kind: encoding.map_or(kind, |_| "data"),
                length: encoding.map(|_| 0),
                description: encoding.map_or(description, |_| "empty".into()),
                ..About::default()
            },
        };
        let facts = match block.content {
            Content::ArchiveInfo(info) => text::facts(info, format),
            _ => Vec::new(),
        };
        let t_states = block.duration();
        let to_milliseconds = |t_states| (text::seconds(t_states) * 1000.0).round() / 1000.0;
        Row {
            index: block.index,
            offset: block.offset,
            about,
            encoding,
            seconds: to_milliseconds(t_states),
            pause_seconds: to_milliseconds(block.pause.into()),
            damage: block.damage().map(|damage| match damage {
                TapeError::Damaged { cause, .. } => cause.to_string(),
                other => other.to_string(),
            }),
            info: Vec::from_iter(facts.into_iter().map(|(key, value)| Fact { key, value })),
            contains,
            t_states,
        }
    })
}

fn about_record(record: &Record<'_>) -> About {
    let (kind, description) = match record.role {
        Role::Header(header) => ("header", describe_header(&header)),
        Role::File(header) => (
            "data",
            format!("{:?}", FileType::of(&header)).to_lowercase(),
        ),
        Role::Headerless => ("data", format!("headerless, flag {}", record.flag())),
    };
    let header = record.header();
    About {
        kind,
        name: record.name(),
        length: Some(record.payload().len()),
        checksum_ok: record.is_checksum_ok(),
        flag: Some(record.flag()),
        file_type: header.as_ref().map(FileType::of),
        file_length: header.map(|header| header.length),
        address: header.and_then(|header| header.address()),
        autostart: header.and_then(|header| header.autostart()),
        description,
    }
}

/// In the words of the `SAVE` that made it.
pub(super) fn describe_header(header: &Header) -> String {
    let letter = char::from(b'`' | (header.parameter1 >> 8) as u8 & 0x1F);
    let place = format!("{},{}", header.parameter1, header.length);
    match (header.kind, header.autostart()) {
        (FileKind::Program, Some(line)) => format!("Program LINE {line}"),
        (FileKind::Program, None) => "Program".into(),
        (FileKind::Numbers, _) => format!("DATA {letter}()"),
        (FileKind::Characters, _) => format!("DATA {letter}$()"),
        (FileKind::Bytes, _) if header.is_screen() => format!("SCREEN$ {place}"),
        (FileKind::Bytes, _) => format!("CODE {place}"),
    }
}

/// A word for a block's kind, and what else there is to say about it.
pub(super) fn describe(block: &Block<'_>, format: Format) -> (&'static str, String) {
    let text = |bytes| text::comment(bytes, format);
    let target = |distance: i16| (block.index as i64 + i64::from(distance)).to_string();
    let bits = |zero: u16, one: u16| format!("bits {zero}/{one} T");
    let (kind, description) = match block.content {
        Content::Standard(_) => ("standard", None),
        Content::Turbo(data) => ("turbo", Some(bits(data.timings.zero, data.timings.one))),
        Content::PureData(data) => ("pure", Some(bits(data.timings.zero, data.timings.one))),
        Content::Sequences(data) => ("sequences", data.pairs().map(|(zero, one)| bits(zero, one))),
        Content::Generalized(_) => ("generalized", None),
        Content::Tone { t_states, pulses } => ("tone", Some(format!("{pulses} x {t_states} T"))),
        Content::Pulses(lengths) => ("pulses", Some(format!("{} pulses", lengths.iter().len()))),
        Content::PulseRuns(runs) => {
            let count: u64 = runs.map(|(count, _)| u64::from(count)).sum();
            ("pulses", Some(format!("{count} pulses")))
        }
        Content::Direct(direct) => ("direct", Some(format!("samples of {} T", direct.t_states))),
        Content::Recording(recording) => ("csw", Some(format!("{} Hz", recording.rate_hz))),
        Content::Pause { .. } => ("pause", None),
        Content::Stop => ("stop", None),
        Content::StopIf48k => ("stop-48k", None),
        Content::Level { high } => ("level", Some(if high { "high" } else { "low" }.into())),
        Content::GroupStart(name) => ("group", Some(text(name))),
        Content::GroupEnd => ("group-end", None),
        Content::Jump(distance) => ("jump", Some(format!("to {}", target(distance)))),
        Content::LoopStart(times) => ("loop", Some(format!("{times} times"))),
        Content::LoopEnd => ("loop-end", None),
        Content::Call(calls) => {
            let targets: Vec<_> = calls.iter().map(|call| target(call as i16)).collect();
            ("call", Some(targets.join(", ")))
        }
        Content::Return => ("return", None),
        Content::Select(choices) => {
            let choice = |(number, (at, name))| {
                format!("{} at {} (--select {number})", text(name), target(at))
            };
            let choices = (1..).zip(choices).map(choice);
            ("select", Some(choices.collect::<Vec<_>>().join("\n")))
        }
        Content::Text(bytes) => ("text", Some(text(bytes))),
        Content::Message(bytes) => ("message", Some(text(bytes))),
        Content::ArchiveInfo(info) => {
            let facts = text::facts(info, format).into_iter();
            let lines: Vec<_> = facts.map(|(key, value)| key + ": " + &value).collect();
            ("archive", Some(lines.join("\n")))
        }
        Content::Hardware(entries) => ("hardware", Some(describe_hardware(entries))),
        Content::EmulationInfo => ("emulation", None),
        Content::Custom { name, .. } => ("custom", Some(text(name).trim_end().into())),
        Content::Snapshot(_) => ("snapshot", None),
        Content::Glue => ("glue", None),
        Content::Unreadable => ("unreadable", None),
        _ if format == Format::Pzx => ("unknown", block.bytes.get(..4).map(text)),
        _ => ("unknown", Some(format!("ID 0x{:02X}", block.bytes[0]))),
    };
    (kind, description.unwrap_or_default())
}

fn describe_hardware(entries: &[[u8; 3]]) -> String {
    const USES: [&str; 4] = ["runs on", "uses", "runs on", "does not run on"];
    const COMPUTERS: [&str; 6] = ["16K", "48K", "48K issue 1", "128K", "+2", "+2A or +3"];
    let lines = entries.iter().map(|&[class, id, usage]| {
        let usage = USES.get(usize::from(usage)).unwrap_or(&"names");
        match COMPUTERS.get(usize::from(id)).filter(|_| class == 0) {
            Some(computer) => format!("{usage} {computer}"),
            None => format!("{usage} hardware {class}:{id}"),
        }
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// A few words about each block, for a menu.
pub fn summaries(tape: &Tape<'_>) -> Vec<String> {
    let summary = |Row { about, .. }| match (about.kind, about.name, about.length) {
        ("header", Some(name), _) => format!("\"{name}\" {}", about.description),
        (_, _, Some(length)) => format!("{length} bytes, {}", about.description),
        (kind, ..) => format!("{kind} {}", about.description.replace('\n', "; ")),
    };
    rows(tape).map(summary).collect()
}

/// Writes a row for each block, then a total. Nothing from the tape can steer a terminal.
///
/// # Errors
///
/// `out` fails.
pub fn write_table(tape: &Tape<'_>, out: impl Write) -> io::Result<()> {
    let names = tape.all_blocks().filter_map(|block| block.header());
    let widths = names.map(|header| basic::name_to_text(&header.name).chars().count());
    let name_width = widths.fold(10, usize::max);
    let mut table = Table { out, name_width };
    table.cells(
        ["#", "Kind", "Name", "Length", "Checksum", "Time"],
        "Details",
    )?;
    let (mut blocks, mut total) = (0, 0_u64);
    for row in rows(tape) {
        (blocks, total) = (blocks + 1, total.saturating_add(row.t_states));
        let time = (row.t_states > 0).then(|| text::clock(row.t_states));
        table.about(&row.index.to_string(), &row.about, time)?;
        if let Some(damage) = row.damage {
            table.cells([""; 6], &format!("This block {damage}"))?;
        }
        for about in &row.contains {
            table.about("", about, None)?;
        }
    }
    let (format, plural) = (tape.format(), if blocks == 1 { "" } else { "s" });
    let time = text::clock(total);
    writeln!(table.out, "{format}, {blocks} block{plural}, {time}")
}

struct Table<W> {
    out: W,
    /// Keywords and colour codes make a name longer than its ten bytes.
    name_width: usize,
}

impl<W: Write> Table<W> {
    fn about(&mut self, index: &str, about: &About, time: Option<String>) -> io::Result<()> {
        let cells = [
            index,
            about.kind,
            about.name.as_deref().unwrap_or_default(),
            &about.length.map(|len| len.to_string()).unwrap_or_default(),
            (about.checksum_ok).map_or("", |ok| if ok { "ok" } else { "BAD" }),
            &time.unwrap_or_default(),
        ];
        let mut lines = about.description.lines();
        self.cells(cells, lines.next().unwrap_or_default())?;
        lines.try_for_each(|line| self.cells([""; 6], line))
    }

    fn cells(&mut self, cells: [&str; 6], details: &str) -> io::Result<()> {
        let ([index, kind, name, length, sum, time], width) = (cells, self.name_width);
        let line = format!(
            "{index:>3}  {kind:11}  {name:width$}  {length:>6}  {sum:8}  {time:>6}  {details}"
        );
        writeln!(self.out, "{}", line.trim_end())
    }
}

/// Writes `{"format": …, "blocks": […]}`, as `docs/tapes.md` describes it.
///
/// # Errors
///
/// `out` fails.
pub fn write_json(tape: &Tape<'_>, mut out: impl Write) -> io::Result<()> {
    struct Rows<'a>(Tape<'a>);
    impl Serialize for Rows<'_> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_seq(rows(&self.0))
        }
    }

    let mut json = serde_json::Serializer::pretty(&mut out);
    let mut map = json.serialize_map(None)?;
    map.serialize_entry("format", &tape.format().to_string().to_lowercase())?;
    map.serialize_entry("blocks", &Rows(*tape))?;
    SerializeMap::end(map)?;
    writeln!(out)
}
