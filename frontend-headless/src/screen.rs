//! Looking for text on a player's screen.

use zedex_core::screen_text::{Font, ScreenText};
use zedex_tools::Player;

/// The font of the player's program, if that is one of ours and has one.
pub fn own_font(player: &Player) -> Option<Font> {
    let font = player.game()?.font?;
    Font::new(font.address, font.cell_width)
}

/// Whether `text` is in a row of the screen, or runs on from the end of one row into the next.
pub fn shows(screen: &ScreenText, text: &str) -> bool {
    let rows = screen.lines().map(|row| format!("{:32}", row.to_string()));
    rows.collect::<String>().contains(text) || screen.to_string().contains(text)
}
