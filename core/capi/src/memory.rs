//! Memory and registers.

use crate::{
    errors::Outcome,
    handle::{Zedex, apply, change, inspect},
    pointers::{bytes_at, copy_bytes, place, referent},
};
use zedex_core::{InterruptMode, Model};

/// Bytes in a bank of RAM.
pub const ZEDEX_BANK_SIZE: usize = 16384;

/// The byte that the CPU would read at `address`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_peek(zedex: *const Zedex, address: u16) -> u8 {
    inspect(zedex, |it| Ok(it.console.machine().peek(address)))
}

/// Writes a byte as the CPU would, so ROM stays as it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_poke(zedex: *mut Zedex, address: u16, value: u8) {
    apply(zedex, |it| it.console.machine_mut().poke(address, value));
}

/// `zedex_peek` for each of `length` bytes from `address` on. They must end by 0xFFFF.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_read(
    zedex: *const Zedex,
    address: u16,
    buffer: *mut u8,
    length: usize,
) -> bool {
    inspect(zedex, |emulator| {
        let machine = emulator.console.machine();
        let bytes = Vec::from_iter(addresses(address, length)?.map(|at| machine.peek(at)));
        copy_bytes(&bytes, buffer, length).map(|_| true)
    })
}

/// `zedex_poke` for each of `length` bytes from `address` on. They must end by 0xFFFF.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_write(
    zedex: *mut Zedex,
    address: u16,
    bytes: *const u8,
    length: usize,
) -> bool {
    change(zedex, |emulator| {
        for (at, &byte) in addresses(address, length)?.zip(bytes_at(bytes, length)?) {
            emulator.console.machine_mut().poke(at, byte);
        }
        Ok(true)
    })
}

fn addresses(first: u16, length: usize) -> Outcome<impl Iterator<Item = u16>> {
    if length > 0x1_0000 - usize::from(first) {
        return Err(format!("{length} bytes from {first:#06x} pass the end of memory").into());
    }
    Ok((0..length).map(move |offset| first + offset as u16))
}

/// Copies out a bank of RAM, paged in or not. A 48K has banks 5, 2 and 0, at 0x4000, 0x8000 and 0xC000.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_read_bank(
    zedex: *const Zedex,
    bank: u8,
    buffer: *mut u8,
    size: usize,
) -> bool {
    inspect(zedex, |emulator| {
        let machine = emulator.console.machine();
        let ram = (machine.ram(bank)).ok_or_else(|| no_bank(machine.model(), bank))?;
        copy_bytes(ram, buffer, size).map(|_| true)
    })
}

/// Replaces a bank of RAM. `length` must be `ZEDEX_BANK_SIZE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_write_bank(
    zedex: *mut Zedex,
    bank: u8,
    bytes: *const u8,
    length: usize,
) -> bool {
    change(zedex, |emulator| {
        if length != ZEDEX_BANK_SIZE {
            return Err(format!("a bank has {ZEDEX_BANK_SIZE} bytes, not {length}").into());
        }
        let machine = emulator.console.machine_mut();
        let model = machine.model();
        let ram = (machine.ram_mut(bank)).ok_or_else(|| no_bank(model, bank))?;
        ram.copy_from_slice(bytes_at(bytes, length)?);
        Ok(true)
    })
}

fn no_bank(model: Model, bank: u8) -> String {
    format!("the {model} has no bank {bank}")
}

/// Every register of the Z80, the hidden ones included.
#[repr(C)]
pub struct ZedexRegisters {
    /// A is the high byte, and the flags are the low one.
    pub af: u16,
    pub bc: u16,
    pub de: u16,
    pub hl: u16,
    pub af_alt: u16,
    pub bc_alt: u16,
    pub de_alt: u16,
    pub hl_alt: u16,
    pub ix: u16,
    pub iy: u16,
    pub sp: u16,
    /// The next instruction or, while `halted`, the HALT itself. To jump, clear `halted` too.
    pub pc: u16,
    /// The internal address latch, also called WZ.
    pub memptr: u16,
    pub i: u8,
    pub r: u8,
    /// The flags if the last instruction computed them, else 0.
    pub q: u8,
    /// The interrupt mode: 0, 1 or 2.
    pub im: u8,
    /// This and those that follow are 0 or 1.
    pub iff1: u8,
    pub iff2: u8,
    pub halted: u8,
    /// One more instruction must run before an interrupt is taken, as after EI.
    pub interrupt_deferred: u8,
}

/// Makes both conversions from one list of the registers that are numbers, and one of the flags.
macro_rules! conversions {
    ($($number:ident)*; $($flag:ident)*) => {
        impl ZedexRegisters {
            fn of(cpu: zedex_core::Registers) -> Self {
                Self { $($number: cpu.$number,)* $($flag: cpu.$flag.into(),)* im: cpu.im as u8 }
            }

            fn to_cpu(&self) -> Outcome<zedex_core::Registers> {
                let mut cpu = zedex_core::Registers::default();
                $(cpu.$number = self.$number;)*
                $(cpu.$flag = self.$flag != 0;)*
                cpu.im = InterruptMode::from_number(self.im).ok_or("im must be 0, 1 or 2")?;
                Ok(cpu)
            }
        }
    };
}

conversions! {
    af bc de hl af_alt bc_alt de_alt hl_alt ix iy sp pc memptr i r q;
    iff1 iff2 halted interrupt_deferred
}

/// Copies out the registers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_registers(
    zedex: *const Zedex,
    registers: *mut ZedexRegisters,
) -> bool {
    inspect(zedex, |emulator| {
        let cpu = emulator.console.machine().registers();
        place(registers, "registers")?.write(ZedexRegisters::of(cpu));
        Ok(true)
    })
}

/// Replaces the registers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_set_registers(
    zedex: *mut Zedex,
    registers: *const ZedexRegisters,
) -> bool {
    change(zedex, |emulator| {
        let cpu = referent(registers, "registers")?.to_cpu()?;
        emulator.console.machine_mut().set_registers(cpu);
        Ok(true)
    })
}
