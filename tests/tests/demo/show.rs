//! The picture and the tune.

use std::collections::BTreeSet;

use zedex_core::Keys;
use zedex_core::picture::Area;

use crate::demo::running::{Demo, MODELS};

#[test]
fn the_first_second_has_colour_border_bands_and_sound() {
    for model in MODELS {
        let mut demo = Demo::start(model);
        demo.output.samples.clear();
        demo.hold(Keys::NONE, 24);
        let picture = &demo.output.picture;

        let colours: BTreeSet<_> = picture.iter().flatten().collect();
        assert!(colours.len() >= 12, "{model}: {colours:?}");
        let border_colours: BTreeSet<_> = picture.iter().map(|line| line[0]).collect();
        assert!(border_colours.len() >= 5, "{model}: {border_colours:?}");
        let loudest = demo.output.samples.iter().max().unwrap();
        assert!(*loudest > 2000, "{model}: {loudest}");
    }
}

#[test]
fn the_sunset_runs_unbroken_into_the_border_in_every_frame() {
    let Area { left, top, .. } = Area::PAPER;
    for model in MODELS {
        let mut demo = Demo::start(model);
        for frame in 0..200 {
            demo.hold(Keys::NONE, 1);
            for (y, line) in demo.output.picture.iter().enumerate() {
                let mut border = line[..left].iter().chain(&line[left + 256..]);
                assert!(border.all(|&c| c == line[0]), "{model}: {frame}, {y}");
                // Nothing stands in the dusk or the sea at the picture's left edge.
                if (top + 80..top + 104).contains(&y) || (top + 128..top + 144).contains(&y) {
                    assert_eq!(line[0], line[left], "{model}: {frame}, {y}");
                }
            }
        }
    }
}

#[test]
fn every_note_of_the_tune_is_in_tune() {
    /// A4's number in `notes.inc`.
    const A4: f64 = 24.0;

    for (model, tolerance_cents) in MODELS.into_iter().zip([8.0, 15.0]) {
        let mut demo = Demo::start(model);
        let mut notes_heard = BTreeSet::new();
        // The tune lasts 1,280 frames. Listen six at a time, which is less than any note.
        for _ in 0..1280 / 6 {
            let (note, position) = (demo.byte("tune_note"), demo.byte("tune_position"));
            demo.output.rising_edges.clear();
            demo.hold(Keys::NONE, 6);
            let edges = &demo.output.rising_edges;
            if position != demo.byte("tune_position") || edges.is_empty() {
                continue;
            }
            let t_states = (edges[edges.len() - 1] - edges[0]) as f64;
            let hz = (edges.len() - 1) as f64 * f64::from(model.cpu_hz()) / t_states;
            let cents = 1200.0 * (hz / 440.0).log2() - 100.0 * (f64::from(note) - A4);
            assert!(cents.abs() < tolerance_cents, "{model}: {note} is {cents}");
            notes_heard.insert(note);
        }
        assert!(notes_heard.len() >= 15, "{model}: {notes_heard:?}");
    }
}
