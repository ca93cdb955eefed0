use super::{TONE, is_heard, offered, ula_plus, write_registers};
use crate::machine::rig::{QUIET, Rig};
use zedex_core::{
    AddOn, AddOns, Model, Until,
    picture::{Area, FrameBuffer},
    snapshot::{Format, Snapshot},
};

/// Uses every add-on, again and again, with values that change.
fn busy() -> Rig {
    // LD BC,port; LD A,value; OUT (C),A, and the same with a count in D for the value.
    let fixed =
        |port: u16, value| [&[1], &port.to_le_bytes()[..], &[0x3E, value, 0xED, 0x79]].concat();
    let counted = |port: u16| [&[1], &port.to_le_bytes()[..], &[0x14, 0xED, 0x51]].concat();
    let mut code = [fixed(0xBF3B, 64), fixed(0xFF3B, 1), fixed(0xBF3B, 8)].concat();
    for chip in [0xFE, 0xFF] {
        code.extend([fixed(0xFFFD, chip), fixed(0xFFFD, 8), counted(0xBFFD)].concat());
        code.extend([0xFF3B, 0x00FB, 0x00DF].map(counted).concat());
    }
    code.extend([fixed(0x003F, 9), counted(0x005F)].concat());
    // LD BC,0xFBDF; IN E,(C); JP 0x8000
    code.extend([0x01, 0xDF, 0xFB, 0xED, 0x58, 0xC3, 0x00, 0x80]);
    let mut rig = offered(Model::Spectrum48);
    rig.fit(|hardware| hardware.add_ons = AddOn::SpecDrum.into());
    rig.machine.run(Until::TStates(14_000), &mut (), &mut ());
    rig.jump_to(0x8000, &code);
    rig.machine.move_mouse(5, 6);
    rig
}

#[test]
fn a_state_from_any_step_goes_on_exactly() {
    let (mut whole, mut stepped) = (busy(), busy());
    let screens = &mut [Area::FULL; 2].map(FrameBuffer::new);
    for _ in 0..250 {
        stepped.machine.run(Until::Step, &mut screens[1], &mut ());
        let state = stepped.state();
        stepped = Rig::on_48k(QUIET, &[]);
        stepped.load_state(&state).unwrap();
    }
    for (rig, screen) in [&mut whole, &mut stepped].into_iter().zip(&mut *screens) {
        rig.machine.run_frame(screen);
        rig.run_frames(1);
    }
    assert_eq!(whole.machine.add_ons(), AddOns::ALL);
    assert!(screens[0] == screens[1] && whole.tv == stepped.tv);
    assert!(whole.state() == stepped.state());
}

#[test]
fn a_state_has_no_chunk_for_what_is_not_used() {
    let length = |rig: Rig| rig.state().len();
    assert_eq!(
        length(offered(Model::Spectrum48)),
        length(Rig::on_48k(QUIET, &[]))
    );
}

fn through(format: Format, rig: &Rig) -> Rig {
    let (mut file, mut copy) = (Vec::new(), Rig::on_48k(QUIET, &[]));
    let out = &mut |bytes: &[u8]| file.extend_from_slice(bytes);
    rig.machine.snapshot().write(format, out).unwrap();
    (copy.machine.load_snapshot(&Snapshot::parse(&file).unwrap())).unwrap();
    copy
}

#[test]
fn an_szx_holds_all_but_a_second_ay_and_a_z80_the_fuller_box() {
    let mut rig = offered(Model::Spectrum48);
    rig.fit(|hardware| hardware.add_ons = AddOn::Covox | AddOn::SpecDrum | AddOn::Mouse);
    write_registers(&mut rig, [0x3F, 0x5F], &TONE);
    write_registers(&mut rig, ula_plus::PORTS, &[(64, 1), (63, 200)]);
    rig.output(0x00FB, 10);
    rig.output(0x00DF, 250);
    let (saved, mut szx) = (rig.machine.snapshot().add_ons, through(Format::Szx, &rig));
    assert_eq!((saved.covox, saved.specdrum), (Some(10), Some(250)));
    assert_eq!(szx.machine.snapshot().add_ons, saved);
    assert_eq!(szx.machine.add_ons(), rig.machine.add_ons());
    assert_eq!([0xFF3B, 0x003F].map(|port| szx.input(port)), [200, 15]);
    assert!(szx.machine.palette().is_some() && is_heard(&mut szx));

    let mut z80 = through(Format::Z80, &rig);
    assert_eq!(z80.machine.add_ons(), AddOn::Fuller.into());
    assert!(is_heard(&mut z80));
}
