//! The Spectrum's keys, a PC's keyboard, pads and the mouse.

use crate::{
    errors::Outcome,
    handle::{Zedex, apply, change, inspect},
    pointers::{copy_text, text_at},
};
use std::ffi::c_char;
use zedex_core::{
    Key, Keys, MouseButtons,
    controls::{Button, Mouse, PcKey, Stroke},
};

/// A pad's buttons, by their places. Add the stick's directions to those of the D-pad.
pub const ZEDEX_PAD_UP: u32 = 1 << 0;
pub const ZEDEX_PAD_DOWN: u32 = 1 << 1;
pub const ZEDEX_PAD_LEFT: u32 = 1 << 2;
pub const ZEDEX_PAD_RIGHT: u32 = 1 << 3;
/// The bottom one of the four face buttons, which is fire.
pub const ZEDEX_PAD_SOUTH: u32 = 1 << 4;
pub const ZEDEX_PAD_EAST: u32 = 1 << 5;
pub const ZEDEX_PAD_WEST: u32 = 1 << 6;
pub const ZEDEX_PAD_NORTH: u32 = 1 << 7;
pub const ZEDEX_PAD_L1: u32 = 1 << 8;
pub const ZEDEX_PAD_R1: u32 = 1 << 9;
pub const ZEDEX_PAD_L2: u32 = 1 << 10;
pub const ZEDEX_PAD_R2: u32 = 1 << 11;
pub const ZEDEX_PAD_L3: u32 = 1 << 12;
pub const ZEDEX_PAD_R3: u32 = 1 << 13;
/// It shows and hides the on-screen keyboard.
pub const ZEDEX_PAD_SELECT: u32 = 1 << 14;
/// It is left for a menu of yours.
pub const ZEDEX_PAD_START: u32 = 1 << 15;

const _: () = assert!(ZEDEX_PAD_START == 1 << Button::Start as u32);

/// The keys of a PC that have no character, numbered as SDL's keycodes are.
pub const ZEDEX_PC_CAPS_LOCK: u32 = 0x4000_0039;
pub const ZEDEX_PC_INSERT: u32 = 0x4000_0049;
pub const ZEDEX_PC_HOME: u32 = 0x4000_004A;
pub const ZEDEX_PC_END: u32 = 0x4000_004D;
pub const ZEDEX_PC_RIGHT: u32 = 0x4000_004F;
pub const ZEDEX_PC_LEFT: u32 = 0x4000_0050;
pub const ZEDEX_PC_DOWN: u32 = 0x4000_0051;
pub const ZEDEX_PC_UP: u32 = 0x4000_0052;
pub const ZEDEX_PC_KEYPAD_ENTER: u32 = 0x4000_0058;
pub const ZEDEX_PC_LEFT_CTRL: u32 = 0x4000_00E0;
pub const ZEDEX_PC_LEFT_SHIFT: u32 = 0x4000_00E1;
pub const ZEDEX_PC_LEFT_ALT: u32 = 0x4000_00E2;
pub const ZEDEX_PC_RIGHT_CTRL: u32 = 0x4000_00E4;
pub const ZEDEX_PC_RIGHT_SHIFT: u32 = 0x4000_00E5;

/// Holds these of the Spectrum's keys from the next frame on, such as "CAPS+1", and lets go of the rest;
/// "" is none. They are A to Z, 0 to 9, ENTER, SPACE, CAPS and SYM, and the Kempston stick's UP, DOWN,
/// LEFT, RIGHT, FIRE, FIRE2 and FIRE3. The keys of the PC and of the pads are added to them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_set_keys(zedex: *mut Zedex, names: *const c_char) -> bool {
    change(zedex, |emulator| {
        emulator.keys = keys_named(names)?;
        Ok(true)
    })
}

/// `zedex_set_keys` that holds or lets go of only the keys that are named.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_set_key(
    zedex: *mut Zedex,
    names: *const c_char,
    down: bool,
) -> bool {
    change(zedex, |emulator| {
        let (held, keys) = (emulator.keys, keys_named(names)?);
        emulator.keys = if down { held | keys } else { held - keys };
        Ok(true)
    })
}

unsafe fn keys_named(names: *const c_char) -> Outcome<Keys> {
    match text_at(names, "names")?.trim() {
        "" => Ok(Keys::NONE),
        names => Ok((names.parse()).map_err(|why| format!("\"{names}\" is unknown: {why}"))?),
    }
}

/// A key of the PC goes down. Shift is CAPS SHIFT, Ctrl is SYMBOL SHIFT, and the arrows, Tab and the left
/// Alt are the stick. BASIC gets the symbols that the PC's keys show, and no press is too short.
///
/// `key` is its character without Shift, such as 'a', '\r', '\b' or '\t', or a `ZEDEX_PC_`; so an SDL
/// keycode will do. `text` is what the press types on the PC, and may be NULL. Repeats are ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_press(zedex: *mut Zedex, key: u32, text: *const c_char) -> bool {
    apply(zedex, |emulator| {
        let (meaning, label) = (pc_key(key), char::from_u32(key));
        let typed = (text_at(text, "text").ok()).and_then(|text| text.chars().next());
        let text = typed.or(label.filter(|_| meaning == PcKey::Other));
        (emulator.console).press(Stroke::new(key as i32, meaning, text));
    })
}

/// A key of the PC comes up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_release(zedex: *mut Zedex, key: u32) -> bool {
    apply(zedex, |emulator| emulator.console.release(key as i32))
}

fn pc_key(key: u32) -> PcKey {
    match (key, char::from_u32(key)) {
        (ZEDEX_PC_LEFT_SHIFT | ZEDEX_PC_RIGHT_SHIFT, _) => PcKey::SHIFT,
        (ZEDEX_PC_LEFT_CTRL | ZEDEX_PC_RIGHT_CTRL, _) => PcKey::CTRL,
        (ZEDEX_PC_LEFT_ALT, _) | (_, Some('\t')) => PcKey::FIRE,
        (ZEDEX_PC_KEYPAD_ENTER, _) | (_, Some('\r' | '\n')) => PcKey::Spectrum(Key::Enter),
        (_, Some('\x08' | '\x7F')) => PcKey::BACKSPACE,
        (ZEDEX_PC_CAPS_LOCK, _) => PcKey::CAPS_LOCK,
        (ZEDEX_PC_INSERT, _) => PcKey::INSERT,
        (ZEDEX_PC_HOME, _) => PcKey::HOME,
        (ZEDEX_PC_END, _) => PcKey::END,
        (ZEDEX_PC_UP, _) => PcKey::Arrow(Button::Up),
        (ZEDEX_PC_DOWN, _) => PcKey::Arrow(Button::Down),
        (ZEDEX_PC_LEFT, _) => PcKey::Arrow(Button::Left),
        (ZEDEX_PC_RIGHT, _) => PcKey::Arrow(Button::Right),
        (_, label) => label.map_or(PcKey::Other, PcKey::labelled),
    }
}

/// Types text, such as a line of BASIC and a newline, over the frames that follow.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_type(zedex: *mut Zedex, text: *const c_char) -> bool {
    change(zedex, |emulator| {
        (emulator.console.session_mut()).type_text(&text_at(text, "text")?)?;
        Ok(true)
    })
}

/// Holds these `ZEDEX_PAD_` buttons of player 0 or 1 from the next frame on.
///
/// From the first call, the machine keeps looking for the game's controls and puts them on pad 0, and
/// at a menu it draws the keys that the pad can choose. That makes frames several times slower: where
/// speed counts, set the option `find_controls` to "false", or use `zedex_set_keys`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_set_pad(zedex: *mut Zedex, player: u32, buttons: u32) -> bool {
    change(zedex, |emulator| {
        if player > 1 {
            return Err(format!("there is no player {player}; they are 0 and 1").into());
        }
        if buttons >> Button::ALL.len() != 0 {
            return Err(format!("{buttons:#x} is not made of ZEDEX_PAD_ buttons").into());
        }
        let is_held = |&button: &Button| buttons >> button as u32 & 1 != 0;
        let held = Button::ALL.iter().copied().filter(is_held).collect();
        emulator.pads.get_or_insert_default()[player as usize] = held;
        Ok(true)
    })
}

/// Writes the keys that `zedex_skip_to_play` or a pad found to steer the game: those for left, right, up,
/// down and fire, such as "O P - - SPACE", with "-" for one that it lacks. 64 bytes are enough.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_controls(
    zedex: *const Zedex,
    buffer: *mut c_char,
    size: usize,
) -> bool {
    inspect(zedex, |emulator| {
        let layout = emulator.console.session().layout();
        copy_text(layout.ok_or("no controls have been found")?, buffer, size)
    })
}

/// Whether a Kempston mouse is fitted, as it is once a program reads one. Until then, leave the pointer free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_has_mouse(zedex: *const Zedex) -> bool {
    inspect(zedex, |it| Ok(it.console.session().has_mouse()))
}

/// Moves the mouse by so many of the Spectrum's pixels. Fractions add up, and a long move takes a few frames.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_move_mouse(zedex: *mut Zedex, right: f64, down: f64) -> bool {
    let [right, down] = [right, down].map(|pixels| (pixels * f64::from(Mouse::PIXEL)) as i32);
    apply(zedex, |it| {
        it.console.session_mut().mouse().move_by(right, down);
    })
}

/// Holds these of the mouse's buttons. No click is too short.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_set_mouse_buttons(
    zedex: *mut Zedex,
    left: bool,
    right: bool,
) -> bool {
    let buttons = MouseButtons::new(left, right);
    apply(zedex, |it| it.console.session_mut().mouse().hold(buttons))
}
