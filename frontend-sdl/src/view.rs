//! What the window is to show.

use std::array;

use zedex_core::picture::{Area, PALETTE, WIDTH};

/// Added to a palette index, this darkens it, for what lies behind a menu.
pub const DIM: u8 = 16;
/// From here on come six levels each of red, green and blue, for thumbnails.
const FIRST_BLEND: u8 = 32;
/// After those: the [backdrop](View::backdrop) shows, as it is or darkened.
pub const CLEAR: u8 = 248;
const DIM_CLEAR: u8 = 249;
/// What lies behind a menu is this many times darker.
const SHADE: u8 = 3;

pub struct View {
    /// The whole picture, as indices for [`colour`], or [`CLEAR`].
    pub pixels: Vec<u8>,
    /// The whole of a picture that has colours of its own, or else nothing.
    pub backdrop: Vec<[u8; 3]>,
    pub area: Area,
    pub title: String,
    pub is_full_screen: bool,
    /// Scale by a whole number, even if that leaves a margin.
    pub has_whole_pixels: bool,
    pub is_television: bool,
    /// Each frame is mixed with the one before.
    pub blends: bool,
    pub has_pointer: bool,
    /// The pointer is kept in the window, and only its movement is told.
    pub captures_mouse: bool,
}

impl View {
    /// Red, green and blue for each pixel of its area.
    pub fn colours(&self) -> Vec<[u8; 3]> {
        let (area, palette): (_, [_; 256]) = (self.area, array::from_fn(|it| colour(it as u8)));
        let mut colours = Vec::with_capacity(area.width * area.height);
        for start in (area.top..area.top + area.height).map(|y| y * WIDTH + area.left) {
            let indices = self.pixels[start..][..area.width].iter();
            match self.backdrop.get(start..start + area.width) {
                None => colours.extend(indices.map(|&index| palette[usize::from(index)])),
                Some(behind) => colours.extend(indices.zip(behind).map(|pair| match pair {
                    (&CLEAR, &behind) => behind,
                    (&DIM_CLEAR, behind) => behind.map(|level| level / SHADE),
                    (&index, _) => palette[usize::from(index)],
                })),
            }
        }
        colours
    }

    /// The left, top, width and height of the picture in a window of this many real pixels.
    pub fn place_in(&self, (room_x, room_y): (u32, u32)) -> (i32, i32, u32, u32) {
        let (width, height) = (self.area.width as f32, self.area.height as f32);
        let mut scale = (room_x as f32 / width).min(room_y as f32 / height);
        if self.has_whole_pixels && scale >= 1.0 {
            scale = scale.floor();
        }
        let (width, height) = ((width * scale) as u32, (height * scale) as u32);
        let margin = |room: u32, used| (room.saturating_sub(used) / 2) as i32;
        (margin(room_x, width), margin(room_y, height), width, height)
    }
}

pub fn dimmed(index: u8) -> u8 {
    if index == CLEAR {
        DIM_CLEAR
    } else {
        index | DIM
    }
}

fn colour(index: u8) -> [u8; 3] {
    if let Some(blend) = index.checked_sub(FIRST_BLEND) {
        return [36, 6, 1].map(|place| blend / place % 6 * 51);
    }
    let shade = if index < DIM { 1 } else { SHADE };
    PALETTE[usize::from(index % DIM)].map(|level| level / shade)
}

/// This part of a whole picture, at half its size.
pub fn halved(picture: &[[u8; 3]], area: Area) -> Vec<u8> {
    let width = area.width / 2;
    let pixels = (0..width * area.height / 2).map(|index| {
        let corner = (area.top + 2 * (index / width)) * WIDTH + area.left + 2 * (index % width);
        blend([0, 1, WIDTH, WIDTH + 1].map(|step| picture[corner + step]))
    });
    pixels.collect()
}

/// The index of the colour nearest to the mean of these four.
fn blend(colours: [[u8; 3]; 4]) -> u8 {
    let level = |channel: usize| {
        let sum: u16 = colours.iter().map(|rgb| u16::from(rgb[channel])).sum();
        ((sum + 2 * 51) / (4 * 51)) as u8
    };
    FIRST_BLEND + 36 * level(0) + 6 * level(1) + level(2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_picture_is_centred_at_a_whole_scale_or_fills_the_height() {
        let mut view = View {
            pixels: Vec::new(),
            backdrop: Vec::new(),
            area: Area::NORMAL,
            title: String::new(),
            is_full_screen: true,
            has_whole_pixels: true,
            is_television: false,
            blends: false,
            has_pointer: false,
            captures_mouse: false,
        };
        assert_eq!(view.place_in((1920, 1080)), (320, 60, 1280, 960));
        assert_eq!(view.place_in((160, 200)), (0, 40, 160, 120));
        view.has_whole_pixels = false;
        assert_eq!(view.place_in((1920, 1080)), (240, 0, 1440, 1080));
    }
}
