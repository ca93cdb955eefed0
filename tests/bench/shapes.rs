//! Programs of our own, in the shapes of the games that are slowest to emulate.

use zedex_core::{
    InterruptMode, Model,
    snapshot::{Format, Snapshot},
};

/// Each one's name, and an SNA file of it.
pub fn all() -> [(&'static str, Vec<u8>); 5] {
    [
        ("Ordinary instructions", sna(0x8000, &ordinary())),
        ("The same in contended memory", sna(0x6000, &ordinary())),
        ("Ports among `NOP`s", sna(0x8000, &ports())),
        ("`LDI` and `PUSH` to the screen", sna(0x8000, &blits())),
        ("`LDIR` to the screen", sna(0x8000, &screen_copy())),
    ]
}

/// Some twenty instructions for each byte of the screen that it changes.
fn ordinary() -> Vec<u8> {
    vec![
        0x21, 0x00, 0x40, // LD HL,0x4000
        0x1A, 0x1C, 0x0F, 0x85, 0x4F, // LD A,(DE); INC E; RRCA; ADD A,L; LD C,A
        0x06, 3, 0xCB, 0x11, 0x88, 0x10, 0xFB, // three times: RL C; ADC A,B
        0xAE, 0x77, 0x23, // XOR (HL); LD (HL),A; INC HL
        0x7C, 0xFE, 0x58, 0x38, 0xEC, // until H is 0x58
    ]
}

/// Clicks the beeper three times for every two reads of the keys.
fn ports() -> Vec<u8> {
    // LD A,E; XOR 16; LD E,A; OUT (254),A; and then six NOPs.
    let click = [0x7B, 0xEE, 0x10, 0x5F, 0xD3, 0xFE, 0, 0, 0, 0, 0, 0];
    // LD A,0x7F; IN A,(254); RRA; ADC HL,BC; EX DE,HL; EX DE,HL; LD A,(HL); AND H; ADD HL,BC
    let read = [
        0x3E, 0x7F, 0xDB, 0xFE, 0x1F, 0xED, 0x4A, 0xEB, 0xEB, 0x7E, 0xA4, 0x09,
    ];
    // LD B,6; DJNZ to itself.
    let wait = [0x06, 6, 0x10, 0xFE];
    [&click[..], &read, &click, &wait, &read, &click].concat()
}

/// Copies a line of the ROM to the screen, and fills the next through the stack.
fn blits() -> Vec<u8> {
    [
        &[0xF3, 0x11, 0x00, 0x40, 0x26, 0x00][..], // DI; LD DE,0x4000; LD H,0
        &[0xED, 0xA0].repeat(32),
        &[0xEB, 0x01, 32, 0, 0x09, 0xF9, 0xEB], // EX DE,HL; LD BC,32; ADD HL,BC; LD SP,HL; EX DE,HL
        &[0xE5; 16],
        &[0x7A, 0xFE, 0x58, 0x38, 0xA4, 0x2C], // until D is 0x58; INC L
    ]
    .concat()
}

fn screen_copy() -> Vec<u8> {
    vec![
        0x11, 0x00, 0x40, 0x26, 0x00, 0x2C, // LD DE,0x4000; LD H,0; INC L
        0x01, 0x00, 0x18, 0xED, 0xB0, // LD BC,6144; LDIR
    ]
}

/// A 48K that runs `code` again and again.
fn sna(address: u16, code: &[u8]) -> Vec<u8> {
    let mut ram = vec![0; 0xC000];
    ram[0x1800..0x1B00].fill(0x38);
    let code = [code, &[0xC3], &address.to_le_bytes()].concat();
    ram[usize::from(address) - 0x4000..][..code.len()].copy_from_slice(&code);
    let mut snapshot = Snapshot::new(Model::Spectrum48);
    for (bank, bytes) in [5, 2, 0].into_iter().zip(ram.as_chunks().0) {
        snapshot.set_bank(bank, bytes);
    }
    let registers = &mut snapshot.registers;
    (registers.pc, registers.sp, registers.iy) = (address, 0xFF00, 0x5C3A);
    (registers.im, registers.iff1, registers.iff2) = (InterruptMode::One, true, true);
    let mut file = Vec::new();
    let written = snapshot.write(Format::Sna, &mut |bytes| file.extend_from_slice(bytes));
    written.expect("a 48K fits an SNA");
    file
}
