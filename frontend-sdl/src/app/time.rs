//! Runs the machine: at its own pace, faster, backwards or not at all.

use std::mem;

use zedex_core::{
    Keys, Loading,
    controls::Buttons,
    session::{Notice, Session},
};
use zedex_tools::{report, save_tape};

use super::{App, input, saves::Progress};
use crate::{library, menu::Menu, pacing, storage};

const FAST_FORWARD_FRAMES: u32 = 5;
/// Moments are ten frames apart, so time goes back at two and a half times its speed.
const REWIND_STEP_FRAMES: u32 = 4;
/// Showing a picture waits for the display, and that time is better spent on the load.
const LOADING_PICTURE_FRAMES: u32 = 5;

/// A loading screen stays for so long after a fast load.
const LOADING_SCREEN_FRAMES: u32 = 75;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RunMode {
    Stopped,
    Loading,
    Normal,
    FastForward,
    Rewinding,
}

impl App {
    /// Leaves the frame's sound in `samples`.
    pub(super) fn advance(&mut self, pads: [Buttons; 2], rate_hz: u32) {
        let (mut mode, keys) = self.wanted_mode(pads);
        self.samples.clear();
        let frames = match mode {
            RunMode::Normal => 1,
            RunMode::FastForward => FAST_FORWARD_FRAMES,
            _ => 0,
        };
        if mode == RunMode::Loading && !self.advance_load() {
            mode = RunMode::Stopped;
        }
        for _ in 0..frames {
            if self.advance_load() {
                mode = RunMode::Loading;
                break;
            }
            self.run_frame(keys, rate_hz);
        }
        if mode == RunMode::Normal && self.adapter.is_none() {
            self.console.run_ahead(self.settings.value.run_ahead);
        }
        let before = mem::replace(&mut self.mode, mode);
        self.frames_in_mode = if before == mode {
            self.frames_in_mode.wrapping_add(1)
        } else {
            0
        };
        if before != mode || mode == RunMode::FastForward {
            self.declicker.cut();
        }
        if before == RunMode::Loading && mode != before {
            self.loading_badge = None;
            self.with_menu(Menu::refresh);
            self.refresh_picture();
        }
        let is_due = |frames| self.frames_in_mode.is_multiple_of(frames);
        match mode {
            RunMode::Rewinding if is_due(REWIND_STEP_FRAMES) => drop(self.console.rewind()),
            RunMode::Loading if is_due(LOADING_PICTURE_FRAMES) => {
                self.loading_badge = (self.frames_in_mode > 0).then_some(self.percent_loaded);
                self.console.refresh_picture();
            }
            _ => {}
        }
        if self.samples.is_empty() {
            self.session().pc_keyboard().forget_released();
            let length = pacing::frame_period(self.model()) * rate_hz;
            self.samples
                .resize(length.as_secs_f64().round() as usize, [0; 2]);
        }
        if !matches!(mode, RunMode::Stopped | RunMode::Loading) {
            self.progress.is_worth_saving |= !keys.is_empty();
            self.count_progress();
        }
        self.show_notices();
    }

    fn wanted_mode(&mut self, pads: [Buttons; 2]) -> (RunMode, Keys) {
        if self.is_stopped_by_editor() {
            return (RunMode::Stopped, Keys::NONE);
        }
        let session = self.console.session_mut();
        if session.is_opening() || self.mode == RunMode::Loading && self.menu.is_some() {
            return (RunMode::Loading, Keys::NONE);
        }
        if self.menu.is_some() || self.opening.is_some() {
            return (RunMode::Stopped, Keys::NONE);
        }
        self.loading_screen
            .take_if(|(_, frames_left)| *frames_left == 0);
        if let Some((_, frames_left)) = &mut self.loading_screen {
            *frames_left -= 1;
            return (RunMode::Stopped, Keys::NONE);
        }
        session.set_has_pad(self.pads.has_any());
        session.leave_search_to_host();
        let intent = session.read_pads(pads);
        let keyboard = session.pc_keyboard();
        let mode = match () {
            () if (intent.rewind || keyboard.is_down(input::REWIND)) && self.adapter.is_none() => {
                RunMode::Rewinding
            }
            () if intent.fast_forward || keyboard.is_down(input::FAST_FORWARD) => {
                RunMode::FastForward
            }
            () if self.is_paused => RunMode::Stopped,
            () => RunMode::Normal,
        };
        (mode, intent.keys)
    }

    /// Does a slice of any load or search, in a frame's spare time. Returns whether there was one.
    pub fn use_spare_time(&mut self) -> bool {
        match self.mode {
            RunMode::Loading => self.advance_load(),
            _ => self.advance_editors_search() || self.session().advance_search(),
        }
    }

    fn advance_load(&mut self) -> bool {
        let session = self.console.session_mut();
        let was_opening = session.is_opening();
        let percent = session.advance_load();
        if was_opening {
            self.seen_in_load.watch(session);
        }
        if was_opening && !session.is_opening() && session.machine().loading() == Loading::Fast {
            let screen = mem::take(&mut self.seen_in_load).finish(session);
            self.loading_screen = screen.map(|it| (library::paper(&it), LOADING_SCREEN_FRAMES));
        }
        percent.inspect(|&it| self.percent_loaded = it).is_some()
    }

    /// Puts another session in the game's place. Rewinding undoes it.
    pub(super) fn jump_to(&mut self, session: Session) {
        self.save_in_background();
        self.progress = Progress::new(false);
        (self.loading_screen, self.seen_in_load) = Default::default();
        self.console.keep_moment();
        self.note_change();
        *self.session() = session;
        self.refresh_picture();
        self.close_menu();
    }

    /// Call when the machine no longer follows on from its last frame.
    pub(super) fn refresh_picture(&mut self) {
        self.console.refresh_picture();
        self.declicker.cut();
    }

    fn run_frame(&mut self, keys: Keys, rate_hz: u32) {
        let mut sound = self.console.machine().sound();
        sound.rate_hz = rate_hz;
        self.console.machine_mut().set_sound(sound);
        self.run_with(keys);
        self.console.samples().clone_into(&mut self.samples);
        self.keep_disk_changes();
        if !self.console.saved().is_empty() {
            let (path, blocks) = (self.context().saved_tape(), self.console.saved().to_vec());
            self.notice.note(format!("Saved to {}", path.display()));
            self.background.run(move || {
                storage::make_folder_for(&path)?;
                save_tape::append(&path, &blocks)
            });
        }
    }

    fn show_notices(&mut self) {
        for notice in self.session().take_notices() {
            match notice {
                Notice::Warning(text) => self.notice.warn(text),
                Notice::Note(text) => {
                    report::note(&text);
                    self.notice.add(&text);
                }
                other => self.notice.add(&other.to_string()),
            }
        }
    }
}
