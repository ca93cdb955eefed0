//! SNA, Z80 and SZX on their own.

use std::fs;

use proptest::{prelude::*, sample::select};
use zedex_core::{
    InterruptMode, Model,
    screen_text::ScreenText,
    snapshot::{AyRegisters, Format, Snapshot, SnapshotError},
};
use zedex_tests::{corpus, fixture};
use zedex_tools::{Player, Setup, input};

use crate::formats::samples::*;

const FORMATS: [Format; 5] = [
    Format::Sna,
    Format::Z80Version1,
    Format::Z80Version2,
    Format::Z80,
    Format::Szx,
];

fn sample(model: Model, format: Format) -> Vec<u8> {
    file(&machine(model, &memory(1)), format)
}

fn complaint(bytes: &[u8]) -> String {
    Snapshot::parse(bytes).unwrap_err().to_string()
}

fn every_layout() -> Vec<Vec<u8>> {
    let large = [Format::Sna, Format::Z80, Format::Szx].map(|f| sample(Model::Spectrum128, f));
    [&FORMATS.map(|f| sample(Model::Spectrum48, f))[..], &large].concat()
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn every_format_gives_back_what_it_can_hold(
        seed: u32,
        words: [u16; 11],
        [i, r, paging]: [u8; 3],
        [iff, issue_2]: [bool; 2],
        model in select(&Model::ALL[..3]),
        sp in 0x4002_u16..,
        frame_t_state in 36_u32..69_888,
    ) {
        let memory = memory(seed);
        let mut original = machine(model, &memory);
        let cpu = &mut original.registers;
        [cpu.af, cpu.bc, cpu.de, cpu.hl, cpu.ix, cpu.iy, cpu.pc, ..] = words;
        [.., cpu.af_alt, cpu.bc_alt, cpu.de_alt, cpu.hl_alt] = words;
        (cpu.sp, cpu.i, cpu.r, cpu.iff1, cpu.iff2) = (sp, i, r, iff, iff);
        cpu.im = InterruptMode::from_number(i % 3).unwrap();
        (original.frame_t_state, original.issue_2, original.border) = (frame_t_state, issue_2, r % 8);
        if model == Model::Spectrum128 {
            original.paging = paging;
        }

        for format in FORMATS {
            match (format, model) {
                (Format::Sna, Model::Spectrum16) => continue,
                (Format::Z80Version1, _) if model != Model::Spectrum48 => continue,
                _ => {}
            }
            let bytes = file(&original, format);
            let read = Snapshot::parse(&bytes).unwrap();
            assert_same_machine(&read, &original, format == Format::Sna);
            if format != Format::Sna {
                prop_assert_eq!((read.ay, read.issue_2), (original.ay, issue_2));
            }
            if matches!(format, Format::Z80 | Format::Szx) {
                prop_assert_eq!(read.frame_t_state, frame_t_state);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_damaged_snapshot_is_refused_with_an_offset_or_is_wholly_usable(bytes in damaged(every_layout())) {
        match Snapshot::parse(&bytes) {
            Err(error) => prop_assert!(error.to_string().contains("offset")),
            Ok(read) => {
                prop_assert!(read.frame_t_state < read.model.frame_t_states() && read.border < 8);
                assert_same_memory(&Snapshot::parse(&file(&read, Format::Z80)).unwrap(), &read);
            }
        }
    }
}

#[test]
fn a_snapshot_cut_short_anywhere_is_refused() {
    for bytes in every_layout() {
        // Version 1 can do without its four-byte end marker.
        for len in (0..200).chain((200..bytes.len() - 4).step_by(997)) {
            assert!(Snapshot::parse(&bytes[..len]).is_err(), "{len} bytes");
        }
    }
}

#[test]
fn padding_to_a_whole_block_changes_nothing() {
    let unmarked = fs::read(fixture("odd-files/no-end-marker.z80")).unwrap();
    for bytes in every_layout().into_iter().chain([unmarked]) {
        for filler in [0, 0x1A] {
            let mut padded = bytes.clone();
            padded.resize(bytes.len().next_multiple_of(128), filler);
            let clean = Snapshot::parse(&bytes).unwrap();
            assert_same_machine(&Snapshot::parse(&padded).unwrap(), &clean, false);
        }
    }
}

#[test]
fn szx_keeps_the_hidden_state() {
    let memory = memory(2);
    let mut original = machine(Model::Spectrum48, &memory);
    let cpu = &mut original.registers;
    (cpu.memptr, cpu.q, cpu.interrupt_deferred, cpu.iff1) = (0x4142, cpu.f(), true, false);
    (original.ear_mic, original.late_timing) = (0x10, true);
    original.ay = Some(AyRegisters::new(3, [7; 16]));
    let bytes = file(&original, Format::Szx);
    let read = Snapshot::parse(&bytes).unwrap();
    assert_eq!(format!("{read:?}"), format!("{original:?}"));
}

#[test]
fn a_cpu_halted_as_the_interrupt_comes_is_still_halted_on_its_halt() {
    let mut memory = memory(3);
    memory[2][..2].copy_from_slice(&[0x76, 0]);
    let mut original = machine(Model::Spectrum48, &memory);
    (original.registers.pc, original.registers.halted) = (0x8000, true);
    original.frame_t_state = 2;
    let read = |snapshot: &Snapshot, format| {
        let registers = Snapshot::parse(&file(snapshot, format)).unwrap().registers;
        (registers.pc, registers.halted)
    };
    assert_eq!(read(&original, Format::Z80), (0x8000, true));
    assert_eq!(read(&original, Format::Szx), (0x8000, true));

    // With no time in the file, the HALT runs again before the next interrupt.
    let sna = file(&original, Format::Sna);
    assert!(Snapshot::parse(&sna).unwrap().frame_t_state > 36);

    original.registers.pc = 0x8001;
    assert_eq!(read(&original, Format::Szx), (0x8000, true));
}

#[test]
fn a_48k_sna_is_refused_before_any_output_if_pc_would_land_in_rom() {
    for sp in [1, 2, 0x3FFF, 0x4000, 0x4001] {
        let mut snapshot = Snapshot::new(Model::Spectrum48);
        snapshot.registers.sp = sp;
        let outcome = snapshot.write(Format::Sna, &mut |_| panic!("nothing is written"));
        assert_eq!(outcome, Err(SnapshotError::StackInRom { sp }));
        assert!(outcome.unwrap_err().to_string().contains(".z80"));
    }
}

#[test]
fn version_1_refuses_what_it_cannot_hold() {
    for model in Model::ALL {
        let outcome = Snapshot::new(*model).write(Format::Z80Version1, &mut |_| panic!());
        assert_eq!(outcome, Err(SnapshotError::NotForVersion1));
    }
}

#[test]
fn a_z80_that_happens_to_have_the_size_of_an_sna_is_a_z80() {
    for format in [Format::Z80Version1, Format::Z80] {
        let mut memory = vec![std::array::from_fn(|at| 1 + (at % 200) as u8); 8];
        let bytes = (5..100).find_map(|run| {
            memory[0][..run].fill(0);
            Some(file(&machine(Model::Spectrum48, &memory), format)).filter(|f| f.len() == 49_179)
        });
        let bytes = bytes.expect("some run gives that size");
        assert_eq!(Snapshot::parse(&bytes).unwrap().registers, registers());
    }
}

#[test]
fn hardware_that_we_lack_is_refused_by_name() {
    for (format, offset, number, name) in [
        (Format::Z80, 34, 2, "SamRam"),
        (Format::Z80Version2, 34, 10, "Scorpion"),
        (Format::Z80, 34, 128, "TS2068"),
        (Format::Z80, 34, 99, "number 99"),
        (Format::Szx, 6, 8, "TC2048"),
        (Format::Szx, 6, 10, "Scorpion"),
    ] {
        let mut bytes = sample(Model::Spectrum128, format);
        bytes[offset] = number;
        let complaint = complaint(&bytes);
        assert!(complaint.contains(name), "{complaint}");
        assert!(complaint.contains(&format!("offset {offset}")));
    }
}

#[test]
fn a_plus_2_runs_as_a_128k() {
    for (format, offset, number) in [
        (Format::Z80, 34, 12),
        (Format::Z80, 37, 0x87),
        (Format::Szx, 6, 3),
    ] {
        let mut bytes = sample(Model::Spectrum128, format);
        bytes[offset] = number;
        assert_eq!(Snapshot::parse(&bytes).unwrap().model, Model::Spectrum128);
    }
}

#[test]
fn an_interface_matters_only_while_its_rom_is_paged_in() {
    let mut z80 = sample(Model::Spectrum48, Format::Z80);
    z80[34] = 1;
    let mut szx = sample(Model::Spectrum48, Format::Szx);
    szx.extend(b"IF1\0\x02\0\0\0\x01\0");
    let flags = szx.len() - 2;
    for (mut bytes, offset, paged) in [(z80, 36, 0xFF), (szx, flags, 5)] {
        assert!(Snapshot::parse(&bytes).is_ok());
        bytes[offset] = paged;
        assert!(complaint(&bytes).contains("Interface 1"));
    }
}

#[test]
fn odd_snapshots_all_hold_the_same_program() {
    let read = |name| fs::read(fixture(&format!("odd-files/{name}"))).unwrap();
    let reference = read("raw-pages.z80");
    let program = bank(&Snapshot::parse(&reference).unwrap(), 2);
    assert_ne!(program[..16], [0; 16]);
    for name in [
        "byte-12-is-255.z80",
        "no-end-marker.z80",
        "bank-5-paged.sna",
    ] {
        let bytes = read(name);
        let snapshot = Snapshot::parse(&bytes).unwrap();
        assert_eq!(snapshot.registers.pc, 0x8000, "{name}");
        assert!(bank(&snapshot, 2) == program, "{name}");
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn snapshots_from_other_emulators_name_their_model() {
    for (name, expected) in [
        ("7threality-147k.sna", Ok(Model::Spectrum128)),
        ("snaptest.v1.z80", Ok(Model::Spectrum48)),
        ("tape_128.szx", Ok(Model::Spectrum128)),
        ("zesarux-p16k.z80", Ok(Model::Spectrum16)),
        ("zesarux-pplus2.z80", Ok(Model::Spectrum128)),
        ("zesarux-pplus2a40.z80", Ok(Model::Plus2A)),
    ] {
        let bytes = fs::read(corpus("formats/snap").join(name)).unwrap();
        assert_eq!(Snapshot::parse(&bytes).map(|s| s.model), expected, "{name}");
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn snaptest_finds_every_register_and_all_memory_as_it_left_them() {
    for name in ["snaptest.sna", "snaptest.v1.z80"] {
        let input = input::open(corpus("formats/snap").join(name)).unwrap();
        let mut player = Player::start(Some(&input), &Setup::default()).unwrap();
        (0..100).for_each(|_| player.run_frame(&mut ()).unwrap());
        let text = ScreenText::read(player.machine(), None).to_string();
        assert!(text.contains("48K memory test passed"), "{name}:\n{text}");
        assert_eq!(text.matches(" pass").count(), 13, "{name}:\n{text}");
    }
}
