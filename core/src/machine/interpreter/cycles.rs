//! The interpreter's registers and machine cycles.

use super::{Context, F, SP, Time, Z80, trace::Flags};
use crate::machine::{
    board::{Attention, is_paging_port, is_ula_alone},
    cpu::{Clock, STOP},
    deck::rom_routines::SAVE_TRAP,
    memory::{Memory, quarter},
};

impl<const DIRECT: bool> Z80<'_, '_, DIRECT> {
    #[inline(always)]
    pub(super) fn register(&mut self, register: usize) -> u8 {
        self.context.trace.use_register(register);
        self.context.file[register & 15]
    }

    #[inline(always)]
    pub(super) fn set(&mut self, register: usize, value: u8) {
        self.context.trace.use_register(register);
        self.context.file[register & 15] = value;
    }

    #[inline(always)]
    pub(super) fn pair(&mut self, high: usize) -> u16 {
        self.context.trace.used |= 3 << high;
        u16::from_be_bytes(self.context.file.as_chunks().0[high >> 1 & 7])
    }

    #[inline(always)]
    pub(super) fn set_pair(&mut self, high: usize, value: u16) {
        self.context.trace.used |= 3 << high;
        self.context.file.as_chunks_mut().0[high >> 1 & 7] = value.to_be_bytes();
    }

    #[inline(always)]
    pub(super) fn flags(&self) -> u8 {
        self.context.file[F]
    }

    #[inline(always)]
    pub(super) fn set_flags(&mut self, flags: u8, from: Flags) {
        self.context.trace.set_flags(from);
        self.context.file[F] = flags;
        self.context.flagged_at = self.time.fetches();
    }

    #[inline(always)]
    pub(super) fn set_memptr(&mut self, address: u16) {
        self.context.registers.memptr = address;
    }

    #[inline(always)]
    pub(super) fn pc(&self) -> u16 {
        self.start.wrapping_add(self.offset as u16)
    }

    #[inline(always)]
    pub(super) fn set_pc(&mut self, address: u16) {
        self.context.trace.jump(self.pc(), address);
        self.offset = address.wrapping_sub(self.start).into();
    }

    #[inline(always)]
    pub(super) fn jump(&mut self, address: u16) {
        self.set_pc(address);
        self.set_memptr(address);
    }

    /// The byte that is this far past PC.
    #[inline(always)]
    pub(super) fn code(&self, ahead: usize) -> u8 {
        match DIRECT {
            true => self.memory.bank(self.bank)[self.offset + ahead],
            false => self.memory.read(self.pc().wrapping_add(ahead as u16)),
        }
    }

    #[inline(always)]
    pub(super) fn opcode(&mut self) -> u8 {
        self.time.pass(0, 1);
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
        if DIRECT {
            self.idle(t_states);
        } else {
            self.cycles(self.pc(), 1, t_states);
        }
        let byte = self.code(0);
        self.offset += 1;
        byte
    }

    /// Cycles that nothing holds up, as with the refresh address on the bus.
    #[inline(always)]
    pub(super) fn idle(&mut self, t_states: u32) {
        self.time.pass(t_states, 0);
    }

    /// Idle cycles with the address of the last byte of code on the bus.
    #[inline(always)]
    pub(super) fn idle_on_code(&mut self, count: u32) {
        if DIRECT {
            self.idle(count);
        } else {
            self.cycles(self.pc().wrapping_sub(1), count, 1);
        }
    }

    #[inline(always)]
    pub(super) fn cycles(&mut self, address: u16, count: u32, t_states: u32) {
        for _ in 0..count {
            if self.context.contended[quarter(address)] {
                self.time = self.context.wait(self.time);
            }
            self.idle(t_states);
        }
    }

    #[inline(always)]
    pub(super) fn read(&mut self, address: u16) -> u8 {
        self.context.trace.uses_memory = true;
        self.cycles(address, 1, 3);
        self.memory.read(address)
    }

    #[inline(always)]
    pub(super) fn read_word(&mut self, address: u16) -> u16 {
        u16::from_le_bytes([self.read(address), self.read(address.wrapping_add(1))])
    }

    #[inline(always)]
    pub(super) fn write(&mut self, address: u16, value: u8) {
        self.context.trace.uses_memory = true;
        self.cycles(address, 1, 3);
        if self.memory.read(address) != value {
            self.context.trace.has_effect = true;
            self.context
                .change(self.memory, address, value, self.time.now());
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
        (self.time, value) = self
            .context
            .input(self.time, self.memory, port, pc, replaces_a);
        self.set_memptr(port.wrapping_add(1));
        value
    }

    #[inline(always)]
    pub(super) fn output(&mut self, port: u16, value: u8, pc: u16) {
        self.context.trace.has_effect = true;
        self.time = self.context.output(self.time, self.memory, port, value, pc);
    }
}

impl Context<'_> {
    #[inline(never)]
    fn wait(&mut self, mut time: Time) -> Time {
        let wait = self.clock.wait_at(time.now());
        self.round.note_wait(time.now(), wait);
        time.pass(wait, 0);
        time
    }

    #[inline(never)]
    fn change(&mut self, memory: &mut Memory, address: u16, value: u8, now: u32) {
        self.board.write(memory, address, value, now, self.host);
    }

    #[inline(never)]
    fn input(
        &mut self,
        mut time: Time,
        memory: &mut Memory,
        port: u16,
        pc: u16,
        replaces_a: bool,
    ) -> (Time, u8) {
        let (end, value);
        if is_ula_alone(port) {
            time = self.skip_rounds(time, memory, port, pc, replaces_a);
            end = self.clock.ula_cycle_end(time.now(), port);
            value = self.board.read_ula_alone(port, end - 1, pc, self.host);
            self.stop_if(self.board.attention != Attention::None);
        } else {
            (end, value) = self.input_from_others(time.now(), memory, port, pc);
        }
        let time = Time::new(end, time.fetches());
        self.begin_round(time, is_ula_alone(port).then_some(pc), value);
        (time, value)
    }

    #[inline(never)]
    fn input_from_others(
        &mut self,
        now: u32,
        memory: &mut Memory,
        port: u16,
        pc: u16,
    ) -> (u32, u8) {
        let mut clock = self.clock.at(now);
        clock.port_cycle(port);
        let value = self
            .board
            .read_port(memory, port, clock.now - 1, pc, self.host);
        self.stop_if(self.board.attention != Attention::None || is_paging_port(port));
        (clock.now, value)
    }

    #[inline(never)]
    fn output(&mut self, time: Time, memory: &mut Memory, port: u16, value: u8, pc: u16) -> Time {
        let mut clock = self.clock.at(time.now());
        let written = clock.port_cycle(port);
        self.board
            .write_port(memory, port, value, written, self.host);
        if pc == SAVE_TRAP {
            self.board.attention = Attention::RomSaving;
        }
        self.stop_if(self.board.attention != Attention::None || is_paging_port(port));
        Time::new(clock.now, time.fetches())
    }

    /// Ends the run after this instruction.
    #[inline(always)]
    pub(super) fn stop_if(&mut self, must_stop: bool) {
        if must_stop {
            self.limit = Time::new(STOP, 0);
        }
    }
}
