//! Fast loading breaks no loader, and leaves what a real load would.

use crate::starting::start::{bytes_at, loading, run_to, start};
use zedex_core::{Loading, Model, Registers, roms};
use zedex_tests::loaders::{self, LOADERS};
use zedex_tests::tapes::{
    basic_file, code_file, framed, scrambled, standard_blocks, tap_block, tzx,
};

const LOADER: u16 = 0x8000;
const DATA: u16 = 0x9000;
const DATA_LEN: u16 = 2000;
const LD_BYTES: u16 = 0x0556;

/// Calls a routine that takes the registers of LD-BYTES, and returns to BASIC.
fn calling(routine: u16, flag: u8, len: u16) -> Vec<u8> {
    let [data, len, routine] = [DATA, len, routine].map(u16::to_le_bytes);
    let pointers = [0xDD, 0x21, data[0], data[1], 0x11, len[0], len[1]];
    let call = [0x3E, flag, 0x37, 0xCD, routine[0], routine[1], 0xFB, 0xC9];
    [pointers.as_slice(), &call].concat()
}

/// The ROM's loader at 0x8556, with other values at some of its addresses.
fn copied_loader(changes: &[(usize, u8)]) -> Vec<u8> {
    let mut code = roms::for_model(Model::Spectrum48)[..0x605].to_vec();
    for high_byte in [0x56E, 0x57D, 0x584, 0x593, 0x59D, 0x5CC, 0x5D7, 0x5E5] {
        code[high_byte] |= 0x80;
    }
    for &(address, value) in changes {
        code[address] = value;
    }
    let caller = calling(LOADER + LD_BYTES, 0xFF, DATA_LEN);
    code[..caller.len()].copy_from_slice(&caller);
    code
}

/// Has nothing of the ROM's: no flag, no checksum, no stripes and no BREAK.
fn own_loader() -> Vec<u8> {
    let (edge, long) = ([0xCD, 0x50, 0x80], [0x78, 0xFE, 25]);
    let mut code = calling(LOADER + 0x10, 0, DATA_LEN);
    code.resize(0x10, 0);
    // DI : LD H,0 : 256 long pulses in a row.
    code.extend(
        [
            &[0xF3, 0x26, 0][..],
            &edge,
            &long,
            &[0x38, 0xF6, 0x25, 0x20, 0xF5],
        ]
        .concat(),
    );
    // Two short ones.
    code.extend([&edge[..], &long, &[0x30, 0xF8], &edge].concat());
    // LD L,1, and a bit from each pair of pulses.
    code.extend(
        [
            &[0x2E, 1][..],
            &edge,
            &edge,
            &[0x3E, 14, 0xB8, 0xCB, 0x15, 0x30, 0xF3],
        ]
        .concat(),
    );
    // LD (IX),L : INC IX : DEC DE, until that is 0.
    code.extend([
        0xDD, 0x75, 0, 0xDD, 0x23, 0x1B, 0x7A, 0xB3, 0x20, 0xE7, 0xC9,
    ]);
    code.resize(0x50, 0);
    // Counts in B, 45 T-states at a time, until bit 6 differs from C's.
    code.extend([
        0x06, 0, 0x04, 0x3E, 0xFF, 0xDB, 0xFE, 0xA9, 0xE6, 0x40, 0x28, 0xF6,
    ]);
    code.extend([0x79, 0x2F, 0x4F, 0xC9]);
    code
}

/// `timings` are those of the pilot, the two sync pulses, a 0 and a 1.
fn turbo(timings: [u16; 5], block: &[u8]) -> Vec<u8> {
    let timings = timings.map(u16::to_le_bytes);
    let len = (block.len() as u32).to_le_bytes();
    let pilot_bits_and_pause = [0x97, 0x0C, 8, 0xE8, 3];
    [
        &[0x11],
        timings.as_flattened(),
        &pilot_bits_and_pause,
        &len[..3],
        block,
    ]
    .concat()
}

fn tape_with(loader: &[u8], last_blocks: &[u8]) -> Vec<u8> {
    let program = "10 CLEAR 32767: LOAD \"\"CODE : RANDOMIZE USR 32768: PRINT \"LOADED\"";
    let tap = [basic_file(program), code_file(LOADER, loader)].concat();
    tzx(&[&standard_blocks(&tap), last_blocks])
}

fn data() -> Vec<u8> {
    scrambled(DATA_LEN.into())
}

fn standard(block: &[u8]) -> Vec<u8> {
    turbo([2168, 667, 735, 855, 1710], block)
}

/// A tape that takes a loader of its own, for the tests of other things.
pub fn turbo_tape() -> Vec<u8> {
    let (threshold, delay) = ((0x5CF, 0xBE), (0x5E8, 4));
    let block = turbo([2168, 667, 735, 430, 860], &framed(0xFF, &data()));
    tape_with(&copied_loader(&[threshold, delay]), &block)
}

#[track_caller]
fn assert_loads_both_ways(tape: &[u8]) {
    // Under fast loading, all of it is over by frame 0.
    for (how, frames) in [(Loading::Fast, 10), (Loading::Real, 3000)] {
        let mut test = start(tape, &loading(how));
        test.lines_until("LOADED", frames);
        let loaded = bytes_at(test.player.machine(), DATA, DATA_LEN.into());
        assert!(loaded == data(), "{how:?}");
    }
}

#[test]
fn a_loader_copied_to_ram_loads() {
    let block = standard(&framed(0xFF, &data()));
    assert_loads_both_ways(&tape_with(&copied_loader(&[]), &block));
}

#[test]
fn a_turbo_loader_loads() {
    assert_loads_both_ways(&turbo_tape());
}

#[test]
fn a_slow_loader_loads() {
    let block = turbo([2168, 667, 735, 1200, 2100], &framed(0xFF, &data()));
    assert_loads_both_ways(&tape_with(&copied_loader(&[(0x5CF, 0xD8)]), &block));
}

#[test]
fn a_loader_that_owes_nothing_to_the_rom_loads() {
    let block = turbo([1500, 400, 400, 500, 1000], &data());
    assert_loads_both_ways(&tape_with(&own_loader(), &block));
}

#[test]
fn a_loader_of_each_commercial_shape_loads() {
    let data = scrambled(1024);
    for loader in LOADERS {
        let mut test = start(&loader.tape(&data), &loading(Loading::Fast));
        test.lines_until("LOADED", 10);
        let loaded = bytes_at(test.player.machine(), loaders::DATA, data.len());
        assert!(loaded == data, "{}", loader.name);
    }
}

/// The registers and memory with which the ROM's loader returns.
fn outcome(tape: &[u8], how: Loading) -> (Registers, Vec<u8>) {
    let mut test = start(tape, &loading(Loading::Real));
    run_to(&mut test, LOADER, 3000);
    test.player.machine_mut().set_loading(how);
    run_to(&mut test, LOADER + 13, 3000);
    let machine = test.player.machine();
    let mut registers = machine.registers();
    // R counts the time that has been saved.
    registers.r = 0;
    (registers, bytes_at(machine, 0x7F00, 0x8100))
}

#[test]
fn the_rom_returns_the_same_registers_and_memory_fast_as_for_real() {
    let whole = framed(0xFF, &data()[..100]);
    let mut bad_checksum = whole.clone();
    bad_checksum[50] ^= 1;
    for (what, block, flag, len) in [
        ("whole", &whole, 0xFF, 100),
        ("bad checksum", &bad_checksum, 0xFF, 100),
        ("other flag", &whole, 0x42, 100),
        ("asks for less", &whole, 0xFF, 60),
        ("odd flag", &framed(0x42, &data()[..100]), 0x42, 100),
    ] {
        let blocks = standard_blocks(&tap_block(block));
        let tape = tape_with(&calling(LD_BYTES, flag, len), &blocks);
        let [fast, real] = [Loading::Fast, Loading::Real].map(|how| outcome(&tape, how));
        assert_eq!(fast.0, real.0, "{what}");
        assert!(fast.1 == real.1, "{what}");
    }
}

#[test]
fn the_rom_is_not_helped_with_a_block_that_it_could_not_read() {
    let block = turbo([2168, 667, 735, 300, 600], &framed(0xFF, &data()));
    let tape = tape_with(&calling(LD_BYTES, 0xFF, DATA_LEN), &block);
    let (registers, _) = outcome(&tape, Loading::Fast);
    assert_eq!(registers.f() & 1, 0, "carry means success");
}
