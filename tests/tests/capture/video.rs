//! MP4, MKV, WebM and Y4M, as ffmpeg reads them.

use crate::capture::studio::{FRAME_SECONDS, decoded, probe, studio, studio_with};
use zedex_core::Model;
use zedex_tests::Desk;

#[test]
fn each_video_has_exactly_the_frames_that_were_run() {
    let desk = studio();
    desk.ok("builtin:demo --frames 101 -o a.mp4 -o a.mkv -o a.webm -o a.y4m");
    for (name, codec, size) in [
        ("a.mp4", "h264", "640\n480"),
        ("a.mkv", "zmbv", "640\n480"),
        ("a.webm", "vp9", "640\n480"),
        ("a.y4m", "rawvideo", "320\n240"),
    ] {
        let found = probe(
            &desk,
            name,
            'v',
            "stream=codec_name,width,height,nb_read_packets",
        );
        assert_eq!(found, format!("{codec}\n{size}\n101"));
        let seconds: f64 = probe(&desk, name, 'v', "format=duration").parse().unwrap();
        assert!(
            (seconds - 101.0 * FRAME_SECONDS).abs() < 0.03,
            "{name}: {seconds}"
        );
    }
}

#[test]
fn an_mp4_plays_everywhere_at_the_machines_own_rate() {
    let desk = studio();
    for (model, rate) in [("48k", "15625/312"), ("128k", "295575/5909")] {
        desk.ok(&format!("--model {model} --frames 20 -o a.mp4"));
        let entries = "stream=pix_fmt,color_range,color_space,color_primaries,r_frame_rate";
        let found = probe(&desk, "a.mp4", 'v', entries);
        assert_eq!(found, format!("yuv420p\ntv\nbt709\nbt709\n{rate}"));
        assert_eq!(probe(&desk, "a.mp4", 'a', "stream=codec_name"), "aac");
    }
}

#[test]
fn the_lossless_video_decodes_to_the_png_frames() {
    let desk = studio();
    desk.ok("builtin:demo --skip 30 --frames 40 --scale 2 -o a.mkv -o f/%05d.png");
    let video = decoded(&desk, "a.mkv");
    assert_eq!(video.len(), 40 * 640 * 480 * 3);
    assert!(video == decoded(&desk, "f/%05d.png"));
}

#[test]
fn lossy_video_decodes_to_the_spectrums_colours() {
    let desk = studio();
    for colour in [1, 2, 4, 6] {
        let basic = format!("10 BORDER {colour}: GO TO 10");
        desk.write("a.tap", zedex_tests::tapes::basic_file(&basic));
        desk.ok("a.tap --skip 10 --frames 1 -o a.mp4 -o a.webm -o a.y4m -o a.png");
        let corner = |name| decoded(&desk, name)[..3].to_vec();
        for name in ["a.mp4", "a.webm", "a.y4m"] {
            let (found, wanted) = (corner(name), corner("a.png"));
            let is_close = found.iter().zip(&wanted).all(|(a, b)| a.abs_diff(*b) <= 4);
            assert!(is_close, "{name}: {found:?} for {wanted:?}");
        }
    }
}

/// Once every 256 frames, the border is white and the beeper high for one frame.
const FLASH_AND_CLICK: &[u8] = b"\xFB\x06\xFF\x76\x10\xFD\x3E\x17\xD3\xFE\x76\xAF\xD3\xFE\x18\xF1";

/// When the last flash is seen and when its click is heard, in seconds.
fn last_flash_and_click(desk: &Desk, name: &str, from_seconds: u32) -> [f64; 2] {
    let from = format!("ffmpeg -v error -i {name} -ss {from_seconds}");
    let corners = desk.ask(&format!(
        "{from} -vf crop=2:2:iw/2:ih/14,scale=1:1 -r 1000 -pix_fmt gray -f rawvideo -"
    ));
    let flash = corners.iter().position(|&grey| grey > 128).unwrap();
    let sound = desk.ask(&format!("{from} -ac 1 -ar 48000 -f s8 -"));
    let click = sound
        .iter()
        .position(|&sample| (sample as i8).abs() > 10)
        .unwrap();
    [flash as f64 / 1000.0, click as f64 / 48_000.0].map(|time| time + f64::from(from_seconds))
}

fn assert_in_step_after(seconds: u32, size: &str, names: &[&str]) {
    let desk = studio_with(Model::Spectrum48, FLASH_AND_CLICK);
    for name in names {
        desk.ok(&format!(
            "a.szx --seconds {} {size} --preset ultrafast -o {name}",
            seconds + 6
        ));
        let [flash, click] = last_flash_and_click(&desk, name, seconds);
        println!("{name}: flash at {flash:.4} s, click at {click:.4} s");
        assert!(
            (flash - click).abs() < FRAME_SECONDS,
            "{name}: {flash} and {click}"
        );
    }
}

#[test]
fn a_flash_and_a_click_come_together() {
    assert_in_step_after(6, "--scale 1", &["a.mp4", "a.mkv", "a.webm"]);
}

#[test]
#[cfg_attr(not(slow), ignore = "runs under make test-slow")]
fn a_flash_and_a_click_still_come_together_after_ten_minutes() {
    assert_in_step_after(600, "--scale 1", &["a.mkv"]);
    assert_in_step_after(600, "--size 1080p", &["a.mp4"]);
}

#[test]
fn every_nth_frame_keeps_the_time() {
    let desk = studio();
    desk.ok("builtin:demo --frames 100 --every 5 -o a.mp4 -o some/%d.png");
    desk.ok("builtin:demo --frames 100 -o all/%d.png");
    assert_eq!(desk.names("some").len(), 20);
    assert!(desk.read("some/7.png") == desk.read("all/35.png"));
    assert_eq!(
        probe(&desk, "a.mp4", 'v', "stream=r_frame_rate,nb_read_packets"),
        "3125/312\n20"
    );
}

#[test]
fn y4m_can_go_to_standard_output() {
    let desk = studio();
    let piped = desk.run("builtin:demo --frames 3 -o -.y4m -o a.y4m").stdout;
    assert!(piped.starts_with(b"YUV4MPEG2 W320 H240 ") && piped == desk.read("a.y4m"));
}

#[test]
fn awkward_names_reach_ffmpeg_as_names() {
    let desk = studio();
    let names = ["-y.mp4", "100%d.mp4", "a b.mkv", "pipe:1.mp4"];
    for name in names {
        desk.ok(&format!("--frames 2 -o '{name}'"));
        assert_eq!(probe(&desk, name, 'v', "stream=nb_read_packets"), "2");
    }
    assert_eq!(desk.names(""), names);
}

#[test]
fn a_size_gives_that_frame_with_whole_pixels_between_black_bars() {
    let desk = studio();
    desk.ok("builtin:demo --skip 50 --frames 1 --scale 4 -o plain.png");
    desk.ok("builtin:demo --skip 50 --frames 1 --size 1080p -o a.png -o a.mkv -o a.gif -o a.mp4");
    let mut wanted = vec![0; 1920 * 1080 * 3];
    let rows = wanted.chunks_mut(1920 * 3).skip(60);
    for (row, plain) in rows.zip(decoded(&desk, "plain.png").chunks(1280 * 3)) {
        row[320 * 3..][..plain.len()].copy_from_slice(plain);
    }
    for name in ["a.png", "a.mkv", "a.gif"] {
        assert!(decoded(&desk, name) == wanted, "{name}");
    }
    let found = probe(&desk, "a.mp4", 'v', "stream=width,height,r_frame_rate");
    assert_eq!(found, "1920\n1080\n15625/312");
    desk.ok("builtin:demo --frames 2 --size 150x150 -o a.mkv -o a.webm -o a.y4m");
    for name in ["a.mkv", "a.webm", "a.y4m"] {
        assert_eq!(probe(&desk, name, 'v', "stream=width,height"), "150\n150");
    }
    desk.ends(2, "--frames 1 --size 641x480 -o a.mp4");
}

#[test]
fn a_television_has_scan_lines_and_the_same_colours_in_every_format() {
    let desk = studio();
    desk.write(
        "a.tap",
        zedex_tests::tapes::basic_file("10 BORDER 4: GO TO 10"),
    );
    desk.ok("a.tap --skip 10 --frames 1 --tv -o a.png -o a.mkv -o a.mp4 -o a.y4m -o a.gif");
    let wanted = decoded(&desk, "a.png");
    assert!(decoded(&desk, "a.mkv") == wanted);
    let green = |row: usize| wanted[row * 960 * 3 + 1];
    assert!(green(6) > green(8) + 20 && green(6) == green(9));
    let mean = |pixels: &[u8], part: usize| -> usize {
        let border = pixels[..24 * 960 * 3].iter().skip(part).step_by(3);
        border.map(|&it| usize::from(it)).sum::<usize>() / (24 * 960)
    };
    for (name, most) in [("a.mp4", 8), ("a.y4m", 2), ("a.gif", 20)] {
        let found = decoded(&desk, name);
        let errors = [0, 1, 2].map(|part| mean(&found, part).abs_diff(mean(&wanted, part)));
        assert!(errors.iter().all(|&it| it <= most), "{name}: {errors:?}");
    }
}

#[test]
fn an_ffmpeg_without_the_usual_encoders_uses_others_or_names_them() {
    let desk = studio();
    let lacking = "grep -v 'x264\\|openh264\\|libopus\\|vp9\\|mp3\\|shine'";
    let script =
        format!("case $2 in -encoders) ffmpeg \"$@\" | {lacking};; *) exec ffmpeg \"$@\";; esac");
    // Written by another process, since a file that this one has open cannot be run.
    desk.write("text", format!("#!/bin/sh\n{script}\n"));
    desk.ask("install text lacking");
    let said = desk
        .ends(
            0,
            "builtin:demo --frames 20 --ffmpeg ./lacking -o a.mp4 -o a.webm",
        )
        .1;
    assert!(
        said.contains("a.mp4: ffmpeg has no libx264, so mpeg4 is used"),
        "{said}"
    );
    let found = |name, kind| probe(&desk, name, kind, "stream=codec_name,nb_read_packets");
    assert_eq!(
        [found("a.mp4", 'v'), found("a.webm", 'v')],
        ["mpeg4\n20", "vp8\n20"]
    );
    assert!(found("a.webm", 'a').starts_with("vorbis"));
    let said = desk.fails("--frames 1 --ffmpeg ./lacking -o a.mp3");
    assert!(said.starts_with("a.mp3: this needs an ffmpeg with one of these encoders: libmp3lame"));
}
