//! The Makefile's installing of packages, against a stand-in for apt.

use std::{env, fs, os::unix::fs::PermissionsExt};

use assert_cmd::assert::OutputAssertExt;
use zedex_tests::{Desk, project};

/// `emulator` can be installed only by removing `mine`.
const APT_GET: &str = r#"#!/bin/sh
case "$*" in
  *--simulate*emulator) printf 'Remv mine [2]\nInst emulator (1)\n' ;;
  *--simulate*) echo 'Inst editor (1)' ;;
  *install*--no-remove*emulator*) exit 100 ;;
  *install*emulator*) echo 'removed mine' >>"$HOME/changes" ;;
  *install*editor) echo 'installed editor' >>"$HOME/changes" ;;
  *download*emulator) dpkg-deb --build "$HOME/emulator" emulator.deb >/dev/null ;;
esac
"#;
const CONTROL: &str =
    "Package: emulator\nVersion: 1\nArchitecture: all\nMaintainer: Zedex\nDescription: A test\n";

#[test]
fn a_package_that_would_remove_another_is_unpacked_aside_and_the_rest_are_installed() {
    let desk = Desk::of("");
    for (name, text) in [
        ("bin/apt-get", APT_GET),
        ("bin/sudo", "#!/bin/sh\nexec \"$@\"\n"),
        ("emulator/DEBIAN/control", CONTROL),
        (
            "emulator/usr/bin/emulator",
            "#!/bin/sh\necho \"emulating $1\"\n",
        ),
    ] {
        fs::create_dir_all(desk.path(name).parent().unwrap()).unwrap();
        desk.write(name, text);
        fs::set_permissions(desk.path(name), PermissionsExt::from_mode(0o755)).unwrap();
    }
    desk.ask("chmod -R u=rwx,go=rx,a-s emulator");
    let mut make = desk.command("make --silent build-packages try");
    make.args([
        "BUILD_PACKAGES=editor emulator",
        "--eval=try: ; emulator 48",
    ]);
    make.env(
        "PATH",
        format!(
            "{}:{}",
            desk.path("bin").display(),
            env::var("PATH").unwrap()
        ),
    );
    make.env("HOME", desk.path(""))
        .env("CARGO_TARGET_DIR", desk.path("target"));
    let said = make
        .env_remove("MAKEFLAGS")
        .current_dir(project())
        .assert()
        .success();
    let said = String::from_utf8_lossy(&said.get_output().stdout);
    assert!(
        said.contains("emulator would remove mine") && said.ends_with("emulating 48\n"),
        "{said}"
    );
    assert_eq!(desk.read("changes"), b"installed editor\n");
}
