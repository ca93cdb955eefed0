//! Gives keys their roles. What they were seen to do comes first, and custom settles the rest.

use super::{
    custom::{self, KEY_SETS, STICKS},
    evidence::Evidence,
};
use crate::{Key, Key::*, Keys};
use alloc::vec::Vec;

/// Left, right, up, down and fire.
pub type Layout = [Option<Key>; 5];

/// How far the change of one key lies from that of another, as a score for a direction.
fn parting(from: &Evidence, to: &Evidence, (x, y): (i32, i32)) -> i32 {
    let middles = from.motions.iter().zip(&to.motions);
    let fits: Vec<_> = middles
        .filter_map(|(from, to)| from.as_ref()?.middle.zip(to.as_ref()?.middle))
        .map(|(from, to)| {
            let (right, down) = (to.0 - from.0, to.1 - from.1);
            let (along, aside) = (right * x + down * y, (right * y + down * x).abs());
            30 * along / (along.abs() + aside + 10)
        })
        .collect();
    fits.iter().sum::<i32>() / fits.len().max(1) as i32
}

/// The keys that set other bits of a byte in which `left` and `right` set one each. Many games
/// gather their controls so, even those that do nothing just now. A copy of a half-row is no such byte.
fn gathered_with(left: &Evidence, right: &Evidence, all: &[Evidence]) -> Keys {
    let is_shared = |&&(address, bit): &&(u16, u8)| {
        right
            .flags
            .iter()
            .any(|flag| flag.0 == address && flag.1 != bit)
    };
    let setters = |&(address, _): &(u16, u8)| -> Keys {
        let sets = |evidence: &&Evidence| evidence.flags.iter().any(|flag| flag.0 == address);
        all.iter()
            .filter(sets)
            .map(|evidence| evidence.key)
            .collect()
    };
    let is_gathering = |keys: &Keys| {
        keys.iter().count() <= 10 && keys.iter().any(|key| key as u8 / 5 != left.key as u8 / 5)
    };
    left.flags
        .iter()
        .filter(is_shared)
        .take(16)
        .map(setters)
        .filter(is_gathering)
        .collect()
}

/// The likeliest roles.
pub fn choose(all: &[Evidence]) -> Layout {
    let headings: Vec<_> = all
        .iter()
        .map(|it| (it.heading((-1, 0)), it.heading((1, 0))))
        .collect();
    let is_used = |key: &Key| {
        all.iter()
            .any(|it| it.key == *key && it.code > 0 && !it.interrupts)
    };
    let is_seen = |key: &Key| all.iter().any(|it| it.key == *key && it.is_visible());
    let is_whole = |set: &[Key; 5]| set[..4].iter().all(is_used) && set[..4].iter().any(is_seen);
    let whole_sets: Vec<_> = KEY_SETS
        .into_iter()
        .chain([STICKS[1], STICKS[3]])
        .filter(is_whole)
        .collect();
    let mut pairs = Vec::new();
    let used = || {
        all.iter()
            .zip(&headings)
            .filter(|(it, _)| it.presence() > -20 || it.is_visible())
    };
    for (left, (leftward, _)) in used() {
        for (right, (_, rightward)) in used() {
            let is_whole_set = whole_sets
                .iter()
                .any(|set| set[..2] == [left.key, right.key]);
            if (left.is_visible() || right.is_visible() || is_whole_set)
                && !left.does_the_same(right)
            {
                let seen = left.presence()
                    + right.presence()
                    + leftward
                    + rightward
                    + parting(left, right, (1, 0));
                pairs.push((
                    seen + custom::across(left.key, right.key) + 30 * i32::from(is_whole_set),
                    left,
                    right,
                ));
            }
        }
    }
    pairs.sort_by_key(|(score, ..)| -score);
    let across =
        pairs
            .iter()
            .take(6)
            .filter(|(score, ..)| *score > 30)
            .map(|&(score, left, right)| {
                let (rest, layout) = complete(all, Some((left, right)));
                (3 * score / 2 + rest, layout)
            });
    let layouts = across.chain([complete(all, None)]);
    layouts
        .min_by_key(|(score, _)| -score)
        .map_or([None; 5], |(_, layout)| layout)
}

/// The best up, down and fire to go with a left and a right.
fn complete(all: &[Evidence], across: Option<(&Evidence, &Evidence)>) -> (i32, Layout) {
    let rest = Rest::new(all, across);
    let mut uprights = rest.uprights();
    uprights.sort_by_key(|(score, ..)| -score);
    let key = |it: Option<&Evidence>| it.map(|it| it.key);
    let (left, right) = across.unzip();
    let with_fire = |&(score, up, down): &Upright<'_>| {
        let jump = up.filter(|up| {
            up.rises() && (up.twin == Space || down.is_none_or(|down| down.heading((0, 1)) < 30))
        });
        let only_jumps = down.is_none()
            && jump.is_some_and(|jump| jump.is_placed_for_fire() && !rest.is_on_stick(jump));
        let (fire_score, fire) = rest.fire([up, down], only_jumps).unzip();
        let is_jump = only_jumps && fire.is_none();
        let fire = fire.or(jump.map(|jump| jump.twin));
        (
            score + fire_score.unwrap_or(0),
            [
                key(left),
                key(right),
                key(up).filter(|_| !is_jump),
                key(down),
                fire,
            ],
        )
    };
    let layouts = uprights.iter().take(24).map(with_fire);
    layouts.min_by_key(|(score, _)| -score).unwrap_or_default()
}

/// A score, an up and a down.
type Upright<'a> = (i32, Option<&'a Evidence>, Option<&'a Evidence>);

/// What is left once left and right are chosen.
struct Rest<'a> {
    keys: Vec<&'a Evidence>,
    /// The stick that they are on.
    stick: Option<[Key; 5]>,
    /// The keys that usually go with them.
    usual: [Option<Key>; 5],
    gathered: Keys,
}

impl<'a> Rest<'a> {
    fn new(all: &'a [Evidence], across: Option<(&Evidence, &Evidence)>) -> Self {
        let is_seen = |key| all.iter().any(|it| it.key == key && it.is_visible());
        let is_for = |set: &[Key; 5]| match across {
            Some((left, right)) => set[..2] == [left.key, right.key],
            None => is_seen(set[2]) && is_seen(set[3]),
        };
        let stick = STICKS.into_iter().find(is_for);
        let gathered = across.map_or(Keys::NONE, |(left, right)| gathered_with(left, right, all));
        let is_free = |it: &&Evidence| {
            let is_taken = across
                .is_some_and(|(left, right)| it.does_the_same(left) || it.does_the_same(right));
            // A player who must first turn round does the same for any direction.
            let is_on_stick = stick.is_some_and(|stick| stick[2..].contains(&it.key));
            // An unused key can be no control, and leaving those out keeps a slice short.
            is_on_stick || !is_taken && (it.presence() > -20 || gathered.contains(it.key))
        };
        Self {
            keys: all.iter().filter(is_free).collect(),
            stick,
            usual: stick
                .or(KEY_SETS.into_iter().find(is_for))
                .map_or([None; 5], |set| set.map(Some)),
            gathered,
        }
    }

    fn is_on_stick(&self, it: &Evidence) -> bool {
        self.stick.is_some_and(|stick| stick.contains(&it.key))
    }

    /// How well a key fits a role, whichever way it moves things. Being seen counts up to `most`.
    fn fit(&self, it: &Evidence, role: usize, most: i32) -> i32 {
        let presence = match self.gathered.contains(it.key) && !it.interrupts {
            true => it.presence().clamp(5, most) + 10,
            false => it.presence().min(most),
        };
        let is_usual = self.usual[role] == Some(it.key);
        presence
            + match self.stick.map(|stick| stick[0] == Left) {
                Some(true) if is_usual => 300,
                Some(true) if role < 4 || self.keys.iter().any(|it| it.key == Fire) => -500,
                Some(false) if is_usual => 75,
                Some(_) => -45,
                None if it.key >= Right && role < 4 => -50,
                None if is_usual && it.key == Space => 10,
                None => 28 * i32::from(is_usual && it.code > 0),
            }
    }

    fn uprights(&self) -> Vec<Upright<'a>> {
        let scored = |role, way| -> Vec<_> {
            self.keys
                .iter()
                .map(|&it| (self.fit(it, role, 10) + it.heading(way) - 18, it))
                .collect()
        };
        let (mut ups, mut downs) = (scored(2, (0, -1)), scored(3, (0, 1)));
        ups.retain(|(score, _)| *score > -60);
        downs.retain(|(score, _)| *score > -60);
        let mut uprights = Vec::from([(0, None, None)]);
        for &(score, up) in &ups {
            // Such a key is more often jump or a shot upwards, with other keys for up and down.
            let is_doubtful = up.is_placed_for_fire() && !self.is_on_stick(up);
            let doubt = if is_doubtful {
                up.heading((0, -1)).max(0) * 2 / 3
            } else {
                0
            };
            uprights.push((score - 4 - doubt, Some(up), None));
            for &(other, down) in downs.iter().filter(|(_, down)| {
                !down.does_the_same(up)
                    || self.is_on_stick(up) && self.is_on_stick(down) && up.key != down.key
            }) {
                let doubt = if down.heading((0, 1)) > 55 {
                    0
                } else {
                    3 * doubt
                };
                let is_break = down.key == Caps && !down.is_visible();
                let pairing = parting(up, down, (0, 1)) + custom::up_and_down(up.key, down.key);
                uprights.push((
                    score + other + pairing - doubt - 10 - 20 * i32::from(is_break),
                    Some(up),
                    Some(down),
                ));
            }
        }
        uprights.extend(
            downs
                .iter()
                .map(|&(score, down)| (score - 40, None, Some(down))),
        );
        uprights
    }

    fn fire(&self, taken: [Option<&Evidence>; 2], must_shoot: bool) -> Option<(i32, Key)> {
        let is_free = |it: &Evidence| !taken.iter().flatten().any(|taken| it.does_the_same(taken));
        let may_be = |it: &&&Evidence| {
            self.stick.is_some_and(|stick| stick[4] == it.key)
                || is_free(it) && (it.shoots() || !must_shoot && self.stick != Some(STICKS[0]))
        };
        let fires = self
            .keys
            .iter()
            .filter(may_be)
            .map(|it| (self.fit(it, 4, 25) + it.firing(), it.key));
        fires
            .filter(|(score, _)| *score > 0)
            .min_by_key(|(score, _)| -score)
    }
}
