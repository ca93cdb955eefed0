use super::{offered, with, write_registers};
use crate::machine::rig::Rig;
use zedex_core::{
    AddOn, AddOns, Model, Until,
    picture::{Area, FrameBuffer, WIDTH},
};

pub const PORTS: [u16; 2] = [0xBF3B, 0xFF3B];
const ON: (u8, u8) = (64, 1);
const BLACK: [u8; 3] = [0; 3];
/// `GGGRRRBB`, and what that looks like.
const ORANGE: (u8, [u8; 3]) = (0x7C, [0xFF, 0x6D, 0]);
const NAVY: (u8, [u8; 3]) = (0x01, [0, 0, 0x6D]);

/// `x` and `y` count from the corner of the paper.
fn at(screen: &FrameBuffer, x: isize, y: isize) -> [u8; 3] {
    screen.colours()[((48 + y) * WIDTH as isize + 48 + x) as usize]
}

#[test]
fn flash_and_bright_choose_a_group_and_nothing_flashes() {
    let mut rig = offered(Model::Spectrum48);
    rig.poke(0x4000, &[0xF0]);
    rig.poke(0x5800, &[0x80 | 5 << 3 | 2]);
    rig.output(0x00FE, 3);
    let entries = [(32 + 2, ORANGE.0), (32 + 8 + 5, NAVY.0), (8 + 3, 0xFF), ON];
    write_registers(&mut rig, PORTS, &entries);
    assert_eq!(rig.input(0xFF3B), 1);
    let mut screen = FrameBuffer::new(Area::FULL);
    for _ in 0..2 {
        (0..16).for_each(|_| rig.machine.run_frame(&mut screen));
        let colours = [(3, 0), (4, 0), (-1, 0)].map(|(x, y)| at(&screen, x, y));
        assert_eq!(colours, [ORANGE.1, NAVY.1, [0xFF; 3]]);
    }
    write_registers(&mut rig, PORTS, &[(64, 3)]);
    rig.machine.run_frame(&mut screen);
    assert_eq!(at(&screen, 3, 0), [ORANGE.0; 3]);
    write_registers(&mut rig, PORTS, &[(64, 0)]);
    rig.machine.run_frame(&mut screen);
    assert!(!screen.has_own_colours());
    assert_eq!(at(&screen, -1, 0), [0xD7, 0, 0xD7]);
}

#[test]
fn a_change_shows_from_where_the_beam_is_as_the_borders_does() {
    // The first pixel of the tenth line above the paper that differs from its first.
    let edge = |set_up: &[(u8, u8)], port: u16, value: u8| {
        let (mut rig, mut screen) = (with(AddOn::UlaPlus), FrameBuffer::new(Area::FULL));
        write_registers(&mut rig, PORTS, set_up);
        let until = Until::TStates(14_336 - 10 * 224 + 50);
        rig.machine.run(until, &mut screen, &mut ());
        rig.jump_to(0x8000, &[0xED, 0x79]);
        rig.set(|registers| (registers.bc, registers.af) = (port, u16::from(value) << 8));
        rig.machine.run_frame(&mut screen);
        assert_eq!([at(&screen, 300, -11), at(&screen, -48, -10)], [BLACK; 2]);
        let line = &screen.colours()[38 * WIDTH..][..WIDTH];
        (line.iter().position(|&it| it != BLACK), at(&screen, 0, -9))
    };
    let (border, _) = edge(&[], 0x00FE, 1);
    assert!(border.is_some());
    assert_eq!(edge(&[ON, (8, 0)], 0xFF3B, NAVY.0), (border, NAVY.1));
    assert_eq!(edge(&[(8, NAVY.0), (64, 0)], 0xFF3B, 1), (border, NAVY.1));
}

#[test]
fn its_ports_are_held_up_as_the_ulas_are_once_it_is_fitted() {
    let length = |add_ons: AddOns, port| {
        let mut rig = Rig::on_48k(14_335 - 8, &[0xED, 0x78]);
        rig.fit(|hardware| hardware.add_ons = add_ons);
        rig.set(|registers| registers.bc = port);
        rig.step()
    };
    let ports = [0xBFFE, 0xBF3B, 0xFF3B, 0xFE3B];
    assert_eq!(ports.map(|it| length(AddOns::NONE, it)), [17, 12, 12, 12]);
    let fitted = AddOn::UlaPlus.into();
    assert_eq!(ports.map(|it| length(fitted, it)), [17, 17, 17, 12]);
}

#[test]
fn only_its_register_port_fits_it() {
    let mut rig = offered(Model::Spectrum48);
    for (port, value) in [(0xFF3B, 1), (0xBF3B, 0xBF), (0x403B, 64), (0xBF3F, 64)] {
        rig.output(port, value);
    }
    assert_eq!(
        (rig.input(0xFF3B), rig.machine.add_ons()),
        (0xFF, AddOns::NONE)
    );
    write_registers(&mut rig, PORTS, &[(5, 77)]);
    assert_eq!((rig.input(0xFF3B), rig.machine.palette()), (77, None));
}
