//! Sums up what several surveys showed of each key.

use super::{conventions, motion::Motion, survey::Survey};
use crate::{Key, Key::*, Keys};
use alloc::vec::Vec;

/// Left, right, up and down.
pub const WAYS: [(i32, i32); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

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
    /// Whether it did so at once.
    pub is_abrupt: bool,
    is_scanned: bool,
    /// Whether other keys were seen to steer only while this was held.
    is_throttle: bool,
    /// The likeliest for fire of the keys that do as this does.
    pub twin: Key,
}

impl Evidence {
    /// Of every key that was noticed.
    pub fn gather(surveys: &[Survey], throttle: Option<Key>) -> Vec<Self> {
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
                is_abrupt: answered().all(|trial| trial.is_abrupt),
                is_scanned: surveys.iter().any(|survey| survey.scans_all) && key < Right,
                is_throttle: throttle == Some(key),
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
                .filter(|&key| conventions::fire(key) > 0)
                .max_by_key(|&key| conventions::fire(key));
            all[index].twin = twin
                .filter(|_| all[index].key < Right)
                .unwrap_or(all[index].key);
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
    pub fn presence(&self) -> i32 {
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

    /// How far the change of `other` lies from that of this, as a score for a direction.
    pub fn parting(&self, other: &Self, (x, y): (i32, i32)) -> i32 {
        let fits: Vec<_> = (self.beside(other))
            .filter_map(|(from, to)| from.middle.zip(to.middle))
            .map(|(from, to)| {
                let (right, down) = (to.0 - from.0, to.1 - from.1);
                let (along, aside) = (right * x + down * y, (right * y + down * x).abs());
                30 * along / (along.abs() + aside + 10)
            })
            .collect();
        fits.iter().sum::<i32>() / fits.len().max(1) as i32
    }

    /// The best that this and `other` showed in one survey of going one way and the opposite.
    pub fn opposition(&self, other: &Self, (x, y): (i32, i32)) -> i32 {
        let both = self.beside(other);
        let at_once = both.map(|(ours, theirs)| ours.fit((x, y)).min(theirs.fit((-x, -y))));
        at_once.fold(self.heading((x, y)).min(other.heading((-x, -y))), i32::max)
    }

    /// What this and `other` did in each survey that has both.
    fn beside<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (&'a Motion, &'a Motion)> {
        let both = self.motions.iter().zip(&other.motions);
        both.filter_map(|(ours, theirs)| ours.as_ref().zip(theirs.as_ref()))
    }

    /// Whether its change always began far from those of `others`: it is for the other player, or
    /// the panel, or only stirs the enemies.
    pub fn is_apart_from(&self, others: &[&Self]) -> bool {
        let seen = || {
            let both = others.iter().flat_map(|other| self.beside(other));
            let is_small = |motion: &Motion| motion.is_visible() && motion.most_cells < 50;
            both.filter(move |(ours, theirs)| is_small(ours) && theirs.is_visible())
        };
        let near = seen().filter(|(ours, theirs)| ours.origin.is_near(&theirs.origin));
        3 * near.count() < seen().count()
    }

    /// Whether it alters the player for good, but takes it no further that way.
    pub fn turns(&self, way: (i32, i32)) -> bool {
        let is_on_the_spot = |motion: &Motion| motion.distance() < 8 && motion.most_cells < 60;
        self.seen().any(|motion| motion.is_lasting)
            && self.seen().all(is_on_the_spot)
            && self.heading(way) < 20
    }

    pub fn walks(&self) -> bool {
        let goes =
            |motion: &Motion| motion.is_lasting && motion.steps >= 3 && motion.distance() >= 5;
        self.seen().any(goes) && !self.seen().any(|motion| motion.is_jump)
    }

    pub fn does_the_same(&self, other: &Self) -> bool {
        let seen: Vec<_> = self
            .beside(other)
            .filter(|(ours, theirs)| ours.is_visible() || theirs.is_visible())
            .collect();
        let same = seen
            .iter()
            .filter(|(ours, theirs)| ours.hash == theirs.hash)
            .count();
        let parting = |(ours, theirs): &(&Motion, &Motion)| {
            (ours.travel.0 - theirs.travel.0).abs() + (ours.travel.1 - theirs.travel.1).abs()
        };
        let most_parting = seen.iter().map(parting).max().unwrap_or(0);
        // What travels with no step may be a hint that any key wipes away.
        let go_together = most_parting <= 3
            && seen.iter().any(|(ours, theirs)| {
                ours.steps > 0 && ours.distance() >= 10 && ours.is_lasting == theirs.is_lasting
            });
        let has_like_code = self.code.abs_diff(other.code) <= self.code / 8;
        self.key == other.key
            || 2 * same > seen.len()
            || has_like_code && (go_together || same > 0 && most_parting <= 8)
    }

    pub fn opens_a_page(&self) -> bool {
        self.seen().any(Motion::replaces)
    }

    pub fn rises(&self) -> bool {
        self.seen().any(|motion| motion.is_jump) || self.heading((0, -1)) > 30
    }

    /// How well what it does fits fire.
    pub fn firing(&self) -> i32 {
        let shoots = self
            .seen()
            .any(|motion| !motion.is_lasting && motion.steps >= 2);
        let is_sweeping = self.is_visible() && self.seen().all(|motion| motion.most_cells > 300);
        // A shift that does nothing by itself is half of BREAK.
        let usual = if self.is_visible() || self.key != Caps {
            conventions::fire(self.key)
        } else {
            0
        };
        let work = (2 * (self.code + 1).ilog2() as i32).min(14) - 10;
        usual + work + 10 * i32::from(shoots || self.rises()) + 15 * i32::from(self.shoots())
            - 25 * i32::from(is_sweeping)
    }

    /// Whether something flies from the player, who stays where it was.
    pub fn shoots(&self) -> bool {
        let flies = |motion: &Motion| {
            motion.steps >= 3 && motion.most_cells < 60 && motion.distance() >= 12
        };
        self.code >= 5
            && self
                .seen()
                .any(|motion| !motion.is_lasting && flies(motion))
    }

    /// Whether it lies where fire usually does, under a thumb or at the edge.
    pub fn is_placed_for_fire(&self) -> bool {
        conventions::is_on_bottom_row(self.twin) || [Digit0, Enter].contains(&self.key)
    }
}
