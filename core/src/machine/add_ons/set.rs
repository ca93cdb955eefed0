//! The add-ons by name, and sets of them.

use crate::{UnknownChoice, machine::options::named_choices, state::Fields};
use core::{fmt, ops, str::FromStr};

/// Something that was plugged into a Spectrum. All but the AY need the `alloc` feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AddOn {
    /// An AY on the 128K's ports, as a Melodik gives a 48K.
    Ay,
    /// The Fuller box: an AY on ports 0x3F and 0x5F, and a stick on 0x7F.
    Fuller,
    /// Two AYs on the 128K's ports.
    TurboSound,
    /// An 8-bit DAC on port 0xFB.
    Covox,
    /// Cheetah's 8-bit DAC on port 0xDF.
    SpecDrum,
    /// A palette of 64 colours out of 256.
    UlaPlus,
    /// The Kempston mouse.
    Mouse,
}

named_choices!(AddOn, "none, or any of ay, fuller, turbosound, covox, specdrum, ulaplus and mouse, with commas between":
    Ay "ay", Fuller "fuller", TurboSound "turbosound", Covox "covox", SpecDrum "specdrum",
    UlaPlus "ulaplus", Mouse "mouse");

/// A set of add-ons, written like `ay,mouse` or `none`.
///
/// ```
/// use zedex_core::{AddOn, AddOns};
///
/// assert_eq!("ULAplus, mouse".parse(), Ok(AddOn::UlaPlus | AddOn::Mouse));
/// assert_eq!(AddOns::NONE.to_string(), "none");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct AddOns(u16);

const NONE_NAME: &str = "none";

impl AddOns {
    /// No add-on.
    pub const NONE: Self = Self(0);
    /// Every add-on.
    pub const ALL: Self = Self((1 << AddOn::ALL.len()) - 1);

    /// These and one more.
    #[must_use]
    pub const fn with(self, add_on: AddOn) -> Self {
        Self(self.0 | 1 << add_on as u8)
    }

    /// Whether `add_on` is one of these.
    #[inline]
    pub const fn contains(self, add_on: AddOn) -> bool {
        self.0 & 1 << add_on as u8 != 0
    }

    /// Each add-on in the set.
    pub fn iter(self) -> impl Iterator<Item = AddOn> {
        (AddOn::ALL.iter().copied()).filter(move |&add_on| self.contains(add_on))
    }

    /// Those of a later release are left out.
    pub(crate) fn fields(&mut self, fields: &mut Fields) {
        fields.any(&mut self.0);
        self.0 &= Self::ALL.0;
    }
}

impl From<AddOn> for AddOns {
    fn from(add_on: AddOn) -> Self {
        Self::NONE.with(add_on)
    }
}

impl FromIterator<AddOn> for AddOns {
    fn from_iter<I: IntoIterator<Item = AddOn>>(add_ons: I) -> Self {
        add_ons.into_iter().fold(Self::NONE, Self::with)
    }
}

impl<A: Into<Self>> ops::BitOr<A> for AddOns {
    type Output = Self;

    fn bitor(self, more: A) -> Self {
        Self(self.0 | more.into().0)
    }
}

impl<A: Into<AddOns>> ops::BitOr<A> for AddOn {
    type Output = AddOns;

    fn bitor(self, more: A) -> AddOns {
        more.into().with(self)
    }
}

impl<A: Into<Self>> ops::Sub<A> for AddOns {
    type Output = Self;

    fn sub(self, removed: A) -> Self {
        Self(self.0 & !removed.into().0)
    }
}

impl FromStr for AddOns {
    type Err = UnknownChoice;

    /// `none` adds nothing to a list.
    fn from_str(names: &str) -> Result<Self, Self::Err> {
        let names = names.split(',').map(str::trim);
        let names = names.filter(|name| !name.eq_ignore_ascii_case(NONE_NAME));
        names.map(str::parse::<AddOn>).collect()
    }
}

impl fmt::Display for AddOns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::NONE {
            return f.write_str(NONE_NAME);
        }
        for (index, add_on) in self.iter().enumerate() {
            write!(f, "{}{add_on}", if index == 0 { "" } else { "," })?;
        }
        Ok(())
    }
}

impl fmt::Debug for AddOns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AddOns({self})")
    }
}
