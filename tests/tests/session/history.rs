//! Rewinding.

use crate::session::{open, run};
use zedex_core::{
    Key, Model,
    session::{Cheat, History, Options, Profile, Session},
};
use zedex_tests::tapes::basic_file;

fn demo() -> Session {
    let mut session = open("demo.tap", zedex_games::DEMO.tape, &Profile::default());
    run(&mut session, 100);
    session
}

#[test]
fn every_moment_comes_back_exactly_across_a_change_of_model_and_of_tape() {
    let (mut session, mut history, mut states) = (demo(), History::default(), Vec::new());
    for moment in 0..30 {
        history.keep(&session);
        states.push(session.state());
        session
            .machine_mut()
            .set_keys([Key::Left, Key::Fire][moment % 2]);
        match moment {
            10 => session.insert_tape("b.tap", &basic_file("10 REM")),
            20 => {
                let mut options = Options::default();
                options.model = Some(Model::Spectrum128);
                session.set_options(options);
                session.reset();
            }
            _ => {}
        }
        run(&mut session, 7);
    }
    assert_eq!(session.machine().model(), Model::Spectrum128);
    while let Some(state) = states.pop() {
        assert!(history.step_back(&mut session));
        assert!(session.state() == state, "moment {}", states.len());
    }
    assert!(!history.step_back(&mut session));
}

#[test]
fn rewind_reaches_back_ten_minutes_and_no_further() {
    let mut session = open("a.scr", &[0; 6912], &Profile::default());
    let mut history = History::default();
    for _ in 0..31_000 {
        history.before_frame(&session);
        run(&mut session, 1);
    }
    let end = session.machine().t_states();
    while history.step_back(&mut session) {}
    assert_eq!((end - session.machine().t_states()) / 3_500_000, 601);
}

#[test]
fn going_back_leaves_each_cheat_as_the_player_has_it_now() {
    let (mut session, mut history) = (demo(), History::default());
    let [first, second] = ["60000,7", "60001,9"].map(|code| {
        let mut cheat = Cheat::from_code(code).unwrap();
        cheat.is_held = false;
        session.cheats_mut().add(cheat)
    });
    session.turn_cheat_on(first, 0);
    history.keep(&session);
    session.turn_cheat_off(first);
    session.turn_cheat_on(second, 0);
    history.step_back(&mut session);
    assert_eq!([60000, 60001].map(|at| session.machine().peek(at)), [0, 9]);
}
