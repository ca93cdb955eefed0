use std::vec;

use proptest::{collection::vec as list, prelude::*, test_runner::RngSeed};

use super::*;
use crate::tape::{Content, Cursor, Format};

const MOST_SIGNALS: usize = 20_000;

/// Mostly small numbers, so that lengths and counts often fit the bytes that follow them.
fn bytes(most: usize) -> impl Strategy<Value = Vec<u8>> {
    list(
        prop_oneof![3 => Just(0), 3 => 1..5_u8, 1 => any::<u8>()],
        0..most,
    )
}

fn any_tap() -> impl Strategy<Value = Vec<u8>> {
    bytes(60).prop_map(|rest| [tap(&[&framed(b"x")]), rest].concat())
}

fn any_tzx() -> impl Strategy<Value = Vec<u8>> {
    let block = prop_oneof![
        (0x10..0x36_u8, bytes(24)).prop_map(|(id, body)| [vec![id], body].concat()),
        (0x18..=0x19_u8, bytes(60)).prop_map(|(id, body)| sized(id, &body)),
        (0x12..=0x12_u8, list(0..4_u16, 2)).prop_map(|(id, fields)| block(id, &fields)),
        (0x23..=0x24_u8, -3..4_i16).prop_map(|(id, field)| block(id, &[field as u16])),
        (-3..4_i16).prop_map(|distance| block(0x26, &[1, distance as u16])),
        prop_oneof![Just(vec![0x25]), Just(vec![0x27])],
    ];
    list(block, 0..8).prop_map(|blocks| tzx(&blocks))
}

fn any_pzx() -> impl Strategy<Value = Vec<u8>> {
    let tag = prop::sample::select(vec![b"PULS", b"DATA", b"PAUS", b"STOP", b"PZXT", b"abcd"]);
    list((tag, bytes(30)), 0..6).prop_map(|blocks| pzx(&blocks))
}

fn any_csw() -> impl Strategy<Value = Vec<u8>> {
    (1000..200_000_u32, 0..9_u32, bytes(40))
        .prop_map(|(rate_hz, pulses, stream)| csw2(rate_hz, pulses, 1, &stream))
}

fn cut(tape: impl Strategy<Value = Vec<u8>>) -> impl Strategy<Value = Vec<u8>> {
    (tape, 0..6_usize)
        .prop_map(|(tape, lost)| tape[..tape.len() - lost.pow(2).min(tape.len())].to_vec())
}

/// What must hold for any file that is taken for a tape.
fn holds_together(file: &[u8]) {
    let Ok(tape) = Tape::unchecked(file) else {
        return;
    };
    let mut end = tape.all_blocks().next().map_or(file.len(), |b| b.offset);
    for (index, block) in tape.all_blocks().enumerate() {
        assert_eq!((block.index, block.offset), (index, end));
        end += block.bytes.len();
        let pulses = Vec::from_iter(block.pulses().take(MOST_SIGNALS));
        let lengths = || pulses.iter().map(|&(_, t_states)| t_states);
        let is_clipped =
            matches!(block.content, Content::Recording(_)) && lengths().any(|t| t == u32::MAX);
        if pulses.len() < MOST_SIGNALS && !is_clipped {
            let played: u64 = lengths().chain([block.pause]).map(u64::from).sum();
            assert_eq!(block.duration(), played);
        }
    }
    assert_eq!(end, file.len());
    if Tape::new(file).is_err() {
        return;
    }

    let (mut cursor, mut unfinished) = (Cursor::START, None);
    for _ in 0..MOST_SIGNALS {
        assert_eq!(Cursor::from_bytes(&cursor.to_bytes()), cursor);
        match cursor.next(file) {
            Signal::Pulse { high, t_states } => {
                assert_ne!(t_states, 0);
                unfinished = Some(high);
            }
            Signal::Silence { t_states, .. } => {
                assert_ne!(t_states, 0);
                unfinished = None;
            }
            signal => {
                assert_eq!(unfinished, None, "a pulse runs into {signal:?}");
                if signal == Signal::End {
                    assert_eq!(cursor.next(file), Signal::End);
                    return;
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(2168),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_tap_holds_together(file in cut(any_tap())) {
        holds_together(&file);
    }

    #[test]
    fn any_tzx_holds_together(file in cut(any_tzx())) {
        holds_together(&file);
    }

    #[test]
    fn any_pzx_holds_together(file in cut(any_pzx())) {
        holds_together(&file);
    }

    #[test]
    fn any_csw_holds_together(file in cut(any_csw())) {
        holds_together(&file);
    }

    #[test]
    fn any_cursor_is_safe_on_any_tape(
        file in prop_oneof![any_tap(), any_tzx(), any_pzx(), any_csw()],
        block in 0..4_usize,
        kept in 0..=8_usize,
        junk in list(prop_oneof![Just(0), Just(0xFF), 0..6_u8, any::<u8>()], Cursor::ENCODED_LEN),
    ) {
        prop_assume!(Tape::new(&file).is_ok());
        let mut stored = Cursor::at_block(&file, block).to_bytes();
        stored[kept..].copy_from_slice(&junk[kept..]);
        let mut cursor = Cursor::from_bytes(&stored);
        cursor.rom_block(&file);
        for _ in 0..100 {
            if let Signal::Pulse { t_states, .. } | Signal::Silence { t_states, .. } = cursor.next(&file) {
                prop_assert_ne!(t_states, 0);
            }
        }
    }

    #[test]
    fn random_bytes_are_not_a_tape(mut state in 1..u64::MAX, len in 1..70_000_usize) {
        let file = Vec::from_iter((0..len).map(|_| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (state >> 56) as u8
        }));
        prop_assert_eq!(Format::of(&file), None);
    }
}
