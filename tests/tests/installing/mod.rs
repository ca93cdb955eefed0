//! What `make dist` packs, unpacked somewhere else.

#[cfg(target_os = "linux")]
mod packages;

use zedex_tests::{Desk, unpack_dist};

#[test]
fn the_archive_records_the_demo_and_carries_its_licences() {
    let desk = Desk::of("");
    unpack_dist(&desk);

    desk.ask("./bin/zedex-headless capture builtin:demo --seconds 1 -o demo.gif -o demo.wav");
    assert!(desk.read("demo.gif").starts_with(b"GIF89a") && desk.read("demo.wav").len() > 190_000);
    for game in zedex_games::ALL {
        assert_eq!(
            desk.read(&format!("share/zedex/games/{}.tap", game.name)),
            game.tape
        );
    }
    assert!(
        desk.read("lib/libretro/zedex_libretro.so")
            .starts_with(b"\x7FELF")
    );
    desk.ask("desktop-file-validate share/applications/zedex.desktop");
    desk.ask("python3 -m zipfile -e share/zedex/zedex.vsix vsix");
    let manifest: serde_json::Value =
        serde_json::from_slice(&desk.read("vsix/extension/package.json")).unwrap();
    assert_eq!(manifest["version"], env!("CARGO_PKG_VERSION"));
    assert_eq!(manifest["contributes"]["debuggers"][0]["type"], "zedex");
    desk.ask("bash -n share/bash-completion/completions/zedex-tape");

    let text = |name: &str| String::from_utf8(desk.read(name)).unwrap();
    assert!(text("share/man/man1/zedex-headless.1").contains(r"\-\-until\-text"));
    let notices = text("share/doc/zedex/THIRD-PARTY.txt");
    assert!(notices.contains("GNU LESSER GENERAL PUBLIC LICENSE") && notices.contains("\nhound "));
    let sources =
        String::from_utf8(desk.ask("tar --list --file share/doc/zedex/source.tar.gz")).unwrap();
    assert!(sources.contains("z80emu/src/z80.rs\n") && sources.contains("zedex/Cargo.lock\n"));
}

/// Each is about 30 KB, and takes seconds to compile.
#[test]
fn the_headless_program_holds_at_most_four_copies_of_the_cpu() {
    let program = zedex_tests::program_path("zedex-headless");
    let symbols = Desk::of("nm").ok(&format!("'{}'", program.display()));
    let copies = symbols.matches("execute_with_limit").count();
    assert!((1..=4).contains(&copies), "{copies}");
}
