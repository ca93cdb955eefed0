//! The calls that the page lends. Each only reads the memory that it is shown.

use alloc::string::ToString;

mod imported {
    #[link(wasm_import_module = "page")]
    unsafe extern "C" {
        pub safe fn tell(text: *const u8, length: usize);
        pub safe fn show(rgba: *const [u8; 4], width: usize, height: usize);
        pub safe fn play(stereo: *const [i16; 2], pairs: usize);
        pub safe fn keep(tap: *const u8, length: usize);
        pub safe fn answer(bytes: *const u8, length: usize);
    }
}

pub fn tell(text: impl ToString) {
    let text = text.to_string();
    imported::tell(text.as_ptr(), text.len());
}

/// The value, or else the page is told the error.
pub fn or_tell<T>(outcome: Result<T, impl ToString>) -> Option<T> {
    outcome.map_err(tell).ok()
}

pub fn show(rgba: &[[u8; 4]], width: usize) {
    imported::show(rgba.as_ptr(), width, rgba.len() / width);
}

pub fn play(stereo: &[[i16; 2]]) {
    imported::play(stereo.as_ptr(), stereo.len());
}

pub fn keep(tap: &[u8]) {
    imported::keep(tap.as_ptr(), tap.len());
}

/// Adds a piece to the answer to the call that is being made.
pub fn answer(bytes: impl AsRef<[u8]>) {
    imported::answer(bytes.as_ref().as_ptr(), bytes.as_ref().len());
}

pub fn answer_row(cells: &[&str]) {
    cells.iter().for_each(answer);
}
