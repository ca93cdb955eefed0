//! Typing, pasting and saving in BASIC.

use super::{choose_option, native_text, on_each_device};

#[test]
#[ignore = "run by make test-hosts"]
fn words_are_spelt_out_or_pasted_and_a_game_can_be_left_for_basic() {
    on_each_device("", |page, _| {
        page.keep_screenshot("basic");
        page.type_keys("print 6*7\n");
        page.await_text("42");
        page.paste("10 PRINT “pasted”;2+3\r\nRUN\r\n");
        page.await_text("pasted5");
        page.paste("PRINT \"é\"");
        page.await_status("'é' cannot be typed");

        page.press("Cold Start");
        page.await_status("Cold Start");
        page.press("BASIC");
        page.await_text("pasted5");

        choose_option(page, "model", "48k");
        page.await_text("1982 Sinclair");
        page.type_keys("p");
        page.await_text("PRINT");
    });
}

#[test]
#[ignore = "run by make test-hosts"]
fn symbol_shift_is_on_keys_that_a_browser_does_not_keep() {
    on_each_device("", |page, _| {
        // The 128K's editor refuses `<>` as one key.
        choose_option(page, "model", "48k");
        page.await_text("1982 Sinclair");
        page.type_keys("p");
        for (code, key, letter) in [
            ("AltRight", "Alt", "w"),
            ("Backquote", "`", "t"),
            ("AltRight", "Alt", "n"),
            ("ControlLeft", "Control", "p"),
        ] {
            let modifiers = u8::from(key == "Alt") + 2 * u8::from(key == "Control");
            page.set_key(code, key, modifiers, true);
            page.set_key("KeyX", letter, modifiers, true);
            page.set_key("KeyX", letter, modifiers, false);
            page.set_key(code, key, 0, false);
        }
        page.type_keys("z");
        page.await_text("PRINT <>>,z");
    });
}

#[test]
#[ignore = "run by make test-hosts"]
fn what_basic_saves_is_a_tape_to_keep() {
    on_each_device("", |page, _| {
        page.paste("1 PRINT 6*7\nSAVE \"a\" LINE 1\n");
        page.await_text("any key");
        page.type_keys("k");
        page.await_text("0 OK");
        page.press("Download the saved tape");
        let text = native_text("a.tap", &page.downloaded("BASIC.saved.tap"));
        assert!(text.contains("42"), "{text}");
    });
}
