//! Files, options, tapes, cheats and memory, through the libretro calls.

use crate::{
    demo,
    frontend::{DOWN, LEFT, RIGHT, Retro, SEEN, SHIFT, START, UP, key},
};
use std::fs;
use zedex_core::{Model, Transport, snapshot::Format};
use zedex_libretro::{abi, retro_cheat_reset, retro_reset};
use zedex_tests::{Desk, fixture};

fn shows_demo(retro: &Retro) -> bool {
    demo::counter_in(&retro.run(50, &[]).pixels) == demo::counter(0)
}

#[test]
fn every_tape_and_snapshot_format_starts_by_itself() {
    let retro = Retro::with_demo();
    let (machine, state) = (retro.machine(), retro.save());
    let mut files = vec![("scr", machine.screen().to_vec()), ("state", state)];
    for format in [Format::Sna, Format::Z80, Format::Szx] {
        let mut file = Vec::new();
        let out = &mut |bytes: &[u8]| file.extend_from_slice(bytes);
        machine.snapshot().write(format, out).unwrap();
        files.push((format.extension(), file));
    }
    let converter = Desk::of("zedex-tape convert demo.tap");
    converter.write("demo.tap", demo::tape());
    for extension in ["tzx", "pzx", "csw"] {
        converter.ok(&format!("out.{extension}"));
        files.push((extension, converter.read(&format!("out.{extension}"))));
    }
    let [_, extensions] = retro.version_and_extensions();
    for (extension, bytes) in files {
        assert!(extensions.split('|').any(|it| it == extension));
        assert!(
            retro.load(&format!("game.{extension}"), &bytes),
            "{extension}"
        );
        assert!(shows_demo(&retro), "{extension}");
    }
}

#[test]
fn the_info_file_agrees_with_the_library() {
    let info = include_str!("../../../libretro/zedex_libretro.info");
    let [version, extensions] = Retro::new().version_and_extensions();
    assert!(info.contains(&format!("display_version = \"{version}\"")));
    assert!(info.contains(&format!("supported_extensions = \"{extensions}\"")));
}

#[test]
fn bad_content_is_refused_by_name_and_changes_nothing() {
    let retro = Retro::with_demo();
    let before = retro.save();
    let zip = fs::read(fixture("odd-files/with-readme.zip")).unwrap();
    for (name, bytes, why) in [
        ("empty.tap", &b""[..], "the file is empty"),
        ("short.sna", &[1; 20_000], ""),
        (
            "silent.tzx",
            b"ZXTape!\x1A\x01\x14",
            "the tape has no sound",
        ),
        ("cut.state", &before[..5000], "the save state is cut short"),
        ("game.zip", &zip[..100], "the zip is damaged"),
        (
            "lives.pok",
            b"NLives\nZ 8 35136 0 53\nY\n",
            "this is a POK file",
        ),
        ("empty.m3u", b"# nothing\n", "a playlist names"),
    ] {
        assert!(!retro.load(name, bytes), "{name}");
        let message = retro.last_message();
        assert!(message.starts_with(&format!("{name}: {why}")), "{message}");
        assert!(retro.save() == before);
    }
}

/// Frontends keep these in their users' files.
#[test]
fn options_keep_their_keys_and_defaults() {
    let _retro = Retro::in_basic();
    let defaults = "model=auto load=fast border=normal stereo=mono keyboard=us issue2=disabled \
        late_timing=disabled snow=enabled kempston=enabled player1_scheme=kempston \
        player2_scheme=sinclair2 player1_east=ENTER player1_west=SPACE player1_north=0 \
        player1_l1=1 player1_r1=2 player1_l2=CAPS player1_r2=SYM player1_l3=Y player1_r3=N";
    for (key, default) in defaults.split(' ').map(|it| it.split_once('=').unwrap()) {
        let offer = SEEN.with_borrow(|seen| seen.offered[&format!("zedex_{key}")].clone());
        assert!(offer.contains(&format!("; {default}|")), "{offer}");
    }
}

#[test]
fn options_take_effect_at_once_and_the_model_at_a_restart() {
    let retro = Retro::with_demo();
    SEEN.with_borrow(|seen| {
        assert_eq!(seen.offered["zedex_load"], "Loading; fast|real");
        assert_eq!(
            seen.offered["zedex_model"],
            "Model (restart); auto|16k|48k|128k|plus2a|plus3|pentagon|pentagon512"
        );
    });
    retro.set_option("zedex_border", "full");
    retro.set_option("zedex_issue2", "enabled");
    retro.set_option("zedex_model", "128k");
    assert_eq!(retro.run(1, &[]).pixels.len(), 352 * 296);
    assert!(retro.machine().hardware().issue_2);
    assert_eq!(retro.machine().model(), Model::Spectrum48);

    retro.set_option("zedex_border", "normal");
    retro_reset();
    assert!(shows_demo(&retro));
    assert_eq!(retro.with_ram(|ram| ram.len()), 128 << 10);
    let told = SEEN.with_borrow(|seen| seen.new_av_info.unwrap());
    assert_eq!(format!("{:.2}", told.fps), "50.02");

    retro.set_option("zedex_load", "real");
    retro_reset();
    assert!(!shows_demo(&retro));
    assert_eq!(retro.machine().transport(), Transport::Following);
}

#[test]
fn start_and_the_directions_work_the_deck_and_not_the_game() {
    let retro = Retro::with_demo();
    let (x, last) = (retro.peek("player_x"), retro.machine().tape_block() + 1);
    for (button, expected) in [
        (DOWN, "ready at block 1"),
        (RIGHT, "ready at block 2"),
        (LEFT, "ready at block 1"),
        (UP, "playing at block 1"),
        (UP, "paused at block 1"),
    ] {
        retro.tap(&[START, button]);
        assert_eq!(retro.last_message(), format!("Tape {expected} of {last}"));
    }
    assert_eq!(retro.peek("player_x"), x);
}

fn type_load(retro: &Retro) {
    for keys in [
        &[key('j')][..],
        &[SHIFT, key('\'')],
        &[SHIFT, key('\'')],
        &[key('\r')],
    ] {
        retro.tap(keys);
    }
    retro.run(100, &[]);
}

#[test]
fn a_tape_can_be_added_and_a_bad_one_is_refused() {
    let retro = Retro::in_basic();
    retro.desk.write("side-b.tap", demo::tape());
    retro.desk.write("notes.txt", "no tape");
    let disks = retro.disks();
    assert!((disks.set_eject_state)(true) && (disks.add_image_index)());
    assert!(!retro.replace_tape(0, "notes.txt") && !retro.replace_tape(0, "missing.tap"));
    assert!(!retro.replace_tape(1, "side-b.tap"));
    assert!(retro.replace_tape(0, "side-b.tap"));
    assert!((disks.set_image_index)(0) && (disks.set_eject_state)(false));
    type_load(&retro);
    assert!(shows_demo(&retro));
}

#[test]
fn a_playlist_starts_its_first_tape_and_a_state_remembers_which_is_in() {
    let retro = Retro::new();
    retro.desk.write("a.tap", demo::tape());
    retro.desk.write(
        "b.tap",
        fs::read(fixture("odd-files/screen-only.tap")).unwrap(),
    );
    assert!(retro.load("game.m3u", b"# sides\r\na.tap\r\nb.tap\r\n"));
    assert!(shows_demo(&retro));
    let (disks, with_a) = (retro.disks(), retro.save());
    assert_eq!((disks.get_num_images)(), 2);
    assert!(!(disks.set_image_index)(1));
    assert!((disks.set_eject_state)(true) && (disks.set_image_index)(1));
    assert!((disks.set_eject_state)(false));
    retro.tap(&[START, DOWN]);
    assert_eq!(retro.last_message(), "Tape ready at block 1 of 2");
    assert!(retro.restore(&with_a));
    assert_eq!((disks.get_image_index)(), 0);
}

/// `SAVE "x"`, which is waiting for a key.
fn about_to_save() -> Retro {
    let retro = Retro::in_basic();
    let quote = [SHIFT, key('\'')];
    for keys in [&[key('s')][..], &quote, &[key('x')], &quote, &[key('\r')]] {
        retro.tap(keys);
    }
    retro
}

#[track_caller]
fn assert_saved_once(retro: &Retro) {
    let tape = retro.desk.read("zedex.saved.tap");
    assert_eq!(&tape[..6], b"\x13\0\0\0x ");
    assert_eq!(tape.len(), 21 + 4);
}

#[test]
fn a_save_is_written_once_though_its_frames_are_run_twice() {
    let retro = about_to_save();
    let at_prompt = retro.save();
    for _ in 0..2 {
        assert!(retro.restore(&at_prompt));
        retro.tap(&[key('y')]);
        retro.run(100, &[]);
    }
    assert_saved_once(&retro);
}

#[test]
fn a_save_in_frames_that_run_ahead_takes_back_is_not_written() {
    let retro = about_to_save();
    let at_prompt = retro.save();
    retro.run(4, &[key('y')]);
    assert!(retro.restore(&at_prompt));
    retro.run(3, &[]);
    retro.tap(&[key('y')]);
    retro.run(50, &[]);
    zedex_libretro::retro_unload_game();
    assert_saved_once(&retro);
}

#[test]
fn the_second_instance_of_run_ahead_writes_no_save() {
    let retro = about_to_save();
    SEEN.with_borrow_mut(|seen| seen.audio_video = Some(1 | abi::HARD_DISABLE_AUDIO));
    retro.tap(&[key('y')]);
    retro.run(100, &[]);
    assert!(retro.text().contains("0 OK") && retro.desk.names("").is_empty());
}

#[test]
fn a_cheat_holds_its_bytes_until_it_is_taken_back() {
    let retro = Retro::with_demo();
    let (x, y) = (demo::symbol("player_x"), demo::symbol("player_y"));
    let place = || [retro.peek("player_x"), retro.peek("player_y")];
    let before = place();
    for code in [
        format!("{x},16+{y},8"),
        format!("poke {x}, 16: POKE {y},8"),
        format!("M 8 {x} 16 0\\nZ 8 {y} 8 0"),
    ] {
        retro.cheat(0, true, &code);
        retro.run(5, &[]);
        assert_eq!(place(), [16, 8], "{code}");
        retro_cheat_reset();
        assert_eq!(place(), before);
    }
    retro.cheat(3, true, &format!("{x},16"));
    retro.run(30, &[RIGHT]);
    assert!(retro.peek("player_x") < 24);
    retro.cheat(3, false, "");
    retro.run(30, &[RIGHT]);
    assert!(retro.peek("player_x") > 40);

    for bad in ["", "lives", "70000,0", "40000,256", "9,40000,0", "40000,0+"] {
        retro.cheat(1, true, &format!("{bad}+1"));
        assert!(retro.last_message().starts_with("The cheat"), "{bad}");
    }
}

#[test]
fn what_the_frontend_writes_to_memory_is_saved_and_shown() {
    let retro = Retro::in_basic();
    let address = retro.with_ram(|ram| {
        assert_eq!(ram.len(), 48 << 10);
        ram[0x1800] = 2 << 3;
        ram.as_ptr()
    });
    assert_eq!(retro.machine().peek(0x5800), 2 << 3);
    assert_eq!(retro.run(1, &[]).pixels[24 * demo::WIDTH + 32], 0xD7_0000);
    retro_reset();
    assert_eq!(
        retro.with_ram(|ram| (ram.as_ptr(), ram[0x1800])),
        (address, 0)
    );
}
