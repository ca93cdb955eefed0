//! An AY on a machine that was sold without one.

use super::{TONE, is_heard, offered, play_tone};
use crate::machine::rig::{QUIET, Rig};
use zedex_core::{
    AddOns, Model,
    snapshot::{Format, Snapshot},
};

#[test]
fn the_ay_is_fitted_at_the_first_write_to_a_register() {
    for model in [Model::Spectrum48, Model::Spectrum128] {
        let mut rig = offered(model);
        assert_eq!(rig.machine.has_ay(), model == Model::Spectrum128);
        play_tone(&mut rig);
        assert_eq!(rig.input(0xFFFD), 15);
        assert!(is_heard(&mut rig));
        rig.fit(|hardware| hardware.automatic = AddOns::NONE);
        assert_eq!(is_heard(&mut rig), model == Model::Spectrum128);
    }
}

#[test]
fn stray_writes_to_the_ports_do_not_fit_the_ay() {
    for writes in [
        [(0xBFFD, 8), (0xBFFD, 15)],
        [(0xFFFD, 8), (0x7FFD, 15)],
        [(0xFFFD, 0xFF), (0xBFFD, 15)],
        [(0xFFFC, 8), (0xBFFC, 7)],
        [(0xFFF1, 8), (0xBFF1, 15)],
    ] {
        let mut rig = offered(Model::Spectrum48);
        for (port, value) in writes {
            rig.output(port, value);
        }
        assert_eq!(rig.input(0xFFFD), 0xFF, "{writes:X?}");
        assert_eq!(rig.machine.snapshot().ay, None, "{writes:X?}");
    }
}

#[test]
fn the_ay_goes_into_a_snapshot_and_comes_out_sounding() {
    let mut original = offered(Model::Spectrum48);
    play_tone(&mut original);
    for format in [Format::Z80, Format::Szx] {
        let mut file = Vec::new();
        let snapshot = original.machine.snapshot();
        (snapshot.write(format, &mut |bytes| file.extend_from_slice(bytes))).unwrap();
        let mut rig = Rig::on_48k(QUIET, &[]);
        let parsed = Snapshot::parse(&file).unwrap();
        rig.machine.load_snapshot(&parsed).unwrap();
        assert_eq!(rig.machine.snapshot().ay, snapshot.ay);
        assert!(is_heard(&mut rig));

        let plain = Rig::on_48k(QUIET, &[]);
        let without = plain.machine.snapshot();
        rig.machine.load_snapshot(&without).unwrap();
        assert!(!rig.machine.has_ay() && !is_heard(&mut rig));
    }
}

#[test]
fn another_emulators_48k_snapshot_with_an_ay_is_heard() {
    let file = std::fs::read(zedex_tests::fixture("faults/files/melodik48.z80")).unwrap();
    let mut rig = Rig::on_48k(QUIET, &[]);
    rig.machine
        .load_snapshot(&Snapshot::parse(&file).unwrap())
        .unwrap();
    assert!(is_heard(&mut rig));
}

#[test]
fn a_state_holds_the_ay_at_each_step_of_its_fitting() {
    let mut rig = offered(Model::Spectrum48);
    for (register, value) in TONE {
        for (port, value) in [(0xFFFD, register), (0xBFFD, value)] {
            let mut next = Rig::on_48k(QUIET, &[]);
            next.load_state(&rig.state()).unwrap();
            rig = next;
            rig.output(port, value);
        }
    }
    assert_eq!(rig.machine.snapshot().ay.unwrap().values[0], 200);
    assert!(is_heard(&mut rig));
}
