//! Gives keys their roles. What they were seen to do comes first, and convention settles the rest.

use super::{
    control_byte::ControlByte,
    conventions::{self, KEY_SETS, STICKS},
    evidence::{Evidence, WAYS},
    left_right,
};
use crate::{Key, Key::*, Keys};
use alloc::vec::Vec;

/// Left, right, up, down and fire.
pub type Layout = [Option<Key>; 5];

/// The likeliest roles.
pub fn choose(all: &[Evidence]) -> Layout {
    let control_bytes = ControlByte::find(all);
    let mut pairs = left_right::pairs(all, &control_bytes);
    pairs.sort_by_key(|(score, ..)| -score);
    let likeliest = pairs.iter().take(6).filter(|(score, ..)| *score > 30);
    let with_pairs = likeliest.map(|&(score, left, right)| {
        let (rest, layout) = complete(all, &control_bytes, Some((left, right)));
        (3 * score / 2 + rest, layout)
    });
    let layouts = with_pairs.chain([complete(all, &control_bytes, None)]);
    layouts
        .min_by_key(|(score, _)| -score)
        .map_or([None; 5], |(_, layout)| layout)
}

/// The best up, down and fire to go with a left and a right.
fn complete(
    all: &[Evidence],
    control_bytes: &[ControlByte],
    across: Option<(&Evidence, &Evidence)>,
) -> (i32, Layout) {
    let rest = OtherKeys::new(all, control_bytes, across);
    let mut ups_and_downs = rest.ups_and_downs();
    ups_and_downs.sort_by_key(|(score, ..)| -score);
    let key = |it: Option<&Evidence>| it.map(|it| it.key);
    let (left, right) = across.unzip();
    let with_fire = |&(score, up, down): &UpAndDown<'_>| {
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
    let layouts = ups_and_downs.iter().take(24).map(with_fire);
    layouts.min_by_key(|(score, _)| -score).unwrap_or_default()
}

/// A score, an up and a down.
type UpAndDown<'a> = (i32, Option<&'a Evidence>, Option<&'a Evidence>);

/// What is left once left and right are chosen.
struct OtherKeys<'a> {
    keys: Vec<&'a Evidence>,
    /// The stick that they are on.
    stick: Option<[Key; 5]>,
    /// The keys that usually go with them.
    usual: [Option<Key>; 5],
    /// Left and right.
    across: Vec<Key>,
    /// The bytes in which they have neighbouring bits.
    control_bytes: Vec<ControlByte>,
    /// The keys that act on something other than what they do.
    apart: Keys,
    /// Whether they turn the player round, so that up is whatever goes forward.
    turns: bool,
}

impl<'a> OtherKeys<'a> {
    fn new(
        all: &'a [Evidence],
        control_bytes: &[ControlByte],
        pair: Option<(&Evidence, &Evidence)>,
    ) -> Self {
        let pair = pair.map_or(Vec::new(), |(left, right)| Vec::from([left, right]));
        let across: Vec<_> = pair.iter().map(|it| it.key).collect();
        let goes = |key, way| {
            let fits = |it: &Evidence| it.is_visible() && (key >= Right || it.heading(way) > 0);
            all.iter().any(|it| it.key == key && fits(it))
        };
        let is_for = |set: &[Key; 5]| match across.is_empty() {
            true => goes(set[2], (0, -1)) && goes(set[3], (0, 1)),
            false => set[..2] == across,
        };
        let stick = STICKS.into_iter().find(is_for);
        let has_pair = |byte: &&ControlByte| !across.is_empty() && byte.has_in_a_row(&across);
        let control_bytes: Vec<_> = control_bytes.iter().filter(has_pair).copied().collect();
        let gathered: Keys = control_bytes.iter().map(ControlByte::keys).collect();
        let is_free = |it: &&Evidence| {
            let is_taken = pair.iter().any(|taken| it.does_the_same(taken));
            // A player who must first turn round does the same for any direction.
            let is_on_stick = stick.is_some_and(|stick| stick[2..].contains(&it.key));
            // An unused key can be no control, and leaving those out keeps a slice short.
            is_on_stick || !is_taken && (it.presence() > -20 || gathered.contains(it.key))
        };
        let keys: Vec<_> = all.iter().filter(is_free).collect();
        let apart = keys.iter().filter(|it| it.is_apart_from(&pair));
        Self {
            apart: apart.map(|it| it.key).collect(),
            keys,
            stick,
            usual: stick
                .or(KEY_SETS.into_iter().find(is_for))
                .map_or([None; 5], |set| set.map(Some)),
            across,
            control_bytes,
            turns: !pair.is_empty() && pair.iter().zip(WAYS).all(|(it, way)| it.turns(way)),
        }
    }

    fn is_on_stick(&self, it: &Evidence) -> bool {
        self.stick.is_some_and(|stick| stick.contains(&it.key))
    }

    /// The bytes in which the game gathers these next to left and right.
    fn bytes_gathering(&self, others: &[Key]) -> impl Iterator<Item = &ControlByte> {
        let keys = [&self.across, others].concat();
        (self.control_bytes.iter()).filter(move |byte| byte.has_in_a_row(&keys))
    }

    /// How well a key fits a role, whichever way it moves things. Being seen counts up to `most`.
    fn fit(&self, it: &Evidence, role: usize, most: i32) -> i32 {
        let is_usual = self.usual[role] == Some(it.key);
        let is_gathered = (self.control_bytes.iter()).any(|byte| byte.keys().contains(it.key));
        let presence = match it.interrupts {
            // Fire may open a menu of the game's own.
            true if is_usual && self.stick.is_some() => -20,
            true if is_gathered && (!it.is_abrupt || it.opens_a_page()) => -20,
            false if is_gathered => it.presence().clamp(5, most) + 10,
            false if self.apart.contains(it.key) && role < 4 => it.presence().min(0),
            _ => it.presence().min(most),
        };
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

    /// How well what a key does to the player fits up or down.
    fn heading(&self, it: &Evidence, way: (i32, i32)) -> i32 {
        let heading = it.heading(way);
        match it {
            _ if self.apart.contains(it.key) => 0,
            _ if self.turns && it.walks() => heading.max(-60 * way.1.min(0)),
            _ if it.shoots() && heading < 10 => heading - 60,
            _ => heading,
        }
    }

    fn ups_and_downs(&self) -> Vec<UpAndDown<'a>> {
        let scored = |role, way| -> Vec<_> {
            self.keys
                .iter()
                .map(|&it| (self.fit(it, role, 10) + self.heading(it, way) - 18, it))
                .filter(|(score, _)| *score > -60)
                .collect()
        };
        let (ups, downs) = (scored(2, (0, -1)), scored(3, (0, 1)));
        let mut ups_and_downs = Vec::from([(0, None, None)]);
        for &(score, up) in &ups {
            // Such a key is more often jump or a shot upwards, with other keys for up and down.
            let is_doubtful = up.is_placed_for_fire() && !self.is_on_stick(up);
            let doubt = if is_doubtful {
                up.heading((0, -1)).max(0) * 2 / 3
            } else {
                0
            };
            ups_and_downs.push((score - 4 - doubt, Some(up), None));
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
                ups_and_downs.push((
                    score + other + self.pairing(up, down) - doubt - 10 - 20 * i32::from(is_break),
                    Some(up),
                    Some(down),
                ));
            }
        }
        ups_and_downs.extend(
            downs
                .iter()
                .map(|&(score, down)| (score - 40, None, Some(down))),
        );
        ups_and_downs
    }

    /// How well two keys go together as up and down.
    fn pairing(&self, up: &Evidence, down: &Evidence) -> i32 {
        let keys = [up.key, down.key];
        let gathered = match self.across[..] {
            [left, right] => (self.bytes_gathering(&keys))
                .filter(|byte| byte.has_in_a_row(&keys))
                .map(|byte| {
                    40 + 20 * i32::from(byte.is_like_kempston([left, right, up.key, down.key]))
                })
                .max(),
            _ => None,
        };
        let is_apart = keys.iter().any(|&key| self.apart.contains(key));
        let parting = if is_apart {
            0
        } else {
            up.parting(down, (0, 1))
        };
        parting + conventions::up_and_down(up.key, down.key) + gathered.unwrap_or(0)
    }

    fn fire(&self, taken: [Option<&Evidence>; 2], must_shoot: bool) -> Option<(i32, Key)> {
        let is_free = |it: &Evidence| !taken.iter().flatten().any(|taken| it.does_the_same(taken));
        let may_be = |it: &&&Evidence| {
            self.stick.is_some_and(|stick| stick[4] == it.key)
                || is_free(it) && (it.shoots() || !must_shoot && self.stick != Some(STICKS[0]))
        };
        let score = |it: &Evidence| {
            let keys: Vec<_> = taken
                .iter()
                .flatten()
                .chain([&it])
                .map(|it| it.key)
                .collect();
            let stray = match self.apart.contains(it.key) && self.usual[4] != Some(it.key) {
                true if it.rises() || it.walks() => 60,
                true => 30,
                false => 0,
            };
            let is_gathered = self.bytes_gathering(&keys).next().is_some();
            self.fit(it, 4, 25) + it.firing() + 20 * i32::from(is_gathered) - stray
        };
        let fires = self
            .keys
            .iter()
            .filter(may_be)
            .map(|it| (score(it), it.key));
        fires
            .filter(|(score, _)| *score > 0)
            .min_by_key(|(score, _)| -score)
    }
}
