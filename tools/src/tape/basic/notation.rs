//! How the codes that ASCII lacks are written as text.

use std::fmt::Write;

use zedex_core::charset;

use super::number;

/// The control codes from 0x10, which take one operand, or two for `AT` and `TAB`.
const CONTROLS: [&str; 8] = [
    "INK", "PAPER", "FLASH", "BRIGHT", "INVERSE", "OVER", "AT", "TAB",
];
const FIRST_CONTROL: u8 = 0x10;
const AT: u8 = 0x16;
const TAB: u8 = 0x17;
const COPYRIGHT: u8 = 0x7F;
const FIRST_BLOCK: u8 = 0x80;
const FIRST_UDG: u8 = 0x90;

/// One half of a block graphic: nothing, the top, the bottom or both.
const HALVES: [char; 4] = [' ', '\'', '.', ':'];

/// Every keyword with its code.
pub(super) fn keywords() -> impl Iterator<Item = (u8, &'static str)> {
    (0..=u8::MAX).filter_map(|code| Some((code, charset::keyword(code)?)))
}

pub(super) fn write_byte(text: &mut String, byte: u8) {
    let _ = write!(text, "\\{{{byte}}}");
}

pub(super) fn write_keyword(text: &mut String, keyword: &str) {
    let _ = write!(text, "\\{{{keyword}}}");
}

/// Writes any code below the keywords.
pub(super) fn write_character(text: &mut String, code: u8) {
    match code {
        b'\\' => text.push_str("\\\\"),
        b' '..=b'~' => text.push(code.into()),
        COPYRIGHT => text.push_str("\\*"),
        FIRST_BLOCK..FIRST_UDG => {
            let half = |bits: u8| HALVES[usize::from(bits & 1 | bits >> 1 & 2)];
            text.extend(['\\', half(code >> 1), half(code)]);
        }
        FIRST_UDG..=0xA4 => text.extend(['\\', (code - FIRST_UDG + b'a').into()]),
        _ => write_byte(text, code),
    }
}

/// The colour or position code that `bytes` start with, as text, and its length.
pub(super) fn control(bytes: &[u8]) -> Option<(String, usize)> {
    let name = CONTROLS.get(usize::from(bytes.first()?.checked_sub(FIRST_CONTROL)?))?;
    let (operands, len) = match *bytes {
        [AT, line @ ..24, column @ ..32, ..] => (format!("{line},{column}"), 3),
        [TAB, low, high, ..] => (u16::from_le_bytes([low, high]).to_string(), 3),
        [..AT, value @ ..10, ..] => (value.to_string(), 2),
        _ => return None,
    };
    Some((format!("\\{{{name} {operands}}}"), len))
}

/// Reads one character or escape from the start of `text`, and adds its codes to `bytes`.
pub(super) fn read(text: &mut &str, bytes: &mut Vec<u8>) -> Result<(), String> {
    let mut rest = text.chars();
    match rest.next() {
        None => {}
        Some('`') => bytes.push(b'`'),
        Some('\\') => {
            let escape = read_escape(&mut rest);
            let shown: String = text.chars().take(12).filter(|c| !c.is_control()).collect();
            bytes.extend(escape.ok_or_else(|| format!("unknown escape at `{shown}`"))?);
        }
        Some(character) => bytes.push(
            charset::from_char(character)
                .ok_or_else(|| format!("a Spectrum has no character {character:?}"))?,
        ),
    }
    *text = rest.as_str();
    Ok(())
}

fn read_escape(rest: &mut std::str::Chars<'_>) -> Option<Vec<u8>> {
    let half = |character: char| {
        let index = HALVES.iter().position(|&half| half == character)? as u8;
        Some(index & 1 | (index & 2) << 1)
    };
    Some(vec![match rest.next()? {
        '\\' => b'\\',
        '*' => COPYRIGHT,
        letter @ 'a'..='u' => letter as u8 - b'a' + FIRST_UDG,
        '{' => {
            let (inside, after) = rest.as_str().split_once('}')?;
            *rest = after.chars();
            return braced(inside.trim());
        }
        left => FIRST_BLOCK | half(left)? << 1 | half(rest.next()?)?,
    }])
}

fn braced(inside: &str) -> Option<Vec<u8>> {
    if let Some(value) = inside.strip_prefix('=') {
        let hidden = number::encode(value.trim().parse().ok()?)?;
        return Some([&[super::NUMBER], hidden.as_slice()].concat());
    }
    let keyword = || keywords().find_map(|(code, word)| (word == inside).then_some(code));
    if let Some(code) = inside.parse().ok().or_else(keyword) {
        return Some(vec![code]);
    }
    let (name, operands) = inside.split_once(' ')?;
    let code = FIRST_CONTROL + CONTROLS.iter().position(|&control| control == name)? as u8;
    let byte = |operand: &str| operand.trim().parse::<u8>().ok();
    Some(match code {
        AT => {
            let (line, column) = operands.split_once(',')?;
            vec![code, byte(line)?, byte(column)?]
        }
        TAB => {
            let [low, high] = operands.trim().parse::<u16>().ok()?.to_le_bytes();
            vec![code, low, high]
        }
        _ => vec![code, byte(operands)?],
    })
}

/// A file's name without its padding, in a form that is safe to print and loses nothing.
pub(crate) fn name_to_text(name: &[u8]) -> String {
    let padding = name.iter().rev().take_while(|&&code| code == b' ').count();
    let mut rest = &name[..name.len() - padding];
    let mut text = String::new();
    while let Some(&code) = rest.first() {
        let mut len = 1;
        if let Some((escape, control_len)) = control(rest) {
            text.push_str(&escape);
            len = control_len;
        } else if let (0xA5.., Some(keyword)) = (code, charset::keyword(code)) {
            write_keyword(&mut text, keyword);
        } else if let (b'`' | COPYRIGHT, Some(character)) = (code, charset::to_char(code)) {
            text.push(character);
        } else {
            write_character(&mut text, code);
        }
        rest = &rest[len..];
    }
    text
}

/// The inverse of [`name_to_text`], for a name of `N` bytes.
pub(crate) fn name_from_text<const N: usize>(mut text: &str) -> Result<[u8; N], String> {
    let mut name = Vec::new();
    while !text.is_empty() {
        read(&mut text, &mut name)?;
    }
    name.resize(name.len().max(N), b' ');
    name.try_into()
        .map_err(|name: Vec<u8>| format!("a name has at most {N} characters, not {}", name.len()))
}
