//! A game is found in a folder, made a favourite, played, left and continued: by pad, keys and mouse.

use std::fs;

use crate::window::{desktop::Desktop, pad::*, starting::wait_for_beams};

fn with_games() -> Desktop {
    let desktop = Desktop::new();
    fs::create_dir(desktop.path("games")).unwrap();
    fs::write(desktop.path("games/Attic (1984)(Acme).scr"), [0; 6912]).unwrap();
    let game = desktop.path("games/Quest, The (1985)(Acme).tap");
    fs::write(game, zedex_games::DEMO.tape).unwrap();
    desktop
}

fn wait_for_quit_with_favourite(desktop: &mut Desktop) {
    assert!(desktop.wait_for_exit().success());
    let library = fs::read_to_string(desktop.path(".config/zedex/library.toml")).unwrap();
    assert!(library.contains("Quest, The (1985)(Acme).tap"), "{library}");
}

#[test]
fn a_game_is_chosen_with_a_pad() {
    let mut desktop = with_games();
    start_with_pad(&mut desktop, &["games"]);
    let pad = Pad::new(&desktop);
    desktop.wait_for_text("Attic");
    pad.tap(SELECT);
    desktop.wait_for_text("ENTER: done");
    // Q is under the first key.
    pad.tap(DOWN);
    pad.tap(SOUTH);
    desktop.wait_for_text("Search: Q_ (1)");
    pad.tap(EAST);
    desktop.wait_for_text("Tab: more");
    pad.tap(WEST);
    pad.choose("Favourite");
    desktop.wait_for_text("Yes");
    pad.choose("Play");
    wait_for_beams(&desktop, 0);
    pad.press(SOUTH);
    wait_for_beams(&desktop, 1);
    pad.release(SOUTH);
    pad.tap(START);
    pad.choose("Quit");
    wait_for_quit_with_favourite(&mut desktop);

    start_with_pad(&mut desktop, &[]);
    let pad = Pad::new(&desktop);
    pad.choose("Continue");
    wait_for_beams(&desktop, 1);
}

#[test]
fn a_game_is_chosen_with_the_keyboard() {
    let mut desktop = with_games();
    desktop.start(desktop.zedex().arg("games"));
    desktop.wait_for_text("Attic");
    desktop.xdotool(&["type", "ues"]);
    desktop.xdotool(&["key", "Tab", "Down", "Return", "Escape", "Return"]);
    wait_for_beams(&desktop, 0);
    desktop.xdotool(&["keydown", "space"]);
    wait_for_beams(&desktop, 1);
    desktop.xdotool(&["keyup", "space", "key", "Escape", "q"]);
    desktop.wait_for("the bar on Quit", |screen| screen.points_at("Quit"));
    desktop.xdotool(&["keydown", "Return", "keyup", "Return"]);
    wait_for_quit_with_favourite(&mut desktop);

    desktop.start(&mut desktop.zedex());
    desktop.wait_for_text("Continue");
    desktop.xdotool(&["key", "Return"]);
    wait_for_beams(&desktop, 1);
}

#[test]
fn a_game_is_chosen_with_the_mouse() {
    let click = |desktop: &Desktop, x: usize, y: usize| {
        desktop.xdotool(&["mousemove", &x.to_string(), &y.to_string(), "click", "1"]);
    };
    let choose = |desktop: &Desktop, label: &str| {
        desktop.wait_for_text(label);
        click(
            desktop,
            40,
            desktop.screenshot().line_with(label).unwrap() + 4,
        );
    };
    let mut desktop = with_games();
    desktop.start(desktop.zedex().arg("games"));
    desktop.wait_for_text("Attic");
    choose(&desktop, "Search");
    desktop.wait_for_text("ENTER: done");
    let (q, enter, space, cover) = ((50, 198), (268, 211), (268, 224), (240, 80));
    for (x, y) in [q, enter, cover] {
        click(&desktop, x, y);
    }
    choose(&desktop, "Favourite");
    desktop.wait_for_text("Yes");
    choose(&desktop, "Play");
    wait_for_beams(&desktop, 0);
    desktop.xdotool(&["click", "3"]);
    choose(&desktop, "Spectrum keyboard");
    desktop.wait_for("the keyboard", |screen| {
        screen.bar().is_none() && screen.has_keyboard()
    });
    click(&desktop, space.0, space.1);
    desktop.wait_for("SPACE go down", |screen| !screen.has_keyboard());
    desktop.xdotool(&["sleep", "0.2", "click", "3"]);
    wait_for_beams(&desktop, 1);
    desktop.xdotool(&["click", "3"]);
    choose(&desktop, "Quit");
    wait_for_quit_with_favourite(&mut desktop);

    desktop.start(&mut desktop.zedex());
    choose(&desktop, "Continue");
    wait_for_beams(&desktop, 1);
}
