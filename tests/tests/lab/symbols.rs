//! The files that assemblers and linkers write.

use crate::lab::lab;

const SCRIPT: &str = "local m = zx.open(nil, { symbols = 'a.sym' })
print(m:address('start'), m:address('lives+1'))";

#[test]
fn each_tools_file_gives_the_same_addresses_however_it_was_saved() {
    let desk = lab();
    desk.write("a.lua", SCRIPT);
    for file in [
        "DEF s__CODE 0x8000\nDEF _start 0x8000\nDEF _lives 0xA0FF\nLOAD a.ihx\n",
        "      Value  Global\n     00008000  _start   main\n     0000A0FF  _lives   main\n",
        "start: EQU 0x00008000\nstart.loop: EQU 0x00008003\nlives: EQU 0x0000A0FF\n",
        "start\t\tEQU 08000H\nlives\t\tEQU 0A0FFH\n",
        "_start = $8000 ; addr, public, , main_c\n_lives = $A0FF ; addr, public, , main_c\n",
        "DEFC start = $8000\nDEFC lives = $A0FF\n",
    ] {
        let from_windows = format!("\u{FEFF}{}\r\n", file.replace('\n', " \r\n"));
        for text in [file, &from_windows] {
            desk.write("a.sym", text);
            assert_eq!(desk.ok("a.lua"), "32768\t41216\n", "{text}");
        }
    }
}

#[test]
fn a_bad_file_is_refused_with_its_name_and_the_cause() {
    let desk = lab();
    desk.write("a.lua", SCRIPT);
    for (file, cause) in [
        (
            "start EQU 1\nlives EQU 0xZZ\n",
            "a.sym: line 2: \"0xZZ\" is not a number",
        ),
        ("Dear diary\n", "a.sym: there are no symbols here"),
    ] {
        desk.write("a.sym", file);
        let (_, complaint) = desk.ends(1, "a.lua");
        assert!(complaint.contains(cause), "{complaint}");
    }
}
