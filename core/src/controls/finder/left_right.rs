//! Scores pairs of keys as left and right.

use super::{
    control_byte::ControlByte,
    conventions::{self, KEY_SETS, STICKS},
    evidence::{Evidence, WAYS},
};
use crate::Key;
use alloc::vec::Vec;

/// Each left and right that there may be, with a score.
pub fn pairs<'a>(
    all: &'a [Evidence],
    control_bytes: &[ControlByte],
) -> Vec<(i32, &'a Evidence, &'a Evidence)> {
    // Keys 1 to 4 are more often an inventory than a stick.
    let sets = KEY_SETS
        .into_iter()
        .chain([STICKS[0], STICKS[1], STICKS[3]]);
    let whole_sets: Vec<_> = sets.filter(|set| is_whole(all, set)).collect();
    let used: Vec<_> = (all.iter().filter(|it| it.code > 0 || it.presence() > -20))
        .map(|it| (it, it.heading(WAYS[0]), it.heading(WAYS[1])))
        .collect();
    let mut pairs = Vec::new();
    for &(left, leftward, _) in &used {
        for &(right, _, rightward) in &used {
            let is_whole_set = whole_sets
                .iter()
                .any(|set| set[..2] == [left.key, right.key]);
            let score = score(left, right, is_whole_set, control_bytes);
            pairs.extend(score.map(|score| (score + leftward + rightward, left, right)));
        }
    }
    pairs
}

/// Whether each direction of a usual set has a use of its own.
fn is_whole(all: &[Evidence], set: &[Key; 5]) -> bool {
    let is_used = |it: &&Evidence| set[..4].contains(&it.key) && it.code > 0;
    let keys: Vec<_> = all.iter().filter(is_used).collect();
    let twins = |it: &Evidence| keys.iter().filter(|other| it.does_the_same(other)).count();
    keys.len() == 4
        && keys.iter().any(|it| it.is_visible())
        && (set[0] == Key::Left || keys.iter().filter(|it| twins(it) == 1).count() >= 2)
}

/// All but which way each key travels.
fn score(
    left: &Evidence,
    right: &Evidence,
    is_whole_set: bool,
    control_bytes: &[ControlByte],
) -> Option<i32> {
    let keys = [left.key, right.key];
    let is_usual = conventions::is_usual_across(left.key, right.key);
    let is_gathered = control_bytes.iter().any(|byte| byte.has_as_pair(keys));
    // A ship that drifts looks much the same whichever way it turns.
    let is_known = is_usual && control_bytes.iter().any(|byte| byte.has_in_a_row(&keys));
    let is_seen = left.is_visible() || right.is_visible();
    if !is_known && (!is_seen && !is_whole_set || left.does_the_same(right)) {
        return None;
    }
    // A step may end a life, or turn the page of a map.
    let presence = |it: &Evidence| match it.interrupts {
        true if is_whole_set || is_gathered || is_usual && !it.is_abrupt => 0,
        _ => it.presence(),
    };
    let together = match left.is_apart_from(&[right]) {
        true => -40,
        false if left.turns(WAYS[0]) && right.turns(WAYS[1]) => 0,
        false => left.parting(right, WAYS[1]),
    };
    let habit = conventions::across(left.key, right.key)
        + 50 * i32::from(is_whole_set)
        + 20 * i32::from(is_gathered || is_known);
    Some(presence(left) + presence(right) + together + habit)
}
