//! Finds blocks of bytes among pulses whose lengths were measured, and so vary.

use std::ops::Range;

use zedex_core::tape::{Timings, checksum};

/// The ROM wants 512 pulses of pilot, and turbo loaders seldom under half of that.
const SHORTEST_PILOT: usize = 200;

/// Pulses in the least that counts as part of a pilot, and in the most that may part two of those.
const SHORTEST_PART: usize = 16;
const LONGEST_CLICK: usize = 96;
/// Speedlock's pilot has clicks that its loader counts, and they must be kept.
const MOST_TURBO_CLICKS: usize = 2;

/// How many bits are looked at to learn the lengths of a 0 and a 1.
const TRAINING_BITS: usize = 512;

/// A pilot tone, two sync pulses and some bits.
#[derive(Debug)]
pub(super) struct Found {
    /// Which of the pulses it takes up.
    pub(super) pulses: Range<usize>,
    /// Exactly the ROM's, where they are the ROM's but for the speed of the tape.
    pub(super) timings: Timings,
    pub(super) bytes: Vec<u8>,
    pub(super) bits: u32,
    /// How far its bits are from what they stand for, as a share of their lengths.
    pub(super) blur: f32,
}

impl Found {
    fn is_rom(&self) -> bool {
        self.timings == Timings::rom(self.bytes[0])
    }

    /// Bytes that are all a bit out of step add up too, so this is not proof.
    pub(super) fn adds_up(&self) -> bool {
        self.bytes.len() > 1 && checksum(&self.bytes) == 0
    }
}

/// How many pulses to gather before looking for blocks, if no gap comes first.
pub(super) const WINDOW: usize = 3 << 20;

/// The blocks among `pulses`, which are lengths in T-states at alternate levels, and how many of
/// the pulses are done with. Unless they are the last, those that may start a block are left.
pub(super) fn settled_blocks(pulses: &[u32], is_last: bool) -> (Vec<Found>, usize) {
    /// More than the pulses of the longest block that a Spectrum can load.
    const LONGEST_BLOCK: usize = 9 << 17;
    let unsettled = if is_last { 0 } else { LONGEST_BLOCK };
    let limit = pulses.len().saturating_sub(unsettled);
    let mut found = blocks(pulses);
    found.retain(|block| block.pulses.start < limit);
    let settled = found.last().map_or(0, |block| block.pulses.end).max(limit);
    (found, settled)
}

pub(super) fn blocks(pulses: &[u32]) -> Vec<Found> {
    let (mut found, mut pilot) = (Vec::new(), None::<Pilot>);
    let mut start = 0;
    while start < pulses.len() {
        let (count, length) = tone(&pulses[start..]);
        let tone = start..start + count;
        start = tone.end;
        if count < SHORTEST_PART {
            continue;
        }
        let whole = Pilot::ending_with(tone, length, pilot.as_ref());
        match whole.block(pulses) {
            Some(block) => {
                (start, pilot) = (block.pulses.end, None);
                found.push(block);
            }
            None => pilot = Some(whole),
        }
    }
    found
}

/// A tone that clicks may have broken into parts.
struct Pilot {
    start: usize,
    last_part: Range<usize>,
    length: f32,
    clicks: usize,
}

impl Pilot {
    fn ending_with(last_part: Range<usize>, length: f32, earlier: Option<&Self>) -> Self {
        let earlier = earlier.filter(|earlier| {
            last_part.start - earlier.last_part.end <= LONGEST_CLICK
                && (0.9..1.1).contains(&(length / earlier.length))
        });
        Self {
            start: earlier.map_or(last_part.start, |earlier| earlier.start),
            clicks: earlier.map_or(0, |earlier| earlier.clicks + 1),
            last_part,
            length,
        }
    }

    fn block(&self, pulses: &[u32]) -> Option<Found> {
        let end = self.last_part.end;
        if end - self.start < SHORTEST_PILOT {
            return None;
        }
        let is_sound = |block: &Found| block.is_rom() && block.adds_up();
        let found = block(pulses, self.start..end, self.length);
        if found.as_ref().is_some_and(is_sound) {
            return found;
        }
        // A click just before the sync leaves too little of the tone to be noticed as one.
        let is_pilot = |&at: &usize| (0.88..1.3).contains(&(pulses[at] as f32 / self.length));
        let resumed = Vec::from_iter((end..pulses.len().min(end + LONGEST_CLICK)).filter(is_pilot));
        let later = resumed.iter();
        let mut later = later.filter_map(|last| block(pulses, self.start..last + 1, self.length));
        if let Some(block) = later.find(is_sound) {
            return Some(block);
        }
        let is_click = |it: &Found| resumed.iter().filter(|&&at| at >= it.pulses.end).count() > 4;
        let found = found.filter(|found| !is_click(found))?;
        if self.clicks <= MOST_TURBO_CLICKS || found.is_rom() {
            return Some(found);
        }
        let is_long = self.last_part.len() >= SHORTEST_PILOT;
        block(pulses, self.last_part.clone(), self.length).filter(|_| is_long)
    }
}

/// How many pulses at the start are of one length, and that length. At least one is taken.
fn tone(pulses: &[u32]) -> (usize, f32) {
    let mut mean = pulses[0] as f32;
    for (count, &pulse) in pulses.iter().enumerate().skip(1) {
        // The margin is wide because a level that is off centre lengthens every other pulse.
        if !(0.62 * mean..1.45 * mean).contains(&(pulse as f32)) {
            return (count, mean);
        }
        mean += (pulse as f32 - mean) / (count + 1).min(64) as f32;
    }
    (pulses.len(), mean)
}

fn block(pulses: &[u32], tone: Range<usize>, pilot: f32) -> Option<Found> {
    let (&sync, data) = pulses[tone.end..].split_first_chunk::<2>()?;
    if sync.iter().any(|&pulse| pulse as f32 > 0.7 * pilot) || pilot > f32::from(u16::MAX) {
        return None;
    }
    let mut slicer = BitSlicer::trained(data, pilot)?;
    let (mut bytes, mut bits) = (Vec::new(), 0);
    while let Some(is_one) = slicer.bit(&data[(2 * bits).min(data.len())..], bits) {
        if bits % 8 == 0 {
            bytes.push(0);
        }
        bytes[bits / 8] |= u8::from(is_one) << (7 - bits % 8);
        bits += 1;
    }

    let flag = *bytes.first().filter(|_| bits >= 8)?;
    let rom = Timings::rom(flag);
    let near = |measured: f32, standard: u16| {
        (0.86..1.14).contains(&(measured / pilot * f32::from(rom.pilot) / f32::from(standard)))
    };
    let is_rom = (1800.0..2600.0).contains(&pilot)
        && near(slicer.zero, rom.zero)
        && near(slicer.one, rom.one);
    let whole = bits / 8;
    // A bit or two after a block that adds up are its closing edge, or noise.
    if is_rom && bits % 8 <= 2 || checksum(&bytes[..whole]) == 0 {
        bytes.truncate(whole);
        bits = whole * 8;
    }
    // On a dull recording the sync can vanish into the pilot's last pulse, and leave a 0 to pass for
    // it. Every bit is then out of step, and yet the checksum is right.
    let to_data: f32 = (pulses[tone.end - 4..tone.end + 2]
        .iter()
        .map(|&it| it as f32))
    .sum();
    let rom_sync = f32::from(rom.sync[0] + rom.sync[1]) * pilot / f32::from(rom.pilot);
    let zeros_too_many = (to_data - 4.0 * pilot - rom_sync) / (2.0 * slicer.zero);
    if is_rom && flag < 0x80 && (0.75..1.25).contains(&zeros_too_many) {
        return None;
    }
    let blur = slicer.error / bits as f32;
    let measured = Timings {
        pilot: pilot.round() as u16,
        pilot_pulses: tone.len().try_into().unwrap_or(u16::MAX),
        sync: sync.map(|pulse| pulse as u16),
        zero: slicer.zero.round() as u16,
        one: slicer.one.round() as u16,
    };
    Some(Found {
        pulses: tone.start..(tone.end + 2 + 2 * bits).min(pulses.len()),
        timings: if is_rom { rom } else { measured },
        bytes,
        bits: bits as u32,
        blur,
    })
}

/// Tells a 0 from a 1 by the mean of its two pulses, and follows the tape as its speed drifts.
struct BitSlicer {
    zero: f32,
    one: f32,
    /// The pilot's length as a multiple of a 1's.
    pilot_ratio: f32,
    /// The sum of the shares by which the bits were out.
    error: f32,
}

fn mean_of_pair(pulses: &[u32]) -> Option<f32> {
    let &[first, second] = pulses.first_chunk()?;
    Some((first as f32 + second as f32) / 2.0)
}

impl BitSlicer {
    /// Sorts the first bits into two lengths. Bits all alike are judged as the ROM would.
    fn trained(data: &[u32], pilot: f32) -> Option<Self> {
        let pairs = data.chunks(2).map_while(mean_of_pair).take(TRAINING_BITS);
        let mut lengths: Vec<f32> = pairs.take_while(|&pair| pair < 0.95 * pilot).collect();
        lengths.truncate(lengths.len() & !7);
        let (mut zero, mut one) = (
            lengths.iter().copied().reduce(f32::min)?,
            lengths.iter().copied().reduce(f32::max)?,
        );
        for _ in 0..4 {
            let divide = (zero + one) / 2.0;
            zero = mean(lengths.iter().filter(|&&pair| pair <= divide)).unwrap_or(zero);
            one = mean(lengths.iter().filter(|&&pair| pair > divide)).unwrap_or(one);
        }
        if one < 1.4 * zero {
            let only = mean(lengths.iter())?;
            zero = if only < 0.59 * pilot {
                only
            } else {
                only / 2.0
            };
            one = 2.0 * zero;
        }
        Some(Self {
            zero,
            one,
            pilot_ratio: pilot / one,
            error: 0.0,
        })
    }

    /// Bit `index` of a block, from the start of `pulses`, or `None` where the block has ended.
    fn bit(&mut self, pulses: &[u32], index: usize) -> Option<bool> {
        let divide = (self.zero + self.one) / 2.0;
        let plausible = 0.5 * self.zero..1.35 * self.one;
        let Some(length) = mean_of_pair(pulses).filter(|pair| plausible.contains(pair)) else {
            // The very last pulse may run on into the silence.
            let first = *pulses.first()? as f32;
            return (index % 8 == 7 && plausible.contains(&first)).then_some(first > divide);
        };
        let nearer_pilot = |pair: f32| pair > self.one * (1.0 + self.pilot_ratio) / 2.0;
        if nearer_pilot(length) && index % 8 != 7 {
            let following = pulses.chunks(2).map_while(mean_of_pair).skip(1).take(3);
            if following.filter(|&pair| nearer_pilot(pair)).count() == 3 {
                return None;
            }
        }
        let is_one = length > divide;
        let expected = if is_one { self.one } else { self.zero };
        self.error += (length / expected - 1.0).abs();
        let drift = 1.0 + (length / expected - 1.0) / 256.0;
        (self.zero, self.one) = (self.zero * drift, self.one * drift);
        Some(is_one)
    }
}

fn mean<'a>(values: impl Iterator<Item = &'a f32>) -> Option<f32> {
    let (count, sum) = values.fold((0_u32, 0.0), |(count, sum), value| (count + 1, sum + value));
    (count > 0).then(|| sum / count as f32)
}

/// Pulses are judged this many at a time.
const STRETCH: usize = 64;

/// Whether a computer may have made these, as against hiss. In tones and in bits alike,
/// nearly every pulse has a neighbour of its own length.
fn is_regular(stretch: &[u32]) -> bool {
    const SHORTEST_PULSE: u32 = 200;
    /// One sample at 44.1 kHz.
    const JITTER: u32 = 80;

    let alike = |a: u32, b: u32| a >= SHORTEST_PULSE && a.abs_diff(b) <= a / 10 + JITTER;
    let triples = stretch.windows(3);
    let paired = triples.filter(|near| alike(near[1], near[0]) || alike(near[1], near[2]));
    stretch.len() >= STRETCH / 2 && paired.count() * 10 >= (stretch.len() - 2) * 9
}

pub(super) fn regular_pulses(pulses: &[u32]) -> usize {
    STRETCH * pulses.chunks(STRETCH).filter(|it| is_regular(it)).count()
}

/// The part of `pulses` from the first that are regular to the last, if any.
pub(super) fn regular_part(pulses: &[u32]) -> Option<Range<usize>> {
    let first = pulses.chunks(STRETCH).position(is_regular)?;
    let last = pulses.chunks(STRETCH).rposition(is_regular)?;
    Some(first.saturating_sub(1) * STRETCH..((last + 2) * STRETCH).min(pulses.len()))
}
