use std::vec;

use super::*;

#[test]
fn a_tap_block_has_the_roms_timings_and_a_second_of_silence() {
    let signals = play(&tap(&[&framed(&[0x40])]));
    let pilot = (0..3223).map(|i| if i % 2 == 0 { low(2168) } else { high(2168) });
    let bits = [0xFF_u8, 0x40, 0xBF].into_iter().flat_map(|byte| {
        let length = move |bit: u8| if byte << bit & 0x80 == 0 { 855 } else { 1710 };
        (0..8).flat_map(move |bit| [high(length(bit)), low(length(bit))])
    });
    let pause = [silence(true, MS), silence(false, 999 * MS)];
    let expected = pilot.chain([high(667), low(735)]).chain(bits).chain(pause);
    assert_eq!(signals, Vec::from_iter(expected));
}

#[test]
fn a_header_has_the_longer_pilot() {
    let pulses = lengths(&tap(&[&header(1)]));
    assert_eq!(pulses.iter().position(|&pulse| pulse != 2168), Some(8063));
}

#[test]
fn turbo_and_pure_data_play_only_the_used_bits() {
    let turbo = with_bits(0x11, &[900, 30, 40, 100, 200, 2], 2, &[0x80]);
    let pure = with_bits(0x14, &[10, 20], 1, &[0x7F]);
    let expected = [900, 900, 30, 40, 200, 200, 100, 100, 10, 10];
    assert_eq!(lengths(&tzx(&[turbo, pure])), expected);
}

#[test]
fn the_last_pulse_ends_with_an_edge_before_a_stop_and_at_the_end() {
    let (stop, stop_48k) = (block(0x20, &[0]), sized(0x2A, &[]));
    let expected = [
        low(1),
        silence(true, MS),
        Signal::Stop,
        low(2),
        silence(true, MS),
        Signal::StopIf48k,
        low(3),
        high(4),
        silence(false, MS),
    ];
    assert_eq!(
        play(&tzx(&[beep(1), stop, beep(2), stop_48k, beep(3), beep(4)])),
        expected
    );
}

#[test]
fn a_pause_ends_low_and_a_level_block_sets_the_next_pulse() {
    let pause = || block(0x20, &[5]);
    let tape = tzx(&[
        beep(1),
        pause(),
        pause(),
        sized(0x2B, &[1]),
        beep(2),
        pause(),
        beep(3),
    ]);
    let (edge, rest, whole) = (
        silence(true, MS),
        silence(false, 4 * MS),
        silence(false, 5 * MS),
    );
    assert_eq!(
        play(&tape),
        [low(1), edge, rest, whole, high(2), whole, low(3), edge]
    );
}

#[test]
fn a_direct_recording_plays_runs_of_samples_at_their_levels() {
    let tape = tzx(&[with_bits(0x15, &[10], 4, &[0xF0, 0x3F]), beep(7)]);
    assert_eq!(play(&tape)[..4], [high(40), low(60), high(20), low(7)]);
}

#[test]
fn generalised_symbols_follow_their_flags() {
    let symbol = |flags: u8, pulses: [u16; 2]| [&[flags], words(&pulses).as_slice()].concat();
    let body = [
        // No pause; one pilot run in an alphabet of 1; four data symbols in an alphabet of 4.
        words(&[0, 1, 0, 0x0102, 4, 0, 0x0402]),
        symbol(0, [5, 6]),
        vec![0, 2, 0],
        symbol(0, [10, 0]),
        symbol(1, [11, 0]),
        symbol(2, [12, 13]),
        symbol(3, [14, 0]),
        vec![0b00_01_10_11],
    ];
    let tape = tzx(&[sized(0x19, &body.concat())]);
    let pilot = [low(5), high(6), low(5), high(6)];
    let data = [low(10), low(11), low(12), high(13), high(14)];
    assert_eq!(play(&tape)[..9], [pilot.as_slice(), &data].concat());
    assert_eq!(Tape::new(&tape).unwrap().damage(), None);
}

#[test]
fn blocks_that_make_no_sound_are_passed_over() {
    let quiet = [
        vec![0x21, 1, b'g'],
        vec![0x22],
        vec![0x30, 1, b't'],
        vec![0x31, 5, 1, b'm'],
        vec![0x32, 4, 0, 1, 0, 1, b'T'],
        vec![0x33, 1, 0, 3, 1],
        block(0x34, &[0; 4]),
        [&[0x35], b"Instructions    ".as_slice(), &[1, 0, 0, 0, 9]].concat(),
        vec![0x40, 0, 2, 0, 0, 9, 9],
        b"ZXTape!\x1A\x01\x14".to_vec(),
        sized(0x16, &[1, 2]),
        sized(0x17, &[1, 2]),
        sized(0x4B, &[0x12; 7]),
        beep(9),
    ];
    let file = tzx(&quiet);
    let tape = Tape::new(&file).unwrap();
    assert!(tape.blocks().map(|block| block.unwrap().bytes).eq(&quiet));
    assert_eq!(lengths(&file), [9]);
}

#[test]
fn pzx_runs_have_counts_long_lengths_and_empty_pulses() {
    let runs = words(&[0, 0x8002, 50, 0x8001, 0x8001, 2, 0x8002, 0, 0x8000, 0x9000]);
    let expected = [
        high(50),
        low(50),
        high(0x1_0002),
        low(0x9000),
        silence(true, MS),
    ];
    assert_eq!(play(&pzx(&[(b"PULS", runs)])), expected);
}

#[test]
fn pzx_data_plays_a_sequence_for_each_bit_and_then_its_tail() {
    let data = pzx_data(2, 945, &[10], &[20, 21, 22], &[0x80]);
    let tape = pzx(&[
        (b"DATA", data),
        (b"PAUS", words(&[500, 0x8000])),
        (b"STOP", words(&[1])),
        (b"STOP", words(&[0])),
    ]);
    let sound = [high(20), low(21), high(22), low(10), silence(true, 945)];
    let rest = [silence(true, 500), Signal::StopIf48k, Signal::Stop];
    assert_eq!(play(&tape), [sound.as_slice(), &rest].concat());
}

#[test]
fn a_csw_carries_fractions_of_a_t_state_from_pulse_to_pulse() {
    let tape = csw2(44_100, 441, 1, &[10; 441]);
    assert_eq!(play(&tape)[..2], [high(793), low(794)]);
    assert_eq!(lengths(&tape).iter().sum::<u32>(), 100 * MS);
}

#[test]
fn a_long_level_in_a_version_1_csw_is_silence() {
    let header = b"Compressed Square Wave\x1A\x01\x01\xB8\x88\x01\0\0\0\0".as_slice();
    let tape = [header, &[3, 0, 0xB8, 0x88, 0, 0]].concat();
    assert_eq!(play(&tape), [low(300), silence(true, 1000 * MS)]);
}

#[cfg(feature = "alloc")]
mod compressed {
    use std::borrow::Cow;

    use miniz_oxide::deflate::compress_to_vec_zlib;

    use super::*;
    use crate::tape::expand;

    fn recording(stream: &[u8]) -> Vec<u8> {
        // No pause, 35 kHz, Z-RLE, three pulses.
        sized(
            0x18,
            &[&[0, 0, 0xB8, 0x88, 0, 2, 3, 0, 0, 0], stream].concat(),
        )
    }

    #[test]
    fn expanding_keeps_every_block_and_its_number() {
        let packed = recording(&compress_to_vec_zlib(&[1, 2, 3], 6));
        let file = tzx(&[beep(7), packed.clone(), packed, beep(8)]);
        let before = Tape::new(&file).unwrap().damage();
        assert_eq!(before, Some(damaged(1, 15, Damage::Compressed)));

        let expanded = expand(&file).unwrap();
        assert_eq!(lengths(&expanded), [7, 100, 200, 300, 100, 200, 300, 8]);
        let tape = Tape::new(&expanded).unwrap();
        assert_eq!((tape.blocks().count(), tape.damage()), (4, None));
        assert!(matches!(expand(&expanded), Ok(Cow::Borrowed(_))));
    }

    #[test]
    fn a_broken_stream_plays_as_far_as_it_goes() {
        let stream = compress_to_vec_zlib(&[5; 100], 0);
        let file = csw2(35_000, 100, 2, &stream[..50]);
        let expanded = expand(&file).unwrap();
        assert_eq!(lengths(&expanded), [500; 43]);
        let damage = Tape::new(&expanded).unwrap().damage();
        assert_eq!(damage, Some(damaged(0, 0, Damage::CutShort)));
    }

    #[test]
    fn recordings_that_expand_past_the_limit_together_are_refused() {
        let packed = recording(&compress_to_vec_zlib(&vec![9; 1 << 20], 1));
        assert_eq!(expand(&tzx(&vec![packed; 64])), Err(TapeError::TooLarge));
    }
}
