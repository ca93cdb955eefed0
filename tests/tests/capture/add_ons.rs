//! The add-ons' colours and voices in each kind of output.

use crate::capture::studio::{ay, channels, decoded, peak, pitch, spectrum, studio, studio_with};
use std::collections::BTreeSet;
use zedex_core::Model::{Spectrum48, Spectrum128};
use zedex_tests::Desk;

const ORANGE: [u8; 3] = [0xFF, 0x6D, 0];
/// Waits for a second: EI; LD B,50; HALT; DJNZ; DI
const WAIT: &[u8] = b"\xFB\x06\x32\x76\x10\xFD\xF3";

/// LD BC,port; LD A,value; OUT (C),A
fn out(port: u16, value: u8) -> Vec<u8> {
    [&[0x01], &port.to_le_bytes()[..], &[0x3E, value, 0xED, 0x79]].concat()
}

fn palette_on() -> Vec<u8> {
    [out(0xBF3B, 64), out(0xFF3B, 1), out(0xBF3B, 8)].concat()
}

fn colours(desk: &Desk, name: &str) -> Vec<[u8; 3]> {
    decoded(desk, name).as_chunks().0.to_vec()
}

#[test]
fn a_palettes_colour_is_in_every_kind_of_picture() {
    let desk = studio_with(
        Spectrum48,
        &[palette_on(), out(0xFF3B, 0x7C), vec![0x76]].concat(),
    );
    desk.ok("a.szx --frames 3 -o a.png -o a.gif -o a.y4m -o a.mp4 -o a.scr -o b.szx -o a.state");
    desk.ok("a.szx --frames 3 --blend --size 400x300 -o blend.png -o blend.gif");
    desk.ok("a.szx --frames 3 --scale 3 -o large.png");
    desk.ok("a.szx --frames 3 --tv --scale 1 -o tv.png");
    for name in ["a.scr", "b.szx", "a.state"] {
        desk.ok(&format!("{name} --frames 1 --expect-screen large.png"));
    }
    desk.ask("zedex-headless sheet a.scr --frames 1 -o sheet.png");
    let exact = ["a.png", "a.gif", "blend.png", "blend.gif", "sheet.png"].map(|name| (name, 0));
    for (name, error) in exact
        .into_iter()
        .chain([("a.y4m", 2), ("a.mp4", 4), ("tv.png", 4)])
    {
        let colours = colours(&desk, name);
        let is_orange = |it: &&[u8; 3]| it.iter().zip(ORANGE).all(|(a, b)| a.abs_diff(b) <= error);
        assert!(
            colours.iter().filter(is_orange).count() > colours.len() / 2,
            "{name}"
        );
    }
    desk.ok("a.szx --frames 3 --with none -o plain.png");
    assert!(colours(&desk, "plain.png").iter().all(|&it| it == [0; 3]));
}

#[test]
fn a_gif_has_all_256_colours_of_a_frame_and_follows_the_palette_on_and_off() {
    // Gives the entry the next colour about once a line, 2560 times.
    let cycle = b"\x01\x3B\xFF\x21\x00\x0A\x14\xED\x51\x1E\x0A\x1D\x20\xFD\x2B\x7C\xB5\x20\xF3";
    let off = [out(0xBF3B, 64), out(0xFF3B, 0), out(0x00FE, 2), vec![0x76]].concat();
    let code = [&b"\xFB\x76\x76\xF3"[..], &palette_on(), cycle, &off].concat();
    let desk = studio_with(Spectrum48, &code);
    desk.ok("a.szx --frames 12 --border full -o a.gif -o %02d.png");
    let (gif, pngs) = (colours(&desk, "a.gif"), colours(&desk, "%02d.png"));
    let mut frames = Vec::from_iter(pngs.chunks(352 * 296));
    frames.dedup();
    assert!(
        frames
            .iter()
            .any(|it| BTreeSet::from_iter(*it).len() == 256)
    );
    assert!(gif == frames.concat());
}

#[test]
fn the_lab_sees_the_palette_and_moves_the_mouse() {
    let desk = studio();
    desk.write("a.scr", [&[0; 6912][..], &[0x7C; 64]].concat());
    desk.write("a.tap", zedex_tests::tapes::mouse_meter());
    desk.write(
        "a.lua",
        r#"local m = zx.open("a.scr")
        print(m:picture():colour(0, 0))
        m:run{ frames = 1 }
        print(m:picture{ x = 5, y = 5 }:colour(0, 0))
        m = zx.open("a.tap", { with = "ay, Mouse" })
        m:move_mouse(-28, 6)
        m:hold_mouse("right")
        m:run{ text = "x100y90b254." }
        m:hold_mouse("none")
        m:click("left", 20, 0)
        print(m:text():match("b%d+"), table.unpack(m:add_ons()))"#,
    );
    let said = String::from_utf8(desk.ask("zedex-headless lab a.lua")).unwrap();
    assert_eq!(said, "255\t109\t0\n255\t109\t0\nb253\tay\tmouse\n");
}

/// After a second, 443 Hz on the first chip's A and 886 Hz on the second's C, and then `rest`.
fn two_chips(rest: &[u8]) -> Desk {
    let first = [out(0xFFFD, 0xFF), ay(&[(0, 250), (7, 0x3E), (8, 15)])].concat();
    let second = [out(0xFFFD, 0xFE), ay(&[(4, 125), (7, 0x3B), (10, 15)])].concat();
    studio_with(Spectrum128, &[WAIT, &first, &second, rest].concat())
}

/// A square wave of 1 kHz on a port.
fn square_wave(port: u8) -> [u8; 12] {
    // LD A,0x20; loop: OUT (port),A; XOR 0x80; LD B,n; DJNZ $; JR loop
    [
        0x3E, 0x20, 0xD3, port, 0xEE, 0x80, 0x06, 132, 0x10, 0xFE, 0x18, 0xF6,
    ]
}

#[test]
fn voices_that_come_late_have_stems_that_add_up_to_the_whole() {
    let desk = two_chips(&square_wave(0xFB));
    desk.ok("a.szx --seconds 2.5 --stereo abc --stems -o a.wav");
    let names = [
        "ay-a", "ay-b", "ay-c", "ay2-a", "ay2-b", "ay2-c", "beeper", "covox",
    ];
    let files = names.map(|name| format!("a-{name}.wav"));
    assert_eq!(
        desk.names("")[..files.len() + 1],
        [&files[..], &["a.szx".into()]].concat()
    );
    let stems = files.map(|file| channels(&desk, &file));
    let second = |stem: usize, side: usize| &stems[stem][side][70_000..118_000];
    assert_eq!(
        [0, 5, 7].map(|stem| pitch(second(stem, 0)) / 10),
        [44, 88, 101]
    );
    assert_eq!((peak(second(5, 1)) + 100) / peak(second(5, 0)), 3);
    for (at, whole) in channels(&desk, "a.wav")[0].iter().enumerate() {
        let sum: i16 = stems.iter().map(|stem| stem[0][at]).sum();
        assert!(whole.abs_diff(sum) <= 4, "{at}");
    }
}

#[test]
fn a_dacs_tone_has_no_aliases() {
    // 1748 T-states to each half.
    let desk = studio_with(Spectrum48, &square_wave(0xDF));
    desk.ok("a.szx --seconds 2 -o a.wav");
    let [sound, _] = channels(&desk, "a.wav");
    let window = |at: usize| (std::f64::consts::PI * at as f64 / 48e3).sin().powi(4);
    let second = sound[40_000..88_000].iter().enumerate();
    let amplitudes = spectrum(&Vec::from_iter(
        second.map(|(at, &it)| (f64::from(it) * window(at)).round() as i16),
    ));
    let tone_hz = 3.5e6 / 3496.0;
    let is_apart = |hz: &usize| (*hz as f64 + 10.0) % tone_hz > 20.0;
    let worst = (0..20_000)
        .filter(is_apart)
        .map(|hz| amplitudes[hz])
        .fold(0.0, f64::max);
    assert!(20.0 * (worst / amplitudes[1001]).log10() < -80.0);
}

#[test]
fn a_vgm_has_both_chips_and_a_psg_says_that_it_has_one() {
    let desk = two_chips(b"\x76");
    let (_, said) = desk.ends(0, "a.szx --seconds 2 -o a.vgm -o a.psg");
    assert!(
        said.contains("a PSG holds only the first of TurboSound's"),
        "{said}"
    );
    let (vgm, psg) = (desk.read("a.vgm"), desk.read("a.psg"));
    assert_eq!(vgm[0x74..0x78], (1_773_450_u32 | 1 << 30).to_le_bytes());
    let has = |bytes: &[u8], part: &[u8]| bytes.windows(part.len()).any(|it| it == part);
    assert!(has(&vgm, &[0xA0, 0, 250]) && has(&vgm, &[0xA0, 0x84, 125]));
    assert!(has(&psg, &[0, 250]) && !has(&psg, &[4, 125]));
}

#[test]
fn the_end_and_the_loop_are_found_by_any_voice() {
    // LD HL,1000; then the square wave for so many halves; HALT
    let burst =
        b"\x21\xE8\x03\x3E\x40\xD3\xFB\xEE\x80\x4F\x06\x84\x10\xFE\x2B\x7C\xB5\x79\x20\xF1\x76";
    let desk = studio_with(Spectrum48, burst);
    let (_, said) = desk.ends(0, "a.szx --until-silence -o a.wav");
    assert!(said.contains("the sound stops after 0.6"), "{said}");
    let (_, said) = desk.ends(0, "a.szx --frames 50 --with none -o a.wav");
    assert!(said.contains("an add-on that --with leaves out"), "{said}");

    // Only the second chip has a tune: three notes of a second each.
    let notes = [100, 150, 200].map(|period| [&ay(&[(4, period)])[..], WAIT].concat());
    let (mut tune, length) = (notes.concat(), notes.concat().len() as i8);
    tune.extend([0x18, (-2 - length) as u8]);
    let (_, said) = two_chips(&tune).ends(0, "a.szx --loops 1 --seconds 10 -o a.vgm");
    assert!(said.contains("the loop 3.00 s (150 frames)"), "{said}");
}
