//! Text as a stored program.

use std::collections::{HashMap, VecDeque};

use super::{
    BIN, DEF_FN, ENTER, FIRST_BAD_LINE, NUMBER, OR, REM, THEN, lines,
    listing::{TextKeywords, render, spaces_around},
    notation, number,
};

/// Reading stops after this many bytes, which is several times what a file can hold.
const LONGEST_PROGRAM: usize = 1 << 18;

/// A line of text that cannot be made into BASIC.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {reason}")]
pub struct SyntaxError {
    /// The line of the text, from 1.
    line: usize,
    reason: String,
}

/// The program that `text` lists. Blank lines and lines that start with `#` are left out.
///
/// `original` is the program from which the text was listed, or nothing. A listing does not show
/// every byte, so each line and string that still reads the same keeps its original bytes, as does
/// whatever followed the last line.
///
/// # Errors
///
/// A line has no number, is out of order, or holds something that a Spectrum cannot.
pub fn tokenise(text: &str, original: &[u8]) -> Result<Vec<u8>, SyntaxError> {
    let (old_lines, trailer) = lines(original);
    let mut unchanged: HashMap<String, VecDeque<&[u8]>> = HashMap::new();
    let mut strings: HashMap<u16, HashMap<String, &[u8]>> = HashMap::new();
    // Where a text can be read either way, it is as `extract` writes it.
    for (style, line) in [TextKeywords::Escaped, TextKeywords::Spelt]
        .into_iter()
        .flat_map(|style| old_lines.iter().map(move |line| (style, line)))
    {
        let rendered = render(line, style);
        let key = rendered.text.trim().to_owned();
        unchanged.entry(key).or_default().push_back(line.bytes);
        let in_line = strings.entry(line.number).or_default();
        for (text, bytes) in rendered.strings {
            in_line.entry(text).or_insert(bytes);
        }
    }
    let was_in_order = old_lines.is_sorted_by(|a, b| a.number < b.number);

    let (mut program, mut previous) = (Vec::new(), None);
    // A listing that is copied from a web page has no-break spaces.
    let text = text.replace('\u{A0}', " ");
    for (index, line) in text.lines().enumerate() {
        let line = line.trim_start();
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let fail = |reason: String| SyntaxError {
            line: index + 1,
            reason,
        };
        let (number, statements) = line_number(line).map_err(fail)?;
        if let Some(previous) = previous.replace(number)
            && previous >= number
            && was_in_order
        {
            return Err(fail(format!("{number} cannot follow {previous}")));
        }
        if let Some(bytes) = unchanged
            .get_mut(line.trim_end())
            .and_then(VecDeque::pop_front)
        {
            program.extend_from_slice(bytes);
            continue;
        }
        let bytes = Lexer::run(trim_end(statements), strings.get(&number)).map_err(fail)?;
        let len = u16::try_from(bytes.len()).map_err(|_| fail("it is too long".into()))?;
        if program.len() > LONGEST_PROGRAM {
            return Err(fail(
                "the program is far longer than a Spectrum's memory".into(),
            ));
        }
        program.extend(number.to_be_bytes());
        program.extend(len.to_le_bytes());
        program.extend(bytes);
    }
    program.extend_from_slice(trailer);
    Ok(program)
}

fn line_number(line: &str) -> Result<(u16, &str), String> {
    let statements = line.trim_start_matches(|c: char| c.is_ascii_digit());
    match line[..line.len() - statements.len()].parse() {
        Ok(number @ ..FIRST_BAD_LINE) => Ok((number, statements.trim_start())),
        _ => Err("it does not start with a line number below 16384".into()),
    }
}

/// Without the spaces at the end, but for those that are halves of a block graphic.
fn trim_end(text: &str) -> &str {
    let trimmed = text.trim_end();
    let halves = match trimmed.as_bytes() {
        [.., b'\\', b'\\'] => 0,
        [.., b'\\'] => 2,
        [.., b'\\', b'\'' | b'.' | b':'] => 1,
        _ => 0,
    };
    text.get(..trimmed.len() + halves).unwrap_or(trimmed)
}

/// Turns the statements of one line into bytes.
struct Lexer<'a> {
    rest: &'a str,
    bytes: Vec<u8>,
    old_strings: Option<&'a HashMap<String, &'a [u8]>>,
    at_statement: bool,
    in_parameters: bool,
}

impl<'a> Lexer<'a> {
    fn run(
        statements: &'a str,
        old_strings: Option<&'a HashMap<String, &'a [u8]>>,
    ) -> Result<Vec<u8>, String> {
        let mut lexer = Self {
            rest: statements,
            bytes: Vec::new(),
            old_strings,
            at_statement: true,
            in_parameters: false,
        };
        while !lexer.rest.is_empty() && lexer.bytes.len() <= LONGEST_PROGRAM {
            lexer.token()?;
        }
        lexer.bytes.push(ENTER);
        Ok(lexer.bytes)
    }

    fn token(&mut self) -> Result<(), String> {
        if let Some(after_space) = self.rest.strip_prefix([' ', '\t']) {
            // The space that a listing puts before a keyword is not stored.
            let is_listed =
                keyword(after_space).is_some_and(|(code, word)| spaces_around(code, word).0);
            self.bytes.extend((!is_listed).then_some(b' '));
            self.rest = after_space;
            return Ok(());
        }
        let first = self.rest.as_bytes()[0];
        let at_statement = self.at_statement;
        self.at_statement = first == b':' || at_statement && first == b'\\';
        if let Some((code, word)) = keyword(self.rest) {
            return self.keyword(code, word);
        }
        match (first, number::literal_len(self.rest.as_bytes())) {
            (b'"', _) => self.string(),
            (_, len @ 1..) => {
                let value = self.copy(len).parse().unwrap_or(f64::INFINITY);
                self.hidden(value)
            }
            _ if first.is_ascii_alphabetic() => self.name(at_statement),
            _ => {
                self.in_parameters &= first != b')';
                notation::read(&mut self.rest, &mut self.bytes)
            }
        }
    }

    fn copy(&mut self, len: usize) -> &'a str {
        let (copied, rest) = self.rest.split_at(len);
        self.bytes.extend_from_slice(copied.as_bytes());
        self.rest = rest;
        copied
    }

    fn copy_while(&mut self, wanted: impl Fn(&u8) -> bool) -> &'a str {
        self.copy(self.rest.bytes().take_while(wanted).count())
    }

    fn keyword(&mut self, code: u8, word: &str) -> Result<(), String> {
        self.bytes.push(code);
        self.rest = &self.rest[word.len()..];
        if spaces_around(code, word).1 {
            self.rest = self.rest.strip_prefix(' ').unwrap_or(self.rest);
        }
        match code {
            THEN => self.at_statement = true,
            DEF_FN => self.in_parameters = true,
            BIN => {
                let digits = self.copy_while(|digit| matches!(digit, b'0' | b'1'));
                self.hidden(number::binary(digits.as_bytes()))?;
            }
            REM => {
                while !self.rest.is_empty() {
                    notation::read(&mut self.rest, &mut self.bytes)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Adds a number's five bytes, unless the text gives them itself.
    fn hidden(&mut self, value: f64) -> Result<(), String> {
        if !self.rest.starts_with("\\{=") {
            self.bytes.push(NUMBER);
            let hidden = number::encode(value).ok_or("a number is too big")?;
            self.bytes.extend(hidden);
        }
        Ok(())
    }

    fn name(&mut self, at_statement: bool) -> Result<(), String> {
        let capitals: String = self.rest.chars().take(12).collect();
        if let Some((_, word)) = keyword(&capitals.to_ascii_uppercase())
            && (at_statement || cannot_be_variable(word, &self.rest[word.len()..]))
        {
            return Err(format!("write {word}, like every keyword, in capitals"));
        }
        let name = self.copy_while(u8::is_ascii_alphanumeric);
        // A letter or two may be machine code that is hidden in the line.
        if at_statement && name.len() > 2 {
            return Err(format!(
                "a statement starts with a keyword, not with {name}"
            ));
        }
        self.copy_while(|&code| code == b'$');
        if self.in_parameters && !self.rest.trim_start().starts_with('(') {
            self.hidden(0.0)?;
        }
        Ok(())
    }

    fn string(&mut self) -> Result<(), String> {
        let len = 2 + self.rest[1..].find('"').ok_or("a string is not closed")?;
        let (mut string, rest) = self.rest.split_at(len);
        self.rest = rest;
        if let Some(bytes) = self.old_strings.and_then(|strings| strings.get(string)) {
            self.bytes.extend_from_slice(bytes);
            return Ok(());
        }
        while !string.is_empty() {
            notation::read(&mut string, &mut self.bytes)?;
        }
        Ok(())
    }
}

/// Whether `word`, in small letters and followed by `after`, must be meant as a keyword.
fn cannot_be_variable(word: &str, after: &str) -> bool {
    let after = after.trim_start();
    let is_operand = after.starts_with(|c: char| c.is_ascii_alphanumeric() || "\"(".contains(c));
    let is_operator = keyword(after).is_some_and(|(code, _)| (OR..DEF_FN).contains(&code));
    // Strings and arrays have names of one letter.
    word.ends_with('$') || is_operand && !is_operator
}

/// The longest keyword that `text` starts with as a whole word, and how it is spelt there.
fn keyword(text: &str) -> Option<(u8, &'static str)> {
    const OTHER_SPELLINGS: [(u8, &str); 2] = [(0xEC, "GOTO"), (0xED, "GOSUB")];
    let is_whole = |code: u8, word: &str, next: char| {
        // A digit may follow a command, but would make a variable's name of `AT` or `TO`.
        !word.ends_with(|last: char| last.is_ascii_alphabetic())
            || !(next.is_ascii_alphabetic() || next.is_ascii_digit() && code < DEF_FN)
    };
    notation::keywords()
        .chain(OTHER_SPELLINGS)
        .filter(|&(code, word)| {
            text.strip_prefix(word)
                .is_some_and(|after| is_whole(code, word, after.chars().next().unwrap_or(' ')))
        })
        .max_by_key(|(_, word)| word.len())
}
