//! A message that stays on the screen for long enough to be read.

use textwrap::{WordSeparator, core::Word};
use zedex_tools::{Error, report};

use crate::canvas::{self, BLACK, Canvas, WHITE, YELLOW};

const LINE_HEIGHT: usize = 10;
const MAX_LINES: usize = 8;
const DARK_RED: u8 = 2;

#[derive(Default)]
pub struct Notice {
    text: String,
    is_fault: bool,
    frames_left: usize,
}

impl Notice {
    /// A fault that is on show is not replaced.
    pub fn tell(&mut self, text: impl Into<String>) {
        if !self.is_fault || self.frames_left == 0 {
            self.show(text.into(), false);
        }
    }

    /// Also goes to standard error, unless it is on show already.
    pub fn note(&mut self, text: String) {
        if self.text() != Some(&text) {
            report::note(&text);
        }
        self.tell(text);
    }

    /// Shows `text` under the last line of any notice that is on show.
    pub fn add(&mut self, text: &str) {
        match self.text().and_then(|shown| shown.lines().last()) {
            Some(last) if last != text => self.show(format!("{last}\n{text}"), self.is_fault),
            _ => self.tell(text),
        }
    }

    /// Also goes to standard error.
    pub fn warn(&mut self, text: String) {
        report::warning(&text);
        self.show(text, true);
    }

    pub fn warn_of_each(&mut self, texts: impl IntoIterator<Item = String>) {
        texts.into_iter().for_each(|text| self.warn(text));
    }

    pub fn check<T>(&mut self, outcome: Result<T, Error>) -> Option<T> {
        outcome.map_err(|fault| self.warn(fault.to_string())).ok()
    }

    fn show(&mut self, text: String, is_fault: bool) {
        *self = Self {
            frames_left: 60 + 3 * text.len().min(120),
            text,
            is_fault,
        };
    }

    pub fn clear(&mut self) {
        self.frames_left = 0;
    }

    pub fn text(&self) -> Option<&str> {
        (self.frames_left > 0).then_some(&self.text)
    }

    /// Call once a frame.
    pub fn draw(&mut self, canvas: &mut Canvas, is_at_top: bool) {
        let Some(text) = self.text() else { return };
        let words = WordSeparator::Custom(|line| {
            Box::new(line.split_inclusive([' ', '/']).map(Word::from))
        });
        let options = textwrap::Options::new(canvas.area.width / 8 - 2).word_separator(words);
        let lines = textwrap::wrap(text, options);
        // After a long path, it is the end that gives the cause.
        let lines = &lines[lines.len().saturating_sub(MAX_LINES)..];
        let (width, height) = (canvas.area.width, LINE_HEIGHT * lines.len() + 4);
        let top = if is_at_top {
            0
        } else {
            canvas.area.height - height
        };
        canvas.fill(
            0,
            top,
            width,
            height,
            if self.is_fault { DARK_RED } else { BLACK },
        );
        for (row, line) in lines.iter().enumerate() {
            let left = width.saturating_sub(canvas::width(line)) / 2;
            canvas.text(left, top + 3 + LINE_HEIGHT * row, line, WHITE);
        }
        self.frames_left -= 1;
    }
}

/// A word in the top right corner, such as "Paused".
pub fn badge(canvas: &mut Canvas, text: &str) {
    let width = canvas::width(text) + 8;
    let left = canvas.area.width - width - 4;
    canvas.fill(left, 4, width, 14, BLACK);
    canvas.text(left + 4, 7, text, YELLOW);
}
