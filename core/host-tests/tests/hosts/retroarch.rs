//! The built library, in RetroArch itself.

use crate::{
    built,
    demo::{self, Native},
};
use std::{fs, io::Cursor};
use zedex_core::{Model, controls::Buttons};
use zedex_tests::Desk;

const FRAMES: usize = 120;
/// Rewind and run-ahead have RetroArch save and restore in every frame.
const SETTINGS: &str = r#"
video_driver = "sdl2"
audio_driver = "null"
input_driver = "sdl2"
input_joypad_driver = "sdl2"
midi_driver = "null"
menu_driver = "rgui"
video_vsync = "false"
video_gpu_screenshot = "false"
video_scale = "1"
pause_nonactive = "false"
suspend_screensaver_enable = "false"
gamemode_enable = "false"
rewind_enable = "true"
run_ahead_enabled = "true"
run_ahead_frames = "2"
run_ahead_secondary_instance = "false"
"#;

pub fn pixels(file: &[u8]) -> Vec<u32> {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let channels = reader.next_frame(&mut bytes).unwrap().color_type.samples();
    let pixel = |bytes: &[u8]| demo::xrgb(*bytes.first_chunk().unwrap());
    bytes.chunks(channels).map(pixel).collect()
}

#[test]
#[ignore = "run by make test-hosts"]
fn retroarch_starts_a_tape_and_runs_ahead_to_the_native_picture() {
    let (desk, folder) = (Desk::of("sh"), built("libretro"));
    let folders = format!("libretro_directory = {folder:?}\nlibretro_info_path = {folder:?}\n");
    desk.write("retroarch.cfg", format!("{SETTINGS}{folders}"));
    desk.write("demo.tap", demo::tape());
    let mut retroarch = desk.command(&format!(
        "xvfb-run --auto-servernum timeout 300 retroarch --verbose --config retroarch.cfg \
         --max-frames {FRAMES} --max-frames-ss --max-frames-ss-path shot.png demo.tap --libretro"
    ));
    retroarch.arg(folder.join("zedex_libretro.so"));
    retroarch
        .env_clear()
        .env("PATH", std::env::var_os("PATH").unwrap());
    retroarch
        .env("HOME", desk.path(""))
        .env("SDL_RENDER_DRIVER", "software");
    let output = retroarch
        .env("SDL_FRAMEBUFFER_ACCELERATION", "0")
        .output()
        .unwrap();
    let log = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(
        output.status.success() && log.contains("rewind buffer"),
        "{log}"
    );

    let shot = desk.read("shot.png");
    fs::write(built("tmp").join("retroarch.png"), &shot).unwrap();
    let mut native = Native::on(Model::Spectrum48);
    let shot = pixels(&shot);
    let frame = (1..FRAMES + 10).find(|_| native.frame(Buttons::NONE).0 == shot);
    assert_eq!(frame, Some(FRAMES + 2));
}
