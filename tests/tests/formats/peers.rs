//! Our snapshots in `snapconv` and `skoolkit`, and theirs in ours.

use std::{fs, path::Path, process::Command};

use tempfile::tempdir;
use zedex_core::{
    Model,
    snapshot::{Format, Snapshot},
};
use zedex_tests::corpus;

use crate::formats::samples::*;

/// Runs another project's program in `folder`, and gives what it prints.
pub fn run(folder: &Path, program: &str, arguments: &[impl AsRef<str>]) -> String {
    let output = Command::new(program)
        .args(arguments.iter().map(AsRef::as_ref))
        .current_dir(folder)
        .output()
        .unwrap_or_else(|error| panic!("{program} is needed; `make test` installs it: {error}"));
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{program}: {complaint}");
    String::from_utf8(output.stdout).unwrap()
}

fn convert(program: &str, bytes: &[u8], from: &str, to: &str) -> Vec<u8> {
    let folder = tempdir().unwrap();
    let names = [format!("in.{from}"), format!("out.{to}")];
    fs::write(folder.path().join(&names[0]), bytes).unwrap();
    run(folder.path(), program, &names);
    let mut converted = fs::read(folder.path().join(&names[1])).unwrap();
    // snapconv takes every 128K SNA to be from a Pentagon.
    if (from, to) == ("sna", "szx") && converted[6] == 7 {
        converted[6] = 2;
    }
    converted
}

/// Each format is written by us and read by them, and another is written by them and read by us.
fn assert_survives_snapconv(original: &Snapshot, pairs: &[(Format, Format)]) {
    for (ours, theirs) in pairs {
        let bytes = file(original, *ours);
        let bytes = convert("snapconv", &bytes, ours.extension(), theirs.extension());
        let read = Snapshot::parse(&bytes).unwrap();
        let is_via_sna = [*ours, *theirs].contains(&Format::Sna);
        assert_same_machine(&read, original, is_via_sna);
        if !is_via_sna {
            assert_eq!(read.ay, original.ay);
        }
        if !is_via_sna && matches!(ours, Format::Z80 | Format::Szx) {
            assert_eq!(read.frame_t_state, original.frame_t_state);
        }
    }
}

const PAIRS: &[(Format, Format)] = &[
    (Format::Z80, Format::Szx),
    (Format::Szx, Format::Z80),
    (Format::Z80Version2, Format::Szx),
    (Format::Sna, Format::Szx),
    (Format::Szx, Format::Sna),
];

#[test]
fn snapconv_agrees_with_every_bank_paged_in() {
    let memory = memory(4);
    let mut original = machine(Model::Spectrum128, &memory);
    for bank in 0..8 {
        original.paging = 0x10 | bank;
        original.frame_t_state = 100 + u32::from(bank) * 10_000;
        assert_survives_snapconv(&original, PAIRS);
    }
}

#[test]
fn snapconv_agrees_with_the_stack_at_the_edges_of_ram() {
    let memory = memory(5);
    let mut original = machine(Model::Spectrum48, &memory);
    for sp in [0x4002, 0x4003, 0x8000, 0x8001, 0xC001, 0xFFFF, 0] {
        original.registers.sp = sp;
        // snapconv will not itself push PC from an SP of 0.
        assert_survives_snapconv(&original, &PAIRS[..if sp == 0 { 4 } else { 5 }]);
    }
    for sp in [1, 0x4000, 0x4001] {
        original.registers.sp = sp;
        assert_survives_snapconv(&original, &PAIRS[..3]);
    }
    assert_survives_snapconv(&original, &[(Format::Z80Version1, Format::Szx)]);
}

#[test]
fn snapconv_agrees_on_a_16k() {
    // snapconv crashes making a Z80 from any 16K SZX, its own included.
    let pairs = [(Format::Z80, Format::Szx), (Format::Szx, Format::Szx)];
    assert_survives_snapconv(&machine(Model::Spectrum16, &memory(6)), &pairs);
}

fn named_registers(snapshot: &Snapshot) -> [(&'static str, u16); 16] {
    let r = snapshot.registers;
    [
        ("A", r.af >> 8),
        ("F", r.af & 0xFF),
        ("BC", r.bc),
        ("DE", r.de),
        ("HL", r.hl),
        ("A'", r.af_alt >> 8),
        ("F'", r.af_alt & 0xFF),
        ("BC'", r.bc_alt),
        ("DE'", r.de_alt),
        ("HL'", r.hl_alt),
        ("IX", r.ix),
        ("IY", r.iy),
        ("SP", r.sp),
        ("PC", r.pc),
        ("I", r.i.into()),
        ("R", r.r.into()),
    ]
}

#[test]
fn skoolkit_finds_each_of_our_registers_under_its_name() {
    let (memory, folder) = (memory(7), tempdir().unwrap());
    for (model, format) in [
        (Model::Spectrum48, Format::Z80Version1),
        (Model::Spectrum48, Format::Sna),
        (Model::Spectrum128, Format::Sna),
        (Model::Spectrum128, Format::Z80),
        (Model::Spectrum128, Format::Szx),
    ] {
        let mut original = machine(model, &memory);
        let name = format!("ours.{}", format.extension());
        fs::write(folder.path().join(&name), file(&original, format)).unwrap();
        let report = run(folder.path(), "snapinfo.py", &[&name]);
        let words: Vec<_> = report.split_whitespace().collect();
        if (model, format) == (Model::Spectrum48, Format::Sna) {
            // It shows SP as stored, with PC still on the stack.
            original.registers.sp -= 2;
        }
        for (register, value) in named_registers(&original) {
            let shown = match register {
                "F" | "F'" => format!("{value:08b}"),
                _ => value.to_string(),
            };
            let is_shown = words.windows(2).any(|pair| pair == [register, &shown]);
            assert!(is_shown, "{register} is not {shown} in {name}:\n{report}");
        }
    }
}

#[test]
fn skoolkit_unpacks_our_memory_and_packs_it_again() {
    let memory = memory(8);
    for (model, format) in [
        (Model::Spectrum48, Format::Z80Version1),
        (Model::Spectrum48, Format::Z80),
        (Model::Spectrum128, Format::Z80Version2),
        (Model::Spectrum128, Format::Szx),
    ] {
        let (original, extension) = (machine(model, &memory), format.extension());
        let bytes = convert("snapmod.py", &file(&original, format), extension, extension);
        assert_same_machine(&Snapshot::parse(&bytes).unwrap(), &original, false);
    }
}

#[test]
fn what_skoolkit_makes_from_named_registers_and_banks_reads_the_same_here() {
    let (memory, folder) = (memory(9), tempdir().unwrap());
    let mut expected = machine(Model::Spectrum128, &memory);
    let mut arguments = vec!["--border=5".to_owned(), "--state=im=2".to_owned()];
    for (register, value) in named_registers(&expected) {
        let register = register.to_lowercase();
        arguments.push(match register.strip_suffix('\'') {
            Some(alternate) => format!("--reg=^{alternate}={value}"),
            None => format!("--reg={register}={value}"),
        });
    }
    for (number, bank) in memory.iter().enumerate() {
        fs::write(folder.path().join(number.to_string()), bank).unwrap();
        arguments.push(format!("--bank={number},{number}"));
    }
    for (paged, name) in (0..8).zip(["theirs.z80", "theirs.szx"].iter().cycle()) {
        expected.paging = paged;
        let last = [format!("--page={paged}"), "0".to_owned(), name.to_string()];
        run(
            folder.path(),
            "bin2sna.py",
            &[&arguments[..], &last].concat(),
        );
        let bytes = fs::read(folder.path().join(name)).unwrap();
        assert_same_machine(&Snapshot::parse(&bytes).unwrap(), &expected, false);
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn we_read_other_emulators_snapshots_as_snapconv_does() {
    let mut compared = 0;
    for entry in fs::read_dir(corpus("formats/snap")).unwrap() {
        let path = entry.unwrap().path();
        let bytes = fs::read(&path).unwrap();
        let Ok(ours) = Snapshot::parse(&bytes) else {
            assert!(path.ends_with("zesarux-pplus2a40.z80"), "{path:?}");
            continue;
        };
        let extension = path.extension().unwrap().to_str().unwrap();
        let converted = convert("snapconv", &bytes, extension, "szx");
        println!("{path:?}");
        assert_same_machine(&ours, &Snapshot::parse(&converted).unwrap(), false);
        compared += 1;
    }
    assert!(compared > 10);
}
