//! Running the machine, and handing over its picture and sound.

use crate::{Spectrum, page};
use alloc::vec::Vec;
use zedex_core::{
    controls::{Action, Situation},
    picture::Area,
    tv::Television,
};

const AREA: Area = Area::NORMAL;
/// Scan lines need three rows each to look right.
const TV_SCALE: usize = 3;

impl Spectrum {
    pub(crate) fn show(&mut self) {
        let length = AREA.width * AREA.height;
        if let Some((television, rgb)) = &mut self.television {
            rgb.resize(length, [0; 3]);
            self.console.draw(AREA, rgb, |colour| colour);
            television.draw_rgb(rgb);
            page::show(television.pixels(), television.size().0);
        } else {
            self.rgba.resize(length, [0; 4]);
            (self.console).draw(AREA, &mut self.rgba, |[r, g, b]| [r, g, b, u8::MAX]);
            page::show(&self.rgba, AREA.width);
        }
        self.session().take_notices().iter().for_each(page::tell);
    }
}

/// Chooses between the television picture and the sharp one.
#[unsafe(no_mangle)]
pub extern "C" fn set_television(spectrum: &mut Spectrum, is_on: bool) {
    let size = (TV_SCALE * AREA.width, TV_SCALE * AREA.height);
    let television = || (Television::new((AREA.width, AREA.height), size), Vec::new());
    spectrum.television = is_on.then(television);
}

/// Sets autofire, and the frames of run-ahead, for every game.
#[unsafe(no_mangle)]
pub extern "C" fn set_aids(spectrum: &mut Spectrum, has_autofire: bool, run_ahead_frames: u8) {
    (spectrum.has_autofire, spectrum.run_ahead_frames) = (has_autofire, run_ahead_frames);
}

/// Does a slice of a fast load. Returns how far that has come in percent, or -1 if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn advance_load(spectrum: &mut Spectrum) -> i32 {
    spectrum.session().advance_load().map_or(-1, i32::from)
}

/// Gives the page the picture of a machine that is loading, or that stands still.
#[unsafe(no_mangle)]
pub extern "C" fn refresh(spectrum: &mut Spectrum) {
    spectrum.console.refresh_picture();
    spectrum.show();
}

/// Leaves the search for this program's controls to [`advance_search`].
#[unsafe(no_mangle)]
pub extern "C" fn pace_search(spectrum: &mut Spectrum) {
    spectrum.session().leave_search_to_host();
}

/// Does a slice of any search for the controls or for a way in. Returns whether there was one.
#[unsafe(no_mangle)]
pub extern "C" fn advance_search(spectrum: &mut Spectrum) -> bool {
    spectrum.session().advance_search()
}

/// Runs a frame, and gives the page its picture and sound unless it is to be skipped. Returns its
/// length in milliseconds.
#[unsafe(no_mangle)]
pub extern "C" fn run_frame(spectrum: &mut Spectrum, rate_hz: u32, is_skipped: bool) -> f64 {
    let console = &mut spectrum.console;
    let mut sound = console.machine().sound();
    sound.rate_hz = rate_hz;
    console.machine_mut().set_sound(sound);
    console.session_mut().set_autofire(spectrum.has_autofire);
    console.play_frame(spectrum.pads);
    if !console.saved().is_empty() {
        page::keep(console.saved());
    }
    if !is_skipped {
        console.run_ahead(spectrum.run_ahead_frames);
        spectrum.show();
        page::play(spectrum.console.samples());
    }
    let model = spectrum.console.machine().model();
    1000.0 * f64::from(model.frame_t_states()) / f64::from(model.cpu_hz())
}

/// Goes back a fifth of a second, if there is any history left.
#[unsafe(no_mangle)]
pub extern "C" fn rewind(spectrum: &mut Spectrum) {
    spectrum.session().pc_keyboard().forget_released();
    if spectrum.console.rewind() {
        spectrum.show();
    }
}

/// A bit for each of `Condition` in `spectrum.js`, in its order.
#[unsafe(no_mangle)]
pub extern "C" fn condition(spectrum: &mut Spectrum) -> u32 {
    let session = spectrum.console.session();
    let controller = session.controller();
    let asks_for = |action| {
        let mut pads = controller.mappings.iter().zip(spectrum.pads);
        controller.keyboard().is_none() && pads.any(|(it, held)| it.asks_for(action, held))
    };
    let flags = [
        asks_for(Action::Rewind),
        asks_for(Action::FastForward),
        session.is_typing(),
        session.is_starting_game(),
        matches!(session.situation(), Situation::Menu | Situation::AnyKey),
        session.takes_text(),
        session.has_mouse(),
    ];
    (flags.into_iter().rev()).fold(0, |bits, flag| bits << 1 | u32::from(flag))
}
