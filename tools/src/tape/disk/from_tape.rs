//! Puts the files of a tape on a disk that starts its program.

use zedex_core::{
    disk::Format,
    tape::{FileKind, Header, Tape},
};

use super::{DiskToolError, File, System};
use crate::tape::{
    basic::{
        self,
        disk_loader::{self, Load, PROG},
    },
    check,
    folder::safe_name,
    records::{Role, records},
};

/// The printer's buffer, where a +3 keeps variables, and the start of the 48K's variables.
const PLUS_3_VARIABLES: usize = 0x5B00;
const VARIABLES: usize = 0x5C00;
/// Where BASIC starts once TR-DOS has moved it up.
const TR_DOS_PROG: usize = PROG + 112;
/// What TR-DOS needs above a program: its buffer, the margin that the ROM keeps, and the stack.
const TR_DOS_ROOM: usize = 257 + 80 + 48;
/// The ROM's margin, and a deeper stack than a tape's `LOAD` has.
const PLUS_3_ROOM: usize = 80 + 80;
/// As many as a TR-DOS catalogue has entries.
const MOST_FILES: usize = 128;

/// A file of the tape, with the name that it will have.
struct Item {
    on_tape: Header,
    file: File,
    is_loaded: bool,
}

/// The image of a disk that starts the tape's first program, and any warnings. Each `LOAD` in BASIC
/// is changed to name the file that it would have found on the tape.
///
/// # Errors
///
/// The tape is damaged, has more than files that BASIC loads, or does not fit.
pub fn from_tape(tape: &Tape<'_>, format: Format) -> Result<(Vec<u8>, Vec<String>), DiskToolError> {
    let system = System::for_format(format);
    let mut items = items(tape, system).map_err(DiskToolError::TapeOnly)?;
    let mut disk = system.blank();
    for index in 0..items.len() {
        let (item, later) = items[index..].split_first_mut().expect("it is in range");
        redirect(&mut item.file, later, system).map_err(|cause| {
            let name = basic::name_to_text(&item.on_tape.name);
            DiskToolError::TapeOnly(format!("\"{name}\" {cause}"))
        })?;
        system.save(&mut disk, &item.file, None)?;
    }
    let mut warnings = Vec::new();
    for item in items.iter().filter(|item| !item.is_loaded) {
        let name = basic::name_to_text(&item.on_tape.name);
        let unloaded = format!("no plain LOAD in BASIC asks for \"{name}\"");
        if item.on_tape.kind == FileKind::Bytes {
            let cause = format!("{unloaded}, so the program would look for it on a tape");
            return Err(DiskToolError::TapeOnly(cause));
        }
        warnings.push(unloaded);
    }
    Ok((disk.to_bytes(format)?, warnings))
}

fn items(tape: &Tape<'_>, system: System) -> Result<Vec<Item>, String> {
    if let Some(damage) = check(tape).into_iter().find(|it| it.is_damage) {
        return Err(damage.message);
    }
    let mut items: Vec<Item> = Vec::new();
    for (block, records) in records(tape) {
        for record in records {
            let on_tape = match record.role {
                Role::Header(_) => continue,
                Role::File(header) if items.len() < MOST_FILES => header,
                Role::File(_) => return Err(format!("it has over {MOST_FILES} files")),
                Role::Headerless => {
                    let cause = "has no header, so only the tape's own loader can read it";
                    return Err(format!("block {} {cause}", block.index));
                }
            };
            let starts = on_tape.kind == FileKind::Program && !items.iter().any(|it| it.is_loaded);
            let mut data = record.payload().to_vec();
            data.truncate(on_tape.length.into());
            let mut header = on_tape;
            header.length = data.len() as u16;
            if starts {
                header.parameter1 = header.autostart().unwrap_or(0);
            }
            let file = File {
                name: name_for(&on_tape, starts, &items, system),
                header: Some(header),
                data,
                ..File::default()
            };
            items.push(Item {
                on_tape,
                file,
                is_loaded: starts,
            });
        }
    }
    match items.iter().any(|it| it.is_loaded) {
        true => Ok(items),
        false => Err("it has no BASIC program to start".into()),
    }
}

/// A name that no earlier item has. The program that `starts` gets the one that the machine looks for.
fn name_for(header: &Header, starts: bool, earlier: &[Item], system: System) -> Vec<u8> {
    let stem = safe_name(&header.name);
    let (first, stem, ending) = match (system, header.kind) {
        (System::TrDos, _) => ("boot", stem, ""),
        (System::Plus3Dos, kind) => {
            let ending = match kind {
                FileKind::Program => ".BAS",
                FileKind::Bytes if header.is_screen() => ".SCR",
                FileKind::Bytes => ".BIN",
                FileKind::Numbers | FileKind::Characters => ".DAT",
            };
            ("DISK", stem.to_uppercase().replace('-', "_"), ending)
        }
    };
    let numbers = (1..).map(|it| {
        if it == 1 {
            String::new()
        } else {
            it.to_string()
        }
    });
    let mut names = numbers.map(|number| format!("{stem:.0$}{number}{ending}", 8 - number.len()));
    let is_free =
        |name: &String| name != first && earlier.iter().all(|it| it.file.name != name.as_bytes());
    match starts {
        true => first.into(),
        false => names.find(is_free).unwrap_or_default().into(),
    }
}

/// If `file` is a program, has it load from the disk those of the `later` items that it loads.
fn redirect(file: &mut File, mut later: &mut [Item], system: System) -> Result<(), String> {
    let (Some(lines), Some(mut header)) = (file.lines(), file.header) else {
        return Ok(());
    };
    // The addresses that code is loaded to.
    let mut places = Vec::new();
    let next_file = |load: &Load<'_>| {
        let is_wanted = |item: &Item| {
            let name = File::unpadded(&item.on_tape.name);
            let wanted = File::unpadded(&load.name[..load.name.len().min(10)]);
            load.kind == item.on_tape.kind && (load.name.is_empty() || wanted == name)
        };
        let at = later.iter().position(is_wanted)?;
        let (item, rest) = std::mem::take(&mut later)[at..].split_first_mut()?;
        (item.is_loaded, later) = (true, rest);
        if let Some(saved) = item.on_tape.address() {
            let start = usize::from(load.address.unwrap_or(saved));
            places.push(start..start + item.file.data.len());
        }
        Some(item.file.name.clone())
    };
    let loader = disk_loader::rewrite(lines, system == System::TrDos, next_file)?;
    let data = [&loader.lines, &file.data[lines.len()..]].concat();

    let (dos, lowest, prog, room) = match system {
        System::TrDos => ("TR-DOS", VARIABLES, TR_DOS_PROG, TR_DOS_ROOM),
        System::Plus3Dos => ("+3DOS", PLUS_3_VARIABLES, PROG, PLUS_3_ROOM),
    };
    let highest = prog + data.len();
    if let Some(place) = places
        .iter()
        .find(|it| it.start < highest && it.end > lowest)
    {
        let (start, last) = (place.start, highest - 1);
        return Err(format!(
            "loads code at {start}, over the {lowest}-{last} that {dos} needs"
        ));
    }
    if let Some(clear) = loader.clear_before_load.map(usize::from)
        && clear < highest + room
    {
        let needed = highest + room;
        return Err(format!(
            "has CLEAR {clear}, and {dos} needs {needed} or more"
        ));
    }
    header.length = data.len().try_into().map_err(|_| "grows too long")?;
    header.parameter2 = loader.lines.len() as u16;
    (file.header, file.data) = (Some(header), data);
    Ok(())
}
