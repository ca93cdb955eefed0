//! Save states, snapshots and rewinding.

use crate::{
    errors::with_stack,
    handle::{Zedex, apply, change, inspect},
    pointers::{bytes_at, copy_bytes, text_at},
};
use std::ffi::c_char;
use zedex_core::{session::Notice, snapshot::Format, state::State};

/// Bytes enough for any state or snapshot of this machine, until its model, tape or disk changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_state_size(zedex: *const Zedex) -> usize {
    inspect(zedex, |emulator| {
        Ok(with_stack(|| {
            let (console, mut varying) = (&emulator.console, 0);
            console
                .machine()
                .save_state(&mut |bytes| varying += bytes.len());
            console.state().len() - varying + console.max_state_len()
        }))
    })
}

/// Writes an exact save state, with the tape and the disk, and returns its length. It is a `.state` file, which
/// `zedex_open` and the other programs start, and is the same on every platform.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_save_state(
    zedex: *const Zedex,
    buffer: *mut u8,
    size: usize,
) -> usize {
    inspect(zedex, |emulator| {
        copy_bytes(&with_stack(|| emulator.console.state()), buffer, size)
    })
}

/// Goes on from a save state of any model; zeros may follow it. The options and callbacks stay, and the
/// picture changes with the next frame. A failure changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_load_state(
    zedex: *mut Zedex,
    bytes: *const u8,
    length: usize,
) -> bool {
    change(zedex, |emulator| {
        let state = State::parse(bytes_at(bytes, length)?)?;
        with_stack(|| emulator.console.load_state(&state))?;
        Ok(true)
    })
}

/// Writes a snapshot for other emulators, and returns its length. `format` is "sna", "z80" or "szx".
/// A notice names each thing that it leaves out, such as an add-on or the disk.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_save_snapshot(
    zedex: *mut Zedex,
    format: *const c_char,
    buffer: *mut u8,
    size: usize,
) -> usize {
    change(zedex, |emulator| {
        let name = text_at(format, "format")?;
        let unknown = || format!("\"{name}\" is unknown: choose sna, z80 or szx");
        let format = Format::from_extension(&name).ok_or_else(unknown)?;
        let mut file = Vec::new();
        let out = &mut |bytes: &[u8]| file.extend_from_slice(bytes);
        with_stack(|| emulator.console.machine().snapshot().write(format, out))?;
        let length = copy_bytes(&file, buffer, size)?;
        let notes = emulator.console.session().left_out_of(format);
        for note in notes.into_iter().map(Notice::Note) {
            // A host that never asks for notices does not pile them up.
            if !emulator.notices.contains(&note) {
                emulator.notices.push_back(note);
            }
        }
        Ok(length)
    })
}

/// From now on, keeps the last ten minutes for `zedex_rewind`. That takes a few MB, and at most 30.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_start_history(zedex: *mut Zedex) -> bool {
    apply(zedex, |emulator| emulator.console.start_history())
}

/// Goes back by up to ten frames, and draws the picture. It fails if there is no earlier moment.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_rewind(zedex: *mut Zedex) -> bool {
    change(zedex, |emulator| {
        match with_stack(|| emulator.console.rewind()) {
            true => Ok(true),
            false => Err("there is no earlier moment in the history".into()),
        }
    })
}
