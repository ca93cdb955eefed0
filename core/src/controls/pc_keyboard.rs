//! A PC's keyboard as a Spectrum's.

use alloc::{collections::VecDeque, vec::Vec};

use super::{Button, Mapping, PcKey, Prompt, Scheme, Stroke};
use crate::{Key, Keys, Machine, state::Fields, typing};

const LEAST_HOLD_FRAMES: u8 = 3;
/// Strokes beyond this many are dropped, so that a save state has a longest length.
const MOST_STROKES: u8 = 200;

#[derive(Clone, Debug, Default)]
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

/// A game sees the keys as they are held. A program that reads text gets them one at a time, each
/// for long enough, and gets the symbols that the PC's keys show.
///
/// ```
/// use zedex_core::controls::{Mapping, PcKey, PcKeyboard, Stroke};
/// use zedex_core::{Key, Machine};
///
/// let (mut keyboard, machine) = (PcKeyboard::default(), Machine::off());
/// let backspace = Stroke::new(42, PcKey::BACKSPACE, None);
/// keyboard.press(backspace, &Mapping::default());
/// keyboard.release(42);
/// assert_eq!(keyboard.frame(&machine), Key::Caps | Key::Digit0);
/// ```
#[derive(Clone, Debug, Default)]
pub struct PcKeyboard {
    down: Vec<(i32, PcKey)>,
    waiting: VecDeque<Press>,
    showing: Vec<Press>,
    prompt: Prompt,
}

impl PcKeyboard {
    /// Whether a key that stands for this is down.
    pub fn is_down(&self, key: PcKey) -> bool {
        self.down.iter().any(|down| down.1 == key)
    }

    /// Whether the key at this [`Stroke::place`] is down.
    pub fn holds(&self, place: i32) -> bool {
        self.down.iter().any(|down| down.0 == place)
    }

    /// A key goes down. The arrows and the fire key follow `stick`, which is the first pad's mapping.
    pub fn press(&mut self, stroke: Stroke, stick: &Mapping) {
        if self.down.len() < MOST_STROKES.into() {
            self.down.push((stroke.place, stroke.key));
        }
        let takes_text = self.prompt.takes_text();
        // Some systems give Ctrl+1 the text "1", where the Spectrum has "!".
        let is_text = takes_text && !self.is_down(PcKey::CTRL);
        let symbol = (stroke.text)
            .filter(|text| !text.is_alphabetic() && *text != ' ')
            .filter(|_| is_text || stroke.key == PcKey::Other);
        if let Some(strokes) = symbol.and_then(typing::strokes) {
            let mut strokes = strokes.peekable();
            while let Some(keys) = strokes.next() {
                self.add(strokes.peek().is_none().then_some(stroke.place), keys, true);
            }
            return;
        }
        let keys = match stroke.key {
            PcKey::FIRE if self.is_wanted(stick) => stick.keys(Button::South.into()),
            PcKey::Spectrum(key) => key.into(),
            PcKey::WithCaps(key) => Key::Caps | key,
            PcKey::Arrow(way) if self.is_wanted(stick) => stick.keys(way.into()),
            PcKey::Arrow(way) => Mapping::new(Scheme::Cursor).keys(way.into()) | Key::Caps,
            _ => return,
        };
        self.add(Some(stroke.place), keys, false);
    }

    pub(crate) fn takes_text(&self) -> bool {
        self.prompt.takes_text()
    }

    fn is_wanted(&self, stick: &Mapping) -> bool {
        let is_kempston = stick.keys(Button::Left.into()) == Key::Left.into();
        if is_kempston {
            self.prompt.reads_stick()
        } else {
            !self.prompt.is_editing()
        }
    }

    fn add(&mut self, place: Option<i32>, keys: Keys, is_text: bool) {
        if self.waiting.len() + self.showing.len() >= MOST_STROKES.into() {
            return;
        }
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
        let is_stick = Scheme::Kempston
            .keys()
            .iter()
            .any(|&key| keys.contains(key));
        if !self.prompt.takes_text() {
            self.showing.push(press);
        } else if is_one_shift(chord) || is_stick {
            // The ROM makes nothing of these, so they take no turn.
            press.frames = LEAST_HOLD_FRAMES;
            self.showing.push(press);
        } else {
            self.waiting.push_back(press);
        }
    }

    /// The key at this [`Stroke::place`] comes up.
    pub fn release(&mut self, place: i32) {
        self.down.retain(|down| down.0 != place);
        for press in self.waiting.iter_mut().chain(&mut self.showing) {
            press.place.take_if(|pressed| *pressed == place);
        }
    }

    /// Call while the machine stands still, so that it does not get old presses when it moves on.
    pub fn forget_released(&mut self) {
        self.waiting.retain(|press| press.place.is_some());
        self.showing.retain(|press| press.place.is_some());
    }

    /// The keys to hold for the next frame.
    pub fn frame(&mut self, machine: &Machine) -> Keys {
        self.prompt.watch(machine);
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
        keys.filter(|&keys| !(has_text && is_one_shift(keys)))
            .collect()
    }

    pub(crate) fn fields(&mut self, fields: &mut Fields) {
        // Once a key is down, all that matters is whether it is a shift.
        let kinds = [PcKey::Other, PcKey::SHIFT, PcKey::CTRL];
        let count = stroke_count(self.down.len(), MOST_STROKES, fields);
        self.down.resize(count.into(), (0, PcKey::Other));
        for (place, key) in &mut self.down {
            *key = (kinds.into_iter().find(|kind| kind == key)).unwrap_or(PcKey::Other);
            fields.any(place);
            fields.choice(key, &kinds);
        }
        let waiting = stroke_count(self.waiting.len(), MOST_STROKES, fields);
        let showing = stroke_count(self.showing.len(), MOST_STROKES - waiting, fields);
        self.waiting.resize_with(waiting.into(), Press::default);
        self.showing.resize_with(showing.into(), Press::default);
        for press in self.waiting.iter_mut().chain(&mut self.showing) {
            let (mut is_down, mut place) = (press.place.is_some(), press.place.unwrap_or(0));
            fields.flags([&mut is_down, &mut press.is_text]);
            fields.any(&mut place);
            press.place = is_down.then_some(place);
            press.keys.fields(fields);
            press.shifts.fields(fields);
            fields.any(&mut press.frames);
        }
        self.prompt.fields(fields);
    }
}

fn stroke_count(count: usize, most: u8, fields: &mut Fields) -> u8 {
    let mut count = count as u8;
    fields.up_to(&mut count, most);
    count
}

fn is_one_shift(keys: Keys) -> bool {
    keys == Key::Caps.into() || keys == Key::Sym.into()
}
