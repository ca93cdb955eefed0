//! A disk's files as a table, or as JSON.

use std::io::{self, Write};

use serde::Serialize;
use zedex_core::disk::{plus3dos, trdos};

use super::{Catalogue, File, System};
use crate::tape::{basic, list::describe_header, records::FileType};

/// The fields are the JSON's, which scripts depend on. None is ever left out.
#[derive(Serialize)]
struct Listing {
    format: &'static str,
    cylinders: u8,
    sides: u8,
    file_system: Option<&'static str>,
    label: Option<String>,
    free_bytes: Option<usize>,
    has_boot_sector: bool,
    files: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    index: usize,
    name: String,
    r#type: Option<String>,
    user: Option<u8>,
    length: usize,
    more_bytes: usize,
    file_type: Option<FileType>,
    file_length: Option<u16>,
    address: Option<u16>,
    autostart: Option<u16>,
    track: Option<usize>,
    sector: Option<usize>,
    is_damaged: bool,
    description: String,
}

impl Row {
    /// `select` is its number among the programs that can be started, if it is one.
    fn of(file: &File, select: Option<usize>) -> Self {
        let mut description = match (file.header, file.letter) {
            (Some(header), None | Some(b'B' | b'C')) => describe_header(&header),
            (Some(_), Some(b'D')) => "DATA".into(),
            (Some(header), _) => format!("{},{}", header.parameter1, header.length),
            (None, _) => "no header".into(),
        };
        if !file.more.is_empty() {
            description += &format!(", and {} more bytes", file.more.len());
        }
        if file.user != 0 {
            description += &format!(", user {}", file.user);
        }
        if file.is_damaged {
            description += ", DAMAGED";
        }
        description.extend(select.map(|number| format!(" (--select {number})")));
        let first = file.place.as_ref().map(|place| place.start);
        Self {
            index: file.index,
            name: file.name_as_text(),
            r#type: file.letter_as_text(),
            user: file.letter.is_none().then_some(file.user),
            length: file.data.len(),
            more_bytes: file.more.len(),
            file_type: file.header.as_ref().map(FileType::of),
            file_length: file.header.map(|header| header.length),
            address: file.header.and_then(|header| header.address()),
            autostart: file.header.and_then(|header| header.autostart()),
            track: first.map(|sector| sector / 16),
            sector: first.map(|sector| sector % 16),
            is_damaged: file.is_damaged,
            description,
        }
    }
}

impl Catalogue<'_> {
    fn listing(&self) -> Listing {
        let disk = self.disk;
        let (file_system, info, free_bytes) = match System::of(disk) {
            System::TrDos => {
                let info = trdos::info(disk);
                let free = info.map(|it| usize::from(it.free_sectors) * trdos::SECTOR_LEN);
                ("TR-DOS", info, free)
            }
            System::Plus3Dos => ("+3DOS", None, plus3dos::free_bytes(disk)),
        };
        let mut numbers = 1..;
        let row = |file: &File| {
            let can_be_started = file.user == 0 && file.lines().is_some();
            Row::of(file, can_be_started.then(|| numbers.next()).flatten())
        };
        Listing {
            format: disk.format().extension(),
            cylinders: disk.cylinders(),
            sides: disk.sides(),
            file_system: self.files.as_ref().map(|_| file_system),
            label: info.map(|info| basic::name_to_text(&info.label)),
            free_bytes,
            has_boot_sector: self.has_boot_sector(),
            files: self.files().iter().map(row).collect(),
        }
    }

    pub(super) fn has_boot_sector(&self) -> bool {
        System::of(self.disk) == System::Plus3Dos && plus3dos::is_bootable(self.disk)
    }

    /// Writes a row for each file, then a total. Nothing from the disk can steer a terminal.
    ///
    /// # Errors
    ///
    /// `out` fails.
    pub fn write_table(&self, mut out: impl Write) -> io::Result<()> {
        let listing = self.listing();
        let widths = listing.files.iter().map(|row| row.name.chars().count());
        let width = widths.fold(12, usize::max);
        let mut cells = |[index, name, letter, length, details]: [&str; 5]| {
            writeln!(
                out,
                "{index:>3}  {name:width$}  {letter:4}  {length:>6}  {details}"
            )
        };
        cells(["#", "Name", "Type", "Length", "Details"])?;
        for row in &listing.files {
            let (index, length) = (row.index.to_string(), row.length.to_string());
            let letter = row.r#type.as_deref().unwrap_or_default();
            cells([&index, &row.name, letter, &length, &row.description])?;
        }
        let count = match (listing.file_system, listing.files.len()) {
            (None, _) => "no catalogue".into(),
            (_, 1) => "1 file".into(),
            (_, count) => format!("{count} files"),
        };
        let label = listing.label.filter(|label| !label.is_empty());
        let total = [
            Some(self.disk.format().to_string()),
            label.map(|label| format!("\"{label}\"")),
            listing.has_boot_sector.then(|| "a boot sector".into()),
            Some(count),
            listing.free_bytes.map(|it| format!("{}K free", it / 1024)),
        ];
        writeln!(
            out,
            "{}",
            Vec::from_iter(total.into_iter().flatten()).join(", ")
        )
    }

    /// Writes `{"format": …, "files": […]}`, as `docs/tapes.md` describes it.
    ///
    /// # Errors
    ///
    /// `out` fails.
    pub fn write_json(&self, mut out: impl Write) -> io::Result<()> {
        serde_json::to_writer_pretty(&mut out, &self.listing())?;
        writeln!(out)
    }
}
