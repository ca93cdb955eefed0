//! The program as a player meets it, without SDL.

mod add_ons;
mod comforts;
mod developing;
mod disks;
mod files;
mod finding;
mod library;
mod loading;
mod play;
mod progress;
mod releases;
mod typing;

use std::{fs, path::PathBuf};

use tempfile::TempDir;
use zedex_core::{
    Machine,
    controls::{Button, Buttons, PcKey, Stroke},
};

use super::{App, Start};
use crate::{
    event::Event,
    pads::{Axis, Device, PadEvent, Switch},
    storage::Folders,
};

struct User {
    app: App,
    home: TempDir,
    heard: Vec<i16>,
}

impl User {
    fn new(file: Option<&str>) -> Self {
        let mut user = Self::in_home(TempDir::new().unwrap(), file);
        if file.is_none() {
            user.choose(&["BASIC"]);
            user.wait(100);
        }
        user
    }

    fn in_home(home: TempDir, file: Option<&str>) -> Self {
        let start = Start {
            file: file.map(PathBuf::from),
            ..Start::default()
        };
        Self::starting(home, start)
    }

    fn starting(home: TempDir, start: Start) -> Self {
        let app = App::new(start, Folders::all_in(home.path())).unwrap();
        let heard = Vec::new();
        let mut user = Self { app, home, heard };
        let buttons = Button::ALL.iter().copied();
        let pad = Device {
            guid: "f".repeat(32),
            name: String::new(),
            buttons: buttons.len(),
            named: (0..).map(Switch::Button).zip(buttons).collect(),
            right_stick: [3, 4].map(|axis| Some(Switch::High(Axis::Numbered(axis)))),
        };
        user.tick(&[Event::Pad(0, PadEvent::Plugged(pad))], Buttons::NONE);
        user.wait(if user.app.game.identity.path().is_some() {
            25
        } else {
            100
        });
        user
    }

    fn reopen(mut self, file: Option<&str>) -> Self {
        self.app.finish().unwrap();
        Self::in_home(self.home, file)
    }

    fn tick(&mut self, events: &[Event], held: impl Into<Buttons>) {
        let held = held.into();
        let buttons = Button::ALL.iter().enumerate().map(|(number, &button)| {
            Event::Pad(0, PadEvent::Button(number, held.contains(button)))
        });
        let events = Vec::from_iter(events.iter().cloned().chain(buttons));
        let sound = self.app.tick(&events, 48_000);
        self.heard.extend(sound.iter().map(|[left, _]| left));
        // A computer so fast that all else is done before the next frame.
        while self.app.opening.is_some() {
            self.app.finish_opening();
        }
        while self.app.library.is_scanning() {
            self.app.follow_library();
            std::thread::yield_now();
        }
        while self.app.use_spare_time() {}
        self.app.wait_for_files();
    }

    fn wait(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.tick(&[], Buttons::NONE));
    }

    fn hold(&mut self, button: Button, frames: usize) {
        (0..frames).for_each(|_| self.tick(&[], button));
        self.wait(3);
    }

    fn tap(&mut self, button: Button) {
        self.hold(button, 1);
    }

    /// Down and up within one frame.
    fn key(&mut self, key: PcKey) {
        let (place, text) = (0, None);
        let events = [
            Event::KeyDown(Stroke::new(place, key, text)),
            Event::KeyUp(place),
        ];
        self.tick(&events, Buttons::NONE);
    }

    fn write(&mut self, text: &str) {
        let stroke = |it| Stroke::new(0, PcKey::labelled(it), Some(it));
        let events = text
            .chars()
            .flat_map(|it| [Event::KeyDown(stroke(it)), Event::KeyUp(0)]);
        self.tick(&Vec::from_iter(events), Buttons::NONE);
    }

    fn line(&self) -> (&str, &str) {
        self.app.menu.as_ref().expect("the menu is open").line()
    }

    /// Moves to the item whose label holds `label`, opening the menu if need be.
    fn point_at(&mut self, label: &str) {
        if self.app.menu.is_none() {
            self.tap(Button::MENU);
        }
        for step in 1..=60 {
            if self.line().0.contains(label) {
                return;
            }
            let goes_along = self.line().1 == "key" && step % 10 != 0;
            self.tap(if goes_along {
                Button::Right
            } else {
                Button::Down
            });
        }
        panic!("the menu has no {label}");
    }

    fn choose(&mut self, labels: &[&str]) {
        for label in labels {
            self.point_at(label);
            self.tap(Button::South);
        }
    }

    fn notice(&self) -> &str {
        self.app.notice.text().unwrap_or("")
    }

    fn machine(&self) -> &Machine {
        self.app.console.machine()
    }

    fn saucer_x(&self) -> u8 {
        self.machine().peek(demo_symbol("player_x"))
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.home.path().join(name)).unwrap()
    }
}

fn demo_symbol(name: &str) -> u16 {
    zedex_games::DEMO.symbol(name).unwrap()
}
