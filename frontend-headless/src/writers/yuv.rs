//! Pictures as the planes of brightness and colour that video is made of.

use super::Frame;
use crate::Picture;

/// How much red and blue count towards brightness.
#[derive(Clone, Copy)]
pub struct Matrix {
    red: f32,
    blue: f32,
}

impl Matrix {
    pub const BT_601: Self = Self {
        red: 0.299,
        blue: 0.114,
    };
    pub const BT_709: Self = Self {
        red: 0.2126,
        blue: 0.0722,
    };

    /// Y from 16 to 235, and U and V from 16 to 240.
    fn convert(self, colour: [u8; 3]) -> [u8; 3] {
        let [red, green, blue] = colour.map(|part| f32::from(part) / 255.0);
        let luma = self.red * red + (1.0 - self.red - self.blue) * green + self.blue * blue;
        [
            16.0 + 219.0 * luma,
            128.0 + 112.0 * (blue - luma) / (1.0 - self.blue),
            128.0 + 112.0 * (red - luma) / (1.0 - self.red),
        ]
        .map(|value| (value + 0.5) as u8)
    }

    /// Adds three planes of the full size.
    pub fn draw_444(self, frame: &Frame, out: &mut Vec<u8>) {
        for plane in 0..3 {
            frame.draw(|colour| self.convert(colour)[plane], out);
        }
    }

    /// Adds Y, then U and V at half the width and height. An even scale loses nothing by that.
    pub fn draw_420(self, picture: &Picture, scale: usize, out: &mut Vec<u8>) {
        picture.draw(scale, |colour| self.convert(colour)[0], out);
        for part in [1, 2] {
            let convert = |colour| self.convert(colour)[part];
            if scale.is_multiple_of(2) {
                picture.draw(scale / 2, convert, out);
            } else {
                let mut plane = Vec::new();
                picture.draw(scale, convert, &mut plane);
                halve(&plane, picture.width() * scale, out);
            }
        }
    }
}

fn halve(plane: &[u8], width: usize, out: &mut Vec<u8>) {
    for rows in plane.chunks_exact(2 * width) {
        let (upper, lower) = rows.split_at(width);
        let squares = upper.as_chunks().0.iter().zip(lower.as_chunks().0);
        out.extend(squares.map(|(&[a, b], &[c, d])| {
            ([a, b, c, d, 2].map(u16::from).iter().sum::<u16>() / 4) as u8
        }));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn primaries_have_the_values_of_the_standard_colour_bars() {
        assert_eq!(Matrix::BT_709.convert([255, 0, 0]), [63, 102, 240]);
        assert_eq!(Matrix::BT_601.convert([255, 0, 0]), [81, 90, 240]);
        assert_eq!(Matrix::BT_709.convert([255; 3]), [235, 128, 128]);
    }
}
