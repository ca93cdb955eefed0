use super::*;
use crate::picture::PALETTE;

const SIZE: (usize, usize) = (32, 24);

fn picture(index: impl Fn(usize, usize) -> u8) -> Vec<u8> {
    (0..32 * 24).map(|at| index(at % 32, at / 32)).collect()
}

fn shown(output: (usize, usize), pixels: &[u8]) -> Television {
    let mut tv = Television::new(SIZE, output);
    tv.draw(pixels, PALETTE);
    tv
}

#[test]
fn a_plain_colour_keeps_its_hue_and_has_one_dark_row_to_a_line() {
    let tv = shown((128, 96), &picture(|_, _| 2));
    assert!(
        tv.pixels()
            .iter()
            .all(|it| matches!(it, [1..=255, 0, 0, 255]))
    );
    let reds: Vec<_> = (40..44).map(|row| tv.pixels()[row * 128][0]).collect();
    assert!(reds[1] >= 0xD7 && reds[3] < 180, "{reds:?}");
    assert_eq!(reds[0], reds[2]);
}

#[test]
fn with_too_few_rows_there_are_no_scan_lines() {
    let tv = shown((40, 31), &picture(|_, _| 7));
    assert!(tv.pixels().iter().all(|it| it[0].abs_diff(0xD7) <= 2));
}

#[test]
fn colour_bleeds_further_than_brightness_and_light_glows_further_still() {
    let at = |tv: &Television, x: usize| tv.pixels()[12 * 32 + x];
    let red_on_green = shown(SIZE, &picture(|x, _| if x < 16 { 10 } else { 12 }));
    assert!(at(&red_on_green, 16)[0] > 100);
    let white_on_black = shown(SIZE, &picture(|x, _| if x < 16 { 15 } else { 0 }));
    assert!((20..60).contains(&at(&white_on_black, 16)[0]));
    assert!(at(&white_on_black, 19)[0] > 0);
    assert_eq!(at(&white_on_black, 24), [0, 0, 0, 255]);
}

#[test]
fn drawing_only_what_changed_gives_what_drawing_afresh_does() {
    for output in [(1, 1), (20, 17), (64, 48), (75, 59), (144, 108)] {
        let mut pixels = picture(|x, y| (x * 7 + y * y) as u8 % 16);
        let mut tv = shown(output, &pixels);
        for y in 0..24 {
            pixels[y * 32..][..20].iter_mut().for_each(|it| *it ^= 5);
            let before = tv.pixels().to_vec();
            let rows = tv.draw(&pixels, PALETTE);
            assert!(tv.pixels() == shown(output, &pixels).pixels());
            let is_kept = |at: usize| before[at] == tv.pixels()[at];
            assert!((0..before.len()).all(|at| is_kept(at) || rows.contains(&(at / output.0))));
            assert!(rows.len() <= output.1 / 2 + 1);
        }
    }
}

#[test]
fn blending_steadies_a_flicker() {
    let mut tv = Television::new(SIZE, SIZE);
    tv.set_blend(true);
    let rows = [15, 0, 15, 0, 0].map(|index| {
        let rows = tv.draw(&picture(|_, _| index), PALETTE);
        (rows.len(), tv.pixels()[0][0] / 16)
    });
    assert_eq!(rows, [(24, 15), (24, 11), (0, 11), (0, 11), (24, 0)]);
}
