//! `convert` from a WAV that sox has spoilt as a cassette and a sound card would.

use std::{fs, process::Command};

use zedex_core::tape::FileKind;
use zedex_tests::program_path;

use crate::tape_tools::desk::{blocks, data_of, desk_with};
use zedex_tests::{
    Desk,
    tapes::{scrambled, tap_file},
};

/// Inverted, quiet, and with only the band of a cheap recorder.
const WORN: &str = "vol -0.1 highpass 150 lowpass 4000";

fn tape(len: usize) -> Vec<u8> {
    let data = [scrambled(len), vec![0; 50], vec![0xFF; 50]].concat();
    tap_file(FileKind::Bytes, b"cassette  ", [32768, 0], &data)
}

fn recorded(tap: &[u8]) -> Desk {
    let desk = desk_with("a.tap", tap);
    desk.ok("convert a.tap a.wav");
    desk
}

fn sox(desk: &Desk, arguments: &str) {
    let mut sox = Command::new("sox");
    sox.current_dir(desk.path(".")).args(["-R", "-V1"]);
    assert!(
        sox.args(arguments.split(' ')).status().unwrap().success(),
        "sox {arguments}"
    );
}

fn assert_heard(desk: &Desk, wav: &str, what: &str) {
    let (_, warnings) = desk.ends(0, &format!("convert {wav} heard.tap --force"));
    assert_eq!(warnings, "", "{what}");
    assert!(desk.read("heard.tap") == desk.read("a.tap"), "{what}");
}

#[test]
fn a_worn_hissing_recording_comes_back_identical_in_every_sample_format() {
    let desk = recorded(&tape(1000));
    let cases = [
        ("0.97", 22_050, "-b 8 -e unsigned -c 1"),
        ("1.03", 48_000, "-b 16 -e signed -c 2"),
        ("0.97", 96_000, "-b 24 -e signed -c 2"),
        ("1.03", 32_000, "-b 32 -e float -c 1"),
        ("1.1", 44_100, "-b 32 -e signed -c 1"),
        ("0.9", 8000, "-b 16 -e signed -c 1"),
    ];
    for (speed, rate, format) in cases {
        let effects = format!("{WORN} speed {speed} rate {rate} pad 1 1");
        sox(&desk, &format!("a.wav -e float -b 32 worn.wav {effects}"));
        sox(&desk, "worn.wav hiss.wav synth whitenoise vol 0.015");
        sox(
            &desk,
            &format!("-m -v 1 worn.wav -v 1 hiss.wav {format} b.wav"),
        );
        assert_heard(&desk, "b.wav", &format!("{effects} {format}"));
    }
}

#[test]
fn channels_volume_and_offset_make_no_difference() {
    let desk = recorded(&tape(200));
    let cases = [
        "remix 0 1",
        "remix 1 1i",
        "vol 0.002",
        "vol 0.3 tremolo 4 70 dcshift 0.3",
        "vol 0.5 sinc 150-4000",
    ];
    for effects in cases {
        sox(&desk, &format!("a.wav b.wav {effects}"));
        assert_heard(&desk, "b.wav", effects);
    }
}

#[test]
fn a_dropout_is_reported_with_its_time_and_spares_the_next_file() {
    let desk = recorded(&tape(1000).repeat(2));
    sox(&desk, "a.wav b.wav pad 0.05@10");
    let (_, warnings) = desk.ends(0, "convert b.wav b.tap");
    assert!(
        warnings.contains("the sound at 0:06.1 is a block with a bad checksum"),
        "{warnings}"
    );
    assert_eq!(data_of(&desk.read("b.tap"))[2..], data_of(&tape(1000)));
}

#[test]
fn a_wav_that_is_cut_short_or_silent_or_broken_says_so() {
    let desk = recorded(&tape(10));
    let wav = desk.read("a.wav");
    desk.write("cut.wav", &wav[..wav.len() - 1001]);
    assert!(
        desk.ends(0, "convert cut.wav b.tap")
            .1
            .contains("ends before its header says")
    );
    assert_eq!(desk.read("b.tap"), tape(10));

    sox(&desk, "a.wav hiss.wav synth whitenoise vol 0.1");
    assert_eq!(
        desk.fails("convert hiss.wav c.tap"),
        "hiss.wav: no blocks were found in it"
    );
    desk.write("broken.wav", &wav[..30]);
    assert_eq!(
        desk.fails("convert broken.wav c.tap"),
        "broken.wav: the WAV ends before its first sample"
    );
    sox(&desk, "a.wav -e ima-adpcm packed.wav");
    let complaint = desk.fails("convert packed.wav c.tap");
    assert!(complaint.ends_with("save it as 16-bit PCM"), "{complaint}");
}

#[test]
fn the_habits_of_sound_recorders_make_no_difference() {
    let desk = recorded(&tape(10));
    let wav = desk.read("a.wav");
    let (header, data) = wav.split_at(wav.windows(4).position(|id| id == b"data").unwrap());
    let stating = |len: u32| [header, b"data", &len.to_le_bytes(), &data[8..]].concat();
    let rf64 = [
        b"RF64....WAVEds64\x1C\0\0\0",
        &[0; 28][..],
        &stating(!0)[12..],
    ];
    for (what, wav) in [
        ("interrupted", stating(0)),
        ("piped from ffmpeg", stating(u32::MAX)),
        ("piped from sox", stating(0x7FFF_F000)),
        ("half a sample", stating(data.len() as u32 - 9)),
        ("odd tag", [header, b"LIST\x03\0\0\0abc\0", data].concat()),
        ("RF64", rf64.concat()),
    ] {
        desk.write("b.wav", wav);
        assert_heard(&desk, "b.wav", what);
    }
}

#[test]
fn the_other_commands_read_a_wav_too() {
    assert_eq!(blocks(&recorded(&tape(10)), "a.wav")[1]["name"], "cassette");
}

/// Converts `files` long files, played one after another, with less memory than the WAV takes.
fn converts_in_bounded_memory(files: usize) {
    const MEMORY_KIB: u64 = 64 << 10;
    let desk = recorded(&tape(48_000).repeat(files));
    assert!(fs::metadata(desk.path("a.wav")).unwrap().len() > MEMORY_KIB << 10);
    let script = format!("ulimit -d {MEMORY_KIB} && exec \"$0\" convert a.wav b.tap");
    let mut shell = Command::new("sh");
    shell.current_dir(desk.path(".")).args(["-c", &script]);
    assert!(
        shell
            .arg(program_path("zedex-tape"))
            .status()
            .unwrap()
            .success()
    );
    assert!(desk.read("b.tap") == desk.read("a.tap"));
}

#[test]
fn a_wav_over_64_mib_converts_in_bounded_memory() {
    converts_in_bounded_memory(3);
}

#[test]
#[cfg_attr(not(slow), ignore = "runs under make test-slow")]
fn a_whole_cassette_side_converts_in_bounded_memory() {
    converts_in_bounded_memory(10);
}

#[test]
fn a_terminal_gets_a_progress_bar() {
    let desk = recorded(&tape(10));
    let command = format!(
        "'{}' convert a.wav b.tap",
        program_path("zedex-tape").display()
    );
    let mut script = Command::new("script");
    script
        .current_dir(desk.path("."))
        .env("TERM", "xterm")
        .env_remove("NO_COLOR");
    let shown = script
        .args(["-qec", &command, "/dev/null"])
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&shown.stdout).contains("Listening"));
}

#[test]
fn a_dull_recording_comes_back_identical() {
    let desk = recorded(&tape(200));
    for effects in [
        "lowpass 1100",
        "lowpass 700",
        "lowpass -1 300",
        "lowpass 1200 lowpass 1200",
        "lowpass 1500 lowpass 1500",
    ] {
        sox(
            &desk,
            &format!("a.wav dull.wav vol 0.5 {effects} pad 0.5 0.5"),
        );
        sox(&desk, "dull.wav hiss.wav synth whitenoise vol 0.01");
        sox(&desk, "-m -v 1 dull.wav -v 1 hiss.wav b.wav");
        assert_heard(&desk, "b.wav", effects);
    }
}

#[test]
fn clicks_anywhere_in_a_pilot_do_no_harm() {
    let desk = recorded(&tape(20));
    sox(&desk, "a.wav quiet.wav vol 0.3");
    let wav = desk.read("quiet.wav");
    // The header's pilot is 8,063 pulses of 2,168 T-states.
    let pilot_end = 8063 * 2168 * 44_100 / 3_500_000;
    for (before_sync, len) in [(100_000, 20), (3000, 20), (1000, 200), (300, 9), (100, 30)] {
        let mut clicked = wav.clone();
        for click in [pilot_end - before_sync, pilot_end - before_sync - 2000] {
            let noise = scrambled(2 * len + 100).split_off(100);
            clicked[44 + 2 * click..][..2 * len].copy_from_slice(&noise);
        }
        desk.write("b.wav", clicked);
        assert_heard(
            &desk,
            "b.wav",
            &format!("{len} samples, {before_sync} early"),
        );
    }
}

#[test]
fn the_clearer_channel_is_used_unless_one_is_named() {
    let desk = recorded(&tape(20));
    sox(&desk, "a.wav quiet.wav vol 0.05");
    for noise in ["whitenoise", "sine 50", "square 800"] {
        sox(&desk, &format!("a.wav noise.wav synth {noise} vol 0.7"));
        sox(&desk, "-M quiet.wav noise.wav b.wav");
        assert_heard(&desk, "b.wav", noise);
        sox(&desk, "-M noise.wav quiet.wav b.wav");
        assert_heard(&desk, "b.wav", noise);
    }

    let other = recorded(&tape(10));
    desk.write("other.wav", other.read("a.wav"));
    sox(&desk, "-M a.wav other.wav b.wav");
    for (channel, expected) in [("left", tape(20)), ("right", tape(10))] {
        desk.ok(&format!("convert b.wav b.tap --force --channel {channel}"));
        assert!(desk.read("b.tap") == expected, "{channel}");
    }
    assert!(
        desk.fails("convert a.wav c.tap --channel right")
            .contains("mono")
    );
    assert!(
        desk.fails("convert a.tap c.tzx --channel left")
            .contains("WAV")
    );
}

#[test]
fn odd_but_readable_formats_are_read() {
    let desk = recorded(&tape(10));
    let with_format = |bits: u16, stated_bits: u16, byte_rate: u32, extra: &[u8]| {
        sox(&desk, &format!("a.wav -t raw -e signed -b {bits} a.raw"));
        let (samples, fields) = (desk.read("a.raw"), [bits / 8, stated_bits]);
        let chunks = [
            b"RIFF\0\0\0\0WAVEfmt ".as_slice(),
            &(16 + extra.len() as u32).to_le_bytes(),
            &[1, 0, 1, 0],
            &44_100_u32.to_le_bytes(),
            &byte_rate.to_le_bytes(),
            &fields.map(u16::to_le_bytes).concat(),
            extra,
            b"data",
            &(samples.len() as u32).to_le_bytes(),
            &samples,
        ];
        chunks.concat()
    };
    sox(&desk, "a.wav -e float -b 64 double.wav");
    for (what, wav) in [
        (
            "32 bits with a longer format",
            with_format(32, 32, 176_400, &[0, 0]),
        ),
        ("20 bits in 24", with_format(24, 20, 132_300, &[])),
        ("12 bits in 16", with_format(16, 12, 88_200, &[])),
        ("a wrong byte rate", with_format(16, 16, 44_100, &[])),
        ("64-bit float", desk.read("double.wav")),
    ] {
        desk.write("b.wav", wav);
        assert_heard(&desk, "b.wav", what);
    }
}
