//! The television picture, blended frames, and the desktop's compositor.

use std::fs;

use zedex_tests::tapes::border_counter;

use crate::window::desktop::Desktop;

#[test]
fn the_television_picture_has_more_colours_than_a_spectrum() {
    let mut desktop = Desktop::new();
    fs::write(desktop.path("config.toml"), "television = true").unwrap();
    desktop.start(desktop.zedex().args(["builtin:demo", "--home", "."]));
    desktop.wait_for("soft edges", |screen| screen.colours() > 100);
}

#[test]
fn a_border_that_flickers_between_black_and_blue_is_blended_to_half_its_light() {
    for (config, blues) in [
        ("blend = false", 215..=215),
        ("blend = true", 152..=152),
        ("blend = true\ntelevision = true", 120..=165),
    ] {
        let mut desktop = Desktop::new();
        fs::write(desktop.path("config.toml"), config).unwrap();
        fs::write(desktop.path("a.tap"), border_counter(1)).unwrap();
        desktop.start(desktop.zedex().args(["a.tap", "--home", "."]));
        desktop.wait_for(
            config,
            |screen| matches!(screen.pixel(8, 100), [0..4, 0..4, blue] if blues.contains(&blue)),
        );
    }
}

#[test]
fn a_window_leaves_the_compositor_on_unless_sdl_is_told_otherwise() {
    let asks_for_bypass = |variables: &[(&'static str, String)]| {
        let mut desktop = Desktop::new();
        desktop.variables.extend_from_slice(variables);
        desktop.start(&mut desktop.zedex());
        let mut xprop = desktop.command("xprop");
        let said = xprop.args(["-name", "BASIC - Zedex"]).output().unwrap();
        assert!(said.status.success(), "{said:?}");
        String::from_utf8_lossy(&said.stdout).contains("_NET_WM_BYPASS_COMPOSITOR(CARDINAL) = 1")
    };
    assert!(!asks_for_bypass(&[]));
    assert!(asks_for_bypass(&[(
        "SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR",
        "1".into()
    )]));
}
