use super::{TONE, offered, pitch, with, write_registers};
use zedex_core::{AddOn, AddOns, Key, Model, Voice};

const PORTS: [u16; 2] = [0x123F, 0x345F];

#[test]
fn its_ay_is_fitted_at_a_write_to_a_register_and_has_a_slower_clock() {
    let mut rig = offered(Model::Spectrum48);
    write_registers(&mut rig, PORTS, &TONE);
    assert_eq!(rig.machine.add_ons(), AddOn::Fuller.into());
    assert_eq!([0x003F, 0xFFFD].map(|port| rig.input(port)), [15, 0xFF]);
    assert_eq!(rig.machine.ay_hz() / 10_000, 164);
    assert!(pitch(&rig, Voice::AyA).abs_diff(1_647_059 / 16 / 200) <= 1);
}

#[test]
fn stray_writes_fit_nothing_and_never_reach_a_models_own_ay() {
    let mut rig = offered(Model::Spectrum48);
    rig.output(0x005F, 15);
    write_registers(&mut rig, PORTS, &[(0x80, 1)]);
    assert_eq!(rig.machine.add_ons(), AddOns::NONE);
    let mut rig = offered(Model::Spectrum128);
    write_registers(&mut rig, PORTS, &TONE);
    assert_eq!(rig.machine.snapshot().ay.unwrap().values, [0; 16]);
}

#[test]
fn its_stick_is_low_when_pushed_and_needs_no_fitting() {
    for mut rig in [with(AddOn::Fuller), offered(Model::Spectrum48)] {
        let fitted = rig.machine.add_ons();
        let values = [Key::Up, Key::Down, Key::Left, Key::Right, Key::Fire, Key::A].map(|key| {
            rig.machine.set_keys(key);
            rig.input(0x007F)
        });
        assert_eq!(values, [0xFE, 0xFD, 0xFB, 0xF7, 0x7F, 0xFF]);
        assert_eq!(rig.machine.add_ons(), fitted);
    }
}
