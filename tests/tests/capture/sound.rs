//! What a WAV holds.

use crate::capture::studio::{ay, channels, peak, spectrum, studio, studio_with};
use zedex_core::Model::{self, Spectrum48, Spectrum128};
use zedex_tests::Desk;

/// XOR 0x10 : OUT (0xFE),A : LD B,26 : DJNZ $ : 8 NOPs : JP, which is 400 T-states, or 4375 Hz.
/// That is a multiple of the ULA's 8, so contention holds it up only once.
const SQUARE_WAVE: &[u8] = b"\xEE\x10\xD3\xFE\x06\x1A\x10\xFE\0\0\0\0\0\0\0\0\xC3\x00\x80";
const HALT: &[u8] = &[0x76];

/// The AY's three channels at full volume, with these periods, and then the beeper at its fullest.
fn everything(periods: [u8; 3], delay: u8) -> Desk {
    let [a, b, c] = periods;
    let chord = ay(&[
        (0, a),
        (2, b),
        (4, c),
        (7, 0x38),
        (8, 15),
        (9, 15),
        (10, 15),
    ]);
    let beeper = [
        0xAF, 0xEE, 0x18, 0xD3, 0xFE, 0x06, delay, 0x10, 0xFE, 0x18, 0xF6,
    ];
    studio_with(Spectrum128, &[&chord, beeper.as_slice()].concat())
}

#[test]
fn a_square_wave_has_its_pitch_and_no_stray_tone() {
    let desk = studio_with(Spectrum48, SQUARE_WAVE);
    for rate in [44_100, 48_000] {
        desk.ok(&format!(
            "a.szx --skip 50 --frames 60 --rate {rate} -o a.wav"
        ));
        let mut levels = spectrum(&channels(&desk, "a.wav")[0][..rate]);
        let fundamental = levels[4375];
        for harmonic in levels.iter_mut().skip(4375).step_by(2 * 4375) {
            *harmonic = 0.0;
        }
        let stray_db = 20.0 * (levels.into_iter().fold(0.0, f64::max) / fundamental).log10();
        println!("{rate} Hz: {stray_db:.1} dB");
        assert!(stray_db < -90.0, "{rate} Hz: {stray_db:.1} dB");
    }
}

#[test]
fn a_pulse_shorter_than_a_sample_counts_by_its_width() {
    let peaks = [0, 3, 9].map(|nops| {
        // EI : HALT : LD A,0x10 : OUT (0xFE),A : XOR A, some NOPs, and OUT (0xFE),A.
        let pulse = [
            b"\xFB\x76\x3E\x10\xD3\xFE\xAF",
            &[0; 9][..nops],
            b"\xD3\xFE\x76\xF3\x76",
        ];
        let desk = studio_with(Spectrum48, &pulse.concat());
        desk.ok("a.szx --frames 4 --rate 8000 -o a.wav");
        f64::from(peak(&channels(&desk, "a.wav")[0])) / (15 + 4 * nops) as f64
    });
    // A sample lasts 437 T-states here.
    assert!(
        peaks.iter().all(|peak| (peak / peaks[2] - 1.0).abs() < 0.1),
        "{peaks:?}"
    );
    assert!(peaks[0] > 5.0, "{peaks:?}");
}

#[test]
fn a_held_level_settles_to_silence() {
    let steady_ay = ay(&[(7, 0x3F), (8, 15)]);
    for (model, code) in [
        (Spectrum48, b"\x3E\x18\xD3\xFE".to_vec()),
        (Spectrum128, steady_ay),
    ] {
        let desk = studio_with(model, &[&code, HALT].concat());
        desk.ok("a.szx --seconds 1 -o a.wav");
        let [left, _] = channels(&desk, "a.wav");
        assert!(peak(&left[..1000]) > 1000);
        assert_eq!(peak(&left[24_000..]), 0);
    }
}

#[test]
fn the_beeper_and_the_ay_together_never_clip() {
    for (period, delay) in [(255, 0), (200, 255), (3, 1), (20, 60)] {
        let desk = everything([period; 3], delay);
        for stereo in ["mono", "abc"] {
            desk.ok(&format!("a.szx --seconds 3 --stereo {stereo} -o a.wav"));
            let loudest = peak(&channels(&desk, "a.wav").concat());
            assert!(
                (8000..32_767).contains(&loudest),
                "{period} {delay}: {loudest}"
            );
        }
    }
}

#[test]
fn a_wav_is_as_long_as_its_frames_at_every_rate() {
    let desk = studio();
    for &model in Model::ALL {
        for rate in [8000, 11_025, 44_100, 48_000, 192_000] {
            desk.ok(&format!(
                "--model {model} --skip 3 --frames 333 --rate {rate} -o a.wav"
            ));
            let seconds = 333.0 * f64::from(model.frame_t_states()) / f64::from(model.cpu_hz());
            let length = channels(&desk, "a.wav")[0].len() as f64;
            assert!(
                (length - seconds * f64::from(rate)).abs() < 2.0,
                "{model} {rate}"
            );
        }
    }
}

#[test]
fn each_stem_has_its_own_voice_and_together_they_make_the_mix() {
    let desk = everything([100, 150, 250], 200);
    desk.ok("a.szx --skip 50 --frames 60 --stems -o a.wav");
    let stems = ["ay-a", "ay-b", "ay-c", "beeper"].map(|stem| {
        let [left, _] = channels(&desk, &format!("a-{stem}.wav"));
        left
    });
    for (stem, period) in stems.iter().zip([100.0, 150.0, 250.0]) {
        let levels = spectrum(&stem[..48_000]);
        let loudest = (0..levels.len()).max_by(|&a, &b| levels[a].total_cmp(&levels[b]));
        assert!((loudest.unwrap() as f64 - 1_773_450.0 / 16.0 / period).abs() < 1.0);
    }
    for (index, &mixed) in channels(&desk, "a.wav")[0].iter().enumerate() {
        let sum: i16 = stems.iter().map(|stem| stem[index]).sum();
        assert!(sum.abs_diff(mixed) <= 3, "sample {index}");
    }
}

#[test]
fn a_stereo_layout_puts_each_channel_on_its_side() {
    use std::cmp::Ordering::{Equal, Greater, Less};
    for (layout, sides) in [
        ("mono", [Equal, Equal, Equal]),
        ("abc", [Greater, Equal, Less]),
        ("acb", [Greater, Less, Equal]),
    ] {
        let desk = everything([100, 150, 250], 200);
        desk.ok(&format!(
            "a.szx --frames 10 --stems --stereo {layout} -o a.wav"
        ));
        let found = ["a", "b", "c"].map(|channel| {
            let [left, right] = channels(&desk, &format!("a-ay-{channel}.wav"));
            peak(&left).cmp(&peak(&right))
        });
        assert_eq!(found, sides, "{layout}");
    }
}

#[test]
fn a_fade_leaves_the_start_alone_and_falls_evenly_to_silence() {
    let desk = studio_with(Spectrum48, SQUARE_WAVE);
    desk.ok("a.szx --skip 50 --seconds 2 -o plain.wav");
    desk.ok("a.szx --skip 50 --seconds 2 --fade 1 -o faded.wav");
    let [[plain, _], [faded, _]] = ["plain.wav", "faded.wav"].map(|name| channels(&desk, name));
    assert!(plain[..47_000] == faded[..47_000]);
    let halfway = plain.len() - 24_100..plain.len() - 23_900;
    let gain = f64::from(peak(&faded[halfway.clone()])) / f64::from(peak(&plain[halfway]));
    assert!((gain - 0.5).abs() < 0.01, "{gain}");
    assert!(peak(&faded[faded.len() - 2..]) <= 1);
}

#[test]
fn standard_output_gets_the_same_samples_as_a_file() {
    let desk = studio();
    let piped = desk
        .run("builtin:demo --frames 100 -o -.wav -o a.wav")
        .stdout;
    assert!(piped.starts_with(b"RIFF") && piped[44..] == desk.read("a.wav")[44..]);
    assert!(peak(&channels(&desk, "a.wav")[0]) > 1000);
}

#[test]
fn real_loading_is_heard_and_fast_loading_is_left_out() {
    let desk = studio();
    desk.write("a.tap", zedex_tests::tapes::basic_file("10 GO TO 10"));
    desk.ok("a.tap --load real --skip 50 --frames 60 -o a.wav");
    let levels = spectrum(&channels(&desk, "a.wav")[0][..48_000]);
    let pilot_hz = 3_500_000 / (2 * 2168);
    assert!(levels.iter().all(|&level| level <= levels[pilot_hz]));
    desk.ok("a.tap --skip 20 --frames 60 -o a.wav");
    assert_eq!(peak(&channels(&desk, "a.wav")[0]), 0);
}
