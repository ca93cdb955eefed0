//! The search for controls names the keys that steer, and tells play from menus.

use std::iter;
use zedex_core::{
    Key::{self, *},
    Keys, Model,
    controls::{ControlSearch, Findings, Situation},
    roms,
};
use zedex_tests::{
    Loaded,
    small_games::{COLUMN, KEMPSTON, QAOP, Screen, SmallGame, Twist},
    tapes::basic_file,
};

pub fn roles(findings: &Findings) -> [Option<Key>; 5] {
    [
        findings.left,
        findings.right,
        findings.up,
        findings.down,
        findings.fire,
    ]
}

fn started(game: &SmallGame) -> Loaded {
    let mut loaded = Loaded::new(&game.tape());
    loaded.hold(Keys::NONE, 30);
    loaded
}

fn at(screen: Screen) -> Findings {
    started(&SmallGame::new(&[screen], QAOP)).controls()
}

#[track_caller]
fn assert_is_found(game: &SmallGame) -> Findings {
    let findings = started(game).controls();
    assert_eq!(
        (findings.situation, roles(&findings)),
        (Situation::Play, game.controls)
    );
    findings
}

#[test]
fn each_stick_and_the_usual_keys_are_found() {
    for controls in [
        KEMPSTON,
        QAOP,
        [Digit6, Digit7, Digit9, Digit8, Digit0],
        [Digit1, Digit2, Digit4, Digit3, Digit5],
        [Digit5, Digit8, Digit7, Digit6, Digit0],
    ] {
        let findings = assert_is_found(&SmallGame::new(&[], controls));
        assert_eq!(findings.live, Keys::from_iter(controls));
    }
}

#[test]
fn keys_that_fit_no_scheme_or_defy_one_are_told_by_what_they_move() {
    for controls in [
        [H, Digit2, V, U, Caps],
        [P, O, A, Q, G],
        [Q, A, O, P, Enter],
        [Space, M, Z, X, O],
        [Digit7, Digit6, Digit0, Digit9, Digit8],
    ] {
        assert_is_found(&SmallGame::new(&[], controls));
    }
}

#[test]
fn a_player_in_a_corner_is_moved_out_of_it() {
    for start in [[0, 0], [0, 23], [31, 23]] {
        assert_is_found(&SmallGame {
            start,
            ..SmallGame::new(&[], [K, F, X, Digit9, T])
        });
    }
}

#[test]
fn a_control_that_the_game_lacks_is_none() {
    for controls in [
        [Some(O), Some(P), None, None, Some(Space)],
        [Some(Left), Some(Right), None, None, Some(Fire)],
        [Some(Z), Some(X), Some(K), Some(M), None],
        [None, None, Some(Q), Some(A), Some(Space)],
    ] {
        assert_is_found(&SmallGame {
            controls,
            ..SmallGame::new(&[], QAOP)
        });
    }
}

fn twisted(twist: Twist, controls: [Key; 5]) -> SmallGame {
    SmallGame {
        twist: Some(twist),
        ..SmallGame::new(&[], controls)
    }
}

#[test]
fn two_players_keys_are_not_mixed() {
    let (first, second) = ([Z, X, Q, A, C], [O, P, I, J]);
    let found = roles(&started(&twisted(Twist::Rival(second), first)).controls());
    assert!(
        found == first.map(Some) || found[..4] == second.map(Some),
        "{found:?}"
    );
}

#[test]
fn up_is_forward_for_a_player_who_turns_whichever_way_that_is() {
    let mut game = twisted(Twist::Turning, [Z, X, A, A, Q]);
    game.controls[3] = None;
    assert_eq!(roles(&started(&game).controls()), game.controls);
}

#[test]
fn a_fire_that_needs_a_direction_is_found() {
    assert_is_found(&twisted(Twist::FireOnTheMove, KEMPSTON));
}

#[test]
fn keys_that_do_nothing_yet_are_told_by_where_the_game_keeps_them() {
    assert_is_found(&twisted(Twist::Gathered, [K, F, X, Digit9, T]));
}

#[test]
fn a_direction_that_leads_to_death_is_still_that_direction() {
    for controls in [QAOP, [Digit6, Digit7, Digit9, Digit8, Digit0]] {
        assert_is_found(&twisted(Twist::Brink, controls));
    }
}

#[test]
fn other_keys_are_spare_unless_they_quit() {
    for screens in [&[][..], &[Screen::AnyKey]] {
        let game = SmallGame {
            quit: Some(Space),
            pause: Some(H),
            extra: Some(B),
            ..SmallGame::new(screens, QAOP)
        };
        let findings = started(&game)
            .hold(Enter, 5)
            .hold(Keys::NONE, 20)
            .controls();
        assert_eq!(roles(&findings), game.controls);
        assert_eq!(findings.spare, [B, H]);
        assert!(findings.live.contains(Space));
    }
}

#[test]
fn a_menu_has_just_its_own_keys() {
    for (screen, live) in [
        (Screen::Letters, I | S),
        (Screen::Numbers, Digit0 | Digit1 | Digit3),
    ] {
        let findings = at(screen);
        assert_eq!((findings.situation, findings.live), (Situation::Menu, live));
        assert_eq!(roles(&findings), [None; 5]);
    }
}

#[test]
fn a_cursor_is_steered_but_is_not_play() {
    for (screen, keys) in [
        (Screen::Cursor, [None, None, Some(Q), Some(A), Some(Enter)]),
        (
            Screen::Icons,
            [Some(Left), Some(Right), None, None, Some(Fire)],
        ),
    ] {
        let findings = at(screen);
        assert_eq!(
            (findings.situation, roles(&findings)),
            (Situation::Menu, keys)
        );
    }
}

#[test]
fn a_title_and_a_demo_take_any_key() {
    assert_eq!(at(Screen::AnyKey).situation, Situation::AnyKey);
    let demo = started(&SmallGame::new(&[Screen::Demo], QAOP))
        .hold(Keys::NONE, 130)
        .controls();
    assert_eq!(demo.situation, Situation::AnyKey);
}

#[test]
fn a_program_that_wants_no_key_is_deaf() {
    let findings = Loaded::new(&basic_file("10 GO TO 10"))
        .hold(Keys::NONE, 30)
        .controls();
    assert_eq!(
        (findings.situation, findings.live),
        (Situation::NoKeys, Keys::NONE)
    );
}

#[test]
fn a_game_in_basic_is_steered() {
    let tape = basic_file(
        "10 LET x=15: LET y=10\n\
         20 LET k$=INKEY$: LET a=x+(k$=\"x\")-(k$=\"z\"): LET b=y+(k$=\"m\")-(k$=\"k\")\n\
         30 IF a<>x OR b<>y THEN PRINT AT y,x;\" \"\n\
         40 LET x=a: LET y=b: PRINT AT y,x;\"A\": GO TO 20",
    );
    let findings = Loaded::new(&tape).hold(Keys::NONE, 30).controls();
    assert_eq!(
        (findings.situation, roles(&findings)),
        (Situation::Play, [Some(Z), Some(X), Some(K), Some(M), None])
    );
}

#[test]
fn basic_and_the_menu_of_the_128k_are_not_play() {
    for model in [Model::Spectrum48, Model::Spectrum128] {
        let machine = zedex_core::Machine::new(model, roms::for_model(model)).unwrap();
        let findings = Loaded {
            machine: machine.into(),
            tape: [].into(),
        }
        .hold(Keys::NONE, 200)
        .controls();
        assert_ne!(findings.situation, Situation::Play, "{model}");
    }
}

#[test]
fn a_held_key_changes_no_answer_and_a_clone_keeps_in_step() {
    let mut loaded = started(&SmallGame::new(&[], QAOP));
    let expected = loaded.controls();
    loaded.machine.set_keys(P);
    let mut search = ControlSearch::new(&loaded.machine, loaded.tape.clone());
    assert!((0..20).all(|_| search.advance().is_none()));
    let mut clone = search.clone();
    let answers = iter::repeat_with(|| (search.advance(), clone.advance()));
    let first = answers
        .take(10_000)
        .find(|answers| *answers != (None, None));
    assert_eq!(first, Some((Some(expected.clone()), Some(expected))));
    assert_eq!(loaded.machine.peek(COLUMN), 15);
}
