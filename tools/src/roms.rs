//! Finds the ROMs that cannot be built in: those of the +2A and +3, and a user's TR-DOS.

use etcetera::BaseStrategy;
use std::{
    env, fs,
    path::{Path, PathBuf},
};
use zedex_core::session::Roms;

/// Where Debian's `spectrum-roms` and Fuse keep theirs.
const SHARED_FOLDERS: [&str; 7] = [
    "/usr/share/spectrum-roms",
    "/usr/share/fuse",
    "/usr/local/share/fuse",
    "/opt/homebrew/share/fuse",
    "/Applications/Fuse.app/Contents/Resources",
    r"C:\Program Files\Fuse\roms",
    r"C:\Program Files (x86)\Fuse\roms",
];
/// So that a folder that holds a whole collection does not hold up every start.
const MOST_ENTRIES: usize = 2000;

/// Where the window keeps its settings, unless it is told otherwise.
#[doc(hidden)]
pub fn settings_folder() -> Option<PathBuf> {
    let base = etcetera::base_strategy::choose_native_strategy().ok()?;
    // On a Mac the folder for preferences is only for the system's own format.
    let parent = match cfg!(target_os = "macos") {
        true => base.data_dir(),
        false => base.config_dir(),
    };
    Some(parent.join("zedex"))
}

/// Looks in the usual places. A file is known by its SHA-1, whatever its name.
pub fn find() -> Roms {
    find_with(None)
}

/// [`find`], in the host's own folder first. That is the one that a message recommends.
#[doc(hidden)]
pub fn find_with(own_folder: Option<&Path>) -> Roms {
    let settings = Vec::from_iter(
        own_folder
            .map(Path::to_owned)
            .into_iter()
            .chain(settings_folder()),
    );
    let mut folders = Vec::from_iter(env::var_os("ZEDEX_ROMS").map(PathBuf::from));
    for folder in &settings {
        // RetroArch's Fuse has a folder within the system folder.
        folders.extend(["", "roms", "fuse"].map(|inner| folder.join(inner)));
    }
    // `make roms` fills `target/roms`, and a test program is in `target/release/deps`.
    let program = env::current_exe().unwrap_or_default();
    folders.extend(
        program
            .ancestors()
            .skip(1)
            .take(3)
            .map(|it| it.join("roms")),
    );
    folders.extend(env::home_dir().map(|home| home.join(".spectrum-roms")));
    folders.extend(
        SHARED_FOLDERS
            .map(PathBuf::from)
            .into_iter()
            .filter(|it| it.is_absolute()),
    );

    let mut roms = Roms::default();
    let entries = (folders
        .iter()
        .filter_map(|folder| fs::read_dir(folder).ok()))
    .flat_map(|entries| entries.flatten().take(MOST_ENTRIES));
    for path in entries.map(|entry| entry.path()) {
        if path
            .metadata()
            .is_ok_and(|it| it.is_file() && Roms::is_possible_len(it.len()))
        {
            roms.offer(&fs::read(path).unwrap_or_default());
        }
    }
    let place = settings
        .first()
        .map(|it| format!("in {} or ", it.display()));
    roms.advice = format!(
        "install Debian's spectrum-roms, run `make roms` in Zedex's source, or copy them from Fuse \
         and put them {}in the folder that ZEDEX_ROMS names",
        place.unwrap_or_default()
    );
    roms
}
