//! Writing files without harming those that are there.

use std::{
    fs,
    io::{self, ErrorKind, Write},
    path::Path,
    process::ExitCode,
};

use tempfile::tempdir;
use zedex_tools::{
    Error,
    output::{self, Existing, Output},
    report,
};

fn count_files(folder: &Path) -> usize {
    fs::read_dir(folder).unwrap().count()
}

#[test]
fn the_old_file_is_whole_until_the_new_one_is() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("save.z80");
    fs::write(&path, "old").unwrap();
    for (finishes, expected) in [(false, "old"), (true, "new")] {
        let mut output = Output::create(&path, Existing::Replace).unwrap();
        output.write_all(b"new").unwrap();
        output.flush().unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        if finishes {
            output.finish().unwrap();
        } else {
            drop(output);
        }
        assert_eq!(fs::read_to_string(&path).unwrap(), expected);
        assert_eq!(count_files(folder.path()), 1);
    }
}

#[test]
fn refusing_to_replace_holds_for_a_file_that_appears_meanwhile() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("game.tap");
    let output = Output::create(&path, Existing::Refuse).unwrap();
    fs::write(&path, "theirs").unwrap();
    for outcome in [output.finish(), output::write(&path, b"", Existing::Refuse)] {
        assert_eq!(
            outcome.unwrap_err().io_kind(),
            Some(ErrorKind::AlreadyExists)
        );
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), "theirs");
    assert_eq!(count_files(folder.path()), 1);
}

#[test]
fn a_path_that_cannot_be_written_fails_at_the_start() {
    let folder = tempdir().unwrap();
    for (name, expected) in [
        ("missing/a.wav", "its folder does not exist"),
        ("", "directory"),
        ("new/", "directory"),
    ] {
        let error = Output::create(folder.path().join(name), Existing::Replace).unwrap_err();
        assert!(error.cause().contains(expected), "{error}");
    }
    assert_eq!(count_files(folder.path()), 0);
}

#[test]
#[cfg(unix)]
fn permissions_are_ordinary_or_kept_and_links_stay_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempdir().unwrap();
    let [plain, target, link] = ["plain", "target", "link"].map(|name| folder.path().join(name));
    let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    fs::write(&plain, "").unwrap();
    symlink("target", &link).unwrap();
    output::write(&link, b"first", Existing::Refuse).unwrap();
    assert_eq!(mode(&target), mode(&plain));

    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    output::write(&link, b"second", Existing::Replace).unwrap();
    assert_eq!(mode(&target), 0o640);
    assert_eq!(fs::read_to_string(&target).unwrap(), "second");
    assert!(link.is_symlink());
}

#[test]
#[cfg(unix)]
fn a_pipe_is_written_to_and_not_replaced() {
    let folder = tempdir().unwrap();
    crate::formats::peers::run(folder.path(), "mkfifo", &["pipe"]);
    let path = folder.path().join("pipe");
    std::thread::scope(|scope| {
        scope.spawn(|| output::write(&path, b"sound", Existing::Refuse).unwrap());
        assert_eq!(fs::read_to_string(&path).unwrap(), "sound");
    });
    assert!(!path.is_file());
}

#[test]
fn only_a_closed_pipe_is_a_silent_success() {
    let closed = || io::Error::from(ErrorKind::BrokenPipe);
    assert_eq!(report::exit(Err(closed())), ExitCode::SUCCESS);
    assert_eq!(
        report::exit(Err(Error::new("out", closed()))),
        ExitCode::SUCCESS
    );
    assert_eq!(
        report::exit(Err(Error::new("out", "no room"))),
        ExitCode::FAILURE
    );
}
