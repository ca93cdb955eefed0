//! Playing the songs of an `.ay` file.
//!
//! A song has all 64K to itself, and the screen is a bank that it cannot reach. The session writes
//! the title there, and keeps there all else that it knows, so that states and rewinding need no more.

mod screen;

use super::{Session, switch_on::change_model};
use crate::{
    Host, Key, Machine, Model,
    ay::{Song, Tune},
    picture::SCREEN_LEN,
};

/// Where in the screen's bank the song's index is, and the direction that was held a frame ago.
const SONG: usize = SCREEN_LEN;
const HELD: usize = SCREEN_LEN + 1;
const PREVIOUS_KEYS: [Key; 3] = [Key::Left, Key::Digit5, Key::O];
const NEXT_KEYS: [Key; 3] = [Key::Right, Key::Digit8, Key::P];
/// A song that has touched no port by then is taken to be a Spectrum's.
const TRIAL_FRAMES: usize = 500;
const FRAME_HZ: u64 = 50;

impl Session {
    /// The `.ay` file that is playing. Left and right, 5 and 8, or O and P choose among its songs.
    pub fn tune(&self) -> Option<&Tune> {
        (self.tune.as_deref()).filter(|_| self.machine.model().plays_tunes())
    }

    /// The index of the song that is playing, or 0 if none is.
    pub fn song(&self) -> usize {
        let last = self.tune().map_or(0, |tune| tune.songs.len() - 1);
        usize::from(remembered(&self.machine, SONG)).min(last)
    }

    /// Starts one of the [`tune`](Self::tune)'s songs, if there is one with this index.
    pub fn play_song(&mut self, index: usize) {
        let Some(tune) = self.tune.clone().filter(|it| index < it.songs.len()) else {
            return;
        };
        let song = &tune.songs[index];
        let mut trial = self.machine.clone();
        start(&mut trial, Model::SpectrumTune, &tune, song);
        let mut meant = FirstPort(None);
        for _ in 0..TRIAL_FRAMES {
            if meant.0.is_none() {
                trial.run_frame(&mut meant);
            }
        }
        let model = meant.0.unwrap_or(Model::SpectrumTune);
        let held = remembered(&self.machine, HELD);
        start(&mut self.machine, model, &tune, song);
        remember(&mut self.machine, SONG, index as u8);
        remember(&mut self.machine, HELD, held);
        screen::draw(&mut self.machine, &tune, index, 0);
    }

    /// Takes the keys that choose a song, and keeps the time on the screen.
    pub(super) fn end_tune_frame(&mut self) {
        let Some(tune) = self.tune.clone().filter(|_| self.tune().is_some()) else {
            return;
        };
        let (keys, song, count) = (self.machine.keys(), self.song(), tune.songs.len());
        let holds = |any: [Key; 3]| any.into_iter().any(|key| keys.contains(key));
        let step = i8::from(holds(NEXT_KEYS)) - i8::from(holds(PREVIOUS_KEYS));
        if step as u8 != remembered(&self.machine, HELD) {
            remember(&mut self.machine, HELD, step as u8);
            if step != 0 {
                return self.play_song((song + count).saturating_add_signed(step.into()) % count);
            }
        }
        let frames = self.song_frames();
        if frames.is_multiple_of(FRAME_HZ) {
            screen::draw(&mut self.machine, &tune, song, frames / FRAME_HZ);
        }
    }

    /// For someone who is listening: fades the frame's `samples` as the song's end nears, and
    /// then goes on to the next.
    pub(super) fn follow_songs(&mut self, samples: &mut [[i16; 2]]) {
        let Some(songs) = self.tune().map(|tune| &tune.songs) else {
            return;
        };
        let song = &songs[self.song()];
        let Some(frames) = song.frames else {
            return;
        };
        let left = u64::from(frames).saturating_sub(self.song_frames());
        let fade = song.fade_frames.min(frames) as i32;
        if left < fade as u64 {
            let faded =
                |sample: &mut i16| *sample = (i32::from(*sample) * left as i32 / fade) as i16;
            samples.as_flattened_mut().iter_mut().for_each(faded);
        }
        if left == 0 {
            self.play_song((self.song() + 1) % songs.len());
        }
    }

    fn song_frames(&self) -> u64 {
        self.machine.t_states() / u64::from(self.machine.model().frame_t_states())
    }
}

/// The ROM is never paged in, and is kept for its font.
fn start(machine: &mut Machine, model: Model, tune: &Tune, song: &Song) {
    let rom = machine.rom();
    let rom = rom[rom.len() - model.rom_len()..].to_vec();
    change_model(machine, model, &rom);
    for (address, byte) in (0..=u16::MAX).zip(tune.memory(song)) {
        machine.poke(address, byte);
    }
    machine.set_registers(song.registers);
}

fn remembered(machine: &Machine, place: usize) -> u8 {
    (machine.ram(machine.screen_bank())).map_or(0, |bank| bank[place])
}

fn remember(machine: &mut Machine, place: usize, value: u8) {
    if let Some(bank) = machine.ram_mut(machine.screen_bank()) {
        bank[place] = value;
    }
}

/// A file does not say which computer a song is for, so that is told by the first port that it sounds.
struct FirstPort(Option<Model>);

impl Host for FirstPort {
    fn takes_picture(&self) -> bool {
        false
    }

    fn takes_sound(&self) -> bool {
        false
    }

    fn port_out(&mut self, port: u16, value: u8, _: u64) {
        self.0 = self.0.or(Model::of_tune_writing(port, value));
    }
}
