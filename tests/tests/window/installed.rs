//! Each way of installing gives programs that play, record and start a TR-DOS disk.

use std::{fs, path::Path, process::Command};

use assert_cmd::assert::OutputAssertExt;
use zedex_core::disk::Format;
use zedex_tests::{Desk, disks::counting_disk, project, unpack_dist};

use crate::window::{desktop::Desktop, starting::wait_for_beams};

/// The packages that have programs.
const PACKAGES: [&str; 3] = ["zedex", "zedex-headless", "zedex-tools"];

fn try_programs_in(folder: &Path) {
    let mut desktop = Desktop::new();
    let mut zedex = desktop.command(folder.join("zedex"));
    desktop.start(zedex.args(["builtin:demo", "--record", "play.rzx"]));
    wait_for_beams(&desktop, 0);
    desktop.xdotool(&["key", "space"]);
    wait_for_beams(&desktop, 1);
    desktop.close();

    let output = |program: &Path, arguments: &str| {
        let mut command = desktop.command(program);
        let ended = command.args(arguments.split(' ')).assert().success();
        String::from_utf8_lossy(&ended.get_output().stdout).into_owned()
    };
    let headless = folder.join("zedex-headless");
    output(
        &headless,
        "capture play.rzx --frames 10 -o a.gif -o a.wav -o a.mp4",
    );
    for (file, codecs) in [
        ("a.gif", "gif"),
        ("a.wav", "pcm_s16le"),
        ("a.mp4", "h264 aac"),
    ] {
        let question = format!("-v error -show_entries stream=codec_name -of csv=p=0 {file}");
        let found = output("ffprobe".as_ref(), &question);
        assert!(found.split_whitespace().eq(codecs.split(' ')), "{found}");
    }

    fs::write(desktop.path("a.scl"), counting_disk(Format::Scl)).unwrap();
    output(&folder.join("zedex-tape"), "convert a.scl a.trd");
    assert!(output(&headless, "capture a.trd --frames 50 --text").contains("VISIT 1"));
    desktop.start(desktop.command(folder.join("zedex")).arg("a.trd"));
    desktop.wait_for_text("VISIT 1");
    desktop.close();
}

/// `cargo install` onto the desk. It optimises little, and keeps what it has built for the next run.
fn install(desk: &Desk) -> Command {
    let mut cargo = desk.command(
        "cargo install --root . --config profile.release.opt-level=0 \
         --config profile.release.package.zedex-core.opt-level=1 --target-dir",
    );
    cargo.arg(Path::new(env!("CARGO_TARGET_TMPDIR")).join("installs"));
    cargo
}

#[test]
fn the_programs_of_the_archive_work() {
    let desk = Desk::of("");
    unpack_dist(&desk);
    try_programs_in(&desk.path("bin"));
}

#[test]
#[cfg_attr(not(slow), ignore = "runs under make test-slow")]
fn the_programs_that_cargo_installs_from_the_last_commit_work() {
    let desk = Desk::of("");
    let url = format!("file://{}", project().canonicalize().unwrap().display());
    let mut cargo = install(&desk);
    cargo.args(["--locked", "--git", &url]).args(PACKAGES);
    cargo.assert().success();
    try_programs_in(&desk.path("bin"));
}

/// The other packages stand in for the registry's. That changes the lock file, so it cannot be `--locked`.
#[test]
#[cfg_attr(not(slow), ignore = "runs under make test-slow")]
fn the_programs_that_are_built_from_the_packages_alone_work() {
    let desk = Desk::of("");
    let mut cargo = desk.command("cargo package --locked --workspace --allow-dirty --no-verify");
    cargo.arg("--target-dir").arg(desk.path(""));
    cargo.current_dir(project()).assert().success();

    let ending = concat!("-", env!("CARGO_PKG_VERSION"));
    let mut patches = String::from("[patch.crates-io]\n");
    for file in desk.names("package") {
        if let Some(name) = file.strip_suffix(&format!("{ending}.crate")) {
            desk.ask(&format!("tar --extract --file package/{file}"));
            patches += &format!("{name}.path = '{name}{ending}'\n");
        }
    }
    fs::create_dir(desk.path(".cargo")).unwrap();
    desk.write(".cargo/config.toml", patches);
    for name in PACKAGES {
        let folder = format!("{name}{ending}");
        install(&desk).args(["--path", &folder]).assert().success();
    }
    try_programs_in(&desk.path("bin"));
}
