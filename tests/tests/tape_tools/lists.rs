//! `list`.

use serde_json::{Value, json};
use zedex_core::tape::FileKind;

use crate::tape_tools::desk::{blocks, desk_with, odd};
use zedex_tests::tapes::{tap_file, tzx};

#[test]
fn json_gives_each_blocks_name_length_and_checksum() {
    let mut tape = odd("screen-only.tap");
    tape[100] ^= 1;
    let blocks = blocks(&desk_with("a.tap", tape), "a.tap");
    let keys = [
        "index",
        "kind",
        "length",
        "checksum_ok",
        "address",
        "file_type",
    ];
    let found = Vec::from_iter(blocks.iter().map(|block| keys.map(|key| &block[key])));
    let expected = json!([
        [0, "header", 17, true, 16384, "screen"],
        [1, "data", 6912, false, 16384, "screen"]
    ]);
    assert_eq!(json!(found), expected);
}

#[test]
fn every_block_has_every_field() {
    let rows = blocks(&desk_with("a", odd("blocks/30-33-35-5a-info.tzx")), "a");
    let fields = |row: &Value| Vec::from_iter(row.as_object().unwrap().keys().cloned());
    assert!(rows.iter().all(|row| fields(row) == fields(&rows[0])));
    let absent = ["flag", "encoding", "file_type", "info", "contains"].map(|key| rows[0].get(key));
    assert_eq!(json!(absent), json!([null, null, null, [], []]));
    assert!(absent.iter().all(Option::is_some));
}

#[test]
fn autostart_lines_and_durations_are_given() {
    let rows = blocks(&desk_with("a.tap", odd("UPPER.TAP")), "a.tap");
    assert_eq!(
        (&rows[0]["name"], &rows[0]["autostart"]),
        (&json!("test"), &json!(10))
    );
    // 8063 pilot pulses, 152 bits and a second's pause.
    assert!((6.07..6.11).contains(&rows[0]["seconds"].as_f64().unwrap()));
    let rows = blocks(&desk_with("a.tap", odd("no-autostart.tap")), "a.tap");
    assert_eq!(rows[0]["autostart"], json!(null));
}

#[test]
fn archive_information_is_shown() {
    let desk = desk_with("a.tzx", odd("blocks/30-33-35-5a-info.tzx"));
    assert!(desk.ok("list a.tzx").contains("Author: Author\n"));
    let title = json!({"key": "Title", "value": "Title"});
    assert_eq!(blocks(&desk, "a.tzx")[2]["info"][0], title);
}

#[test]
fn what_can_be_heard_in_a_recording_is_listed_beneath_it() {
    for name in ["v2-zrle.csw", "15-direct.tzx", "18-csw-zrle.tzx"] {
        let blocks = blocks(&desk_with("a", odd(&format!("blocks/{name}"))), "a");
        assert_eq!(blocks[0]["contains"][0]["name"], "ok", "{name}");
    }
}

#[test]
fn archives_and_built_in_tapes_are_opened() {
    let desk = desk_with("a.zip", odd("with-readme.zip"));
    assert_eq!(blocks(&desk, "a.zip").len(), 4);
    assert_eq!(blocks(&desk, "builtin:demo")[0]["file_type"], "program");
}

#[test]
fn control_codes_on_a_tape_never_reach_the_terminal() {
    let program = b"\0\x0A\x07\0\xF5\"\x1B\x07\x7F\"\r";
    let named = tap_file(
        FileKind::Program,
        b"\x1B[2J\x07\r\n\x9B\x7F\0",
        [10, 11],
        program,
    );
    let desk = desk_with("a.tap", named.repeat(2));
    desk.write(
        "b.tzx",
        tzx(&[b"\x30\x04\x1B\x9B\x7F\x08", b"\x32\x05\0\x01\0\x02\x1B\x85"]),
    );
    let lists = [
        "list a.tap",
        "list a.tap --json",
        "list b.tzx",
        "list b.tzx --json",
    ];
    for command in lists
        .into_iter()
        .chain(["basic a.tap", "extract a.tap -o x"])
    {
        let (out, err) = desk.ends(0, command);
        let is_raw = |c: char| c.is_control() && c != '\n';
        assert!(
            !out.contains(is_raw) && !err.contains(is_raw),
            "{command}: {out:?}"
        );
    }
    assert!(
        desk.ok("list a.tap")
            .contains(r"\{27}[2J\{7}\{13}\{10}\l©\{0}")
    );
}

#[test]
fn each_entry_of_a_select_block_has_the_number_that_selects_it() {
    let tape = tzx(&[
        b"\x28\x09\0\x02\x01\0\x01A\x02\0\x01B",
        b"\x20\x01\0",
        b"\x20\x01\0",
    ]);
    let blocks = blocks(&desk_with("a.tzx", tape), "a.tzx");
    assert_eq!(
        blocks[0]["description"],
        "A at 1 (--select 1)\nB at 2 (--select 2)"
    );
}
