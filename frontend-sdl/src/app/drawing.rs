//! Puts the menu, the keyboard and notices over the frame.

use zedex_core::picture::{Area, WIDTH};
use zedex_tools::{cli::Border, report};

use super::{App, time::RunMode};
use crate::{
    canvas::Canvas,
    menu::Menu,
    notice,
    storage::Scaling,
    view::{CLEAR, View},
};

impl App {
    pub fn view(&self) -> View {
        View {
            pixels: self.pixels.clone(),
            backdrop: self.backdrop.clone(),
            area: self.area(),
            title: format!("{} - Zedex", report::harmless(&self.game.identity.title)),
            is_full_screen: self.settings.value.fullscreen,
            has_whole_pixels: self.settings.value.scaling == Scaling::Whole,
            is_television: self.settings.value.television,
            blends: self.settings.value.blend && self.menu.is_none(),
            has_pointer: !self.game_has_mouse()
                && (!self.settings.value.fullscreen || self.mouse.is_in_use()),
            captures_mouse: self.mouse.is_captured,
        }
    }

    /// The menu, the keyboard and the strip of keys need the border's room.
    fn area(&self) -> Area {
        let needs_room = self.menu.is_some() || self.console.session().shows_controls();
        match self.settings.value.border {
            Border::None if needs_room => Area::NORMAL,
            border => border.area(),
        }
    }

    pub(super) fn draw(&mut self) {
        let is_stopped = self.is_stopped_by_editor();
        let (area, pixels, session) = (self.area(), &mut self.pixels, self.console.session());
        let frame = self.console.frame();
        frame.palette_indices().clone_into(pixels);
        self.backdrop = match &self.loading_screen {
            Some((picture, _)) => picture.clone(),
            None if frame.has_own_colours() => frame.colours(),
            None => Vec::new(),
        };
        if !self.backdrop.is_empty() {
            pixels.fill(CLEAR);
        }
        let mut is_bottom_taken = false;
        if let Some(set_up) = &self.pads.set_up {
            Menu::of_set_up(set_up).draw(pixels, &self.covers);
        } else if let Some(menu) = &mut self.menu {
            menu.draw(pixels, &self.covers);
            is_bottom_taken = menu.has_keyboard();
        } else {
            session.draw_controls(&mut |x, y, colour| {
                pixels[y * WIDTH + x] = colour;
                is_bottom_taken |= y > area.top + area.height * 3 / 4;
            });
        }
        let canvas = &mut Canvas { pixels, area };
        let is_in_game = self.menu.is_none();
        self.notice.draw(canvas, is_bottom_taken);
        match (self.mode, self.loading_badge) {
            _ if self.opening.is_some() => notice::badge(canvas, "Opening…"),
            (_, Some(percent)) => notice::badge(canvas, &format!("Loading {percent:2}%")),
            (RunMode::Rewinding, _) => notice::badge(canvas, "◀◀ Rewind"),
            (RunMode::FastForward, _) => notice::badge(canvas, "Fast ▶▶"),
            _ if is_stopped && is_in_game => notice::badge(canvas, "Stopped"),
            _ if self.is_paused && is_in_game => notice::badge(canvas, "Paused"),
            _ => {}
        }
    }
}
