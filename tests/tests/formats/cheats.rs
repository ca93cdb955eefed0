//! Choosing a POK file's cheats, and when they are made.

use std::{fs, path::Path};

use tempfile::{TempDir, tempdir};
use zedex_core::Loading;
use zedex_tests::zip;
use zedex_tools::{Error, Player, Setup, input, tape::SelfStarting};

const POK: &str = "NThe game\nNInfinite lives\nZ 8 40000 0 53\nNInfinite ammo\nZ 8 40001 7 0\n\
                   NLives\nZ 8 40002 256 0\nY\n";

/// Takes some 75 silent frames to put its three bytes in place, and then waits for a key.
#[rustfmt::skip]
const UNPACKER: &[u8] = &[
    0xF3, 0x16, 0x03,             // DI : LD D,3
    0x0B, 0x78, 0xB1, 0x20, 0xFB, // wait: DEC BC : LD A,B : OR C : JR NZ,wait
    0x15, 0x20, 0xF8,             // DEC D : JR NZ,wait
    0x21, 0x40, 0x9C, 0x36, 53,   // LD HL,40000 : LD (HL),53
    0x23, 0x36, 54, 0x23, 0x36, 55,
    0xFB, 0x76, 0x18, 0xFD,       // EI : idle: HALT : JR idle
];

fn folder() -> TempDir {
    let folder = tempdir().unwrap();
    let tap = SelfStarting::new(UNPACKER, 32768).to_tap().unwrap();
    fs::write(folder.path().join("game.tap"), tap).unwrap();
    fs::write(folder.path().join("game.pok"), POK).unwrap();
    folder
}

fn choosing(cheats: &[&str]) -> Setup {
    let mut setup = Setup::default();
    setup.cheats = cheats.iter().map(ToString::to_string).collect();
    setup
}

fn start(path: impl AsRef<Path>, setup: &Setup) -> Result<Player, Error> {
    Player::start(Some(&input::open(path)?), setup)
}

fn bytes_after(player: &mut Player, frames: usize) -> [u8; 3] {
    (0..frames).for_each(|_| player.run_frame(&mut ()).unwrap());
    [40000, 40001, 40002].map(|address| player.machine().peek(address))
}

#[test]
fn cheats_wait_for_a_tape_to_load_and_unpack_itself() {
    let folder = folder();
    for (loading, frames) in [(Loading::Fast, 200), (Loading::Real, 1400)] {
        let mut setup = choosing(&["1", "AMMO", "lives=9"]);
        setup.loading = Some(loading);
        let mut player = start(folder.path().join("game.tap"), &setup).unwrap();
        assert_eq!(bytes_after(&mut player, frames), [0, 7, 9], "{loading:?}");
    }
}

#[test]
fn a_cheat_for_another_version_of_a_tape_is_not_made() {
    let folder = folder();
    let mut setup = choosing(&["1"]);
    let other = setup.pok.insert(folder.path().join("other.pok"));
    fs::write(other, POK.replace("53", "61")).unwrap();
    let mut player = start(folder.path().join("game.tap"), &setup).unwrap();
    assert_eq!(bytes_after(&mut player, 200), [53, 54, 55]);
}

#[test]
fn a_snapshot_gets_the_chosen_cheats_at_once_and_only_once() {
    let folder = folder();
    let mut player = start(folder.path().join("game.tap"), &Setup::default()).unwrap();
    assert_eq!(bytes_after(&mut player, 200), [53, 54, 55]);
    let snapshot = folder.path().join("game.z80");
    fs::write(&snapshot, player.encode(&snapshot).unwrap()).unwrap();
    let mut player = start(snapshot, &choosing(&["Infinite lives", "3=4"])).unwrap();
    assert_eq!(bytes_after(&mut player, 0), [0, 54, 4]);
    player.machine_mut().poke(40002, 3);
    assert_eq!(bytes_after(&mut player, 100), [0, 54, 3]);
}

#[test]
fn a_wrong_or_missing_choice_lists_the_cheats() {
    let folder = folder();
    for (cheats, why) in [
        (&[][..], "choose a cheat"),
        (&["0"], "no cheat \"0\""),
        (&["1", "4"], "no cheat \"4\""),
        (&["fuel=1"], "no cheat \"fuel\""),
        (&["infinite"], "more than one"),
        (&["3"], "as in 3=9"),
        (&["3=256"], "from 0 to 255"),
        (&["1=5"], "takes no value"),
    ] {
        let mut setup = choosing(cheats);
        setup.pok = Some(folder.path().join("game.pok"));
        let complaint = Player::start(None, &setup).unwrap_err().cause();
        let list = r#"It has 1 "Infinite lives", 2 "Infinite ammo", 3=VALUE "Lives""#;
        assert!(complaint.contains(why), "{complaint}");
        assert!(complaint.ends_with(list), "{complaint}");
    }
    let complaint = start("builtin:demo", &choosing(&["1"])).unwrap_err();
    assert!(complaint.cause().contains("--pok"), "{complaint}");
}

#[test]
fn the_cheats_are_found_in_capitals_beside_a_zip_and_within_one() {
    let folder = folder();
    let path = |name: &str| folder.path().join(name);
    let tap = fs::read(path("game.tap")).unwrap();
    let files = [
        ("OLD.TAP", tap.clone()),
        ("OLD.POK", POK.into()),
        ("beside.zip", zip(&[("a.tap", &tap)])),
        ("beside.pok", POK.into()),
        (
            "within.zip",
            zip(&[("a.tap", &tap), ("lives.pok", POK.as_bytes())]),
        ),
        (
            "both.zip",
            zip(&[("b.tap", &tap), ("a.pok", b"?"), ("b.pok", POK.as_bytes())]),
        ),
    ];
    for (name, bytes) in files {
        fs::write(path(name), bytes).unwrap();
    }
    for name in ["OLD.TAP", "beside.zip", "within.zip", "both.zip"] {
        let mut player = start(path(name), &choosing(&["1"])).unwrap();
        assert_eq!(bytes_after(&mut player, 200), [0, 54, 55], "{name}");
    }
    fs::write(path("game.pok"), "Ninfinite\nZ 8 oops").unwrap();
    let complaint = start(path("game.tap"), &choosing(&["1"])).unwrap_err();
    assert!(complaint.to_string().contains("game.pok"), "{complaint}");
}
