//! A machine with a few bytes of code in it, stopped at a chosen T-state.

use zedex_core::{
    Hardware, InterruptMode, Machine, Model, Registers, Until, roms,
    snapshot::Snapshot,
    state::{State, StateError},
};
use zedex_tests::Television;

pub const CODE: u16 = 0x8000;
pub const STACK: u16 = 0xBF00;
/// After the interrupt and well before the paper.
pub const QUIET: u32 = 1000;

pub struct Rig {
    pub machine: Box<Machine>,
    pub tv: Television,
}

impl Rig {
    /// `code` is about to run at T-state `now`, with interrupts off, and ends in a HALT.
    pub fn new(model: Model, now: u32, code: &[u8]) -> Self {
        let mut snapshot = Snapshot::new(model);
        snapshot.frame_t_state = now;
        snapshot.registers.sp = STACK;
        snapshot.registers.im = InterruptMode::One;
        let mut machine = Box::new(Machine::new(model, roms::for_model(model)).unwrap());
        machine.load_snapshot(&snapshot).unwrap();
        let mut rig = Self {
            machine,
            tv: Television::default(),
        };
        rig.jump_to(CODE, code);
        rig
    }

    pub fn on_48k(now: u32, code: &[u8]) -> Self {
        Self::new(Model::Spectrum48, now, code)
    }

    pub fn jump_to(&mut self, address: u16, code: &[u8]) {
        self.poke(address, &[code, &[0x76]].concat());
        self.set(|registers| (registers.pc, registers.halted) = (address, false));
    }

    pub fn poke(&mut self, address: u16, bytes: &[u8]) {
        for (offset, &byte) in (0..).zip(bytes) {
            self.machine.poke(address + offset, byte);
        }
    }

    pub fn set(&mut self, change: impl FnOnce(&mut Registers)) {
        let mut registers = self.machine.registers();
        change(&mut registers);
        self.machine.set_registers(registers);
    }

    pub fn fit(&mut self, change: impl FnOnce(&mut Hardware)) {
        let mut hardware = self.machine.hardware();
        change(&mut hardware);
        self.machine.set_hardware(hardware);
    }

    pub fn state(&self) -> Vec<u8> {
        let mut state = Vec::new();
        self.machine
            .save_state(&mut |bytes| state.extend_from_slice(bytes));
        state
    }

    pub fn load_state(&mut self, state: &[u8]) -> Result<(), StateError> {
        self.machine.load_state(&State::parse(state)?)
    }

    /// Makes one step, and gives its length.
    pub fn step(&mut self) -> u64 {
        let before = self.machine.t_states();
        while self.machine.t_states() == before {
            self.machine.run(Until::Step, &mut self.tv, &mut ());
        }
        self.machine.t_states() - before
    }

    pub fn run_frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.machine.run_frame(&mut self.tv));
    }

    pub fn output(&mut self, port: u16, value: u8) {
        self.jump_to(CODE, &[0xED, 0x79]); // OUT (C),A
        self.set(|registers| (registers.bc, registers.af) = (port, u16::from(value) << 8));
        self.step();
    }

    pub fn input(&mut self, port: u16) -> u8 {
        self.jump_to(CODE, &[0xED, 0x78]); // IN A,(C)
        self.set(|registers| registers.bc = port);
        self.step();
        self.machine.registers().a()
    }
}
