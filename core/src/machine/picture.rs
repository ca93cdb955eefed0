//! The picture that a Spectrum draws: its size, its colours and how screen memory becomes pixels.

#[cfg(feature = "alloc")]
pub use super::frame_buffer::FrameBuffer;

/// Pixels in a line, with the whole border.
pub const WIDTH: usize = 352;
/// Lines in the picture, with the whole border.
pub const HEIGHT: usize = 296;
/// Bytes of screen memory: the bitmap, then the attributes. It is the length of an SCR file.
pub const SCREEN_LEN: usize = 6912;
/// Entries in the [palette](crate::AddOn::UlaPlus). An SCR file may end with them.
pub const PALETTE_LEN: usize = 64;

pub(crate) const BITMAP_LEN: usize = 6144;
pub(crate) const COLUMNS: usize = 32;

/// Red, green and blue for each palette index: black, blue, red, magenta, green, cyan, yellow
/// and white, then the same with BRIGHT.
pub const PALETTE: &[[u8; 3]] = &{
    let mut palette = [[0; 3]; 16];
    let mut index = 0;
    while index < 16 {
        let lit = if index < 8 { 0xD7 } else { 0xFF };
        palette[index as usize] = [
            lit * (index >> 1 & 1),
            lit * (index >> 2 & 1),
            lit * (index & 1),
        ];
        index += 1;
    }
    palette
};

/// One line of the picture, with the colours that it was drawn in.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    y: usize,
    palette_indices: &'a [u8],
    /// `None` is [`PALETTE`].
    palette: Option<&'a [[u8; 3]]>,
}

impl<'a> Line<'a> {
    /// Line `y`, in the colours of [`PALETTE`].
    pub const fn new(y: usize, palette_indices: &'a [u8]) -> Self {
        Self {
            y,
            palette_indices,
            palette: None,
        }
    }

    /// The same pixels in other colours.
    #[must_use]
    pub const fn with_palette(self, palette: &'a [[u8; 3]]) -> Self {
        Self {
            palette: Some(palette),
            ..self
        }
    }

    /// Lines above it.
    pub const fn y(&self) -> usize {
        self.y
    }

    /// Its pixels, as indices into its [`palette`](Self::palette).
    pub const fn palette_indices(&self) -> &'a [u8] {
        self.palette_indices
    }

    /// Red, green and blue for each index.
    pub fn palette(&self) -> &'a [[u8; 3]] {
        self.palette.unwrap_or(PALETTE)
    }

    /// Whether its palette is known to be [`PALETTE`].
    pub const fn has_standard_palette(&self) -> bool {
        self.palette.is_none()
    }

    /// Its pixels as the nearest colours of [`PALETTE`]. An index that has no colour is black.
    #[cold]
    pub(crate) fn reduce<'b>(&self, pixels: &'b mut [u8; WIDTH]) -> &'b [u8] {
        let mut nearest = [0; 256];
        for (nearest, colour) in nearest.iter_mut().zip(self.palette()) {
            let distance = |index: &u8| -> u32 {
                let pairs = colour.iter().zip(PALETTE[usize::from(*index)]);
                pairs.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
            };
            *nearest = (0..16).min_by_key(distance).unwrap_or(0);
        }
        for (pixel, &index) in pixels.iter_mut().zip(self.palette_indices) {
            *pixel = nearest[usize::from(index)];
        }
        &pixels[..WIDTH.min(self.palette_indices.len())]
    }
}

/// A rectangle of the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// Pixels to its left.
    pub left: usize,
    /// Lines above it.
    pub top: usize,
    /// Its width in pixels.
    pub width: usize,
    /// Its height in lines.
    pub height: usize,
}

impl Area {
    /// The 256×192 pixels inside the border.
    pub const PAPER: Self = Self {
        left: 48,
        top: 48,
        width: 256,
        height: 192,
    };
    /// 320×240, about what a television shows.
    pub const NORMAL: Self = Self {
        left: 16,
        top: 24,
        width: 320,
        height: 240,
    };
    /// All 352×296 pixels.
    pub const FULL: Self = Self {
        left: 0,
        top: 0,
        width: WIDTH,
        height: HEIGHT,
    };

    /// Copies this area's part of a [`scanline`](crate::Host::scanline) into `pixels`, which holds
    /// `width × height` palette indices. Returns whether the line crosses the area.
    #[inline]
    pub fn copy_line(&self, y: usize, line: &[u8], pixels: &mut [u8]) -> bool {
        let row = y.wrapping_sub(self.top);
        if row < self.height {
            pixels[row * self.width..][..self.width]
                .copy_from_slice(&line[self.left..][..self.width]);
        }
        row < self.height
    }
}

/// Line `y` (0–191) of a screen as palette indices, with FLASH in its first phase.
pub fn screen_line(screen: &[u8; SCREEN_LEN], y: usize) -> [u8; 256] {
    let mut pixels = [0; 256];
    let y = y % Area::PAPER.height;
    draw_cells(
        &screen[bitmap_offset(y)..],
        &screen[attribute_offset(y)..],
        false,
        &mut pixels,
    );
    pixels
}

/// Where line `y` of the paper starts in screen memory: `000 y7 y6 y2 y1 y0 y5 y4 y3 00000`.
pub(crate) const fn bitmap_offset(y: usize) -> usize {
    (y & 0xC0) << 5 | (y & 0x07) << 8 | (y & 0x38) << 2
}

/// The inverse of [`bitmap_offset`].
pub(crate) const fn bitmap_line(offset: usize) -> usize {
    offset >> 5 & 0xC0 | offset >> 8 & 0x07 | offset >> 2 & 0x38
}

pub(crate) const fn attribute_offset(y: usize) -> usize {
    BITMAP_LEN + y / 8 * COLUMNS
}

/// Each byte of a bitmap spread over eight bytes, 0xFF where there is ink.
static INK_MASKS: [u64; 256] = {
    let mut masks = [0; 256];
    let mut index = 0;
    while index < 256 * 8 {
        let (byte, pixel) = (index / 8, index % 8);
        if byte & 0x80 >> pixel != 0 {
            masks[byte] |= 0xFF << (8 * pixel);
        }
        index += 1;
    }
    masks
};

/// For each attribute, `FLASH BRIGHT PPP III`, eight pixels of paper and what turns them to ink.
static COLOURS: [[u64; 2]; 256] = {
    let mut colours = [[0; 2]; 256];
    let mut attribute = 0;
    while attribute < 256 {
        let (paper, ink) = (attribute >> 3 & 15, attribute >> 3 & 8 | attribute & 7);
        let ground = if attribute & 0x80 == 0 { paper } else { ink };
        colours[attribute as usize] = [ground * EVERY_BYTE, (paper ^ ink) * EVERY_BYTE];
        attribute += 1;
    }
    colours
};

const EVERY_BYTE: u64 = u64::from_le_bytes([1; 8]);

#[inline]
pub(crate) fn draw_cells(bitmap: &[u8], attributes: &[u8], flash_swapped: bool, pixels: &mut [u8]) {
    let flash_mask = if flash_swapped { 0xFF } else { 0x7F };
    let cells = bitmap[..COLUMNS].iter().zip(&attributes[..COLUMNS]);
    for (eight, (&byte, &attribute)) in pixels[..COLUMNS * 8].chunks_exact_mut(8).zip(cells) {
        let [ground, to_ink] = COLOURS[usize::from(attribute & flash_mask)];
        eight.copy_from_slice(&(ground ^ to_ink & INK_MASKS[usize::from(byte)]).to_le_bytes());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_interleave_within_each_third() {
        assert_eq!(
            [1, 8, 64, 191].map(bitmap_offset),
            [0x100, 0x20, 0x800, 0x17E0]
        );
        assert!((0..192).all(|y| bitmap_line(bitmap_offset(y) + 31) == y));
    }

    #[test]
    fn a_host_of_16_colours_gets_the_nearest_to_a_lines_own() {
        struct Plain(std::vec::Vec<u8>);
        impl crate::Host for Plain {
            fn scanline(&mut self, _: usize, palette_indices: &[u8]) {
                self.0 = palette_indices.to_vec();
            }
        }
        let mut palette = [[0x10, 0, 0]; 64];
        (palette[1], palette[63]) = ([0xC0, 0x20, 0], [0, 0xFA, 0xFF]);
        let mut host = Plain(std::vec![]);
        let line = Line::new(0, &[0, 1, 63, 200]).with_palette(&palette);
        crate::Host::line(&mut host, &line);
        assert_eq!(host.0, [0, 2, 13, 0]);
    }

    #[test]
    fn a_cell_shows_its_top_bit_first_and_flash_swaps_its_colours() {
        let (bitmap, flashing_bright_red_on_blue) = ([0b1100_0001; 32], [0b1100_1010; 32]);
        let mut pixels = [0; 256];
        draw_cells(&bitmap, &flashing_bright_red_on_blue, false, &mut pixels);
        assert_eq!(pixels[..8], [10, 10, 9, 9, 9, 9, 9, 10]);
        draw_cells(&bitmap, &flashing_bright_red_on_blue, true, &mut pixels);
        assert_eq!(pixels[..8], [9, 9, 10, 10, 10, 10, 10, 9]);
    }
}
