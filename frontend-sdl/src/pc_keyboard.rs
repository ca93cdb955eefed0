//! A PC's keyboard as a Spectrum's. A game sees the keys as they are held. A program that reads text
//! gets them one at a time, each for long enough, and gets the symbols that the PC's keys show.

use std::collections::VecDeque;

use zedex_core::{
    Key, Keys, Machine,
    controls::{Mapping, Prompt, Scheme},
    typing,
};

use crate::event::{PcKey, Stroke};

const LEAST_HOLD_FRAMES: u8 = 3;
/// The arrows are a Kempston stick for this long after a program has read one.
const STICK_MEMORY_FRAMES: u8 = 250;

struct Press {
    /// None once the key has come up.
    place: Option<i32>,
    keys: Keys,
    /// The shifts that were down when it was.
    shifts: Keys,
    /// It stands for a character, so the Shift key that helped to make that is not passed on.
    is_text: bool,
    frames: u8,
}

#[derive(Default)]
pub struct PcKeyboard {
    down: Vec<Stroke>,
    waiting: VecDeque<Press>,
    showing: Vec<Press>,
    prompt: Prompt,
    stick_frames: u8,
}

impl PcKeyboard {
    pub fn is_down(&self, key: PcKey) -> bool {
        self.down.iter().any(|stroke| stroke.key == key)
    }

    pub fn press(&mut self, stroke: Stroke) {
        self.down.push(stroke);
        let takes_text = self.prompt.takes_text();
        let symbol = (stroke.text)
            .filter(|text| !text.is_alphabetic() && *text != ' ')
            .filter(|_| takes_text || stroke.key == PcKey::Other);
        if let Some(strokes) = symbol.and_then(typing::strokes) {
            let mut strokes = strokes.peekable();
            while let Some(keys) = strokes.next() {
                self.add(strokes.peek().is_none().then_some(stroke.place), keys, true);
            }
            return;
        }
        let keys = match stroke.key {
            PcKey::Spectrum(key) => key.into(),
            PcKey::WithCaps(key) => Key::Caps | key,
            PcKey::Arrow(way) if self.stick_frames > 0 => Mapping::default().keys(way.into()),
            PcKey::Arrow(way) => Mapping::new(Scheme::Cursor).keys(way.into()) | Key::Caps,
            _ => return,
        };
        self.add(Some(stroke.place), keys, false);
    }

    fn add(&mut self, place: Option<i32>, keys: Keys, is_text: bool) {
        let shifts = [Key::Caps, Key::Sym].into_iter();
        let shifts = shifts.filter(|&shift| !is_text && self.is_down(PcKey::Spectrum(shift)));
        let mut press = Press {
            place,
            keys,
            shifts: shifts.collect(),
            is_text,
            frames: 0,
        };
        let chord = press.keys | press.shifts;
        let is_one_shift = chord == Key::Caps.into() || chord == Key::Sym.into();
        let is_stick = Scheme::Kempston
            .keys()
            .iter()
            .any(|&key| keys.contains(key));
        if !self.prompt.takes_text() {
            self.showing.push(press);
        } else if is_one_shift || is_stick {
            // The ROM makes nothing of these, so they take no turn.
            press.frames = LEAST_HOLD_FRAMES;
            self.showing.push(press);
        } else {
            self.waiting.push_back(press);
        }
    }

    pub fn release(&mut self, place: i32) {
        self.down.retain(|stroke| stroke.place != place);
        for press in self.waiting.iter_mut().chain(&mut self.showing) {
            press.place.take_if(|pressed| *pressed == place);
        }
    }

    /// Call while the machine stands still, so that it does not get old presses when it moves on.
    pub fn forget_released(&mut self) {
        self.waiting.retain(|press| press.place.is_some());
        self.showing.retain(|press| press.place.is_some());
    }

    /// The keys to hold for the next frame. `read_stick` is about the frame before.
    pub fn frame(&mut self, machine: &Machine, read_stick: bool) -> Keys {
        self.prompt.watch(machine);
        self.stick_frames = match read_stick {
            true => STICK_MEMORY_FRAMES,
            false => self.stick_frames.saturating_sub(1),
        };
        let is_young = |press: &&Press| press.frames < LEAST_HOLD_FRAMES;
        self.showing
            .retain(|press| press.place.is_some() || is_young(&press));
        if let Some(next) = self
            .waiting
            .front()
            .filter(|_| !self.showing.iter().any(|it| is_young(&it)))
        {
            if !self.prompt.admits(next.keys | next.shifts, machine) {
                return Keys::NONE;
            }
            self.showing.extend(self.waiting.pop_front());
        }
        let newest = self.showing.iter().rfind(is_young);
        let keys = match newest.filter(|_| self.prompt.takes_text()) {
            Some(press) => press.keys | press.shifts,
            None => self.all_held(),
        };
        for press in &mut self.showing {
            press.frames = press.frames.saturating_add(1);
        }
        keys
    }

    fn all_held(&self) -> Keys {
        let has_text = self.showing.iter().any(|press| press.is_text);
        let keys = self.showing.iter().map(|press| press.keys);
        keys.filter(|&keys| {
            !has_text || !(keys - Keys::EXTENDED_MODE).is_empty() || keys == Keys::EXTENDED_MODE
        })
        .collect()
    }
}
