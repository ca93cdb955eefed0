//! A folder as a page.

use std::{fs, path::Path};

use zedex_core::kind::Kind;
use zedex_tools::{Error, file_name};

use super::item::{Command, Item, Page, PageContent, Purpose};

/// The columns that a title has.
const TITLE_LEN: usize = 28;

pub fn content(folder: &Path, purpose: Purpose) -> PageContent {
    let link = |label: String, to: &Path| Item::link(label, Page::Folder(to.into(), purpose));
    let mut items = Vec::from_iter(folder.parent().map(|up| link("..".into(), up)));
    let start = items.len();
    if purpose == Purpose::AddFolder {
        items.push(Item::new(
            "Add this folder",
            Command::ListFolder(folder.into(), true),
        ));
    }
    match fs::read_dir(folder) {
        Err(cause) => items.push(Item::note(Error::new(folder, cause).cause())),
        Ok(entries) => {
            let mut listed: Vec<_> = (entries.flatten())
                .map(|entry| (entry.file_name().display().to_string(), entry.path()))
                .filter(|(name, _)| !name.starts_with('.'))
                .map(|(name, path)| (!path.is_dir(), name.to_lowercase(), name, path))
                .filter(|(is_file, .., path)| !is_file || suits(path, purpose))
                .collect();
            listed.sort();
            items.extend(listed.into_iter().map(|(is_file, _, name, path)| {
                if is_file {
                    Item::new(name, Command::Open(path, purpose))
                } else {
                    link(name, &path)
                }
            }));
        }
    }
    if items.len() == start {
        items.push(Item::note("Nothing to open here"));
    }
    PageContent {
        start,
        ..PageContent::new(end_of(&folder.display().to_string()), items)
    }
}

fn suits(file: &Path, purpose: Purpose) -> bool {
    // Opening a pipe would wait for ever.
    file.is_file()
        && match (file_name::kind(file), purpose) {
            (_, Purpose::AddFolder) => false,
            (Some(_), Purpose::Play) => true,
            (Some(kind), Purpose::ChangeTape) => kind == Kind::Tape,
            (Some(kind), Purpose::ChangeDisk) => kind == Kind::Disk,
            (Some(kind), Purpose::Cheats) => kind == Kind::Pokes,
            (None, _) => file_name::is_playable(file),
        }
}

fn end_of(path: &str) -> String {
    match path.char_indices().rev().nth(TITLE_LEN - 2) {
        Some((at @ 1.., _)) => format!("…{}", &path[at..]),
        _ => path.into(),
    }
}
