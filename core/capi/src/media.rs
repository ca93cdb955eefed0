//! Tapes, disks and cheats.

use crate::{
    errors::{Outcome, with_stack},
    handle::{Emulator, Zedex, change, inspect},
    opening::{notices_of, read},
    pointers::{place, text_at},
};
use std::ffi::c_char;
use zedex_core::{
    disk::Format,
    kind::Kind,
    session::{File, Wanted},
    tape::Tape,
};

/// Puts another tape in the deck at its start, and leaves the program running. It becomes one of the
/// sides. The arguments are those of `zedex_open`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_insert_tape(
    zedex: *mut Zedex,
    bytes: *const u8,
    length: usize,
    name: *const c_char,
) -> bool {
    change(zedex, |emulator| {
        with_stack(|| {
            let tape = emulator.read_as(Kind::Tape, bytes, length, name)?;
            (emulator.console.session_mut()).insert_tape(&tape.name, &tape.bytes);
            Ok(true)
        })
    })
}

/// `zedex_insert_tape` for a disk. It fails if the model has no drive for that kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_insert_disk(
    zedex: *mut Zedex,
    bytes: *const u8,
    length: usize,
    name: *const c_char,
) -> bool {
    change(zedex, |emulator| {
        with_stack(|| {
            let disk = emulator.read_as(Kind::Disk, bytes, length, name)?;
            emulator.console.session_mut().insert_disk(&disk)?;
            Ok(true)
        })
    })
}

/// Whether the program has written to its disk since the last call. What it writes stays in the
/// machine, and in its states, and reaches no file unless you keep a `zedex_disk_image`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_take_disk_written(zedex: *mut Zedex) -> bool {
    change(zedex, |it| Ok(it.console.session_mut().take_disk_written()))
}

/// The disk in the drive as it is now: a file of `*length` bytes, which last until the machine is next
/// asked for one. `format` is "dsk", "trd", "scl" or "fdi", or "" for the one that it came in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_disk_image(
    zedex: *mut Zedex,
    format: *const c_char,
    length: *mut usize,
) -> *const u8 {
    let length = place(length, "length").map(|length| length.write(0));
    change(zedex, |emulator| {
        let (name, length) = (text_at(format, "format")?, length?);
        let disk = (emulator.console.session().disk()).ok_or("there is no disk in the drive")?;
        let format = Format::from_extension(&name).or(name.is_empty().then(|| disk.format()));
        let unknown = || format!("\"{name}\" is unknown: choose dsk, trd, scl or fdi");
        emulator.disk_image = disk.to_bytes(format.ok_or_else(unknown)?)?.into();
        *length = emulator.disk_image.len();
        Ok(emulator.disk_image.as_ptr())
    })
}

/// How many tapes and disks the program has: those of its zip or playlist, and any put in since.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_side_count(zedex: *const Zedex) -> usize {
    inspect(zedex, |it| Ok(it.console.session().sides().len()))
}

/// Puts in one of those sides, counted from 0. A tape is wound back, and a disk keeps what was written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_change_side(zedex: *mut Zedex, side: usize) -> bool {
    change(zedex, |emulator| {
        let session = emulator.console.session_mut();
        let count = session.sides().len();
        if side >= count {
            return Err(format!("there is no side {side}; there are {count}, from 0").into());
        }
        with_stack(|| session.change_side(Some(side)));
        Ok(true)
    })
}

/// Winds the tape to the start of a block, counted from 0. It plays when the program listens.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_seek_tape(zedex: *mut Zedex, block: usize) -> bool {
    change(zedex, |emulator| {
        let session = emulator.console.session_mut();
        let count = Tape::unchecked(session.tape()).map_or(0, |tape| tape.blocks().count());
        if block >= count {
            return Err(format!("there is no block {block}; there are {count}, from 0").into());
        }
        with_stack(|| session.seek_tape(block));
        Ok(true)
    })
}

/// What the program saved to tape in the last frame: the next `*length` bytes of a TAP file, usually
/// none. They last until the next call that changes the machine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_saved_tape(zedex: *const Zedex, length: *mut usize) -> *const u8 {
    let length = place(length, "length").map(|length| length.write(0));
    inspect(zedex, |emulator| {
        let saved = emulator.console.saved();
        *length? = saved.len();
        Ok(saved.as_ptr())
    })
}

/// Offers the cheats of a POK file, or of the one in a zip. The arguments are those of `zedex_open`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_offer_cheats(
    zedex: *mut Zedex,
    bytes: *const u8,
    length: usize,
    name: *const c_char,
) -> bool {
    change(zedex, |emulator| {
        let pok = with_stack(|| emulator.read_as(Kind::Pokes, bytes, length, name))?;
        emulator
            .console
            .session_mut()
            .cheats_mut()
            .offer_file(&pok)?;
        Ok(true)
    })
}

/// Turns a cheat on or off. `cheat` is pokes, such as "35136,0+35137,201", or the name or number of one
/// on offer, perhaps with "=VALUE". The error for one that is not known lists those that are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_set_cheat(
    zedex: *mut Zedex,
    cheat: *const c_char,
    on: bool,
) -> bool {
    change(zedex, |emulator| {
        let session = emulator.console.session_mut();
        let (index, value) = session.cheats_mut().choose(&text_at(cheat, "cheat")?)?;
        if on {
            session.turn_cheat_on(index, value);
        } else if !session.turn_cheat_off(index) {
            return Err("the cheat is off, but the bytes that it replaced are not known".into());
        }
        Ok(true)
    })
}

impl Emulator {
    /// Reads a file that goes with the program, and keeps its notes and warnings.
    unsafe fn read_as(
        &mut self,
        kind: Kind,
        bytes: *const u8,
        length: usize,
        name: *const c_char,
    ) -> Outcome<File> {
        let mut wanted = Wanted::default();
        wanted.kind = Some(kind);
        let input = read(bytes, length, name, wanted)?;
        self.notices.extend(notices_of(&input));
        Ok(input.file())
    }
}
