//! Our own programs, which are opened as `builtin:NAME`, and what each brings with it.

use std::path::PathBuf;
use zedex_core::{
    screen_text::Font,
    session::{Profile, Session},
    state::{self, State},
};
use zedex_games::Game;

/// What their names begin with.
pub const PREFIX: &str = "builtin:";
/// The chunk of a `.state` file that names one.
const STATE_CHUNK: [u8; 4] = *b"game";

/// The path that opens it.
pub fn path(game: &Game) -> PathBuf {
    format!("{PREFIX}{}", game.name).into()
}

/// The font that it prints with, if that is not the ROM's.
pub fn font(game: &Game) -> Option<Font> {
    game.font
        .and_then(|font| Font::new(font.address, font.cell_width))
}

/// What a pad's buttons do in it.
pub fn profile(game: &Game) -> Profile {
    Profile::parse(game.profile).unwrap_or_default().0
}

/// The one that has this tape.
pub fn with_tape(tape: &[u8]) -> Option<&'static Game> {
    zedex_games::ALL.iter().find(|game| game.tape == tape)
}

/// The bytes of a `.state` file. It names any `game`, whose font and symbols then go with it.
pub fn save_state(session: &Session, game: Option<&Game>) -> Vec<u8> {
    let mut file = session.state();
    if let Some(game) = game {
        state::write_chunk(STATE_CHUNK, game.name.as_bytes(), &mut |it| file.extend(it));
    }
    file
}

/// The one that a `.state` file names.
pub(crate) fn in_state(file: &[u8]) -> Option<&'static Game> {
    let name = State::parse(file).ok()?.chunk(STATE_CHUNK)?;
    zedex_games::find(str::from_utf8(name).ok()?)
}

/// The one of this name, or else a message that lists them.
pub(crate) fn named(name: &str) -> Result<&'static Game, String> {
    zedex_games::find(name).ok_or_else(|| {
        let names: Vec<_> = zedex_games::ALL.iter().map(|game| game.name).collect();
        format!("no such built-in program; choose from {}", names.join(", "))
    })
}
