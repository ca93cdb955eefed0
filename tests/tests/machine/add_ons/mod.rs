//! Each add-on: what it does, what fits it, and what does not.

mod ay;
mod dac;
mod fuller;
mod mouse;
mod saving;
mod turbo_sound;
mod ula_plus;

use crate::machine::rig::{QUIET, Rig};
use zedex_core::{AddOn, AddOns, Model, Voice};

const TONE: [(u8, u8); 3] = [(0, 200), (7, 0x3E), (8, 15)];
const AY_PORTS: [u16; 2] = [0xFFFD, 0xBFFD];

/// Every add-on is there for the asking.
fn offered(model: Model) -> Rig {
    let mut rig = Rig::new(model, QUIET, &[]);
    rig.fit(|hardware| hardware.automatic = AddOns::ALL);
    rig
}

fn with(add_on: AddOn) -> Rig {
    let mut rig = Rig::on_48k(QUIET, &[]);
    rig.fit(|hardware| hardware.add_ons = add_on.into());
    rig
}

/// Writes each value to its register, through a port for each.
fn write_registers(rig: &mut Rig, [select, data]: [u16; 2], writes: &[(u8, u8)]) {
    for &(register, value) in writes {
        rig.output(select, register);
        rig.output(data, value);
    }
}

fn play_tone(rig: &mut Rig) {
    write_registers(rig, AY_PORTS, &TONE);
}

fn is_heard(rig: &mut Rig) -> bool {
    rig.run_frames(20);
    rig.tv.samples.clear();
    rig.run_frames(1);
    (rig.tv.samples.iter()).any(|[left, _]| left.abs() > 1000)
}

/// The frequency of one voice's square wave, over the next second. The rig does not move.
fn pitch(rig: &Rig, voice: Voice) -> usize {
    let (mut machine, mut tv) = (rig.machine.clone(), rig.tv.clone());
    let mut sound = machine.sound();
    sound.solo = Some(voice);
    machine.set_sound(sound);
    (0..70).for_each(|_| machine.run_frame(&mut tv));
    let second = &tv.samples[tv.samples.len() - 48_000..];
    let rises = |pair: &&[[i16; 2]]| pair[0][0] < 500 && pair[1][0] >= 500;
    second.windows(2).filter(rises).count()
}

#[test]
fn writing_and_reading_every_port_fits_nothing() {
    // LD BC,0; loop: LD A,n; OUT (C),A; IN A,(C); INC BC; LD A,B; OR C; JR NZ,loop
    for value in [0x47, 0xFE, 0xFF] {
        let sweep = [
            0x01, 0, 0, 0x3E, value, 0xED, 0x79, 0xED, 0x78, 0x03, 0x78, 0xB1, 0x20, 0xF5,
        ];
        let (mut rig, mut bare) = (offered(Model::Spectrum48), Rig::on_48k(QUIET, &sweep));
        rig.jump_to(0x8000, &sweep);
        rig.run_frames(70);
        bare.run_frames(70);
        assert!(rig.machine.registers().halted);
        assert_eq!(rig.machine.add_ons(), AddOns::NONE, "{value:X}");
        assert!(rig.tv == bare.tv && rig.machine.registers() == bare.machine.registers());
    }
}

#[test]
fn a_reset_unplugs_what_the_last_program_was_given() {
    let mut rig = offered(Model::Spectrum48);
    rig.fit(|hardware| hardware.add_ons = AddOn::Covox.into());
    play_tone(&mut rig);
    rig.input(0xFBDF);
    rig.machine.set_palette(&[1; 64]);
    let used = AddOn::Ay | AddOn::Mouse | AddOn::UlaPlus;
    assert_eq!(rig.machine.add_ons(), used | AddOn::Covox);
    rig.machine.reset();
    assert_eq!(rig.machine.add_ons(), AddOn::Covox.into());
    assert_eq!(rig.machine.palette(), None);
}
