//! The page, used as a visitor would use it. Screenshots are left in `target/tmp`.

mod basic;
mod controls;
mod disks;
mod files;
mod progress;
mod site;

use crate::demo::{self, COUNTER, HASHED_FRAMES, Hash};
use serde_json::json;
use zedex_core::{
    Keys,
    picture::Area,
    screen_text::ScreenText,
    session::{File, Options, Profile, Session, Wanted},
};
use zedex_tests::{
    browser::{Browser, Device},
    tapes::basic_file,
};

/// The page at a desktop's size and then at a phone's.
fn on_each_device(prelude: &str, mut visit: impl FnMut(&mut Browser, Device)) {
    for device in [Device::Desktop, Device::Phone] {
        visit(&mut Browser::open_on(device, prelude), device);
    }
}

/// A program that shows `took` and every key that it has had.
fn notebook() -> Vec<u8> {
    basic_file("10 PRINT \"took \";\n20 PAUSE 0: PRINT CHR$ PEEK 23560;: GO TO 20")
}

/// Waits for the demo to have counted so many presses of fire.
#[track_caller]
fn await_presses(page: &mut Browser, presses: usize) {
    let Area {
        left,
        top,
        width,
        height,
    } = COUNTER;
    let script = format!(
        "[...document.querySelector('canvas').getContext('2d').getImageData({left}, {top}, {width}, {height}).data]"
    );
    let rgba = |xrgb: u32| (xrgb << 8 | 0xFF).to_be_bytes();
    let expected = Vec::from_iter(demo::counter(presses).into_iter().flat_map(rgba));
    let expected = json!(expected);
    page.wait_for(&script, |pixels| *pixels == expected);
}

/// What a download shows after two seconds, when it is opened as the window opens it.
fn native_text(name: &str, bytes: &[u8]) -> String {
    let file = File::open(name, Wanted::default(), &(name, bytes)).unwrap();
    let session = Session::open(Some(&file), &Options::default(), &Profile::default(), None);
    let mut session = session.unwrap();
    session.hold_keys(Keys::NONE);
    (0..100).for_each(|_| session.run_frame(&mut ()).unwrap());
    ScreenText::read(session.machine(), None).to_string()
}

fn choose_option(page: &mut Browser, name: &str, value: &str) {
    page.press("Menu");
    page.place_of("Restart");
    page.evaluate(&format!(
        "Object.assign(document.querySelector('[name={name}]'), {{ value: '{value}' }}).dispatchEvent(new Event('change'))"
    ));
}

#[test]
#[ignore = "run by make test-hosts"]
fn a_page_of_ones_own_is_offered_our_games_and_opens_one_at_once() {
    let said = Browser::open("").evaluate(
        "import('./spectrum.js').then(async ({ Spectrum }) => {
            const said = [];
            const tell = (text) => said.push(text);
            (await Spectrum.switchOn({ offer: tell, tell, show() {}, play() {} })).openGame(1);
            return said;
        })",
    );
    let games = zedex_games::ALL.iter().chain([&zedex_games::ALL[1]]);
    assert_eq!(said, json!(Vec::from_iter(games.map(|game| game.title))));
}

#[test]
#[ignore = "run by make test-hosts"]
fn webassembly_gives_the_native_picture_and_sound() {
    let (function, tape) = (include_str!("hash.js"), json!(demo::tape()));
    let call = format!("({function})('demo 128.tap', {tape}, {HASHED_FRAMES})");
    let hash = Hash(Browser::open("").evaluate(&call).as_u64().unwrap() as u32);
    println!("WebAssembly: {hash:08x?}");
    assert_eq!(hash, Hash::native());
}
