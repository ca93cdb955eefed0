//! The page, used as a visitor would use it.

use crate::{
    browser::Browser,
    built,
    demo::{self, COUNTER, HASHED_FRAMES, Hash},
};
use serde_json::json;
use std::fs;
use zedex_core::picture::Area;

/// Headless Chromium has no pad and no loudspeaker, so these stand in for them.
const DEVICES: &str = "
    window.pad = { buttons: Array.from({ length: 17 }, () => ({ pressed: false })), axes: [0, 0] };
    navigator.getGamepads = () => [null, pad];
    window.loudest = 0;
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
        loudest = Math.max(loudest, ...this.buffer.getChannelData(1));
        start.call(this, when);
    };";

impl Browser {
    fn click(&mut self, selector: &str) {
        let place = self.evaluate(&format!(
            "(({{ x, y }}) => [x + 4, y + 4])(document.querySelector('{selector}').getBoundingClientRect())"
        ));
        for kind in ["mousePressed", "mouseReleased"] {
            let click = json!({ "type": kind, "x": place[0], "y": place[1], "button": "left", "clickCount": 1 });
            self.call("Input.dispatchMouseEvent", click);
        }
    }

    fn tap(&mut self, code: &str, key: &str) {
        for kind in ["keyDown", "keyUp"] {
            self.call(
                "Input.dispatchKeyEvent",
                json!({ "type": kind, "code": code, "key": key }),
            );
        }
    }

    fn drop_file(&mut self, name: &str, bytes: &[u8]) {
        self.desk.write(name, bytes);
        let data = json!({ "items": [], "files": [self.desk.path(name)], "dragOperationsMask": 1 });
        for kind in ["dragEnter", "dragOver", "drop"] {
            self.call(
                "Input.dispatchDragEvent",
                json!({ "type": kind, "x": 500, "y": 400, "data": data }),
            );
        }
    }

    #[track_caller]
    fn await_presses(&mut self, presses: usize) {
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
        let expected = json!(Vec::from_iter(
            demo::counter(presses).into_iter().flat_map(rgba)
        ));
        self.wait_for(&script, |pixels| *pixels == expected);
    }

    fn keep_screenshot(&mut self) {
        let shot = self.call("Page.captureScreenshot", json!({}));
        self.desk.write("shot", shot["data"].as_str().unwrap());
        fs::write(
            built("tmp").join("web.png"),
            self.desk.ask("base64 -d shot"),
        )
        .unwrap();
    }
}

#[test]
#[ignore = "run by make test-hosts"]
fn the_page_plays_a_game_with_keys_and_a_pad_and_takes_dropped_files() {
    let mut page = Browser::open(DEVICES);
    let titles =
        page.evaluate("[...document.querySelectorAll('button')].map((it) => it.textContent)");
    let games = zedex_games::ALL.iter();
    assert_eq!(
        titles,
        json!(Vec::from_iter(games.clone().map(|game| game.title)))
    );

    for (place, game) in (1..).zip(games.clone()).filter(|it| it.1.name != "demo") {
        page.click(&format!("button:nth-child({place})"));
        page.await_status(game.title);
    }
    let place = games.take_while(|game| game.name != "demo").count() + 1;
    page.click(&format!("button:nth-child({place})"));
    page.await_presses(0);
    page.evaluate("loudest = 0");
    page.wait_for("loudest", |level| level.as_f64() > Some(0.02));
    page.tap("Space", " ");
    page.await_presses(1);
    page.keep_screenshot();
    // A tap is stretched, and the game must see fire let go before it counts another.
    page.evaluate("(async () => { for (let n = 0; n < 20; n++) await new Promise(requestAnimationFrame); })()");

    page.drop_file("<b>bad.z80", b"\0\0\0");
    page.await_status("<b>bad.z80: ");
    // The game runs on. East is fire only by the demo's profile.
    page.evaluate("pad.buttons[1].pressed = true");
    page.await_presses(2);

    page.evaluate("pad.buttons[1].pressed = false");
    page.drop_file("dropped.tap", demo::tape());
    page.await_status("dropped.tap");
    page.await_presses(0);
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
