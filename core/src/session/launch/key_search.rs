//! Looks for AY music behind a menu, by pressing each key on a clone of the machine at that menu.

use crate::{Key, Keys, Machine, machine::load_skip::TapeHost};
use alloc::{boxed::Box, vec, vec::Vec};

const HOLD_FRAMES: u32 = 6;
/// By then a key has changed the picture, if it ever will.
const ANSWER_FRAMES: u32 = 16;
/// Menus mostly offer digits, so they are given longer in any case.
const DIGIT_FRAMES: u32 = 50;
/// The time for a key that leads to a picture not seen before, and how many such are followed.
const FOLLOW_FRAMES: u32 = 150;
const MOST_FOLLOWED: usize = 8;

/// FNV-1a, of the screen's memory.
pub fn picture_hash(machine: &Machine) -> u64 {
    (machine.screen().iter()).fold(0xCBF2_9CE4_8422_2325, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3)
    })
}

#[derive(Clone, Debug)]
pub struct KeySearch {
    at_menu: Box<Machine>,
    machine: Box<Machine>,
    /// The last is being tried. The first to be tried is no key at all.
    keys_left: Vec<Option<Key>>,
    pictures: Vec<u64>,
    frames: u32,
    frames_allowed: u32,
}

impl KeySearch {
    /// Tries the keys of the half-rows that the program reads.
    pub fn new(at_menu: &Machine, half_rows: u8) -> Self {
        let rows = (0..8).zip(Key::ALL.chunks(5));
        let rows = rows.filter(|(row, _)| half_rows >> row & 1 != 0);
        let mut keys_left = Vec::from_iter(rows.flat_map(|(_, keys)| keys).copied().map(Some));
        keys_left.sort_by_key(|&key| is_digit(key));
        keys_left.push(None);
        Self {
            at_menu: at_menu.boxed_clone(),
            machine: at_menu.boxed_clone(),
            keys_left,
            pictures: vec![],
            frames: 0,
            frames_allowed: ANSWER_FRAMES,
        }
    }

    /// Runs one frame. Once the search is over, gives whether the AY sounded.
    pub fn step(&mut self, tape: &[u8]) -> Option<bool> {
        let Some(&key) = self.keys_left.last() else {
            return Some(false);
        };
        let held = key.filter(|_| self.frames < HOLD_FRAMES);
        self.machine.set_keys(held.map_or(Keys::NONE, Keys::from));
        self.machine.run_frame(&mut TapeHost(tape));
        self.frames += 1;
        if self.frames == ANSWER_FRAMES {
            let picture = picture_hash(&self.machine);
            let is_new = !self.pictures.contains(&picture) && self.pictures.len() <= MOST_FOLLOWED;
            self.pictures.extend(is_new.then_some(picture));
            self.frames_allowed = match key {
                Some(_) if is_new => FOLLOW_FRAMES,
                _ if is_digit(key) => DIGIT_FRAMES,
                _ => ANSWER_FRAMES,
            };
        }
        let has_music = self.machine.activity().ay_sounding;
        if self.frames >= self.frames_allowed {
            self.keys_left.pop();
            self.machine.clone_from(&self.at_menu);
            self.frames = 0;
        }
        has_music.then_some(true)
    }
}

fn is_digit(key: Option<Key>) -> bool {
    key.is_some_and(|key| key.name().starts_with(|it: char| it.is_ascii_digit()))
}
