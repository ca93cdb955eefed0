//! `--expect-screen`: compares the last frame with a PNG.

use crate::Picture;
use std::path::{Path, PathBuf};
use zedex_core::picture::Area;
use zedex_tools::{
    Error, cli, input,
    output::{self, Existing},
    png::{self, Effort},
};

pub struct Expected {
    path: PathBuf,
    scale: usize,
    pixels: Vec<[u8; 3]>,
}

impl Expected {
    /// Reads a PNG of any colour type that shows `area` at any scale.
    pub fn read(path: &Path, area: Area) -> Result<Self, Error> {
        let decoded = png::decode(&input::read(path)?, |width, height| {
            scale_of(area, width, height)
        });
        let (scale, pixels) = decoded.map_err(|cause| Error::new(path, cause))?;
        Ok(Self {
            path: path.to_owned(),
            scale,
            pixels,
        })
    }

    /// If `picture` differs, writes it to `diff_path` with the differences marked, and fails.
    pub fn compare(&self, picture: &Picture, diff_path: &Path) -> Result<(), Error> {
        let (width, scale) = (picture.width(), self.scale);
        let mut found = Vec::new();
        picture.draw(scale, |colour| colour, &mut found);
        let mut map = vec![false; picture.pixels().len()];
        for index in (0..found.len()).filter(|&index| found[index] != self.pixels[index]) {
            let (x, y) = (index % (width * scale), index / (width * scale));
            map[y / scale * width + x / scale] = true;
        }
        let Some(first) = map.iter().position(|&differs| differs) else {
            return Ok(());
        };
        let count = map.iter().filter(|&&differs| differs).count();
        let png = highlighted(picture, &map).map_err(|cause| Error::new(diff_path, cause))?;
        output::write(diff_path, &png, Existing::Replace)?;
        let (x, y, diff) = (first % width, first / width, diff_path.display());
        let pixels = if count == 1 { "pixel" } else { "pixels" };
        let cause = format!("the screen differs in {count} {pixels}, first at {x},{y}; see {diff}");
        Err(Error::new(&self.path, cause))
    }
}

/// The picture in dim grey, and red wherever `map` is set.
fn highlighted(picture: &Picture, map: &[bool]) -> std::io::Result<Vec<u8>> {
    let dim = |colour: &[u8; 3]| [colour.iter().map(|part| part / 8).sum(); 3];
    let mut palette: Vec<[u8; 3]> = picture.palette().iter().map(dim).collect();
    let red = palette.len() as u8;
    palette.push([255, 0, 0]);
    let pairs = picture.pixels().iter().zip(map);
    let pixels: Vec<_> = pairs
        .map(|(&p, &differs)| if differs { red } else { p })
        .collect();
    let (width, height) = (picture.width(), picture.height());
    png::encode(width, height, &pixels, &palette, 2, Effort::Small)
}

fn scale_of(area: Area, width: usize, height: usize) -> Result<usize, String> {
    let is_scale = |scale: &usize| (width, height) == (area.width * scale, area.height * scale);
    cli::SCALES.into_iter().find(is_scale).ok_or_else(|| {
        format!(
            "the picture is {width}×{height}, but with this --border the screen is {}×{}",
            area.width, area.height
        )
    })
}
