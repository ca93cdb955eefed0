//! Snapshot files, each going to and from one neutral description of a stopped machine.
//!
//! ```
//! use zedex_core::Model;
//! use zedex_core::snapshot::{Format, Snapshot};
//!
//! let screen = [0x55; 0x4000];
//! let mut snapshot = Snapshot::new(Model::Spectrum48);
//! snapshot.registers.pc = 0x8000;
//! snapshot.set_bank(5, &screen);
//!
//! let mut file = Vec::new();
//! snapshot.write(Format::Z80, &mut |bytes| file.extend_from_slice(bytes))?;
//! assert_eq!(Snapshot::parse(&file)?.registers.pc, 0x8000);
//! # Ok::<(), zedex_core::snapshot::SnapshotError>(())
//! ```

mod add_ons;
mod bank;
mod error;
#[cfg(feature = "alloc")]
pub(crate) mod media;
#[cfg(feature = "alloc")]
mod own_rom;
mod run_length;
mod sna;
mod szx;
mod z80;

use crate::{
    AddOn, InterruptMode, Model, Page, Registers,
    machine::{memory::Paging, model::HAS_LARGE_MODELS},
};
pub use add_ons::{AddOnRegisters, UlaPlusRegisters};
use bank::{BANK_LEN, Bank};
pub use error::SnapshotError;

const HALT: u8 = 0x76;

/// Where the frame resumes when a file does not say: just after the interrupt, so that the program
/// has a whole frame before it must take one.
const UNRECORDED_T_STATE: u32 = 64;

/// Old file transfers and disk systems round a length up to a whole block.
const MAX_PADDING: usize = 511;

/// The banks at 0x4000, 0x8000 and 0xC000 on a 48K.
const BANKS_48: [u8; 3] = [5, 2, 0];

const MOST_BANKS: usize = if HAS_LARGE_MODELS { 32 } else { 8 };

/// A kind of snapshot file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// SNA, in its 48K or 128K layout. It has no room for the AY or the time within the frame.
    Sna,
    /// Z80 version 3.
    Z80,
    /// Z80 version 2, which has no room for the time within the frame.
    Z80Version2,
    /// Z80 version 1, which holds only a 48K.
    Z80Version1,
    /// SZX (zx-state), the only one that holds all of a [`Snapshot`].
    Szx,
}

impl Format {
    /// The format of files with this extension, given without its dot and in any letter case.
    pub fn from_extension(extension: &str) -> Option<Self> {
        let is_named = |format: &Self| format.extension().eq_ignore_ascii_case(extension);
        [Self::Sna, Self::Z80, Self::Szx].into_iter().find(is_named)
    }

    /// The usual extension, without its dot.
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Sna => "sna",
            Self::Z80 | Self::Z80Version2 | Self::Z80Version1 => "z80",
            Self::Szx => "szx",
        }
    }

    /// Whether its files have a place for this add-on. A program loses what it had set in any other.
    pub const fn holds(self, add_on: AddOn) -> bool {
        match self {
            Self::Szx => !matches!(add_on, AddOn::TurboSound),
            Self::Z80 | Self::Z80Version2 => matches!(add_on, AddOn::Ay | AddOn::Fuller),
            Self::Sna | Self::Z80Version1 => false,
        }
    }

    /// Whether `bytes` are a snapshot beyond chance, if perhaps a damaged one.
    pub(crate) fn is_certain(bytes: &[u8]) -> bool {
        bytes.starts_with(szx::SIGNATURE) || z80::is_certain(bytes)
    }

    /// The format that `bytes` are most like. Only SZX has a signature, and any size can be a Z80.
    fn guess(bytes: &[u8]) -> Self {
        if bytes.starts_with(szx::SIGNATURE) {
            Self::Szx
        } else if sna::is_likely(bytes) && !z80::is_certain(bytes) {
            Self::Sna
        } else {
            Self::Z80
        }
    }
}

/// What a program can read back from the AY sound chip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct AyRegisters {
    /// The last write to port 0xFFFD.
    pub selected: u8,
    /// Registers 0 to 15.
    pub values: [u8; 16],
}

impl AyRegisters {
    /// The registers `values`, of which number `selected` is the next to be read or written.
    pub const fn new(selected: u8, values: [u8; 16]) -> Self {
        Self { selected, values }
    }

    /// Z80 and SZX both store the selection followed by the values.
    const fn from_stored([selected, values @ ..]: [u8; 17]) -> Self {
        Self { selected, values }
    }
}

/// A machine between two instructions. It borrows its memory, from a machine or still packed in a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Snapshot<'a> {
    /// The kind of Spectrum. A +2 is a 128K.
    pub model: Model,
    /// The CPU.
    pub registers: Registers,
    /// The border's colour, 0 to 7.
    pub border: u8,
    /// T-states since the interrupt began. A parsed snapshot has less than a frame's worth.
    pub frame_t_state: u32,
    /// Bits 3 and 4 of the last write to port 0xFE, in place.
    pub ear_mic: u8,
    /// The last write to port 0x7FFD; 0 on a model without paging.
    pub paging: u8,
    /// The last write to port 0x1FFD; 0 on a model without it.
    pub plus3_paging: u8,
    /// Whether the ROM of a Pentagon's disk interface is paged in.
    pub is_dos_paged: bool,
    /// The sound chip, if the file has it. A 48K can have one as an add-on.
    pub ay: Option<AyRegisters>,
    /// What else is plugged in.
    pub add_ons: AddOnRegisters,
    /// Whether the board is an issue 2, whose EAR input reads differently.
    pub issue_2: bool,
    /// Whether the display runs one T-state late.
    pub late_timing: bool,
    banks: [Bank<'a>; MOST_BANKS],
    /// A Beta 128's latch, and its controller's track and sector.
    #[cfg(feature = "alloc")]
    pub(crate) beta: Option<[u8; 3]>,
    #[cfg(feature = "alloc")]
    roms: own_rom::OwnRoms<'a>,
}

impl<'a> Snapshot<'a> {
    /// A `model` whose registers and memory are all zero.
    pub fn new(model: Model) -> Self {
        Self {
            model,
            registers: Registers::default(),
            border: 0,
            frame_t_state: 0,
            ear_mic: 0,
            paging: 0,
            plus3_paging: 0,
            is_dos_paged: false,
            ay: None,
            add_ons: AddOnRegisters::default(),
            issue_2: false,
            late_timing: false,
            banks: [Bank::Absent; MOST_BANKS],
            #[cfg(feature = "alloc")]
            beta: None,
            #[cfg(feature = "alloc")]
            roms: Default::default(),
        }
    }

    /// Reads a file of any [`Format`], told by its content. All of it is checked here, so that
    /// [`unpack_bank`](Self::unpack_bank) cannot fail.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, SnapshotError> {
        Self::parse_as(bytes, Format::guess(bytes))
    }

    /// [`parse`](Self::parse), with a second try as the format that the file's extension names.
    pub fn parse_named(bytes: &'a [u8], extension: &str) -> Result<Self, SnapshotError> {
        Self::parse(bytes).or_else(|error| {
            Format::from_extension(extension)
                .map_or(Err(error), |format| Self::parse_as(bytes, format))
        })
    }

    /// Reads a file whose format is known. The Z80 formats each read all three versions.
    pub fn parse_as(bytes: &'a [u8], format: Format) -> Result<Self, SnapshotError> {
        match format {
            Format::Sna => sna::parse(bytes),
            Format::Z80 | Format::Z80Version2 | Format::Z80Version1 => z80::parse(bytes),
            Format::Szx => szx::parse(bytes),
        }
    }

    /// Lends a RAM bank, numbered as on a 128K: a 48K has 5, 2 and 0. Only the low three bits count,
    /// or five on a Pentagon 512.
    pub fn set_bank(&mut self, bank: u8, bytes: &'a [u8; 0x4000]) {
        *self.bank_mut(bank) = Bank::Plain(bytes);
    }

    /// Copies a RAM bank out, numbered as in [`set_bank`](Self::set_bank). An absent bank is all zero.
    pub fn unpack_bank(&self, bank: u8, into: &mut [u8; 0x4000]) {
        let mut filled = 0;
        self.bank(bank).emit(&mut |piece| {
            into[filled..][..piece.len()].copy_from_slice(piece);
            filled += piece.len();
        });
    }

    /// Hands a file to `out`, piece by piece. If `format` cannot hold this machine, `out` gets nothing.
    pub fn write(&self, format: Format, out: &mut impl FnMut(&[u8])) -> Result<(), SnapshotError> {
        match format {
            _ if self.model.plays_tunes() => return Err(SnapshotError::Tune),
            Format::Z80Version1 => z80::write_version_1(self, out)?,
            _ if !self.fits(format) => return Err(SnapshotError::NeedsSzx(format)),
            Format::Sna => sna::write(self, out)?,
            Format::Z80Version2 => z80::write_paged(self, z80::VERSION_2_LEN, out),
            Format::Z80 => z80::write_paged(self, z80::VERSION_3_LEN, out),
            Format::Szx => self.write_szx(out),
        }
        Ok(())
    }

    /// SZX can hold any machine, so this cannot fail.
    pub(crate) fn write_szx(&self, out: &mut impl FnMut(&[u8])) {
        szx::write(self, out);
    }

    /// Whether `format` has room for the RAM, and can say what is paged.
    fn fits(&self, format: Format) -> bool {
        let first = self.pages()[0];
        let is_in_dos = first == Page::Dos && self.registers.pc < 0x4000;
        let has_plus3_paging = self.model.spec().has_plus3_paging;
        match format {
            _ if !HAS_LARGE_MODELS || format == Format::Szx => true,
            _ if self.model.ram_banks().len() > 8 => false,
            // It is read back as a 128K, which has only the last of the four ROMs.
            Format::Sna => !has_plus3_paging || first == Page::Rom(3),
            Format::Z80Version2 if has_plus3_paging => false,
            _ => !is_in_dos,
        }
    }

    pub(crate) fn latches(&self) -> Paging {
        let paging = Paging {
            main: self.paging,
            plus3: self.plus3_paging,
            is_dos: self.is_dos_paged,
        };
        paging.on(self.model)
    }

    fn pages(&self) -> [Page; 4] {
        self.latches().pages(self.model)
    }

    fn bank_index(&self, bank: u8) -> usize {
        usize::from(bank) % self.model.ram_banks().len().clamp(8, MOST_BANKS)
    }

    fn bank(&self, bank: u8) -> Bank<'a> {
        self.banks[self.bank_index(bank)]
    }

    fn bank_mut(&mut self, bank: u8) -> &mut Bank<'a> {
        &mut self.banks[self.bank_index(bank)]
    }

    fn has_paging(&self) -> bool {
        self.model.spec().has_paging
    }

    /// The banks at 0x4000, 0x8000 and 0xC000 of a 48K or a 128K.
    fn mapped_banks(&self) -> [u8; 3] {
        if self.has_paging() {
            [5, 2, self.paging & 7]
        } else {
            BANKS_48
        }
    }

    /// The byte at `address`, unless that is in the ROM.
    fn peek(&self, address: u16) -> Option<u8> {
        let address = usize::from(address);
        match self.pages()[address / BANK_LEN] {
            Page::Ram(bank) => Some(self.bank(bank).byte(address % BANK_LEN)),
            _ => None,
        }
    }

    /// A bank that the model has and the file has not supplied.
    fn missing_bank(&self) -> Option<u8> {
        let is_absent = |bank: &u8| matches!(self.bank(*bank), Bank::Absent);
        self.model.ram_banks().iter().copied().find(is_absent)
    }
}

/// The `N` bytes at `offset`, which hold `part`.
fn field<'a, const N: usize>(
    bytes: &'a [u8],
    offset: usize,
    part: &'static str,
) -> Result<&'a [u8; N], SnapshotError> {
    let rest = bytes.get(offset..).unwrap_or_default();
    rest.first_chunk()
        .ok_or(SnapshotError::CutShort { offset, part })
}

fn word(bytes: &[u8], offset: usize) -> u16 {
    u16::from_le_bytes([bytes[offset], bytes[offset + 1]])
}

fn put_word(bytes: &mut [u8], offset: usize, value: u16) {
    bytes[offset..][..2].copy_from_slice(&value.to_le_bytes());
}

/// Where a format keeps some of the register pairs, low byte first.
type PairLayout = [(usize, fn(&mut Registers) -> &mut u16)];

fn read_pairs(layout: &PairLayout, header: &[u8], registers: &mut Registers) {
    for (offset, pair) in layout {
        *pair(registers) = word(header, *offset);
    }
}

fn write_pairs(layout: &PairLayout, header: &mut [u8], mut registers: Registers) {
    for (offset, pair) in layout {
        put_word(header, *offset, *pair(&mut registers));
    }
}

fn interrupt_mode(number: u8, offset: usize) -> Result<InterruptMode, SnapshotError> {
    InterruptMode::from_number(number).ok_or(SnapshotError::Damaged {
        offset,
        cause: "the interrupt mode is not 0, 1 or 2",
    })
}
