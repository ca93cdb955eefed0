//! `.ay` files, beside what ffmpeg plays with Game Music Emu.

use crate::capture::studio::{channels, peak, pitch, played_by_ffmpeg, probe, spectrum, studio};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use zedex_core::{
    Console,
    ay::{Tune, TuneError},
    controls::{Button, Buttons},
    kind::Kind,
    session::{File, Options, Profile, Session},
    state::State,
};
use zedex_tests::corpus;

struct Song {
    title: &'static str,
    /// Its length and its fade.
    frames: [u16; 2],
    /// INIT, at 0x8000. What is called after each interrupt is the RET that follows it.
    code: Vec<u8>,
}

fn ay_file(songs: &[Song]) -> Vec<u8> {
    fn append(file: &mut Vec<u8>, pointer: usize, bytes: &[u8]) -> usize {
        let start = file.len();
        file[pointer..][..2].copy_from_slice(&((start - pointer) as u16).to_be_bytes());
        file.extend(bytes);
        start
    }
    let words = |words: &[u16]| Vec::from_iter(words.iter().flat_map(|word| word.to_be_bytes()));
    let mut file = [&b"ZXAYEMUL"[..], &[0; 8], &[songs.len() as u8 - 1, 0, 0, 0]].concat();
    append(&mut file, 12, b"Ren\xE9e\x1B\0");
    let table = append(&mut file, 18, &vec![0; 4 * songs.len()]);
    for (entry, song) in (table..).step_by(4).zip(songs) {
        let ([frames, fade], length) = (song.frames, song.code.len() as u16);
        append(&mut file, entry, format!("{}\0", song.title).as_bytes());
        let data = append(
            &mut file,
            entry + 2,
            &words(&[1, 0x203, frames, fade, 0, 0, 0]),
        );
        append(
            &mut file,
            data + 10,
            &words(&[0xF000, 0x8000, 0x8000 + length]),
        );
        let block = append(&mut file, data + 12, &words(&[0x8000, length + 1, 0, 0]));
        append(&mut file, block + 4, &[&song.code[..], &[0xC9]].concat());
    }
    file
}

/// A steady tone on channel A. `write` gives the ports and values that write to a register.
fn tone(title: &'static str, period: u8, write: fn(u8, u8) -> Vec<(u16, u8)>) -> Song {
    let writes = [(0, period), (7, 0x3E), (8, 15)].map(|(register, value)| write(register, value));
    let out =
        |(port, value): (u16, u8)| [0x01, port as u8, (port >> 8) as u8, 0x3E, value, 0xED, 0x79];
    let code = writes.concat().into_iter().flat_map(out).collect();
    Song {
        title,
        frames: [150, 50],
        code,
    }
}

fn on_spectrum(register: u8, value: u8) -> Vec<(u16, u8)> {
    vec![(0xFFFD, register), (0xBFFD, value)]
}

fn on_cpc(register: u8, value: u8) -> Vec<(u16, u8)> {
    vec![
        (0xF400, register),
        (0xF6C0, 0xC0),
        (0xF600, 0),
        (0xF400, value),
        (0xF680, 0x80),
        (0xF600, 0),
    ]
}

fn album() -> Vec<u8> {
    ay_file(&[
        tone("Low", 250, on_spectrum),
        tone("-High $HOME", 125, on_spectrum),
        tone("Amstrad", 125, on_cpc),
    ])
}

#[test]
fn every_song_gets_a_file_with_its_own_length_fade_pitch_and_tags() {
    let desk = studio();
    desk.write("a.ay", album());
    desk.ask("gzip --keep a.ay");
    desk.ok("a.ay.gz --rate 8000 -o s-%02d.wav -o s.flac");
    for (number, hz) in [(1, 443), (2, 887), (3, 500)] {
        let [sound, _] = channels(&desk, &format!("s-0{number}.wav"));
        assert_eq!(sound.len(), 3 * 8000);
        assert_eq!(pitch(&sound[8000..16_000]), hz);
        let levels = [15_000, 19_900, 23_900].map(|at| peak(&sound[at..][..100]) / 100);
        assert!(levels[0] > 20 && levels[1].abs_diff(levels[0] / 2) <= 2 && levels[2] == 0);
    }
    let by_ffmpeg = played_by_ffmpeg(&desk, "-f libgme -track_index 2 -i a.ay -t 2", 8000);
    assert_eq!(pitch(&by_ffmpeg[8000..16_000]), 500);
    desk.ok("a.ay --song 2 -o a.mp3 -o a.ogg");
    for (name, place) in [
        ("s-02.flac", "format"),
        ("a.mp3", "format"),
        ("a.ogg", "stream"),
    ] {
        let tag = |tag: &str| probe(&desk, name, 'a', &format!("{place}_tags={tag}"));
        assert_eq!(
            ["title", "artist", "track"].map(tag),
            ["-High $HOME", "Renée", "2"]
        );
    }
    assert_eq!(
        desk.fails("a.ay --song 4 -o a.wav"),
        "a.ay: there is no song 4; the last is 3"
    );
}

#[test]
fn a_song_is_told_to_be_a_cpcs_or_a_spectrums_as_ffmpeg_tells_it() {
    let song = |code: &[&[u8]]| Song {
        title: "",
        frames: [100, 0],
        code: code.concat(),
    };
    let [cpc, spectrum] = [on_cpc, on_spectrum].map(|write| tone("", 125, write).code);
    let with_tape_motor_on = |register, value| {
        let orders = [0xD0, 0x10, 0x90, 0x10].map(|order| (0xF612, order));
        let [select, write] = [register | 0x10, value].map(|data| (0xF412, data));
        vec![select, orders[0], orders[1], write, orders[2], orders[3]]
    };
    // LD A,n : OUT (0xFE),A : XOR 0x10 : LD B,0 : DJNZ $ : JR to the OUT
    let beep = |a: u8| [&[0x3E, a][..], b"\xD3\xFE\xEE\x10\x06\x00\x10\xFE\x18\xF6"].concat();
    // LD B,0xF5 : IN A,(C) : RRA : JR NC to the IN
    let wait_for_the_beam = b"\x06\xF5\xED\x78\x1F\x30\xFB";
    // LD BC,0x7F8D : OUT (C),C : XOR A : OUT (0xFE),A
    let gate_array_and_border = b"\x01\x8D\x7F\xED\x49\xAF\xD3\xFE";
    let songs = [
        tone("", 125, with_tape_motor_on),
        song(&[wait_for_the_beam, &cpc]),
        song(&[gate_array_and_border, &cpc]),
        song(&[&cpc, &tone("", 60, on_spectrum).code]),
        song(&[&spectrum, &tone("", 60, on_cpc).code]),
        song(&[&beep(0xF4)]),
        song(&[&beep(0xE6)]),
    ];
    let desk = studio();
    desk.write("a.ay", ay_file(&songs));
    desk.ok("a.ay --seconds 1.5 --rate 8000 -o album/%d.wav");
    for (index, hz) in [500, 500, 500, 500, 887, 528, 528].into_iter().enumerate() {
        let [ours, _] = channels(&desk, &format!("album/{}.wav", index + 1));
        let input = format!("-f libgme -track_index {index} -i a.ay -t 1.5");
        let found = [ours, played_by_ffmpeg(&desk, &input, 8000)].map(|it| pitch(&it[..8000]));
        assert!(
            found.iter().all(|it| it.abs_diff(hz) <= 1),
            "{index}: {found:?}"
        );
    }
}

#[test]
fn a_song_that_fills_memory_leaves_its_title_on_the_screen_and_a_state_goes_on_with_it() {
    // LD HL,0x4000 : LD DE,0x4001 : LD BC,0x3000 : LD (HL),0xAA : LDIR
    let mut song = tone("Scribbler", 125, on_cpc);
    song.code
        .extend(b"\x21\x00\x40\x11\x01\x40\x01\x00\x30\x36\xAA\xED\xB0");
    let desk = studio();
    desk.write("a.ay", ay_file(&[tone("Low", 250, on_spectrum), song]));
    let text = desk.ok("a.ay --press 10:RIGHT:30 --frames 120 --text -o a.state");
    assert!(
        ["Scribbler", "0:02 / 0:03", "Song 2 of 2"]
            .iter()
            .all(|it| text.contains(it)),
        "{text}"
    );
    desk.ok("a.state --seconds 1 --rate 8000 -o a.wav");
    assert_eq!(pitch(&channels(&desk, "a.wav")[0]), 500);
    assert!(desk.fails("a.ay -o a.z80").contains("save a .state"));
}

fn session_of(bytes: Vec<u8>) -> Option<Session> {
    let file = File::new("a.ay", bytes, Kind::Tune);
    Session::open(Some(&file), &Options::default(), &Profile::default(), None).ok()
}

#[test]
fn a_player_goes_from_song_to_song_by_pad_by_waiting_and_by_rewinding() {
    let mut console = Console::of(session_of(album()).unwrap());
    console.start_history();
    let mut song_after = |frames: usize, buttons: Buttons| {
        (0..frames).for_each(|_| _ = console.play_frame([buttons, Buttons::NONE]));
        console.session().song()
    };
    assert_eq!(song_after(149, Buttons::NONE), 0);
    assert_eq!(song_after(1, Buttons::NONE), 1);
    assert_eq!(song_after(30, Button::Left.into()), 0);
    assert_eq!(song_after(5, Buttons::NONE), 0);
    assert_eq!(song_after(5, Button::Left.into()), 2);
    assert!(console.rewind());
    assert_eq!(console.session().song(), 0);
}

#[test]
fn states_of_a_tune_and_of_basic_can_follow_each_other() {
    let mut session = session_of(album()).unwrap();
    let basic = Session::open(None, &Options::default(), &Profile::default(), None).unwrap();
    for state in [basic.state(), session.state(), basic.state()] {
        session.load_state(&State::parse(&state).unwrap()).unwrap();
        assert!(session.state() == state && session.machine().rom() == basic.machine().rom());
    }
    assert!(session.tune().is_none() && session.machine().peek(1) == 0xAF);
}

#[test]
fn a_file_that_is_cut_short_keeps_its_whole_songs() {
    let (file, desk) = (album(), studio());
    desk.write("cut.ay", &file[..file.len() - 160]);
    let said = desk.ends(0, "cut.ay --frames 1").1;
    assert!(
        said.starts_with("warning: cut.ay: no song after 2 can be played"),
        "{said}"
    );
    desk.write("stub.ay", &file[..30]);
    assert!(desk.fails("stub.ay").contains("cut short"));
    let other = [b"ZXAYAMAD", &file[8..]].concat();
    assert_eq!(Tune::parse(&other), Err(TuneError::OtherPlayer));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_file_is_refused_or_plays(changes in vec((8..150_usize, any::<u8>()), 1..8)) {
        let mut file = album();
        changes.into_iter().for_each(|(at, byte)| file[at] = byte);
        let is_read = Tune::parse(&file).is_ok();
        let has_run = session_of(file).is_some_and(|mut it| it.run_frame(&mut ()).is_ok());
        prop_assert_eq!(has_run, is_read);
    }
}

/// The mean cosine between the spectra of each eighth of a second, at 8000 Hz and from 60 Hz up.
fn likeness(one: &[i16], other: &[i16]) -> f64 {
    let dot = |a: &[f64], b: &[f64]| -> f64 { a.iter().zip(b).skip(8).map(|(a, b)| a * b).sum() };
    let cosine = |(one, other): (&[i16], &[i16])| {
        let (one, other) = (spectrum(one), spectrum(other));
        dot(&one, &other) / (dot(&one, &one) * dot(&other, &other)).sqrt()
    };
    let pairs = one.chunks_exact(1024).zip(other.chunks_exact(1024));
    let cosines = Vec::from_iter(
        pairs
            .filter(|(a, b)| peak(a).max(peak(b)) > 200)
            .map(cosine),
    );
    cosines.iter().filter(|it| !it.is_nan()).sum::<f64>() / cosines.len() as f64
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn real_tunes_have_the_length_and_the_sound_that_ffmpeg_gives_them() {
    let desk = studio();
    for name in ["1bit-mod", "nonamedzak01", "shpyon", "song-in-lines-5"] {
        std::fs::copy(
            corpus(&format!("ay/{name}.ay")),
            desk.path(&format!("{name}.ay")),
        )
        .unwrap();
        desk.ok(&format!("{name}.ay --rate 8000 -o a.wav"));
        let length = |name: &str| probe(&desk, name, 'a', "format=duration");
        assert_eq!(length("a.wav"), length(&format!("{name}.ay")), "{name}");
        // Late enough for any difference of pace to show.
        let part = |name: &str| played_by_ffmpeg(&desk, &format!("-i {name} -ss 35 -t 8"), 8000);
        let (ours, theirs) = (part("a.wav"), part(&format!("{name}.ay")));
        let [in_step, a_second_out] = [0, 8000].map(|from| likeness(&ours[from..], &theirs));
        println!("{name}: {in_step:.3}, and {a_second_out:.3} a second out");
        assert!(in_step > 0.9 && a_second_out < in_step - 0.1, "{name}");
    }
}
