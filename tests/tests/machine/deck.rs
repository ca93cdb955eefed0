//! When the deck plays and rewinds, on a bare machine with no launcher to help it.

use crate::machine::rig::{QUIET, Rig};
use std::fs;
use zedex_core::{
    Hardware, Host, Key, Loading, Machine, Model, Transport, roms, screen_text::ScreenText,
    tape::FileKind,
};
use zedex_tests::{
    fixture,
    tapes::{basic_file, code_file, standard_blocks, tap_file, tzx},
};

struct Lender<'a>(&'a [u8]);

impl Host for Lender<'_> {
    fn tape(&self) -> &[u8] {
        self.0
    }

    fn watches_port_reads(&self) -> bool {
        false
    }

    fn takes_picture(&self) -> bool {
        false
    }
}

fn fault(name: &str) -> Vec<u8> {
    fs::read(fixture(&format!("faults/starting/{name}"))).unwrap()
}

fn loading(tape: &[u8], how: Loading, fit: fn(&mut Hardware)) -> Box<Machine> {
    let model = Model::Spectrum48;
    let mut machine = Box::new(Machine::new(model, roms::for_model(model)).unwrap());
    let mut hardware = machine.hardware();
    fit(&mut hardware);
    machine.set_hardware(hardware);
    machine.set_loading(how);
    machine.autostart(tape);
    machine
}

fn shows(machine: &mut Machine, tape: &[u8], text: &str, seconds: u32) -> bool {
    (0..seconds).any(|_| {
        (0..50).for_each(|_| machine.run_frame(&mut Lender(tape)));
        ScreenText::read(machine, None).to_string().contains(text)
    })
}

/// Whether it says `TAPE OK` with fast loading, and with real.
fn succeeds(tape: &[u8], fit: fn(&mut Hardware)) -> [bool; 2] {
    [Loading::Fast, Loading::Real]
        .map(|how| shows(&mut loading(tape, how, fit), tape, "TAPE OK", 200))
}

fn tone(t_states: u16, pulses: u16) -> Vec<u8> {
    [
        &[0x12],
        [t_states, pulses].map(u16::to_le_bytes).as_flattened(),
    ]
    .concat()
}

/// Whether `code`, run again and again, starts a tape within a second.
fn starts_the_deck(code: &[u8]) -> bool {
    let tape = tzx(&[&tone(1500, 7000)]);
    let mut rig = Rig::on_48k(QUIET, &[code, &[0xC3, 0x00, 0x80]].concat());
    (0..50).any(|_| {
        rig.machine.run_frame(&mut Lender(&tape));
        rig.machine.transport() != Transport::Waiting
    })
}

#[test]
fn loaders_that_compare_whole_bytes_count_without_a_branch_or_go_back_twice_load() {
    for name in ["whole-byte-wait.tap", "tone-sum.tzx", "two-rewinds.tap"] {
        assert_eq!(succeeds(&fault(name), |_| {}), [true; 2], "{name}");
    }
}

#[test]
fn other_ways_of_listening_start_the_deck() {
    let loaders: [(&str, &[u8]); 6] = [
        // LD A,0x7F : IN A,(0xFE) : CP D : JR Z : LD D,A : INC E
        (
            "any change",
            &[0x3E, 0x7F, 0xDB, 0xFE, 0xBA, 0x28, 0xF9, 0x57, 0x1C],
        ),
        // CALL it : JR over : it: INC B : XOR A : IN A,(0xFE) : XOR C : JR Z : XOR C : LD C,A : RET
        (
            "the same, called",
            &[
                0xCD, 5, 0x80, 0x18, 10, 4, 0xAF, 0xDB, 0xFE, 0xA9, 0x28, 0xF9, 0xA9, 0x4F, 0xC9,
            ],
        ),
        // LD BC,0x7FFE, and IN A,(C) : CP n : JR NZ for 0xFF and for 0xBF
        (
            "each level's byte",
            &[
                1, 0xFE, 0x7F, 0xED, 0x78, 0xFE, 0xFF, 0x20, 0xFA, 0xED, 0x78, 0xFE, 0xBF, 0x20,
                0xFA,
            ],
        ),
        // XOR A : IN A,(0xFE) : LD B,A : XOR C : LD C,B : AND 0x40 : LD E,A : ADD HL,DE
        (
            "a sum of edges",
            &[0xAF, 0xDB, 0xFE, 0x47, 0xA9, 0x48, 0xE6, 0x40, 0x5F, 0x19],
        ),
        // LD B,40 : DJNZ : IN A,(0xFE) : RLA : RLA : LD A,(0x9000) : ADC A,0 : LD (0x9000),A
        (
            "a slow sum in memory",
            &[
                6, 40, 0x10, 0xFE, 0xDB, 0xFE, 0x17, 0x17, 0x3A, 0, 0x90, 0xCE, 0, 0x32, 0, 0x90,
            ],
        ),
        // LD A,0xFF : IN A,(0xFE) : LD (HL),A : INC L
        (
            "samples with no half-row",
            &[0x26, 0x90, 0x3E, 0xFF, 0xDB, 0xFE, 0x77, 0x2C],
        ),
    ];
    for (name, code) in loaders {
        assert!(starts_the_deck(code), "{name}");
    }
}

#[test]
fn ways_of_reading_keys_that_look_like_listening_do_not_start_the_deck() {
    // XOR A : IN A,(0xFE) : CP 0xBF, and JR Z or JR NZ
    let [press, release] = [0x28, 0x20].map(|jump| [0xAF, 0xDB, 0xFE, 0xFE, 0xBF, jump, 0xF9]);
    // CP 0xBD : JR NZ over : INC HL
    let decode = [0xFE, 0xBD, 0x20, 1, 0x23];
    let readers: [(&str, &[u8]); 6] = [
        (
            "any key, then on",
            &[&press[..], &release, &[0x18, 0xFE]].concat(),
        ),
        (
            "any key, for as long as it is down",
            &[&press[..], &[6, 9, 0x10, 0xFE]].concat(),
        ),
        ("a menu", &[&press[..], &decode, &release].concat()),
        // XOR A : IN A,(0xFE) : CP D : JR Z : LD D,A
        (
            "a menu that waits for a change",
            &[&[0xAF, 0xDB, 0xFE, 0xBA, 0x28, 0xFA, 0x57], &decode[..]].concat(),
        ),
        // LD H,0x90 : XOR A : IN A,(0xFE) : LD (HL),A : INC L
        (
            "a buffer of rows",
            &[0x26, 0x90, 0xAF, 0xDB, 0xFE, 0x77, 0x2C],
        ),
        // XOR A : IN A,(0xFE) : AND 0x1F : ADD A,E : LD E,A
        ("a sum of keys", &[0xAF, 0xDB, 0xFE, 0xE6, 0x1F, 0x83, 0x5F]),
    ];
    for (name, code) in readers {
        assert!(!starts_the_deck(code), "{name}");
    }
}

#[test]
fn a_sound_straight_after_a_fast_block_is_played_to_a_program_that_does_not_seem_to_listen() {
    let program =
        "10 LOAD \"\"CODE : FOR i=1 TO 20: IF IN 32766>191 THEN PRINT \"TAPE OK\"\n20 NEXT i";
    let mut blocks = standard_blocks(&[basic_file(program), code_file(40_000, &[1])].concat());
    // The last block is its ID, its pause, its length and three bytes.
    let pause = blocks.len() - 7;
    blocks[pause..][..2].fill(0);
    assert_eq!(
        succeeds(&tzx(&[&blocks, &tone(1501, 7000)]), |_| {}),
        [true; 2]
    );
}

fn levels(program: &str) -> Vec<u8> {
    let level = |name| tap_file(FileKind::Bytes, name, [40_000, 0], &[1]);
    [
        basic_file(program),
        level(b"1         "),
        level(b"2         "),
    ]
    .concat()
}

#[test]
fn the_tape_is_rewound_as_often_as_that_helps() {
    let program =
        "10 FOR i=1 TO 5: LOAD \"2\"CODE : LOAD \"1\"CODE : CLS : NEXT i: PRINT \"TAPE OK\"";
    assert_eq!(succeeds(&levels(program), |_| {}), [true; 2]);
}

#[test]
fn a_search_for_what_is_not_there_gets_one_rewind() {
    let tape = levels("10 LOAD \"3\"CODE");
    for how in [Loading::Fast, Loading::Real] {
        let mut machine = loading(&tape, how, |_| {});
        assert!(!shows(&mut machine, &tape, "OK", 120));
        let text = ScreenText::read(&machine, None).to_string();
        assert_eq!(text.matches("Bytes: 2").count(), 2, "{text}");
        assert_eq!(machine.transport(), Transport::Ended);
    }
}

#[test]
fn a_deck_that_keeps_playing_lets_a_decoy_go_by() {
    let tape = fault("decoy-goes-by.tzx");
    assert_eq!(succeeds(&tape, |_| {}), [false; 2]);
    assert_eq!(succeeds(&tape, |it| it.keep_playing = true), [true; 2]);
}

#[test]
fn the_signal_can_be_turned_over() {
    let tape = fault("other-polarity.tzx");
    assert_eq!(succeeds(&tape, |_| {}), [false; 2]);
    assert_eq!(succeeds(&tape, |it| it.invert_tape = true), [true; 2]);
}

#[test]
fn a_program_sees_the_second_and_third_fire_buttons() {
    let tape = fault("more-buttons.tap");
    for (key, text) in [(Key::Fire2, "STICK 32"), (Key::Fire3, "STICK 64")] {
        let mut machine = loading(&tape, Loading::Fast, |_| {});
        machine.set_keys(key);
        assert!(shows(&mut machine, &tape, text, 10), "{key}");
    }
}

/// Without a bound on a frame's work, the last two would take hours.
#[test]
fn the_frames_of_an_endless_tape_all_end() {
    let (back_to_start, skipped) = (
        |blocks: i16| [&[0x23], &(-blocks).to_le_bytes()[..]].concat(),
        [0x22; 10_000],
    );
    for tape in [
        fault("endless.tzx"),
        fault("long-silence.tzx"),
        fault("damaged.pzx"),
        tzx(&[&tone(1, 1), &skipped, &back_to_start(10_001)]),
        tzx(&[&[0x20, 1, 0], &skipped, &back_to_start(10_001)]),
    ] {
        let mut machine = loading(&tape, Loading::Fast, |_| {});
        assert!(!shows(&mut machine, &tape, "TAPE OK", 4));
        assert_ne!(machine.transport(), Transport::Ended);
    }
}
