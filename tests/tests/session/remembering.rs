//! What a profile keeps for next time.

use crate::session::{open, run};
use zedex_core::{
    Model,
    kind::Kind,
    session::{File, Options, Profile, Session, Switch},
    snapshot::{Format, Snapshot},
};
use zedex_tests::{Desk, project, tapes::basic_file};

const POK: &[u8] = b"NAmmo\nZ 8 40001 7 0\nNLives\nZ 8 40000 256 0\nY\n";

#[test]
fn a_games_cheats_and_its_model_are_remembered() {
    let (tape, pok) = (
        basic_file("10 PAUSE 0"),
        File::new("a.pok", POK.into(), Kind::Pokes),
    );
    let mut profile = Profile::default();
    let mut first = open("a.tap", &tape, &profile);
    first.cheats_mut().offer_file(&pok).unwrap();
    first.turn_cheat_on(1, 9);
    first.finish_opening();
    assert!(first.update_profile(&mut profile) && !first.update_profile(&mut profile));
    assert_eq!(profile.choice.unwrap().model, Model::Spectrum48);

    let (profile, _) = Profile::parse(&profile.to_string()).unwrap();
    let mut second = open("a.tap", &tape, &profile);
    second.cheats_mut().offer_file(&pok).unwrap();
    run(&mut second, 100);
    assert_eq!(second.machine().peek(40000), 9);
    let cheats = second.cheats();
    assert_eq!(
        (cheats.all().len(), cheats.value(0), cheats.value(1)),
        (2, None, Some(9))
    );
}

#[test]
fn a_profiles_model_counts_only_where_it_fits_and_a_flags_must() {
    let snapshot = |model| {
        let mut bytes = Vec::new();
        let out = &mut |piece: &[u8]| bytes.extend_from_slice(piece);
        Snapshot::new(model).write(Format::Z80, out).unwrap();
        File::new("a.z80", bytes, Kind::Snapshot)
    };
    let [small, big] = [Model::Spectrum48, Model::Spectrum128];
    for (own, chosen) in [(small, big), (big, small)] {
        let (file, mut profile) = (snapshot(own), Profile::default());
        profile.options.model = Some(chosen);
        let by_profile = Session::open(Some(&file), &Options::default(), &profile, None);
        assert_eq!(by_profile.unwrap().machine().model(), big);
        let by_flag = Session::open(Some(&file), &profile.options, &Profile::default(), None);
        assert_eq!(by_flag.is_ok(), chosen == big);
    }
}

#[test]
fn our_games_bring_sound_profiles() {
    for game in zedex_games::ALL {
        let (profile, ignored) = Profile::parse(game.profile).unwrap();
        assert!(
            profile.mappings[0].is_some() && ignored.is_empty(),
            "{}",
            game.name
        );
    }
}

#[test]
fn every_switch_is_a_flag_an_option_of_the_lab_and_in_the_manual() {
    let help = Desk::of("zedex-headless capture").ok("--help");
    let lab = Desk::of("zedex-headless lab");
    let annotations = lab.ok("--annotations");
    let manual = std::fs::read_to_string(project().join("docs/capture.md")).unwrap();
    for switch in Switch::ALL {
        let (name, flag) = (switch.name, switch.name.replace('_', "-"));
        let has_flag = |text: &str| {
            ["--", "--no-"]
                .iter()
                .any(|it| text.contains(&format!("{it}{flag}")))
        };
        assert!(has_flag(&help) && has_flag(&manual), "{name}");
        assert!(annotations.contains(&format!("@field {name}?")), "{name}");
        lab.write("a.lua", format!("zx.open(nil, {{ {name} = {{}} }})"));
        assert!(
            lab.fails("a.lua").contains(&format!("{name} must be")),
            "{name}"
        );
    }
}
