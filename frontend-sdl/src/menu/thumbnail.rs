//! A save state's picture at half size. It is drawn from the state itself, so the two always agree.

use std::{path::Path, time::Duration};

use zedex_core::picture::{Area, WIDTH};
use zedex_tools::Setup;

use crate::{frame, game, view};

pub struct Thumbnail {
    pub pixels: Vec<u8>,
    pub caption: String,
}

impl Thumbnail {
    pub const WIDTH: usize = Area::NORMAL.width / 2;
    pub const HEIGHT: usize = Area::NORMAL.height / 2;

    pub fn blank(caption: &str) -> Self {
        Self {
            pixels: Vec::new(),
            caption: caption.into(),
        }
    }

    /// None if there is no such file.
    pub fn of_state(path: &Path, setup: &Setup) -> Option<Self> {
        let written = path.metadata().ok()?.modified().ok();
        let Ok(player) = game::restore(path, setup) else {
            return Some(Self::blank("Cannot be loaded"));
        };
        let picture = frame::picture_of(player.machine());
        let pixels = (0..Self::WIDTH * Self::HEIGHT).map(|index| {
            let y = Area::NORMAL.top + 2 * (index / Self::WIDTH);
            let corner = y * WIDTH + Area::NORMAL.left + 2 * (index % Self::WIDTH);
            view::blend([0, 1, WIDTH, WIDTH + 1].map(|step| picture[corner + step]))
        });
        let age = written.and_then(|time| time.elapsed().ok());
        Some(Self {
            pixels: pixels.collect(),
            caption: ago(age.unwrap_or_default()),
        })
    }
}

fn ago(age: Duration) -> String {
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    let mut counts = units
        .into_iter()
        .map(|(seconds, unit)| (age.as_secs() / seconds, unit));
    match counts.find(|&(count, _)| count > 0) {
        None => "Just now".into(),
        Some((1, unit)) => format!("1 {unit} ago"),
        Some((count, unit)) => format!("{count} {unit}s ago"),
    }
}
