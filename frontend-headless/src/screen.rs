//! The letters on a player's screen.

use zedex_core::screen_text::Font;
use zedex_tools::Player;

/// The font of the player's program, if that is one of ours and has one.
pub fn own_font(player: &Player) -> Option<Font> {
    let font = player.game()?.font?;
    Font::new(font.address, font.cell_width)
}
