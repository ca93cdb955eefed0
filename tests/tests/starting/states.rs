//! Our own save states.

use crate::starting::{
    loaders::turbo_tape,
    start::{capture_desk, loading, start},
};
use zedex_core::{Loading, Model};
use zedex_tests::{Running, tapes::basic_file};
use zedex_tools::{Player, Setup, input};

/// Runs a copy too, which is saved to a file and opened again before each frame.
fn assert_states_are_exact(mut straight: Running, frames: u32) {
    let desk = capture_desk();
    let mut restored = straight.clone();
    for frame in 0..frames {
        desk.write("a.state", restored.player.state());
        let state = input::open(desk.path("a.state")).unwrap();
        restored.player = Player::start(Some(&state), &Setup::default()).unwrap();
        let (expected, tv) = (&mut straight.run(1).tv, &mut restored.run(1).tv);
        assert!(tv.samples == expected.samples, "sound in frame {frame}");
        assert!(tv.picture == expected.picture, "picture in frame {frame}");
        tv.samples.clear();
        expected.samples.clear();
    }
    assert!(restored.player.state() == straight.player.state());
}

#[test]
fn a_state_on_every_frame_of_a_load_changes_no_sample_or_pixel() {
    let mut test = start(&turbo_tape(), &loading(Loading::Real));
    assert_states_are_exact(test.clone(), 2000);
    assert!(test.run(2000).text().contains("LOADED"));
}

#[test]
fn a_state_on_every_frame_of_ay_music_changes_no_sample_or_pixel() {
    let mut setup = Setup::default();
    setup.model = Some(Model::Spectrum128);
    let tune = basic_file(r#"10 \{164}"UW6X500cdefg","M56O3CEG""#);
    let mut test = start(&tune, &setup);
    assert_states_are_exact(test.clone(), 100);
    assert!(test.run(50).player.machine().activity().made_sound());
}

#[test]
fn a_state_goes_on_where_the_capture_that_made_it_stopped() {
    let desk = capture_desk();
    desk.ok("builtin:demo --frames 70 -o half.state");
    desk.ok("half.state --frames 50 -o resumed.wav -o resumed.png");
    desk.ok("builtin:demo --skip 70 --frames 50 -o whole.wav -o whole.png");
    for extension in ["wav", "png"] {
        let [resumed, whole] =
            ["resumed", "whole"].map(|it| desk.read(&format!("{it}.{extension}")));
        assert!(resumed == whole, "{extension}");
    }
}

#[test]
fn a_state_names_its_rom_and_never_holds_it() {
    let desk = capture_desk();
    desk.write("own.rom", [0x76; 0x4000]);
    desk.ok("--rom own.rom --frames 1 -o a.state");
    assert!(
        !desk
            .read("a.state")
            .windows(64)
            .any(|run| run == [0x76; 64])
    );
    assert!(
        desk.fails("a.state --frames 1 --text")
            .contains("another ROM")
    );
    desk.ok("a.state --rom own.rom --frames 1 --text");
}
