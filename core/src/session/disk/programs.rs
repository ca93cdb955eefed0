//! What there is to start on a disk, and what must be typed for it.

use crate::{
    Machine, Model, charset,
    disk::{Disk, plus3dos, trdos},
    launch::StartError,
};
use alloc::{format, string::String, vec::Vec};

/// On the +3's menu.
const LOADER: &[u8] = b"\r";
const PLUS_3_BASIC: &[u8] = b"\n\r";
/// `RANDOMIZE USR 15619: REM : RUN`, in 48 BASIC's tokens.
const TR_DOS_RUN: &[u8] = b"\xF9\xC015619:\xEA:\xF7";
const BOOT: [u8; 8] = *b"boot    ";
const CHR: u8 = 0xC2;
/// 48 BASIC, with paging left open.
const USR_0: u8 = 0x10;
/// The most programs that a note names.
const MOST_NAMED: usize = 16;

/// A BASIC program on a disk.
pub struct Program {
    pub name: String,
    /// The codes of the keys that start it. With none, the DOS does so at a reset.
    keys: Vec<u8>,
}

/// In the order of the catalogue.
pub fn of(disk: &Disk) -> Vec<Program> {
    if disk.model() == Model::Plus3 {
        let files = plus3dos::catalogue(disk).into_iter().flatten();
        let programs = files.filter(|file| file.user == 0 && file.is_program());
        programs.map(|file| plus3_program(&file)).collect()
    } else {
        let files = trdos::catalogue(disk).into_iter();
        files
            .filter(trdos::Entry::is_program)
            .map(|file| trdos_program(&file))
            .collect()
    }
}

fn plus3_program(file: &plus3dos::Entry) -> Program {
    let name = file.typed_name();
    // After a report, the editor takes one key just to come back.
    let run: &[u8] = if file.runs_by_itself() {
        b""
    } else {
        b" run\r"
    };
    Program {
        name: text(&name),
        keys: [PLUS_3_BASIC, b"load \"", &name, b"\"\r", run].concat(),
    }
}

fn trdos_program(file: &trdos::Entry) -> Program {
    let length = file.name.iter().rposition(|&code| code != b' ');
    let name = &file.name[..length.map_or(1, |last| last + 1)];
    let mut keys = [TR_DOS_RUN, b"\""].concat();
    for &code in name {
        match code {
            b'"' => keys.extend(b"\"\""),
            // The editor would obey it.
            ..b' ' => keys.extend([b"\"+", &[CHR][..], format!("{code}+\"").as_bytes()].concat()),
            _ => keys.push(code),
        }
    }
    keys.extend(b"\"\r");
    Program {
        name: text(name),
        keys: if file.name == BOOT { Vec::new() } else { keys },
    }
}

fn text(name: &[u8]) -> String {
    (name
        .iter()
        .map(|&code| charset::to_char(code).unwrap_or('?')))
    .collect()
}

/// Whether it is not just a disk of data, or one for another computer.
pub fn has_any(disk: &Disk) -> bool {
    disk.model() == Model::Plus3 && plus3dos::is_bootable(disk) || !of(disk).is_empty()
}

/// A protected disk may have a catalogue that only the ROM can make sense of, so that is left to try.
fn starts_by_itself(disk: &Disk) -> bool {
    if disk.model() == Model::Plus3 {
        let has_loader =
            |files: Vec<plus3dos::Entry>| files.iter().any(|it| it.typed_name() == b"DISK");
        plus3dos::is_bootable(disk) || plus3dos::catalogue(disk).is_none_or(has_loader)
    } else {
        (trdos::catalogue(disk).iter()).any(|file| file.is_program() && file.name == BOOT)
    }
}

/// How a disk is started.
pub struct Start {
    pub keys: Vec<u8>,
    /// What was chosen for the user.
    pub note: Option<String>,
}

impl Start {
    /// `select` counts the disk's programs from 1. With none, it starts as it would by itself, or else
    /// with the first.
    pub fn of(disk: &Disk, select: Option<usize>) -> Result<Self, StartError> {
        let (mut programs, is_plus3) = (of(disk), disk.model() == Model::Plus3);
        let start = |keys: &[u8], note| {
            Ok(Self {
                keys: keys.into(),
                note,
            })
        };
        if let Some(entry) = select {
            let program = entry.checked_sub(1).and_then(|index| programs.get(index));
            let programs = programs.len();
            return start(
                &program
                    .ok_or(StartError::NoSuchProgram { entry, programs })?
                    .keys,
                None,
            );
        }
        let [by_itself, to_prompt] = if is_plus3 {
            [LOADER, PLUS_3_BASIC]
        } else {
            [&[][..]; 2]
        };
        if starts_by_itself(disk) {
            return start(by_itself, None);
        }
        if programs.is_empty() {
            return start(to_prompt, Some("the disk has no program to start".into()));
        }
        let note = choice_note(&programs);
        start(&programs.swap_remove(0).keys, note)
    }

    /// Resets `machine` to where the keys are to be typed.
    pub fn reset(&self, machine: &mut Machine) {
        machine.reset();
        if machine.dos_rom().is_some() {
            machine.set_paging(USR_0);
            machine.set_dos_paged(self.keys.is_empty());
        }
    }
}

fn choice_note(programs: &[Program]) -> Option<String> {
    let (first, others) = programs
        .split_first()
        .filter(|(_, others)| !others.is_empty())?;
    let named = (2..).zip(others).take(MOST_NAMED);
    let mut list = Vec::from_iter(named.map(|(number, it)| format!("{number} \"{}\"", it.name)));
    list.extend((others.len() > MOST_NAMED).then(|| format!("{} more", others.len() - MOST_NAMED)));
    Some(format!(
        "the disk does not start by itself, so \"{}\" was run; you can select {}",
        first.name,
        list.join(", ")
    ))
}
