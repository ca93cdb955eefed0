//! Finds the files of source that symbols name. sdcc gives no folders, so they are searched for.

use std::{
    cmp::Reverse,
    collections::{BTreeSet, HashMap},
    path::{self, Component, Path, PathBuf},
};
use walkdir::{DirEntry, WalkDir};
use zedex_debug::Symbols;

/// A project's sources are above a folder with one of these names.
const BUILD_FOLDERS: [&str; 8] = [
    "build", "out", "output", "bin", "obj", "dist", "debug", "target",
];
const MAX_DEPTH: usize = 6;
const MAX_ENTRIES: usize = 20_000;

/// A path for each of the symbols' files, if it can be found: under `roots`, or else near the files
/// that the symbols came from, or else under the `current` folder.
pub fn find_sources(
    symbols: &Symbols,
    symbol_files: &[PathBuf],
    roots: &[PathBuf],
    current: &Path,
) -> Vec<Option<PathBuf>> {
    let symbol_files = Vec::from_iter(symbol_files.iter().map(|it| tidy(&current.join(it))));
    let projects = symbol_files.iter().filter_map(|file| project_of(file));
    let mut roots = Vec::from_iter(
        roots
            .iter()
            .map(|it| &**it)
            .chain(projects)
            .chain([current])
            .map(tidy),
    );
    roots.dedup();
    let words = BTreeSet::from_iter(
        symbol_files
            .iter()
            .flat_map(|it| it.iter().chain(it.file_stem())),
    );

    let mut found = vec![None; symbols.files().len()];
    for root in roots {
        for (path, file) in found
            .iter_mut()
            .zip(symbols.files())
            .filter(|it| it.0.is_none())
        {
            let named = root.join(file.name.replace('\\', "/"));
            *path = (file.name.contains(['/', '\\']) && named.is_file()).then(|| tidy(&named));
        }
        if found.iter().all(Option::is_some) {
            break;
        }
        let candidates = candidates(symbols, &root);
        // Of files with one name, the program's is among its other files, in a folder named like it.
        let mut company = HashMap::<_, usize>::new();
        (candidates.iter()).for_each(|(_, path)| *company.entry(path.parent()).or_default() += 1);
        for (index, path) in found.iter_mut().enumerate().filter(|it| it.1.is_none()) {
            let own = candidates.iter().filter(|it| it.0 == index).map(|it| &it.1);
            let best = own.min_by_key(|it| {
                let likeness = symbols.files()[index].likeness(&it.to_string_lossy());
                let is_built = it
                    .strip_prefix(&root)
                    .is_ok_and(|it| it.iter().any(is_build_folder));
                let shared = it.iter().filter(|word| words.contains(word)).count();
                let fit = (likeness, !is_built, company[&it.parent()], shared);
                (Reverse(fit), it.iter().count(), *it)
            });
            *path = best.cloned();
        }
    }
    found
}

fn is_build_folder(name: &std::ffi::OsStr) -> bool {
    BUILD_FOLDERS.iter().any(|it| name.eq_ignore_ascii_case(it))
}

fn project_of(symbol_file: &Path) -> Option<&Path> {
    let folders = symbol_file.ancestors().skip(1).take(2);
    let build = (folders.filter(|it| it.file_name().is_some_and(is_build_folder))).last();
    build.unwrap_or(symbol_file).parent()
}

/// Each file under `root` that could be one of the symbols', with the index of that.
fn candidates(symbols: &Symbols, root: &Path) -> Vec<(usize, PathBuf)> {
    let is_plain = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !name.starts_with('.') && name != "node_modules" && name != "target"
    };
    let walk = WalkDir::new(root).max_depth(MAX_DEPTH).into_iter();
    let entries = walk.filter_entry(is_plain).take(MAX_ENTRIES).flatten();
    // Opening a pipe would wait for ever.
    let paths = entries.map(DirEntry::into_path).filter(|it| it.is_file());
    let with_indices = |path: PathBuf| {
        let indices = symbols.files_like(&path.to_string_lossy());
        indices.into_iter().map(move |index| (index, path.clone()))
    };
    paths.flat_map(with_indices).collect()
}

/// Absolute and with no `..`, as an editor would name it. Links stay as they are.
fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path::absolute(path)
        .unwrap_or_else(|_| path.into())
        .components()
    {
        match part {
            Component::ParentDir => _ = tidy.pop(),
            _ => tidy.push(part),
        }
    }
    tidy
}
