//! The debugger beneath the editor's adapter. As unit tests these would optimise its CPU again.

use zedex_core::{Machine, Model, session::Session};
use zedex_debug::{
    Symbols,
    debugger::{Debugger, Motion, Reason, Unit},
};

#[test]
fn a_step_over_the_last_ret_stops_in_the_rom_that_called_the_program() {
    // The ROM is all JR to itself.
    let rom = [0x18, 0xFE].repeat(0x2000);
    let mut machine = Box::new(Machine::new(Model::Spectrum48, &rom).unwrap());
    for (address, byte) in [(0x8000, 0xC9), (0x9000, 0x2C), (0x9001, 0x2D)] {
        machine.poke(address, byte);
    }
    let mut registers = machine.registers();
    (registers.pc, registers.sp) = (0x8000, 0x9000);
    machine.set_registers(registers);
    let mut symbols = Symbols::default();
    (symbols.read("|SLD.data.version|1\na.s|1||0|2|32768|T|", None)).unwrap();
    for motion in [Motion::Over(Unit::Line), Motion::In(Unit::Line)] {
        let mut session = Session::of(machine.clone());
        let mut debugger = Debugger::new(symbols.clone(), false);
        debugger.resume(&mut session, motion);
        assert_eq!(debugger.advance(&mut session, &mut ()), Some(Reason::Step));
        assert_eq!(session.machine().registers().pc, 0x2D2C);
    }
}
