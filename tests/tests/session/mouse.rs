//! Our own hotel, pointed and clicked at.

use zedex_core::{
    Console, MouseButtons,
    controls::{Buttons, Mouse},
    kind::Kind,
    session::{File, Options, Profile, Session},
};

fn hotel() -> &'static zedex_games::Game {
    zedex_games::find("hotel").unwrap()
}

fn open(name: &str, bytes: &[u8], kind: Kind) -> Console {
    let file = File::new(name, bytes.into(), kind);
    let session = Session::open(Some(&file), &Options::default(), &Profile::default(), None);
    Console::of(session.unwrap())
}

fn play(console: &mut Console, frames: usize) {
    (0..frames).for_each(|_| _ = console.play_frame([Buttons::NONE; 2]));
}

fn pointer(console: &Console) -> [u8; 2] {
    ["pointer_x", "pointer_y"].map(|name| console.machine().peek(hotel().symbol(name).unwrap()))
}

fn click(console: &mut Console) {
    let mouse = console.session_mut().mouse();
    mouse.hold(MouseButtons::new(true, false));
    mouse.hold(MouseButtons::NONE);
    play(console, 150);
}

#[test]
fn the_mouse_plays_with_no_setting_and_a_recording_has_it() {
    let mut console = open("hotel.tap", hotel().tape, Kind::Tape);
    let mut options = Options::default();
    options.no_find_controls = true;
    console.session_mut().set_options(options);
    play(&mut console, 100);
    assert!(console.session().has_mouse());
    console.start_recording();
    let title = *console.machine().screen();
    click(&mut console);
    assert!(*console.machine().screen() != title);
    let [x, y] = pointer(&console);
    (console.session_mut().mouse()).move_by(-90 * Mouse::PIXEL, 17 * Mouse::PIXEL);
    click(&mut console);
    assert_eq!(pointer(&console), [x - 90, y + 17]);

    console.end_recording();
    let parts = console.take_recorded().into_iter();
    let rzx = Vec::from_iter(parts.flat_map(|part| part.bytes));
    let mut replay = open("hotel.rzx", &rzx, Kind::Recording);
    while replay.session().is_replaying() {
        replay.session_mut().run_frame(&mut ()).unwrap();
    }
    assert_eq!(pointer(&replay), [x - 90, y + 17]);
}
