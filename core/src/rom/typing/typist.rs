//! Types text at the pace that the machine can take it.

use super::{Strokes, rom};
use crate::{Key, Keys, Machine, charset};

/// Enough for a game that looks at the keys 12 times a second.
const GAME_HOLD_FRAMES: u16 = 4;
const GAME_GAP_FRAMES: u16 = 4;
/// The ROM repeats a key that has been down for 35 frames.
const MAX_HOLD_FRAMES: u16 = 30;
/// How long to wait for a busy machine before typing regardless.
const PATIENCE_FRAMES: u16 = 150;
/// The same after BASIC has been given a line, which it may take a while to run.
const COMMAND_PATIENCE_FRAMES: u16 = 1500;

const FIRST_KEYWORD: u8 = 0xA5;
const FIRST_STATEMENT: u8 = 0xCE;
const REM: u8 = 0xEA;

/// A character that no key gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{character:?} cannot be typed on a Spectrum")]
#[non_exhaustive]
pub struct Untypable {
    /// The first such character in the text.
    pub character: char,
}

/// Types as a person would: it waits until the machine is listening, and holds each key until it
/// has been seen.
///
/// In the 48 BASIC editor, a keyword that is spelt out is typed with its own keys, so `PRINT 2+2`
/// and `p2+2` give the same line. Anywhere else the text goes in letter by letter.
///
/// ```
/// use zedex_core::{Machine, typing::Typist};
///
/// fn enter_sum(machine: &mut Machine) {
///     let mut typist = Typist::new("PRINT 2+2\n").unwrap();
///     while let Some(keys) = typist.next_keys(machine) {
///         machine.set_keys(keys);
///         machine.run_frame(&mut ());
///     }
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Typist<T> {
    text: T,
    /// Bytes of the text that have been dealt with.
    typed: usize,
    line: Line,
    /// The stroke that is to follow extended mode.
    second: Option<Keys>,
    /// The last stroke, which may still be down.
    last: Keys,
    is_down: bool,
    /// Frames since it went down or came up.
    frames: u16,
    /// It was typed at the ROM as that waited for a key.
    at_prompt: bool,
    is_seen: bool,
    /// The program takes its keys from LAST K, and says so in FLAGS.
    takes_keys: bool,
    patience: u16,
}

/// Where in a line of BASIC the typing is.
#[derive(Clone, Copy, Debug, Default)]
struct Line {
    in_string: bool,
    in_rem: bool,
    in_name: bool,
}

impl<T: AsRef<str>> Typist<T> {
    /// One who will type `text`, in which `\n` is ENTER.
    pub fn new(text: T) -> Result<Self, Untypable> {
        let is_untypable = |character: &char| Strokes::for_char(*character).is_none();
        if let Some(character) = text.as_ref().chars().find(is_untypable) {
            return Err(Untypable { character });
        }
        Ok(Self {
            text,
            typed: 0,
            line: Line::default(),
            second: None,
            last: Keys::NONE,
            is_down: false,
            frames: GAME_GAP_FRAMES,
            at_prompt: false,
            is_seen: false,
            takes_keys: false,
            patience: PATIENCE_FRAMES,
        })
    }

    /// The keys to hold for the next frame, or `None` once all is typed and the last key is up.
    /// Call it once before each frame.
    pub fn next_keys(&mut self, machine: &Machine) -> Option<Keys> {
        self.frames = self.frames.saturating_add(1);
        if self.is_down {
            if self.is_held_enough(machine) {
                (self.is_down, self.frames) = (false, 0);
            }
        } else if self.second.is_none() && self.rest().is_empty() {
            return (self.frames < GAME_GAP_FRAMES).then_some(Keys::NONE);
        } else if self.is_ready(machine) {
            self.press_next(machine);
        }
        Some(if self.is_down { self.last } else { Keys::NONE })
    }

    /// The part of the text that has not been typed yet.
    pub fn rest(&self) -> &str {
        &self.text.as_ref()[self.typed..]
    }

    fn is_held_enough(&mut self, machine: &Machine) -> bool {
        if self.at_prompt {
            return self.frames >= 2;
        }
        // A program that only looks now and then, as with INKEY$ in a slow loop, gets its chance.
        let is_slow_basic = rom::scans_keys(machine) && rom::is_running(machine);
        self.is_seen |=
            rom::program_read_keys(machine) || machine.activity().read_keys() && !is_slow_basic;
        self.frames >= MAX_HOLD_FRAMES || self.is_seen && self.frames >= GAME_HOLD_FRAMES
    }

    fn is_ready(&mut self, machine: &Machine) -> bool {
        let scans = rom::scans_keys(machine);
        let has_new_key = rom::has_new_key(machine);
        let at_prompt = scans && rom::waits_for_key(machine);
        if self.frames >= self.patience && !at_prompt {
            // Nothing shows that this program listens, so there is no use in waiting again.
            (self.patience, self.takes_keys) = (2 * GAME_GAP_FRAMES, false);
            return true;
        }
        // The ROM ignores a key that it still follows, and any key while it follows two.
        let may_follow = usize::from(at_prompt && !self.repeats_key(machine));
        if scans && rom::followed_keys(machine) > may_follow && self.frames < MAX_HOLD_FRAMES {
            return false;
        }
        if at_prompt {
            return !has_new_key;
        }
        self.takes_keys |= scans && !has_new_key && !self.last.is_empty() && !self.at_prompt;
        let may_use_last_k =
            scans && !rom::is_running(machine) && !rom::is_about_to_report(machine);
        let is_listening =
            rom::program_read_keys(machine) || may_use_last_k && !(self.takes_keys && has_new_key);
        is_listening && self.frames >= GAME_GAP_FRAMES
    }

    fn repeats_key(&self, machine: &Machine) -> bool {
        let next = self.second.or_else(|| match self.choose(machine)?.0 {
            Strokes { extended: true, .. } => Some(Keys::EXTENDED_MODE),
            Strokes { keys, .. } => Some(keys),
        });
        let unshifted = |keys: Keys| keys - Keys::EXTENDED_MODE;
        let is_unsure = self.last.is_empty() || rom::swallows_key(machine);
        is_unsure || next.map(unshifted) == Some(unshifted(self.last))
    }

    fn press_next(&mut self, machine: &Machine) {
        self.last = self.second.take().unwrap_or_else(|| {
            if rom::swallows_key(machine) && !self.rest().starts_with('\n') {
                return Key::Space.into();
            }
            let Some((strokes, length, line)) = self.choose(machine) else {
                return Keys::NONE;
            };
            (self.typed, self.line) = (self.typed + length, line);
            self.second = strokes.extended.then_some(strokes.keys);
            self.second.map_or(strokes.keys, |_| Keys::EXTENDED_MODE)
        });
        (self.is_down, self.is_seen, self.frames) = (true, false, 0);
        self.at_prompt = rom::scans_keys(machine) && rom::waits_for_key(machine);
        if self.at_prompt && self.last.contains(Key::Enter) {
            self.patience = COMMAND_PATIENCE_FRAMES;
        } else if self.at_prompt || self.patience > PATIENCE_FRAMES {
            self.patience = PATIENCE_FRAMES;
        }
    }

    /// What to type next, how many bytes of the text that stands for, and where it leaves the line.
    fn choose(&self, machine: &Machine) -> Option<(Strokes, usize, Line)> {
        let (rest, line) = (self.rest(), self.line);
        let is_basic = rom::takes_keywords(machine) && !line.in_string && !line.in_rem;
        let is_statement = is_basic && rom::expects_statement(machine);
        let word = rest.trim_start_matches(' ');
        let continues_name = line.in_name && rest.starts_with(|c: char| c.is_ascii_alphabetic());
        if let Some((code, after)) = find_keyword(word, is_statement)
            && is_basic
            && !continues_name
        {
            let line = Line {
                in_rem: code == REM,
                ..Line::default()
            };
            // BASIC lists a keyword with its own spaces.
            let after = after.strip_prefix(' ').unwrap_or(after);
            return Some((Strokes::for_code(code)?, rest.len() - after.len(), line));
        }
        let character = rest.chars().next()?;
        let is_letter = character.is_ascii_alphabetic() && !is_statement;
        let line = match character {
            '\n' => Line::default(),
            _ => Line {
                in_string: line.in_string ^ (character == '"'),
                in_rem: line.in_rem || is_statement && character.eq_ignore_ascii_case(&'e'),
                in_name: is_letter || line.in_name && character.is_ascii_digit(),
            },
        };
        Some((Strokes::for_char(character)?, character.len_utf8(), line))
    }
}

/// The longest keyword at the start of `text` that can stand there, and the text after it.
fn find_keyword(text: &str, is_statement: bool) -> Option<(u8, &str)> {
    // INK to OVER, and DATA, also come inside a statement.
    let can_stand = |code: &u8| {
        matches!(code, 0xD9..=0xDE | 0xE4) || is_statement == (*code >= FIRST_STATEMENT)
    };
    (FIRST_KEYWORD..=u8::MAX)
        .filter(can_stand)
        .filter_map(|code| Some((code, strip_keyword(text, charset::keyword(code)?)?)))
        .min_by_key(|(_, after)| after.len())
}

/// Letter case and the space in `GO TO` make no difference, but `total` does not start with `TO`.
fn strip_keyword<'a>(mut text: &'a str, keyword: &str) -> Option<&'a str> {
    for wanted in keyword.chars() {
        text = match wanted {
            ' ' => text.trim_start_matches(' '),
            _ => text.strip_prefix(|found: char| found.eq_ignore_ascii_case(&wanted))?,
        };
    }
    let is_letter = |character: char| character.is_ascii_alphabetic();
    (!(keyword.ends_with(is_letter) && text.starts_with(is_letter))).then_some(text)
}
