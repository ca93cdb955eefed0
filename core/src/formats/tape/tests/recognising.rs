use std::vec;

use super::*;
use crate::tape::Format;

fn whole() -> Vec<u8> {
    tap(&[&header(4), &framed(b"data")])
}

fn damage(file: &[u8]) -> Option<TapeError> {
    Tape::new(file).unwrap().damage()
}

#[test]
fn a_tap_cut_anywhere_after_its_first_bytes_is_a_damaged_tape() {
    for len in 4..21 {
        let expected = damaged(0, 0, Damage::CutShort);
        assert_eq!(damage(&whole()[..len]), Some(expected));
    }
    for len in 22..whole().len() {
        let expected = damaged(1, 21, Damage::CutShort);
        assert_eq!(damage(&whole()[..len]), Some(expected));
    }
}

#[test]
fn a_tap_with_any_byte_of_its_data_wrong_has_a_bad_checksum() {
    for (block, offset, data) in [(0, 0, 4..21), (1, 21, 24..29)] {
        for at in data {
            let mut file = whole();
            file[at] ^= 0x10;
            let expected = damaged(block, offset, Damage::BadChecksum);
            assert_eq!(damage(&file), Some(expected));
        }
    }
}

#[test]
fn taps_without_headers_are_recognised() {
    let files = [
        tap(&[&framed(b"alone")]),
        tap(&[b"\xFFwrong sum"]),
        tap(&[&[], &framed(&[0; 100])]),
        tap(&[&[7, 1, 6], &[9, 1, 8]]),
        [tap(&[&framed(b"then junk")]), vec![0x1A; 99]].concat(),
    ];
    for file in files {
        assert_eq!(Format::of(&file), Some(Format::Tap), "{file:?}");
    }
}

#[test]
fn text_and_blank_memory_are_not_tapes() {
    let text = "A read-me file, as found beside a tape.\r\n".repeat(3000);
    let blank_screen = [vec![0; 6144], vec![0x38; 768]].concat();
    let fills = [0, 0x02, 0x13, 0x20, 0xFF].map(|byte| vec![byte; 49_179]);
    for file in fills.into_iter().chain([text.into_bytes(), blank_screen]) {
        for len in [2, 4, 21, 6912, 49_179] {
            let file = &file[..len.min(file.len())];
            assert_eq!(Tape::new(file).unwrap_err(), TapeError::NotATape);
        }
    }
}

#[test]
fn a_loaders_own_checksum_is_not_damage() {
    assert_eq!(damage(&[whole(), tap(&[b"\x88custom"])].concat()), None);
}

#[test]
fn unusable_files_are_refused_with_their_cause() {
    let version = |format, major| TapeError::Version { format, major };
    let cases = [
        (vec![], TapeError::Empty),
        (vec![0; Tape::MAX_LEN + 1], TapeError::TooLarge),
        (b"ZXTape!\x1A\x02\x00".to_vec(), version(Format::Tzx, 2)),
        (b"PZXT\x02\0\0\0\x03\0".to_vec(), version(Format::Pzx, 3)),
        (tzx(&[vec![0x30, 1, b'!']]), TapeError::NoSound),
        (tzx(&[vec![0x11, 1, 2]]), damaged(0, 10, Damage::CutShort)),
        (csw2(0, 1, 1, &[1]), damaged(0, 0, Damage::Malformed)),
    ];
    for (file, error) in cases {
        assert_eq!(Tape::new(&file).unwrap_err(), error);
    }
}

#[test]
fn a_malformed_block_is_an_error_among_the_blocks_and_is_played_past() {
    let file = tzx(&[sized(0x19, &[0; 3]), beep(5)]);
    let tape = Tape::new(&file).unwrap();
    let errors = Vec::from_iter(tape.blocks().map(Result::err));
    assert_eq!(errors, [Some(damaged(0, 10, Damage::Malformed)), None]);
    assert_eq!(lengths(&file), [5]);
}
