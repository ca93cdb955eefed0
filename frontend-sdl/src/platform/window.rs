//! The window: shows a picture of palette indices, and gives what the user does.

use std::{env, error::Error, mem};

use sdl2::{
    EventPump, Sdl,
    event::Event as SdlEvent,
    mouse::MouseButton,
    pixels::Color,
    rect::Rect,
    render::{TextureCreator, WindowCanvas},
    video::{FullscreenType, WindowContext},
};
use zedex_core::{MouseButtons, controls::Mouse, picture::Area};

use super::{events, picture::Picture};
use crate::{
    event::{Event, MouseEvent},
    view::View,
};

const NO_DISPLAY: &str = "there is no display to open a window on; \
    to record pictures and sound without one, use `zedex-headless capture`";

pub struct Window {
    canvas: WindowCanvas,
    creator: &'static TextureCreator<WindowContext>,
    picture: Option<Picture>,
    pump: EventPump,
    /// The part of the picture that is shown, and where.
    placing: Option<(Area, Rect)>,
    is_stale: bool,
    is_full_screen: bool,
    buttons: MouseButtons,
}

impl Window {
    pub fn open(sdl: &Sdl, view: &View, scale: Option<u32>) -> Result<Self, Box<dyn Error>> {
        sdl2::hint::set("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2");
        // A desktop sets its compositor aside for a full screen by itself.
        sdl2::hint::set("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0");
        let video = sdl.video().map_err(|why| format!("{NO_DISPLAY} ({why})"))?;
        // SDL falls back on these without a word.
        let is_unseen = ["offscreen", "dummy", "evdev"].contains(&video.current_video_driver());
        if is_unseen && env::var_os("SDL_VIDEODRIVER").is_none_or(|name| name.is_empty()) {
            return Err(NO_DISPLAY.into());
        }
        let (width, height) = (view.area.width as u32, view.area.height as u32);
        let scale = scale.unwrap_or_else(|| {
            let fitting = |room: Rect| (room.width() / width).min(room.height() * 9 / 10 / height);
            video.display_usable_bounds(0).map_or(2, fitting).max(1)
        });
        let mut window = video.window(&view.title, width * scale, height * scale);
        let window = window.position_centered().resizable().allow_highdpi();
        let canvas = window.build()?.into_canvas().present_vsync().build()?;
        // A texture borrows its creator, and this one lasts as long as the program.
        let creator = Box::leak(Box::new(canvas.texture_creator()));
        video.text_input().start();
        Ok(Self {
            canvas,
            creator,
            picture: None,
            pump: sdl.event_pump()?,
            placing: None,
            is_stale: true,
            is_full_screen: false,
            buttons: MouseButtons::NONE,
        })
    }

    pub fn poll(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        while let Some(event) = self.pump.poll_event() {
            match event {
                SdlEvent::Window { .. } => self.is_stale = true,
                SdlEvent::RenderDeviceReset { .. } => self.picture = None,
                event if event.is_mouse() => {
                    let ours = [self.mouse(&event), self.mouse_for_game(&event)];
                    events.extend(ours.into_iter().flatten().map(Event::Mouse));
                }
                event => events::add(event, &mut events),
            }
        }
        events
    }

    fn mouse(&self, event: &SdlEvent) -> Option<MouseEvent> {
        Some(match *event {
            SdlEvent::MouseMotion { x, y, .. } => MouseEvent::Moved(self.place_of(x, y)?),
            SdlEvent::MouseButtonDown {
                mouse_btn, x, y, ..
            } => match mouse_btn {
                MouseButton::Left => MouseEvent::Pressed(self.place_of(x, y)?),
                _ => MouseEvent::OtherButton,
            },
            SdlEvent::MouseButtonUp { .. } => MouseEvent::Released,
            SdlEvent::MouseWheel { y, .. } => MouseEvent::Wheel(-y),
            _ => return None,
        })
    }

    fn mouse_for_game(&mut self, event: &SdlEvent) -> Option<MouseEvent> {
        let (button, is_held) = match *event {
            SdlEvent::MouseMotion { xrel, yrel, .. } => {
                let (area, target) = self.placing?;
                let pixels = self.density()? * area.width as f32 / target.width() as f32;
                let parts =
                    |points: i32| (points as f32 * pixels * Mouse::PIXEL as f32).round() as i32;
                return Some(MouseEvent::Travelled(parts(xrel), parts(yrel)));
            }
            SdlEvent::MouseButtonDown { mouse_btn, .. } => (mouse_btn, true),
            SdlEvent::MouseButtonUp { mouse_btn, .. } => (mouse_btn, false),
            _ => return None,
        };
        match button {
            MouseButton::Left => self.buttons.left = is_held,
            MouseButton::Right => self.buttons.right = is_held,
            _ => return None,
        }
        Some(MouseEvent::Holds(self.buttons))
    }

    /// A window's points may be larger than the display's pixels.
    fn density(&self) -> Option<f32> {
        Some(self.canvas.output_size().ok()?.0 as f32 / self.canvas.window().size().0 as f32)
    }

    /// The place in the whole picture of a point of the window.
    fn place_of(&self, x: i32, y: i32) -> Option<(usize, usize)> {
        let (area, target) = self.placing?;
        let density = self.density()?;
        let along = |point: i32, start: i32, length: u32, pixels: usize| {
            let share = (point as f32 * density - start as f32) / length as f32;
            (0.0..1.0)
                .contains(&share)
                .then_some((share * pixels as f32) as usize)
        };
        Some((
            area.left + along(x, target.x(), target.width(), area.width)?,
            area.top + along(y, target.y(), target.height(), area.height)?,
        ))
    }

    /// Waits for the display's next refresh, unless nothing has changed.
    pub fn show(&mut self, view: &View) -> Result<(), Box<dyn Error>> {
        self.update_title_and_mode(view)?;
        let (x, y, width, height) = view.place_in(self.canvas.output_size()?);
        let target = Rect::new(x, y, width, height);
        let picture = match self.picture.take().filter(|it| it.suits(view, height)) {
            Some(picture) => picture,
            None => Picture::new(self.creator, view, height)?,
        };
        let picture = self.picture.insert(picture);
        self.is_stale |= picture.update(view)?;
        self.is_stale |= self.placing.replace((view.area, target)) != Some((view.area, target));
        if mem::take(&mut self.is_stale) {
            self.canvas.set_draw_color(Color::BLACK);
            self.canvas.clear();
            self.canvas.copy(&picture.texture, None, target)?;
            self.canvas.present();
        }
        Ok(())
    }

    fn update_title_and_mode(&mut self, view: &View) -> Result<(), Box<dyn Error>> {
        let window = self.canvas.window_mut();
        if window.title() != view.title {
            window.set_title(&view.title)?;
        }
        let mouse = window.subsystem().sdl().mouse();
        mouse.show_cursor(view.has_pointer);
        if mouse.relative_mouse_mode() != view.captures_mouse {
            mouse.set_relative_mouse_mode(view.captures_mouse);
        }
        if self.is_full_screen != view.is_full_screen {
            self.is_full_screen = view.is_full_screen;
            let mode = if view.is_full_screen {
                FullscreenType::Desktop
            } else {
                FullscreenType::Off
            };
            window
                .set_fullscreen(mode)
                .unwrap_or_else(zedex_tools::report::warning);
        }
        Ok(())
    }
}
