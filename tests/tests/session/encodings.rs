//! Text files as Windows and old editors save them.

use crate::session::{capture, fault};
use zedex_core::kind::{Kind, KindError};
use zedex_tests::{Desk, tapes::basic_file};

#[test]
fn a_key_script_may_be_in_utf_16_or_have_latin_1_in_a_comment() {
    for name in ["files/keys-utf16.txt", "files/keys-latin1.txt"] {
        let text = capture().ok(&format!("--keys {} --frames 300 --text", fault(name)));
        assert!(text.starts_with("7\n"), "{name}: {text}");
    }
}

#[test]
fn symbols_may_have_latin_1_in_a_comment() {
    let lab = Desk::of("zedex-headless lab");
    lab.write(
        "a.lua",
        "print(zx.open(nil, { symbols = ... }):address('lives'))",
    );
    assert_eq!(
        lab.ok(&format!("a.lua {}", fault("files/latin1.sym"))),
        "33879\n"
    );
}

#[test]
fn a_pok_file_in_latin_1_works_with_a_warning_and_one_in_utf_16_without() {
    let lab = Desk::of("zedex-headless lab");
    let script = "local m = zx.open(nil, { pok = ..., cheats = 2 })
        print(m:peek(43874), m:cheats()[2].name)";
    lab.write("a.lua", script);
    let (printed, said) = lab.ends(0, &format!("a.lua {}", fault("files/latin1.pok")));
    assert_eq!(printed, "195\tEnerg\u{FFFD}a\n");
    assert!(
        said.contains("line 1 is not UTF-8") && said.contains("Latin-1"),
        "{said}"
    );

    let text = "\u{FEFF}NVidas\r\nZ 8 43873 195 0\r\nNEnergía\r\nZ 8 43874 195 0\r\nY\r\n";
    lab.write(
        "a.pok",
        Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)),
    );
    assert_eq!(
        lab.ends(0, "a.lua a.pok"),
        ("195\tEnergía\n".into(), "".into())
    );
}

#[test]
fn text_of_a_screens_length_is_no_screen_unless_it_is_named_as_one() {
    let text = "Press O and P.\r\n".repeat(6912 / 16);
    assert_eq!(Kind::of(text.as_bytes(), "txt"), Err(KindError::Unknown));
    assert_eq!(Kind::of(text.as_bytes(), "scr"), Ok(Kind::Screen));
}

#[test]
fn a_playlist_in_latin_1_is_refused_for_its_encoding() {
    let desk = capture();
    desk.write("café’s.tap", basic_file("10 PRINT 7"));
    desk.write("a.m3u", b"caf\xE9\x92s.tap\r\n");
    let (_, said) = desk.ends(1, "a.m3u --frames 20 --text");
    assert!(said.contains("a name in it is not UTF-8"), "{said}");
}
