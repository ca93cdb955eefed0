//! `zedex-headless capture`, `sheet` and `bench`, through the real program.

mod add_ons;
mod failures;
mod keys;
mod lengths;
mod music_files;
mod pictures;
mod sheet;
mod sound;
mod studio;
mod text;
mod tunes;
mod video;

#[test]
fn the_manuals_examples_print_what_it_says() {
    assert!(zedex_tests::follow_manual(include_str!("../../../docs/capture.md")) > 8);
}

#[test]
fn bench_ends_with_its_speed() {
    let said = zedex_tests::Desk::of("zedex-headless bench").ok("builtin:demo --frames 20");
    let speed = said.lines().last().unwrap().strip_suffix(" frames/s");
    assert!(speed.unwrap().parse::<u32>().is_ok(), "{said}");
}
