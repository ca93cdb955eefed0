//! The +2A, +3 and Pentagons: their ROMs, and the files that hold them.

use crate::session::capture;
use std::{fs, sync::Arc};
use zedex_core::{
    Console, Keys, Machine, Model, Page,
    controls::Buttons,
    roms,
    screen_text::ScreenText,
    session::{File, Notice, Options, Profile, Roms, Session, Wanted},
    snapshot::{Format, Snapshot, SnapshotError},
    state::State,
};
use zedex_tests::{Desk, plus3_rom, tapes::basic_file};

const LATER: [Model; 4] = [
    Model::Plus2A,
    Model::Plus3,
    Model::Pentagon,
    Model::Pentagon512,
];
const COUNTING: &str = "10 LET n=0\n20 LET n=n+1: PRINT AT 0,0;\"n=\";n: GO TO 20";

fn on(model: Model) -> Options {
    let mut options = Options::default();
    options.model = Some(model);
    options
}

fn open(name: &str, bytes: &[u8], options: &Options, roms: &Roms) -> Result<Session, String> {
    let file = File::open(name, Wanted::default(), &(name, bytes)).map_err(|it| it.to_string())?;
    let session = Session::open_with(Some(&file), options, &Profile::default(), roms);
    let mut session = session.map_err(|it| it.to_string())?;
    session.finish_opening();
    Ok(session)
}

fn found() -> Roms {
    zedex_tools::roms::find()
}

fn text_after(frames: u32, session: &mut Session) -> String {
    for _ in 0..frames {
        session.hold_keys(Keys::NONE);
        session.run_frame(&mut ()).unwrap();
    }
    ScreenText::read(session.machine(), None).to_string()
}

fn written(machine: &Machine, format: Format) -> Result<Vec<u8>, SnapshotError> {
    let mut file = Vec::new();
    let outcome = machine.snapshot().write(format, &mut |it| file.extend(it));
    outcome.map(|()| file)
}

#[test]
fn what_is_missing_is_named_and_a_profile_does_not_lock_a_game_out() {
    let (tape, rom) = (basic_file(COUNTING), plus3_rom());
    let mut roms = Roms::default();
    roms.advice = "go and get them".into();
    assert!(roms.offer(&rom[..0x4000]) && roms.offer(&rom[0x8000..0xC000]));
    let refusal = open("a.tap", &tape, &on(Model::Plus3), &roms).unwrap_err();
    assert!(
        refusal.ends_with("no plus3-1.rom or plus3-3.rom; go and get them"),
        "{refusal}"
    );

    let mut profile = Profile::default();
    profile.options = on(Model::Plus2A);
    let mut session = Session::open_with(None, &Options::default(), &profile, &roms).unwrap();
    assert!(matches!(&session.take_notices()[..], [Notice::Warning(it)] if it.contains("plus3-1")));
    session.set_options(profile.options);
    assert!(session.roms_mut().offer(&rom));
    session.reset();
    assert_eq!(
        (session.machine().model(), session.machine().rom()),
        (Model::Plus2A, &rom[..])
    );
}

#[test]
fn a_program_away_from_the_checkout_finds_roms_of_any_name_in_each_folder() {
    let desk = Desk::of("sh");
    let program = zedex_tests::program_path("zedex-headless");
    fs::copy(program, desk.path("zedex-headless")).unwrap();
    let run = || {
        let mut command = std::process::Command::new(desk.path("zedex-headless"));
        command.args("capture --model +2a --frames 200 --text".split(' '));
        command
            .env("HOME", desk.path(""))
            .env_remove("XDG_CONFIG_HOME");
        let output = command
            .env("ZEDEX_ROMS", desk.path("named"))
            .output()
            .unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    let (said, is_installed) = (
        run(),
        fs::exists("/usr/share/spectrum-roms/plus3-0.rom").unwrap(),
    );
    let is_explained = ["plus3-0.rom", "make roms", "ZEDEX_ROMS"]
        .iter()
        .all(|it| said.contains(it));
    assert_eq!(is_explained, !is_installed, "{said}");
    for folder in [
        "named",
        ".config/zedex",
        ".config/zedex/roms",
        ".spectrum-roms",
    ] {
        let file = format!("{folder}/All four.BIN");
        fs::create_dir_all(desk.path(folder)).unwrap();
        desk.write(&file, plus3_rom());
        assert!(run().contains("+3 BASIC"), "{folder}");
        fs::remove_file(desk.path(&file)).unwrap();
    }
}

#[test]
fn a_listing_is_typed_into_the_basic_of_each() {
    for model in LATER {
        let session = Session::open_with(None, &on(model), &Profile::default(), &found());
        let mut session = session.unwrap();
        session.enter_basic();
        session
            .type_text("10 PRINT \"six\";6*7\nRUN\nPRINT 111*3\n")
            .unwrap();
        let text = text_after(700, &mut session);
        assert!(
            text.contains("333") && !session.is_typing(),
            "{model}\n{text}"
        );
    }
}

#[test]
fn a_tag_in_a_tapes_name_chooses_the_model() {
    for (name, model) in [
        ("Demo (1997)(Us)(Pentagon).tap", Model::Pentagon),
        ("Game [+2A].tap", Model::Plus2A),
        ("Pentagon (1985).tap", Model::Spectrum48),
    ] {
        let session = open(name, &basic_file(COUNTING), &Options::default(), &found());
        assert_eq!(session.unwrap().machine().model(), model);
    }
}

#[test]
fn each_goes_on_from_its_snapshots_states_and_recordings() {
    let (roms, automatic) = (found(), Options::default());
    for model in LATER {
        let mut console =
            Console::of(open("a.tap", &basic_file(COUNTING), &on(model), &roms).unwrap());
        text_after(60, console.session_mut());
        let mut files = vec![("a.state", console.session().state())];
        files.push(("a.szx", written(console.machine(), Format::Szx).unwrap()));
        files.extend(written(console.machine(), Format::Z80).map(|it| ("a.z80", it)));
        assert_eq!(files.len(), if model == Model::Pentagon512 { 2 } else { 3 });
        console.start_recording();
        (0..40).for_each(|_| _ = console.play_frame([Buttons::NONE; 2]));
        console.end_recording();
        files.push(("a.rzx", console.take_recorded().remove(0).bytes));
        let expected = text_after(0, console.session_mut());
        assert!(expected.starts_with("n="), "{model}\n{expected}");
        for (name, bytes) in files {
            let mut session = open(name, &bytes, &automatic, &roms).unwrap();
            assert_eq!(session.machine().model(), model);
            assert_eq!(text_after(40, &mut session), expected, "{model} {name}");
        }
    }
}

#[test]
fn a_format_holds_the_paging_or_says_that_it_cannot() {
    let machine = |model| Box::new(Machine::new(model, roms::for_model(model)).unwrap());
    let (mut all_ram, mut in_dos, mut large) = (
        machine(Model::Plus3),
        machine(Model::Pentagon),
        machine(Model::Pentagon512),
    );
    all_ram.set_plus3_paging(0x07);
    in_dos.set_dos_paged(true);
    large.set_paging(0xC7);
    large.poke(0xC000, 31);
    for (machine, holding) in [
        (all_ram, &[Format::Z80, Format::Szx][..]),
        (in_dos, &[Format::Sna, Format::Szx]),
        (large, &[Format::Szx]),
    ] {
        for format in [Format::Sna, Format::Z80Version2, Format::Z80, Format::Szx] {
            let file = written(&machine, format);
            if !holding.contains(&format) {
                assert_eq!(file, Err(SnapshotError::NeedsSzx(format)));
                continue;
            }
            let mut other = machine.clone();
            other.reset();
            other
                .load_snapshot(&Snapshot::parse(&file.unwrap()).unwrap())
                .unwrap();
            let seen = |it: &Machine| [0, 0xC000].map(|at| (it.page_at(at), it.peek(at)));
            assert_eq!(seen(&other), seen(&machine));
        }
    }
}

#[test]
fn a_z80_files_rom_pages_are_used_before_or_after_its_ram() {
    let (automatic, none) = (Options::default(), Roms::default());
    for (model, number, start) in [
        (Model::Spectrum48, 0, 0),
        (Model::Spectrum128, 0, 0x4000),
        (Model::Spectrum128, 2, 0),
    ] {
        let mut rom = roms::for_model(model).to_vec();
        let z80 = written(&Machine::new(model, &rom).unwrap(), Format::Z80).unwrap();
        rom[start + 0x1539..][..4].copy_from_slice(b"Mine");
        let page = [&[0xFF, 0xFF, number], &rom[start..][..0x4000]].concat();
        for at in [86, z80.len()] {
            let file = [&z80[..at], &page, &z80[at..]].concat();
            let session = open("a.z80", &file, &automatic, &none).unwrap();
            assert!(session.machine().rom() == rom, "{model} {number} {at}");
            assert!(session.left_out_of(Format::Z80)[0].contains("the ROM"));
            assert!(session.left_out_of(Format::Szx).is_empty());
        }
    }
}

#[test]
fn an_szxs_own_rom_is_used_and_stays_in_its_states() {
    let mut rom = roms::for_model(Model::Spectrum48).to_vec();
    let plain = written(&Machine::new(Model::Spectrum48, &rom).unwrap(), Format::Szx).unwrap();
    assert_eq!(Snapshot::parse(&plain).unwrap().rom(), None);
    rom[0x1539..][..4].copy_from_slice(b"Mine");
    let szx = written(&Machine::new(Model::Spectrum48, &rom).unwrap(), Format::Szx).unwrap();
    let (automatic, none) = (Options::default(), Roms::default());
    let mut session = open("a.szx", &szx, &automatic, &none).unwrap();
    assert!(text_after(150, &mut session).contains("Mine"));

    let state = session.state();
    assert_eq!(
        open("a.state", &state, &automatic, &none)
            .unwrap()
            .machine()
            .rom(),
        rom
    );
    let mut other = open("a.szx", &plain, &automatic, &none).unwrap();
    other.load_state(&State::parse(&state).unwrap()).unwrap();
    assert_eq!(other.machine().rom(), rom);

    let at = szx.windows(4).position(|it| it == b"ROM\0").unwrap();
    let mut damaged = szx.clone();
    damaged[at + 14] ^= 0xFF;
    assert!(
        open("a.szx", &damaged, &automatic, &none)
            .unwrap_err()
            .contains("its ROM")
    );
}

#[test]
fn a_users_dos_is_preferred_and_survives_another_model() {
    let mut roms = Roms::default();
    roms.dos = Some(Arc::new([0xAB; 0x4000]));
    let tape = basic_file(COUNTING);
    let mut session = open("a.tap", &tape, &on(Model::Pentagon), &roms).unwrap();
    let pentagon = session.state();
    let small = open("a.tap", &tape, &on(Model::Spectrum48), &roms)
        .unwrap()
        .state();
    for state in [small, pentagon] {
        session.load_state(&State::parse(&state).unwrap()).unwrap();
    }
    let machine = session.machine_mut();
    machine.set_dos_paged(true);
    assert_eq!(
        (machine.page_at(0), machine.peek(0)),
        (Some(Page::Dos), 0xAB)
    );
}

#[test]
fn a_note_names_each_add_on_that_a_snapshot_leaves_out() {
    let desk = capture();
    for (name, left_out) in [("a.state", 0), ("a.szx", 1), ("a.z80", 2), ("a.sna", 3)] {
        let (_, said) = desk.ends(
            0,
            &format!("--with turbosound,ulaplus,ay --frames 99 -o {name}"),
        );
        let is_named =
            ["turbosound", "ulaplus", "ay"].map(|it| said.contains(&format!(" {it} add-on")));
        assert_eq!(
            is_named,
            [0, 1, 2].map(|it| it < left_out),
            "{name}: {said}"
        );
    }
}
