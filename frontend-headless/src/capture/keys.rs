//! Which keys are down in each frame: `--press`, `--pad`, `--type` and key scripts.

use super::Options;
use crate::pad;
use std::{collections::VecDeque, str::FromStr};
use zedex_core::{Key, Keys, Machine, controls::Buttons, typing::Typist};
use zedex_tools::{Error, input, report};

const DEFAULT_HOLD_FRAMES: u64 = 5;

/// `FRAME:KEYS[:HOLD]`, or the same with buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Press<T = Keys> {
    frame: u64,
    keys: T,
    hold: u64,
}

pub type PadPress = Press<Buttons>;

/// What can be pressed.
pub trait Names: Sized {
    const USAGE: &str;

    fn read(names: &str) -> Result<Self, String>;
}

impl Names for Keys {
    const USAGE: &str = "write FRAME:KEYS or FRAME:KEYS:HOLD, as in 100:CAPS+1:20";

    fn read(names: &str) -> Result<Self, String> {
        let key = |name: &str| {
            let unknown = |known| format!("there is no key {:?}; {known}", name.trim());
            name.trim().parse::<Key>().map_err(unknown)
        };
        names.split('+').map(key).collect()
    }
}

impl Names for Buttons {
    const USAGE: &str = "write FRAME:BUTTONS or FRAME:BUTTONS:HOLD, as in 100:right+south:20";

    fn read(names: &str) -> Result<Self, String> {
        pad::buttons(names)
    }
}

impl<T: Names> Press<T> {
    fn new(frame: &str, keys: &str, hold: Option<&str>) -> Result<Self, String> {
        let (frame, keys) = (number(frame, "a frame's number")?, T::read(keys)?);
        match hold.map_or(Ok(DEFAULT_HOLD_FRAMES), |h| number(h, "a number of frames"))? {
            0 => Err("keys are held for at least one frame".into()),
            hold => Ok(Self { frame, keys, hold }),
        }
    }

    fn is_held_in(&self, frame: u64) -> bool {
        (self.frame..self.frame + self.hold).contains(&frame)
    }
}

impl<T: Names> FromStr for Press<T> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match *text.split(':').collect::<Vec<_>>() {
            [frame, keys] => Self::new(frame, keys, None),
            [frame, keys, hold] => Self::new(frame, keys, Some(hold)),
            _ => Err(T::USAGE.into()),
        }
    }
}

/// `FRAME:TEXT`.
#[derive(Clone, Debug)]
pub struct Typing {
    frame: u64,
    typist: Typist<String>,
}

impl Typing {
    fn new(frame: &str, text: &str) -> Result<Self, String> {
        if text.is_empty() {
            return Err("there is no text to type".into());
        }
        let pieces: Vec<_> = text.split(r"\\").map(|p| p.replace(r"\n", "\n")).collect();
        Ok(Self {
            frame: number(frame, "a frame's number")?,
            typist: Typist::new(pieces.join(r"\")).map_err(|cause| cause.to_string())?,
        })
    }
}

impl FromStr for Typing {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts = text.split_once(':');
        let (frame, text) = parts.ok_or(r"write FRAME:TEXT, as in '100:RUN\n'")?;
        Self::new(frame, text)
    }
}

fn number(text: &str, what: &str) -> Result<u64, String> {
    let number = text.trim().parse::<u32>().map(u64::from);
    number.map_err(|_| format!("{:?} is not {what}", text.trim()))
}

/// All that is still to be pressed and typed.
#[derive(Clone, Debug, Default)]
pub struct Schedule {
    /// By their first frames, as is `typings`.
    presses: VecDeque<Press>,
    typings: VecDeque<Typing>,
    held: Vec<Press>,
    pad: Vec<PadPress>,
}

impl Schedule {
    pub fn new(options: &Options) -> Result<Self, Error> {
        let mut schedule = Self::default();
        if let Some(path) = &options.key_script {
            for (line, text) in (1..).zip(input::read_text(path)?.lines()) {
                let at_line = |mistake| Error::new(path, format!("line {line}: {mistake}"));
                schedule.add_line(text).map_err(at_line)?;
            }
            if schedule.is_empty() {
                report::warning(Error::new(path, "the key script has no keys in it"));
            }
        }
        schedule.presses.extend(&options.press);
        schedule.typings.extend(options.typing.iter().cloned());
        schedule.pad.extend(&options.pad);
        schedule.presses.make_contiguous().sort_by_key(|p| p.frame);
        schedule.typings.make_contiguous().sort_by_key(|t| t.frame);
        Ok(schedule)
    }

    /// Reads `FRAME [press] KEYS [HOLD] [# comment]` or `FRAME type TEXT`.
    fn add_line(&mut self, line: &str) -> Result<(), String> {
        let (frame, action) = first_word(line);
        if frame.is_empty() || frame.starts_with('#') {
            return Ok(());
        }
        let (verb, rest) = first_word(action);
        if verb.eq_ignore_ascii_case("type") {
            self.typings.push_back(Typing::new(frame, rest)?);
            return Ok(());
        }
        let action = if verb.eq_ignore_ascii_case("press") {
            rest
        } else {
            action
        };
        let action = action.split('#').next().unwrap_or_default();
        let action = action
            .split('+')
            .map(str::trim)
            .collect::<Vec<_>>()
            .join("+");
        self.presses.push_back(match first_word(&action) {
            ("", _) => return Err("write FRAME KEYS [HOLD] or FRAME type TEXT".into()),
            (keys, "") => Press::new(frame, keys, None)?,
            (keys, hold) => Press::new(frame, keys, Some(hold))?,
        });
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.presses.is_empty() && self.typings.is_empty() && self.pad.is_empty()
    }

    /// What the pad holds in `frame`, if a pad is used at all.
    pub fn buttons(&self, frame: u64) -> Option<Buttons> {
        let held = self.pad.iter().filter(|press| press.is_held_in(frame));
        let buttons = held.fold(Buttons::NONE, |all, press| all | press.keys);
        (!self.pad.is_empty()).then_some(buttons)
    }

    /// The keys for `frame`. Call it for each frame in turn. Texts wait for one another.
    pub fn keys(&mut self, frame: u64, machine: &Machine) -> Keys {
        let due = self.presses.partition_point(|press| press.frame <= frame);
        self.held.extend(self.presses.drain(..due));
        self.held.retain(|press| press.is_held_in(frame));
        let held: Keys = self.held.iter().map(|press| press.keys).collect();
        while let Some(typing) = self.typings.front_mut().filter(|t| t.frame <= frame) {
            match typing.typist.next_keys(machine) {
                Some(keys) => return held | keys,
                None => self.typings.pop_front(),
            };
        }
        held
    }

    /// Warns of what a run of so many frames ended too soon for.
    pub fn report_unused(&self, frames: u64) {
        let late = self
            .pad
            .iter()
            .map(|press| press.frame)
            .filter(|&it| it >= frames);
        if let Some(frame) = late.min() {
            report::warning(format!(
                "the run ended before the pad's press at frame {frame}"
            ));
        }
        if let Some(Press { frame, keys, .. }) = self.presses.front() {
            report::warning(format!("the run ended before {keys} at frame {frame}"));
        }
        let mut rests = self.typings.iter().map(|typing| typing.typist.rest());
        if let Some(rest) = rests.find(|rest| !rest.is_empty()) {
            report::warning(format!("the run ended before \"{rest:.40}\" was typed"));
        }
    }
}

/// Words end at a space or, as on the command line, at a colon.
fn first_word(text: &str) -> (&str, &str) {
    let is_gap = |character: char| character.is_whitespace() || character == ':';
    let (word, rest) = text.trim().split_once(is_gap).unwrap_or((text.trim(), ""));
    (word, rest.trim_start())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_press_can_be_written_in_several_ways() {
        let lines = ["7 CAPS+1 9", " 7\tPress caps + 1  9 # edit", "7:caps+1:9"];
        for line in lines {
            let mut schedule = Schedule::default();
            schedule.add_line(line).unwrap();
            assert_eq!(schedule.presses, ["7:CAPS+1:9".parse().unwrap()], "{line}");
        }
    }

    #[test]
    fn a_doubled_backslash_is_one_backslash() {
        let typing: Typing = r"0:a:\\n\n\b".parse().unwrap();
        assert_eq!(typing.typist.rest(), "a:\\n\n\\b");
    }
}
