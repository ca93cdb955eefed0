//! Runs the machine: at its own pace, faster, backwards or not at all.

use std::mem;

use zedex_core::{Keys, controls::Intent};
use zedex_tools::{Player, report};

use super::{App, saves::Progress};
use crate::{frame, pacing};

const FAST_FORWARD_FRAMES: u32 = 5;
/// Moments are ten frames apart, so time goes back at two and a half times its speed.
const REWIND_STEP_FRAMES: u32 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    Still,
    Normal,
    Hurrying,
    Rewinding,
}

impl App {
    pub(super) fn advance(&mut self, intent: Intent, rate_hz: u32) {
        let pace = match intent {
            _ if self.menu.is_some() || self.pending.is_some() => Pace::Still,
            Intent { rewind: true, .. } => Pace::Rewinding,
            Intent {
                fast_forward: true, ..
            } => Pace::Hurrying,
            _ if self.is_paused => Pace::Still,
            _ => Pace::Normal,
        };
        if mem::replace(&mut self.pace, pace) != pace {
            self.frames_at_pace = 0;
            self.splicer.cut();
        }
        match pace {
            Pace::Normal => self.run_frame(intent.keys, rate_hz),
            Pace::Hurrying => {
                (0..FAST_FORWARD_FRAMES).for_each(|_| self.run_frame(intent.keys, rate_hz));
                self.splicer.cut();
            }
            Pace::Rewinding | Pace::Still => {
                if pace == Pace::Rewinding && self.frames_at_pace.is_multiple_of(REWIND_STEP_FRAMES)
                {
                    self.step_back();
                }
                self.keyboard.forget_released();
                let length = pacing::frame_period(self.model()) * rate_hz;
                self.frame.samples = vec![[0; 2]; length.as_secs_f64().round() as usize];
            }
        }
        self.frames_at_pace = self.frames_at_pace.wrapping_add(1);
        if pace != Pace::Still {
            self.progress.is_worth_saving |= !intent.keys.is_empty();
            self.count_progress();
        }
    }

    fn step_back(&mut self) {
        if let Some(earlier) = self.game.history.step_back() {
            self.game.player = earlier;
            self.show_player();
        }
    }

    /// Puts another machine in the game's place. Rewinding undoes it.
    pub(super) fn jump_to(&mut self, player: Player) {
        self.save_in_background();
        self.progress = Progress::new(false);
        self.game.history.keep(&self.game.player);
        self.game.player = player;
        self.show_player();
    }

    /// Call when the machine no longer follows on from its last frame.
    pub(super) fn show_player(&mut self) {
        let saved_tape = self.context().saved_tape();
        let player = &mut self.game.player;
        player.set_save_tape(Some(saved_tape));
        player.machine_mut().redraw();
        self.frame.pixels = frame::picture_of(player.machine());
        self.splicer.cut();
    }

    fn run_frame(&mut self, pad_keys: Keys, rate_hz: u32) {
        let (game, settings) = (&mut self.game, &self.settings.value);
        game.history.note(&game.player);
        let machine = game.player.machine_mut();
        let keys = pad_keys | self.keyboard.frame(machine);
        machine.set_keys(keys);
        machine.set_loading(settings.load.0);
        let mut sound = machine.sound();
        (sound.rate_hz, sound.stereo) = (rate_hz, settings.stereo.0);
        machine.set_sound(sound);

        self.frame.samples.clear();
        let is_last_of_replay = game.player.replay_frames_left() == Some(1);
        let outcome = match &mut self.recording {
            Some(recording) => recording.run_frame(&mut game.player, &mut self.frame),
            None => game.player.run_frame(&mut self.frame),
        };
        if is_last_of_replay {
            self.notice.tell("The replay has ended: over to you");
        }
        let has_saved = mem::take(&mut self.frame.has_saved);
        if self.notice.check(outcome).is_some() && has_saved {
            let message = format!("Saved to {}", self.context().saved_tape().display());
            if self.notice.text() != Some(&message) {
                report::note(&message);
            }
            self.notice.tell(message);
        }
    }
}
