use super::state_with;
use crate::Dac;
use std::f64::consts::{PI, TAU};
use zedex_core::{
    Console, Device, Host, Machine, Model, Until, Voice, Voices, controls::Buttons, state::State,
};

const RATE_HZ: f64 = 48_000.0;
/// Each half of the wave lasts 292 T-states, so that its harmonics soon pass half the rate.
const TONE_HZ: f64 = 3_500_000.0 / (2.0 * 292.0);

#[derive(Default, PartialEq)]
struct Ear(Vec<[i16; 2]>);

impl Host for Ear {
    fn audio(&mut self, stereo: &[[i16; 2]]) {
        self.0.extend_from_slice(stereo);
    }
}

/// A ROM that turns these bits of a port on and off, on a model that never makes it wait.
fn playing(port: u8, bits: u8) -> Box<Machine> {
    // XOR A; loop: OUT (port),A; XOR bits; LD B,20; DJNZ $; JR loop
    let code = [
        0xAF, 0xD3, port, 0xEE, bits, 0x06, 20, 0x10, 0xFE, 0x18, 0xF6,
    ];
    let mut rom = [0; 0x8000];
    rom[..code.len()].copy_from_slice(&code);
    Box::new(Machine::new(Model::Pentagon, &rom).unwrap())
}

fn heard(machine: &mut Machine, device: &mut impl Device, frames: usize) -> Ear {
    let mut ear = Ear::default();
    for _ in 0..frames {
        machine.run_with(Until::FrameEnd, &mut ear, &mut (), device);
    }
    ear
}

/// The amplitude at one frequency, in the last 8192 samples.
fn amplitude(ear: &Ear, hz: f64) -> f64 {
    let samples = ear.0.last_chunk::<8192>().unwrap().iter().enumerate();
    let (sine, cosine) = samples.fold((0.0, 0.0), |sums, (at, &[sample, _])| {
        let value = f64::from(sample) * (PI * at as f64 / 8192.0).sin().powi(4);
        let (sine, cosine) = (TAU * hz * at as f64 / RATE_HZ).sin_cos();
        (sums.0 + value * sine, sums.1 + value * cosine)
    });
    sine.hypot(cosine)
}

/// The loudest of the harmonics that fold back below 20 kHz, in decibels from the tone.
fn worst_alias(ear: &Ear) -> f64 {
    let harmonics = (5..100)
        .step_by(2)
        .map(|number| f64::from(number) * TONE_HZ);
    let folded = harmonics.map(|hz| (hz - RATE_HZ * (hz / RATE_HZ).round()).abs());
    let is_apart = |hz: &f64| *hz < 20_000.0 && (hz + 30.0) % TONE_HZ > 60.0;
    let worst = (folded.filter(is_apart).map(|hz| amplitude(ear, hz))).fold(0.0, f64::max);
    20.0 * (worst / amplitude(ear, TONE_HZ)).log10()
}

#[test]
fn its_tone_is_as_clean_as_the_beepers() {
    let beeper = worst_alias(&heard(&mut playing(0xFE, 0x18), &mut (), 30));
    let dac = worst_alias(&heard(
        &mut playing(Dac::PORT, 0xFA),
        &mut Dac::default(),
        30,
    ));
    println!("worst alias: {beeper:.1} dB from the beeper, {dac:.1} dB from the DAC");
    assert!(dac < -80.0 && dac < beeper + 1.0);
}

#[test]
fn it_has_a_stem_of_its_own_in_a_console() {
    let loudest = [None, Some(Voice::Device0), Some(Voice::Beeper)].map(|solo| {
        let mut console = Console::new(playing(Dac::PORT, 0xFA));
        console.session_mut().attach(Dac::default());
        assert_eq!(console.machine().voices().last(), Some(Voice::Device0));
        let mut sound = console.machine().sound();
        sound.solo = solo;
        console.machine_mut().set_sound(sound);
        (0..5).for_each(|_| _ = console.play_frame([Buttons::NONE; 2]));
        assert!(console.machine().activity().made_sound());
        console.samples().iter().map(|it| it[0]).max().unwrap()
    });
    assert!(
        loudest[0] > 6000 && loudest[1..] == [loudest[0], 0],
        "{loudest:?}"
    );
}

/// A chip with a clock of its own, which plays whatever the program does.
#[derive(Default)]
struct Oscillator {
    edges: u64,
}

impl Device for Oscillator {
    const VOICES: usize = 2;

    fn make_sound(&mut self, voices: &mut Voices<'_>) {
        while 292 * self.edges < voices.now() {
            voices.set_level(1, 12_000 * (self.edges % 2) as i16, 292 * self.edges);
            self.edges += 1;
        }
    }
}

#[test]
fn a_chip_that_plays_by_itself_is_as_clean_wherever_the_runs_stop() {
    let halted = || Box::new(Machine::new(Model::Spectrum48, &[0x76; 0x4000]).unwrap());
    let whole = heard(&mut halted(), &mut Oscillator::default(), 30);
    assert!(worst_alias(&whole) < -80.0);
    let (mut machine, mut chip, mut ear) = (halted(), Oscillator::default(), Ear::default());
    while ear.0.len() < whole.0.len() {
        let until = Until::TStates(machine.t_states() + 1234);
        machine.run_with(until, &mut ear, &mut (), &mut chip);
    }
    assert!(ear == whole);
}

#[test]
fn a_state_goes_on_with_the_same_samples() {
    let (mut machine, mut dac) = (playing(Dac::PORT, 0xFA), Dac::default());
    machine.run_with(Until::TStates(30_000), &mut (), &mut (), &mut dac);
    let state = state_with(&machine, &dac);
    let (mut copy, mut other) = (playing(Dac::PORT, 0xFA), Dac::default());
    (copy.load_state_with(&State::parse(&state).unwrap(), &mut other)).unwrap();
    assert!(heard(&mut machine, &mut dac, 2) == heard(&mut copy, &mut other, 2));
}
