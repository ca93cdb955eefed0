//! Builds disks.

use zedex_core::disk::{Disk, Format, plus3dos, trdos};
use zedex_tools::tape::basic;

/// A file for a disk.
#[derive(Clone, Copy)]
pub enum Saved<'a> {
    /// BASIC that starts by itself.
    Program(&'a str),
    /// BASIC that has to be `RUN`.
    Listing(&'a str),
    /// Bytes for an address.
    Code(u16, &'a [u8]),
}

/// The image of a disk with these files: a +3's if it is a DSK, or else TR-DOS's.
pub fn disk_image(format: Format, files: &[(&[u8], Saved)]) -> Vec<u8> {
    let (mut disk, save): (_, fn(&mut Disk, _, _, _)) = match format {
        Format::Dsk => (plus3dos::blank(), save_on_plus3),
        _ => (trdos::blank(), save_on_trdos),
    };
    for &(name, file) in files {
        let bytes = match file {
            Saved::Program(text) | Saved::Listing(text) => basic::tokenise(text, &[]).unwrap(),
            Saved::Code(_, bytes) => bytes.into(),
        };
        save(&mut disk, name, file, bytes);
    }
    disk.to_bytes(format).unwrap()
}

fn save_on_plus3(disk: &mut Disk, name: &[u8], file: Saved, bytes: Vec<u8>) {
    let (kind, parameter) = match file {
        Saved::Program(_) => (0, 1),
        Saved::Listing(_) => (0, 0x8000),
        Saved::Code(address, _) => (3, address),
    };
    let [[a, b], [c, d]] = [bytes.len() as u16, parameter].map(u16::to_le_bytes);
    let entry = plus3dos::Entry::new(0, name, Some([kind, a, b, c, d, a, b]));
    plus3dos::save(disk, &entry.unwrap(), &bytes).unwrap();
}

fn save_on_trdos(disk: &mut Disk, name: &[u8], file: Saved, bytes: Vec<u8>) {
    let length = bytes.len() as u16;
    let name = std::array::from_fn(|at| *name.get(at).unwrap_or(&b' '));
    let (kind, start, line): (_, _, &[u8]) = match file {
        Saved::Program(_) => (b'B', length, &[0x80, 0xAA, 1, 0]),
        Saved::Listing(_) => (b'B', length, &[0x80, 0xAA, 0, 0]),
        Saved::Code(address, _) => (b'C', address, &[]),
    };
    let entry = trdos::Entry::new(name, kind, start, length);
    trdos::save(disk, entry, &[&bytes, line].concat(), None).unwrap();
}

/// A command for the disk, as BASIC has it for that `format`.
pub fn disk_command(format: Format, command: &str) -> String {
    match format {
        Format::Dsk => command.into(),
        _ => format!("RANDOMIZE USR 15619: REM :{command}"),
    }
}

/// The name of the program that starts by itself.
pub fn boot_name(format: Format) -> &'static [u8] {
    match format {
        Format::Dsk => b"DISK",
        _ => b"boot",
    }
}

/// A disk whose program counts how often it has been started, in a file that it saves again.
/// It shows `VISIT 1` the first time.
pub fn counting_disk(format: Format) -> Vec<u8> {
    let command = |command| disk_command(format, command);
    let program = format!(
        "10 {}\n20 POKE 40000,PEEK 40000+1\n30 {}\n40 {}\n50 CLS : PRINT AT 9,9;\"VISIT \";PEEK 40000\n60 GO TO 60",
        command("LOAD \"N\" CODE"),
        command(if format == Format::Dsk {
            "ERASE \"N\""
        } else {
            "ERASE \"N\" CODE"
        }),
        command("SAVE \"N\" CODE 40000,1"),
    );
    let files = [
        (boot_name(format), Saved::Program(&program)),
        (b"N", Saved::Code(40_000, &[0])),
    ];
    disk_image(format, &files)
}
