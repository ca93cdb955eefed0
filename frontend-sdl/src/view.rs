//! What the window is to show.

use zedex_core::picture::{Area, PALETTE, WIDTH};

/// Added to a palette index, this darkens it, for what lies behind a menu.
pub const DIM: u8 = 16;
/// From here on come six levels each of red, green and blue, for thumbnails.
const FIRST_BLEND: u8 = 32;

pub struct View {
    /// The whole picture, as indices for [`colour`].
    pub pixels: Vec<u8>,
    pub area: Area,
    pub title: String,
    pub is_full_screen: bool,
    /// Scale by a whole number, even if that leaves a margin.
    pub has_whole_pixels: bool,
    pub is_television: bool,
    /// Each frame is mixed with the one before.
    pub blends: bool,
    pub has_pointer: bool,
}

impl View {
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

pub fn colour(index: u8) -> [u8; 3] {
    if let Some(blend) = index.checked_sub(FIRST_BLEND) {
        return [36, 6, 1].map(|place| blend / place % 6 * 51);
    }
    let shade = if index < DIM { 1 } else { 3 };
    PALETTE[usize::from(index % DIM)].map(|level| level / shade)
}

/// This part of a whole picture, at half its size.
pub fn halved(picture: &[u8], area: Area) -> Vec<u8> {
    let width = area.width / 2;
    let pixels = (0..width * area.height / 2).map(|index| {
        let corner = (area.top + 2 * (index / width)) * WIDTH + area.left + 2 * (index % width);
        blend([0, 1, WIDTH, WIDTH + 1].map(|step| picture[corner + step]))
    });
    pixels.collect()
}

/// The index of the colour nearest to the mean of these four.
fn blend(indices: [u8; 4]) -> u8 {
    let colours = indices.map(colour);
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
            area: Area::NORMAL,
            title: String::new(),
            is_full_screen: true,
            has_whole_pixels: true,
            is_television: false,
            blends: false,
            has_pointer: false,
        };
        assert_eq!(view.place_in((1920, 1080)), (320, 60, 1280, 960));
        assert_eq!(view.place_in((160, 200)), (0, 40, 160, 120));
        view.has_whole_pixels = false;
        assert_eq!(view.place_in((1920, 1080)), (240, 0, 1440, 1080));
    }
}
