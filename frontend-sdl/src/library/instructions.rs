//! The text that came with a game.

use std::{
    fs::File,
    io::{BufReader, Cursor, Read, Seek},
    path::Path,
};

use zedex_core::text;
use zedex_tools::{file_name::has_extension, input::Collection};
use zip::ZipArchive;

/// The rest of a longer text is left out.
const MAX_LEN: u64 = 128 << 10;
/// A line of such a length was probably broken to fit a wider screen than ours.
const WRAPPED_LENS: std::ops::RangeInclusive<usize> = 48..=100;

/// The text file that has the name of `game` or of its zip, or else all those in the zip.
pub fn of(game: &Path) -> Option<String> {
    let text = match Collection::around(game) {
        Some(mut collection) => {
            let file = game.ancestors().find(|it| collection.has(it))?;
            find(file, |path| collection.read(path).ok().map(Cursor::new))
        }
        None => find(game.ancestors().find(|it| it.is_file())?, |path| {
            let file = path.is_file().then(|| File::open(path))?;
            file.ok().map(BufReader::new)
        }),
    };
    text.filter(|it| !it.trim().is_empty())
}

/// `text` in lines of up to `columns`. Prose flows on from line to line, and lists and tables do not.
pub fn wrapped(text: &str, columns: usize) -> Vec<String> {
    let (mut paragraphs, mut runs_on) = (Vec::<String>::new(), false);
    for line in text.replace('\t', "   ").trim().lines().map(str::trim) {
        let parts = line.split("  ").map(str::trim).filter(|it| !it.is_empty());
        let narrowed = Vec::from_iter(parts).join("  ");
        let is_prose = !line.contains("   ");
        match paragraphs.last_mut() {
            Some(last) if runs_on && is_prose && line.starts_with(char::is_alphabetic) => {
                last.extend([" ", &narrowed]);
            }
            // A rule across the page.
            _ if line.chars().all(|it| line.starts_with(it)) => {
                paragraphs.push(line.chars().take(columns).collect());
            }
            _ => paragraphs.push(narrowed),
        }
        runs_on = is_prose
            && WRAPPED_LENS.contains(&line.chars().count())
            && line.ends_with(|it: char| it.is_alphanumeric() || ",;)\"".contains(it));
    }
    let lines = paragraphs.iter().flat_map(|it| textwrap::wrap(it, columns));
    lines.map(String::from).collect()
}

fn find<R: Read + Seek>(file: &Path, mut open: impl FnMut(&Path) -> Option<R>) -> Option<String> {
    let mut endings = ["txt", "TXT"].into_iter();
    match endings.find_map(|it| open(&file.with_extension(it))) {
        Some(beside) => read(beside),
        None if has_extension(file, "zip") => in_zip(open(file)?),
        None => None,
    }
}

fn in_zip(file: impl Read + Seek) -> Option<String> {
    let mut zip = ZipArchive::new(file).ok()?;
    let mut all = String::new();
    for index in 0..zip.len() {
        let Ok(member) = zip.by_index(index) else {
            continue;
        };
        let name = member.enclosed_name().unwrap_or_default();
        if has_extension(&name, "txt") && !name.starts_with("__MACOSX") {
            all.extend(read(member).map(|text| text + "\n\n"));
        }
        if all.len() as u64 >= MAX_LEN {
            break;
        }
    }
    Some(all)
}

/// Most were typed before Unicode, and in Latin-1.
fn read(file: impl Read) -> Option<String> {
    let mut bytes = Vec::new();
    file.take(MAX_LEN).read_to_end(&mut bytes).ok()?;
    let is_not_utf_8 = str::from_utf8(&bytes).is_err_and(|it| it.error_len().is_some());
    if is_not_utf_8 && !bytes.contains(&0) {
        bytes = text::utf_8_or_latin_1(&bytes).into();
    }
    Some(text::decode(&bytes).text)
}
