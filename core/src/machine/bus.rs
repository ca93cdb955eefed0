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
        memory::{BANK_LEN, FLAT_SCREEN_END, Memory, quarter},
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

/// If `FLAT`, the memory must be [flat](Memory::is_flat), I must point where there is no snow, and
/// there can be no device.
pub struct Bus<'a, P, D, const FLAT: bool> {
    pub memory: &'a mut Memory,
    pub board: &'a mut Board,
    pub host: &'a mut dyn Host,
    pub probe: RefCell<&'a mut P>,
    pub device: &'a mut D,
    pub stop: &'a StopSignal,
    /// Writes above this go straight to flat memory.
    pub guarded_end: u16,
}

impl<P: Probe, D: Device, const FLAT: bool> Bus<'_, P, D, FLAT> {
    #[inline(always)]
    fn watch(&self, stops: impl FnOnce(&mut P) -> bool) {
        if P::ENABLED && stops(&mut self.probe.borrow_mut()) {
            self.stop.has_met_watchpoint.set(true);
            self.stop.limit.set(STOP);
        }
    }

    #[inline(always)]
    fn stop_if_board_asks(&mut self) {
        if self.board.attention != Attention::None || FLAT && !self.memory.is_flat() {
            self.stop.limit.set(STOP);
            // `INI` writes to memory after its port has paged it.
            self.guarded_end = u16::MAX;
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

    /// Most writes to the screen change nothing, or nothing that the beam has passed. Those take no further call.
    #[inline(never)]
    fn write_guarded(&mut self, address: u16, value: u8, now: u32) {
        let offset = match FLAT {
            true if self.guarded_end != FLAT_SCREEN_END => None,
            true => usize::from(address).checked_sub(BANK_LEN),
            false => Some(usize::from(address) % BANK_LEN),
        };
        match offset {
            Some(_) if self.peek(address) == value => {}
            Some(offset) if self.board.video.before_unseen_write(offset, now) => match FLAT {
                true => self.memory.write_flat(address, value),
                false => self.memory.write(address, value),
            },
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
    fn before_marked_fetch(&mut self, pc: u16, refresh: u16, now: u32) {
        // No model has both a DOS and snow.
        if self.memory.switches_dos(pc) {
            let is_paged = self.memory.is_dos_paged();
            self.memory.set_dos_paged(self.board.model, !is_paged);
        } else if self.board.hardware.snow {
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
    fn marked_pages(&mut self) -> Pages {
        code_map::marked_pages::<P>(self.probe.get_mut())
    }

    #[inline(always)]
    fn is_watching(&mut self) -> bool {
        code_map::is_watching::<P>(self.probe.get_mut())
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
        let watched = if self.is_watching() { length } else { 0 };
        !is_trapped && !(0..watched).any(|offset| self.stops_before(start.wrapping_add(offset)))
    }

    #[inline(always)]
    fn fetch(&mut self, pc: u16, refresh: u16, now: u32) -> u8 {
        if !FLAT && self.memory.is_fetch_marked(pc) {
            self.before_marked_fetch(pc, refresh, now);
        }
        if D::ENABLED && self.device.traps_fetch(pc) {
            return self.fetch_for_device(pc);
        }
        self.peek(pc)
    }

    #[inline(always)]
    fn read(&self, address: u16) -> u8 {
        let value = self.peek(address);
        if !P::IS_CODE_MAP {
            self.watch(|probe| probe.on_read(address, value));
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
        if FLAT && address > self.guarded_end {
            self.memory.write_flat(address, value);
        } else if D::ENABLED && device::write(self.device, address, value) {
            // The machine's memory is not reached.
        } else if FLAT || self.memory.screen_offset(address).is_some() {
            rarely();
            self.write_guarded(address, value, now);
        } else {
            self.memory.write(address, value);
        }
        if !P::IS_CODE_MAP {
            self.watch(|probe| probe.on_write(address, value));
        }
    }

    #[inline(always)]
    fn write_copied(&mut self, address: u16, value: u8, now: u32) {
        let is_guarded = match FLAT {
            true => address <= self.guarded_end,
            false => self.memory.screen_offset(address).is_some(),
        };
        if !is_guarded || self.peek(address) != value {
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
