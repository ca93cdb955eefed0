//! Sends keys and buttons to the menu or to the game.

use zedex_core::controls::{Button, Buttons, PcKey, Stroke};

use super::App;
use crate::{
    event::Event,
    menu::{Command, Menu, Page, Purpose, Setting},
};

pub const REWIND: PcKey = PcKey::Function(5);
pub const FAST_FORWARD: PcKey = PcKey::Function(6);
/// The places of Ctrl, Shift, Alt and the system's key. Alone they begin a shortcut such as Alt+F4.
const MODIFIERS: std::ops::RangeInclusive<i32> = 0xE0..=0xE7;

impl App {
    /// Returns what each player holds.
    pub(super) fn take_input(&mut self, events: &[Event]) -> [Buttons; 2] {
        for event in events {
            match event {
                Event::KeyDown(stroke) => self.key_down(*stroke),
                Event::KeyRepeat(stroke) if is_movement(stroke.key) => {
                    self.work_menu(|menu| menu.key(*stroke));
                }
                Event::KeyRepeat(_) => {}
                Event::KeyUp(place) => self.console.release(*place),
                Event::Mouse(event) => self.take_mouse(*event),
                Event::Dropped(path) => self.perform(Command::Open(path.clone(), Purpose::Play)),
                Event::Pad(id, event) => self.pads.handle(*id, event, &mut self.notice),
                Event::Quit => self.has_quit = true,
            }
        }
        let pads = self.pads.frame();
        for button in self.menu_presses.frame(pads[0] | pads[1]).iter() {
            if self.menu.is_some() {
                self.work_menu(|menu| menu.press(button));
            } else if button == Button::MENU {
                self.open_main_menu();
            } else if self.loading_screen.take().is_some() {
                self.session().ignore_held_buttons();
            }
        }
        let [x, y] = self.pads.right_stick();
        self.session().mouse().lean(x, y);
        self.follow_mouse();
        [pads[0] | self.mouse.frame(), pads[1]]
    }

    /// Gives up any file that is being opened, and any start of the game.
    pub(super) fn open_main_menu(&mut self) {
        self.opening = None;
        self.notice.clear();
        if self.console.session().is_starting_game() {
            self.session().cancel_start();
        }
        self.open_menu(Page::Main);
    }

    fn key_down(&mut self, mut stroke: Stroke) {
        match stroke.key {
            PcKey::Escape | PcKey::Function(1) if self.pads.set_up.is_some() => {
                self.pads.set_up = None;
            }
            // Some pads' encoders send keys as well.
            _ if self.pads.set_up.is_some() => {}
            PcKey::Function(1) if self.menu.is_some() => self.perform(Command::Close),
            PcKey::Function(1) => self.open_main_menu(),
            PcKey::Function(2) => self.perform(Command::SaveSlot(self.game.slot)),
            PcKey::Function(4) => self.perform(Command::LoadSlot(self.game.slot)),
            PcKey::Function(11) => self.perform(Command::Step(Setting::FullScreen, 1)),
            PcKey::Function(12) => self.perform(Command::Screenshot),
            _ if self.menu.is_some() => self.work_menu(|menu| menu.key(stroke)),
            PcKey::Escape => self.open_main_menu(),
            PcKey::Function(3) => self.session().toggle_keyboard(),
            PcKey::Function(7) => self.is_paused = !self.is_paused,
            _ => {
                let is_play = !matches!(stroke.key, PcKey::Function(_) | PcKey::Other)
                    || stroke.text.is_some();
                self.progress.is_worth_saving |= is_play && !MODIFIERS.contains(&stroke.place);
                self.loading_screen = None;
                if !self.console.session().takes_text() {
                    let stick = self.settings.value.stick_keys.map(|key| key.0);
                    stroke.key = stroke.key.with_stick_on(stick);
                }
                self.console.press(stroke);
            }
        }
    }

    /// Does what comes of `act`, if the menu is open.
    pub(super) fn work_menu(&mut self, act: impl FnOnce(&mut Menu) -> Option<Command>) {
        if let Some(command) = self.menu.as_mut().and_then(act) {
            self.notice.clear();
            self.perform(command);
        }
    }
}

fn is_movement(key: PcKey) -> bool {
    matches!(key, PcKey::Arrow(_) | PcKey::PageUp | PcKey::PageDown)
}
