use std::vec;

use super::*;
use crate::tape::Cursor;

fn jump(distance: i16) -> Vec<u8> {
    block(0x23, &[distance as u16])
}

fn select(distance: i16) -> Vec<u8> {
    [
        vec![0x28, 5, 0, 1],
        words(&[distance as u16]),
        vec![1, b'A'],
    ]
    .concat()
}

#[test]
fn a_loop_plays_its_blocks_that_many_times() {
    let looped = |times| lengths(&tzx(&[block(0x24, &[times]), beep(1), vec![0x25], beep(2)]));
    assert_eq!(looped(3), [1, 1, 1, 2]);
    assert_eq!(looped(0), [1, 2]);
}

#[test]
fn jumps_go_forwards_and_backwards() {
    let tape = tzx(&[jump(3), beep(2), jump(3), beep(1), jump(-3), beep(3)]);
    assert_eq!(lengths(&tape), [1, 2, 3]);
}

#[test]
fn calls_return_in_turn_and_may_be_inside_a_loop() {
    let (call, ret) = (block(0x26, &[2, 6, 4]), vec![0x27]);
    let main = [block(0x24, &[2]), call, vec![0x25], beep(3), jump(5)];
    let called = [beep(2), ret.clone(), beep(1), ret];
    let tape = tzx(&[main.as_slice(), &called].concat());
    assert_eq!(lengths(&tape), [1, 2, 1, 2, 3]);
    assert_eq!(Tape::new(&tape).unwrap().damage(), None);
}

#[test]
fn a_menu_takes_its_first_entry_unless_that_goes_back() {
    assert_eq!(lengths(&tzx(&[select(2), beep(1), beep(2)])), [2]);
    assert_eq!(lengths(&tzx(&[beep(1), select(-1), beep(2)])), [1, 2]);
}

#[test]
fn a_jump_off_the_tape_ends_it_with_damage() {
    for distance in [-2, 3] {
        let file = tzx(&[beep(1), jump(distance), beep(2)]);
        assert_eq!(lengths(&file), [1]);
        let damage = Tape::new(&file).unwrap().damage();
        assert_eq!(damage, Some(damaged(1, 15, Damage::BadTarget)));
    }
}

#[test]
fn looping_for_ever_without_a_pulse_is_an_error() {
    let silent = [block(0x20, &[100]), block(0x20, &[0]), block(0x12, &[0, 9])];
    for body in silent {
        let offset = 15 + body.len();
        let error = Tape::new(&tzx(&[beep(1), body, jump(-1)])).unwrap_err();
        assert_eq!(error, damaged(2, offset, Damage::EndlessLoop));
    }
    let calls_itself = tzx(&[block(0x26, &[1, 0])]);
    let error = Tape::new(&calls_itself).unwrap_err();
    assert_eq!(error, damaged(0, 10, Damage::EndlessLoop));
}

#[test]
fn a_cursor_gives_up_on_a_tape_that_spins() {
    assert_eq!({ Cursor::START }.next(&tzx(&[jump(0)])), Signal::End);
}

#[test]
fn looping_for_ever_with_sound_is_allowed() {
    let file = tzx(&[beep(1), jump(-1)]);
    let tape = Tape::new(&file).unwrap();
    assert!(tape.is_endless());
    assert_eq!(tape.signals().nth(1001), Some(high(1)));
}

#[test]
fn a_long_loop_around_many_silent_blocks_is_refused() {
    let body = vec![0x22; 1000];
    let file = tzx(&[block(0x24, &[u16::MAX]), beep(1), body, vec![0x25]]);
    let cause = match Tape::new(&file) {
        Err(TapeError::Damaged { cause, .. }) => Some(cause),
        _ => None,
    };
    assert_eq!(cause, Some(Damage::Tangled));
}

#[test]
fn a_cursor_starts_at_any_block_and_knows_where_it_is() {
    let tape = tzx(&[beep(1), vec![0x22], beep(2)]);
    let mut cursor = Cursor::at_block(&tape, 1);
    assert_eq!((cursor.next(&tape), cursor.block()), (low(2), 2));
    let mut past = Cursor::at_block(&tape, usize::MAX);
    assert_eq!((past.next(&tape), past.block()), (Signal::End, 3));
}

#[test]
fn the_start_is_stored_as_zeros() {
    assert_eq!(Cursor::START.to_bytes(), [0; Cursor::ENCODED_LEN]);
}
