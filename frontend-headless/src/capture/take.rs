//! The running machine: frame by frame, with its keys, its stems and what it prints.

use super::{Options, keys::Schedule, pipeline::Shot};
use crate::{
    Camera, Picture, Transcript, interrupt, own_font, pad, shows, writers::STANDARD_OUTPUT,
};
use std::{
    io::{self, Write},
    iter, mem,
};
use zedex_core::{
    Host, Keys, Voice,
    screen_text::{Font, ScreenText},
};
use zedex_tools::{Error, Player};

/// A player, and what it is heard and seen through.
#[derive(Clone)]
struct Track {
    player: Player,
    camera: Camera,
    transcript: Option<Transcript>,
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
        let printed = self.transcript.as_mut().map(Transcript::take);
        Ok(printed.unwrap_or_default())
    }
}

pub struct Take<'a> {
    options: &'a Options,
    main: Track,
    /// Clones that get the same keys and have one voice each.
    stems: Vec<Track>,
    pub schedule: Schedule,
    font: Option<Font>,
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

impl<'a> Take<'a> {
    pub fn new(
        options: &'a Options,
        mut player: Player,
        schedule: Schedule,
        stems: impl Iterator<Item = Voice>,
    ) -> Self {
        let font = options.font.or_else(|| own_font(&player));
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
        };
        let stem = |voice| {
            let mut track = main.clone();
            sound.solo = Some(voice);
            track.player.machine_mut().set_sound(sound);
            track.player.set_save_tape(None);
            track
        };
        Self {
            options,
            stems: stems.map(stem).collect(),
            main,
            schedule,
            font,
            frame: 0,
            earlier: None,
            printed: String::new(),
            has_printed_awaited: false,
            searched: Vec::new(),
        }
    }

    pub fn player(&self) -> &Player {
        &self.main.player
    }

    /// Does any fast load that is due. Returns false if the user asks to stop first.
    pub fn load(&mut self) -> bool {
        let session = self.main.player.session_mut();
        while !interrupt::is_requested() && session.advance_load().is_some() {}
        !interrupt::is_requested()
    }

    pub fn run_frame(&mut self) -> Result<(), Error> {
        if self.options.blend && self.frame > 0 {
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

    /// The last frame's sound, and its picture if that is wanted.
    pub fn shot(&mut self, with_picture: bool) -> Shot {
        let picture = with_picture.then(|| self.picture());
        let tracks = iter::once(&mut self.main).chain(&mut self.stems);
        let tracks = tracks.map(|t| mem::take(t.camera.sound())).collect();
        Shot { picture, tracks }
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
        ahead.player.set_save_tape(None);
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
        if printed.is_empty() {
            return Ok(());
        }
        if let Some(text) = &self.options.until_text {
            self.printed.push_str(printed);
            self.has_printed_awaited |= self.printed.contains(text);
            let kept = self.printed.char_indices().nth_back(text.len());
            self.printed.drain(..kept.map_or(0, |(at, _)| at));
        }
        if self.options.transcript {
            print(printed)?;
        }
        Ok(())
    }
}

pub fn print(text: &str) -> Result<(), Error> {
    let mut out = io::stdout();
    let printed = out.write_all(text.as_bytes()).and_then(|()| out.flush());
    printed.map_err(|cause| Error::new(STANDARD_OUTPUT, cause))
}
