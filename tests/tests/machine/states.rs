//! Save states of earlier and later releases, and the time in a restored machine.

use crate::machine::rig::{QUIET, Rig};
use std::fs;
use zedex_core::{
    AddOns, Key, Model, Until,
    snapshot::Snapshot,
    state::{StateError, write_chunk},
};
use zedex_tests::project;

fn with_every_option() -> Rig {
    let mut rig = Rig::on_48k(QUIET, &[]);
    rig.fit(|it| (it.automatic, it.keep_playing, it.invert_tape) = (AddOns::ALL, true, true));
    rig.machine.set_keys(Key::Fire2 | Key::Fire3);
    rig.output(0xFFFD, 0);
    rig.output(0xBFFD, 1);
    rig
}

#[test]
fn a_state_keeps_every_option() {
    let (original, mut copy) = (with_every_option(), Rig::on_48k(0, &[]));
    copy.load_state(&original.state()).unwrap();
    assert_eq!(copy.machine.hardware(), original.machine.hardware());
    assert!(copy.machine.has_ay());
    assert_eq!(copy.input(0x001F), 0x60);
}

#[test]
fn what_an_older_state_lacks_is_off_whatever_the_machine_had() {
    let old = fs::read(project().join("tests/compat/0.1/beeping-48k.state")).unwrap();
    let (mut fitted, mut plain) = (with_every_option(), Rig::on_48k(0, &[]));
    fitted.load_state(&old).unwrap();
    plain.load_state(&old).unwrap();
    let hardware = fitted.machine.hardware();
    assert!(!(hardware.keep_playing || hardware.invert_tape));
    assert_eq!(hardware.automatic, AddOns::NONE);
    assert!(!fitted.machine.has_ay());
    assert!(fitted.state() == plain.state());
}

#[test]
fn an_unknown_chunk_is_ignored_unless_it_is_marked() {
    let load_with = |tag: &[u8; 4]| {
        let mut rig = Rig::on_48k(QUIET, &[]);
        let mut state = rig.state();
        write_chunk(*tag, &[1, 2], &mut |bytes| state.extend_from_slice(bytes));
        rig.load_state(&state)
    };
    assert_eq!([b"DISK", b"!own"].map(load_with), [Ok(()); 2]);
    let error = load_with(b"!FDC").unwrap_err();
    assert!(matches!(error, StateError::UnknownChunk(_)));
    assert!(error.to_string().contains("!FDC chunk needs a later Zedex"));
}

#[test]
fn a_snapshot_never_turns_the_time_back() {
    for (before, after) in [(50_000, 100), (100, 50_000), (QUIET, QUIET), (69_887, 0)] {
        let mut rig = Rig::on_48k(before, &[0; 4]);
        rig.machine.run(Until::Step, &mut (), &mut ());
        let mut snapshot = Snapshot::new(Model::Spectrum48);
        snapshot.frame_t_state = after;
        let time = rig.machine.t_states();
        rig.machine.load_snapshot(&snapshot).unwrap();
        assert_eq!(rig.machine.frame_t_state(), after);
        let step = rig.machine.t_states().checked_sub(time);
        assert!(step.is_some_and(|step| step < 69_888), "{before} {after}");
    }
}
