//! A stored program as text, spaced as `LIST` spaces it.

use std::fmt::Write;

use zedex_core::charset;

use super::{BIN, DEF_FN, Line, NUMBER, REM, lines, notation, number};

/// The text of a program, given without its variables. It is printable ASCII, line by line.
pub fn listing(program: &[u8]) -> String {
    listing_with(program, TextKeywords::Spelt)
}

/// How a keyword's code is written in a string or a `REM`, where `VAL` and TR-DOS obey it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::tape) enum TextKeywords {
    /// As `LIST` shows it, which reads back as plain letters.
    Spelt,
    /// As `\{PEEK}`, which survives an edit.
    Escaped,
}

pub(in crate::tape) fn listing_with(program: &[u8], text_keywords: TextKeywords) -> String {
    let (lines, rest) = lines(program);
    let mut text: String = lines
        .iter()
        .map(|line| render(line, text_keywords).text + "\n")
        .collect();
    if !rest.is_empty() {
        let _ = writeln!(text, "# {} more bytes are not BASIC lines", rest.len());
    }
    text
}

/// A line as text.
pub(super) struct Rendered<'a> {
    pub(super) text: String,
    /// Each string, with its quotes, as text and as it is stored.
    pub(super) strings: Vec<(String, &'a [u8])>,
    /// Whether the last thing written was a space, so that a keyword needs none before it.
    spaced: bool,
    text_keywords: TextKeywords,
}

/// Whether `LIST` puts a space before and after a keyword.
pub(super) fn spaces_around(code: u8, keyword: &str) -> (bool, bool) {
    const FIRST_SPACED_AFTER: u8 = 0xA8;
    const FIRST_SPACED_BEFORE: u8 = 0xC5;
    let is_128k_command = code < 0xA5;
    let is_word = keyword.starts_with(|c: char| c.is_ascii_alphabetic());
    (
        is_128k_command || is_word && code >= FIRST_SPACED_BEFORE,
        is_128k_command || is_word && code >= FIRST_SPACED_AFTER && !keyword.ends_with('#'),
    )
}

pub(super) fn render<'a>(line: &Line<'a>, text_keywords: TextKeywords) -> Rendered<'a> {
    let mut out = Rendered {
        text: format!("{:5}", line.number),
        strings: Vec::new(),
        spaced: false,
        text_keywords,
    };
    // Digits here would read as more of the line number.
    if line.text.first().is_some_and(u8::is_ascii_digit) {
        out.text.push(' ');
    }
    let mut rest = line.text;
    // The digits since the last keyword or number, and that keyword.
    let (mut digits, mut keyword) = (Vec::new(), None);
    let mut in_parameters = false;
    while let Some(&code) = rest.first() {
        let len = match *rest {
            [b'"', ..] => out.string(rest),
            [REM, ..] => out.remark(rest),
            [NUMBER, a, b, c, d, e, ..] => {
                let shown = shown_value(&digits, keyword);
                let hidden = number::decode([a, b, c, d, e]);
                // DEF FN keeps room for each argument behind its name.
                if !in_parameters && !shown.is_some_and(|shown| number::agree(shown, hidden)) {
                    let _ = write!(out.text, "\\{{={}}}", number::to_text(hidden));
                }
                digits.clear();
                keyword = None;
                6
            }
            _ => out.symbol(rest, false),
        };
        match code {
            b'!'..=b'~' => digits.push(code),
            0xA3.. => (digits, keyword) = (Vec::new(), Some(code)),
            _ => {}
        }
        in_parameters = code == DEF_FN || in_parameters && code != b')';
        rest = &rest[len..];
    }
    out
}

/// The value that a reader would give the number at the end of `text`.
fn shown_value(text: &[u8], keyword: Option<u8>) -> Option<f64> {
    /// No honest number is longer, and the search is quadratic.
    const LONGEST: usize = 64;
    if keyword == Some(BIN) && text.iter().all(|digit| matches!(digit, b'0' | b'1')) {
        return Some(number::binary(text));
    }
    (text.len().saturating_sub(LONGEST)..text.len())
        .map(|start| &text[start..])
        .find(|tail| number::literal_len(tail) == tail.len())
        .and_then(|tail| str::from_utf8(tail).ok()?.parse().ok())
}

impl<'a> Rendered<'a> {
    /// Writes the keyword, control code or character that `bytes` start with, and gives its length.
    /// Codes 0xA3 and 0xA4 are graphics in text, and the 128K's commands elsewhere.
    fn symbol(&mut self, bytes: &[u8], is_text: bool) -> usize {
        let code = bytes[0];
        if let Some((escape, len)) = notation::control(bytes) {
            self.text.push_str(&escape);
            return len;
        }
        match charset::keyword(code).filter(|_| !is_text || code >= 0xA5) {
            Some(keyword) if is_text && self.text_keywords == TextKeywords::Escaped => {
                notation::write_keyword(&mut self.text, keyword);
            }
            Some(keyword) => {
                let (before, after) = spaces_around(code, keyword);
                self.text.extend((before && !self.spaced).then_some(' '));
                self.text.push_str(keyword);
                self.text.extend(after.then_some(' '));
                self.spaced = after;
            }
            None => {
                notation::write_character(&mut self.text, code);
                self.spaced = code == b' ';
            }
        }
        1
    }

    fn string(&mut self, bytes: &'a [u8]) -> usize {
        let closing = bytes.iter().skip(1).position(|&code| code == b'"');
        let string = &bytes[..closing.map_or(bytes.len(), |at| at + 2)];
        let start = self.text.len();
        self.prose(string);
        self.strings.push((self.text[start..].to_owned(), string));
        string.len()
    }

    fn remark(&mut self, bytes: &[u8]) -> usize {
        self.symbol(bytes, false);
        let remark = &bytes[1..];
        let visible = without_hidden_numbers(remark);
        if !is_machine_code(&visible) {
            self.prose(&visible);
            return bytes.len();
        }
        for &code in remark {
            match code {
                b'!'..=b'~' => notation::write_character(&mut self.text, code),
                _ => notation::write_byte(&mut self.text, code),
            }
        }
        bytes.len()
    }

    fn prose(&mut self, mut bytes: &[u8]) {
        while !bytes.is_empty() {
            bytes = &bytes[self.symbol(bytes, true)..];
        }
    }
}

/// Some tokenisers put five bytes after digits even in a `REM`. `LIST` skips them.
fn without_hidden_numbers(mut remark: &[u8]) -> Vec<u8> {
    let mut visible = Vec::new();
    while let [code, rest @ ..] = remark {
        visible.push(*code);
        remark = match (code, rest) {
            (b'0'..=b'9' | b'.', [NUMBER, _, _, _, _, _, after @ ..]) => after,
            _ => rest,
        };
    }
    visible
}

/// Text has no control codes but colours, positions, commas and backspaces, and few keywords.
fn is_machine_code(mut remark: &[u8]) -> bool {
    let keywords = remark.iter().filter(|&&code| code >= 0xA5).count();
    if keywords > 2 && keywords * 2 > remark.len() {
        return true;
    }
    while let Some(&code) = remark.first() {
        let len = match (notation::control(remark), code) {
            (Some((_, len)), _) => len,
            (None, 0x06 | 0x08 | b' '..) => 1,
            (None, _) => return true,
        };
        remark = &remark[len..];
    }
    false
}
