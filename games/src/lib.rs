//! The Z80 programs that come with Zedex, as tapes.
//!
//! ```
//! let demo = zedex_games::find("demo").unwrap();
//! assert!(demo.symbol("main_loop").is_some());
//! ```
#![no_std]

mod symbols;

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

impl Game {
    /// The address of one of its [`symbols`](Self::symbols).
    pub const fn symbol(&self, name: &str) -> Option<u16> {
        symbols::address(self.symbols, name)
    }
}

macro_rules! game {
    ($name:literal, $title:literal, cell_width: $cell_width:literal) => {{
        let symbols = include_str!(concat!("../", $name, "/", $name, ".sym"));
        Game {
            name: $name,
            title: $title,
            tape: include_bytes!(concat!("../", $name, "/", $name, ".tap")),
            symbols,
            profile: include_str!(concat!("../", $name, "/profile.toml")),
            font: Some(Font {
                address: symbols::address(symbols, "font").expect("the game has a font"),
                cell_width: $cell_width,
            }),
        }
    }};
}

/// The demo. A program that names only this carries none of the other tapes.
pub const DEMO: Game = game!("demo", "Zedex demo", cell_width: 8);

/// Every program, in the order that a menu lists them.
pub const ALL: &[Game] = &[
    DEMO,
    game!("valves", "Cold Start", cell_width: 8),
    game!("hotel", "No Such Room", cell_width: 6),
    game!("planet", "Dwindle", cell_width: 6),
    game!("aliens", "Strange Harvest", cell_width: 8),
];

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
    fn every_symbol_is_found_by_its_whole_name() {
        for line in DEMO.symbols.lines() {
            let (name, hex) = line["DEF ".len()..].split_once(" 0x").unwrap();
            assert_eq!(DEMO.symbol(name), u16::from_str_radix(hex, 16).ok());
        }
        assert_eq!(DEMO.symbol("font"), Some(0xB000));
        assert_eq!(DEMO.symbol("fon"), None);
    }
}
