//! Changes the `LOAD`s of a tape's program so that they read from a disk.

use zedex_core::tape::FileKind;

use super::{ENTER, FIRST_BAD_LINE, Line, NUMBER, REM, THEN, lines, number};

const SCREEN: u8 = 0xAA;
const CODE: u8 = 0xAF;
const VAL: u8 = 0xB0;
const USR: u8 = 0xC0;
const MERGE: u8 = 0xD5;
const DATA: u8 = 0xE4;
const FOR: u8 = 0xEB;
const GO_SUB: u8 = 0xED;
const LOAD: u8 = 0xEF;
const CLEAR: u8 = 0xFD;

const LONGEST_NUMBER: usize = 64;
/// Where a program starts on a machine with no disk.
pub const PROG: usize = 23755;
/// `RANDOMIZE USR VAL "15619": REM :`, after which TR-DOS takes the rest of the line.
const CALL_TR_DOS: &[u8] = b"\xF9\xC0\xB0\"15619\":\xEA:";

/// What a `LOAD` or `MERGE` asks for.
pub struct Load<'a> {
    /// Empty for the next file of its kind.
    pub name: &'a [u8],
    pub kind: FileKind,
    /// Where it puts code, if it says so with a plain number.
    pub address: Option<u16>,
}

/// A program that has been changed.
#[derive(Default)]
pub struct Loader {
    pub lines: Vec<u8>,
    /// The lowest plain number that `CLEAR` has been given when a file is loaded.
    pub clear_before_load: Option<u16>,
}

/// Gives each `LOAD` and `MERGE` the name that `file_for` answers. One that gets none is left as it is.
/// An error goes on from the program's name.
pub fn rewrite(
    program: &[u8],
    is_for_tr_dos: bool,
    mut file_for: impl FnMut(&Load<'_>) -> Option<Vec<u8>>,
) -> Result<Loader, String> {
    let (lines, rest) = lines(program);
    let (mut loader, mut clear, mut own_code) = (Loader::default(), None, None);
    for (index, line) in lines.iter().enumerate() {
        let mut parts = vec![Vec::new()];
        let (mut is_changed, mut is_conditional) = (false, false);
        for (statement, separator) in statements(line.text) {
            // TR-DOS ends the line, and the next is beyond the reach of an IF.
            if is_conditional && parts.last().is_some_and(Vec::is_empty) {
                return Err(format!(
                    "has more after an IF and a LOAD, in line {}",
                    line.number
                ));
            }
            let words = Vec::from_iter(words(statement).filter(|word| !is_blank(word)));
            if let [[CLEAR], rest @ ..] = &words[..] {
                clear = plain_number(rest).or(clear);
            }
            let call = words.iter().position(|word| *word == [USR]);
            let called = call.and_then(|at| plain_number(&words[at + 1..]));
            own_code =
                own_code.or(called.filter(|&it| (PROG..PROG + program.len()).contains(&it.into())));

            let part = parts.last_mut().expect("there is always one");
            let Some(name) = read_load(&words).and_then(|load| file_for(&load)) else {
                part.extend(statement.iter().chain(&separator));
                is_conditional |= separator == Some(THEN);
                continue;
            };
            is_changed = true;
            loader.clear_before_load = loader.clear_before_load.into_iter().chain(clear).min();
            let command = [words[0], b"\"", &name, b"\""].concat();
            if is_for_tr_dos {
                part.extend([CALL_TR_DOS, &command, &as_remark(&words[2..])].concat());
                parts.push(Vec::new());
            } else {
                part.extend(
                    [command, words[2..].concat()]
                        .concat()
                        .iter()
                        .chain(&separator),
                );
            }
        }
        match is_changed {
            true => append_parts(&mut loader.lines, line, lines.get(index + 1), parts)?,
            false => loader.lines.extend(line.bytes),
        }
    }
    loader.lines.extend(rest);
    match own_code {
        Some(address) if is_for_tr_dos || loader.lines.len() != program.len() => {
            Err(format!("has machine code at {address}, which would move"))
        }
        _ => Ok(loader),
    }
}

/// Writes each part as a line. They share a number where no more are free, which only a `NEXT` or
/// a `RETURN` would notice.
fn append_parts(
    program: &mut Vec<u8>,
    line: &Line<'_>,
    next: Option<&Line<'_>>,
    parts: Vec<Vec<u8>>,
) -> Result<(), String> {
    let limit = next.map_or(FIRST_BAD_LINE, |next| next.number);
    for (part, wanted) in parts.iter().filter(|it| !it.is_empty()).zip(line.number..) {
        let number = wanted.min(limit.saturating_sub(1)).max(line.number);
        if number != wanted && words(part).any(|word| matches!(word, [FOR | GO_SUB])) {
            return Err(format!("needs free numbers after line {}", line.number));
        }
        let length = u16::try_from(part.len() + 1).map_err(|_| "grows too long")?;
        program.extend(
            [
                &number.to_be_bytes()[..],
                &length.to_le_bytes(),
                part,
                &[ENTER],
            ]
            .concat(),
        );
    }
    Ok(())
}

/// The length of the string, hidden number, remark, colour code or character that `text` starts with.
fn word_len(text: &[u8]) -> usize {
    let len = match text {
        [b'"', rest @ ..] => rest
            .iter()
            .position(|&it| it == b'"')
            .map_or(text.len(), |at| at + 2),
        [REM, ..] => text.len(),
        [NUMBER, ..] => 6,
        [0x10..=0x15, ..] => 2,
        [0x16 | 0x17, ..] => 3,
        _ => 1,
    };
    len.min(text.len())
}

fn words(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || text.split_off(..word_len(text)).filter(|it| !it.is_empty()))
}

fn is_blank(word: &[u8]) -> bool {
    word[0] <= b' ' && word[0] != NUMBER
}

/// Each statement, and the colon or `THEN` after it.
fn statements(text: &[u8]) -> Vec<(&[u8], Option<u8>)> {
    let (mut statements, mut start, mut end) = (Vec::new(), 0, 0);
    for word in words(text) {
        if let [separator @ (b':' | THEN)] = *word {
            statements.push((&text[start..end], Some(separator)));
            start = end + 1;
        }
        end += word.len();
    }
    statements.push((&text[start..], None));
    statements
}

fn read_load<'a>(words: &[&'a [u8]]) -> Option<Load<'a>> {
    let [[LOAD | MERGE], [b'"', name @ .., b'"'], rest @ ..] = words else {
        return None;
    };
    let (kind, address) = match rest {
        [] => (FileKind::Program, None),
        [[SCREEN]] => (FileKind::Bytes, Some(0x4000)),
        [[CODE], address @ ..] => (FileKind::Bytes, plain_number(address)),
        [[DATA], _, [b'$'], ..] => (FileKind::Characters, None),
        [[DATA], ..] => (FileKind::Numbers, None),
        _ => return None,
    };
    Some(Load {
        name,
        kind,
        address,
    })
}

/// The value of an argument that is only a number, or `VAL` of one.
fn plain_number(words: &[&[u8]]) -> Option<u16> {
    let argument = words.split(|word| *word == b",").next()?;
    let value = match argument {
        [[VAL], [b'"', digits @ .., b'"']] => str::from_utf8(digits).ok()?.trim().parse().ok()?,
        [digits @ .., [NUMBER, hidden @ ..]] if digits.iter().all(|it| is_of_number(it[0])) => {
            number::decode((*hidden).try_into().ok()?)
        }
        _ => return None,
    };
    (0.0..65536.0).contains(&value).then_some(value as u16)
}

fn is_of_number(code: u8) -> bool {
    matches!(code, b'0'..=b'9' | b'.' | b'e' | b'E')
}

/// What follows a name, as TR-DOS reads it. It goes by digits and not hidden values, and has no `SCREEN$`.
fn as_remark(words: &[&[u8]]) -> Vec<u8> {
    let mut text = Vec::new();
    for word in words {
        match **word {
            [SCREEN] => text.extend([&[CODE][..], b"16384"].concat()),
            [NUMBER, a, b, c, d, e] => {
                let is_number = |at: &usize| number::literal_len(&text[*at..]) == text.len() - at;
                let digits =
                    (text.len().saturating_sub(LONGEST_NUMBER)..text.len()).find(is_number);
                text.truncate(digits.unwrap_or(text.len()));
                text.extend(number::to_text(number::decode([a, b, c, d, e])).bytes());
            }
            _ => text.extend(*word),
        }
    }
    text
}
