//! The cheats that were chosen from a POK file, and the moment at which each is made.

use super::Setup;
use crate::{
    Error,
    input::{self, Input},
    report,
};
use std::sync::Arc;
use zedex_core::{
    Machine,
    kind::Kind,
    pok::{Pokes, Trainer},
};

/// A program that has read keys or made sound in this many frames has finished unpacking itself.
const SETTLED_FRAMES: u32 = 50;
/// Protected loaders decrypt in silence between blocks, but not for this long.
const SILENT_FRAMES: u32 = 1500;
/// The most cheats that a message names.
const MAX_LISTED: usize = 100;

#[derive(Clone, Debug)]
struct Choice {
    index: usize,
    value: u8,
    is_owed: bool,
    was_made: bool,
}

/// Every load may bring the game, or bring it again, so each one makes all the cheats owed anew.
#[derive(Clone, Debug)]
pub struct Cheats {
    file: Arc<Input>,
    choices: Vec<Choice>,
    /// Frames since the tape was last read, and those of them with keys or sound.
    quiet_frames: u32,
    lively_frames: u32,
}

impl Cheats {
    /// What `setup` asks for, if anything. `program` is the file that is to be run.
    pub fn chosen(setup: &Setup, program: Option<&Input>) -> Result<Option<Self>, Error> {
        if setup.pok.is_none() && setup.cheats.is_empty() {
            return Ok(None);
        }
        if let Some(recording) = program.filter(|input| input.kind == Kind::Recording) {
            return Err(recording.error("a cheat would put a recording out of step"));
        }
        let path = setup.pok.clone().or_else(|| program?.cheats_path());
        let path =
            path.ok_or_else(|| Error::new("--cheat", "name the file of cheats with --pok"))?;
        let file = input::open_as(path, Kind::Pokes)?;
        file.report();
        let trainers = trainers(&file);
        let refuse = |why: String| file.error(format!("{why}. It has {}", listing(&trainers)));
        if setup.cheats.is_empty() {
            return Err(refuse("choose a cheat with --cheat".into()));
        }
        let choices = setup.cheats.iter().map(|text| choose(&trainers, text));
        let choices = choices.collect::<Result<_, _>>().map_err(refuse)?;
        Ok(Some(Self {
            file: Arc::new(file),
            choices,
            quiet_frames: 0,
            lively_frames: 0,
        }))
    }

    /// For a program that is in memory already.
    pub fn make_now(&mut self, machine: &mut Machine) {
        let trainers = trainers(&self.file);
        for choice in &mut self.choices {
            let trainer = &trainers[choice.index];
            if trainer.fits(machine) == Some(false) {
                report::warning(self.file.error(misfit(trainer, "is made all the same")));
            }
            trainer.apply(machine, choice.value);
            choice.was_made = true;
        }
    }

    /// Makes the cheats whose program has arrived.
    pub fn end_frame(&mut self, machine: &mut Machine) {
        let activity = machine.activity();
        if activity.read_tape() {
            (self.quiet_frames, self.lively_frames) = (0, 0);
            self.choices.iter_mut().for_each(|it| it.is_owed = true);
            return;
        }
        if !self.choices.iter().any(|choice| choice.is_owed) {
            return;
        }
        self.quiet_frames = self.quiet_frames.saturating_add(1);
        let is_lively = activity.is_lively();
        self.lively_frames = self.lively_frames.saturating_add(is_lively.into());

        let trainers = trainers(&self.file);
        for choice in self.choices.iter_mut().filter(|choice| choice.is_owed) {
            let trainer = &trainers[choice.index];
            let is_due = match trainer.fits(machine) {
                // A loader may still be summing the bytes, which it does in silence.
                Some(fits) => fits && (is_lively || self.quiet_frames >= SETTLED_FRAMES),
                None => self.lively_frames >= SETTLED_FRAMES || self.quiet_frames >= SILENT_FRAMES,
            };
            if is_due {
                trainer.apply(machine, choice.value);
                (choice.is_owed, choice.was_made) = (false, true);
            } else if self.quiet_frames == SILENT_FRAMES && !choice.was_made {
                report::warning(self.file.error(misfit(trainer, "is not made yet")));
            }
        }
    }
}

/// The cheats that poke something. The rest are headings.
fn trainers(file: &Input) -> Vec<Trainer<'_>> {
    let pokes = Pokes::parse(&file.bytes).into_iter();
    let all = pokes.flat_map(|pokes| pokes.trainers());
    all.filter(|it| it.pokes().next().is_some()).collect()
}

fn choose(trainers: &[Trainer], text: &str) -> Result<Choice, String> {
    let (index, value) = match (find(trainers, text), text.rsplit_once('=')) {
        (Err(_), Some((name, value))) => (find(trainers, name)?, Some(value.trim())),
        (found, _) => (found?, None),
    };
    let (trainer, number) = (&trainers[index], index + 1);
    let value = match (trainer.asks_for_value(), value.map(str::parse)) {
        (true, Some(Ok(value))) => value,
        (true, _) => {
            return Err(format!(
                "\"{trainer}\" needs a value from 0 to 255, as in --cheat {number}=9"
            ));
        }
        (false, Some(_)) => return Err(format!("\"{trainer}\" takes no value")),
        (false, None) => 0,
    };
    Ok(Choice {
        index,
        value,
        is_owed: false,
        was_made: false,
    })
}

/// By number, by name, or by a part of just one name.
fn find(trainers: &[Trainer], text: &str) -> Result<usize, String> {
    let (wanted, missing) = (
        text.trim().to_lowercase(),
        format!("there is no cheat \"{text}\""),
    );
    if let Ok(number) = wanted.parse::<usize>() {
        let index = number.checked_sub(1);
        return index.filter(|at| *at < trainers.len()).ok_or(missing);
    }
    let names = trainers.iter().map(|it| it.to_string().to_lowercase());
    let mut found = Vec::from_iter(names.enumerate().filter(|it| it.1.contains(&wanted)));
    if found.iter().any(|(_, name)| *name == wanted) {
        found.retain(|(_, name)| *name == wanted);
    }
    match found[..] {
        [] => Err(missing),
        [(index, _)] => Ok(index),
        _ => Err(format!("\"{text}\" fits more than one cheat")),
    }
}

fn listing(trainers: &[Trainer]) -> String {
    let entry = |(trainer, number): (&Trainer, usize)| match trainer.asks_for_value() {
        true => format!("{number}=VALUE \"{trainer}\""),
        false => format!("{number} \"{trainer}\""),
    };
    let mut entries = Vec::from_iter(trainers.iter().zip(1..=MAX_LISTED).map(entry));
    if trainers.len() > MAX_LISTED {
        entries.push(format!("and {} more", trainers.len() - MAX_LISTED));
    }
    entries.join(", ")
}

fn misfit(trainer: &Trainer, outcome: &str) -> String {
    format!(
        "memory lacks the original bytes of \"{trainer}\", which {outcome}; \
         it may be for another version of the game"
    )
}
