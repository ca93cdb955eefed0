//! Addresses, the banks that they are in, and the memory there.

use crate::{Result, fail};
use std::ops::RangeInclusive;
use zedex_core::{Machine, Page, picture::SCREEN_LEN};

/// The bytes in a bank.
pub const BANK_LEN: usize = 0x4000;
/// The addresses that the CPU has.
pub const ADDRESSES: usize = 0x10000;
/// Where RAM begins.
pub(crate) const FIRST_RAM: u16 = 0x4000;
/// Where any bank can be paged.
pub(crate) const TOP_BANK: u16 = 0xC000;

/// Which memory an address means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Bank {
    /// Whatever the CPU sees there.
    #[default]
    Any,
    /// This bank of RAM, paged in or not.
    Ram(u8),
    /// The ROM of 48 BASIC.
    BasicRom,
    /// An editor's ROM, or a disk system's.
    OtherRom,
}

impl Bank {
    /// The RAM bank that the CPU finds at `address`, if there is one.
    pub fn ram_at(machine: &Machine, address: u16) -> Option<u8> {
        match machine.page_at(address)? {
            Page::Ram(bank) => Some(bank),
            _ => None,
        }
    }

    /// Its number, if it is RAM.
    pub fn number(self) -> Option<u8> {
        match self {
            Self::Ram(number) => Some(number),
            _ => None,
        }
    }

    /// Whether the CPU sees this at `address`.
    pub fn is_at(self, machine: &Machine, address: u16) -> bool {
        match self {
            Self::Any => true,
            Self::Ram(number) => Self::ram_at(machine, address) == Some(number),
            rom => Location::seen(machine, address).bank == rom,
        }
    }

    /// Whether it is a ROM.
    pub fn is_rom(self) -> bool {
        matches!(self, Self::BasicRom | Self::OtherRom)
    }
}

/// An address in a [`Bank`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location {
    /// The memory.
    pub bank: Bank,
    /// The address at which the CPU sees it when that is paged in.
    pub address: u16,
}

impl Location {
    /// What the CPU sees at `address` now. RAM is told apart only where banks take turns.
    pub fn seen(machine: &Machine, address: u16) -> Self {
        if (FIRST_RAM..TOP_BANK).contains(&address) {
            return address.into();
        }
        let is_last = |number| (usize::from(number) + 1) * BANK_LEN == machine.rom().len();
        let bank = match machine.page_at(address) {
            Some(Page::Ram(number)) if address >= TOP_BANK => Bank::Ram(number),
            Some(Page::Ram(_)) | None => Bank::Any,
            Some(Page::Rom(number)) if is_last(number) => Bank::BasicRom,
            Some(_) => Bank::OtherRom,
        };
        Self { bank, address }
    }

    /// The instruction that is next.
    pub fn of_pc(machine: &Machine) -> Self {
        Self::seen(machine, machine.registers().pc)
    }

    /// An address as linkers write it, with any bank above the low 16 bits, as in `0x3C000`.
    pub fn from_long(number: i64) -> Option<Self> {
        let (bank, address) = (u8::try_from(number >> 16).ok()?, number as u16);
        match bank {
            0 => Some(address.into()),
            _ => Some(Self::banked(Some(bank), address)),
        }
    }

    /// An address that is in `bank`, if it lies where banks take turns.
    pub fn banked(bank: Option<u8>, address: u16) -> Self {
        let bank = bank.filter(|_| address >= TOP_BANK);
        let bank = bank.map_or(Bank::Any, Bank::Ram);
        Self { bank, address }
    }

    /// This, in the bank that the CPU sees if it names none.
    pub fn or_seen(self, machine: &Machine) -> Self {
        match self.bank {
            Bank::Any => Self::seen(machine, self.address),
            _ => self,
        }
    }

    /// Another address under the same paging.
    pub fn at(self, address: u16) -> Self {
        match (address ^ self.address) < BANK_LEN as u16 {
            true => Self { address, ..self },
            false => address.into(),
        }
    }

    /// The bytes from here to the end of memory, or of the bank.
    pub fn room(self) -> usize {
        let size = self.bank.number().map_or(ADDRESSES, |_| BANK_LEN);
        size - usize::from(self.address) % size
    }

    /// Fails if `length` is more than the [`room`](Self::room).
    pub fn check_room(self, length: usize) -> Result<()> {
        if length <= self.room() {
            return Ok(());
        }
        let (address, end) = (self.address, self.end());
        fail(format!(
            "{length} bytes from 0x{address:04X} would pass the end of {end}"
        ))
    }

    /// `offset` bytes on, going round at the end of memory.
    pub fn plus(self, offset: usize) -> Self {
        self.at(self.address.wrapping_add(offset as u16))
    }

    /// Some way before or after this, in the same bank.
    pub fn moved(self, offset: i64) -> Result<Self> {
        let moved = u16::try_from(offset.saturating_add(self.address.into())).map(|it| self.at(it));
        match moved {
            Ok(moved) if moved.bank.number() == self.bank.number() => Ok(moved),
            _ => {
                let (address, end) = (self.address, self.end());
                fail(format!("0x{address:04X}{offset:+} is outside {end}"))
            }
        }
    }

    fn end(self) -> String {
        (self.bank.number()).map_or("memory".into(), |bank| format!("bank {bank}"))
    }

    /// The byte here.
    pub fn peek(self, machine: &Machine) -> u8 {
        match self.bank.number().and_then(|bank| machine.ram(bank)) {
            Some(ram) => ram[usize::from(self.address) % BANK_LEN],
            None => machine.peek(self.address),
        }
    }

    /// The bytes from here on, going round at the end of memory.
    pub fn bytes<const LEN: usize>(self, machine: &Machine) -> [u8; LEN] {
        std::array::from_fn(|offset| self.plus(offset).peek(machine))
    }

    /// `length` bytes from here.
    pub fn read(self, machine: &Machine, length: usize) -> Result<Vec<u8>> {
        self.check_room(length)?;
        Ok(Vec::from_iter(
            (0..length).map(|offset| self.plus(offset).peek(machine)),
        ))
    }

    /// There must be [room](Self::room). As with BASIC's `POKE`, ROM stays as it is.
    pub(crate) fn write(self, machine: &mut Machine, bytes: &[u8]) {
        if let Some(ram) = self.bank.number().and_then(|bank| machine.ram_mut(bank)) {
            return ram[BANK_LEN - self.room()..][..bytes.len()].copy_from_slice(bytes);
        }
        for (address, &byte) in (self.address..=u16::MAX).zip(bytes) {
            machine.poke(address, byte);
        }
    }

    /// Whether any of `length` bytes from here are in either screen.
    pub fn reaches_screen(self, machine: &Machine, length: usize) -> bool {
        (self.address..=u16::MAX).take(length).any(|address| {
            let bank = (self.bank.number()).or_else(|| Bank::ram_at(machine, address));
            matches!(bank, Some(5 | 7)) && usize::from(address) % BANK_LEN < SCREEN_LEN
        })
    }

    /// The `length` bytes from here, or as many as there is room for. It has at least one.
    pub fn span(self, length: usize) -> Span {
        let last = self.address + (length.clamp(1, self.room()) - 1) as u16;
        Span {
            bank: self.bank,
            addresses: self.address..=last,
        }
    }
}

impl From<u16> for Location {
    fn from(address: u16) -> Self {
        let bank = Bank::Any;
        Self { bank, address }
    }
}

/// A range of addresses in a [`Bank`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    /// The memory.
    pub bank: Bank,
    /// The addresses.
    pub addresses: RangeInclusive<u16>,
}

impl Span {
    /// Whether the CPU would reach this through `address` now.
    pub fn is_reached(&self, machine: &Machine, address: u16) -> bool {
        self.addresses.contains(&address) && self.bank.is_at(machine, address)
    }

    /// Each of its addresses.
    pub fn locations(&self) -> impl Iterator<Item = Location> + use<> {
        let bank = self.bank;
        (self.addresses.clone()).map(move |address| Location { bank, address })
    }
}

impl From<RangeInclusive<u16>> for Span {
    fn from(addresses: RangeInclusive<u16>) -> Self {
        let bank = Bank::Any;
        Self { bank, addresses }
    }
}

/// What was in each quarter of the address space at some moment.
#[derive(Clone, Copy, Debug, Default)]
pub struct Paging([Bank; 4]);

impl Paging {
    /// As it is now.
    pub fn of(machine: &Machine) -> Self {
        let starts = [0, FIRST_RAM, 0x8000, TOP_BANK];
        Self(starts.map(|address| Location::seen(machine, address).bank))
    }

    /// As it would be for code that runs at `location`.
    pub fn with(mut self, location: Location) -> Self {
        if location.bank != Bank::Any {
            self.0[usize::from(location.address) / BANK_LEN] = location.bank;
        }
        self
    }

    /// What `address` meant.
    pub fn locate(self, address: u16) -> Location {
        let bank = self.0[usize::from(address) / BANK_LEN];
        Location { bank, address }
    }
}
