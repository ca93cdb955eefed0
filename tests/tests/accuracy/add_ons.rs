//! Other people's programs for the add-ons, with nothing fitted beforehand unless a test says so.

use std::{collections::BTreeSet, fs};
use zedex_core::{
    AddOn, Key, Model, MouseButtons, Voice,
    picture::{Area, FrameBuffer, HEIGHT, PALETTE, WIDTH},
};
use zedex_tests::{Running, corpus};
use zedex_tools::{Setup, png};

fn start(name: &str) -> Running {
    Running::new(corpus(name), &Setup::default())
}

fn next_picture(test: &mut Running) -> Vec<[u8; 3]> {
    let mut frame = FrameBuffer::new(Area::FULL);
    test.player.machine_mut().redraw();
    test.player.run_frame(&mut frame).unwrap();
    frame.colours()
}

/// The palette's entry for each pixel. The references widen blue's two bits in another way.
fn entries(colours: &[[u8; 3]]) -> Vec<u8> {
    let entry = |[red, green, blue]: &[u8; 3]| green & 0xE0 | red >> 5 << 2 | blue >> 6;
    colours.iter().map(entry).collect()
}

/// ZX-M8XXX's picture, which has 16 more lines at the top.
fn reference(name: &str) -> Vec<u8> {
    let file = fs::read(corpus(&format!("ulaplus/ref/m8xxx-{name}.png"))).unwrap();
    entries(&png::decode(&file, |_, _| Ok(())).unwrap().1[16 * WIDTH..])
}

/// Which voices are heard in the next ten seconds.
fn heard(test: &Running) -> Vec<&'static str> {
    let is_heard = |&voice: &Voice| {
        let mut solo = test.clone();
        let mut sound = solo.player.machine().sound();
        (sound.solo, sound.rate_hz) = (Some(voice), 8000);
        solo.player.machine_mut().set_sound(sound);
        solo.run(20).tv.samples.clear();
        solo.run(500).tv.samples.iter().any(|it| it[0] > 200)
    };
    let voices = test.player.machine().voices();
    voices.filter(is_heard).map(Voice::name).collect()
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn aydetect_finds_an_ay_only_where_one_is_on_its_ports() {
    for (model, with, verdict) in [
        (Some(Model::Spectrum48), None, "No soundchip"),
        (Some(Model::Spectrum48), Some("fuller"), "No soundchip"),
        (Some(Model::Spectrum48), Some("ay"), "AY-3-891x"),
        (Some(Model::Spectrum128), None, "AY-3-891x"),
        (None, Some("none"), "No soundchip"),
        (None, None, "AY-3-891x"),
    ] {
        let mut setup = Setup::default();
        (setup.model, setup.with) = (model, with.map(|list| list.parse().unwrap()));
        let mut test = Running::new(corpus("sound/aydetect.tap"), &setup);
        assert!(
            test.run(100).text().starts_with(verdict),
            "{model:?} {with:?}"
        );
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn heroes_plays_a_tune_on_each_chip_behind_a_blank_screen() {
    let name = "sound/heroes-ts.tap";
    for mut test in [start(name), Running::on(Model::Spectrum48, corpus(name))] {
        assert_eq!(test.run(1000).text().trim(), "");
        let voices = heard(&test);
        assert!(
            voices.contains(&"ay-a") && voices.contains(&"ay2-a"),
            "{voices:?}"
        );
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn in_the_future_has_six_channels_when_they_are_chosen() {
    let mut test = start("sound/in-the-future.tap");
    assert!(test.run(200).text().contains("1. Hi-fi 6-channel"));
    let six = ["ay-a", "ay-b", "ay-c", "ay2-a", "ay2-b", "ay2-c"];
    assert_eq!(heard(test.clone().press(Key::Digit1).run(900)), six);
    assert_eq!(heard(test.press(Key::Digit2).run(900)), six[..3]);
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn prelude_plays_on_the_specdrum() {
    assert_eq!(
        heard(start("sound/prelude-specdrum.tap").run(100)),
        ["specdrum"]
    );
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn ham256_has_the_references_picture() {
    let ours = entries(&next_picture(start("ulaplus/ham256.tap").run(200)));
    let theirs = reference("ham256");
    let paper = (48..240).flat_map(|y| (48..304).map(move |x| y * WIDTH + x));
    // In one cell the beam is just ahead of an entry's change, which the reference shows a line at a time.
    assert!(paper.filter(|&at| ours[at] != theirs[at]).count() <= 8);
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn multicolour_has_the_references_bands_and_none_without_the_palette() {
    let mut test = start("ulaplus/multicolour.tap");
    test.run(20);
    let left_edge = |entries: Vec<u8>| Vec::from_iter((0..HEIGHT).map(|y| entries[y * WIDTH]));
    let theirs = left_edge(reference("multicolour"));
    // Its colours roll by one in each frame.
    let mut frames = (0..256).map(|_| left_edge(entries(&next_picture(&mut test))));
    let ours = frames.find(|ours| ours[..70] == theirs[..70]).unwrap();
    // The reference's loop is not held up on the paper, and so gains a line in every 55.
    assert!((70..264).all(|y| theirs[y].wrapping_sub(ours[y]) <= 4));
    assert!((20..264).all(|y| ours[y].wrapping_sub(ours[y - 1]) == 1));

    let mut setup = Setup::default();
    setup.with = "none".parse().ok();
    let mut plain = Running::new(corpus("ulaplus/multicolour.tap"), &setup);
    assert!(
        plain
            .run(100)
            .tv
            .crop(Area::PAPER)
            .iter()
            .all(|&it| it == 0)
    );
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn the_palette_editor_shows_every_entry() {
    let mut test = start("ulaplus/palette-editor.tap");
    let shown = BTreeSet::from_iter(entries(&next_picture(test.run(1500))));
    let palette = test.player.machine().palette().unwrap();
    assert_eq!(shown, BTreeSet::from_iter(*palette));
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn sgt_helmet_is_played_in_its_own_colours() {
    let mut test = start("ulaplus/sgt-helmet-zero.tzx");
    test.run(200).press(Key::Digit1).run(300);
    test.press(Key::Space).run(200).press(Key::Digit1).run(800);
    let colours = BTreeSet::from_iter(next_picture(&mut test));
    assert!(colours.iter().filter(|it| !PALETTE.contains(it)).count() > 8);
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn cursor_draw_shows_where_the_mouse_is() {
    let mut test = start("mouse/cursor-draw.tap");
    assert!(test.run(100).text().contains("Use kempston mouse? (y/n)"));
    test.press(Key::Y).press(Key::Enter).run(300);
    assert!(
        test.press(Key::Space)
            .run(200)
            .text()
            .contains("00128,00096")
    );
    test.player.machine_mut().move_mouse(20, 10);
    assert!(test.run(20).text().contains("00148,00086"));
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn the_mouse_demo_answers_a_click() {
    let mut test = start("mouse/mouse-demo.z80");
    let before = test.run(20).press(Key::Enter).run(500).text();
    assert!(before.contains("Mouse Demo") && before.contains("File  Edit"));
    assert_eq!(test.player.machine().add_ons(), AddOn::Mouse.into());
    for (right, down) in [(-100, -100), (-100, -100), (16, 12)] {
        test.player.machine_mut().move_mouse(right, down);
        test.run(5);
    }
    (test.player.machine_mut()).set_mouse_buttons(MouseButtons::new(true, false));
    (test.run(5).player.machine_mut()).set_mouse_buttons(MouseButtons::NONE);
    test.lines_until("You clicked the File menu.", 200);
}
