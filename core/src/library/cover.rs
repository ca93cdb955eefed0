//! The picture that stands for a program.

use crate::{machine::load_skip::TapeHost, picture::SCREEN_LEN, session::Session, tape::Tape};
use alloc::{collections::BTreeSet, vec::Vec};

/// The bytes of an SCR file: a screen's memory, and any palette.
pub type Screen = Vec<u8>;

/// A program is looked at this often, and usually for this long.
const LOOK_FRAMES: u32 = 25;
const USUAL_FRAMES: u32 = 250;
/// While its screen stays blank it gets this long.
const MOST_FRAMES: u32 = 1500;
/// A picture with fewer different runs of eight bytes is as good as blank.
const LEAST_DETAIL: usize = 24;
/// A screen with this many different cells holds more than the names of a few files.
const ARTWORK_DETAIL: usize = 100;
/// No artist uses this many attributes, but code that is loaded over the screen does.
const NOISE_ATTRIBUTES: usize = 110;
/// A load of a few seconds' work is the longest that a cover waits for.
const MOST_SLICES: usize = 3000;

/// Finds a tape's or a disk's loading screen, which may be gone by the end of the load.
#[derive(Clone, Debug, Default)]
pub struct LoadingScreen {
    /// The fullest so far, after its detail.
    best: Option<(usize, Screen)>,
}

impl LoadingScreen {
    /// Call after each slice of a session's [opening](Session::is_opening).
    pub fn watch(&mut self, session: &Session) {
        let machine = session.shown_machine();
        let detail = detail(&visible_cells(machine.screen()));
        if detail >= self.best.as_ref().map_or(ARTWORK_DETAIL, |best| best.0) {
            self.best = Some((detail, machine.screen_file()));
        }
    }

    /// A screen among the first blocks of the tape, or else the fullest artwork that was seen.
    pub fn finish(self, session: &Session) -> Option<Screen> {
        let tape = Tape::unchecked(session.tape()).into_iter();
        let blocks = tape.flat_map(|tape| tape.all_blocks());
        let mut first = blocks.filter_map(|block| block.data()).take(6);
        let on_tape = first.find_map(|data| {
            let screen = data.get(1..data.len().checked_sub(1)?)?.try_into().ok()?;
            (detail(&visible_cells(screen)) >= LEAST_DETAIL).then_some(screen)
        });
        let Some(on_tape) = on_tape else {
            return self.best.map(|best| best.1);
        };
        // It has the palette that it was seen with, if it was.
        let seen = self.best.filter(|best| best.1.starts_with(on_tape));
        Some(seen.map_or_else(|| on_tape.to_vec(), |best| best.1))
    }
}

/// The loading screen of a session that has not run yet, or else its title screen.
pub fn cover(mut session: Session) -> Screen {
    let mut loading_screen = LoadingScreen::default();
    for _ in 0..MOST_SLICES {
        if session.is_opening() {
            session.advance_load();
            loading_screen.watch(&session);
        }
    }
    if let Some(screen) = loading_screen.finish(&session) {
        return screen;
    }
    if session.is_opening() {
        return session.shown_machine().screen_file();
    }
    let run = |frames| {
        for _ in 0..frames {
            // A recording that has gone out of step still has a picture.
            session.run_frame(&mut TapeHost(&[])).ok();
        }
        let machine = session.machine();
        (machine.screen_file(), visible_cells(machine.screen()))
    };
    fullest_picture(run, |(_, cells)| cells).0
}

/// The eight bytes of each cell whose ink is not its paper. A screen of noise has none.
fn visible_cells(screen: &[u8; SCREEN_LEN]) -> Vec<u8> {
    let (bitmap, attributes) = screen.split_at(6144);
    let mut is_used = [false; 256];
    (attributes.iter()).for_each(|&it| is_used[usize::from(it)] = true);
    let is_noise = is_used.iter().filter(|&&it| it).count() >= NOISE_ATTRIBUTES;
    let cells =
        (0..768).filter(|&cell| !is_noise && attributes[cell] & 7 != attributes[cell] >> 3 & 7);
    let lines =
        |cell: usize| (0..8).map(move |line| bitmap[cell / 256 * 2048 + line * 256 + cell % 256]);
    cells.flat_map(lines).collect()
}

/// The fullest picture of a program's first five seconds, or of up to thirty if those are blank.
/// `run` runs so many frames and gives the last, and `bytes` gives its pixels in any form.
pub fn fullest_picture<P>(mut run: impl FnMut(u32) -> P, bytes: fn(&P) -> &[u8]) -> P {
    let mut best = run(LOOK_FRAMES);
    for frames in (LOOK_FRAMES..MOST_FRAMES).step_by(LOOK_FRAMES as usize) {
        if frames >= USUAL_FRAMES && detail(bytes(&best)) >= LEAST_DETAIL {
            break;
        }
        let picture = run(LOOK_FRAMES);
        if detail(bytes(&picture)) >= detail(bytes(&best)) {
            best = picture;
        }
    }
    best
}

fn detail(bytes: &[u8]) -> usize {
    let mut runs = BTreeSet::new();
    runs.extend(bytes.as_chunks().0.iter().copied().map(u64::from_ne_bytes));
    runs.len()
}
