//! The size of a video's frames, and how a picture is fitted to them.

use super::FrameRate;
use std::{ops::RangeInclusive, str::FromStr};
use zedex_core::picture::Area;

const SIDES: RangeInclusive<usize> = 16..=8192;

/// A width and a height.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let side = |text: &str| text.parse().ok().filter(|side| SIDES.contains(side));
        let size = match text.to_lowercase().as_str() {
            "720p" => Some((1280, 720)),
            "1080p" => Some((1920, 1080)),
            "4k" | "2160p" => Some((3840, 2160)),
            other => (other.split_once(['x', '×'])).and_then(|(w, h)| side(w).zip(side(h))),
        };
        size.map(|(width, height)| Self { width, height })
            .ok_or("give 720p, 1080p, 4k, or WIDTHxHEIGHT with each from 16 to 8192")
    }
}

/// The size, look and pace of a video.
#[derive(Clone, Copy)]
pub struct Shape {
    pub area: Area,
    /// What the area is scaled to.
    pub picture: Size,
    /// That with any black bars.
    pub frame: Size,
    pub is_television: bool,
    pub frame_rate: FrameRate,
}

impl Size {
    pub fn of(area: Area, scale: usize) -> Self {
        Self {
            width: area.width * scale,
            height: area.height * scale,
        }
    }

    /// The largest whole multiple of `area` that fits. If none does, it is shrunk, to sides that
    /// every kind of video can have.
    pub fn fitted(self, area: Area) -> Self {
        match (self.width / area.width).min(self.height / area.height) {
            0 => Self {
                width: self.width.min(self.height * area.width / area.height) & !3,
                height: self.height.min(self.width * area.height / area.width) & !1,
            },
            scale => Self::of(area, scale),
        }
    }
}

impl Shape {
    /// The left and the top bar. They are even, since video has one colour for each two pixels.
    pub fn bars(self) -> (usize, usize) {
        let bar = |frame: usize, picture: usize| (frame - picture) / 4 * 2;
        (
            bar(self.frame.width, self.picture.width),
            bar(self.frame.height, self.picture.height),
        )
    }

    pub fn without_bars(self) -> Self {
        Self {
            frame: self.picture,
            ..self
        }
    }
}
