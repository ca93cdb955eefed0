//! Wires the CPU to memory, the board, the host and a probe, for one stretch of instructions.

use super::{
    board::{Attention, Board},
    code_map::{self, Pages},
};
use crate::{
    Device, Host, Probe,
    machine::{
        cpu::{Access, Breakpoints, STOP, Wires, rarely},
        deck::rom_routines,
        device,
        memory::{BANK_LEN, DOS_ENTRIES, DOS_EXITS, Memory, quarter},
        model::HAS_LARGE_MODELS,
    },
};
use core::cell::{Cell, RefCell};

/// How a stretch is cut short. The CPU reads memory through a shared borrow, hence the cells.
#[derive(Default)]
pub struct StopSignal {
    pub limit: Cell<u32>,
    pub has_met_watchpoint: Cell<bool>,
    pub has_nmi: Cell<bool>,
}

impl StopSignal {
    #[inline(always)]
    fn meet_watchpoint(&self) {
        self.has_met_watchpoint.set(true);
        self.limit.set(STOP);
    }
}

/// If `FLAT`, the memory must be [flat](Memory::is_flat), I must point where there is no snow, and
/// there can be no device. As with the CPU's pins, no field may be written while it runs.
pub struct Bus<'a, P, D, const FLAT: bool> {
    pub memory: &'a mut Memory,
    pub board: &'a mut Board,
    pub host: &'a mut dyn Host,
    pub probe: RefCell<&'a mut P>,
    pub device: &'a mut D,
    pub stop: &'a StopSignal,
    pub may_snow: bool,
}

impl<P: Probe, D: Device, const FLAT: bool> Bus<'_, P, D, FLAT> {
    #[inline(always)]
    fn watch(&mut self, stops: impl FnOnce(&mut P) -> bool) {
        if P::ENABLED && stops(self.probe.get_mut()) {
            self.stop.meet_watchpoint();
        }
    }

    #[inline(always)]
    fn stop_if_board_asks(&mut self) {
        if self.board.attention != Attention::None || FLAT && !self.memory.is_flat() {
            self.stop.limit.set(STOP);
        }
    }

    #[inline(always)]
    fn stop_for_nmi(&mut self) {
        if self.device.take_nmi() {
            self.stop.has_nmi.set(true);
            self.stop.limit.set(STOP);
        }
    }

    /// Whether a fetch from `pc` may change the map.
    #[inline(always)]
    pub fn is_trapped(&self, pc: u16) -> bool {
        !FLAT && self.memory.switches_dos(pc) || D::ENABLED && self.device.traps_fetch(pc)
    }

    #[cold]
    #[inline(never)]
    fn fetch_for_device(&mut self, pc: u16) -> u8 {
        self.device.before_fetch(pc);
        let opcode = self.peek(pc);
        self.device.after_fetch(pc);
        self.stop_for_nmi();
        opcode
    }

    /// Whether a write to `address` may be to the screen, or on a flat machine to anything but RAM.
    #[inline(always)]
    fn is_guarded(&self, address: u16) -> bool {
        match FLAT {
            true => !self.memory.is_plain_flat_ram(address),
            false => self.memory.screen_offset(address).is_some(),
        }
    }

    #[inline(always)]
    fn store(&mut self, address: u16, value: u8) {
        match FLAT {
            true => self.memory.write_flat(address, value),
            false => self.memory.write(address, value),
        }
    }

    /// Most writes to the screen change nothing, or nothing that the beam has passed. Those take no further call.
    #[inline(never)]
    fn write_guarded(&mut self, address: u16, value: u8, now: u32) {
        let offset = match FLAT {
            // `INI` writes to memory after its port has paged it.
            true if !self.memory.is_flat() => None,
            true => usize::from(address).checked_sub(BANK_LEN),
            false => Some(usize::from(address) % BANK_LEN),
        };
        match offset {
            Some(_) if self.peek(address) == value => {}
            Some(offset) if self.board.video.before_unseen_write(offset, now) => {
                self.store(address, value);
            }
            _ => self.write_behind_beam(address, value, now),
        }
    }

    #[cold]
    #[inline(never)]
    fn write_behind_beam(&mut self, address: u16, value: u8, now: u32) {
        self.board
            .write(self.memory, address, value, now, self.host);
    }

    #[cold]
    #[inline(never)]
    fn page_dos_or_snow(&mut self, pc: u16, refresh: u16, now: u32) {
        if self.memory.switches_dos(pc) {
            let is_paged = self.memory.is_dos_paged();
            self.memory.set_dos_paged(self.board.model, !is_paged);
            // Other pages are marked now.
            self.stop.limit.set(STOP);
        } else if self.may_snow && self.board.hardware.snow {
            // R is counted up after it has been on the bus, in the fetch's last T-state.
            let r = (refresh as u8).wrapping_sub(1);
            self.board
                .video
                .snow(r, now - 1, self.memory.screen(), self.host);
        }
    }
}

impl<P: Probe, D: Device, const FLAT: bool> Wires for Bus<'_, P, D, FLAT> {
    const BREAKPOINTS: Breakpoints = match (P::ENABLED, P::ONLY_BREAKPOINTS) {
        (false, _) => Breakpoints::None,
        _ if P::IS_CODE_MAP => Breakpoints::Marked,
        (true, false) => Breakpoints::InTurn,
        (true, true) => Breakpoints::ByAddress,
    };

    #[inline(always)]
    fn stops_before(&mut self, pc: u16) -> bool {
        P::ENABLED && self.probe.get_mut().before_instruction(pc)
    }

    #[inline(always)]
    fn mark_pages(&mut self, pages: &mut Pages) -> bool {
        let map = self.probe.get_mut().code_map();
        let is_mapped = map.map(|map| *pages = map.pages()).is_some();
        let addresses = match self.memory.is_dos_paged() {
            _ if FLAT => return is_mapped,
            _ if self.may_snow => 0..=u16::MAX,
            true => DOS_EXITS,
            false if HAS_LARGE_MODELS && self.board.model.spec().has_dos() => DOS_ENTRIES,
            false => return is_mapped,
        };
        pages[usize::from(addresses.start() >> 8)..=usize::from(addresses.end() >> 8)].fill(true);
        true
    }

    #[inline(always)]
    fn allows_shortcuts(&mut self) -> bool {
        code_map::allows_shortcuts::<P>(self.probe.get_mut())
    }

    #[inline(always)]
    fn may_skip(&mut self, start: u16, length: u16, refresh: u16) -> bool {
        if !self.allows_shortcuts() || self.memory.contended()[quarter(refresh)] {
            return false;
        }
        let is_trapped = (0..=length).any(|offset| self.is_trapped(start.wrapping_add(offset)));
        let is_watching = code_map::is_watching::<P>(self.probe.get_mut());
        let watched = if is_watching { length } else { 0 };
        !is_trapped && !(0..watched).any(|offset| self.stops_before(start.wrapping_add(offset)))
    }

    #[inline(always)]
    fn before_marked_fetch(&mut self, pc: u16, refresh: u16, now: u32) {
        if !FLAT {
            self.page_dos_or_snow(pc, refresh, now);
        }
    }

    #[inline(always)]
    fn fetch(&mut self, pc: u16) -> u8 {
        if D::ENABLED && self.device.traps_fetch(pc) {
            return self.fetch_for_device(pc);
        }
        self.peek(pc)
    }

    #[inline(always)]
    fn read(&self, address: u16) -> u8 {
        let value = self.peek(address);
        if P::ENABLED && !P::IS_CODE_MAP && self.probe.borrow_mut().on_read(address, value) {
            self.stop.meet_watchpoint();
        }
        value
    }

    #[inline(always)]
    fn peek(&self, address: u16) -> u8 {
        if FLAT {
            self.memory.read_flat(address)
        } else if D::ENABLED
            && let Some(value) = device::read(self.device, address)
        {
            value
        } else {
            self.memory.read(address)
        }
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8, now: u32) {
        if D::ENABLED && device::write(self.device, address, value) {
            // The machine's memory is not reached.
        } else if self.is_guarded(address) {
            rarely();
            self.write_guarded(address, value, now);
        } else {
            self.store(address, value);
        }
        if !P::IS_CODE_MAP {
            self.watch(|probe| probe.on_write(address, value));
        }
    }

    #[inline(always)]
    fn write_copied(&mut self, address: u16, value: u8, now: u32) {
        if !self.is_guarded(address) || self.peek(address) != value {
            self.write(address, value, now);
        }
    }

    #[inline(always)]
    fn interrupt_byte(&mut self) -> u8 {
        if D::ENABLED {
            self.device.interrupt_byte()
        } else {
            0xFF
        }
    }

    #[inline(always)]
    fn latch(&mut self, access: Access) {
        self.board.bus_latch.note(access, self.memory);
    }

    #[inline(never)]
    fn input(&mut self, port: u16, now: u32, pc: u16) -> u8 {
        let mut value = self.board.read_port(self.memory, port, now, pc, self.host);
        if D::ENABLED {
            device::sound_until(self.device, self.board, now);
            let now = self.board.frame_start + u64::from(now);
            value = self.device.port_in(port, value, now);
            self.stop_for_nmi();
        }
        self.stop_if_board_asks();
        self.watch(|probe| probe.on_port_in(port, value));
        value
    }

    #[inline(never)]
    fn output(&mut self, port: u16, value: u8, now: u32, pc: u16) {
        self.board
            .write_port(self.memory, port, value, now, self.host);
        if D::ENABLED {
            device::sound_until(self.device, self.board, now);
            (self.device).port_out(port, value, self.board.frame_start + u64::from(now));
            device::sound_until(self.device, self.board, now);
            self.stop_for_nmi();
        }
        if pc == rom_routines::SAVE_TRAP {
            self.board.attention = Attention::RomSaving;
        }
        self.stop_if_board_asks();
        self.watch(|probe| probe.on_port_out(port, value));
    }
}
