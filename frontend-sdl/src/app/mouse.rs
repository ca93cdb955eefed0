//! Sends the mouse to the menu, to the on-screen keyboard, or to a program that reads one.

use std::mem;

use zedex_core::{
    MouseButtons,
    controls::{Button, Buttons},
};

use super::App;
use crate::event::MouseEvent;

/// On a full screen, the pointer is hidden after so long at rest.
const POINTER_FRAMES: u32 = 150;

#[derive(Default)]
pub struct Mouse {
    place: Option<(usize, usize)>,
    frames_to_hide: u32,
    holds_key: bool,
    /// A click that is over within a frame still presses its key.
    has_clicked_key: bool,
    /// The pointer is kept in the window, from a click in the game until that loses the mouse.
    pub is_captured: bool,
    /// The buttons that are down went down in the game.
    has_pressed_in_game: bool,
}

impl Mouse {
    /// Call once a frame. Returns the button that presses the key under the keyboard's cursor, if that is held.
    pub fn frame(&mut self) -> Buttons {
        self.frames_to_hide = self.frames_to_hide.saturating_sub(1);
        let is_held = mem::take(&mut self.has_clicked_key) || self.holds_key;
        is_held.then_some(Button::South).into_iter().collect()
    }

    pub fn is_in_use(&self) -> bool {
        self.frames_to_hide > 0
    }
}

impl App {
    pub(super) fn game_has_mouse(&self) -> bool {
        let is_covered = self.menu.is_some() || self.loading_screen.is_some();
        self.console.session().has_mouse()
            && !(is_covered || self.is_paused || self.console.shows_keyboard())
    }

    /// Call once a frame, after its events.
    pub(super) fn follow_mouse(&mut self) {
        if !self.game_has_mouse() {
            (self.mouse.is_captured, self.mouse.has_pressed_in_game) = (false, false);
            self.session().mouse().hold(MouseButtons::NONE);
        }
    }

    fn give_mouse_to_game(&mut self, event: MouseEvent) {
        match event {
            MouseEvent::Travelled(right, down) => self.session().mouse().move_by(right, down),
            MouseEvent::Released => self.mouse.holds_key = false,
            MouseEvent::Pressed(_) | MouseEvent::OtherButton => {
                (
                    self.mouse.has_pressed_in_game,
                    self.progress.is_worth_saving,
                ) = (true, true);
                if !mem::replace(&mut self.mouse.is_captured, true) {
                    self.notice.tell("Esc frees the mouse");
                }
            }
            // The click that closes a menu is not the game's.
            MouseEvent::Holds(buttons) if self.mouse.has_pressed_in_game => {
                self.session().mouse().hold(buttons);
            }
            _ => {}
        }
    }

    pub(super) fn take_mouse(&mut self, event: MouseEvent) {
        if self.game_has_mouse() {
            return self.give_mouse_to_game(event);
        }
        match (event, &mut self.menu) {
            (MouseEvent::Travelled(..) | MouseEvent::Holds(_), _) => return,
            (MouseEvent::Released, _) => self.mouse.holds_key = false,
            (MouseEvent::OtherButton, _) if self.pads.set_up.is_some() => self.pads.set_up = None,
            _ if self.pads.set_up.is_some() => {}
            (MouseEvent::Moved(place), menu) => {
                // A window that opens under a mouse at rest is told where that is.
                if self
                    .mouse
                    .place
                    .replace(place)
                    .is_none_or(|old| old == place)
                {
                    return;
                }
                match menu {
                    Some(menu) => _ = menu.point(place),
                    None => _ = self.session().point_at_keyboard(place.0, place.1),
                }
            }
            (MouseEvent::Pressed(place), Some(_)) => self.work_menu(|menu| menu.click(place)),
            (MouseEvent::Pressed((x, y)), None) => {
                let is_on_key = self.session().point_at_keyboard(x, y);
                (self.mouse.holds_key, self.mouse.has_clicked_key) = (is_on_key, is_on_key);
                if !is_on_key && self.loading_screen.take().is_none() {
                    self.notice.tell("A right click opens the menu");
                }
            }
            (MouseEvent::OtherButton, Some(_)) => self.work_menu(|menu| menu.press(Button::East)),
            (MouseEvent::OtherButton, None) if self.console.shows_keyboard() => {
                self.session().toggle_keyboard();
            }
            (MouseEvent::OtherButton, None) => self.open_main_menu(),
            (MouseEvent::Wheel(notches), Some(menu)) => menu.scroll(notches as isize),
            (MouseEvent::Wheel(_), None) => {}
        }
        self.mouse.frames_to_hide = POINTER_FRAMES;
    }
}
