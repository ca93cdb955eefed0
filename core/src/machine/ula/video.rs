//! Draws the picture, as late as possible and only where it has changed.
//!
//! Nothing is drawn until something is about to change what the beam has already passed. The beam's
//! own line is then captured as far as it has got, and finished later.

use super::{
    Palette,
    beam::{Beam, Fetch, VISIBLE_T_STATES},
};
use crate::{
    Host,
    machine::add_ons::HAS_ALL_ADD_ONS,
    picture::{self, Area, BITMAP_LEN, COLUMNS, HEIGHT, Line, SCREEN_LEN, WIDTH},
    state::Fields,
};
use core::ops::Range;

type Screen = [u8; SCREEN_LEN];

/// No ULA changes the border's colour more often than each T-state.
const BORDER_STEPS: usize = VISIBLE_T_STATES as usize;
const PAPER_LINES: Range<usize> = Area::PAPER.top..Area::PAPER.top + Area::PAPER.height;
/// In [`Video::shown`], a line that the host needs again.
const STALE: u8 = 0;
/// FLASH swaps ink and paper every 16 frames.
const FLASH_FRAMES: u8 = 16;

#[derive(Clone)]
pub struct Video {
    pub beam: Beam,
    border: u8,
    frames: u8,
    /// The first line that is not finished.
    line: u16,
    /// What the beam has captured of `line`.
    border_steps: [u8; BORDER_STEPS],
    steps_drawn: u8,
    cells: [[u8; COLUMNS]; 2],
    bytes_fetched: u8,
    /// For each line, one more than the border colour with which the host has it, or [`STALE`].
    shown: [u8; HEIGHT],
    /// The host of this run takes no picture.
    is_unseen: bool,
    pub palette: Palette,
}

impl Video {
    pub const OFF: Self = Self {
        beam: Beam::OFF,
        border: 0,
        frames: 0,
        line: 0,
        border_steps: [0; BORDER_STEPS],
        steps_drawn: 0,
        cells: [[0; COLUMNS]; 2],
        bytes_fetched: 0,
        shown: [STALE; HEIGHT],
        is_unseen: false,
        palette: Palette::OFF,
    };

    pub fn starting(beam: Beam, border: u8) -> Self {
        Self {
            beam,
            border: border & 7,
            ..Self::OFF
        }
    }

    /// A frame that is about to begin, in these colours.
    pub fn still(&self) -> Self {
        let mut still = Self::starting(self.beam, self.border);
        still.palette = self.palette.clone();
        still.palette.end_line();
        still
    }

    #[inline]
    pub fn border(&self) -> u8 {
        self.border
    }

    pub fn redraw(&mut self) {
        self.shown.fill(STALE);
    }

    pub fn begin_run(&mut self, host: &dyn Host) {
        self.is_unseen = !host.takes_picture();
        if self.is_unseen {
            self.redraw();
        }
    }

    /// Captures all that the beam has passed, since the screen may be changed before the next run.
    pub fn pause(&mut self, now: u32, screen: &Screen, host: &mut dyn Host) {
        self.catch_up(PAPER_LINES, now, screen, host);
    }

    #[inline]
    pub fn set_border(&mut self, colour: u8, now: u32, screen: &Screen, host: &mut dyn Host) {
        self.finish_lines(now, screen, host);
        if usize::from(self.line) < HEIGHT {
            let along = now.saturating_sub(self.beam.line_start(self.line.into()));
            self.draw_border((along >> self.beam.border_step_t_states.trailing_zeros()) as usize);
        }
        self.border = colour;
    }

    /// The palette's selected register changes, and shows at once, in the border's steps.
    pub fn write_palette(&mut self, value: u8, now: u32, screen: &Screen, host: &mut dyn Host) {
        if value != self.palette.read() {
            self.set_border(self.border, now, screen, host);
            let step_pixels = 2 * self.beam.border_step_t_states as usize;
            (self.palette).write(value, usize::from(self.steps_drawn) * step_pixels);
            self.redraw();
        }
    }

    pub fn reset_palette(&mut self) {
        self.palette = Palette::OFF;
        self.redraw();
    }

    /// Call before the byte at `offset` in the screen changes.
    #[inline(always)]
    pub fn before_write(&mut self, offset: usize, now: u32, screen: &Screen, host: &mut dyn Host) {
        match offset.checked_sub(BITMAP_LEN) {
            None => self.before_change::<1>(picture::bitmap_line(offset), now, screen, host),
            Some(cell) => self.before_change::<8>(cell / COLUMNS * 8, now, screen, host),
        }
    }

    /// The same, if the beam has passed nothing of that byte's lines that is yet to be captured.
    /// Returns whether that is so.
    #[inline(always)]
    pub fn before_unseen_write(&mut self, offset: usize, now: u32) -> bool {
        match offset.checked_sub(BITMAP_LEN) {
            None => self.before_unseen_change::<1>(picture::bitmap_line(offset), now),
            Some(cell) => self.before_unseen_change::<8>(cell / COLUMNS * 8, now),
        }
    }

    /// Call before the ULA turns to the other screen.
    pub fn before_switch(&mut self, now: u32, screen: &Screen, host: &mut dyn Host) {
        self.before_change::<{ Area::PAPER.height }>(0, now, screen, host);
    }

    /// A refresh cycle ends at `now` with a contended address on the bus, and so disturbs a read.
    ///
    /// If it meets the read of the first cell of a pair, that comes from the row of the RAM chips
    /// that R selects. If it meets the second, the first is shown again (Weiv's measurements).
    pub fn snow(&mut self, r: u8, now: u32, screen: &Screen, host: &mut dyn Host) {
        let Some(Fetch {
            y,
            column,
            phase: phase @ (0 | 2),
        }) = self.beam.fetch_at(now)
        else {
            return;
        };
        self.finish_lines(now, screen, host);
        self.fetch_bytes(2 * column + phase + 2, screen);
        let rows = [picture::bitmap_offset(y), picture::attribute_offset(y)];
        for (cells, row) in self.cells.iter_mut().zip(rows) {
            if phase == 0 {
                cells[column] = screen[row & !0x7F | usize::from(r & 0x7F)];
            } else {
                cells[column + 1] = cells[column];
            }
        }
    }

    pub fn end_frame(&mut self, screen: &Screen, host: &mut dyn Host) {
        self.finish_lines(u32::MAX, screen, host);
        self.line = 0;
        self.frames = self.frames.wrapping_add(1);
        if self.frames.is_multiple_of(FLASH_FRAMES) {
            let rows = screen[BITMAP_LEN..].chunks(COLUMNS);
            for (attributes, lines) in rows.zip(self.shown[PAPER_LINES].chunks_mut(8)) {
                if attributes.iter().any(|attribute| attribute & 0x80 != 0) {
                    lines.fill(STALE);
                }
            }
        }
    }

    #[inline(always)]
    fn before_change<const LINES: usize>(
        &mut self,
        y: usize,
        now: u32,
        screen: &Screen,
        host: &mut dyn Host,
    ) {
        if !self.before_unseen_change::<LINES>(y, now) {
            let lines = PAPER_LINES.start + y..PAPER_LINES.start + y + LINES;
            self.catch_up(lines.clone(), now, screen, host);
            self.shown[lines].fill(STALE);
        }
    }

    #[inline(always)]
    fn before_unseen_change<const LINES: usize>(&mut self, y: usize, now: u32) -> bool {
        let lines = PAPER_LINES.start + y..PAPER_LINES.start + y + LINES;
        let is_unseen = usize::from(self.line) >= lines.end || now < self.beam.first_fetch(y);
        if is_unseen && let Some(shown) = self.shown.get_mut(lines) {
            shown.fill(STALE);
        }
        is_unseen
    }

    /// Captures as much of `lines` as the beam has passed.
    #[inline(never)]
    fn catch_up(&mut self, lines: Range<usize>, now: u32, screen: &Screen, host: &mut dyn Host) {
        self.finish_lines(now, screen, host);
        if lines.contains(&self.line.into()) {
            let y = usize::from(self.line) - PAPER_LINES.start;
            let t_states = (now + 1).saturating_sub(self.beam.first_fetch(y)) as usize;
            self.fetch_bytes(t_states / 8 * 4 + (t_states % 8).min(4), screen);
        }
    }

    /// Finishes the lines that the beam has left by `now`.
    #[inline(always)]
    fn finish_lines(&mut self, now: u32, screen: &Screen, host: &mut dyn Host) {
        let Some(late) = now.checked_sub(self.beam.line_start(self.line.into()) + VISIBLE_T_STATES)
        else {
            return;
        };
        let end =
            HEIGHT.min(usize::from(self.line) + 1 + (late / self.beam.line_t_states) as usize);
        if !self.is_unseen {
            self.send_lines(end, screen, host);
        }
        (self.line, self.steps_drawn, self.bytes_fetched) = (end as u16, 0, 0);
        self.palette.end_line();
    }

    /// Sends those of the unfinished lines before `end` that the host does not have.
    #[inline(never)]
    fn send_lines(&mut self, end: usize, screen: &Screen, host: &mut dyn Host) {
        let (end, current) = (end.min(HEIGHT), self.border + 1);
        if self.steps_drawn | self.bytes_fetched != 0 && usize::from(self.line) < end {
            self.send_line(screen, host);
            self.shown[usize::from(self.line)] = STALE;
            self.line += 1;
        }
        for line in self.line.into()..end {
            if self.shown[line] != current {
                self.line = line as u16;
                self.send_line(screen, host);
                self.shown[line] = current;
            }
        }
    }

    fn send_line(&mut self, screen: &Screen, host: &mut dyn Host) {
        let line = usize::from(self.line);
        let mut pixels = [self.border; WIDTH];
        let steps = &self.border_steps[..self.steps_drawn.into()];
        match self.beam.border_step_t_states {
            4 => paint::<8>(steps, &mut pixels),
            2 => paint::<4>(steps, &mut pixels),
            _ => paint::<2>(steps, &mut pixels),
        }
        if PAPER_LINES.contains(&line) {
            self.fetch_bytes(2 * COLUMNS, screen);
            let [bitmap, attributes] = &self.cells;
            let flash_swapped = self.frames & FLASH_FRAMES != 0;
            picture::draw_cells(
                bitmap,
                attributes,
                flash_swapped,
                &mut pixels[Area::PAPER.left..],
            );
        }
        if HAS_ALL_ADD_ONS && self.palette.colours_line() {
            let cells = PAPER_LINES.contains(&line).then_some(&self.cells);
            self.palette.send_line(line, &mut pixels, cells, host);
            self.palette.end_line();
        } else {
            host.line(&Line::new(line, &pixels));
        }
        self.steps_drawn = 0;
        self.bytes_fetched = 0;
    }

    #[inline]
    fn draw_border(&mut self, steps: usize) {
        let drawn = usize::from(self.steps_drawn);
        if steps <= drawn {
            return;
        }
        // A few wide stores that go too far are cheaper than a call to fill just enough.
        match self.border_steps[drawn..].first_chunk_mut::<48>() {
            Some(enough) if steps - drawn <= enough.len() => *enough = [self.border; 48],
            _ => self.fill_border(drawn),
        }
        self.steps_drawn = steps as u8;
    }

    #[cold]
    #[inline(never)]
    fn fill_border(&mut self, from: usize) {
        self.border_steps[from..].fill(self.border);
    }

    /// Captures the line's first `count` bytes, in the ULA's order: bitmap, attribute, bitmap…
    #[inline]
    fn fetch_bytes(&mut self, count: usize, screen: &Screen) {
        let (done, count) = (usize::from(self.bytes_fetched), count.min(2 * COLUMNS));
        let y = usize::from(self.line).wrapping_sub(PAPER_LINES.start);
        if done >= count || y >= Area::PAPER.height {
            return;
        }
        let [bitmap, attributes] = &mut self.cells;
        let columns = done.div_ceil(2)..count.div_ceil(2);
        bitmap[columns.clone()].copy_from_slice(&screen[picture::bitmap_offset(y)..][columns]);
        let columns = done / 2..count / 2;
        attributes[columns.clone()]
            .copy_from_slice(&screen[picture::attribute_offset(y)..][columns]);
        self.bytes_fetched = count as u8;
    }

    pub fn fields(&mut self, fields: &mut Fields) {
        fields.up_to(&mut self.border, 7);
        fields.any(&mut self.frames);
        fields.up_to(&mut self.line, HEIGHT as u16);
        fields.up_to(&mut self.steps_drawn, BORDER_STEPS as u8);
        for colour in &mut self.border_steps[..self.steps_drawn.into()] {
            fields.up_to(colour, 7);
        }
        fields.up_to(&mut self.bytes_fetched, 2 * COLUMNS as u8);
        for byte in 0..usize::from(self.bytes_fetched) {
            fields.any(&mut self.cells[byte % 2][byte / 2]);
        }
    }
}

/// Gives each colour `STEP` pixels.
#[inline]
fn paint<const STEP: usize>(colours: &[u8], pixels: &mut [u8; WIDTH]) {
    for (step, &colour) in pixels.chunks_exact_mut(STEP).zip(colours) {
        step.fill(colour);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Model;

    #[test]
    fn the_border_changes_in_the_ulas_own_steps() {
        struct FirstRed(usize);
        impl Host for FirstRed {
            fn scanline(&mut self, y: usize, line: &[u8]) {
                if y == 0 {
                    self.0 = line.iter().take_while(|&&colour| colour != 2).count();
                }
            }
        }
        let first_red = |step| {
            let (mut beam, mut host) = (Beam::new(Model::Spectrum48, false), FirstRed(0));
            beam.border_step_t_states = step;
            let mut video = Video::starting(beam, 0);
            video.set_border(2, beam.line_start(0) + 7, &[0; SCREEN_LEN], &mut host);
            video.end_frame(&[0; SCREEN_LEN], &mut host);
            host.0
        };
        assert_eq!([4, 2, 1].map(first_red), [8, 12, 14]);
    }
}
