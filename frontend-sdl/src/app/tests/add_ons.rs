//! The mouse, and a palette's colours.

use std::fs;

use zedex_core::{
    MouseButtons,
    controls::{Buttons, Mouse, PcKey},
};

use super::User;
use crate::{
    event::{Event, MouseEvent},
    pads::{Axis, PadEvent},
};

#[test]
fn a_program_that_reads_a_mouse_gets_the_pcs_until_the_menu_opens() {
    let mut user = User::new(Some("builtin:hotel"));
    user.wait(100);
    let click = |user: &mut User, button, buttons| {
        let events = [
            button,
            MouseEvent::Holds(buttons),
            MouseEvent::Holds(MouseButtons::NONE),
        ];
        user.tick(&events.map(Event::Mouse), Buttons::NONE);
        assert_eq!(user.machine().mouse_buttons(), buttons);
        user.wait(150);
    };
    let pointer_x = |user: &User| {
        let address = zedex_games::find("hotel")
            .unwrap()
            .symbol("pointer_x")
            .unwrap();
        user.machine().peek(address)
    };
    assert!(!user.app.view().captures_mouse);
    click(
        &mut user,
        MouseEvent::Pressed((9, 9)),
        MouseButtons::new(true, false),
    );
    click(
        &mut user,
        MouseEvent::OtherButton,
        MouseButtons::new(false, true),
    );
    assert!(user.app.view().captures_mouse && user.app.menu.is_none());

    let (before, move_left) = (
        pointer_x(&user),
        MouseEvent::Travelled(-20 * Mouse::PIXEL, 0),
    );
    user.tick(&[Event::Mouse(move_left)], Buttons::NONE);
    for (travel, frames) in [(i16::MAX, 1), (0, 5)] {
        let stick = PadEvent::Axis(Axis::Numbered(3), travel);
        user.tick(&[Event::Pad(0, stick)], Buttons::NONE);
        user.wait(frames);
    }
    assert_eq!(pointer_x(&user), before - 20 + 10);

    user.key(PcKey::Escape);
    user.tick(&[Event::Mouse(move_left)], Buttons::NONE);
    assert!(!user.app.view().captures_mouse && user.app.view().has_pointer);
    user.key(PcKey::Escape);
    user.wait(5);
    assert_eq!(pointer_x(&user), before - 10);
}

#[test]
fn a_palettes_colour_is_in_the_window_behind_the_menu_and_in_a_thumbnail() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("a.scr");
    fs::write(&file, [&[0; 6912][..], &[0x7C; 64]].concat()).unwrap();
    let mut user = User::in_home(home, file.to_str());
    assert_eq!(user.app.view().colours()[120 * 320], [0xFF, 0x6D, 0]);
    user.key(PcKey::Function(2));
    user.choose(&["Load"]);
    let colours = user.app.view().colours();
    assert_eq!(colours[120 * 320], [0xFF / 3, 0x6D / 3, 0]);
    assert!(colours.contains(&[0xFF, 0x66, 0]));
}
