//! What a program writes to its disk.

use zedex_core::{
    Console, Key, Keys, Model,
    controls::Buttons,
    disk::{Disk, Format, trdos},
    picture::Area,
    session::{History, Options, Session},
    state::State,
};
use zedex_tests::{
    Television, as_fuse_shows,
    disks::{Saved::*, counting_disk, disk_command, disk_image},
    fuse_pictures, zip,
};

use super::{capture, open, run_until, text};

fn image(session: &Session) -> Vec<u8> {
    session.disk().unwrap().export().unwrap().1
}

/// A program that saves a file for each key that it is given.
fn saver() -> Session {
    let save = disk_command(Format::Trd, "SAVE a$ CODE 0,1");
    let program = format!(
        "10 PRINT \"READY\"\n20 LET a$=INKEY$: IF a$=\"\" THEN GO TO 20\n30 {save}\n40 GO TO 20"
    );
    let disk = disk_image(Format::Trd, &[(b"boot", Program(&program))]);
    let mut session = open("a.trd", &disk, &Options::default());
    run_until(&mut session, "READY");
    session
}

fn press(session: &mut Session, key: Key) {
    for frame in 0..50 {
        session.hold_keys(if frame < 2 { key.into() } else { Keys::NONE });
        session.run_frame(&mut ()).unwrap();
    }
}

fn files(session: &Session) -> usize {
    trdos::catalogue(session.disk().unwrap()).len()
}

#[test]
fn a_program_that_is_saved_to_each_kind_of_disk_loads_after_a_restart() {
    for &format in Format::ALL {
        let (desk, blank, ending) = (capture(), disk_image(format, &[]), format.extension());
        let typed = match format {
            Format::Dsk => r#"10 print "KEPT"\nsave "mine"\n"#,
            _ => r#"RETURN\n10 PRINT "KEPT"\nRANDOMIZE USR 15619:REM:s"mine"\n"#,
        };
        desk.write("blank", &blank);
        desk.ok(&format!(
            "blank --type '0:{typed}' --frames 700 --save-disk copy.{ending}"
        ));
        assert_eq!(desk.read("blank"), blank);
        let copy = desk.read(&format!("copy.{ending}"));
        assert_eq!(Disk::parse(&copy).unwrap().format(), format);
        run_until(&mut open("copy", &copy, &Options::default()), "KEPT");
    }
}

#[test]
fn fuse_starts_a_dsk_that_the_rom_has_written_to() {
    let desk = capture();
    desk.write("a.dsk", counting_disk(Format::Dsk));
    desk.ok("a.dsk --frames 100 --save-disk b.dsk");
    let mut session = open("b.dsk", &desk.read("b.dsk"), &Options::default());
    run_until(&mut session, "VISIT 2");
    let mut tv = Television::default();
    session.machine_mut().redraw();
    session.run_frame(&mut tv).unwrap();
    let theirs = fuse_pictures(&desk.path(""), Model::Plus3, &["b.dsk"], 900, 1);
    assert!(theirs[0] == as_fuse_shows(tv.crop(Area::NORMAL)));
}

#[test]
fn a_run_that_loses_changes_says_so_and_one_that_makes_none_writes_nothing() {
    let desk = capture();
    desk.write("a.trd", counting_disk(Format::Trd));
    let (_, warning) = desk.ends(0, "a.trd --frames 100");
    assert!(
        warning.lines().count() == 1 && warning.contains("--save-disk"),
        "{warning}"
    );
    desk.write("a.lua", "zx.open('a.trd'):run{ frames = 100 }");
    let lab = desk.command("zedex-headless lab a.lua").output().unwrap();
    assert_eq!(String::from_utf8(lab.stderr).unwrap(), warning);

    desk.write(
        "b.trd",
        disk_image(Format::Trd, &[(b"boot", Program("10 REM"))]),
    );
    desk.ok("b.trd --frames 100 --save-disk c.trd");
    assert!(!desk.path("c.trd").exists());
}

#[test]
fn a_copy_that_would_replace_the_image_or_cannot_hold_it_is_refused_at_once() {
    let desk = capture();
    desk.write("a.dsk", counting_disk(Format::Dsk));
    desk.write("a.m3u", "a.dsk");
    for (arguments, cause) in [
        ("a.dsk --save-disk ./a.dsk", "never changed"),
        ("a.m3u --save-disk a.dsk", "never changed"),
        ("--disk a.dsk --save-disk a.dsk", "never changed"),
        ("a.dsk --save-disk b.trd", "does not fit the TRD format"),
        ("a.dsk --save-disk b.img", "must end in .dsk"),
    ] {
        let error = desk.fails(&format!("{arguments} --frames 100"));
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(desk.read("a.dsk"), counting_disk(Format::Dsk));
}

#[test]
fn a_state_and_a_rewind_have_the_disk_as_it_was() {
    let (mut session, mut history, mut moments) = (saver(), History::default(), Vec::new());
    for key in [Key::A, Key::B, Key::C] {
        history.keep(&session);
        moments.push((session.state(), image(&session)));
        press(&mut session, key);
    }
    assert_eq!(files(&session), 4);
    for (state, disk) in &moments {
        let mut later = session.clone();
        later.eject_disk();
        later.load_state(&State::parse(state).unwrap()).unwrap();
        assert!(image(&later) == *disk);
        assert!(image(&open("a.state", state, &Options::default())) == *disk);
    }
    session.insert_blank_disk();
    while let Some((_, disk)) = moments.pop() {
        assert!(history.step_back(&mut session) && image(&session) == disk);
    }
}

#[test]
fn frames_that_are_only_tried_change_no_disk() {
    let mut console = Console::of(saver());
    console.machine_mut().set_keys(Key::A);
    console.run_ahead(50);
    let session = console.session_mut();
    session.machine_mut().set_keys(Keys::NONE);
    session.find_controls_now();
    assert_eq!((files(session), session.take_disk_written()), (1, false));
    press(session, Key::A);
    assert_eq!((files(session), session.take_disk_written()), (2, true));
}

#[test]
fn the_search_for_a_way_in_has_the_disk() {
    let load = disk_command(Format::Trd, "RUN \"game\"");
    let menu =
        format!("10 PRINT \"PRESS S TO START\"\n20 IF INKEY$<>\"s\" THEN GO TO 20\n30 {load}");
    let game = "10 LET x=15\n20 LET k=IN 31: LET x=x+(k=1 AND x<29)-(k=2 AND x>0)\n30 PRINT AT 10,x;\" # \": GO TO 20";
    let desk = capture();
    let files = [(&b"boot"[..], Program(&menu)), (b"game", Program(game))];
    desk.write("a.trd", disk_image(Format::Trd, &files));
    assert!(desk.ok("a.trd --play --frames 10 --text").contains('#'));
}

#[test]
fn changes_wait_for_their_own_disk() {
    let mut first = saver();
    first.insert_blank_disk();
    press(&mut first, Key::A);
    let mut second = saver();
    second.restore_disk_changes(&first.disk_changes());
    assert_eq!(second.disk_programs(), ["boot"]);
    second.insert_blank_disk();
    assert_eq!((files(&second), image(&second)), (1, image(&first)));

    let changes = first.disk_changes();
    second.restore_disk_changes(&changes[..changes.len() - 1]);
    assert!(second.take_notices()[0].to_string().contains("damaged"));
}

#[test]
fn a_recording_replays_the_loading_and_needs_no_disk() {
    for format in [Format::Dsk, Format::Trd] {
        let mut options = Options::default();
        options.loading = Some(zedex_core::Loading::Real);
        let mut console = Console::of(open("a", &counting_disk(format), &options));
        console.start_recording();
        (0..450).for_each(|_| _ = console.play_frame([Buttons::NONE; 2]));
        assert!(text(console.session()).contains("VISIT 1"));
        console.end_recording();
        let rzx = Vec::from_iter(console.take_recorded().into_iter().flat_map(|it| it.bytes));
        run_until(&mut open("a.rzx", &rzx, &Options::default()), "VISIT 1");
    }
}

#[test]
fn a_snapshot_says_that_it_lacks_the_disk_and_goes_on_when_given_it() {
    for format in [Format::Dsk, Format::Trd] {
        let load = disk_command(format, "LOAD \"NEXT\"");
        let first = format!("10 PAUSE 300\n20 {load}");
        let files = [
            (&b"FIRST"[..], Program(&first)),
            (b"NEXT", Program("10 PRINT \"GOT IT\"")),
        ];
        let desk = capture();
        desk.write("a", disk_image(format, &files));
        let (_, note) = desk.ends(0, "a --select 1 --frames 50 -o a.szx");
        assert!(note.contains("does not hold the disk"), "{note}");
        let (_, warning) = desk.ends(0, "a.szx --frames 500");
        assert!(warning.contains("--disk"), "{warning}");
        assert!(
            desk.ok("a.szx --disk a --frames 500 --text")
                .contains("GOT IT"),
            "{format}"
        );
    }
}

#[test]
fn two_blank_disks_of_one_program_are_two_disks() {
    let blank = trdos::blank().to_bytes(Format::Trd).unwrap();
    let members = [
        ("a.trd", &image(&saver())[..]),
        ("b.trd", &blank),
        ("c.trd", &blank),
    ];
    let mut session = open("a.zip", &zip(&members), &Options::default());
    run_until(&mut session, "READY");
    session.change_side(Some(2));
    press(&mut session, Key::A);
    let state = session.state();
    assert_eq!(files(&open("a.state", &state, &Options::default())), 1);
    session.change_side(Some(1));
    assert_eq!(files(&session), 0);
    session.load_state(&State::parse(&state).unwrap()).unwrap();
    assert_eq!((session.disk_side(), files(&session)), (Some(2), 1));
}
