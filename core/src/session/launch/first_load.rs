//! Takes a tape from power-on to frame 0.

use super::{
    Choice, Preferences, StartError, TapeStart,
    route::{self, Route},
};
use crate::{
    Machine,
    machine::load_skip::{Load, LoadSkip},
};
use alloc::{boxed::Box, string::String, vec::Vec};
#[cfg(feature = "roms")]
use {
    super::trials::Trials,
    crate::{Loading, session::Roms},
};

/// A tape that is being started, a slice at a time, so that the host can keep drawing. Every call
/// must be given the same tape.
///
/// ```
/// # #[cfg(feature = "roms")] {
/// use zedex_core::launch::{Launch, Preferences};
///
/// # let tape = &[3, 0, 0xFF, 0x2A, 0xD5];
/// let mut launch = Launch::new(tape, "game.tap", &Preferences::default()).unwrap();
/// while !launch.advance(tape) {
///     println!("{}%", launch.percent());
/// }
/// assert_eq!(launch.finish(tape).choice.to_string(), "48k");
/// # }
/// ```
#[derive(Clone, Debug)]
pub struct Launch {
    stage: Stage,
    start: TapeStart,
    percent: u8,
}

#[derive(Clone, Debug)]
enum Stage {
    #[cfg(feature = "roms")]
    Choosing(Box<Trials>),
    Loading(Box<LoadSkip>, Choice),
}

/// A tape that has been started.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Launched {
    /// The machine, at [frame 0](super::skip_to_frame_zero).
    pub machine: Box<Machine>,
    /// What it was started on. Keep it for [`Preferences::known`].
    pub choice: Choice,
    /// What the user may want to know, such as the entries of the tape's menu.
    pub notes: Vec<String>,
    /// Why the program may not have started.
    pub warnings: Vec<String>,
}

impl Stage {
    fn loading(mut machine: Box<Machine>, tape: &[u8], asked: &Preferences, usr0: bool) -> Self {
        let choice = Choice::new(machine.model(), usr0);
        machine.set_loading(asked.loading);
        Route::new(tape, asked.start, choice.model).autostart(&mut machine, tape, choice);
        Self::Loading(Box::new(LoadSkip::new(machine, tape, Load::First)), choice)
    }
}

impl Launch {
    /// Starts `tape` on a machine with the Sinclair ROM. Unless `preferences` say otherwise, that is
    /// a 128K if the program makes use of one, or else a 48K that gets an AY if it writes to one.
    /// `name` is the file's, in which "128" is a hint.
    #[cfg(feature = "roms")]
    pub fn new(tape: &[u8], name: &str, preferences: &Preferences) -> Result<Self, StartError> {
        Self::with_roms(tape, name, preferences, &Roms::default())
    }

    #[cfg(feature = "roms")]
    pub(crate) fn with_roms(
        tape: &[u8],
        name: &str,
        preferences: &Preferences,
        roms: &Roms,
    ) -> Result<Self, StartError> {
        route::check(tape, preferences.start)?;
        Ok(Self::unchecked(tape, name, preferences, roms))
    }

    #[cfg(feature = "roms")]
    fn unchecked(tape: &[u8], name: &str, preferences: &Preferences, roms: &Roms) -> Self {
        let stage = Stage::Choosing(Box::new(Trials::new(tape, name, preferences, roms)));
        Self {
            stage,
            start: preferences.start,
            percent: 0,
        }
    }

    /// Starts `tape` on `machine`, which keeps its model, ROM and hardware.
    pub fn on(
        machine: Box<Machine>,
        tape: &[u8],
        preferences: &Preferences,
    ) -> Result<Self, StartError> {
        route::check(tape, preferences.start)?;
        let stage = Stage::loading(machine, tape, preferences, preferences.start.usr0);
        Ok(Self {
            stage,
            start: preferences.start,
            percent: 0,
        })
    }

    pub(crate) fn restart_with_device_of(&mut self, owner: &Machine, tape: &[u8]) {
        match &mut self.stage {
            Stage::Loading(load, choice) => {
                let mut machine = load.machine().boxed_clone();
                machine.attach_that_of(owner);
                let asked = Preferences {
                    loading: machine.loading(),
                    start: self.start,
                    ..Preferences::default()
                };
                self.stage = Stage::loading(machine, tape, &asked, choice.usr0);
            }
            #[cfg(feature = "roms")]
            Stage::Choosing(trials) => trials.restart_with_device_of(owner, tape),
        }
    }

    /// Does a few frames' work, and returns whether all is done.
    pub fn advance(&mut self, tape: &[u8]) -> bool {
        let (is_done, percent) = match &mut self.stage {
            Stage::Loading(load, _) => (load.advance(tape), load.percent()),
            #[cfg(feature = "roms")]
            Stage::Choosing(trials) => {
                let (percent, chosen) = (trials.percent(), trials.advance(tape));
                if let Some((load, choice)) = chosen {
                    let asked = trials.preferences();
                    self.stage = match asked.loading {
                        Loading::Fast => Stage::Loading(load, choice),
                        Loading::Real => {
                            let machine = trials.switch_on(choice.model);
                            Stage::loading(machine, tape, &asked, choice.usr0)
                        }
                    };
                }
                (false, percent)
            }
        };
        self.percent = self.percent.max(percent);
        is_done
    }

    /// The machine so far, for its picture.
    pub fn machine(&self) -> &Machine {
        match &self.stage {
            Stage::Loading(load, _) => load.machine(),
            #[cfg(feature = "roms")]
            Stage::Choosing(trials) => trials.machine(),
        }
    }

    /// An estimate of how much is done. It never falls.
    pub fn percent(&self) -> u8 {
        self.percent
    }

    /// Does any work that is left, and gives the machine.
    pub fn finish(mut self, tape: &[u8]) -> Launched {
        loop {
            match self.stage {
                Stage::Loading(load, choice) if load.is_done() => {
                    let route = Route::new(tape, self.start, choice.model);
                    let warnings = route.warning(tape).into_iter();
                    return Launched {
                        choice,
                        notes: route.note(tape).into_iter().collect(),
                        warnings: warnings.chain(load.warning().map(String::from)).collect(),
                        machine: load.into_machine(),
                    };
                }
                _ => self.advance(tape),
            };
        }
    }
}

/// A whole [`Launch`] in one call. A block or an entry that the tape does not have is ignored.
#[cfg(feature = "roms")]
pub fn start_tape(tape: &[u8], name: &str, preferences: &Preferences) -> Box<Machine> {
    let mut preferences = *preferences;
    if route::check(tape, preferences.start).is_err() {
        preferences.start = TapeStart {
            usr0: preferences.start.usr0,
            ..TapeStart::default()
        };
    }
    let launch = Launch::unchecked(tape, name, &preferences, &Roms::default());
    launch.finish(tape).machine
}
