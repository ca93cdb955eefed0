//! Opening files as users name them: plain, zipped, gzipped, or not files at all.

use std::{
    fs::{self, File},
    io::{Cursor, Seek, SeekFrom, Write},
    path::Path,
};

use flate2::{Compression, write::GzEncoder};
use proptest::prelude::*;
use tempfile::tempdir;
use zedex_core::{
    Model,
    kind::Kind,
    snapshot::{Format, Snapshot},
    tape::Tape,
};
use zedex_tests::{fixture, zip};
use zedex_tools::{
    input::{self, Input, MAX_LEN},
    tape::{Source, Target, convert},
};

use crate::formats::samples::{damaged, file, seeded};

const POK: &[u8] = b"NLives\nZ 8 40000 0 0\nY\n";
const SCREEN: &[u8] = &[0x38; 6912];

fn tape(mark: u8) -> Vec<u8> {
    vec![3, 0, 0xFF, mark, !mark]
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(bytes).unwrap();
    gzip.finish().unwrap()
}

/// Stores `bytes` under the first part of `path`, and opens all of it.
fn open(path: &str, bytes: &[u8]) -> Result<Input, String> {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join(path.split('/').next().unwrap()), bytes).unwrap();
    input::open(folder.path().join(path)).map_err(|error| error.to_string())
}

#[track_caller]
fn assert_refused(outcome: Result<Input, impl ToString>, expected: &str) {
    let complaint = outcome.map(|input| input.name).unwrap_err().to_string();
    assert!(complaint.contains(expected), "{complaint}");
}

#[test]
fn a_gzip_may_be_in_parts_or_padded() {
    let bytes = [gzip(&tape(1)), gzip(&tape(2)), vec![0; 100]].concat();
    let whole = [tape(1), tape(2)].concat();
    assert_eq!(open("a.gz", &bytes).unwrap().bytes, whole);
}

#[test]
fn a_cassette_opens_as_a_tape_plain_or_zipped() {
    let (tap, mut wav) = (tape(7), Cursor::new(Vec::new()));
    let source = Source::Tape(Tape::new(&tap).unwrap());
    convert(source, Target::Wav { rate_hz: 22050 }, &mut wav).unwrap();
    let wav = wav.into_inner();
    for (name, bytes) in [
        ("a.wav", wav.clone()),
        ("a.wav.gz", gzip(&wav)),
        ("a.zip", zip(&[("B.WAV", b""), ("A.WAV", &wav)])),
    ] {
        let input = open(name, &bytes).unwrap();
        let heard = Tape::new(&input.bytes).unwrap().all_blocks();
        assert!(heard.filter_map(|it| it.data()).eq([&tap[2..]]), "{name}");
    }
}

#[test]
fn read_me_files_and_macos_litter_are_not_candidates() {
    let bytes = zip(&[
        ("__MACOSX/Game/._A.tap", &tape(1)),
        ("Game/.DS_Store", SCREEN),
        ("README.TXT", SCREEN),
        ("Game/B.tap", &tape(2)),
    ]);
    let input = open("game.zip", &bytes).unwrap();
    assert_eq!(input.bytes, tape(2));
    assert!(input.name.ends_with("game.zip/Game/B.tap"));
    assert!(input.notes.is_empty() && input.others.is_empty());
}

#[test]
fn side_a_is_chosen_and_announced_and_the_others_can_be_opened() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("game.zip");
    let bytes = zip(&[
        ("a.pok", POK),
        ("a.scr", SCREEN),
        ("Game\\Side B.tap", &tape(2)),
        (
            "a.z80",
            &file(&Snapshot::new(Model::Spectrum48), Format::Z80),
        ),
        ("Game\\Side A.tap", &tape(1)),
    ]);
    fs::write(&path, bytes).unwrap();

    let input = input::open(&path).unwrap();
    assert_eq!(input.bytes, tape(1));
    assert!(input.notes[0].contains("chose Game/Side A.tap; it also holds Game/Side B.tap"));
    let others: Vec<_> = input
        .others
        .iter()
        .map(|p| input::open(p).unwrap())
        .collect();
    let kinds: Vec<_> = others.iter().map(|other| other.kind).collect();
    assert_eq!(
        kinds,
        [Kind::Tape, Kind::Snapshot, Kind::Screen, Kind::Pokes]
    );
    assert_eq!(others[0].others[0], input.path);
    assert!(others[0].notes.is_empty());

    assert_eq!(input::open(path.join("side b.TAP")).unwrap().bytes, tape(2));
    assert_eq!(input::open_as(&path, Kind::Pokes).unwrap().bytes, POK);
    assert_refused(
        input::open(path.join("c.tap")),
        "no c.tap in the zip, which holds a.pok",
    );
    assert_refused(
        input::open_as(path.join("a.scr"), Kind::Tape),
        "is a screen, not a tape",
    );
}

#[test]
fn names_count_for_nothing_around_or_inside_an_archive() {
    let nested = zip(&[("inner.zip", &zip(&[("GAME", &gzip(&tape(1)))]))]);
    for (path, bytes) in [
        ("game.tap.gz", gzip(&tape(1))),
        ("game.z80", gzip(&tape(1))),
        (
            "game.tap",
            zip(&[("game.001", &tape(1)), ("a.scr", SCREEN)]),
        ),
        ("game.zip", tape(1)),
        ("game.zip", zip(&[("../../game.sna", &tape(1))])),
        ("game.zip", nested.clone()),
        ("game.zip/inner.zip/GAME", nested),
    ] {
        assert_eq!(open(path, &bytes).unwrap().bytes, tape(1), "{path}");
    }
}

#[test]
fn a_program_stands_in_for_a_broken_one_but_a_screen_does_not() {
    let input = open("g.zip", &zip(&[("a.tap", b"?"), ("b.tap", &tape(1))])).unwrap();
    assert_eq!(input.bytes, tape(1));
    assert!(input.warnings[0].contains("g.zip/a.tap: not a TAP"));
    let bytes = zip(&[("a.tap", b"?"), ("a.scr", SCREEN)]);
    assert_refused(open("g.zip", &bytes), "g.zip/a.tap: not a TAP");
}

#[test]
fn a_useless_archive_says_what_it_is() {
    let whole = zip(&[("a.tap", &tape(1))]);
    for (bytes, expected) in [
        (zip(&[]), "holds nothing"),
        (
            zip(&[("read\x1B[2J\nme.txt", b"hi")]),
            r"holds read\u{1b}[2J\nme.txt",
        ),
        (zip(&[("a.udi", b"UDI!")]), "a.udi: this is a UDI disk"),
        (whole[..whole.len() - 30].to_vec(), "the zip is damaged"),
        (gzip(SCREEN)[..20].to_vec(), "cannot be unpacked"),
        (gzip(&gzip(&gzip(&gzip(&tape(1))))), "nested too deeply"),
        (Vec::new(), "the file is empty"),
    ] {
        assert_refused(open("game.zip", &bytes), expected);
    }
}

#[test]
fn over_64_mib_is_refused_packed_or_not() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("huge.tap");
    File::create(&path).unwrap().set_len(1 << 36).unwrap();
    assert_refused(input::open(&path), "64 MiB");
    assert_refused(open("a.gz", &gzip(&[0; 1 << 20]).repeat(1000)), "64 MiB");

    let mut bytes = zip(&[("a.tap", &vec![0; MAX_LEN + 1])]);
    assert_refused(open("a.zip", &bytes), "64 MiB");
    let size = (MAX_LEN as u32 + 1).to_le_bytes();
    while let Some(at) = bytes.windows(4).position(|field| field == size) {
        bytes[at + 3] = 0;
    }
    assert!(open("understated.zip", &bytes).is_err());
}

#[test]
#[cfg(unix)]
fn what_is_not_a_file_is_refused_without_waiting() {
    let folder = tempdir().unwrap();
    crate::formats::peers::run(folder.path(), "mkfifo", &["pipe.tap"]);
    for (path, expected) in [
        (folder.path(), "is a folder"),
        (&folder.path().join("pipe.tap"), "is a pipe or a device"),
        (Path::new("/dev/zero"), "is a pipe or a device"),
        (&folder.path().join("gone.tap"), "gone.tap: No such file"),
    ] {
        assert_refused(input::open(path), expected);
    }
}

#[test]
fn a_game_opens_from_a_collection_of_any_size() {
    let folder = tempdir().unwrap();
    let mut file = File::create(folder.path().join("all.zip")).unwrap();
    file.seek(SeekFrom::Start(2 * MAX_LEN as u64)).unwrap();
    let mut writer = ::zip::ZipWriter::new(file);
    for mark in 0..8 {
        let name = format!("games\\{}.tap", char::from(b'a' + mark));
        let options = ::zip::write::SimpleFileOptions::default();
        writer.start_file(name, options).unwrap();
        writer.write_all(&tape(mark)).unwrap();
    }
    writer.finish().unwrap();
    let input = input::open(folder.path().join("all.zip/games/c.tap")).unwrap();
    assert_eq!((input.bytes, input.others), (tape(2), Vec::new()));
}

#[test]
fn our_games_open_by_name() {
    let input = input::open("builtin:DEMO").unwrap();
    assert_eq!(input.game, zedex_games::find("demo"));
    assert_refused(input::open("builtin:doom"), "choose from demo");
}

#[test]
fn a_tape_comes_expanded_with_its_damage_as_a_warning() {
    let cut = input::open(fixture("odd-files/cut-short.tap")).unwrap();
    assert!(cut.warnings[0].contains("cut-short.tap: block "));

    let packed = fixture("odd-files/blocks/v2-zrle.csw");
    let playable = input::open(&packed).unwrap();
    assert_eq!(Tape::new(&playable.bytes).unwrap().damage(), None);
    let raw = input::open_raw(&packed, Kind::Tape).unwrap();
    assert_eq!(raw.bytes, fs::read(packed).unwrap());
}

#[test]
fn text_is_read_in_utf_8_or_utf_16_and_a_bad_byte_names_its_line() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("keys.txt");
    let utf_16 = "\u{FEFF}10 £\r\n".encode_utf16().flat_map(u16::to_be_bytes);
    for bytes in ["\u{FEFF}10 £\r".into(), Vec::from_iter(utf_16)] {
        fs::write(&path, bytes).unwrap();
        assert_eq!(input::read_text(&path).unwrap(), "10 £\n");
    }
    let latin_1 = zedex_core::text::decode(b"10 FIRE\n# \xA3");
    assert!(latin_1.warning.unwrap().starts_with("line 2 is not UTF-8"));
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_damaged_archive_gives_one_line_or_one_of_its_files(
        bytes in damaged(vec![zip(&[("a.tap", &tape(1)), ("b", &tape(2))]), gzip(&tape(1))]),
    ) {
        match open("game.zip", &bytes) {
            Ok(input) => prop_assert!([tape(1), tape(2), bytes].contains(&input.bytes)),
            Err(complaint) => prop_assert!(complaint.contains("game.zip") && !complaint.contains(char::is_control)),
        }
    }
}
