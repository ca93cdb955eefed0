//! FLAC, PSG and VGM, and the loudspeaker.

use crate::capture::studio::{
    ay, channels, peak, pitch, played_by_ffmpeg, probe, spectrum, studio, studio_with,
};
use zedex_core::Model::Spectrum128;
use zedex_tests::{
    Desk,
    tapes::{basic_file, standard_blocks, tzx},
};

#[test]
fn a_flac_needs_no_ffmpeg_and_decodes_to_the_wavs_samples() {
    let desk = studio();
    let tape = standard_blocks(&basic_file("10 BEEP 1,0: BEEP 1,5"));
    desk.write(
        "a.tzx",
        tzx(&[b"\x32\x0E\0\x02\0\x04Caf\xE9\x02\x05Al\rBo", &tape]),
    );
    desk.ok("a.tzx --frames 77 --rate 44100 --ffmpeg none -o a.wav -o a.flac");
    let samples = |name: &str| desk.ask(&format!("ffmpeg -v error -i {name} -f s16le -"));
    assert!(samples("a.flac") == samples("a.wav"));
    assert!(desk.read("a.flac").len() < desk.read("a.wav").len() / 2);
    let tags = probe(&desk, "a.flac", 'a', "format_tags=title,artist");
    assert_eq!(tags, "Café\nAl, Bo");
}

/// Channel A has a period of 250 for 100 frames, and then one of 125.
fn two_notes() -> Desk {
    let wait = b"\xFB\x06\x64\x76\x10\xFD";
    let first = ay(&[(0, 250), (7, 0x3E), (8, 15)]);
    let second = ay(&[(8, 15), (0, 125), (14, 1)]);
    studio_with(
        Spectrum128,
        &[&first[..], wait, &second, b"\xF3\x76"].concat(),
    )
}

#[test]
fn a_psg_has_the_registers_as_they_stand_and_then_each_change_in_its_frame() {
    let desk = two_notes();
    desk.ok("a.szx --skip 10 --frames 93 -o a.psg");
    let held = [250, 0, 0, 0, 0, 0, 0, 0x3E, 15, 0, 0, 0, 0, 0];
    let held = Vec::from_iter((0..).zip(held).flat_map(<[u8; 2]>::from));
    let changes = [0xFE, 22, 0xFF, 0xFF, 0, 125, 0xFF, 0xFF];
    let wanted = [&b"PSG\x1A"[..], &[0; 12], &[0xFF], &held, &changes].concat();
    assert_eq!(desk.read("a.psg"), wanted);
}

#[test]
fn a_vgm_has_the_notes_of_the_wav() {
    let desk = two_notes();
    desk.ok("a.szx --frames 200 --rate 44100 -o a.vgm -o a.wav");
    let (vgm, [wav, _]) = (desk.read("a.vgm"), channels(&desk, "a.wav"));
    let field = |at: usize| u32::from_le_bytes(*vgm[at..].first_chunk().unwrap()) as usize;
    assert_eq!(4 + field(4), vgm.len());
    assert!(field(0x18).abs_diff(wav.len()) <= 1);
    let (mut sample, mut notes) = (0, Vec::new());
    assert_eq!(field(0x0C), 0, "a player with an AY must skip the SN76489");
    let mut commands = &vgm[0x34 + field(0x34)..];
    while commands[0] != 0x66 {
        let command = (commands.split_off(..if commands[0] == 0x50 { 2 } else { 3 })).unwrap();
        match *command {
            [0x61, low, high] => sample += usize::from(u16::from_le_bytes([low, high])),
            [0xA0, 0, period @ 1..=255] => {
                notes.push((sample, field(0x74) / 16 / usize::from(period)));
            }
            _ => assert!(matches!(command[0], 0xA0 | 0x50)),
        }
    }
    assert_eq!((sample, notes.len()), (field(0x18), 2));
    let by_ffmpeg = played_by_ffmpeg(&desk, "-i a.vgm -t 4", 44_100);
    for (sample, hz) in notes {
        for (sound, most_hz) in [(&wav, 1), (&by_ffmpeg, 2)] {
            assert!(pitch(&sound[sample..][..44_100]).abs_diff(hz) <= most_hz);
        }
    }
    let seconds: f64 = probe(&desk, "a.vgm", 'a', "format=duration")
        .parse()
        .unwrap();
    assert!((seconds - 4.0).abs() < 0.01, "{seconds}");
}

#[test]
fn ffmpeg_plays_a_vgms_bass_buzzer_envelope_and_noise() {
    let played = |writes: &[(u8, u8)]| {
        let desk = studio_with(Spectrum128, &[&ay(writes)[..], b"\x76"].concat());
        desk.ok("a.szx --seconds 2 -o a.vgm");
        played_by_ffmpeg(&desk, "-i a.vgm -t 2", 8000)
    };
    let bass_of_72_hz = played(&[(3, 6), (7, 0x3D), (9, 15)]);
    assert_eq!(pitch(&bass_of_72_hz[..8000]), 144);
    let triangle_of_173_hz = played(&[(7, 0x3F), (10, 16), (11, 20), (13, 10)]);
    assert_eq!(pitch(&triangle_of_173_hz[..8000]), 173);
    let drum = played(&[(7, 0x37), (8, 16), (12, 27), (13, 0)]);
    let [first, middle, last] = [0, 4000, 9000].map(|at| peak(&drum[at..][..400]));
    assert!(
        first > 3 * middle && middle > 100 && last < 20,
        "{first} {middle} {last}"
    );
}

#[test]
fn the_speaker_keeps_a_note_and_loses_a_carrier_and_a_rumble() {
    let chord = ay(&[
        (0, 111),
        (2, 11),
        (5, 11),
        (7, 0x38),
        (8, 15),
        (9, 15),
        (10, 15),
    ]);
    let desk = studio_with(Spectrum128, &[&chord[..], b"\x76"].concat());
    for rate in [32_000, 192_000] {
        let [clean, heard] = ["", "--speaker"].map(|flag| {
            desk.ok(&format!(
                "a.szx --skip 5 --seconds 1.1 --rate {rate} {flag} -o a.wav"
            ));
            spectrum(&channels(&desk, "a.wav")[0][rate / 20..][..rate])
        });
        let [note, carrier, rumble] =
            [999, 10_076, 39].map(|hz| 20.0 * (heard[hz] / clean[hz]).log10());
        assert!(
            note.abs() < 1.0 && carrier < -30.0 && rumble < -20.0,
            "{note} {carrier} {rumble}"
        );
    }
}
