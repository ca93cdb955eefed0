//! The running machine: frame by frame, with its keys, its stems and what it prints.

use super::{Options, ay_log, keys::Schedule, pipeline::FrameOutput, target::Target};
use crate::{Camera, Failure, Picture, Transcript, interrupt, last_block, pad};
use std::{iter, mem};
use zedex_core::{
    Host, Keys, Speaker, Voice,
    screen_text::{Font, ScreenText},
};
use zedex_debug::shows;
use zedex_tools::{Error, Player, builtin, output};

/// The rate of a look-ahead's sound, which is enough to tell notes apart.
pub const LOOK_AHEAD_HZ: u32 = 8000;

/// A player, and what it is heard and seen through.
#[derive(Clone)]
struct Track {
    player: Player,
    camera: Camera,
    transcript: Option<Transcript>,
    speaker: Option<Speaker>,
}

impl Track {
    fn run_frame(&mut self, keys: Keys) -> Result<String, Error> {
        self.player.machine_mut().set_keys(keys);
        self.camera.sound().clear();
        let host: &mut dyn Host = &mut self.camera;
        match &mut self.transcript {
            Some(transcript) => transcript.run_frame(&mut self.player, host)?,
            None => self.player.run_frame(host)?,
        }
        if let Some(speaker) = &mut self.speaker {
            speaker.filter(self.camera.sound());
        }
        let printed = self.transcript.as_mut().map(Transcript::take);
        Ok(printed.unwrap_or_default())
    }
}

#[derive(Clone)]
pub struct Runner<'a> {
    options: &'a Options,
    main: Track,
    /// Clones that get the same keys and have one voice each.
    stems: Vec<Track>,
    pub schedule: Schedule,
    font: Option<Font>,
    /// Whether this is a clone that only listens, and prints nothing.
    is_look_ahead: bool,
    /// The number of the next frame.
    frame: u64,
    /// The picture before the last, if they are to be blended.
    earlier: Option<Picture>,
    /// The end of the transcript, in which the awaited text may have begun.
    printed: String,
    has_printed_awaited: bool,
    /// The screen memory in which the awaited text was last looked for.
    searched: Vec<u8>,
}

impl<'a> Runner<'a> {
    pub fn new(options: &'a Options, mut player: Player, schedule: Schedule) -> Self {
        let font = options.font.or_else(|| builtin::font(player.game()?));
        let machine = player.machine_mut();
        let mut sound = machine.sound();
        sound.rate_hz = options.rate_hz;
        machine.set_sound(sound);
        machine.redraw();
        let needs_transcript = options.transcript || options.until_text.is_some();
        let main = Track {
            player,
            camera: Camera::new(options.border.area()),
            transcript: needs_transcript.then(|| Transcript::new(options.transcript)),
            speaker: options.speaker.then(|| Speaker::new(options.rate_hz)),
        };
        Self {
            options,
            stems: Vec::new(),
            main,
            schedule,
            font,
            is_look_ahead: false,
            frame: 0,
            earlier: None,
            printed: String::new(),
            has_printed_awaited: false,
            searched: Vec::new(),
        }
    }

    /// The voices that the machine has at any time in a recording of so many frames. An add-on is
    /// fitted only when it is first used, so a clone runs on to see.
    pub fn voices_within(&self, frames: u64) -> Result<Vec<Voice>, Failure> {
        let (mut ahead, mut voices) = (self.look_ahead()?, Vec::new());
        ahead.main.camera.take_only(false, false);
        for _ in 0..frames {
            ahead.next_sound()?;
            let fitted = ahead.player().machine().voices();
            voices.extend(Vec::from_iter(fitted.filter(|it| !voices.contains(it))));
            if ahead.has_awaited_text() {
                break;
            }
        }
        Ok(voices)
    }

    /// Call before the first frame.
    pub fn add_stems(&mut self, voices: &[Voice]) {
        for &voice in voices {
            let mut track = self.main.clone();
            let mut sound = track.player.machine().sound();
            sound.solo = Some(voice);
            track.player.machine_mut().set_sound(sound);
            track.player.discard_saves();
            self.stems.push(track);
        }
    }

    pub fn player(&self) -> &Player {
        &self.main.player
    }

    /// For a run of no frames, whose snapshot would otherwise lack a tape's last block.
    pub fn load_last_block(&mut self) -> Result<(), Error> {
        last_block::load(&mut self.main.player, &mut self.main.camera)
    }

    /// Does any fast load that is due. Returns false if the user asks to stop first.
    pub fn load(&mut self) -> bool {
        let session = self.main.player.session_mut();
        while !interrupt::is_requested() && session.advance_load().is_some() {}
        !interrupt::is_requested()
    }

    /// A clone at the start of the recording, to hear what is to come.
    pub fn look_ahead(&self) -> Result<Self, Failure> {
        let mut ahead = self.clone();
        (ahead.is_look_ahead, ahead.stems, ahead.main.speaker) = (true, Vec::new(), None);
        ahead.main.player.discard_saves();
        let machine = ahead.main.player.machine_mut();
        let mut sound = machine.sound();
        sound.rate_hz = LOOK_AHEAD_HZ;
        machine.set_sound(sound);
        ahead.main.camera.take_only(false, true);
        (0..self.options.skip).try_for_each(|_| ahead.next_sound().map(drop))?;
        Ok(ahead)
    }

    /// Runs a frame of a look-ahead.
    pub fn next_sound(&mut self) -> Result<Vec<[i16; 2]>, Failure> {
        if !self.load() {
            return Err(Failure::Unmet("interrupted before the first frame".into()));
        }
        self.run_frame()?;
        Ok(mem::take(self.main.camera.sound()))
    }

    /// Has the next frame make only what an output needs. Of the skipped frames, the last two may
    /// be blended or be the picture to end on.
    pub fn prepare_outputs(&mut self) {
        let (options, skip) = (self.options, u64::from(self.options.skip));
        let is_seen = options.needs_last_picture() || options.any_output(Target::has_pictures);
        let is_heard = self.frame >= skip && options.any_output(Target::has_sound);
        (self.main.camera).take_only(is_seen && self.frame + 2 >= skip, is_heard);
        for stem in &mut self.stems {
            stem.camera.take_only(false, is_heard);
        }
        if self.frame >= skip && options.any_output(Target::logs_ay) {
            let machine = self.main.player.machine();
            let held = (self.frame == skip).then(|| ay_log::first_writes(machine));
            let frame_start = machine.t_states() - u64::from(machine.frame_t_state());
            (self.main.camera).log_ay(frame_start, held.unwrap_or_default());
        }
    }

    pub fn run_frame(&mut self) -> Result<(), Error> {
        if self.options.blend && self.frame > 0 && !self.is_look_ahead {
            self.earlier = Some(self.main.camera.picture());
        }
        let session = self.main.player.session_mut();
        let mut keys = self.schedule.keys(self.frame, session.machine());
        if let Some(buttons) = self.schedule.buttons(self.frame) {
            keys = keys | pad::keys(session, buttons);
        }
        self.frame += 1;
        let printed = self.main.run_frame(keys)?;
        for stem in &mut self.stems {
            stem.run_frame(keys)?;
        }
        self.note_printed(&printed)
    }

    /// The last frame's sound and writes to the AY, and its picture if that is wanted.
    pub fn output(&mut self, with_picture: bool) -> FrameOutput {
        let picture = with_picture.then(|| self.picture());
        let tracks = iter::once(&mut self.main).chain(&mut self.stems);
        let tracks = tracks.map(|t| mem::take(t.camera.sound())).collect();
        let mut ay_writes = self.main.camera.take_ay_log();
        let clock_hz = self.player().machine().ay_hz();
        (ay_writes.iter_mut()).for_each(|write| write.clock_hz = clock_hz);
        FrameOutput {
            picture,
            tracks,
            ay_writes,
        }
    }

    fn picture(&mut self) -> Picture {
        let picture = self.main.camera.picture();
        if self.options.blend {
            picture.blended_with(self.earlier.as_ref().unwrap_or(&picture))
        } else {
            picture
        }
    }

    /// The picture to end on. The beam may have passed awaited text before it was printed, and
    /// before the first frame has drawn nothing, so then a clone runs one more frame.
    pub fn last_picture(&mut self) -> Result<Picture, Error> {
        if self.frame > 0 && self.options.until_text.is_none() {
            return Ok(self.picture());
        }
        let mut ahead = self.main.clone();
        ahead.player.discard_saves();
        ahead.camera.take_only(true, false);
        ahead.run_frame(self.player().machine().keys())?;
        let picture = ahead.camera.picture();
        Ok(if self.options.blend && self.frame > 0 {
            picture.blended_with(&self.main.camera.picture())
        } else {
            picture
        })
    }

    pub fn screen_text(&self) -> ScreenText {
        ScreenText::read(self.player().machine(), self.font)
    }

    /// Whether the text of `--until-text` has appeared.
    pub fn has_awaited_text(&mut self) -> bool {
        let Some(text) = &self.options.until_text else {
            return false;
        };
        let screen = self.main.player.machine().screen();
        let has_changed = self.searched != screen;
        screen[..].clone_into(&mut self.searched);
        self.has_printed_awaited || has_changed && shows(&self.screen_text(), text)
    }

    /// Ends the transcript's last line.
    pub fn end_transcript(&mut self) -> Result<(), Error> {
        let Some(transcript) = &mut self.main.transcript else {
            return Ok(());
        };
        transcript.end_line();
        let printed = transcript.take();
        self.note_printed(&printed)
    }

    fn note_printed(&mut self, printed: &str) -> Result<(), Error> {
        if printed.is_empty() || self.is_look_ahead {
            return Ok(());
        }
        if let Some(text) = &self.options.until_text {
            self.printed.push_str(printed);
            self.has_printed_awaited |= self.printed.contains(text);
            let kept = self.printed.char_indices().nth_back(text.len());
            self.printed.drain(..kept.map_or(0, |(at, _)| at));
        }
        if self.options.transcript {
            output::print(|out| out.write_all(printed.as_bytes()))?;
        }
        Ok(())
    }
}
