//! What PAL does to the picture, and the light that comes of it, at the picture's own size.
//!
//! Light is taken to go as the square of a pixel's value. Each line is a flat list with
//! [`PARTS`] numbers to a pixel, so that a filter is one loop that the compiler can vectorise.

use super::widened;
use alloc::{vec, vec::Vec};

/// Red, green, blue, and one that is unused.
pub const PARTS: usize = 4;
/// The light of a part whose value is 255.
pub const FULL_LIGHT: i16 = (255 * 255 / 16) as i16;

#[derive(Clone)]
pub struct Signal {
    width: usize,
    luma: Vec<i16>,
    /// Each part less the luma, in sixteenths, after the filter.
    chroma: Vec<i16>,
    light: Vec<i16>,
    /// The light, spread along its line by the glass.
    glow: Vec<i16>,
}

impl Signal {
    pub fn new((width, height): (usize, usize)) -> Self {
        let plane = vec![0; width * height * PARTS];
        Self {
            width,
            luma: plane.clone(),
            chroma: plane.clone(),
            light: plane.clone(),
            glow: plane,
        }
    }

    pub fn light(&self, y: usize) -> &[i16] {
        &self.light[y * self.width * PARTS..][..self.width * PARTS]
    }

    pub fn glow(&self, y: usize) -> &[i16] {
        &self.glow[y * self.width * PARTS..][..self.width * PARTS]
    }

    /// Takes the lines of `picture` that have changed, and returns those whose light has.
    pub fn decode(&mut self, picture: &[[u8; 3]], changed: &[bool]) -> Vec<bool> {
        let relit = widened(changed, 0, 1);
        let mut scratch = Vec::new();
        for (y, line) in picture.chunks_exact(self.width).enumerate() {
            if changed[y] {
                self.separate(y, line, &mut scratch);
            }
            if relit[y] {
                self.combine(y, &mut scratch);
            }
        }
        relit
    }

    /// Colour has 1.3 MHz of the signal, and pixels come at 7 MHz.
    fn separate(&mut self, y: usize, line: &[[u8; 3]], scratch: &mut Vec<i16>) {
        let len = self.width * PARTS;
        let luma = self.luma[y * len..][..len].as_chunks_mut().0;
        let chroma = &mut self.chroma[y * len..][..len];
        for ((colour, luma), chroma) in line.iter().zip(luma).zip(chroma.as_chunks_mut().0) {
            let [red, green, blue] = colour.map(u16::from);
            let level = ((77 * red + 150 * green + 29 * blue) >> 8) as i16;
            *luma = [level; PARTS];
            *chroma = [red, green, blue, 0].map(|part| (part as i16 - level) * 16);
        }
        blur(chroma, 1, scratch);
        blur(chroma, 1, scratch);
    }

    /// A decoder's delay line mixes each line's colour with that of the line above.
    fn combine(&mut self, y: usize, scratch: &mut Vec<i16>) {
        let len = self.width * PARTS;
        let own = &self.chroma[y * len..][..len];
        let above = &self.chroma[y.saturating_sub(1) * len..][..len];
        let light = &mut self.light[y * len..][..len];
        let signal = self.luma[y * len..].iter().zip(own.iter().zip(above));
        for (light, (luma, (own, above))) in light.iter_mut().zip(signal) {
            let value = (luma + ((3 * own + above + 32) >> 6)).clamp(0, 255) as u16;
            *light = ((value * value) >> 4) as i16;
        }
        let glow = &mut self.glow[y * len..][..len];
        glow.copy_from_slice(light);
        for reach in [1, 2, 3] {
            blur(glow, reach, scratch);
        }
    }
}

/// Makes each pixel half itself, and a quarter each of those that are `reach` away.
fn blur(line: &mut [i16], reach: usize, padded: &mut Vec<i16>) {
    padded.clear();
    (0..reach).for_each(|_| padded.extend_from_slice(&line[..PARTS]));
    padded.extend_from_slice(line);
    (0..reach).for_each(|_| padded.extend_from_slice(&line[line.len() - PARTS..]));
    let sides = padded.iter().zip(&padded[2 * reach * PARTS..]);
    for (part, (left, right)) in line.iter_mut().zip(sides) {
        *part = (left + 2 * *part + right) >> 2;
    }
}
