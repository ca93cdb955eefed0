//! A program that reads a mouse, with a real one.

use crate::window::desktop::Desktop;
use std::fs;

#[test]
fn a_program_follows_the_mouse_before_and_after_a_click_captures_it() {
    let mut desktop = Desktop::new();
    fs::write(desktop.path("a.tap"), zedex_tests::tapes::mouse_meter()).unwrap();
    desktop.xdotool(&["mousemove", "100", "100"]);
    desktop.start(desktop.zedex().arg("a.tap"));
    desktop.wait_for_text("x128y96b255.");
    desktop.xdotool(&["mousemove_relative", "20", "10"]);
    desktop.wait_for_text("x148y86b255.");
    desktop.xdotool(&["mousedown", "3"]);
    desktop.wait_for_text("b254.");
    desktop.xdotool(&["mouseup", "3", "mousemove_relative", "--", "-150", "0"]);
    desktop.wait_for_text("x254y86b255.");
    desktop.xdotool(&["key", "Escape"]);
    desktop.wait_for_text("Esc: back");
    desktop.close();
}
