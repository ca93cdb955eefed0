//! Where the beam is at each T-state of a frame.

use crate::{
    Model,
    picture::{self, Area, SCREEN_LEN},
};
use core::ops::Range;

/// The beam draws two pixels in a T-state.
const fn t_states(pixels: usize) -> u32 {
    pixels as u32 / 2
}

pub const VISIBLE_T_STATES: u32 = t_states(picture::WIDTH);
const PAPER_T_STATES: u32 = t_states(Area::PAPER.width);

/// A model's display timings, with early or late timing applied.
#[derive(Clone, Copy)]
pub struct Beam {
    pub line_t_states: u32,
    pub interrupt_t_states: u32,
    pub first_contended: u32,
    pub border_step_t_states: u32,
    /// Whether the palette's ports are the ULA's too.
    pub has_ula_plus: bool,
    first_fetch: u32,
    /// When the beam draws the top left pixel of the picture.
    first_border: u32,
}

/// One T-state of the ULA's reading along a line of the paper.
#[derive(Clone, Copy)]
pub struct Fetch {
    pub y: usize,
    /// The left one of the two cells that these 8 T-states are for.
    pub column: usize,
    /// 0–3 read a bitmap byte, its attribute, the next byte and its attribute. 4–7 are idle.
    pub phase: usize,
}

impl Beam {
    pub const OFF: Self = Self {
        line_t_states: 0,
        interrupt_t_states: 0,
        first_contended: 0,
        border_step_t_states: 0,
        has_ula_plus: false,
        first_fetch: 0,
        first_border: 0,
    };

    pub fn new(model: Model, late_timing: bool) -> Self {
        let (spec, late) = (model.spec(), u32::from(late_timing));
        let before_paper = Area::PAPER.top as u32 * spec.line_t_states + t_states(Area::PAPER.left);
        Self {
            line_t_states: spec.line_t_states,
            // A late machine notices the interrupt a T-state sooner, but its end no sooner.
            // Butler's tests tell the two kinds apart by that.
            interrupt_t_states: spec.interrupt_t_states + late,
            first_contended: spec.first_contended + late,
            border_step_t_states: spec.ula.border_step_t_states,
            has_ula_plus: false,
            first_fetch: spec.first_fetch + late,
            first_border: spec.first_pixel + late - before_paper,
        }
    }

    /// The T-states of the lines on which the CPU can be held up.
    #[inline]
    pub fn contended(&self) -> Range<u32> {
        self.first_contended..self.first_contended + self.line_t_states * Area::PAPER.height as u32
    }

    /// The same, without the last line's border.
    #[inline]
    pub fn paper(&self) -> Range<u32> {
        let lines = self.contended();
        lines.start..lines.end - self.line_t_states + PAPER_T_STATES
    }

    /// When the beam enters this line of the picture.
    #[inline]
    pub fn line_start(&self, line: usize) -> u32 {
        self.first_border + line as u32 * self.line_t_states
    }

    /// When the ULA reads the first byte of this line of the paper.
    #[inline]
    pub fn first_fetch(&self, y: usize) -> u32 {
        self.first_fetch + y as u32 * self.line_t_states
    }

    pub fn fetch_at(&self, now: u32) -> Option<Fetch> {
        let elapsed = now.checked_sub(self.first_fetch)?;
        let (y, along) = (
            (elapsed / self.line_t_states) as usize,
            elapsed % self.line_t_states,
        );
        (y < Area::PAPER.height && along < PAPER_T_STATES).then_some(Fetch {
            y,
            column: along as usize / 8 * 2,
            phase: along as usize % 8,
        })
    }

    /// When the ULA last read the screen in this frame, up to and including `now`.
    pub fn last_fetch(&self, now: u32) -> Option<u32> {
        let y = (now.checked_sub(self.first_fetch)? / self.line_t_states) as usize;
        let start = self.first_fetch(y.min(Area::PAPER.height - 1));
        let along = (now - start).min(PAPER_T_STATES - 1);
        Some(start + along / 8 * 8 + (along % 8).min(3))
    }

    /// What a port that no device answers reads: whatever the ULA is reading, or else 0xFF.
    /// Arkanoid and Cobra time their drawing by it.
    pub fn floating_bus(&self, screen: &[u8; SCREEN_LEN], now: u32) -> u8 {
        match self.fetch_at(now) {
            Some(Fetch {
                y,
                column,
                phase: phase @ (0 | 2),
            }) => screen[picture::bitmap_offset(y) + column + phase / 2],
            Some(Fetch {
                y,
                column,
                phase: phase @ (1 | 3),
            }) => screen[picture::attribute_offset(y) + column + phase / 2],
            _ => 0xFF,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bus_floats_with_two_cells_in_every_eight_t_states() {
        let mut screen = [0; SCREEN_LEN];
        screen[..3].copy_from_slice(&[1, 3, 5]);
        screen[6144..6146].copy_from_slice(&[2, 4]);
        for (model, late, first) in [
            (Model::Spectrum48, false, 14_338),
            (Model::Spectrum48, true, 14_339),
            (Model::Spectrum128, false, 14_364),
        ] {
            let beam = Beam::new(model, late);
            let read: [u8; 10] =
                core::array::from_fn(|t| beam.floating_bus(&screen, first - 1 + t as u32));
            assert_eq!(read, [0xFF, 1, 2, 3, 4, 0xFF, 0xFF, 0xFF, 0xFF, 5]);
            assert_eq!(beam.floating_bus(&screen, first + 128), 0xFF);
        }
    }

    #[test]
    fn the_picture_is_drawn_before_the_frame_ends() {
        for &model in Model::ALL {
            // A Pentagon's border is this much shorter at the bottom. Its last colour fills the rest.
            let missing = if model.spec().has_dos() { 9 } else { 0 };
            let last_line = Beam::new(model, true).line_start(picture::HEIGHT - 1 - missing);
            assert!(last_line + VISIBLE_T_STATES <= model.frame_t_states());
        }
    }
}
