//! Gives keys their roles. What they were seen to do comes first, and custom settles the rest.

use super::{motion::Motion, survey::Survey};
use crate::{Key, Key::*, Keys};
use alloc::vec::Vec;

/// Left, right, up, down and fire.
pub type Layout = [Option<Key>; 5];

/// The Kempston, the two Sinclair sticks and the cursor stick.
const STICKS: [[Key; 5]; 4] = [
    [Left, Right, Up, Down, Fire],
    [Digit6, Digit7, Digit9, Digit8, Digit0],
    [Digit1, Digit2, Digit4, Digit3, Digit5],
    [Digit5, Digit8, Digit7, Digit6, Digit0],
];
const KEY_SETS: [[Key; 5]; 2] = [[O, P, Q, A, Space], [Q, W, R, E, T]];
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

/// What the surveys showed of a key.
#[derive(Clone, Debug)]
pub struct Evidence {
    pub key: Key,
    /// One for each survey, where it had a trial that stayed in the game.
    pub motions: Vec<Option<Motion>>,
    /// The most instructions of its own that it ran.
    pub code: u32,
    pub flags: Vec<(u16, u8)>,
    /// Whether it stopped the game, or left it, whenever it was answered.
    pub interrupts: bool,
    is_scanned: bool,
    /// Whether other keys were seen to steer only while this was held.
    is_throttle: bool,
    /// The likeliest for fire of the keys that do as this does.
    twin: Key,
}

impl Evidence {
    /// Of every key that was noticed.
    pub fn gather(surveys: &[Survey]) -> Vec<Self> {
        let keys: Keys = surveys
            .iter()
            .flat_map(|survey| &survey.trials)
            .map(|trial| trial.key)
            .collect();
        let of = |key| {
            let trials = || surveys.iter().filter_map(move |survey| survey.trial(key));
            let answered = || trials().filter(|trial| trial.is_answered());
            let motion = |survey: &Survey| {
                survey
                    .trial(key)
                    .filter(|trial| !trial.stalls)
                    .map(|trial| Motion {
                        travel: if trial.leaves {
                            (0, 0)
                        } else {
                            trial.motion.travel
                        },
                        ..trial.motion
                    })
            };
            Self {
                key,
                motions: surveys.iter().map(motion).collect(),
                code: trials()
                    .map(|trial| trial.own_code.len())
                    .max()
                    .unwrap_or(0),
                flags: trials().flat_map(|trial| trial.flags.clone()).collect(),
                interrupts: answered().count() > 0
                    && answered().all(|trial| trial.leaves || trial.stalls),
                is_scanned: surveys.iter().any(|survey| survey.scans_all)
                    && !STICKS[0].contains(&key),
                is_throttle: surveys.iter().any(|survey| survey.base().contains(key)),
                twin: key,
            }
        };
        let mut all: Vec<_> = keys.iter().map(of).collect();
        // Where sprites move, a change of colour alone is on a panel.
        if all
            .iter()
            .flat_map(Self::seen)
            .any(|motion| motion.has_pixels && motion.is_lasting && motion.steps >= 3)
        {
            let motions = all
                .iter_mut()
                .flat_map(|it| it.motions.iter_mut().flatten());
            motions
                .filter(|motion| !motion.has_pixels)
                .for_each(|motion| motion.travel = (0, 0));
        }
        for index in 0..all.len() {
            let twins = all
                .iter()
                .filter(|it| it.does_the_same(&all[index]) && it.key < Right)
                .map(|it| it.key);
            let twin = twins
                .filter_map(|key| Some((rank(&FIRES, key)?, key)))
                .min();
            all[index].twin = twin
                .filter(|_| all[index].key < Right)
                .map_or(all[index].key, |(_, key)| key);
        }
        all
    }

    pub fn seen(&self) -> impl Iterator<Item = &Motion> {
        self.motions
            .iter()
            .flatten()
            .filter(|motion| motion.is_visible())
    }

    pub fn is_visible(&self) -> bool {
        self.seen().next().is_some()
    }

    /// How sure it is that the key is a control at all.
    fn presence(&self) -> i32 {
        match self {
            _ if self.interrupts => -100,
            _ if self.seen().any(|motion| {
                motion.most_cells > 2 && self.code >= 10 || motion.is_lasting || motion.steps >= 4
            }) =>
            {
                20 + 5 * i32::from(self.code > 0)
            }
            _ if self.is_visible() => 10,
            _ if self.code > 0 => 5,
            _ if self.is_scanned => -45,
            _ => -5,
        }
    }

    /// From -100 to 100, for how well its travel fits a direction.
    pub fn heading(&self, (x, y): (i32, i32)) -> i32 {
        if self.is_throttle {
            return -60 * y;
        }
        let fits = || {
            self.seen()
                .map(|motion| motion.fit((x, y)))
                .filter(|fit| fit.abs() > 5)
        };
        // Later surveys begin with the player already moving or turning, so the first counts twice.
        let first = self.motions[0]
            .map(|motion| motion.fit((x, y)))
            .filter(|fit| fit.abs() > 5);
        fits().chain(first).sum::<i32>() * 2 / (2 * fits().chain(first).count() as i32).max(3)
    }

    /// The best that this and `other` showed in one survey of going one way and the opposite.
    pub fn opposition(&self, other: &Self, (x, y): (i32, i32)) -> i32 {
        let both = self
            .motions
            .iter()
            .zip(&other.motions)
            .filter_map(|(ours, theirs)| ours.zip(*theirs));
        let at_once = both.map(|(ours, theirs)| ours.fit((x, y)).min(theirs.fit((-x, -y))));
        at_once.fold(self.heading((x, y)).min(other.heading((-x, -y))), i32::max)
    }

    pub fn does_the_same(&self, other: &Self) -> bool {
        let both = self
            .motions
            .iter()
            .zip(&other.motions)
            .filter_map(|(ours, theirs)| ours.zip(*theirs));
        let seen: Vec<_> = both
            .filter(|(ours, theirs)| ours.is_visible() || theirs.is_visible())
            .collect();
        let same = seen
            .iter()
            .filter(|(ours, theirs)| ours.hash == theirs.hash)
            .count();
        let is_opposed = |(ours, theirs): &(Motion, Motion)| {
            (ours.travel.0 - theirs.travel.0).abs() + (ours.travel.1 - theirs.travel.1).abs() > 8
        };
        let is_alike = |(ours, theirs): &(Motion, Motion)| {
            ours.travel.0.abs_diff(theirs.travel.0) + ours.travel.1.abs_diff(theirs.travel.1) <= 3
                && ours.is_lasting == theirs.is_lasting
        };
        let goes = seen
            .iter()
            .any(|(ours, _)| ours.travel.0.abs() + ours.travel.1.abs() >= 10);
        self.key == other.key
            || goes && self.code.abs_diff(other.code) <= self.code / 8 && seen.iter().all(is_alike)
            || same > 0
                && (2 * same > seen.len()
                    || self.code.abs_diff(other.code) <= self.code / 8
                        && !seen.iter().any(is_opposed))
    }

    fn rises(&self) -> bool {
        self.seen().any(|motion| motion.is_jump) || self.heading((0, -1)) > 30
    }

    /// How well what it does fits fire.
    fn firing(&self) -> i32 {
        let shoots = self
            .seen()
            .any(|motion| !motion.is_lasting && motion.steps >= 2);
        let is_sweeping = self.is_visible() && self.seen().all(|motion| motion.most_cells > 300);
        // A shift that does nothing by itself is half of BREAK.
        let custom = rank(&FIRES, self.key).filter(|_| self.is_visible() || self.key != Caps);
        let work = (2 * (self.code + 1).ilog2() as i32).min(14) - 10;
        custom.map_or(0, |rank| 30 - 2 * rank)
            + work
            + 10 * i32::from(shoots || self.rises())
            + 15 * i32::from(self.shoots())
            - 25 * i32::from(is_sweeping)
    }

    /// Whether something flies from the player, who stays where it was.
    fn shoots(&self) -> bool {
        let flies = |motion: &Motion| {
            motion.steps >= 3
                && motion.most_cells < 60
                && motion.travel.0.abs() + motion.travel.1.abs() >= 12
        };
        self.code >= 5
            && self
                .seen()
                .any(|motion| !motion.is_lasting && flies(motion))
    }

    /// Whether it lies where fire usually does, under a thumb or at the edge.
    fn is_placed_for_fire(&self) -> bool {
        place(self.twin).0 == 3 || [Digit0, Enter].contains(&self.key)
    }
}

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

fn custom_across(left: Key, right: Key) -> i32 {
    let ((row, column), (other_row, other_column)) = (place(left), place(right));
    match (
        rank(&STICKS.map(|stick| (stick[0], stick[1])), (left, right)),
        rank(&ACROSS, (left, right)),
    ) {
        (Some(0), _) => 150,
        _ if left >= Right || right >= Right => -200,
        (Some(rank), _) => 50 - rank,
        (_, Some(rank)) => 55 - 2 * rank,
        _ if row == other_row && column + 1 == other_column => 30,
        _ if row == other_row && column < other_column => 15,
        _ => 0,
    }
}

fn custom_up_and_down(up: Key, down: Key) -> i32 {
    let ((row, column), (other_row, other_column)) = (place(up), place(down));
    match rank(&UP_AND_DOWN, (up, down)) {
        Some(rank) => 60 - rank,
        _ if row < other_row && (column - other_column).abs() <= 1 => 25,
        _ if row < other_row => 5,
        _ => 0,
    }
}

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
    let mut pairs = Vec::new();
    for (left, (leftward, _)) in all.iter().zip(&headings) {
        for (right, (_, rightward)) in all.iter().zip(&headings) {
            if (left.is_visible() || right.is_visible()) && !left.does_the_same(right) {
                let seen = left.presence()
                    + right.presence()
                    + leftward
                    + rightward
                    + parting(left, right, (1, 0));
                pairs.push((seen + custom_across(left.key, right.key), left, right));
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
        let jump = up.filter(|up| up.rises() && down.is_none_or(|down| down.heading((0, 1)) < 30));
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
        let is_free = |it: &&Evidence| {
            let is_taken = across
                .is_some_and(|(left, right)| it.does_the_same(left) || it.does_the_same(right));
            !is_taken || stick == Some(STICKS[0]) && STICKS[0][2..].contains(&it.key)
        };
        Self {
            keys: all.iter().filter(is_free).collect(),
            stick,
            usual: stick
                .or(KEY_SETS.into_iter().find(is_for))
                .map_or([None; 5], |set| set.map(Some)),
            gathered: across.map_or(Keys::NONE, |(left, right)| gathered_with(left, right, all)),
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
                None => 25 * i32::from(is_usual && it.code > 0),
            }
    }

    fn uprights(&self) -> Vec<Upright<'a>> {
        let scored = |role, way| -> Vec<_> {
            self.keys
                .iter()
                .map(|&it| (self.fit(it, role, 10) + it.heading(way) - 18, it))
                .collect()
        };
        let (ups, downs) = (scored(2, (0, -1)), scored(3, (0, 1)));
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
            for &(other, down) in downs
                .iter()
                .filter(|(_, down)| !down.does_the_same(up) || (up.key, down.key) == (Up, Down))
            {
                let doubt = if down.heading((0, 1)) > 40 {
                    0
                } else {
                    3 * doubt
                };
                let pairing = parting(up, down, (0, 1)) + custom_up_and_down(up.key, down.key);
                uprights.push((score + other + pairing - doubt - 10, Some(up), Some(down)));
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
                || is_free(it) && (it.shoots() || !must_shoot)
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
