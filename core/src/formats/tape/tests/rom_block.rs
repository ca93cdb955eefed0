use std::vec;

use super::*;
use crate::tape::Cursor;

const DATA: &[u8] = &[0xFF, 0x12, 0x34, 0xD9];

fn turbo(pilot_pulses: u16, zero: u16, used_bits: u8) -> Vec<u8> {
    let timings = [2168, 667, 735, zero, 2 * zero, pilot_pulses];
    with_bits(0x11, &timings, used_bits, DATA)
}

#[test]
fn skipping_a_block_leaves_the_cursor_where_playing_it_does() {
    let (tone, sync) = (block(0x12, &[2168, 1000]), vec![0x13, 2, 0x9B, 2, 0xDF, 2]);
    let pure = with_bits(0x14, &[855, 1710], 8, DATA);
    let pzx_pilot = words(&[0x8000 + 3223, 2168, 667, 735]);
    let pzx_bits = pzx_data(32, 945, &[855; 2], &[1710; 2], DATA);
    let tapes = [
        tap(&[DATA]),
        tzx(&[vec![0x30, 0], block(0x20, &[9]), standard(0, DATA)]),
        tzx(&[turbo(3000, 800, 8)]),
        tzx(&[block(0x24, &[3]), tone, vec![0x25], sync, pure]),
        pzx(&[(b"PULS", pzx_pilot), (b"DATA", pzx_bits)]),
    ];
    for tape in tapes {
        let mut played = Cursor::START;
        let is_pulse = |signal: &Signal| matches!(signal, Signal::Pulse { .. });
        for _ in 0..=play(&tape).iter().rposition(is_pulse).unwrap() {
            played.next(&tape);
        }
        assert_eq!(Cursor::START.rom_block(&tape), Some((DATA, played)));
        assert_eq!(played.rom_block(&tape), None);
    }
}

#[test]
fn what_the_rom_would_not_read_exactly_is_not_offered() {
    let tapes = [
        tzx(&[turbo(3000, 500, 8)]),
        tzx(&[turbo(1500, 855, 8)]),
        tzx(&[turbo(3000, 855, 5)]),
        tzx(&[block(0x20, &[0]), standard(0, DATA)]),
        tzx(&[block(0x12, &[500, 100]), standard(0, DATA)]),
        tzx(&[beep(2168), block(0x23, &[0xFFFF])]),
    ];
    for tape in tapes {
        assert_eq!(Cursor::START.rom_block(&tape), None);
    }
}

#[test]
fn a_block_is_offered_only_while_enough_of_its_pilot_is_left() {
    let (tape, mut cursor) = (tap(&[DATA]), Cursor::START);
    let offered = [1000, 200].map(|pulses| {
        for _ in 0..pulses {
            cursor.next(&tape);
        }
        cursor.rom_block(&tape).is_some()
    });
    assert_eq!(offered, [true, false]);
}
