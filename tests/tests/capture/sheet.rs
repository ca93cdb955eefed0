//! Contact sheets.

use crate::capture::studio::{decoded, probe};
use std::{fs, os::unix::fs::symlink};
use zedex_tests::{Desk, tapes::basic_file};

#[test]
fn a_sheet_shows_each_file_of_a_folder_in_order_and_goes_on_past_a_bad_one() {
    let desk = Desk::of("zedex-headless sheet");
    fs::create_dir_all(desk.path("games/more")).unwrap();
    let with_border = |colour| basic_file(&format!("10 BORDER {colour}: PAUSE 0"));
    desk.write("games/a.tap", with_border(4));
    desk.write("games/B.z80", "damaged");
    desk.write("games/more/c.TAP", with_border(1));
    desk.write("games/notes.txt", "no game");
    symlink("..", desk.path("games/more/loop")).unwrap();
    let said = desk.ends(0, "games --columns 3 -o a.png").1;
    assert!(said.starts_with("warning: games/B.z80: ") && said.lines().count() == 1);
    assert_eq!(probe(&desk, "a.png", 'v', "stream=width"), "992");
    let pixels = decoded(&desk, "a.png");
    let pixels = pixels.as_chunks::<3>().0;
    let tops = [100, 428, 756].map(|x| pixels[10 * 992 + x]);
    assert_eq!(tops, [[0, 0xD7, 0], [0xD7; 3], [0, 0, 0xD7]]);
    assert!(
        pixels[251 * 992..][..8 * 992].contains(&[0; 3]),
        "there are captions"
    );
    assert!(
        desk.ends(1, "games/B.z80 -o b.png")
            .1
            .ends_with("no Spectrum file to show\n")
    );
    assert!(!desk.path("b.png").exists());
}

#[test]
fn commands_that_keep_no_saves_refuse_a_file_for_them() {
    let desk = Desk::of("zedex-headless");
    for command in ["sheet -o a.png", "controls"] {
        for flag in ["--save-tape a.tap", "--save-disk a.trd"] {
            let (_, said) = desk.ends(2, &format!("{command} builtin:demo {flag}"));
            assert!(said.contains("use capture"), "{said}");
        }
    }
}
