//! A file that is running, watched as a person would watch it.

use crate::Television;
use std::path::Path;
use zedex_core::{Keys, Model, screen_text::ScreenText};
use zedex_tools::{Player, Setup, input};

/// The ROM's count of lines before it asks `scroll?`.
const SCR_CT: u16 = 0x5C8C;

/// A player and its television.
#[derive(Clone)]
pub struct Running {
    /// The machine and its tape.
    pub player: Player,
    /// What it has shown and played.
    pub tv: Television,
}

impl Running {
    /// Starts a file, at frame 0.
    pub fn new(path: impl AsRef<Path>, setup: &Setup) -> Self {
        let input = input::open(path).expect("the file opens");
        let player = Player::start(Some(&input), setup).expect("the file starts");
        Self {
            player,
            tv: Television::default(),
        }
    }

    /// Starts a file on one model.
    pub fn on(model: Model, path: impl AsRef<Path>) -> Self {
        let mut setup = Setup::default();
        setup.model = Some(model);
        Self::new(path, &setup)
    }

    /// Runs some frames.
    pub fn run(&mut self, frames: u32) -> &mut Self {
        for _ in 0..frames {
            self.player.run_frame(&mut self.tv).expect("the frame runs");
        }
        self
    }

    /// Holds keys for five frames, and runs ten more.
    pub fn press(&mut self, keys: impl Into<Keys>) -> &mut Self {
        self.player.machine_mut().set_keys(keys);
        self.run(5).player.machine_mut().set_keys(Keys::NONE);
        self.run(10)
    }

    /// The screen's 24 lines.
    pub fn text(&self) -> String {
        ScreenText::read(self.player.machine(), None).to_string()
    }

    /// Runs until `text` is on the screen, never letting the ROM ask `scroll?`, and keeping no
    /// sound. Gives every line that was seen on the way, once each.
    #[track_caller]
    pub fn lines_until(&mut self, text: &str, most_frames: u32) -> Vec<String> {
        let mut seen = Vec::new();
        for _ in 0..most_frames / 10 {
            if self.player.machine().peek(SCR_CT) < 24 {
                self.player.machine_mut().poke(SCR_CT, 255);
            }
            self.run(10);
            self.tv.samples.clear();
            self.tv.lines_sent.clear();
            let screen = self.text();
            for line in screen.lines() {
                if !seen.iter().rev().any(|old| old == line) {
                    seen.push(line.to_owned());
                }
            }
            if screen.contains(text) {
                return seen;
            }
        }
        panic!("no {text:?} after {most_frames} frames:\n{}", self.text());
    }
}
