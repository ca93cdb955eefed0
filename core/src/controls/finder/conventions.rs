//! Which keys games usually give to which roles.

use crate::{Key, Key::*};

/// What takes the entry at a menu's cursor.
pub const CHOOSERS: [Key; 5] = [Fire, Enter, Space, Digit0, M];
/// The Kempston, the two Sinclair sticks and the cursor stick.
pub const STICKS: [[Key; 5]; 4] = [
    [Left, Right, Up, Down, Fire],
    [Digit6, Digit7, Digit9, Digit8, Digit0],
    [Digit1, Digit2, Digit4, Digit3, Digit5],
    [Digit5, Digit8, Digit7, Digit6, Digit0],
];
/// Keys that often go together.
pub const KEY_SETS: [[Key; 5]; 2] = [[O, P, Q, A, Space], [Q, W, R, E, T]];
/// The commonest first.
const ACROSS: [(Key, Key); 9] = [
    (O, P),
    (Z, X),
    (Q, W),
    (N, M),
    (K, L),
    (I, P),
    (A, D),
    (I, O),
    (Caps, Z),
];
const UP_AND_DOWN: [(Key, Key); 15] = [
    (Q, A),
    (A, Z),
    (P, L),
    (K, M),
    (O, K),
    (W, S),
    (Q, Z),
    (W, X),
    (R, E),
    (Digit9, Digit8),
    (Digit7, Digit6),
    (Digit2, W),
    (Digit1, Q),
    (L, Sym),
    (O, P),
];
const FIRES: [Key; 10] = [Space, M, Digit0, Enter, N, Sym, Caps, Z, B, X];

/// Where a key is on the keyboard: its row from the top, and its place from the left.
fn place(key: Key) -> (i32, i32) {
    let (half_row, bit) = (key as i32 / 5, key as i32 % 5);
    if half_row < 4 {
        (3 - half_row, bit)
    } else {
        (half_row - 4, 9 - bit)
    }
}

fn rank<T: PartialEq>(list: &[T], item: T) -> Option<i32> {
    list.iter()
        .position(|listed| *listed == item)
        .map(|index| index as i32)
}

/// A score for how usual these are as left and right.
pub fn across(left: Key, right: Key) -> i32 {
    let ((row, column), (other_row, other_column)) = (place(left), place(right));
    match (
        rank(&STICKS.map(|stick| (stick[0], stick[1])), (left, right)),
        rank(&ACROSS, (left, right)),
    ) {
        (Some(0), _) => 300,
        _ if left >= Right || right >= Right => -200,
        (Some(rank), _) => 50 - rank,
        (_, Some(rank)) => 55 - 2 * rank,
        _ if row != other_row && column.abs_diff(other_column) <= 1 => -20,
        _ if row == other_row && column + 1 == other_column => 30,
        _ if row == other_row && column < other_column => 15,
        _ => 0,
    }
}

/// The same for up and down.
pub fn up_and_down(up: Key, down: Key) -> i32 {
    let ((row, column), (other_row, other_column)) = (place(up), place(down));
    match rank(&UP_AND_DOWN, (up, down)) {
        Some(rank) => 60 - rank,
        _ if row < other_row && (column - other_column).abs() <= 1 => 25,
        _ if row < other_row => 5,
        _ => 0,
    }
}

/// The same for fire.
pub fn fire(key: Key) -> i32 {
    rank(&FIRES, key).map_or(0, |rank| 30 - 2 * rank)
}

pub fn is_usual_across(left: Key, right: Key) -> bool {
    across(left, right) >= 35
}

pub fn is_usual_up_and_down(up: Key, down: Key) -> bool {
    UP_AND_DOWN.contains(&(up, down)) && !is_usual_across(up, down)
}

pub fn is_on_bottom_row(key: Key) -> bool {
    place(key).0 == 3
}
