//! The Sinclair ROMs.
//!
//! Amstrad has kindly given permission for their redistribution, and keeps the copyright.

use super::routines::FONT;
use crate::{Machine, Model, charset};

static ROM_48: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/48.rom"));
#[cfg(feature = "alloc")]
static ROM_128: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/128-twice.rom"));
#[cfg(not(feature = "alloc"))]
static ROM_128: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/128.rom"));

/// The ROM that `model` was sold with. A Pentagon has the 128K's.
///
/// Those of the +2A and +3 are not built in, and `session::Roms` finds them. For these two this is
/// the 128K's twice over, which runs tapes and BASIC there but has no +3DOS.
pub fn for_model(model: Model) -> &'static [u8] {
    match model.has_paging() {
        true => &ROM_128[..model.rom_len().min(ROM_128.len())],
        false => ROM_48,
    }
}

/// The rows of `character` in the ROM's font, with the leftmost pixel in bit 7, or those of `?`.
pub fn glyph(character: char) -> [u8; 8] {
    let code = charset::from_char(character).filter(|code| (b' '..0x80).contains(code));
    let start = usize::from(FONT) + 8 * usize::from(code.unwrap_or(b'?') - b' ');
    core::array::from_fn(|y| ROM_48[start + y])
}

/// [`Machine::power_on`] with the ROM [for the model](for_model).
///
/// # Panics
///
/// If the model needs the `alloc` feature, and that is off.
pub fn power_on(machine: &mut Machine, model: Model) {
    machine
        .power_on(model, for_model(model))
        .expect("each ROM fits its model");
}

#[cfg(feature = "alloc")]
pub(crate) fn boxed_machine(model: Model) -> alloc::boxed::Box<Machine> {
    let mut machine = alloc::boxed::Box::new(Machine::off());
    power_on(&mut machine, model);
    machine
}
