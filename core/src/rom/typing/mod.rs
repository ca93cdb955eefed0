//! What is printed on each key, and typing text with them.

pub(crate) mod rom;
mod typist;

pub use typist::{Typist, Untypable};

use crate::{Key, Keys, charset};

/// The codes that a key gives besides its own letter or digit. [`charset::keyword`] and
/// [`charset::to_char`] spell them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Legends {
    /// At the start of a statement: the white keyword on the key.
    pub keyword: Option<u8>,
    /// With SYM: in red on the key.
    pub symbol: Option<u8>,
    /// In extended mode: in green above the key.
    pub extended: Option<u8>,
    /// In extended mode with SYM: in red below the key.
    pub extended_symbol: Option<u8>,
    /// What a digit or SPACE does with CAPS, such as `DELETE`.
    pub caps: Option<&'static str>,
}

const NEW: u8 = 0xE6;
// For the letters A to Z.
const LETTER_SYMBOLS: &[u8; 26] =
    b"\xE2*?\xCD\xC8\xCC\xCB^\xAC-+=.,;\"\xC7<\xC3>\xC5/\xC9\x60\xC6:";
const LETTER_EXTENDED: &[u8; 26] = b"\xE3\xC4\xE0\xE4\xB4\xBC\xBD\xBB\xAF\xB0\xB1\xC0\xA7\
    \xA6\xBE\xAD\xB2\xBA\xE5\xA5\xC2\xE1\xB3\xB9\xC1\xB8";
const LETTER_EXTENDED_SYMBOLS: &[u8; 26] =
    b"~\xDC\xDA\\\xB7{}\xD8\xBF\xAE\xAA\xAB\xDD\xDE\xDF\x7F\xB5\xD6|\xD5]\xDB\xB6\xD9[\xD7";
// For the digits 0 to 9.
const DIGIT_SYMBOLS: &[u8; 10] = b"_!@#$%&'()";
const DIGIT_EXTENDED_SYMBOLS: &[u8; 10] = b"\xD0\xCE\xA8\xCA\xD3\xD4\xD1\xD2\xA9\xCF";
#[rustfmt::skip]
const DIGIT_CAPS: [&str; 10] = [
    "DELETE", "EDIT", "CAPS LOCK", "TRUE VIDEO", "INV VIDEO", "LEFT", "DOWN", "UP", "RIGHT",
    "GRAPHICS",
];

impl Key {
    /// What is printed on and around this key.
    pub fn legends(self) -> Legends {
        match *self.name().as_bytes() {
            [letter @ b'A'..=b'Z'] => {
                let index = usize::from(letter - b'A');
                Legends {
                    keyword: Some(NEW + (letter - b'A')),
                    symbol: Some(LETTER_SYMBOLS[index]),
                    extended: Some(LETTER_EXTENDED[index]),
                    extended_symbol: Some(LETTER_EXTENDED_SYMBOLS[index]),
                    caps: None,
                }
            }
            [digit @ b'0'..=b'9'] => {
                let index = usize::from(digit - b'0');
                Legends {
                    symbol: Some(DIGIT_SYMBOLS[index]),
                    extended_symbol: Some(DIGIT_EXTENDED_SYMBOLS[index]),
                    caps: Some(DIGIT_CAPS[index]),
                    ..Legends::default()
                }
            }
            _ => Legends {
                caps: (self == Self::Space).then_some("BREAK"),
                ..Legends::default()
            },
        }
    }
}

impl Keys {
    /// Both shifts, which put the editor in extended mode for one key.
    pub const EXTENDED_MODE: Self = Self::NONE.with(Key::Caps).with(Key::Sym);

    /// The keys that give `character` when held together; `\n` is ENTER. `[ ] { } ~ | \ ©` take
    /// two strokes, so only [`strokes`] has those.
    ///
    /// ```
    /// use zedex_core::{Key, Keys};
    ///
    /// assert_eq!(Keys::for_char('"'), Some(Key::Sym | Key::P));
    /// assert_eq!(Keys::for_char('['), None);
    /// ```
    pub fn for_char(character: char) -> Option<Self> {
        let Strokes { extended, keys } = Strokes::for_char(character)?;
        (!extended).then_some(keys)
    }
}

/// The one or two strokes that type `character`, each to be held and released in turn.
pub fn strokes(character: char) -> Option<impl Iterator<Item = Keys>> {
    let Strokes { extended, keys } = Strokes::for_char(character)?;
    let first = extended.then_some(Keys::EXTENDED_MODE);
    Some(first.into_iter().chain([keys]))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Strokes {
    /// Whether [`Keys::EXTENDED_MODE`] comes first.
    extended: bool,
    keys: Keys,
}

impl Strokes {
    fn for_char(character: char) -> Option<Self> {
        match character {
            '\n' => Self::for_code(b'\r'),
            _ => Self::for_code(charset::from_char(character)?),
        }
    }

    fn for_code(code: u8) -> Option<Self> {
        Key::ALL.iter().find_map(|&key| {
            let legends = key.legends();
            let plain = match *key.name().as_bytes() {
                [name] => Some(name.to_ascii_lowercase()),
                _ if key == Key::Enter => Some(b'\r'),
                _ if key == Key::Space => Some(b' '),
                _ => None,
            };
            let ways = [
                (plain, false, key.into()),
                (
                    plain.map(|c| c.to_ascii_uppercase()),
                    false,
                    Key::Caps | key,
                ),
                (legends.keyword, false, key.into()),
                (legends.symbol, false, Key::Sym | key),
                (legends.extended, true, key.into()),
                (legends.extended_symbol, true, Key::Sym | key),
            ];
            let (_, extended, keys) = ways.into_iter().find(|way| way.0 == Some(code))?;
            Some(Self { extended, keys })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::vec::Vec;

    #[test]
    fn every_character_and_keyword_has_its_keys() {
        for code in (0x20..=0x7F).chain(0xA5..=0xFF) {
            assert!(Strokes::for_code(code).is_some(), "{code:#04X}");
        }
        assert_eq!(Keys::for_char('A'), Some(Key::Caps | Key::A));
        assert_eq!(Keys::for_char('7'), Some(Key::Digit7.into()));
        assert_eq!(Keys::for_char('£'), Some(Key::Sym | Key::X));
        assert_eq!(Keys::for_char('é'), None);
        let bracket: Vec<_> = strokes('[').unwrap().collect();
        assert_eq!(bracket, [Keys::EXTENDED_MODE, Key::Sym | Key::Y]);
    }

    #[cfg(feature = "roms")]
    #[test]
    fn the_legends_are_those_in_the_roms_key_tables() {
        let mut machine = crate::Machine::off();
        crate::roms::power_on(&mut machine, crate::Model::Spectrum48);
        let table = |address: usize, length| &machine.rom()[address..][..length];
        assert_eq!(table(0x022C, 26), LETTER_EXTENDED);
        assert_eq!(table(0x0246, 26), LETTER_EXTENDED_SYMBOLS);
        assert_eq!(table(0x026A, 26), LETTER_SYMBOLS);
        assert_eq!(table(0x0284, 10), DIGIT_EXTENDED_SYMBOLS);
    }
}
