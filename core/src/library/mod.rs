//! What a host needs to show a collection: tidy titles, covers, and names for a tape's blocks.

mod blocks;
mod cover;
mod title;

pub use blocks::block_names;
pub use cover::{LoadingScreen, Screen, cover, fullest_picture};
pub use title::Title;

use crate::{kind::Kind, text::utf_8_or_latin_1};

/// Whether a file with this extension may be something to run.
pub fn is_playable(extension: &str) -> bool {
    match Kind::from_extension(extension) {
        Some(kind) => kind != Kind::Pokes,
        None => (["zip", "gz", "wav"].iter()).any(|it| it.eq_ignore_ascii_case(extension)),
    }
}

/// The first line of a tape's text.
fn first_line(bytes: &[u8]) -> alloc::string::String {
    let text = utf_8_or_latin_1(bytes);
    let mut lines = text.trim().split(char::is_control);
    lines.next().unwrap_or_default().trim().into()
}
