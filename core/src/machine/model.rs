//! The Spectrum models, each a row of one table.

use super::ula::Habits;
use core::{fmt, str::FromStr};

/// The +2A, +3 and Pentagon keep some of their memory on the heap.
pub(crate) const HAS_LARGE_MODELS: bool = cfg!(feature = "alloc");

/// A kind of Spectrum. The +2A, +3 and Pentagons need the `alloc` feature.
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
    /// The black +2: a +3 without its disk drive.
    Plus2A,
    /// The +3.
    Plus3,
    /// The Pentagon 128, with a Beta 128 disk interface.
    Pentagon,
    /// The same with 512K of RAM.
    Pentagon512,
}

impl Model {
    /// Every model that can be chosen, smallest first.
    pub const ALL: &[Self] = match HAS_LARGE_MODELS {
        true => &[
            Self::Spectrum16,
            Self::Spectrum48,
            Self::Spectrum128,
            Self::Plus2A,
            Self::Plus3,
            Self::Pentagon,
            Self::Pentagon512,
        ],
        false => &[Self::Spectrum16, Self::Spectrum48, Self::Spectrum128],
    };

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

    /// The size of the ROM in bytes. A 128K's or a Pentagon's is the editor followed by 48 BASIC.
    /// A +2A's or a +3's has the syntax checker and +3DOS between those.
    pub const fn rom_len(self) -> usize {
        self.spec().rom_banks * 0x4000
    }

    /// The RAM banks that are fitted. Every model has 5, 2 and 0 at 0x4000, 0x8000 and 0xC000.
    pub const fn ram_banks(self) -> &'static [u8] {
        self.spec().ram_banks
    }

    /// Whether it has port 0x7FFD, and so 128K of RAM or more.
    pub const fn has_paging(self) -> bool {
        self.spec().has_paging
    }

    /// Whether a snapshot of `other` can go on here: one of this model, of Sinclair's with no more
    /// RAM, or of a model that differs only in its drive or in having less RAM.
    pub const fn can_run(self, other: Self) -> bool {
        let (this, that) = (self.spec(), other.spec());
        let is_same_kind =
            this.has_plus3_paging == that.has_plus3_paging && this.has_dos() == that.has_dos();
        that.ram_banks.len() <= this.ram_banks.len()
            && (is_same_kind || !that.is_large())
            && !(self.plays_tunes() || other.plays_tunes())
    }

    /// Whether it has a disk drive.
    pub const fn has_drive(self) -> bool {
        !matches!(self.spec().drives, Drives::None)
    }

    /// Whether it has the drive that `disk` is for.
    #[cfg(feature = "alloc")]
    pub fn can_read(self, disk: &crate::disk::Disk) -> bool {
        self.spec().drives == disk.model().spec().drives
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
            Self::Plus2A => &PLUS_2A,
            Self::Plus3 => &PLUS_3,
            Self::Pentagon => &PENTAGON,
            Self::Pentagon512 => &PENTAGON_512,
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
#[error("that model is not supported; choose {}", match HAS_LARGE_MODELS {
    true => "16k, 48k, 128k, plus2a, plus3, pentagon or pentagon512",
    false => "16k, 48k or 128k",
})]
#[non_exhaustive]
pub struct UnsupportedModel;

impl FromStr for Model {
    type Err = UnsupportedModel;

    /// Reads a [name](Model::name) in any letter case, with or without a last `k`. `+2a`, `+3` and
    /// `pentagon128` are read too.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const ALIASES: [(&str, Model); 3] = [
            ("+2a", Model::Plus2A),
            ("+3", Model::Plus3),
            ("pentagon128", Model::Pentagon),
        ];
        let text = text.strip_suffix(['k', 'K']).unwrap_or(text);
        let is_text = |name: &str| text.eq_ignore_ascii_case(name.trim_end_matches('k'));
        let is_named = |model: &Self| {
            is_text(model.name()) || ALIASES.iter().any(|it| it.1 == *model && is_text(it.0))
        };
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
    /// Whether it has port 0x1FFD too, and decodes both with A14.
    pub has_plus3_paging: bool,
    /// Whether the paging latch does not tell a read from a write, and takes whatever is on the bus.
    pub pages_on_reads: bool,
    pub drives: Drives,
    pub has_ay: bool,
    /// Whether the board came as an issue 2 as well as an issue 3.
    pub has_issue_2: bool,
}

/// The disk controller that a model has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Drives {
    None,
    Upd765,
    /// A Beta 128 interface, which has a ROM of its own.
    Beta,
}

impl Spec {
    pub const fn has_dos(&self) -> bool {
        matches!(self.drives, Drives::Beta)
    }

    /// Whether it has more ROM or RAM than a 128K.
    pub const fn is_large(&self) -> bool {
        self.has_plus3_paging || self.has_dos()
    }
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
    has_plus3_paging: false,
    pages_on_reads: false,
    drives: Drives::None,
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
    has_plus3_paging: false,
    pages_on_reads: true,
    drives: Drives::None,
    has_ay: true,
    has_issue_2: false,
};

const PLUS_2A: Spec = Spec {
    name: "plus2a",
    interrupt_t_states: 32,
    first_pixel: 14_365,
    first_fetch: 14_367,
    ula: &Habits::GATE_ARRAY,
    rom_banks: 4,
    contended_banks: 0b1111_0000,
    has_plus3_paging: true,
    pages_on_reads: false,
    ..SPECTRUM_128
};

const PLUS_3: Spec = Spec {
    name: "plus3",
    drives: Drives::Upd765,
    ..PLUS_2A
};

/// The interrupt's length is set by a trimmer, and some boards have a faster crystal.
const PENTAGON: Spec = Spec {
    name: "pentagon",
    cpu_hz: 3_500_000,
    line_t_states: 224,
    lines: 320,
    // It is drawn at 17988, but the border takes a write two T-states later than Sinclair's does.
    first_pixel: 17_986,
    first_contended: NEVER,
    first_fetch: 17_988,
    ula: &Habits {
        border_step_t_states: 1,
        ..Habits::UNCONTENDED
    },
    contended_banks: 0,
    pages_on_reads: false,
    drives: Drives::Beta,
    ..SPECTRUM_128
};

const PENTAGON_512: Spec = Spec {
    name: "pentagon512",
    ram_banks: &[
        0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24,
        25, 26, 27, 28, 29, 30, 31,
    ],
    ..PENTAGON
};

/// Past the frame's end, so that the quickest way of running serves for all of it.
const NEVER: u32 = 1 << 20;

/// An `.ay` file counts in fiftieths of a second, and this clock is within 0.005% of a 128K's.
const SPECTRUM_TUNE: Spec = Spec {
    name: "tune player",
    cpu_hz: 50 * 221 * 321,
    line_t_states: 221,
    lines: 321,
    // Longer than any instruction, and over before the shortest handler is.
    interrupt_t_states: 24,
    first_contended: NEVER,
    ula: &Habits::UNCONTENDED,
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
