//! `--expect-screen`: compares the last frame with a PNG.

use crate::Picture;
use png::{Decoder, Transformations};
use std::{
    error,
    io::Cursor,
    path::{Path, PathBuf},
};
use zedex_core::picture::Area;
use zedex_tools::{
    Error, cli, input,
    output::{self, Existing},
    png::Effort,
};

pub struct Expected {
    path: PathBuf,
    scale: usize,
    pixels: Vec<[u8; 3]>,
}

impl Expected {
    /// Reads a PNG of any colour type that shows `area` at any scale.
    pub fn read(path: &Path, area: Area) -> Result<Self, Error> {
        let (scale, pixels) = decode(&input::read(path)?, area).map_err(|e| Error::new(path, e))?;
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
        picture.draw(scale, &picture.table(|colour| colour), &mut found);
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
    zedex_tools::png::encode(width, height, &pixels, &palette, 2, Effort::Small)
}

type Cause = Box<dyn error::Error + Send + Sync>;

fn decode(file: &[u8], area: Area) -> Result<(usize, Vec<[u8; 3]>), Cause> {
    let unreadable = |cause| format!("this is not a whole PNG picture: {cause}");
    let mut decoder = Decoder::new(Cursor::new(file));
    decoder.set_transformations(Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(unreadable)?;
    let (width, height) = (reader.info().width as usize, reader.info().height as usize);
    let is_scale = |scale: &usize| (width, height) == (area.width * scale, area.height * scale);
    let scale = cli::SCALES.into_iter().find(is_scale).ok_or_else(|| {
        format!(
            "the picture is {width}×{height}, but with this --border the screen is {}×{}",
            area.width, area.height
        )
    })?;
    let channels = reader.output_color_type().0.samples();
    let mut bytes = vec![0; width * height * channels];
    reader.next_frame(&mut bytes).map_err(unreadable)?;
    let colour = |pixel: &[u8]| *pixel.first_chunk().unwrap_or(&[pixel[0]; 3]);
    Ok((scale, bytes.chunks_exact(channels).map(colour).collect()))
}
