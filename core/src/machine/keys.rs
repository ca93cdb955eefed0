//! What a player can hold down: the forty keys and the Kempston stick.

use crate::state::Fields;
use core::{fmt, ops, str::FromStr};

macro_rules! keys {
    ($($key:ident $name:literal)*) => {
        /// A key of the keyboard, or a switch of the Kempston stick.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Key {
            $(#[doc = concat!("`", $name, "`")] $key,)*
        }

        impl Key {
            /// Every key, in the order of the keyboard's matrix, and then the stick.
            pub const ALL: &[Self] = &[$(Self::$key),*];

            /// The name that [`FromStr`] reads.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$key => $name,)*
                }
            }
        }
    };
}

// A line for each of the half-rows A8 to A15, from bit 0 to bit 4, and one for the stick's port.
keys! {
    Caps "CAPS" Z "Z" X "X" C "C" V "V"
    A "A" S "S" D "D" F "F" G "G"
    Q "Q" W "W" E "E" R "R" T "T"
    Digit1 "1" Digit2 "2" Digit3 "3" Digit4 "4" Digit5 "5"
    Digit0 "0" Digit9 "9" Digit8 "8" Digit7 "7" Digit6 "6"
    P "P" O "O" I "I" U "U" Y "Y"
    Enter "ENTER" L "L" K "K" J "J" H "H"
    Space "SPACE" Sym "SYM" M "M" N "N" B "B"
    Right "RIGHT" Left "LEFT" Down "DOWN" Up "UP" Fire "FIRE" Fire2 "FIRE2" Fire3 "FIRE3"
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A name that is not that of a [`Key`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("keys are A-Z, 0-9, ENTER, SPACE, CAPS, SYM, UP, DOWN, LEFT, RIGHT, FIRE, FIRE2 and FIRE3")]
#[non_exhaustive]
pub struct UnknownKey;

impl FromStr for Key {
    type Err = UnknownKey;

    /// Reads a key's name in any letter case.
    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let is_named = |key: &Self| key.name().eq_ignore_ascii_case(name);
        Self::ALL.iter().copied().find(is_named).ok_or(UnknownKey)
    }
}

/// A set of keys held together, written like `CAPS+1`.
///
/// ```
/// use zedex_core::{Key, Keys};
///
/// assert_eq!("caps+1".parse(), Ok(Key::Caps | Key::Digit1));
/// assert!(!Keys::NONE.contains(Key::Fire));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Keys(u64);

impl Keys {
    /// Nothing held.
    pub const NONE: Self = Self(0);

    /// These keys and one more.
    #[must_use]
    pub const fn with(self, key: Key) -> Self {
        Self(self.0 | 1 << key as u8)
    }

    /// Whether `key` is one of these.
    pub const fn contains(self, key: Key) -> bool {
        self.0 & 1 << key as u8 != 0
    }

    /// Whether nothing is held.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Each key in the set.
    pub fn iter(self) -> impl Iterator<Item = Key> {
        Key::ALL
            .iter()
            .copied()
            .filter(move |&key| self.contains(key))
    }

    /// Bits 0–4 of a read from the ULA: low for a key held in any half-row whose address line is low.
    #[inline]
    pub(crate) fn read_matrix(self, port: u16) -> u8 {
        if self.is_empty() {
            return 0x1F;
        }
        let selected = (0..8).filter(|row| port & 0x100 << row == 0);
        !selected.fold(0, |held, row| held | (self.0 >> (5 * row)) as u8) & 0x1F
    }

    /// The Kempston port: `0 FIRE3 FIRE2 FIRE UP DOWN LEFT RIGHT`, high when held.
    pub(crate) const fn read_kempston(self) -> u8 {
        (self.0 >> Key::Right as u8) as u8 & 0x7F
    }

    pub(crate) fn fields(&mut self, fields: &mut Fields) {
        fields.up_to(&mut self.0, (1 << Key::ALL.len()) - 1);
    }
}

impl From<Key> for Keys {
    fn from(key: Key) -> Self {
        Self::NONE.with(key)
    }
}

impl<K: Into<Self>> FromIterator<K> for Keys {
    fn from_iter<I: IntoIterator<Item = K>>(keys: I) -> Self {
        keys.into_iter().fold(Self::NONE, |all, more| all | more)
    }
}

impl<K: Into<Self>> ops::BitOr<K> for Keys {
    type Output = Self;

    fn bitor(self, more: K) -> Self {
        Self(self.0 | more.into().0)
    }
}

impl<K: Into<Keys>> ops::BitOr<K> for Key {
    type Output = Keys;

    fn bitor(self, more: K) -> Keys {
        more.into().with(self)
    }
}

impl<K: Into<Self>> ops::Sub<K> for Keys {
    type Output = Self;

    fn sub(self, released: K) -> Self {
        Self(self.0 & !released.into().0)
    }
}

impl FromStr for Keys {
    type Err = UnknownKey;

    fn from_str(names: &str) -> Result<Self, Self::Err> {
        names
            .split('+')
            .map(|name| name.trim().parse::<Key>())
            .collect()
    }
}

impl fmt::Display for Keys {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shifts = Keys(self.0 & (Key::Caps | Key::Sym).0);
        for (index, key) in shifts.iter().chain((*self - shifts).iter()).enumerate() {
            write!(f, "{}{key}", if index == 0 { "" } else { "+" })?;
        }
        Ok(())
    }
}

impl fmt::Debug for Keys {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Keys({self})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::string::ToString;

    #[test]
    fn half_rows_that_are_read_together_are_anded() {
        let held = Key::Caps | Key::T | Key::M | Key::Fire;
        assert_eq!(held.read_matrix(0xFEFE), 0b11110);
        assert_eq!(held.read_matrix(0xFBFE), 0b01111);
        assert_eq!(held.read_matrix(0xFAFE), 0b01110);
        assert_eq!(held.read_matrix(0x00FE), 0b01010);
        assert_eq!(held.read_matrix(0xFFFE), 0b11111);
    }

    #[test]
    fn the_stick_reads_zero_at_rest() {
        assert_eq!(Keys::from(Key::B).read_kempston(), 0);
        assert_eq!((Key::Up | Key::Right | Key::Fire).read_kempston(), 0b11001);
        assert_eq!((Key::Fire2 | Key::Fire3).read_kempston(), 0b110_0000);
    }

    #[test]
    fn names_are_read_in_any_case_and_written_shift_first() {
        assert_eq!("p + Sym".parse::<Keys>().unwrap().to_string(), "SYM+P");
        assert_eq!("CAPS+".parse::<Keys>(), Err(UnknownKey));
    }
}
