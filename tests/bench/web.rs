//! The web page in Chromium, with its main thread slowed four times. `make site` builds it.

use crate::measure::software;
use serde_json::json;
use std::fs;
use zedex_tests::{
    browser::{Browser, Device},
    loaders::{LOADERS, MOST_DATA},
    tapes::scrambled,
};

const SECONDS: f64 = 10.0;

/// Counts the frames that are shown, the sounds that do not begin where the last one ended, and the
/// longest task. The browser reports only tasks of over 50 ms.
const METERS: &str = "
    window.meters = { frames: 0, sounds: 0, breaks: 0, longest: 0 };
    const { putImageData } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.putImageData = function (...given) {
        meters.frames++;
        putImageData.apply(this, given);
    };
    let end;
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
        meters.sounds++;
        meters.breaks += Math.abs(when - end) > 1e-5 || when < this.context.currentTime;
        end = when + this.buffer.duration;
        start.call(this, when);
    };
    new PerformanceObserver((tasks) => {
        meters.longest = Math.max(meters.longest, ...tasks.getEntries().map((task) => task.duration));
    }).observe({ type: 'longtask' });
    window.measure = (milliseconds) => new Promise((resolve) => {
        const begun = performance.now();
        meters = { frames: 0, sounds: 0, breaks: 0, longest: 0 };
        setTimeout(() => resolve({ ...meters, seconds: (performance.now() - begun) / 1000 }), milliseconds);
    });";

pub fn report() {
    let game = software("gokumal.tap").map(|path| ("gokumal 128.tap", fs::read(path).unwrap()));
    let files = [
        ("demo 128.tap", zedex_games::DEMO.tape.to_vec()),
        ("turbo.tzx", LOADERS[1].tape(&scrambled(MOST_DATA))),
    ];
    println!(
        "| File | Longest task in its load, ms | Frames a second | Breaks in the sound |\n|---|--:|--:|--:|"
    );
    let mut first_visit = 0;
    for (name, bytes) in game.into_iter().chain(files) {
        let page = &mut Browser::open_on(Device::Phone, METERS);
        page.evaluate("navigator.serviceWorker.ready.then(() => {})");
        first_visit = page.compressed_bytes_fetched();
        page.call("Emulation.setCPUThrottlingRate", json!({ "rate": 4 }));
        page.evaluate("measure(0)");
        page.open_file(name, &bytes);
        page.wait_until("document.title !== 'Zedex'");
        page.wait_until("new Promise((resolve) => setTimeout(() => resolve(document.querySelector('progress').hidden), 500))");
        let longest = match page.evaluate("meters.longest").as_f64().unwrap() {
            0.0 => "50 or less".into(),
            longest => format!("{longest:.0}"),
        };
        let play = page.evaluate(&format!("measure({})", 1000.0 * SECONDS));
        let [frames, sounds, breaks, seconds] =
            ["frames", "sounds", "breaks", "seconds"].map(|it| play[it].as_f64().unwrap());
        // A frame whose sound was dropped is a break too.
        let breaks = breaks + frames - sounds;
        println!(
            "| `{name}` | {longest} | {:.1} | {breaks} |",
            frames / seconds
        );
    }
    println!(
        "\nThe first visit fetches {} KB, gzipped.",
        first_visit / 1000
    );
}
