//! What a host can see and change of the memory and its paging.

use super::{Machine, memory::Page};

impl Machine {
    /// The byte that the CPU would read at `address`.
    pub fn peek(&self, address: u16) -> u8 {
        self.overlaid(address)
            .unwrap_or_else(|| self.memory.read(address))
    }

    /// The two bytes at `address`, low one first.
    pub fn peek_word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.peek(address), self.peek(address.wrapping_add(1))])
    }

    /// Writes as the CPU would, so ROM stays as it is.
    ///
    /// ```
    /// # use zedex_core::{Machine, Model};
    /// # let mut machine = Machine::new(Model::Spectrum48, &[0; 0x4000]).unwrap();
    /// machine.poke(35136, 201);
    /// assert_eq!(machine.peek(35136), 201);
    /// ```
    pub fn poke(&mut self, address: u16, value: u8) {
        #[cfg(feature = "alloc")]
        if (self.device.as_mut()).is_some_and(|device| device.write(address, value)) {
            return;
        }
        self.memory.write(address, value);
        if self.memory.screen_offset(address).is_some() {
            self.redraw();
        }
    }

    /// One of the model's [RAM banks](crate::Model::ram_banks), paged in or not.
    pub fn ram(&self, bank: u8) -> Option<&[u8; 0x4000]> {
        self.model()
            .ram_banks()
            .contains(&bank)
            .then(|| self.memory.ram(bank))
    }

    /// [`ram`](Self::ram), to be changed.
    pub fn ram_mut(&mut self, bank: u8) -> Option<&mut [u8; 0x4000]> {
        self.redraw();
        self.model()
            .ram_banks()
            .contains(&bank)
            .then(|| self.memory.ram_mut(bank))
    }

    /// The page that the CPU sees at `address`, or `None` where no memory is fitted.
    ///
    /// ```
    /// use zedex_core::{Machine, Model, Page};
    ///
    /// let mut machine = Machine::new(Model::Spectrum128, &[0; 0x8000])?;
    /// machine.set_paging(0x13);
    /// assert_eq!(machine.page_at(0x0038), Some(Page::Rom(1)));
    /// assert_eq!(machine.page_at(0xC000), Some(Page::Ram(3)));
    /// # Ok::<(), zedex_core::RomError>(())
    /// ```
    pub fn page_at(&self, address: u16) -> Option<Page> {
        match self.overlaid(address) {
            Some(_) => Some(Page::Device),
            None => self.memory.page_at(self.model(), address),
        }
    }

    /// The RAM bank that holds the [`screen`](Self::screen).
    pub fn screen_bank(&self) -> u8 {
        self.memory.screen_bank()
    }

    /// The ROM that the machine was switched on with.
    pub fn rom(&self) -> &[u8] {
        self.memory.rom(self.model())
    }

    /// The last write to port 0x7FFD, or 0 on a model without it.
    pub fn paging(&self) -> u8 {
        self.memory.paging()
    }

    /// Pages as a write to port 0x7FFD would, even if that is locked.
    pub fn set_paging(&mut self, paging: u8) {
        self.memory.set_paging(self.board.model, paging);
        self.redraw();
    }

    /// The last write to port 0x1FFD, or 0 on a model without it.
    pub fn plus3_paging(&self) -> u8 {
        self.memory.plus3_paging()
    }

    /// Pages as a write to port 0x1FFD would, even if that is locked.
    pub fn set_plus3_paging(&mut self, paging: u8) {
        self.memory.set_plus3_paging(self.board.model, paging);
    }

    /// Whether the ROM of a Pentagon's disk interface is in place of the machine's.
    pub fn is_dos_paged(&self) -> bool {
        self.memory.is_dos_paged()
    }

    /// Pages that ROM in or out, on a model that has one.
    pub fn set_dos_paged(&mut self, is_paged: bool) {
        self.memory.set_dos_paged(self.board.model, is_paged);
    }

    /// That ROM, on a model that has one. At power-on it is Zedex's own.
    #[cfg(feature = "alloc")]
    pub fn dos_rom(&self) -> Option<&[u8; 0x4000]> {
        self.memory.dos_rom(self.model())
    }

    /// Replaces the [`dos_rom`](Self::dos_rom), as with TR-DOS.
    #[cfg(feature = "alloc")]
    pub fn set_dos_rom(&mut self, rom: &[u8; 0x4000]) {
        self.memory.set_dos_rom(self.board.model, rom);
    }

    /// The address that a program has jumped to, if Zedex's own DOS ROM has stopped it for that.
    #[cfg(feature = "alloc")]
    pub(crate) fn unserved_dos_call(&self) -> Option<u16> {
        const STOP_LOOP: u16 = 0x0034;
        let is_there = self.registers.pc == STOP_LOOP && self.is_dos_paged();
        // A save state may bring the DOS of another release, which has the same routine.
        let is_ours = |rom: &[u8; 0x4000]| rom[0x30..0x36] == super::memory::OWN_DOS[0x30..0x36];
        (is_there && self.dos_rom().is_some_and(is_ours)).then_some(self.registers.hl)
    }

    /// The byte of an attached device's overlay.
    #[inline]
    fn overlaid(&self, _address: u16) -> Option<u8> {
        #[cfg(feature = "alloc")]
        return self.device.as_ref()?.read(_address);
        #[cfg(not(feature = "alloc"))]
        None
    }
}
