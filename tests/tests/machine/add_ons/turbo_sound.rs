use super::{AY_PORTS, TONE, offered, pitch, play_tone, with, write_registers};
use crate::machine::rig::Rig;
use zedex_core::{AddOn, Model, Voice};

const HIGH_TONE: [(u8, u8); 3] = [(0, 100), (7, 0x3E), (8, 15)];

fn play_on(rig: &mut Rig, chip: u8, tone: &[(u8, u8)]) {
    rig.output(0xFFFD, chip);
    write_registers(rig, AY_PORTS, tone);
}

#[test]
fn each_chip_plays_its_own_note_whichever_is_written_first() {
    let parts = [(0xFF, TONE), (0xFE, HIGH_TONE)];
    for order in [[0, 1], [1, 0]] {
        let [small, large] = [Model::Spectrum48, Model::Spectrum128].map(offered);
        for mut rig in [with(AddOn::TurboSound), small, large] {
            for (chip, tone) in order.map(|index| parts[index]) {
                play_on(&mut rig, chip, &tone);
            }
            let low = rig.machine.ay_hz() as usize / 16 / 200;
            assert!(pitch(&rig, Voice::AyA).abs_diff(low) <= 1, "{order:?}");
            assert!(pitch(&rig, Voice::Ay2A).abs_diff(2 * low) <= 2, "{order:?}");
        }
    }
}

#[test]
fn each_chip_keeps_its_own_selected_register() {
    let mut rig = with(AddOn::TurboSound);
    play_on(&mut rig, 0xFE, &[(2, 22)]);
    play_on(&mut rig, 0xFF, &[(4, 44)]);
    let values = [0xFE, 0xFF].map(|chip| {
        rig.output(0xFFFD, chip);
        rig.input(0xFFFD)
    });
    assert_eq!(values, [22, 44]);
}

#[test]
fn either_number_alone_only_leaves_no_register_chosen() {
    for number in [0xFF, 0xFE] {
        let mut rig = offered(Model::Spectrum128);
        play_tone(&mut rig);
        for _ in 0..2 {
            rig.output(0xFFFD, number);
            rig.output(0xBFFD, 3);
            assert_eq!(rig.input(0xFFFD), 0xFF);
            write_registers(&mut rig, AY_PORTS, &[(0, 100)]);
        }
        assert_eq!(rig.machine.second_ay(), None);
        let values = rig.machine.snapshot().ay.unwrap().values;
        assert_eq!([values[0], values[8]], [100, 15]);
    }
}

#[test]
fn a_test_of_every_register_number_fits_no_second_chip() {
    let mut rig = offered(Model::Spectrum128);
    for number in (0..=255).chain((0..=255).rev()).chain(0..16) {
        write_registers(&mut rig, AY_PORTS, &[(number, 1)]);
    }
    assert_eq!(rig.machine.second_ay(), None);
}
