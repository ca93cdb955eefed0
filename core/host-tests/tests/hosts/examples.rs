//! The two small hosts.

use crate::{built, demo};
use zedex_tests::Desk;

fn example(name: &str) -> String {
    format!("'{}'", built(&format!("release/examples/{name}")).display())
}

#[test]
fn the_minimal_host_records_the_demo() {
    let desk = Desk::of("env");
    desk.write("demo.tap", demo::tape());
    desk.ok(&format!("{} demo.tap", example("minimal")));
    let ppm = desk.read("picture.ppm");
    let rgb = ppm.strip_prefix(b"P6 320 240 255\n").unwrap().chunks(3);
    let picture = Vec::from_iter(rgb.map(|rgb| demo::xrgb(rgb.try_into().unwrap())));
    assert!(demo::counter_in(&picture) == demo::counter(0));
    let sound = desk.read("sound.s16");
    assert_eq!(sound.len() / 4, 500 * 69_888 * 48 / 3500);
    assert!(sound[sound.len() - 4000..].iter().any(|&byte| byte != 0));

    desk.write("notes.txt", "no tape");
    let (_, error) = desk.ends(1, &format!("{} notes.txt", example("minimal")));
    assert!(error.contains("NotATape"), "{error}");
}

#[test]
fn basic_reads_and_writes_the_peripheral() {
    let punched = Desk::of("env").ok(&example("peripheral"));
    assert_eq!(
        String::from_iter(punched.lines().map(|line| &line[..1])),
        "SPECTRUM"
    );
}
