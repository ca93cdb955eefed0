//! The interpreter's registers and machine cycles.

use super::{Context, F, SP, Z80, trace::Flags};
use crate::machine::{
    board::Attention,
    cpu::{Clock, STOP},
    deck::rom_routines::SAVE_TRAP,
    memory::{Memory, quarter},
};

impl<const HELD: bool> Z80<'_, '_, HELD> {
    #[inline(always)]
    pub(super) fn register(&mut self, register: usize) -> u8 {
        self.at.trace.use_register(register);
        self.context.file[register & 15]
    }

    #[inline(always)]
    pub(super) fn set(&mut self, register: usize, value: u8) {
        self.at.trace.use_register(register);
        self.context.file[register & 15] = value;
    }

    #[inline(always)]
    pub(super) fn pair(&mut self, high: usize) -> u16 {
        u16::from_be_bytes([self.register(high), self.register(high + 1)])
    }

    #[inline(always)]
    pub(super) fn set_pair(&mut self, high: usize, value: u16) {
        self.set(high, (value >> 8) as u8);
        self.set(high + 1, value as u8);
    }

    #[inline(always)]
    pub(super) fn flags(&self) -> u8 {
        self.context.file[F]
    }

    #[inline(always)]
    pub(super) fn set_flags(&mut self, flags: u8, from: Flags) {
        self.at.trace.set_flags(from);
        self.context.file[F] = flags;
        self.context.flagged_at = self.at.fetches;
    }

    #[inline(always)]
    pub(super) fn set_memptr(&mut self, address: u16) {
        self.context.registers.memptr = address;
    }

    #[inline(always)]
    pub(super) fn jump(&mut self, address: u16) {
        self.at.pc = address;
        self.set_memptr(address);
    }

    #[inline(always)]
    pub(super) fn opcode(&mut self) -> u8 {
        self.at.fetches += 1;
        self.code_byte(4)
    }

    #[inline(always)]
    pub(super) fn byte(&mut self) -> u8 {
        self.code_byte(3)
    }

    #[inline(always)]
    pub(super) fn word(&mut self) -> u16 {
        u16::from_le_bytes([self.byte(), self.byte()])
    }

    #[inline(always)]
    fn code_byte(&mut self, t_states: u32) -> u8 {
        if HELD {
            self.cycles(self.at.pc, 1, t_states);
        } else {
            self.at.now += t_states;
        }
        let byte = self.code as u8;
        self.code >>= 8;
        self.at.pc = self.at.pc.wrapping_add(1);
        byte
    }

    /// Idle cycles with the refresh address on the bus, which is never a contended one here.
    #[inline(always)]
    pub(super) fn idle(&mut self, count: u32) {
        self.at.now += count;
    }

    /// Idle cycles with the address of the last byte of code on the bus.
    #[inline(always)]
    pub(super) fn idle_on_code(&mut self, count: u32) {
        if HELD {
            self.cycles(self.at.pc.wrapping_sub(1), count, 1);
        } else {
            self.at.now += count;
        }
    }

    #[inline(always)]
    pub(super) fn cycles(&mut self, address: u16, count: u32, t_states: u32) {
        self.at.now = if self.context.contended[quarter(address)] {
            self.context.contended_cycles(self.at.now, count, t_states)
        } else {
            self.at.now + count * t_states
        };
    }

    #[inline(always)]
    pub(super) fn read(&mut self, address: u16) -> u8 {
        self.cycles(address, 1, 3);
        self.memory.read(address)
    }

    #[inline(always)]
    pub(super) fn read_word(&mut self, address: u16) -> u16 {
        u16::from_le_bytes([self.read(address), self.read(address.wrapping_add(1))])
    }

    #[inline(always)]
    pub(super) fn write(&mut self, address: u16, value: u8) {
        self.cycles(address, 1, 3);
        if self.memory.read(address) != value {
            self.at.trace.have_effect();
            self.context
                .change(self.memory, address, value, self.at.now);
        }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, value: u16) {
        let sp = self.pair(SP).wrapping_sub(2);
        self.write(sp.wrapping_add(1), (value >> 8) as u8);
        self.write(sp, value as u8);
        self.set_pair(SP, sp);
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> u16 {
        let sp = self.pair(SP);
        self.set_pair(SP, sp.wrapping_add(2));
        self.read_word(sp)
    }

    /// `pc` is where the instruction's last opcode came from, here and below.
    #[inline(always)]
    pub(super) fn input(&mut self, port: u16, pc: u16, replaces_a: bool) -> u8 {
        let value;
        (self.at, value) = self
            .context
            .input(self.at, self.memory, port, pc, replaces_a);
        self.set_memptr(port.wrapping_add(1));
        value
    }

    #[inline(always)]
    pub(super) fn output(&mut self, port: u16, value: u8, pc: u16) {
        self.at.trace.have_effect();
        self.at.now = self
            .context
            .output(self.at.now, self.memory, port, value, pc);
    }
}

impl Context<'_> {
    #[inline(never)]
    fn contended_cycles(&mut self, mut now: u32, count: u32, t_states: u32) -> u32 {
        for _ in 0..count {
            let wait = self.clock.wait_at(now);
            self.round.note_wait(now, wait);
            now += wait + t_states;
        }
        now
    }

    #[inline(never)]
    fn change(&mut self, memory: &mut Memory, address: u16, value: u8, now: u32) {
        self.board.write(memory, address, value, now, self.host);
    }

    #[inline(never)]
    fn output(&mut self, now: u32, memory: &mut Memory, port: u16, value: u8, pc: u16) -> u32 {
        let mut clock = self.clock.at(now);
        let written = clock.port_cycle(port);
        self.board
            .write_port(memory, port, value, written, self.host);
        if pc == SAVE_TRAP {
            self.board.attention = Attention::RomSaving;
        }
        self.stop_if_board_asks(port);
        clock.now
    }

    /// A port with A1 low may also have paged the code out.
    #[inline(always)]
    pub(super) fn stop_if_board_asks(&mut self, port: u16) {
        if self.board.attention != Attention::None || port & 2 == 0 {
            self.limit = STOP;
        }
    }
}
