use super::{offered, with};
use crate::machine::rig::Rig;
use zedex_core::{
    AddOn, AddOns, Key, Model, MouseButtons,
    controls::{Button, Buttons, Mouse},
};

fn read(rig: &mut Rig) -> [u8; 3] {
    [0xFBDF, 0xFFDF, 0xFADF].map(|port| rig.input(port))
}

#[test]
fn the_mouse_answers_from_the_first_read_and_its_counters_wrap() {
    let mut rig = offered(Model::Spectrum48);
    assert_eq!(read(&mut rig), [128, 96, 0xFF]);
    rig.machine.move_mouse(127, 100);
    rig.machine.move_mouse(3, 0);
    rig.machine
        .set_mouse_buttons(MouseButtons::new(true, false));
    assert_eq!(read(&mut rig), [2, 252, 0xFD]);
    rig.machine
        .set_mouse_buttons(MouseButtons::new(false, true));
    rig.machine.set_keys(Key::Fire);
    assert_eq!([0xFADF, 0xFB1F].map(|port| rig.input(port)), [0xFE, 0x10]);
}

#[test]
fn a_program_that_reads_y_first_sees_no_jump() {
    let mut rig = offered(Model::Spectrum48);
    let first = rig.input(0xFFDF);
    assert_eq!(rig.machine.add_ons(), AddOns::NONE);
    assert_eq!(read(&mut rig), [128, first, 0xFF]);
}

#[test]
fn a_stick_that_is_read_at_its_port_with_any_high_byte_is_no_mouse() {
    let mut rig = offered(Model::Spectrum48);
    for high in (0..=255).rev().chain(0..=255).chain([0xFF; 50]) {
        assert_eq!(rig.input(high << 8 | 0xDF), 0xFF);
    }
    assert_eq!(rig.machine.add_ons(), AddOns::NONE);
    (0..8).for_each(|_| _ = read(&mut rig));
    assert_eq!(rig.machine.add_ons(), AddOn::Mouse.into());
}

#[test]
fn a_long_move_is_spread_over_frames_and_its_short_click_comes_at_the_end() {
    let (mut rig, mut mouse) = (with(AddOn::Mouse), Mouse::default());
    mouse.move_by(100 * Mouse::PIXEL, Mouse::PIXEL / 2);
    mouse.move_by(0, Mouse::PIXEL / 2);
    mouse.hold(MouseButtons::new(true, false));
    mouse.hold(MouseButtons::NONE);
    let frames = [(); 6].map(|()| {
        mouse.frame(&mut rig.machine);
        read(&mut rig)
    });
    assert_eq!(frames.map(|it| it[0]), [168, 208, 228, 228, 228, 228]);
    assert_eq!(frames.map(|it| it[1]), [95; 6]);
    assert_eq!(frames.map(|it| !it[2]), [0, 0, 2, 2, 2, 0]);
}

#[test]
fn the_right_stick_moves_it_and_has_the_buttons_until_a_direction_is_pressed() {
    let (mut rig, mut mouse) = (with(AddOn::Mouse), Mouse::default());
    let south = Buttons::from(Button::South);
    let mut frame = |stick: [i16; 2], held| {
        mouse.lean(stick[0], stick[1]);
        let left = mouse.take_buttons(held, &rig.machine);
        mouse.frame(&mut rig.machine);
        (read(&mut rig), left)
    };
    assert_eq!(frame([4000, -4000], south), ([128, 96, 0xFF], south));
    assert_eq!(
        frame([i16::MAX, i16::MIN], south),
        ([133, 101, 0xFD], Buttons::NONE)
    );
    assert_eq!(frame([0, 0], Button::L1.into()).0, [133, 101, 0xFE]);
    let steering = south | Button::Up;
    assert_eq!(frame([0, 0], steering), ([133, 101, 0xFF], steering));
}

#[test]
fn a_machine_without_one_keeps_its_buttons_and_its_state() {
    let (mut rig, mut mouse) = (offered(Model::Spectrum48), Mouse::default());
    let before = rig.state();
    mouse.lean(i16::MAX, 0);
    mouse.move_by(1000, 1000);
    let south = Buttons::from(Button::South);
    assert_eq!(mouse.take_buttons(south, &rig.machine), south);
    mouse.frame(&mut rig.machine);
    assert!(rig.state() == before);
}
