//! Starts machine code as `CLEAR` and `RANDOMIZE USR` would, so that it can use the ROM and return to BASIC.

use crate::{
    Machine, Page,
    code::{Code, CodeError},
    kind::Kind,
    rom::system_variables::PRINTER_BUFFER,
    typing::rom,
};
use alloc::{format, vec::Vec};

/// Below this there is no room for BASIC and its stack.
const LOWEST_ABOVE_BASIC: u16 = 24000;
/// `JR` to itself, at which `USR` waits for the real code.
const WAIT: [u8; 2] = [0x18, 0xFE];
/// A ROM that has not run the command by then has no BASIC.
const MOST_FRAMES: u32 = 400;
/// Just after a frame's interrupt, so that the first step is the program's.
const FIRST_T_STATE: u32 = 64;
const CLEAR: u8 = 0xFD;
const RANDOMIZE: u8 = 0xF9;
const USR: u8 = 0xC0;

/// Where machine code goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Origin {
    /// Where a raw binary is loaded.
    pub address: Option<u16>,
    /// Where it or Intel HEX is entered, if not at its lowest address.
    pub start: Option<u16>,
}

impl Origin {
    /// The code in a file of Intel HEX, or else in a raw binary.
    pub fn read(self, kind: Kind, bytes: &[u8]) -> Result<Code, CodeError> {
        match kind {
            Kind::Hex => Code::from_hex(bytes),
            _ => Code::from_binary(bytes, self.address.ok_or(CodeError::NoAddress)?),
        }
    }
}

/// Takes a machine from power-on to the first instruction of `code`. A 128K is in 48 BASIC, with paging open.
pub fn enter(machine: &mut Machine, code: &Code, start: Option<u16>) -> Result<(), CodeError> {
    machine.reset_to_48_basic();
    for (bank, address, _) in code.bytes() {
        match (bank, machine.page_at(address)) {
            (Some(bank), _) if !machine.model().has_paging() || machine.ram(bank).is_none() => {
                return Err(CodeError::NoSuchBank(bank));
            }
            (_, Some(Page::Ram(_))) => {}
            _ => return Err(CodeError::NotInRam(address)),
        }
    }
    let addresses = || code.bytes().map(|(_, address, _)| address);
    let above_basic = addresses().filter(|&it| it >= PRINTER_BUFFER.end).min();
    let lowest_free = above_basic.filter(|&it| it >= LOWEST_ABOVE_BASIC);
    call_from_basic(machine, lowest_free.map(|address| address - 1));

    let start = start.or(addresses().next()).unwrap_or_default();
    let ready = machine.boxed_clone();
    let mut snapshot = ready.snapshot();
    let registers = &mut snapshot.registers;
    (registers.pc, registers.bc, registers.halted) = (start, start, false);
    snapshot.frame_t_state = FIRST_T_STATE;
    (machine.load_snapshot(&snapshot)).expect("a machine takes its own snapshot");
    for (bank, address, byte) in code.bytes() {
        match bank.and_then(|bank| machine.ram_mut(bank)) {
            Some(ram) => ram[usize::from(address) % ram.len()] = byte,
            None => machine.poke(address, byte),
        }
    }
    Ok(())
}

/// Types the command as whole tokens, and runs until `USR` has called the printer's buffer.
fn call_from_basic(machine: &mut Machine, ramtop: Option<u16>) {
    let wait = PRINTER_BUFFER.start;
    let clear = ramtop.map(|ramtop| [&[CLEAR], format!("{ramtop}:").as_bytes()].concat());
    let call = [&[RANDOMIZE, USR], format!("{wait}\r").as_bytes()].concat();
    let mut keys = Vec::from_iter(clear.into_iter().flatten().chain(call).rev());
    let put = |machine: &mut Machine, bytes: [u8; 2]| {
        (wait..)
            .zip(bytes)
            .for_each(|(address, byte)| machine.poke(address, byte));
    };
    for _ in 0..MOST_FRAMES {
        machine.run_frame(&mut ());
        if machine.registers().pc == wait {
            break;
        }
        if let Some(key) = keys.pop_if(|_| rom::is_ready_for_key(machine)) {
            put(machine, WAIT);
            rom::give_key(machine, key);
        }
    }
    put(machine, [0; 2]);
}
