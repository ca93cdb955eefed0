//! A disk as a folder, and back. The folder keeps the image too, since a disk is more than its
//! files: loaders read sectors by their place, and a boot sector or a protection is in no file.

use std::{
    io,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize, de::IgnoredAny};
use zedex_core::disk::{Disk, Format};

use super::{
    extract::{Files, safe_name, write_all},
    manifest::{self, DataEntry, Extracted, HeaderEntry, Wrapping},
    pack::Folder,
};
use crate::{
    Error, input,
    output::Existing,
    tape::{
        basic,
        disk::{self, Catalogue, File, System},
        records::FileType,
    },
};

/// A disk's `manifest.json`. It is a stored format.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    version: u32,
    /// Without one, the files go on a blank disk.
    image: Option<String>,
    files: Vec<FileEntry>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct FileEntry {
    /// Which of the image's files it is.
    index: Option<usize>,
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    r#type: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    user: Option<u8>,
    file_type: Option<FileType>,
    #[serde(default)]
    file_length: u16,
    #[serde(default)]
    parameter1: u16,
    #[serde(default)]
    parameter2: u16,
    raw: Extracted,
    #[serde(skip_serializing_if = "Option::is_none")]
    basic: Option<Extracted>,
    #[serde(skip_serializing_if = "Option::is_none")]
    screen: Option<Extracted>,
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<Extracted>,
    #[serde(skip_serializing_if = "Option::is_none")]
    more: Option<String>,
}

/// Writes every file of a disk into `folder`, with the `image` that it was read from, and gives their paths.
///
/// # Errors
///
/// A file is in the way, or cannot be written. The files that were made are then removed.
pub fn extract(
    catalogue: &Catalogue<'_>,
    image: &[u8],
    folder: &Path,
    existing: Existing,
) -> Result<Vec<PathBuf>, Error> {
    let files = files_of(catalogue, image).map_err(|cause| Error::new(folder, cause))?;
    write_all(files, folder, existing)
}

fn files_of(catalogue: &Catalogue<'_>, image: &[u8]) -> io::Result<Files> {
    let mut files = Files::default();
    let entries = catalogue.files().iter();
    let entries = entries.map(|file| entry_for(file, &mut files));
    let entries = entries.collect::<io::Result<_>>()?;
    let name = format!("original.{}", catalogue.disk.format().extension());
    let manifest = Manifest {
        version: manifest::VERSION,
        image: Some(files.add(name, image.to_vec()).file),
        files: entries,
    };
    files.with_manifest(&manifest)
}

fn entry_for(file: &File, files: &mut Files) -> io::Result<FileEntry> {
    let stem = format!("{:03}-{}", file.index, safe_name(&file.name));
    let forms = files.forms(&stem, &file.data, file.lines(), file.screen())?;
    let add_more = || files.add(format!("{stem}.more"), file.more.clone()).file;
    Ok(FileEntry {
        index: Some(file.index),
        name: file.name_as_text(),
        r#type: file.letter_as_text(),
        user: (file.user != 0).then_some(file.user),
        file_type: file.header.as_ref().map(FileType::of),
        file_length: file.header.map_or(0, |it| it.length),
        parameter1: file.header.map_or(0, |it| it.parameter1),
        parameter2: file.header.map_or(0, |it| it.parameter2),
        raw: forms.raw,
        basic: forms.basic,
        screen: forms.screen,
        picture: forms.picture,
        more: (!file.more.is_empty()).then(add_more),
    })
}

/// Whether `folder` describes a disk, and not a tape.
///
/// # Errors
///
/// It has no manifest, or one that is broken.
pub fn is_in_folder(folder: &Path) -> Result<bool, Error> {
    #[derive(Deserialize)]
    struct Either {
        files: Option<IgnoredAny>,
        blocks: Option<IgnoredAny>,
    }
    let Either { files, blocks } = Folder::open(folder)?.manifest()?;
    Ok(files.is_some() && blocks.is_none())
}

/// The image of the disk that `folder` describes. If nothing was edited, and `format` is the one
/// that it was extracted from, it is the same bytes.
///
/// # Errors
///
/// The manifest is broken or points outside the folder, or a file cannot be used or does not fit.
pub fn pack(folder: &Path, format: Format) -> Result<Vec<u8>, Error> {
    let folder = Folder::open(folder)?;
    let manifest: Manifest = folder.manifest()?;
    let (original, image) = match &manifest.image {
        Some(name) => {
            let path = folder.resolve(name)?;
            let image = input::read(&path)?;
            let disk = Disk::parse(&image).map_err(|e| Error::new(path, e))?;
            (disk, Some(image))
        }
        None => (System::for_format(format).blank(), None),
    };
    let (system, mut disk) = (System::of(&original), original.clone());
    let catalogue = Catalogue::read(&original).map_err(|e| folder.error(e))?;

    let (mut unclaimed, unlisted): (Vec<_>, Vec<_>) = (catalogue.files().iter())
        .partition(|old| manifest.files.iter().any(|it| it.index == Some(old.index)));
    let mut is_changed = !unlisted.is_empty();
    for old in unlisted {
        (system.erase(&mut disk, &original, old)).map_err(|e| folder.error(e))?;
    }
    for entry in manifest.files {
        // An entry that was copied from another is a new file.
        let old = unclaimed
            .iter()
            .position(|it| Some(it.index) == entry.index);
        let old = old.map(|at| unclaimed.remove(at));
        let file = file_from(entry, old, &folder)?;
        if old != Some(&file) {
            is_changed = true;
            let old = old.map(|old| (&original, old));
            (system.save(&mut disk, &file, old)).map_err(|e| folder.error(e))?;
        }
    }
    match image {
        Some(image) if !is_changed && format == original.format() => Ok(image),
        _ => disk::convert(&disk, format).map_err(|e| folder.error(e)),
    }
}

/// The file as the folder now has it, with the rest as `old` has it.
fn file_from(entry: FileEntry, old: Option<&File>, folder: &Folder<'_>) -> Result<File, Error> {
    let bad = |cause: String| folder.error(format!("\"{}\": {cause}", entry.name));
    let name = basic::name_from_text::<12>(&entry.name).map_err(bad)?;
    let letter = entry.r#type.as_deref().map(basic::name_from_text);
    let letter = letter.transpose().map_err(bad)?.map(|[letter]| letter);
    let mut header = entry.file_type.map(|file_type| HeaderEntry {
        file_type,
        name: String::new(),
        file_length: entry.file_length,
        parameter1: entry.parameter1,
        parameter2: entry.parameter2,
        wrapping: Wrapping::default(),
    });
    let forms = DataEntry {
        flag: 0xFF,
        raw: entry.raw,
        basic: entry.basic,
        screen: entry.screen,
        picture: entry.picture,
        wrapping: Wrapping::default(),
    };
    let data = folder.payload(&forms, header.as_mut())?;
    let more = entry.more.map(|name| input::read(folder.resolve(&name)?));
    let header = header.map(|it| {
        File::header(
            it.file_type.kind(),
            it.file_length,
            it.parameter1,
            it.parameter2,
        )
    });
    Ok(File {
        name: File::unpadded(&name).into(),
        letter,
        user: entry.user.unwrap_or(0),
        header,
        data,
        more: more.transpose()?.unwrap_or_default(),
        ..old.cloned().unwrap_or_default()
    })
}
