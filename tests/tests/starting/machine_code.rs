//! Intel HEX and raw binaries.

use zedex_tests::Desk;

/// At 0x8001: `LD A,2 : CALL CHAN_OPEN : LD A,'!' : RST 0x10 : RET`. Before it is a `RET`.
const CODE: [u8; 10] = [0xC9, 0x3E, 2, 0xCD, 1, 0x16, 0x3E, b'!', 0xD7, 0xC9];

fn record(address: u16, kind: u8, data: &[u8]) -> String {
    let [high, low] = address.to_be_bytes();
    let mut bytes = [&[data.len() as u8, high, low, kind], data].concat();
    bytes.push(bytes.iter().fold(0, |sum: u8, it| sum.wrapping_sub(*it)));
    let digits = bytes.iter().map(|byte| format!("{byte:02X}"));
    format!(":{}\n", String::from_iter(digits))
}

fn hex(records: &[String]) -> String {
    records.concat() + &record(0, 1, &[])
}

#[test]
fn code_runs_with_the_rom_ready_and_returns_to_basic() {
    let desk = Desk::of("zedex-headless capture --frames 9 --text");
    let text = hex(&[
        record(0x8005, 0, &CODE[5..]),
        record(0x8001, 0, &CODE[1..5]),
    ]);
    desk.write("a.ihx", &text);
    desk.write(
        "windows.txt",
        format!("\u{FEFF}\r\n{}", text.replace('\n', " \r\n").to_lowercase()),
    );
    desk.write(
        "cpm.hex",
        text.replace(":00000001FF\n", ":0000000000\x1A\x1A"),
    );
    let heading = format!("; {}\n# from: a.c\n// 1986\n", "-".repeat(80));
    desk.write("notes.hex", heading + &text.replace('\n', " ; a record\n"));
    desk.write("a", CODE);
    desk.ask("zedex-tape pack --code a.ihx -o a.tap");
    for file in [
        "a.ihx",
        "windows.txt",
        "cpm.hex",
        "notes.hex",
        "a.ihx --model 128k",
        "a --address 32768 --start $8001",
    ] {
        let screen = desk.ok(file);
        assert!(
            screen.starts_with('!') && screen.contains("0 OK"),
            "{file}: {screen}"
        );
    }
    assert!(desk.read("a.tap").windows(9).any(|it| it == &CODE[1..]));
}

#[test]
fn an_address_above_16_bits_is_in_a_bank_of_a_128k() {
    let desk = Desk::of("zedex-headless lab");
    let records = [
        record(0x8000, 0, &[0x76]),
        record(0, 4, &[0, 3]),
        record(0xC001, 0, &[7]),
    ];
    desk.write("a.hex", hex(&records));
    let script = "local m = zx.open('a.hex')
        print(m:model(), m:registers().pc, m:peek(0xC001), m:peek{ bank = 3, address = 0xC001 })";
    desk.write("a.lua", script);
    assert_eq!(desk.ok("a.lua"), "128k\t32768\t0\t7\n");
}

#[test]
fn code_that_cannot_run_is_refused_with_the_cause() {
    let desk = Desk::of("zedex-headless capture --frames 1 --text");
    let good = record(0x8000, 0, &CODE);
    for (text, cause) in [
        (good.clone(), "cut short"),
        (
            hex(&[good.replace("C9", "C8")]),
            "line 1 has a wrong checksum",
        ),
        (
            hex(&[good.clone(), ":0280\n".into()]),
            "line 2 is not a record",
        ),
        (hex(&[record(0x200, 0, &CODE)]), "--code-loc 0x8000"),
        (hex(&[record(0xFFFF, 0, &CODE)]), "past the top of memory"),
        (hex(&[]), "no code"),
    ] {
        desk.write("a.ihx", text);
        let error = desk.fails("a.ihx");
        assert!(
            error.starts_with("a.ihx: ") && error.contains(cause),
            "{error}"
        );
    }
    desk.write("a.bin", CODE);
    assert!(desk.fails("a.bin").contains("--address"));
    assert!(desk.fails("a.bin --address 65530").contains("past the top"));
}
