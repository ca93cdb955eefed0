//! The Spectrum models, each a row of one table.

use super::ula::Habits;
use core::{fmt, str::FromStr};

/// A kind of Spectrum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Model {
    /// The 48K without its upper 32K of RAM.
    Spectrum16,
    /// The 48K and the Spectrum+.
    #[default]
    Spectrum48,
    /// The 128K and the grey +2.
    Spectrum128,
    /// What an `.ay` tune runs on: 64K of RAM that never waits, a 128K's beeper and AY, and just 50
    /// frames a second. Its screen is out of the program's reach. It is not one to be chosen.
    SpectrumTune,
    /// The same for a tune from an Amstrad CPC, whose AY has other ports and runs at 1 MHz.
    CpcTune,
}

impl Model {
    /// Every model that can be chosen, smallest first.
    pub const ALL: &[Self] = &[Self::Spectrum16, Self::Spectrum48, Self::Spectrum128];

    /// The name that [`FromStr`] reads, such as `48k`.
    pub const fn name(self) -> &'static str {
        self.spec().name
    }

    /// T-states in a second.
    pub const fn cpu_hz(self) -> u32 {
        self.spec().cpu_hz
    }

    /// T-states from one interrupt to the next. The frame rate is [`cpu_hz`](Self::cpu_hz) over this.
    pub const fn frame_t_states(self) -> u32 {
        self.spec().line_t_states * self.spec().lines
    }

    /// The size of the ROM in bytes. A 128K's is the editor followed by 48 BASIC.
    pub const fn rom_len(self) -> usize {
        self.spec().rom_banks * 0x4000
    }

    /// The RAM banks that are fitted. Every model has 5, 2 and 0 at 0x4000, 0x8000 and 0xC000.
    pub const fn ram_banks(self) -> &'static [u8] {
        self.spec().ram_banks
    }

    /// Whether it is one of those that `.ay` tunes run on.
    #[inline(always)]
    pub const fn plays_tunes(self) -> bool {
        matches!(self, Self::SpectrumTune | Self::CpcTune)
    }

    pub(crate) const fn spec(self) -> &'static Spec {
        match self {
            Self::Spectrum16 => &SPECTRUM_16,
            Self::Spectrum48 => &SPECTRUM_48,
            Self::Spectrum128 => &SPECTRUM_128,
            Self::SpectrumTune => &SPECTRUM_TUNE,
            Self::CpcTune => &CPC_TUNE,
        }
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A name that is not that of a [`Model`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("that model is not supported; choose 16k, 48k or 128k")]
#[non_exhaustive]
pub struct UnsupportedModel;

impl FromStr for Model {
    type Err = UnsupportedModel;

    /// Reads `48k`, `48K` or `48`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let size = text.strip_suffix(['k', 'K']).unwrap_or(text);
        let is_named = |model: &Self| model.name().strip_suffix('k') == Some(size);
        Self::ALL
            .iter()
            .copied()
            .find(is_named)
            .ok_or(UnsupportedModel)
    }
}

/// All that devices know of a model. Times count from the start of the interrupt, with early timing.
pub(crate) struct Spec {
    name: &'static str,
    pub cpu_hz: u32,
    pub line_t_states: u32,
    lines: u32,
    pub interrupt_t_states: u32,
    /// When the beam draws the top left pixel of the paper.
    pub first_pixel: u32,
    /// The first T-state in which the ULA holds up the CPU.
    pub first_contended: u32,
    /// When the ULA reads the first byte of the screen.
    pub first_fetch: u32,
    pub ula: &'static Habits,
    pub rom_banks: usize,
    ram_banks: &'static [u8],
    /// A bit for each RAM bank that the CPU shares with the ULA.
    pub contended_banks: u8,
    pub has_paging: bool,
    pub has_ay: bool,
    /// Whether the board came as an issue 2 as well as an issue 3.
    pub has_issue_2: bool,
}

const SPECTRUM_16: Spec = Spec {
    name: "16k",
    ram_banks: &[5],
    ..SPECTRUM_48
};

const SPECTRUM_48: Spec = Spec {
    name: "48k",
    cpu_hz: 3_500_000,
    line_t_states: 224,
    lines: 312,
    interrupt_t_states: 32,
    first_pixel: 14_336,
    first_contended: 14_335,
    first_fetch: 14_338,
    ula: &Habits::ferranti(224),
    rom_banks: 1,
    ram_banks: &[5, 2, 0],
    contended_banks: 1 << 5,
    has_paging: false,
    has_ay: false,
    has_issue_2: true,
};

const SPECTRUM_128: Spec = Spec {
    name: "128k",
    cpu_hz: 3_546_900,
    line_t_states: 228,
    lines: 311,
    interrupt_t_states: 36,
    first_pixel: 14_362,
    first_contended: 14_361,
    first_fetch: 14_364,
    ula: &Habits::ferranti(228),
    rom_banks: 2,
    ram_banks: &[0, 1, 2, 3, 4, 5, 6, 7],
    contended_banks: 0b1010_1010,
    has_paging: true,
    has_ay: true,
    has_issue_2: false,
};

/// An `.ay` file counts in fiftieths of a second, and this clock is within 0.005% of a 128K's.
const SPECTRUM_TUNE: Spec = Spec {
    name: "tune player",
    cpu_hz: 50 * 221 * 321,
    line_t_states: 221,
    lines: 321,
    // Longer than any instruction, and over before the shortest handler is.
    interrupt_t_states: 24,
    // Past the frame's end, so that the quickest copy of the CPU runs all of it.
    first_contended: 1 << 20,
    ula: &Habits {
        waits: [0; 256],
        port_waits: [[0; 256]; 2],
        has_floating_bus: false,
        has_snow: false,
        ..Habits::ferranti(221)
    },
    ram_banks: &[1, 5, 2, 0, 7],
    contended_banks: 0,
    has_ay: true,
    has_issue_2: false,
    ..SPECTRUM_48
};

/// The CPU runs at twice the AY's clock, as it does in Game Music Emu. A real CPC's is faster.
const CPC_TUNE: Spec = Spec {
    name: "CPC tune player",
    cpu_hz: 2_000_000,
    line_t_states: 200,
    lines: 200,
    ..SPECTRUM_TUNE
};
