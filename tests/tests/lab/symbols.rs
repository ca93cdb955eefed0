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

/// What a script prints of `m`, a 128K with these symbols.
fn printed(symbols: &str, values: &str) -> String {
    let desk = lab();
    desk.write("a.sym", symbols);
    let start = "local m = zx.open(nil, { symbols = 'a.sym', model = '128k' }) m:set_paging(0x10)";
    desk.write("a.lua", format!("{start} {values}"));
    desk.ok("a.lua").trim_end().replace('\t', " ")
}

#[test]
fn z88dks_map_gives_constants_statics_banks_and_lines() {
    let map = "\
_main = $8100 ; addr, public, , main_c, code_compiler, main.c::main::0::2:3
i_2 = $8104 ; addr, local, , main_c, code_compiler, main.c::main::1::3:5
_count = $9000 ; addr, local, , main_c, bss_compiler, main.c:1
_far = $3C000 ; addr, public, , far_c, BANK_3, far.c::far::0::1:2
WIDTH = $8102 ; const, local, , main_c, , main.c:2
TAR__register_sp = $FFFFFFFFFFFFFFFF ; const, local, , zx_crt, , crt_config.inc:30
__C_LINE_1_main_2ec = $0000 ; addr, local, , main_c, , main.c:1
__C_LINE_3_main_2ec = $8100 ; addr, local, , main_c, code_compiler, main.c::main::0::2:3
__C_LINE_5_main_2ec = $8103 ; addr, local, , main_c, code_compiler, main.c::main::1::3:5
";
    let script = "m:poke('far', 9)
        print(m:symbols().TAR__register_sp, m:name(0x8102), m:address('count'), m:address('main.c:4'))
        print(m:peek(0xC000), m:peek{ bank = 3, address = 0xC000 }, m:line(0x8105))";
    assert_eq!(printed(map, script), "-1 _main+2 36864 33027\n0 9 main.c 5");
}

#[test]
fn a_profile_has_a_modules_labels_and_neither_locals_nor_constants() {
    let symbols = "\
WIDTH: EQU 0x00000020
LIMIT: EQU 0x00008004
game.start: EQU 0x00008000
game.start.count: EQU 0x00008001
game.draw: EQU 0x00008002
game.draw.again: EQU 0x00008003
seed: EQU 0x00008006
";
    // LD B,2 : NOP : NOP : NOP : LD A,1 : NOP
    let script = "m:poke(0x8000, 6, 2, 0, 0, 0, 0x3E, 1, 0) m:set_registers{ pc = 0x8000 }
        for _, it in ipairs(m:profile({ steps = 6 }, { by = 'label' })) do print(it.name, it.t_states) end
        print(m:name(33), m:name('FRAMES+1'), m:name(0x5D00), m:address('CL-ALL'))";
    let expected = "game.draw 23\ngame.start 7\nNEXT_CHAR+1 FRAMES+1 0x5D00 3503";
    assert_eq!(printed(symbols, script), expected);
}

#[test]
fn skoolkits_files_give_their_labels_and_entries() {
    let skool = "@start\n@org\n; Go\n@label=GO\nc32768 LD B,2 ; x = 1\n@label=*AGAIN\n*32770 DJNZ 32770\n\n; Data\nb$8004 DEFB 0\n";
    let control = "@ 32768 start\nc 32768 Go\n@ 32768 label=GO\n@ $8002 label=AGAIN\nD 32768 It waits\nb $8004 Data\ni 32773\n";
    for file in [skool, control] {
        let script = "print(m:name(32769), m:address('AGAIN'), m:name(32772))";
        assert_eq!(printed(file, script), "GO+1 32770 L8004");
    }
}

#[test]
fn an_sld_file_gives_banked_lines_and_their_coverage() {
    let sld = "\
|SLD.data.version|1
||K|KEYWORDS|WPMEM
a.asm|1||0|-1|-1|Z|pages.size:16384,pages.count:8,slots.count:4,slots.adr:0,16384,32768,49152
a.asm|2||0|-1|49153|L|,SIZE,,+equ
a.asm|3||0|0|49152|L|zero,go,
a.asm|3:5:9||0|0|49152|T|
a.asm|4||0|0|49153|T|
a.asm|8||0|1|49152|L|one,go,
a.asm|8||0|1|49152|T|
";
    let script = "m:set_registers{ pc = 0xC000 } print(m:name(0xC001), m:line())
        m:coverage({ steps = 1 }, 'a.info') print(io.open('a.info'):read('a'):match('DA.*LH:%d'))
        m:set_registers{ pc = 0xC000 } print(m:run{ pc = 'one.go', steps = 2 }.kind)
        m:set_paging(0x11) m:set_registers{ pc = 0xC000 } print(m:run{ pc = 'one.go', steps = 2 }.kind, m:line())";
    let expected = "zero.go+1 a.asm 3\nDA:3,1\nDA:4,0\nDA:8,0\nLF:3\nLH:1\nsteps\npc a.asm 8";
    assert_eq!(printed(sld, script), expected);
}
