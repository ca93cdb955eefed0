use crate::machine::rig::{QUIET, Rig};
use aym::{AyMode, AymBackend, AymPrecise, SoundChip};
use zedex_core::{Model, SoundOptions, Stereo, Voice, snapshot::AyRegisters};

const RATE_HZ: u32 = 48_000;
const AY_HZ: usize = 1_773_450;
const FRAMES: usize = 25;
const TONE_A: (u8, u8) = (7, 0x3E);

fn write(rig: &mut Rig, register: u8, value: u8) {
    rig.output(0xFFFD, register);
    rig.output(0xBFFD, value);
}

/// Sets the registers all at once, as the oracle does.
fn play(registers: &[(u8, u8)], sound: SoundOptions) -> Vec<[i16; 2]> {
    let mut rig = Rig::new(Model::Spectrum128, 0, &[]);
    let mut values = [0; 16];
    registers
        .iter()
        .for_each(|&(register, value)| values[usize::from(register)] = value);
    let blank = rig.machine.clone();
    let mut snapshot = blank.snapshot();
    snapshot.ay = Some(AyRegisters::new(0, values));
    rig.machine.load_snapshot(&snapshot).unwrap();
    rig.machine.set_sound(sound);
    rig.run_frames(FRAMES);
    rig.tv.samples
}

fn ours(registers: &[(u8, u8)]) -> Vec<f64> {
    play(registers, SoundOptions::new(RATE_HZ))
        .iter()
        .map(|[left, _]| f64::from(*left))
        .collect()
}

fn oracles(registers: &[(u8, u8)], count: usize) -> Vec<f64> {
    let mut chip =
        <AymPrecise as AymBackend>::new(SoundChip::AY, AyMode::Mono, AY_HZ, RATE_HZ as usize);
    registers
        .iter()
        .for_each(|&(register, value)| chip.write_register(register, value));
    (0..count).map(|_| chip.next_sample().left).collect()
}

/// How alike the changes in two sounds are, from −1 to 1, once the filters' delays are lined up.
/// Changes over a few samples leave out the two ways of treating DC and the top octave.
fn likeness(ours: &[f64], theirs: &[f64]) -> f64 {
    let changes = |sound: &[f64]| -> Vec<f64> {
        sound[64..]
            .windows(16)
            .map(|window| window[8..].iter().sum::<f64>() - window[..8].iter().sum::<f64>())
            .collect()
    };
    let (ours, theirs) = (changes(ours), changes(theirs));
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let at_delay = |delay: usize| {
        let (ours, theirs) = (&ours[delay..], &theirs[..theirs.len() - delay]);
        dot(ours, theirs) / (dot(ours, ours) * dot(theirs, theirs)).sqrt()
    };
    (0..8).map(at_delay).fold(-1.0, f64::max)
}

fn assert_matches_aym(registers: &[(u8, u8)]) {
    let ours = ours(registers);
    let likeness = likeness(&ours, &oracles(registers, ours.len()));
    assert!(likeness > 0.98, "{registers:?} is only {likeness} alike");
}

fn loudness(sound: impl Iterator<Item = f64>) -> f64 {
    sound
        .skip(4000)
        .map(|sample| sample * sample)
        .sum::<f64>()
        .sqrt()
}

#[test]
fn tones_match_aym() {
    assert_matches_aym(&[(0, 252), TONE_A, (8, 15)]);
    assert_matches_aym(&[
        (0, 0x5D),
        (1, 0x0D),
        (2, 200),
        (4, 77),
        (7, 0x38),
        (8, 15),
        (9, 13),
        (10, 11),
    ]);
}

#[test]
fn noise_matches_aym_alone_and_with_a_tone() {
    assert_matches_aym(&[(6, 31), (7, 0x37), (8, 15)]);
    assert_matches_aym(&[(6, 9), (2, 140), (7, 0x2D), (9, 15)]);
}

#[test]
fn every_envelope_shape_matches_aym() {
    for shape in 0..16 {
        assert_matches_aym(&[
            (0, 120),
            TONE_A,
            (8, 0x10),
            (11, 0x84),
            (12, 0x02),
            (13, shape),
        ]);
    }
    assert_matches_aym(&[(7, 0x3F), (8, 0x10), (11, 30), (13, 10)]);
}

#[test]
fn the_volume_steps_match_aym() {
    let levels = |volume| {
        let registers = [(0, 100), TONE_A, (8, volume)];
        let (ours, theirs) = (ours(&registers), oracles(&registers, 20_000));
        (loudness(ours.into_iter()), theirs.iter().sum::<f64>())
    };
    let (our_top, their_top) = levels(15);
    for volume in 0..15 {
        let (ours, theirs) = levels(volume);
        assert!(
            (ours / our_top - theirs / their_top).abs() < 0.002,
            "volume {volume}"
        );
    }
}

#[test]
fn a_channel_goes_where_the_layout_puts_it_and_can_be_heard_alone() {
    let sides = |stereo, solo| {
        let mut sound = SoundOptions::new(RATE_HZ);
        (sound.stereo, sound.solo) = (stereo, solo);
        let samples = play(&[(2, 100), (7, 0x3D), (9, 15)], sound);
        [0, 1].map(|side| loudness(samples.iter().map(|sample| f64::from(sample[side]))))
    };
    let [left, right] = sides(Stereo::Abc, None);
    assert!(left > 0.0 && left == right);
    let [far, near] = sides(Stereo::Acb, Some(Voice::AyB));
    assert!((near / far - 3.0).abs() < 0.01);
    assert_eq!(sides(Stereo::Acb, Some(Voice::AyA)), [0.0; 2]);
}

#[test]
fn registers_read_back_without_the_bits_that_they_lack() {
    let mut rig = Rig::new(Model::Spectrum128, QUIET, &[]);
    let read: Vec<_> = (0..16)
        .map(|register| {
            write(&mut rig, register, 0xFF);
            rig.input(0xFFFD)
        })
        .collect();
    assert_eq!(
        read,
        [
            255, 15, 255, 15, 255, 15, 31, 255, 31, 31, 31, 255, 255, 15, 0xBF, 255
        ]
    );
}

#[test]
fn the_ports_decode_only_a15_a14_and_a1() {
    let mut rig = Rig::new(Model::Spectrum128, QUIET, &[]);
    rig.output(0xC0E1, 2);
    rig.output(0x80E1, 0x5A);
    rig.output(0xBFFF, 0x11);
    // The chip is not addressed while the top four bits of the register's number are set.
    write(&mut rig, 0x12, 0x22);
    rig.output(0xFFFD, 2);
    assert_eq!(rig.input(0xD5E5), 0x5A);

    let mut plain = Rig::on_48k(QUIET, &[]);
    write(&mut plain, 2, 0x5A);
    assert_eq!(plain.input(0xFFFD), 0xFF);
}

#[test]
fn a_tone_too_high_to_hear_halves_what_else_the_channel_plays() {
    let noise = [(6, 20), (7, 0x36), (8, 15)];
    let envelope = [TONE_A, (8, 16), (11, 20), (13, 10)];
    for registers in [&noise[..], &envelope] {
        assert_matches_aym(registers);
        let (_, mixer) = registers
            .iter()
            .find(|(register, _)| *register == 7)
            .unwrap();
        let without_tone = [registers, &[(7, mixer | 1)]].concat();
        let [with, without] = [registers, &without_tone].map(|it| loudness(ours(it).into_iter()));
        assert!((with / without - 0.5).abs() < 0.01, "{with} {without}");
    }
}
