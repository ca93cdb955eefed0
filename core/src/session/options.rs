//! The machine's options. Each is one row of [`Switch::ALL`], from which every host makes its own:
//! a flag, a key of a profile, an option of the lab, a row of the menu and a libretro option.

use crate::{
    AddOn, AddOns, Hardware, Loading, Model, Stereo,
    launch::{Origin, TapeStart, automatic_add_ons},
    text,
};
use alloc::{
    format,
    string::{String, ToString},
    vec,
    vec::Vec,
};
use core::{fmt::Display, str::FromStr};

/// What machine to run a file on. The default leaves everything to the file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The model, instead of the automatic choice.
    pub model: Option<Model>,
    /// How tapes and disks load: fast, unless this or a save state says otherwise.
    pub loading: Option<Loading>,
    /// Where the AY's channels are heard, instead of all in the middle.
    pub stereo: Option<Stereo>,
    /// Fits an issue 2 keyboard.
    pub issue_2: bool,
    /// Fits a ULA whose display runs one T-state late.
    pub late_timing: bool,
    /// Leaves snow out of the picture.
    pub no_snow: bool,
    /// Unplugs the Kempston interface.
    pub no_kempston: bool,
    /// The only add-ons to fit, instead of each that the program uses.
    pub with: Option<AddOns>,
    /// The deck runs whether or not the program listens.
    pub keep_playing: bool,
    /// Turns the tape's signal over.
    pub invert_tape: bool,
    /// How a tape is started, where that cannot be guessed.
    pub start: TapeStart,
    /// Where machine code goes.
    pub origin: Origin,
    /// Leaves the pad on its mapping, and does not look for the game's controls.
    pub no_find_controls: bool,
}

/// One of the [`Options`], with its values as text.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Switch {
    /// Its key in a profile and in the lab, such as `late_timing`.
    pub name: &'static str,
    /// What a menu calls it.
    pub title: &'static str,
    /// What giving its flag does.
    pub help: &'static str,
    /// What it takes.
    pub values: Values,
    /// Whether it counts only when a program is started.
    pub needs_restart: bool,
    field: fn(&mut Options) -> &mut dyn Field,
}

/// The values of a [`Switch`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Values {
    /// `true` or `false`, with this as the default.
    Flag(bool),
    /// One of these names, of which the first is the default.
    Choice(fn() -> Vec<String>),
    /// A whole number, no less than this; or `auto`, the default.
    Number(usize),
    /// An address, written as [in any assembler](text::number); or `auto`, the default.
    Address,
}

const AUTO: &str = "auto";
/// The most numbers that a menu offers.
const LISTED_NUMBERS: usize = 64;
/// The addresses that it offers.
const USUAL_ADDRESSES: [u16; 9] = [
    24000, 24576, 25000, 30000, 32768, 40000, 49152, 50000, 60000,
];

macro_rules! switches {
    ($($name:literal $title:literal, $($field:ident).+, $values:expr, restart: $restart:literal, $help:literal;)*) => {
        &[$(Switch {
            name: $name,
            title: $title,
            help: $help,
            values: $values,
            needs_restart: $restart,
            field: |options| &mut options.$($field).+,
        }),*]
    };
}

impl Switch {
    /// Every option.
    pub const ALL: &[Self] = switches! {
        "model" "Model", model, Values::Choice(|| [vec![AUTO.into()], names(Model::ALL)].concat()),
            restart: true, "The model [default: the one that suits the file]";
        "load" "Loading", loading, Values::Choice(|| names(Loading::ALL)), restart: false,
            "\"fast\" loads a tape or a disk at once; \"real\" takes the real time, with a tape's stripes and noise [default: fast, unless the window's settings or a save state say otherwise]";
        "stereo" "AY stereo", stereo, Values::Choice(|| names(Stereo::ALL)), restart: false,
            "Where the AY's channels are heard [default: mono, or the window's setting]";
        "issue2" "Issue 2 keyboard", issue_2, Values::Flag(false), restart: false,
            "An issue 2 keyboard, which some early games need; not on a 128K";
        "late_timing" "Late timing", late_timing, Values::Flag(false), restart: false,
            "A ULA whose display runs one T-state late";
        "snow" "Snow", no_snow, Values::Flag(true), restart: false,
            "No snow when the I register points into contended RAM";
        "kempston" "Kempston interface", no_kempston, Values::Flag(true), restart: false,
            "Unplug the Kempston interface";
        "with" "Add-ons", with, Values::Choice(|| [names(&[AUTO, "none"]), names(AddOn::ALL)].concat()),
            restart: false, "Fit just these add-ons, with commas between [default: each that the program uses]";
        "usr0" "128K in USR 0 mode", start.usr0, Values::Flag(false), restart: true,
            "Start a 128K in 48 BASIC with paging open";
        "block" "Start at block", start.block, Values::Number(0), restart: true,
            "Start the tape at this block, numbered as by zedex-tape list";
        "select" "Select entry", start.select, Values::Number(1), restart: true,
            "Take this entry of a TZX select block, or this BASIC program of a disk, from 1";
        "address" "Binary's address", origin.address, Values::Address, restart: true,
            "Run the file as a raw binary, loaded at this address";
        "start" "Code's start", origin.start, Values::Address, restart: true,
            "Enter a raw binary or Intel HEX here [default: its lowest address]";
        "keep_playing" "Keep tape playing", keep_playing, Values::Flag(false), restart: false,
            "Run the deck whether or not the program listens";
        "invert_tape" "Invert tape", invert_tape, Values::Flag(false), restart: false,
            "Turn the tape's signal over";
        "find_controls" "Find controls", no_find_controls, Values::Flag(true), restart: false,
            "Leave the pad on its mapping, and do not look for the game's controls";
    };

    /// The switch with this name, in any letter case.
    pub fn named(name: &str) -> Option<&'static Self> {
        (Self::ALL.iter()).find(|switch| switch.name.eq_ignore_ascii_case(name))
    }

    /// What a menu offers, with the default first.
    pub fn choices(&self) -> Vec<String> {
        match self.values {
            Values::Flag(default) => names(&[default, !default]),
            Values::Choice(names) => names(),
            Values::Address => [vec![AUTO.into()], names(&USUAL_ADDRESSES)].concat(),
            Values::Number(least) => {
                let numbers = (least..LISTED_NUMBERS).map(|number| number.to_string());
                [AUTO.into()].into_iter().chain(numbers).collect()
            }
        }
    }

    /// Its value, if that has been chosen.
    pub fn get(&self, options: &Options) -> Option<String> {
        let value = (self.field)(&mut { *options }).get()?;
        Some(match self.values {
            Values::Flag(default) => (!default).to_string(),
            _ => value,
        })
    }

    /// Gives it a value, in any letter case. The error says what it takes.
    pub fn set(&self, options: &mut Options, value: &str) -> Result<(), String> {
        let (field, value) = ((self.field)(options), value.trim().to_ascii_lowercase());
        match self.values {
            Values::Flag(default) => {
                let is_on: bool = value.parse().map_err(|_| "choose true or false")?;
                field.set((is_on != default).then_some(""))
            }
            _ if value == AUTO => field.set(None),
            Values::Number(least) if !value.parse().is_ok_and(|it: usize| it >= least) => {
                Err(format!("give a whole number, {least} or more"))
            }
            Values::Address => field.set(Some(&text::address(&value)?.to_string())),
            _ => field.set(Some(&value)),
        }
    }
}

fn names(choices: &[impl Display]) -> Vec<String> {
    choices.iter().map(ToString::to_string).collect()
}

/// A field of [`Options`]. `None` is the default, and a flag's text counts for nothing.
trait Field {
    fn get(&self) -> Option<String>;
    fn set(&mut self, value: Option<&str>) -> Result<(), String>;
}

impl Field for bool {
    fn get(&self) -> Option<String> {
        self.then(String::new)
    }

    fn set(&mut self, value: Option<&str>) -> Result<(), String> {
        *self = value.is_some();
        Ok(())
    }
}

impl<T: Display + FromStr<Err: Display>> Field for Option<T> {
    fn get(&self) -> Option<String> {
        self.as_ref().map(T::to_string)
    }

    fn set(&mut self, value: Option<&str>) -> Result<(), String> {
        let parsed = value.map(str::parse).transpose();
        *self = parsed.map_err(|cause: T::Err| cause.to_string())?;
        Ok(())
    }
}

impl Options {
    /// These, with `fallback`'s choice wherever they have none.
    #[must_use]
    pub fn or(mut self, fallback: &Self) -> Self {
        for switch in Switch::ALL {
            if let (None, Some(value)) = (switch.get(&self), switch.get(fallback)) {
                // A value that a switch gave is one that it takes.
                switch.set(&mut self, &value).ok();
            }
        }
        self
    }

    fn hardware_flags(self, hardware: &mut Hardware) -> [(bool, &mut bool, bool); 6] {
        [
            (self.issue_2, &mut hardware.issue_2, true),
            (self.late_timing, &mut hardware.late_timing, true),
            (self.no_snow, &mut hardware.snow, false),
            (self.no_kempston, &mut hardware.kempston, false),
            (self.keep_playing, &mut hardware.keep_playing, true),
            (self.invert_tape, &mut hardware.invert_tape, true),
        ]
    }

    /// `hardware` with the flags that differ from those of `old`. The rest stay as a file had them.
    pub(super) fn applied_to(self, mut hardware: Hardware, old: &Self) -> Hardware {
        let before = old.hardware_flags(&mut { hardware }).map(|flag| flag.0);
        let flags = self.hardware_flags(&mut hardware).into_iter().zip(before);
        for ((is_given, flag, when_given), was_given) in flags {
            if is_given != was_given {
                *flag = is_given == when_given;
            }
        }
        if self.with != old.with {
            hardware.add_ons = self.with.unwrap_or_default();
            hardware.automatic = automatic_add_ons(self.with, self.model);
        }
        hardware
    }
}

#[test]
fn every_choice_of_every_switch_is_read_back() {
    for switch in Switch::ALL {
        let mut options = Options::default();
        assert_eq!(switch.get(&options), None);
        for choice in &switch.choices()[1..] {
            switch.set(&mut options, &choice.to_uppercase()).unwrap();
            assert_eq!(switch.get(&options).as_ref(), Some(choice));
            assert_eq!(Options::default().or(&options), options);
            let set = Switch::ALL.iter().filter_map(|it| it.get(&options));
            assert_eq!(set.count(), 1, "{} has a field of its own", switch.name);
        }
        assert!(switch.set(&mut options, "-1").is_err());
    }
}
