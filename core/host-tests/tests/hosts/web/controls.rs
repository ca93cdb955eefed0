//! Fingers, pads and the tools.

use super::{await_presses, notebook, on_each_device};
use serde_json::json;
use zedex_tests::{
    browser::{Browser, Device},
    tapes::basic_file,
};

/// Shows the Kempston port, the half-row that is player 2's stick, and the key that is down.
const METER: &str =
    "1 PRINT AT 0,0;\"j\";IN 31;\"p\";255-IN 63486-64;\"k\";INKEY$;\".    \":GO TO 1\nRUN\n";

/// Headless Chromium has no pads. The first of these lies idle, and the browser does not know the last.
const PADS: &str = "
    const pad = (id, mapping, buttons, axes) =>
        ({ id, mapping, axes, buttons: Array.from({ length: buttons }, () => ({ pressed: false })) });
    window.pads = [pad('idle', 'standard', 17, [0, 0, 0, 0]), null, pad('odd', '', 12, [0, 0, -1, 0, 0, 0])];
    navigator.getGamepads = () => pads;";

#[test]
#[ignore = "run by make test-hosts"]
fn a_phone_has_a_pad_and_a_keyboard_for_several_fingers_either_way_up() {
    let page = &mut Browser::open_on(Device::Phone, "");
    for key in ["SYMBOL SHIFT", "P", "CAPS SHIFT", "A", "B"] {
        page.press(key);
    }
    page.await_text("\"Ab");
    for _ in 0..3 {
        page.press("CAPS SHIFT");
        page.press("0");
    }
    page.wait_until("!document.querySelector('#keyboard [aria-pressed]')");
    page.type_keys("print 77\n");
    page.await_text("0 OK");
    page.paste(METER);
    for device in [Device::Phone, Device::TurnedPhone] {
        page.become_device(device);
        page.await_text("j0p0k.");
        page.wait_until(
            "(({ x, y, right, bottom, height }) => x >= 0 && y >= 0 && right <= innerWidth && bottom <= innerHeight && height > 140)
            (document.querySelector('canvas').getBoundingClientRect())",
        );
        let [left, up, fire, q] = ["Left", "Up", "Fire", "Q"].map(|name| page.place_of(name));
        page.touch(&[left.clone(), fire.clone(), q.clone()]);
        page.await_text("j18p0kq.");
        page.keep_screenshot("fingers");
        page.touch(&[json!({ "x": left["x"], "y": up["y"] }), fire, q]);
        page.await_text("j26p0kq.");
        page.touch(&[]);
    }
    page.await_text("j0p0k.");
}

#[test]
#[ignore = "run by make test-hosts"]
fn the_keys_that_a_menu_answers_are_offered() {
    let menu =
        "10 PRINT \"7 to start\"\n20 IF INKEY$<>\"7\" THEN GO TO 20\n30 CLS : PRINT \"started\"";
    on_each_device("", |page, _| {
        page.open_file("menu.tap", &basic_file(menu));
        page.await_text("7 to start");
        page.place_of("Start for me");
        page.keep_screenshot("live-keys");
        page.press("7");
        page.await_text("started");
    });
}

#[test]
#[ignore = "run by make test-hosts"]
fn the_first_pad_to_be_used_is_player_1_and_steers_with_no_standard_mapping() {
    on_each_device(PADS, |page, _| {
        page.paste(METER);
        page.await_text("j0p0k.");
        for (deed, reading) in [
            ("pads[2].axes[0] = -1", "j2p0"),
            ("pads[2].axes[0] = 0; pads[2].axes[5] = -1", "j8p0"),
            (
                "pads[2].axes[5] = 0; pads[2].buttons[2].pressed = true",
                "j16p0",
            ),
            ("pads[0].buttons[14].pressed = true", "j16p1"),
            (
                "pads[2].axes = [0, 0, 0, 0, 0, 0, 0, 0, 0, 9 / 7]; pads[0] = null",
                "j16p0",
            ),
            ("pads[2].axes[9] = -1 / 7", "j21p0"),
        ] {
            page.evaluate(deed);
            page.await_text(reading);
        }
        page.evaluate("pads[2].axes[9] = 9 / 7; pads[2].buttons[9].pressed = true");
        page.place_of("Restart");
    });
}

#[test]
#[ignore = "run by make test-hosts"]
fn our_games_start_with_their_profiles() {
    let page = &mut Browser::open(PADS);
    for game in zedex_games::ALL.iter().rev() {
        page.press(game.title);
        page.await_status(game.title);
    }
    await_presses(page, 0);
    // East is fire only by the demo's profile.
    page.evaluate("pads[0].buttons[1].pressed = true");
    await_presses(page, 1);
}

#[test]
#[ignore = "run by make test-hosts"]
fn play_can_be_paused_rewound_and_shown_as_a_television() {
    let page = &mut Browser::open(
        "window.shown = 0;
        const { putImageData } = CanvasRenderingContext2D.prototype;
        CanvasRenderingContext2D.prototype.putImageData = function (...given) { shown++; putImageData.apply(this, given); };",
    );
    page.open_file("notebook.tap", &notebook());
    page.await_text("took");
    page.type_keys("a");
    page.await_text("took a");

    page.press("Pause");
    page.place_of("Play on");
    let frames_shown = "(async (before) => {
        for (let n = 0; n < 6; n++) await new Promise(requestAnimationFrame);
        return shown - before;
    })(shown)";
    assert_eq!(page.evaluate(frames_shown), 0);
    page.set_key("PageUp", "PageUp", 0, true);
    page.wait_for(frames_shown, |frames| *frames == 0);
    page.set_key("PageUp", "PageUp", 0, false);
    page.press("Play on");
    page.await_text("took");
    page.type_keys("b");
    page.await_text("took b");

    page.press("Menu");
    page.press("Television picture");
    page.press("Close");
    page.wait_until("document.querySelector('canvas').height === 720");
    page.keep_screenshot("television");
}

#[test]
#[ignore = "run by make test-hosts"]
fn autofire_taps_a_held_button_and_run_ahead_shows_a_later_frame() {
    let page = &mut Browser::open(PADS);
    let counter = "10 LET n=0: PRINT \"ready\"\n20 IF IN 31=0 THEN GO TO 20\n\
        30 LET n=n+1: IF n=5 THEN PRINT \"tapped\"\n40 IF IN 31 THEN GO TO 40\n50 GO TO 20";
    page.open_file("counter.tap", &basic_file(counter));
    page.await_text("ready");
    page.press("Menu");
    page.press("Autofire");
    // The program would pass for a menu, whose strip takes the button.
    page.evaluate(
        "{ const finding = document.querySelector('select[name=find_controls]');
        finding.selectedIndex = 1; finding.dispatchEvent(new Event('change')); }",
    );
    page.press("Close");
    // A button that is down as the menu closes is ignored, so some frames must run first.
    page.evaluate(
        "(async () => {
            for (let n = 0; n < 20; n++) await new Promise(requestAnimationFrame);
            pads[0].buttons[0].pressed = true;
        })()",
    );
    page.await_text("tapped");

    // The picture changes several times as a machine starts.
    let pictures_with = |page: &mut Browser, ahead: usize| {
        let sums = page.evaluate(&format!(
            "import('./spectrum.js').then(async ({{ Spectrum }}) => {{
                const sums = [];
                const show = (picture) => sums.push(picture.data.reduce((sum, it) => sum + it, 0));
                const spectrum = await Spectrum.switchOn({{ offer() {{}}, tell() {{}}, play() {{}}, show }}, false);
                spectrum.setAids(false, {ahead});
                for (let n = 0; n < 100; n++) spectrum.runFrame(48000);
                return sums.slice(-100);
            }})"
        ));
        sums.as_array().unwrap().clone()
    };
    let [plain, ahead] = [0, 2].map(|frames| pictures_with(page, frames));
    assert!(plain[2..] == ahead[..98] && plain != ahead);
}

#[test]
#[ignore = "run by make test-hosts"]
fn every_control_has_a_name_and_the_keyboard_reaches_the_menu() {
    let page = &mut Browser::open_on(Device::Phone, "");
    let assert_all_named = |page: &mut Browser| {
        let tree = page.call("Accessibility.getFullAXTree", json!({}));
        let roles = ["button", "checkbox", "combobox", "slider", "textbox"];
        let nodes = tree["nodes"].as_array().unwrap().iter();
        let controls = Vec::from_iter(
            nodes.filter(|it| roles.iter().any(|role| it["role"]["value"] == *role)),
        );
        assert!(controls.len() > 10);
        controls
            .iter()
            .for_each(|it| assert_ne!(it["name"]["value"], "", "{it}"));
    };
    assert_all_named(page);
    let is_reached = (0..80).any(|_| {
        page.tap_key("Tab", "Tab");
        page.evaluate("document.activeElement.ariaLabel") == "Menu"
    });
    assert!(is_reached);
    page.tap_key("Enter", "Enter");
    page.place_of("Restart");
    assert_all_named(page);
    page.tap_key("Escape", "Escape");
    page.wait_until("document.activeElement.id === 'screen'");
}

#[test]
#[ignore = "run by make test-hosts"]
fn a_program_that_reads_a_mouse_follows_the_pcs_and_the_right_stick() {
    let page = &mut Browser::open_on(Device::Desktop, PADS);
    page.open_file("a.tap", &zedex_tests::tapes::mouse_meter());
    page.await_text("x128y96b255.");
    page.evaluate(
        "{ const canvas = document.querySelector('canvas');
        const pixel = Math.min(canvas.clientWidth / 320, canvas.clientHeight / 240);
        canvas.dispatchEvent(new PointerEvent('pointermove', { pointerType: 'mouse', movementX: Math.ceil(20 * pixel) }));
        canvas.dispatchEvent(new MouseEvent('mousedown', { buttons: 2 })); }",
    );
    page.await_text("x148y96b254.");
    page.evaluate("dispatchEvent(new MouseEvent('mouseup')), pads[0].axes[3] = 0.6, pads[0].buttons[0].pressed = true");
    page.await_text("b253.");
}
