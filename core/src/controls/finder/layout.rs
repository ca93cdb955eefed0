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
const QWERT: [Key; 5] = [Q, W, R, E, T];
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
const UP_AND_DOWN: [(Key, Key); 9] = [
    (Q, A),
    (A, Z),
    (P, L),
    (K, M),
    (O, K),
    (W, S),
    (Q, Z),
    (W, X),
    (O, P),
];
const FIRES: [Key; 10] = [Space, M, Digit0, Enter, N, Sym, Caps, Z, B, X];

/// What the surveys showed of a key.
#[derive(Clone, Debug)]
pub struct Evidence {
    pub key: Key,
    /// One for each survey, where it had a trial that stayed in the game.
    pub motions: Vec<Option<Motion>>,
    pub has_code: bool,
    pub flags: Vec<(u16, u8)>,
    /// Whether it stopped the game, or left it, whenever it was answered.
    pub interrupts: bool,
    is_scanned: bool,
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
                    .map(|trial| trial.motion)
            };
            Self {
                key,
                motions: surveys.iter().map(motion).collect(),
                has_code: trials().any(|trial| trial.own_code.len() > 0),
                flags: trials().flat_map(|trial| trial.flags.clone()).collect(),
                interrupts: answered().count() > 0
                    && answered().all(|trial| trial.leaves || trial.stalls),
                is_scanned: surveys.iter().any(|survey| survey.scans_all)
                    && !STICKS[0].contains(&key),
            }
        };
        keys.iter().map(of).collect()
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
            _ if self.interrupts => -30,
            _ if self.is_visible() => 20 + 5 * i32::from(self.has_code),
            _ if self.has_code => 5,
            _ if self.is_scanned => -45,
            _ => -5,
        }
    }

    /// From -100 to 100, for how well its travel fits a direction.
    pub fn heading(&self, (x, y): (i32, i32)) -> i32 {
        let fit = |motion: &Motion| {
            let (right, down) = motion.travel;
            let (along, aside) = (right * x + down * y, (right * y + down * x).abs());
            let fit = (100 * along - 50 * aside) / (along.abs() + aside + 6);
            if motion.is_lasting || motion.is_jump || y != 0 && motion.middle.is_none() {
                fit
            } else {
                fit / 3
            }
        };
        let fits = || self.seen().map(fit).filter(|fit| fit.abs() > 5);
        fits().sum::<i32>() * 2 / (2 * fits().count() as i32).max(3)
    }

    pub fn does_the_same(&self, other: &Self) -> bool {
        let both = self
            .motions
            .iter()
            .zip(&other.motions)
            .filter_map(|(ours, theirs)| ours.zip(*theirs));
        let mut seen = both
            .filter(|(ours, theirs)| ours.is_visible() || theirs.is_visible())
            .peekable();
        self.key == other.key
            || seen.peek().is_some() && seen.all(|(ours, theirs)| ours.hash == theirs.hash)
    }

    fn jumps(&self) -> bool {
        self.seen().any(|motion| motion.is_jump)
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

/// The set of five that has these for left and right.
fn set_with(left: Key, right: Key) -> Option<[Key; 5]> {
    STICKS
        .into_iter()
        .chain([QWERT])
        .find(|set| set[..2] == [left, right])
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
        Some(rank) => 50 - 2 * rank,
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
            30 * along / (along.abs() + aside + 4)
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
    let set = match across {
        Some((left, right)) => set_with(left.key, right.key),
        None => STICKS.into_iter().find(|stick| {
            all.iter().any(|it| it.key == stick[2] && it.is_visible())
                && all.iter().any(|it| it.key == stick[3] && it.is_visible())
        }),
    };
    let gathered = across.map_or(Keys::NONE, |(left, right)| gathered_with(left, right, all));
    let is_free = |it: &&Evidence| {
        across.is_none_or(|(left, right)| !it.does_the_same(left) && !it.does_the_same(right))
    };
    let free: Vec<_> = all.iter().filter(is_free).collect();
    let fit = |it: &Evidence, role: usize| {
        let presence = it
            .presence()
            .max(if gathered.contains(it.key) { 15 } else { -100 });
        let presence = presence + if gathered.contains(it.key) { 10 } else { 0 };
        presence
            + match set {
                Some(set) if set[role] == it.key && set == QWERT => 30,
                Some(set) if set[role] == it.key && set[0] == Left => 200,
                Some(set) if set[role] == it.key => 70,
                Some(set) if set != QWERT => -30,
                _ => 0,
            }
    };
    let ups: Vec<_> = free
        .iter()
        .map(|&it| (fit(it, 2) + it.heading((0, -1)) - 15, it))
        .collect();
    let downs: Vec<_> = free
        .iter()
        .map(|&it| (fit(it, 3) + it.heading((0, 1)) - 15, it))
        .collect();
    let mut verticals = Vec::from([(0, None, None)]);
    for &(score, up) in &ups {
        verticals.push((score - 15, Some(up), None));
        for &(other, down) in downs.iter().filter(|(_, down)| !down.does_the_same(up)) {
            let score =
                score + other + parting(up, down, (0, 1)) + custom_up_and_down(up.key, down.key);
            verticals.push((score - 10, Some(up), Some(down)));
        }
    }
    verticals.extend(
        downs
            .iter()
            .map(|&(score, down)| (score - 30, None, Some(down))),
    );
    verticals.sort_by_key(|(score, ..)| -score);
    let with_fire = |&(score, up, down): &(i32, Option<&Evidence>, Option<&Evidence>)| {
        let is_free = |it: &&&Evidence| {
            ![up, down]
                .iter()
                .flatten()
                .any(|taken| it.does_the_same(taken))
        };
        let custom = |it: &Evidence| rank(&FIRES, it.key).map_or(0, |rank| 30 - 2 * rank);
        let fires = free
            .iter()
            .filter(is_free)
            .map(|it| (fit(it, 4) + custom(it), it.key));
        let fire = fires
            .filter(|(score, _)| *score > -5)
            .min_by_key(|(score, _)| -score);
        let key = |it: Option<&Evidence>| it.map(|it| it.key);
        let jump = up.filter(|up| up.jumps() || down.is_none());
        let (left, right) = across.unzip();
        let mut layout = [
            key(left),
            key(right),
            key(up),
            key(down),
            fire.map(|(_, key)| key).or(key(jump)),
        ];
        if layout[2] == layout[4] && layout[3].is_none() && layout[2] != Some(Up) {
            layout[2] = None;
        }
        (score + fire.map_or(0, |(score, _)| score), layout)
    };
    let layouts = verticals.iter().take(12).map(with_fire);
    layouts.min_by_key(|(score, _)| -score).unwrap_or_default()
}
