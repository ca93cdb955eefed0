//! The choices that a model leaves open.

use crate::AddOns;
use core::ops::RangeInclusive;

/// How one machine differs from another of its model. A save state carries these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hardware {
    /// An issue 2 board, on which bit 6 of port 0xFE follows MIC as well as EAR. A 128K has none.
    pub issue_2: bool,
    /// The display runs one T-state later against the interrupt, as on many real machines.
    pub late_timing: bool,
    /// Refresh cycles disturb the picture while I points into contended RAM.
    pub snow: bool,
    /// A Kempston interface is plugged in.
    pub kempston: bool,
    /// These are plugged in, whatever the program does.
    pub add_ons: AddOns,
    /// Each of these is fitted when a program first uses it, and unplugged at a reset. Until then
    /// the machine behaves as if it had none.
    pub automatic: AddOns,
    /// Once a program has started the deck, it runs whether or not the program listens.
    pub keep_playing: bool,
    /// The tape's signal is upside down.
    pub invert_tape: bool,
}

impl Hardware {
    pub(crate) const NONE: Self = Self {
        issue_2: false,
        late_timing: false,
        snow: false,
        kempston: false,
        add_ons: AddOns::NONE,
        automatic: AddOns::NONE,
        keep_playing: false,
        invert_tape: false,
    };
}

impl Default for Hardware {
    fn default() -> Self {
        Self {
            snow: true,
            kempston: true,
            ..Self::NONE
        }
    }
}

/// How the host wants its sound. Restoring a snapshot or a save state keeps these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SoundOptions {
    /// Samples in a second, kept within [`RATES_HZ`](Self::RATES_HZ).
    pub rate_hz: u32,
    /// Where the AY's channels are heard.
    pub stereo: Stereo,
    /// The only voice to be heard, or `None` for all of them.
    pub solo: Option<Voice>,
}

impl SoundOptions {
    /// The sample rates that the mixer can make.
    pub const RATES_HZ: RangeInclusive<u32> = 8_000..=192_000;

    /// Every voice, in mono, at this rate.
    pub const fn new(rate_hz: u32) -> Self {
        Self {
            rate_hz,
            stereo: Stereo::Mono,
            solo: None,
        }
    }
}

impl Default for SoundOptions {
    fn default() -> Self {
        Self::new(48_000)
    }
}

/// One source of sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Voice {
    /// The loudspeaker.
    Beeper,
    /// The AY's channel A.
    AyA,
    /// The AY's channel B.
    AyB,
    /// The AY's channel C.
    AyC,
    /// The tape, during a real load.
    Tape,
    /// Channel A of [the second AY](crate::AddOn::TurboSound).
    Ay2A,
    /// Its channel B.
    Ay2B,
    /// Its channel C.
    Ay2C,
    /// The [Covox](crate::AddOn::Covox).
    Covox,
    /// The [drum machine](crate::AddOn::SpecDrum).
    SpecDrum,
    /// The first of a [device's voices](crate::Voices).
    Device0,
    /// Its second.
    Device1,
    /// Its third.
    Device2,
    /// Its fourth.
    Device3,
}

/// Each AY's channels, from left to right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stereo {
    /// All in the middle, as on a real machine.
    #[default]
    Mono,
    /// A on the left, B in the middle, C on the right.
    Abc,
    /// A on the left, C in the middle, B on the right.
    Acb,
}

/// How tapes and disks are loaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Loading {
    /// The ROM loads and saves a block in no time where the outcome is the same, and the tape is
    /// silent. Other loaders still get pulses, which a host can [skip](crate::launch). A disk
    /// drive keeps nobody waiting.
    #[default]
    Fast,
    /// Every pulse is played and heard, and a disk takes its time.
    Real,
}

/// A name that is none of an option's choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("choose {0}")]
pub struct UnknownChoice(pub(crate) &'static str);

macro_rules! named_choices {
    ($type:ty, $list:literal: $($choice:ident $name:literal),*) => {
        impl $type {
            /// Every choice.
            pub const ALL: &[Self] = &[$(Self::$choice),*];

            /// The name that [`FromStr`](core::str::FromStr) reads, in any letter case.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$choice => $name,)*
                }
            }
        }

        impl core::str::FromStr for $type {
            type Err = crate::UnknownChoice;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                let is_named = |choice: &Self| choice.name().eq_ignore_ascii_case(name);
                Self::ALL.iter().copied().find(is_named).ok_or(crate::UnknownChoice($list))
            }
        }

        impl core::fmt::Display for $type {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.write_str(self.name())
            }
        }
    };
}
pub(crate) use named_choices;

named_choices!(Voice, "a voice such as beeper or ay-a":
    Beeper "beeper", AyA "ay-a", AyB "ay-b", AyC "ay-c", Tape "tape",
    Ay2A "ay2-a", Ay2B "ay2-b", Ay2C "ay2-c", Covox "covox", SpecDrum "specdrum",
    Device0 "device-0", Device1 "device-1", Device2 "device-2", Device3 "device-3");
named_choices!(Stereo, "mono, abc or acb": Mono "mono", Abc "abc", Acb "acb");
named_choices!(Loading, "fast or real": Fast "fast", Real "real");
