use super::state_with;
use crate::DivMmc;
use zedex_core::{Device, InterruptMode, Machine, Model, Piece, Until, roms, state::State};

const CODE: u16 = 0x8000;

/// `code` is about to run with interrupts off, and ends in a HALT.
fn running(code: &[u8]) -> Box<Machine> {
    let mut machine = Box::new(Machine::off());
    roms::power_on(&mut machine, Model::Spectrum48);
    for (address, &byte) in (CODE..).zip(code.iter().chain(&[0x76])) {
        machine.poke(address, byte);
    }
    let mut registers = machine.registers();
    (registers.pc, registers.sp, registers.i) = (CODE, 0xC000, 0x90);
    machine.set_registers(registers);
    machine
}

fn firmware() -> &'static Piece {
    let mut rom = Box::new([0; 0x2000]);
    // Sinclair's ROM has LD HL,(0x5C5D) here. Its opcode is used, with this operand. Then JP 0x1FF8.
    rom[8..14].copy_from_slice(&[0x76, 0x00, 0x01, 0xC3, 0xF8, 0x1F]);
    rom[0x100..0x102].copy_from_slice(&[0x34, 0x12]);
    rom[0x1FF8] = 0xC9;
    Box::leak(rom)
}

#[test]
fn a_divmmc_pages_in_after_some_fetches_at_once_for_others_and_from_its_port() {
    #[rustfmt::skip]
    let mut machine = running(&[
        0xCF,                         // RST 8
        0xEB,                         // EX DE,HL
        0x3E, 0x80, 0xD3, 0xE3,       // LD A,CONMEM : OUT (0xE3),A
        0x21, 0x06, 0x55,             // LD HL,0x5506, which is LD B,0x55
        0x22, 0x00, 0x3D,             // LD (0x3D00),HL
        0x3E, 0xC9, 0x32, 0x02, 0x3D, // LD A,RET : LD (0x3D02),A
        0x32, 0x00, 0x01,             // LD (0x0100),A, which is ROM
        0xAF, 0xD3, 0xE3,             // XOR A : OUT (0xE3),A
        0x3A, 0x00, 0x3D, 0x4F,       // LD A,(0x3D00) : LD C,A
        0xCD, 0x00, 0x3D,             // CALL 0x3D00
        0x3A, 0x00, 0x01,             // LD A,(0x0100)
    ]);
    machine.run_with(
        Until::FrameEnd,
        &mut (),
        &mut (),
        &mut DivMmc::new(firmware()),
    );
    let registers = machine.registers();
    assert_eq!(
        (registers.de, registers.bc, registers.a()),
        (0x1234, 0x5500, 0x34)
    );
}

#[test]
fn whole_frames_and_single_steps_through_states_meet_the_same_traps() {
    // From 0x3D00, in its RAM: DJNZ self : LD BC,0x400 : LDIR : JP 0x1FF8
    let routine = [0x10, 0xFE, 0x01, 0x00, 0x04, 0xED, 0xB0, 0xC3, 0xF8, 0x1F];
    // LD HL,0x3C00 : LD DE,0x4000 : CALL 0x3D00 : RST 8 : JR back
    let mut whole = running(&[
        0x21, 0, 0x3C, 0x11, 0, 0x40, 0xCD, 0, 0x3D, 0xCF, 0x18, 0xF4,
    ]);
    let mut device = DivMmc::new(firmware());
    device.overlay_mut(1).unwrap()[0x1D00..][..routine.len()].copy_from_slice(&routine);
    let (mut stepped, mut other) = (whole.clone(), device.clone());
    (0..2).for_each(|_| _ = whole.run_with(Until::FrameEnd, &mut (), &mut (), &mut device));
    for step in 0.. {
        if stepped.t_states() == whole.t_states() && stepped.is_between_frames() {
            break;
        }
        stepped.run_with(Until::Step, &mut (), &mut (), &mut other);
        if step % 500 == 0 {
            let state = state_with(&stepped, &other);
            other = DivMmc::new(firmware());
            (stepped.load_state_with(&State::parse(&state).unwrap(), &mut other)).unwrap();
        }
    }
    assert_eq!(whole.peek(0x4100), 0x10);
    assert!(state_with(&whole, &device) == state_with(&stepped, &other));
}

/// Puts its byte on the bus, and raises an NMI when its port is written.
struct Interrupter {
    byte: u8,
    has_nmi: bool,
}

impl Device for Interrupter {
    fn interrupt_byte(&mut self) -> u8 {
        self.byte
    }

    fn port_out(&mut self, _: u16, _: u8, _: u64) {
        self.has_nmi = true;
    }

    fn take_nmi(&mut self) -> bool {
        std::mem::take(&mut self.has_nmi)
    }
}

#[test]
fn a_device_gives_the_vector_or_the_restart() {
    for (im, byte, handler) in [(2, 0x10, 0xABCD), (0, 0xD7, 0x10), (1, 0xD7, 0x38)] {
        let mut machine = running(&[]);
        machine.poke(0x9010, 0xCD);
        machine.poke(0x9011, 0xAB);
        let mut registers = machine.registers();
        (registers.im, registers.iff1) = (InterruptMode::from_number(im).unwrap(), true);
        machine.set_registers(registers);
        let has_nmi = false;
        machine.run_with(
            Until::Step,
            &mut (),
            &mut (),
            &mut Interrupter { byte, has_nmi },
        );
        assert_eq!(machine.registers().pc, handler);
    }
}

#[test]
fn an_nmi_from_a_port_comes_straight_after_that_instruction() {
    let mut machine = running(&[[0; 20].as_slice(), &[0xD3, 0xFF], &[0; 20]].concat());
    let (byte, has_nmi) = (0xFF, false);
    machine.run_with(
        Until::TStates(100),
        &mut (),
        &mut (),
        &mut Interrupter { byte, has_nmi },
    );
    assert_eq!(
        (machine.registers().pc, machine.peek_word(0xBFFE)),
        (0x66, CODE + 22)
    );
}
