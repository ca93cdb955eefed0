//! The text that came with a game.

use std::{fs::File, io::Read, path::Path};

use zedex_core::text;
use zedex_tools::cli::has_extension;
use zip::ZipArchive;

/// The rest of a longer text is left out.
const MAX_LEN: u64 = 128 << 10;

/// The text file that has the name of `game` or of its zip, or else all those in the zip.
pub fn of(game: &Path) -> Option<String> {
    let file = game.ancestors().find(|it| it.is_file())?;
    let mut beside = ["txt", "TXT"].into_iter().map(|it| file.with_extension(it));
    let text = match beside.find(|it| it.is_file()) {
        Some(path) => read(File::open(path).ok()?)?,
        None if has_extension(file, "zip") => in_zip(file)?,
        None => return None,
    };
    Some(text.replace('\t', "  ")).filter(|it| !it.trim().is_empty())
}

fn in_zip(path: &Path) -> Option<String> {
    let mut zip = ZipArchive::new(File::open(path).ok()?).ok()?;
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

fn read(file: impl Read) -> Option<String> {
    let mut bytes = Vec::new();
    file.take(MAX_LEN).read_to_end(&mut bytes).ok()?;
    Some(text::decode(&bytes).text)
}
