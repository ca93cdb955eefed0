//! Where the programs and the files that they are tried on are found.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

/// A file among other people's programs, in the folder that `ZEDEX_CORPUS` names.
///
/// Mark its test `#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]`.
pub fn corpus(name: &str) -> PathBuf {
    let folder = env::var_os("ZEDEX_CORPUS").expect("ZEDEX_CORPUS is set");
    existing(project().join(folder).join(name))
}

/// A file under `tests/fixtures`.
pub fn fixture(name: &str) -> PathBuf {
    existing(project().join("tests/fixtures").join(name))
}

/// What was made with a release, such as `0.1/home`, under `tests/compat`.
pub fn stored(name: &str) -> PathBuf {
    existing(project().join("tests/compat").join(name))
}

/// One of our programs, from the same build as the running test. `make test` builds them first.
pub fn program_path(name: &str) -> PathBuf {
    let test = env::current_exe().expect("the test knows its own path");
    let profile = test.ancestors().nth(2).expect("tests are in PROFILE/deps");
    existing(
        profile
            .join(name)
            .with_extension(env::consts::EXE_EXTENSION),
    )
}

/// A command line that starts one of our programs.
pub fn program(name: &str) -> assert_cmd::Command {
    assert_cmd::Command::new(program_path(name))
}

/// What a folder holds, sorted.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::from_iter(fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()));
    paths.sort();
    paths
}

/// The root of the checkout.
pub fn project() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn existing(path: PathBuf) -> PathBuf {
    assert!(path.exists(), "{} is missing", path.display());
    path
}

/// The four ROMs of the +2A and +3, which `make roms` fetches.
pub fn plus3_rom() -> Vec<u8> {
    let roms = zedex_tools::roms::find();
    let rom = roms.for_model(zedex_core::Model::Plus3);
    rom.expect("make roms fetches them").into()
}
