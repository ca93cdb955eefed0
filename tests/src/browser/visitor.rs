//! What a visitor does and sees.

use super::{Browser, Device, GLANCE, PATIENCE};
use serde_json::{Value, json};
use std::{fs, thread};
use zedex_core::{Model, roms};

/// The middle of the control with this name, if it can be seen and nothing covers it.
const PLACE_OF: &str = "(name) => {
    const all = [...document.querySelectorAll('button, label, summary')];
    const control = all.find((it) => (it.ariaLabel ?? it.textContent) === name && it.checkVisibility());
    control.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    const box = control.getBoundingClientRect();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    return control.contains(document.elementFromPoint(x, y)) && { x, y };
}";

/// The text on the canvas, in this page or its frame, where it is dark and in the ROM's font.
const TEXT: &str = "(font) => {
    const canvas = (frames[0] ?? window).document.querySelector('canvas');
    const { data } = canvas.getContext('2d').getImageData(32, 24, 256, 192);
    const byte = (x, y) => [0, 1, 2, 3, 4, 5, 6, 7].reduce((bits, bit) => 2 * bits + !data[4 * (256 * y + x + bit) + 1], 0);
    const cell = (x, y) => [0, 1, 2, 3, 4, 5, 6, 7].map((line) => byte(x, y + line)).join();
    const glyphs = font.map(String);
    const character = (at) => String.fromCharCode(32 + glyphs.indexOf(cell(8 * (at % 32), 8 * (at >> 5))));
    return Array.from({ length: 768 }, (_, at) => character(at)).join('').replace(/ +/g, ' ');
}";

impl Browser {
    /// Waits for a control to be in reach, and gives its `x` and `y`.
    #[track_caller]
    pub fn place_of(&mut self, name: &str) -> Value {
        self.wait_for(&format!("({PLACE_OF})({})", json!(name)), Value::is_object)
    }

    /// Clicks or taps a control.
    #[track_caller]
    pub fn press(&mut self, name: &str) {
        let mut event = self.place_of(name);
        if self.device != Device::Desktop {
            self.touch(&[event]);
            return self.touch(&[]);
        }
        (event["button"], event["clickCount"]) = ("left".into(), 1.into());
        for kind in ["mousePressed", "mouseReleased"] {
            event["type"] = kind.into();
            self.call("Input.dispatchMouseEvent", event.clone());
        }
    }

    /// Puts fingers down at these places, or slides them there. With none, all come up.
    pub fn touch(&mut self, places: &[Value]) {
        let finger =
            |(id, place): (usize, &Value)| json!({ "id": id, "x": place["x"], "y": place["y"] });
        let fingers = Vec::from_iter(places.iter().enumerate().map(finger));
        let kind = if places.is_empty() {
            "touchEnd"
        } else {
            "touchStart"
        };
        self.call(
            "Input.dispatchTouchEvent",
            json!({ "type": kind, "touchPoints": fingers }),
        );
    }

    /// Presses or releases a key. `modifiers` has 1 for Alt and 2 for Ctrl.
    pub fn set_key(&mut self, code: &str, key: &str, modifiers: u8, is_down: bool) {
        let kind = if is_down { "keyDown" } else { "keyUp" };
        let mut event = json!({ "type": kind, "code": code, "key": key, "modifiers": modifiers });
        // Chromium's own uses for a key go by these.
        let uses = [("Tab", 9, ""), ("Enter", 13, "\r"), ("Escape", 27, "")];
        if let Some((_, number, text)) = uses.into_iter().find(|it| it.0 == key) {
            (event["windowsVirtualKeyCode"], event["text"]) = (number.into(), text.into());
        }
        self.call("Input.dispatchKeyEvent", event);
    }

    /// Presses and releases a key.
    pub fn tap_key(&mut self, code: &str, key: &str) {
        self.set_key(code, key, 0, true);
        self.set_key(code, key, 0, false);
    }

    /// Types on the keyboard, where `\n` is Enter.
    pub fn type_keys(&mut self, text: &str) {
        for character in text.chars() {
            match character {
                '\n' => self.tap_key("Enter", "Enter"),
                _ => self.tap_key(&format!("Key{character}"), &character.to_string()),
            }
        }
    }

    /// Pastes text.
    pub fn paste(&mut self, text: &str) {
        self.evaluate(&format!(
            "{{ const clipboardData = new DataTransfer(); clipboardData.setData('text/plain', {});
            document.activeElement.dispatchEvent(new ClipboardEvent('paste', {{ clipboardData, bubbles: true }})); }}",
            json!(text)
        ));
    }

    /// Drops a file on a desktop, and chooses it on a phone.
    pub fn open_file(&mut self, name: &str, bytes: &[u8]) {
        if self.device != Device::Desktop {
            return self.choose_file(name, bytes);
        }
        self.desk.write(name, bytes);
        let data = json!({ "items": [], "files": [self.desk.path(name)], "dragOperationsMask": 1 });
        for kind in ["dragEnter", "dragOver", "drop"] {
            let event = json!({ "type": kind, "x": 500, "y": 400, "data": data });
            self.call("Input.dispatchDragEvent", event);
        }
    }

    /// Opens a file with the page's button.
    pub fn choose_file(&mut self, name: &str, bytes: &[u8]) {
        self.desk.write(name, bytes);
        self.call(
            "Page.setInterceptFileChooserDialog",
            json!({ "enabled": true }),
        );
        self.press("Open a file…");
        let script = json!({ "expression": "document.querySelector('#file')" });
        let input = self.call("Runtime.evaluate", script)["result"]["objectId"].take();
        let choice = json!({ "objectId": input, "files": [self.desk.path(name)] });
        self.call("DOM.setFileInputFiles", choice);
    }

    /// Waits for text on the Spectrum's screen, where spaces count as one.
    #[track_caller]
    pub fn await_text(&mut self, text: &str) {
        let font = Vec::from_iter(roms::for_model(Model::Spectrum48)[0x3D00..].chunks(8));
        self.wait_for(&format!("({TEXT})({})", json!(font)), |seen| {
            seen.as_str().is_some_and(|it| it.contains(text))
        });
    }

    /// Waits for a download, and gives its bytes.
    #[track_caller]
    pub fn downloaded(&self, name: &str) -> Vec<u8> {
        let glance = |_| {
            thread::sleep(GLANCE);
            let bytes = fs::read(self.desk.path(name)).ok();
            bytes.filter(|bytes| !bytes.is_empty())
        };
        (0..PATIENCE).find_map(glance).expect(name)
    }
}
