//! The window: shows a picture of palette indices, and gives what the user does.

use std::{env, error::Error};

use sdl2::{
    EventPump, Sdl,
    event::Event as SdlEvent,
    pixels::{Color, PixelFormatEnum},
    rect::Rect,
    render::{Texture, WindowCanvas},
    video::FullscreenType,
};
use zedex_core::picture::{Area, HEIGHT, WIDTH};

use super::events;
use crate::{
    event::Event,
    view::{self, View},
};

const NO_DISPLAY: &str = "there is no display to open a window on; \
    to record pictures and sound without one, use `zedex-headless capture`";

pub struct Window {
    canvas: WindowCanvas,
    texture: Texture<'static>,
    pump: EventPump,
    colours: [[u8; 4]; 256],
    /// The palette indices that the texture holds.
    pixels: Vec<u8>,
    shown: Option<(Area, Rect)>,
    is_full_screen: bool,
}

impl Window {
    pub fn open(sdl: &Sdl, view: &View, scale: Option<u32>) -> Result<Self, Box<dyn Error>> {
        sdl2::hint::set("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2");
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
        let texture = Box::leak(Box::new(canvas.texture_creator())).create_texture_streaming(
            PixelFormatEnum::RGB888,
            WIDTH as u32,
            HEIGHT as u32,
        )?;
        video.text_input().start();
        Ok(Self {
            canvas,
            texture,
            pump: sdl.event_pump()?,
            colours: std::array::from_fn(|index| {
                let [red, green, blue] = view::colour(index as u8);
                u32::from_be_bytes([0xFF, red, green, blue]).to_ne_bytes()
            }),
            pixels: Vec::new(),
            shown: None,
            is_full_screen: false,
        })
    }

    pub fn poll(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        for event in self.pump.poll_iter() {
            match event {
                SdlEvent::Window { .. } => self.shown = None,
                SdlEvent::RenderDeviceReset { .. } => self.pixels.clear(),
                event => events::add(event, &mut events),
            }
        }
        events
    }

    /// Waits for the display's next refresh, unless nothing has changed.
    pub fn show(&mut self, view: &View) -> Result<(), Box<dyn Error>> {
        self.update_title_and_mode(view)?;
        let (x, y, width, height) = view.place_in(self.canvas.output_size()?);
        let target = Rect::new(x, y, width, height);
        let has_changed = self.upload(&view.pixels)?;
        if self.shown.replace((view.area, target)) == Some((view.area, target)) && !has_changed {
            return Ok(());
        }
        let area = view.area;
        let (left, top) = (area.left as i32, area.top as i32);
        let source = Rect::new(left, top, area.width as u32, area.height as u32);
        self.canvas.set_draw_color(Color::BLACK);
        self.canvas.clear();
        self.canvas.copy(&self.texture, source, target)?;
        self.canvas.present();
        Ok(())
    }

    fn update_title_and_mode(&mut self, view: &View) -> Result<(), Box<dyn Error>> {
        let window = self.canvas.window_mut();
        if window.title() != view.title {
            window.set_title(&view.title)?;
        }
        if self.is_full_screen != view.is_full_screen {
            self.is_full_screen = view.is_full_screen;
            let mouse = window.subsystem().sdl().mouse();
            mouse.show_cursor(!view.is_full_screen);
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

    /// Sends the band of lines that changed, and returns whether there was one.
    fn upload(&mut self, pixels: &[u8]) -> Result<bool, String> {
        let line = |y: usize| y * WIDTH..(y + 1) * WIDTH;
        let differs = |&y: &usize| self.pixels.get(line(y)) != pixels.get(line(y));
        let (Some(first), Some(last)) = ((0..HEIGHT).find(differs), (0..HEIGHT).rfind(differs))
        else {
            return Ok(false);
        };
        let band = Rect::new(0, first as i32, WIDTH as u32, (last + 1 - first) as u32);
        self.texture.with_lock(band, |bytes, pitch| {
            for (row, y) in bytes.chunks_mut(pitch).zip(first..=last) {
                for (pixel, &index) in row.as_chunks_mut().0.iter_mut().zip(&pixels[line(y)]) {
                    *pixel = self.colours[usize::from(index)];
                }
            }
        })?;
        pixels.clone_into(&mut self.pixels);
        Ok(true)
    }
}
