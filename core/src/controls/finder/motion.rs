//! Compares a film of a held key with one of no key, to see what the key moves and which way.

use super::cells::{CELLS, COLUMNS, Cells, ROWS, Region, mix};
use alloc::{vec, vec::Vec};

/// A key changes how long a program's loop takes, so its film may run this far ahead or behind.
const SLIP_FRAMES: usize = 2;
/// A change this wide, of this many cells, is of the scenery and not of a sprite.
const SCENERY_COLUMNS: i32 = 13;
const SCENERY_CELLS: usize = 36;
const SPRITE_CELLS: usize = 170;
/// More cells than this change only with the room or the page.
const ROOM_CELLS: usize = 250;
const FOLLOWED_PIXELS: i32 = 48;
/// Later than this, the rest of the game may have answered what the player did.
const ORIGIN_FRAMES: usize = 6;
const MOST_SCROLL: i32 = 32;

/// What a key was seen to do.
#[derive(Clone, Copy, Debug, Default)]
pub struct Motion {
    /// The first frame that it changed, from 0.
    pub first_frame: Option<usize>,
    /// What it changed first.
    pub origin: Region,
    /// Keys with the same hash do the same.
    pub hash: u64,
    /// The most cells that it changed in a frame.
    pub most_cells: usize,
    /// How many it had left changed at the end.
    pub last_cells: usize,
    /// How far the player went while it was held, in pixels to the right and down.
    pub travel: (i32, i32),
    /// The middle of the change while it was held, unless the scenery moved.
    pub middle: Option<(i32, i32)>,
    /// In how many frames the change reached somewhere new.
    pub steps: u32,
    /// How much further it reached in each of them, in pixels.
    pub stride: i32,
    /// Whether the player stayed away from where it began, which one who shoots or ducks does not.
    pub is_lasting: bool,
    /// Whether it went up and then came down.
    pub is_jump: bool,
    pub has_pixels: bool,
}

/// Edges in pixels: left, top, right and bottom.
type Edges = [i32; 4];

/// The changed pixels of a frame.
struct Patch {
    edges: Edges,
    middle: (i32, i32),
}

impl Motion {
    /// The key is held for the first `hold` frames of `film`. `idle` is a little longer.
    pub fn of(film: &[Cells], idle: &[Cells], hold: usize) -> Self {
        Self::apart_from(film, idle, &[], hold)
    }

    /// The same, without what is also in `noise`, the film of a key that is scanned and not used.
    pub fn apart_from(film: &[Cells], idle: &[Cells], noise: &[Cells], hold: usize) -> Self {
        let changes: Vec<_> = (0..film.len())
            .map(|frame| changes(film, idle, noise, frame))
            .collect();
        let changed_frames = changes.iter().filter(|cells| !cells.is_empty()).count();
        let last_cells = changes
            .iter()
            .rev()
            .take(3)
            .map(Vec::len)
            .max()
            .unwrap_or(0);
        if changed_frames < 3 && last_cells == 0 || changed_frames < 2 {
            return Self::default();
        }
        let frames = || changes.iter().zip(film).zip(idle);
        let mut motion = Self {
            first_frame: changes.iter().position(|cells| !cells.is_empty()),
            origin: (changes.iter().filter(|cells| !cells.is_empty()))
                .take(ORIGIN_FRAMES)
                .flatten()
                .copied()
                .collect(),
            hash: frames().fold(0, |hash, ((cells, seen), _)| {
                cells
                    .iter()
                    .fold(mix(hash, 1), |hash, &cell| mix(hash, seen.hash_at(cell)))
            }),
            most_cells: changes.iter().map(Vec::len).max().unwrap_or(0),
            last_cells,
            has_pixels: frames().any(|((cells, seen), idle)| {
                cells
                    .iter()
                    .any(|&cell| seen.pixels[cell] != idle.pixels[cell])
            }),
            ..Self::default()
        };
        let hold = hold.min(film.len());
        if !motion.follow_scenery(&changes[..hold], film, idle) {
            motion.follow_sprite(&changes, film, idle, hold);
        }
        motion
    }

    pub fn is_visible(&self) -> bool {
        self.first_frame.is_some()
    }

    /// From -100 to 100, for how well its travel fits a direction.
    pub fn fit(&self, (x, y): (i32, i32)) -> i32 {
        let (right, down) = self.travel;
        let (along, aside) = (right * x + down * y, (right * y + down * x).abs());
        // One who walks may fall as well.
        let aside = if x != 0 && down > 0 && right.abs() >= 6 {
            aside / 6
        } else {
            aside
        };
        let fit = (100 * along - 50 * aside) / (along.abs() + aside + 4);
        // A faint sign is more often chance.
        let fit = if right.abs() + down.abs() < 3 {
            0
        } else {
            fit * fit.abs() / 90
        };
        // So large a change, with no scrolling to explain it, is not of one sprite.
        let fit = match self.most_cells > SPRITE_CELLS && self.middle.is_some() {
            true if self.steps <= 2 => fit / 8,
            true => fit / 3,
            false => fit,
        };
        if self.is_lasting || self.is_jump || y != 0 && self.middle.is_none() {
            fit
        } else {
            fit / 3
        }
    }

    pub fn distance(&self) -> i32 {
        self.travel.0.abs() + self.travel.1.abs()
    }

    /// Whether another picture took the place of this one.
    pub fn replaces(&self) -> bool {
        self.last_cells > ROOM_CELLS && self.steps < 2
    }

    /// If the scenery scrolls, the player goes the other way.
    fn follow_scenery(&mut self, changes: &[Vec<usize>], film: &[Cells], idle: &[Cells]) -> bool {
        let is_scenery = |frame: &usize| {
            let columns = changes[*frame]
                .iter()
                .fold(0_u32, |columns, cell| columns | 1 << (cell % COLUMNS));
            changes[*frame].len() >= SCENERY_CELLS && columns.count_ones() as i32 >= SCENERY_COLUMNS
        };
        let frames: Vec<_> = (0..changes.len()).filter(is_scenery).collect();
        let scrolls: Vec<_> = (frames.iter().skip(1).step_by(2).take(7))
            .filter_map(|&frame| scroll(&changes[frame], &film[frame], &idle[frame]))
            .collect();
        let heading = |&(x, y): &(i32, i32)| (x.signum(), y.signum());
        let votes = |way: &(i32, i32)| {
            scrolls
                .iter()
                .filter(|other| heading(other) == heading(way))
                .count()
        };
        let Some(way) = scrolls
            .iter()
            .max_by_key(|way| votes(way))
            .filter(|way| votes(way) >= 2)
        else {
            return false;
        };
        let distance = 5 * (2 * votes(way) as i32 - scrolls.len() as i32).max(1);
        self.travel = (-way.0.signum() * distance, -way.1.signum() * distance);
        let mut distinct = scrolls.clone();
        distinct.dedup();
        self.steps = distinct.len() as u32;
        self.is_lasting = self.last_cells >= SCENERY_CELLS / 2;
        true
    }

    fn follow_sprite(
        &mut self,
        changes: &[Vec<usize>],
        film: &[Cells],
        idle: &[Cells],
        hold: usize,
    ) {
        // What follows a change of room shows nothing.
        let hold = changes[..hold]
            .iter()
            .position(|cells| cells.len() > ROOM_CELLS)
            .unwrap_or(hold);
        let region = busiest_region(&changes[..hold]);
        let patches: Vec<_> = (0..film.len())
            .filter_map(|frame| {
                let cells = changes[frame].iter().copied().filter(|&cell| region[cell]);
                Some((frame, Patch::of(cells, &film[frame], &idle[frame])?))
            })
            .collect();
        let held = &patches[..patches.partition_point(|(frame, _)| *frame < hold)];
        let Some((first_frame, first)) = held.first() else {
            self.is_lasting = self.last_cells > 0;
            return;
        };
        // A sprite may be half drawn in the first frame.
        let start = held
            .get(1)
            .map_or(first.edges, |(_, second)| union(first.edges, second.edges));
        let size = |edges: Edges| edges[2] - edges[0] + edges[3] - edges[1];
        let (mut reach, mut followed) = (start, 0);
        for (_, patch) in held {
            let wider = union(reach, patch.edges);
            // Further on it may fall, bounce, wrap round or enter another room.
            if self.steps >= 3 && size(wider) - size(start) > FOLLOWED_PIXELS {
                break;
            }
            followed += 1;
            self.steps += u32::from(wider != reach);
            reach = wider;
        }
        let held = &held[..followed];
        self.stride = (size(reach) - size(start)) / self.steps.max(1) as i32;
        let mean = |patches: &[(usize, Patch)]| {
            let sum = patches.iter().fold((0, 0), |(x, y), (_, patch)| {
                (x + patch.middle.0, y + patch.middle.1)
            });
            (sum.0 / patches.len() as i32, sum.1 / patches.len() as i32)
        };
        let (early, late) = (
            mean(&held[..held.len().min(3)]),
            mean(&held[held.len() / 2..]),
        );
        let growth = |axis: usize| reach[axis] - start[axis] + reach[axis + 2] - start[axis + 2];
        let agreed = |growth: i32, drift: i32| {
            if growth * drift < 0 {
                0
            } else {
                (growth + 2 * drift) / 2
            }
        };
        self.travel = (
            agreed(growth(0), late.0 - early.0),
            agreed(growth(1), late.1 - early.1),
        );
        if self.distance() > 3 * FOLLOWED_PIXELS {
            self.travel = (0, 0);
        }
        self.middle = Some(late);
        let origin: Vec<_> = changes[*first_frame]
            .iter()
            .filter(|&&cell| region[cell])
            .collect();
        let stays = |cells: &Vec<usize>| {
            2 * origin.iter().filter(|cell| cells.contains(cell)).count() >= origin.len()
        };
        self.is_lasting = changes.iter().rev().take(4).any(stays);
        let peak = patches
            .iter()
            .position(|(_, patch)| patch.edges[1] <= reach[1])
            .unwrap_or(0);
        let fallen = patches[peak..]
            .windows(3)
            .filter(|three| three[2].0 < hold + 4)
            .any(|three| {
                three
                    .iter()
                    .all(|(_, patch)| patch.edges[1] >= reach[1] + 3)
            });
        self.is_jump = start[1] - reach[1] >= 4
            && self.travel.0.abs() < 2 * (start[1] - reach[1])
            && self.travel.1 < 0
            && (fallen || !self.is_lasting);
    }
}

fn changes(film: &[Cells], idle: &[Cells], noise: &[Cells], frame: usize) -> Vec<usize> {
    let mut cells = film[frame].changes(&idle[frame]);
    for other in [idle, noise] {
        for near in other
            .iter()
            .take(frame + SLIP_FRAMES + 1)
            .skip(frame.saturating_sub(SLIP_FRAMES))
        {
            cells.retain(|&cell| !near.is_same_at(&film[frame], cell));
        }
    }
    cells
}

/// The shift along one axis that makes `idle` most like `seen`, if it is much more like it.
fn scroll(cells: &[usize], seen: &Cells, idle: &Cells) -> Option<(i32, i32)> {
    let unlikeness = |(x, y): (i32, i32)| {
        let sample = cells.iter().step_by(cells.len().div_ceil(96));
        let wrong =
            |&cell: &usize| idle.moved(cell, x, y).unwrap_or(idle.pixels[cell]) ^ seen.pixels[cell];
        sample.map(|cell| wrong(cell).count_ones()).sum::<u32>()
    };
    let shifts = (1..=MOST_SCROLL).flat_map(|far| [(far, 0), (-far, 0), (0, far), (0, -far)]);
    // A repeating pattern fits further shifts as well, so they must fit better.
    let best = shifts.min_by_key(|&(x, y)| unlikeness((x, y)) * (100 + (x + y).unsigned_abs()))?;
    (10 * unlikeness(best) < 6 * unlikeness((0, 0))).then_some(best)
}

/// Of the groups of neighbouring cells that change, the one that changes most and earliest.
fn busiest_region(changes: &[Vec<usize>]) -> Vec<bool> {
    let mut weights = vec![0; CELLS];
    for (frame, cells) in changes.iter().enumerate() {
        cells
            .iter()
            .for_each(|&cell| weights[cell] += (changes.len() - frame).pow(2));
    }
    let mut best = (0, Vec::new());
    for seed in 0..CELLS {
        let (mut weight, mut group, mut next) = (0, Vec::new(), Vec::new());
        next.extend(Some(seed).filter(|&seed| weights[seed] > 0));
        while let Some(cell) = next.pop() {
            if weights[cell] > 0 {
                weight += core::mem::take(&mut weights[cell]);
                group.push(cell);
                let near = |at: usize, end: usize| at.saturating_sub(2)..end.min(at + 3);
                for row in near(cell / COLUMNS, ROWS) {
                    next.extend(near(cell % COLUMNS, COLUMNS).map(|column| row * COLUMNS + column));
                }
            }
        }
        if weight > best.0 {
            best = (weight, group);
        }
    }
    let mut region = vec![false; CELLS];
    best.1.into_iter().for_each(|cell| region[cell] = true);
    region
}

fn union(a: Edges, b: Edges) -> Edges {
    [
        a[0].min(b[0]),
        a[1].min(b[1]),
        a[2].max(b[2]),
        a[3].max(b[3]),
    ]
}

impl Patch {
    fn of(cells: impl Iterator<Item = usize>, seen: &Cells, idle: &Cells) -> Option<Self> {
        let (mut edges, mut sum, mut weight) = ([i32::MAX, i32::MAX, 0, 0], (0, 0), 0);
        for cell in cells {
            let (pixels, count) = match seen.pixels[cell] ^ idle.pixels[cell] {
                0 => (u64::MAX, 4),
                pixels => (pixels, pixels.count_ones() as i32),
            };
            let columns = pixels
                .to_be_bytes()
                .into_iter()
                .fold(0, |all, line| all | line);
            let (x, y) = ((cell % COLUMNS) as i32 * 8, (cell / COLUMNS) as i32 * 8);
            let own = [
                x + columns.leading_zeros() as i32,
                y + pixels.leading_zeros() as i32 / 8,
                x + 8 - columns.trailing_zeros() as i32,
                y + 8 - pixels.trailing_zeros() as i32 / 8,
            ];
            edges = union(edges, own);
            sum = (
                sum.0 + count * (own[0] + own[2]),
                sum.1 + count * (own[1] + own[3]),
            );
            weight += 2 * count;
        }
        (weight > 0).then(|| Self {
            edges,
            middle: (sum.0 / weight, sum.1 / weight),
        })
    }
}
