//! POK files.

use std::fs;

use proptest::{collection::vec, prelude::*};
use zedex_core::{Machine, Model, pok::Pokes, roms};
use zedex_tests::corpus;

use crate::formats::samples::{damaged, seeded};

const CLEAN: &str =
    "NInfinite lives\nM  8 35136   0  53\nZ  3 49152 201   0\nNLives\nZ  8 34785 256   2\nY\n";

type Cheat = (String, Vec<(Option<u8>, u16, Option<u8>, u8)>);

fn cheats(bytes: impl AsRef<[u8]>) -> Vec<Cheat> {
    let trainers = Pokes::parse(bytes.as_ref()).unwrap().trainers();
    trainers
        .map(|trainer| {
            let pokes = trainer.pokes();
            let pokes = pokes.map(|p| (p.bank, p.address, p.value, p.original));
            (trainer.to_string(), pokes.collect())
        })
        .collect()
}

#[test]
fn banks_and_values_to_ask_for_are_told_apart() {
    let lives = vec![(None, 35136, Some(0), 53), (Some(3), 49152, Some(201), 0)];
    let expected = [
        ("Infinite lives".to_owned(), lives),
        ("Lives".to_owned(), vec![(None, 34785, None, 2)]),
    ];
    assert_eq!(cheats(CLEAN), expected);
    let trainers = Pokes::parse(CLEAN.as_bytes()).unwrap().trainers();
    assert!(trainers.map(|t| t.asks_for_value()).eq([false, true]));
}

#[test]
fn a_poke_goes_to_its_bank_only_where_there_is_paging() {
    for (model, bank) in [(Model::Spectrum128, 3), (Model::Spectrum48, 0)] {
        let mut machine = Box::new(Machine::off());
        roms::power_on(&mut machine, model);
        let trainers = Pokes::parse(CLEAN.as_bytes()).unwrap().trainers();
        trainers.for_each(|trainer| trainer.apply(&mut machine, 9));
        assert_eq!(machine.ram(bank).unwrap()[0], 201);
        assert_eq!(machine.peek(34785), 9);
    }
}

#[test]
fn the_habits_of_editors_and_typists_make_no_difference() {
    for text in [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "  \n\n "),
        CLEAN.replace("  ", "\t"),
        CLEAN.replace("\nZ", "\nz").replace("\nY", "\ny"),
        CLEAN.replace("\nY\n", ""),
        CLEAN.replace("\nY\n", "\nY\x1A\0\0"),
        format!("\u{FEFF}{CLEAN}"),
        format!("{CLEAN}Notes: found in 1986\n"),
    ] {
        assert_eq!(cheats(&text), cheats(CLEAN), "{text:?}");
    }
}

#[test]
fn a_mistake_names_its_line() {
    for (text, expected) in [
        ("NA\r\n\r\nZ 8 65536 0 0", "line 3: the address"),
        ("NA\nZ 8 40000 257 0", "line 2: the value"),
        ("NA\nZ 16 40000 0 0", "line 2: the bank"),
        ("NA\nZ 40000 0", "line 2: the bank"),
        ("NA\nZ 8 40000 0", "line 2: a poke needs four"),
        ("NA\nZ 8 40000 0 0 0", "line 2: there is more"),
        ("NA\nM 8 40000 0 0\n", "line 2: the file ends in the middle"),
        ("Z 8 40000 0 0", "line 1: a poke comes before"),
        ("NA\nPOKE 40000,0", "line 2: a line must be"),
        ("Notes\nY", "line 2: the file ends without a poke"),
    ] {
        let complaint = Pokes::parse(text.as_bytes()).unwrap_err().to_string();
        assert!(complaint.starts_with(expected), "{complaint}");
    }
}

#[test]
fn utf_16_is_refused_by_name() {
    for start in [b"\xFF\xFEN\0", b"\xFE\xFF\0N"] {
        assert!(
            Pokes::parse(start)
                .unwrap_err()
                .to_string()
                .contains("UTF-16")
        );
    }
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let cheats = cheats(b"NVidas \xA1\x1B[2J\nZ 8 40000 0 0");
    assert_eq!(cheats[0].0, "Vidas \u{FFFD} [2J");
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn published_files_are_read() {
    let read = |name| cheats(fs::read(corpus("formats/pok").join(name)).unwrap());
    let immunity = vec![(None, 44278, Some(58), 0), (None, 44285, Some(58), 0)];
    assert_eq!(read("jacknip1.pok"), [("Immunity".to_owned(), immunity)]);
    assert_eq!(read("testing.pok").len(), 5);
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn any_cheats_are_read_as_written(
        expected in vec(("[A-Za-z]{1,30}", vec((proptest::option::of(0_u8..8), any::<u16>(), any::<Option<u8>>(), any::<u8>()), 1..4)), 1..4),
    ) {
        let mut text = String::new();
        for (name, pokes) in &expected {
            text += &format!("N{name}\n");
            for (at, (bank, address, value, original)) in pokes.iter().enumerate() {
                let letter = if at + 1 == pokes.len() { 'Z' } else { 'M' };
                let (bank, value) = (bank.unwrap_or(8), value.map_or(256, u16::from));
                text += &format!("{letter} {bank:2} {address:5} {value:3} {original:3}\n");
            }
        }
        prop_assert_eq!(cheats(text + "Y"), expected);
    }

    #[test]
    fn a_damaged_file_is_refused_or_has_a_poke(bytes in damaged(vec![CLEAN.into()])) {
        if Pokes::parse(&bytes).is_ok() {
            prop_assert!(cheats(&bytes).iter().any(|(_, pokes)| !pokes.is_empty()));
        }
    }
}
