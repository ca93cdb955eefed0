//! Tells a save from music, in a burst of pulses at the MIC socket.
//!
//! Most save routines move MIC alone, and music moves the speaker. Most begin with a pilot tone. The
//! fewer of those signs a burst has, the more its pulses must look like bits.

use crate::tape::{append_pulses, checksum};
use alloc::vec::Vec;
use core::ops::Range;

/// Of a burst that is worth a look: eight bytes.
pub const LEAST_PULSES: usize = 8 * PULSES_IN_BYTE;
const PULSES_IN_BYTE: usize = 16;
const LEAST_PILOT_PULSES: usize = 256;

/// Adds to a TAP file what the burst saves, if anything. `is_silent` says that it left the speaker still.
pub fn append(mut pulses: &[u16], is_silent: bool, tap: &mut Vec<u8>) {
    while let Some((block, rest)) = standard_block(pulses, is_silent) {
        tap.extend((block.len() as u16).to_le_bytes());
        tap.extend(block);
        pulses = rest;
    }
    if pulses.len() >= LEAST_PULSES && is_save(pulses, is_silent) {
        append_pulses(pulses, tap);
    }
}

/// The bytes of a first block that has about the ROM's timings, and the pulses after it.
fn standard_block(pulses: &[u16], is_silent: bool) -> Option<(Vec<u8>, &[u16])> {
    const PILOT: Range<u16> = 1950..2700;
    const SYNC: Range<u16> = 200..1000;
    const ZERO: Range<u16> = 650..1100;
    const ONE: Range<u16> = 1300..1950;
    const STRAY_PULSES: usize = 2;

    let pulses = pulses.get(STRAY_PULSES..)?;
    let pilot = pulses.iter().position(|it| !PILOT.contains(it))?;
    let (sync, data) = pulses[pilot..].split_first_chunk::<2>()?;
    if pilot < LEAST_PILOT_PULSES || !sync.iter().all(|it| SYNC.contains(it)) {
        return None;
    }
    // The last pulse may have no edge to end it, or run on.
    let is_bit = |pair: &[u16], range: Range<u16>| pair.iter().all(|it| range.contains(it));
    let pairs = data.chunks(2);
    let bits = (pairs.take_while(|pair| is_bit(pair, ZERO) || is_bit(pair, ONE))).count();
    let bits = bits + usize::from(bits % 8 == 7 && 2 * bits < data.len());
    let (data, rest) = data.split_at(data.len().min(bits / 8 * PULSES_IN_BYTE));
    let add_bit = |byte: u8, pulse: &u16| byte << 1 | u8::from(*pulse >= ZERO.end);
    let byte = |pulses: &[u16]| pulses.iter().step_by(2).fold(0, add_bit);
    let block = Vec::from_iter(data.chunks(PULSES_IN_BYTE).map(byte));
    let is_varied = block.iter().any(|&byte| byte != block[0]);
    let is_last = rest.len() <= STRAY_PULSES;
    let is_followed = rest.get(STRAY_PULSES).is_some_and(|it| PILOT.contains(it));
    let is_whole = checksum(&block) == 0 && (is_last || is_followed) || is_silent && is_last;
    (is_varied && is_whole && block.len() <= u16::MAX.into()).then_some((block, rest))
}

fn is_save(pulses: &[u16], is_silent: bool) -> bool {
    let mut end = 0;
    let has_pilot = tones(pulses).any(|length| {
        end += length;
        length >= LEAST_PILOT_PULSES
    });
    let after_pilot = &pulses[end..];
    // A note lasts longer than a byte does.
    let short_tones = tones(after_pilot).filter(|it| (2..=PULSES_IN_BYTE).contains(it));
    match is_silent {
        true => has_pilot && short_tones.count() >= 2 || variety(pulses).0 >= 2,
        false if has_pilot && variety(after_pilot).0 >= 3 => true,
        false => matches!(variety(pulses), (4.., true)),
    }
}

/// How many pulses there are in each run of like ones.
fn tones(pulses: &[u16]) -> impl Iterator<Item = usize> {
    (pulses.chunk_by(|a, b| a.abs_diff(*b) <= a.max(b) / 5)).map(<[u16]>::len)
}

/// Bits are pulses of two lengths, each in runs of many sizes, where a tone repeats one pattern and
/// noise has many lengths. Gives how many sizes both come in, and whether the pulses are in pairs.
fn variety(pulses: &[u16]) -> (u32, bool) {
    let Some(lengths) = two_lengths(pulses) else {
        return (0, false);
    };
    let kind = |pulse: &u16| (lengths.iter()).position(|it| it.abs_diff(*pulse) <= it / 8 + 16);
    let (mut sizes, mut strays, mut runs, mut odd_runs) = ([0u32; 2], 0, 0, 0);
    for run in pulses.chunk_by(|a, b| kind(a) == kind(b)) {
        match kind(&run[0]) {
            Some(kind) => sizes[kind] |= 1 << run.len().min(PULSES_IN_BYTE + 1),
            None => strays += run.len(),
        }
        if strays > pulses.len() / 8 {
            return (0, false);
        }
        (runs, odd_runs) = (runs + 1, odd_runs + run.len() % 2);
    }
    let [first, second] = sizes.map(u32::count_ones);
    (first.min(second), odd_runs <= runs / 8)
}

/// The commonest length, and the commonest of those that are well apart from it.
fn two_lengths(pulses: &[u16]) -> Option<[u16; 2]> {
    const STEP: u16 = 32;
    let mut counts = alloc::vec![0u32; usize::from(pulses.iter().max()? / STEP) + 1];
    for pulse in pulses {
        counts[usize::from(pulse / STEP)] += 1;
    }
    let lengths = (0..).map(|index: u16| index * STEP + STEP / 2);
    let found = counts.iter().zip(lengths).filter(|it| *it.0 > 0);
    let (_, first) = found.clone().max()?;
    let is_apart = |other: u16| other.abs_diff(first) >= other.min(first) / 5 * 2;
    Some([first, found.filter(|it| is_apart(it.1)).max()?.1])
}

#[test]
fn bits_are_saves_with_or_without_a_pilot_and_music_is_not() {
    let bytes = (0..40u8).map(|it| it.wrapping_mul(73));
    let pulse = |byte: u8, bit: u8| if byte >> bit & 1 == 0 { 400 } else { 800 };
    let bits = Vec::from_iter(bytes.flat_map(|it| (0..16).map(move |n| pulse(it, n / 2))));
    let with_pilot = [&[1200; 999][..], &[300, 300], &bits].concat();
    let tune = [2168, 855, 1710, 855, 1710].map(|it| [it; 600]).concat();
    let trill = [[900; 6], [1800; 6]].concat().repeat(50);
    let thin_tone = [300, 1500].repeat(500);
    let slide = Vec::from_iter(300..3000);
    let noise = Vec::from_iter((0..999u32).map(|it| (600 + it * it * 31 % 907) as u16));
    for is_silent in [false, true] {
        let is_kept = |pulses: &Vec<u16>| {
            let mut tap = Vec::new();
            append(pulses, is_silent, &mut tap);
            !tap.is_empty()
        };
        assert_eq!([&bits, &with_pilot].map(is_kept), [true; 2]);
        let music = [&tune, &trill, &thin_tone, &slide, &noise];
        assert_eq!(music.map(is_kept), [false; 5]);
    }
}
