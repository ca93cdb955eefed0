//! The Z80 programs that come with Zedex, as tapes.
//!
//! ```
//! let demo = zedex_games::find("demo").unwrap();
//! assert!(demo.symbols.contains("DEF main_loop 0x"));
//! ```
#![no_std]

/// One of our programs, which users open as `builtin:NAME`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Game {
    /// The name that follows `builtin:`.
    pub name: &'static str,
    /// The name to show in a menu or a window's title.
    pub title: &'static str,
    /// A self-starting TAP file.
    pub tape: &'static [u8],
    /// The program's symbols in sdcc's `.noi` format: `DEF name 0xADDRESS` on each line.
    pub symbols: &'static str,
    /// The font that the program prints with, if it is not the ROM's.
    pub font: Option<Font>,
    /// What a gamepad's buttons do, as a profile in TOML. Empty for the defaults.
    pub profile: &'static str,
}

/// Where a running program keeps its font, so that its text can be read from the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Font {
    /// The address of the glyph for a space. Glyphs are eight bytes each, in ASCII order.
    pub address: u16,
    /// The width of a character cell in pixels.
    pub cell_width: u8,
}

/// Every program, in the order that a menu lists them.
pub const ALL: &[Game] = &[Game {
    name: "demo",
    title: "Zedex demo",
    tape: include_bytes!("../demo/demo.tap"),
    symbols: include_str!("../demo/demo.sym"),
    profile: include_str!("../demo/profile.toml"),
    font: Some(Font {
        address: 0xB000,
        cell_width: 8,
    }),
}];

/// The program called `name`, in any letter case.
pub fn find(name: &str) -> Option<&'static Game> {
    ALL.iter().find(|game| game.name.eq_ignore_ascii_case(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_game_is_found_by_its_name() {
        for game in ALL {
            assert_eq!(find(game.name), Some(game));
        }
        assert_eq!(find("DEMO"), find("demo"));
        assert_eq!(find("dem"), None);
    }

    #[test]
    fn a_font_is_where_the_symbols_put_it() {
        for game in ALL {
            let symbol = game
                .symbols
                .lines()
                .find_map(|line| line.strip_prefix("DEF font 0x"))
                .map(|hex| u16::from_str_radix(hex, 16).unwrap());
            assert_eq!(game.font.map(|font| font.address), symbol, "{}", game.name);
        }
    }
}
