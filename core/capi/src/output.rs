//! The picture and the sound.

use crate::{
    errors::Outcome,
    handle::{Zedex, apply, change, inspect},
    pointers::{copy_text, place, room},
};
use std::{
    ffi::{c_char, c_void},
    mem::MaybeUninit,
};
use zedex_core::{Console, SoundOptions, picture::Area, screen_text::ScreenText};

/// A part of the picture: about what a television shows, `ZEDEX_WIDTH` by `ZEDEX_HEIGHT`.
pub const ZEDEX_BORDER_NORMAL: u32 = 0;
/// Only the paper, `ZEDEX_PAPER_WIDTH` by `ZEDEX_PAPER_HEIGHT`.
pub const ZEDEX_BORDER_NONE: u32 = 1;
/// All of it, `ZEDEX_FULL_WIDTH` by `ZEDEX_FULL_HEIGHT`.
pub const ZEDEX_BORDER_FULL: u32 = 2;

pub const ZEDEX_WIDTH: usize = 320;
pub const ZEDEX_HEIGHT: usize = 240;
pub const ZEDEX_PAPER_WIDTH: usize = 256;
pub const ZEDEX_PAPER_HEIGHT: usize = 192;
pub const ZEDEX_FULL_WIDTH: usize = 352;
pub const ZEDEX_FULL_HEIGHT: usize = 296;

// cbindgen can read only numbers.
const _: () = {
    assert!(Area::NORMAL.width == ZEDEX_WIDTH && Area::NORMAL.height == ZEDEX_HEIGHT);
    assert!(Area::PAPER.width == ZEDEX_PAPER_WIDTH && Area::PAPER.height == ZEDEX_PAPER_HEIGHT);
    assert!(Area::FULL.width == ZEDEX_FULL_WIDTH && Area::FULL.height == ZEDEX_FULL_HEIGHT);
};

/// A format of pixels: each a `uint32_t`, 0xFFRRGGBB.
pub const ZEDEX_PIXELS_ARGB8888: u32 = 0;
/// Each four bytes: red, green, blue and 255.
pub const ZEDEX_PIXELS_RGBA32: u32 = 1;
/// Each three bytes: red, green and blue.
pub const ZEDEX_PIXELS_RGB24: u32 = 2;
/// Each a `uint16_t`, with red in the top five bits and blue in the bottom five.
pub const ZEDEX_PIXELS_RGB565: u32 = 3;

/// Bytes enough for `zedex_screen_text`.
pub const ZEDEX_SCREEN_TEXT_SIZE: usize = 8192;

/// Draws the last frame, which is black before the first, into a buffer of `size` bytes: line after
/// line from the top, with no gaps, and in any palette that the program has set.
/// `border` is a `ZEDEX_BORDER_`, and `format` a `ZEDEX_PIXELS_`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_draw(
    zedex: *const Zedex,
    border: u32,
    format: u32,
    buffer: *mut c_void,
    size: usize,
) -> bool {
    inspect(zedex, |emulator| {
        let area = match border {
            ZEDEX_BORDER_NORMAL => Area::NORMAL,
            ZEDEX_BORDER_NONE => Area::PAPER,
            ZEDEX_BORDER_FULL => Area::FULL,
            _ => return Err(format!("{border} is not a ZEDEX_BORDER_").into()),
        };
        let (console, buffer) = (&emulator.console, (buffer.cast(), size));
        match format {
            ZEDEX_PIXELS_ARGB8888 => draw(console, area, buffer, |[r, g, b]| {
                u32::from_be_bytes([255, r, g, b]).to_ne_bytes()
            }),
            ZEDEX_PIXELS_RGBA32 => draw(console, area, buffer, |[r, g, b]| [r, g, b, 255]),
            ZEDEX_PIXELS_RGB24 => draw(console, area, buffer, |rgb| rgb),
            ZEDEX_PIXELS_RGB565 => draw(console, area, buffer, |rgb| {
                let [r, g, b] = rgb.map(u16::from);
                (r >> 3 << 11 | g >> 2 << 5 | b >> 3).to_ne_bytes()
            }),
            _ => Err(format!("{format} is not a ZEDEX_PIXELS_").into()),
        }
    })
}

unsafe fn draw<const N: usize>(
    console: &Console,
    area: Area,
    (buffer, size): (*mut u8, usize),
    encode: impl Fn([u8; 3]) -> [u8; N],
) -> Outcome<bool> {
    let pixels = room(buffer, size, area.width * area.height)?;
    console.draw(area, pixels, |rgb| MaybeUninit::new(encode(rgb)));
    Ok(true)
}

/// Writes the text that is on the screen, as 24 lines that each end in a newline. A cell that matches
/// no letter of the ROM's font or of the one at CHARS is a question mark.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_screen_text(
    zedex: *const Zedex,
    buffer: *mut c_char,
    size: usize,
) -> bool {
    inspect(zedex, |emulator| {
        let text = ScreenText::read(emulator.console.machine(), None);
        copy_text(text, buffer, size)
    })
}

/// The last frame's sound: `*count` pairs of samples, left then right. They last until the next call
/// that changes the machine. The count varies by one from frame to frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_samples(zedex: *const Zedex, count: *mut usize) -> *const i16 {
    let count = place(count, "count").map(|count| count.write(0));
    inspect(zedex, |emulator| {
        let samples = emulator.console.samples();
        *count? = samples.len();
        Ok(samples.as_flattened().as_ptr())
    })
}

/// Changes the pairs of samples in a second from 48,000 to any of 8,000 to 192,000. That makes no
/// click, so you can move it by up to 1% to follow a sound card's clock.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_set_sample_rate(zedex: *mut Zedex, hz: u32) -> bool {
    change(zedex, |emulator| {
        let (least, most) = SoundOptions::RATES_HZ.into_inner();
        if !(least..=most).contains(&hz) {
            return Err(format!("{hz} Hz is not a rate from {least} to {most}").into());
        }
        let machine = emulator.console.machine_mut();
        let mut sound = machine.sound();
        sound.rate_hz = hz;
        machine.set_sound(sound);
        Ok(true)
    })
}

/// Says whether frames are to make a picture, and sound. At first they make both. Without one they run
/// faster, to the same state; the picture then stays as it was, or there are no samples.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_set_output(zedex: *mut Zedex, picture: bool, sound: bool) -> bool {
    apply(zedex, |emulator| {
        emulator.console.set_takes_picture(picture);
        emulator.console.set_takes_sound(sound);
    })
}
