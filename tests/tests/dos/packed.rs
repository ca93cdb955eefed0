//! Disks that `zedex-tape` has made of tapes.

use zedex_core::tape::FileKind;
use zedex_tests::{
    Desk, Running,
    tapes::{basic_file, code_file, scrambled, tap_file},
};
use zedex_tools::Setup;

#[test]
fn a_tapes_program_starts_from_every_kind_of_disk() {
    let tape = [
        basic_file(
            "10 CLEAR 29999: LOAD \"\"SCREEN$ : FOR i=1 TO 2: NEXT i: LOAD \"\"CODE 3e4: LOAD \"\"",
        ),
        tap_file(FileKind::Bytes, b"title     ", [50000, 0], &[0x38; 6912]),
        code_file(40000, &scrambled(30_000)),
        basic_file("10 LOAD \"\" DATA a$(): PRINT a$;PEEK 59999"),
        tap_file(
            FileKind::Characters,
            b"words     ",
            [0xC100, 0],
            b"\x01\x04\x00got ",
        ),
    ];
    let desk = Desk::of("zedex-tape");
    desk.write("a.tap", tape.concat());
    for name in ["a.trd", "a.scl", "a.fdi", "a.dsk"] {
        desk.ok(&format!("convert a.tap {name}"));
        let expected = format!("got {}", scrambled(30_000)[29_999]);
        Running::new(desk.path(name), &Setup::default()).lines_until(&expected, 1000);
    }
}
