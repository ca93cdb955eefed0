//! Running a machine, and what it has to say.

use crate::{
    errors::with_stack,
    handle::{Zedex, apply, change, inspect},
    pointers::{c_string, copy_text},
};
use std::{ffi::c_char, ptr};
use zedex_core::{Keys, session::Notice};

/// A kind of notice: a choice that was made for the user.
pub const ZEDEX_NOTICE_NOTE: u32 = 0;
/// Something that is wrong, but does not stop the program.
pub const ZEDEX_NOTICE_WARNING: u32 = 1;
/// Something for a player to see over the picture, and of no use in a log.
pub const ZEDEX_NOTICE_HINT: u32 = 2;

/// Runs a frame. If the program has begun to load more of its tape or disk, that is done first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_run_frame(zedex: *mut Zedex) {
    apply(zedex, |emulator| {
        with_stack(|| {
            let console = &mut emulator.console;
            let read = |pads| console.session_mut().read_pads(pads).keys;
            let keys = emulator.keys | emulator.pads.map_or(Keys::NONE, read);
            console.run_with_ports(keys, &mut emulator.ports);
        });
    });
}

/// Finds a way through the game's menus and takes it, with no picture or sound. It can take seconds.
/// If there is no way, it fails, and the machine stays where it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_skip_to_play(zedex: *mut Zedex) -> bool {
    change(zedex, |emulator| {
        with_stack(|| emulator.console.session_mut().skip_to_play().map(drop))?;
        Ok(true)
    })
}

/// Presses the reset button, and winds the tape back. If the option "model" has changed, the machine
/// becomes that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_reset(zedex: *mut Zedex) -> bool {
    apply(zedex, |it| with_stack(|| it.console.session_mut().reset()))
}

/// Raises a non-maskable interrupt, which the next frame begins by taking.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_nmi(zedex: *mut Zedex) -> bool {
    apply(zedex, |emulator| emulator.console.machine_mut().nmi())
}

/// Writes the name of the model that is running, such as "48k". 32 bytes are enough.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_model(
    zedex: *const Zedex,
    buffer: *mut c_char,
    size: usize,
) -> bool {
    inspect(zedex, |emulator| {
        copy_text(emulator.console.machine().model().name(), buffer, size)
    })
}

/// How many frames the model runs in a second, which is about 50. The library has no clock.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_frame_rate(zedex: *const Zedex) -> f64 {
    inspect(zedex, |emulator| {
        let model = emulator.console.machine().model();
        Ok(f64::from(model.cpu_hz()) / f64::from(model.frame_t_states()))
    })
}

/// The CPU's T-states since power-on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_t_states(zedex: *const Zedex) -> u64 {
    inspect(zedex, |emulator| Ok(emulator.console.machine().t_states()))
}

/// Takes the oldest thing that there is to tell the user, on one line, or returns NULL if there is none.
/// It lasts until the machine is next asked for one. `kind` gets a `ZEDEX_NOTICE_`, and may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_next_notice(zedex: *mut Zedex, kind: *mut u32) -> *const c_char {
    change(zedex, |emulator| {
        let newest = emulator.console.session_mut().take_notices();
        emulator.notices.extend(newest);
        let Some(notice) = emulator.notices.pop_front() else {
            return Ok(ptr::null());
        };
        if !kind.is_null() {
            kind.write(match notice {
                Notice::Warning(_) => ZEDEX_NOTICE_WARNING,
                Notice::Hint(_) => ZEDEX_NOTICE_HINT,
                _ => ZEDEX_NOTICE_NOTE,
            });
        }
        emulator.notice = c_string(notice);
        Ok(emulator.notice.as_ptr())
    })
}
