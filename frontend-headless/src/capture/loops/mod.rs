//! Finds where a tune repeats: by the AY's notes, or else by the sound's spectrum, as for the beeper.

mod notes;
mod repeats;
mod spectrum;

use super::runner::{LOOK_AHEAD_HZ, Runner};
use crate::{Failure, writers::FrameRate};
use notes::Notes;
use spectrum::{STEP_SAMPLES, Spectra};

/// A part of a tune may come twice without being its loop, so the first look is only after this.
const FIRST_LOOK_SECONDS: f64 = 240.0;
const LAST_LOOK_SECONDS: f64 = 3600.0;

/// In frames. A beeper tune keeps its own time, so these need not be whole.
#[derive(Clone, Copy)]
pub struct Loop {
    pub intro: f64,
    pub length: f64,
}

/// Listens for as long as it takes to hear a loop of up to `limit` frames twice.
pub fn find(mut ahead: Runner, limit: u64, is_limit_given: bool) -> Result<Option<Loop>, Failure> {
    let rate = FrameRate::of(ahead.player().machine().model());
    let steps_in_frame = rate.seconds(1) * f64::from(LOOK_AHEAD_HZ) / STEP_SAMPLES as f64;
    let within = |frames: u64, notes: &[Notes], spectra: &Spectra| {
        let spectra = spectra.first((frames as f64 * steps_in_frame) as usize);
        repeats::find(&notes[..frames as usize], 1.0)
            .or_else(|| repeats::find(spectra, steps_in_frame))
    };
    let last_look = (2 * limit + rate.frames_in(60.0)).min(rate.frames_in(LAST_LOOK_SECONDS));
    let mut look = rate.frames_in(FIRST_LOOK_SECONDS).min(last_look);
    let (mut notes, mut spectra) = (Vec::new(), Spectra::default());
    for frames in 1..=last_look {
        spectra.extend(&ahead.next_sound()?);
        notes.push(Notes::of(ahead.player().machine()));
        if frames == look {
            if let Some(found) = within(frames, &notes, &spectra) {
                return Ok(Some(found));
            }
            look = last_look.min(2 * look);
        }
    }
    // A game may leave its tune for a demonstration, after the time that was asked for.
    let is_worth_a_look = is_limit_given && limit < last_look;
    Ok((is_worth_a_look.then(|| within(limit, &notes, &spectra))).flatten())
}
