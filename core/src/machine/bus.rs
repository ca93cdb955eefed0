//! Wires the CPU to memory, the board, the host and a probe, for one stretch of instructions.

use super::board::{Attention, Board};
use crate::{
    Host, Probe,
    cpu::Wires,
    deck::rom_routines,
    memory::{Memory, quarter},
};
use core::cell::{Cell, RefCell};

/// How a stretch is cut short. The CPU reads memory through a shared borrow, hence the cells.
#[derive(Default)]
pub struct Brake {
    pub limit: Cell<u32>,
    pub probe_stop: Cell<Option<ProbeStop>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ProbeStop {
    BeforeInstruction,
    AfterAccess,
}

pub struct Bus<'a, P> {
    pub memory: &'a mut Memory,
    pub board: &'a mut Board,
    pub host: &'a mut dyn Host,
    pub probe: RefCell<&'a mut P>,
    pub brake: &'a Brake,
}

impl<P: Probe> Bus<'_, P> {
    #[inline(always)]
    fn watch(&self, stops: impl FnOnce(&mut P) -> bool) {
        if P::ENABLED && stops(&mut self.probe.borrow_mut()) {
            self.brake.probe_stop.set(Some(ProbeStop::AfterAccess));
            self.brake.limit.set(0);
        }
    }

    #[inline(always)]
    fn heed_board(&self) {
        if self.board.attention != Attention::None {
            self.brake.limit.set(0);
        }
    }

    #[cold]
    #[inline(never)]
    fn snow(&mut self, refresh: u16, now: u32) {
        if self.board.hardware.snow {
            // R is counted up after it has been on the bus, in the fetch's last T-state.
            let r = (refresh as u8).wrapping_sub(1);
            self.board
                .video
                .snow(r, now - 1, self.memory.screen(), self.host);
        }
    }
}

impl<P: Probe> Wires for Bus<'_, P> {
    const HAS_BREAKPOINTS: bool = P::ENABLED;

    #[inline(always)]
    fn stops_before(&mut self, pc: u16) -> bool {
        let stops = self.probe.get_mut().before_instruction(pc);
        if stops {
            self.brake
                .probe_stop
                .set(Some(ProbeStop::BeforeInstruction));
        }
        stops
    }

    #[inline(always)]
    fn fetch(&mut self, pc: u16, refresh: u16, now: u32) -> u8 {
        if self.memory.contended()[quarter(refresh)] {
            self.snow(refresh, now);
        }
        self.memory.read(pc)
    }

    #[inline(always)]
    fn read(&self, address: u16) -> u8 {
        let value = self.memory.read(address);
        self.watch(|probe| probe.on_read(address, value));
        value
    }

    #[inline(always)]
    fn peek(&self, address: u16) -> u8 {
        self.memory.read(address)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8, now: u32) {
        if self.memory.screen_offset(address).is_some() {
            self.board
                .write(self.memory, address, value, now, self.host);
        } else {
            self.memory.write(address, value);
        }
        self.watch(|probe| probe.on_write(address, value));
    }

    #[inline(never)]
    fn input(&mut self, port: u16, now: u32, pc: u16) -> u8 {
        let value = self.board.read_port(self.memory, port, now, pc, self.host);
        self.heed_board();
        self.watch(|probe| probe.on_port_in(port, value));
        value
    }

    #[inline(never)]
    fn output(&mut self, port: u16, value: u8, now: u32, pc: u16) {
        self.board
            .write_port(self.memory, port, value, now, self.host);
        if pc == rom_routines::SAVE_TRAP {
            self.board.attention = Attention::RomSaving;
        }
        self.heed_board();
        self.watch(|probe| probe.on_port_out(port, value));
    }
}
