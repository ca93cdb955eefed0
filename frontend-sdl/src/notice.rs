//! A message that stays on the screen for long enough to be read.

use zedex_tools::{Error, report};

use crate::canvas::{self, BLACK, Canvas, WHITE, YELLOW};

const LINE_HEIGHT: usize = 10;
const MOST_LINES: usize = 8;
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
    pub fn draw(&mut self, canvas: &mut Canvas) {
        let Some(text) = self.text() else { return };
        let lines = wrap(text, canvas.area.width / 8 - 2);
        // After a long path, it is the end that gives the cause.
        let lines = &lines[lines.len().saturating_sub(MOST_LINES)..];
        let (width, height) = (canvas.area.width, LINE_HEIGHT * lines.len() + 4);
        let top = canvas.area.height - height;
        canvas.fill(
            0,
            top,
            width,
            height,
            if self.is_fault { DARK_RED } else { BLACK },
        );
        for (row, line) in lines.iter().enumerate() {
            let left = (width - canvas::width(line)) / 2;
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

fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines = vec![Vec::new()];
    for piece in text.split_inclusive([' ', '/']) {
        for word in piece.chars().collect::<Vec<_>>().chunks(columns) {
            match lines.last_mut() {
                Some(line) if line.len() + word.len() <= columns => line.extend(word),
                _ => lines.push(word.to_vec()),
            }
        }
    }
    lines.into_iter().map(String::from_iter).collect()
}
