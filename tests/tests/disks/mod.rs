//! Disks: the two controllers, protections, starting, and what a program writes.

mod beta;
mod ports;
mod protections;
mod starting;
mod upd765;
mod writing;

use zedex_core::{
    screen_text::ScreenText,
    session::{File, Options, Profile, Session, Wanted},
};
use zedex_tests::Desk;

fn capture() -> Desk {
    Desk::of("zedex-headless capture")
}

fn open(name: &str, bytes: &[u8], options: &Options) -> Session {
    let file = File::open(name, Wanted::default(), &(name, bytes)).unwrap();
    let roms = zedex_tools::roms::find();
    let mut session = Session::open_with(Some(&file), options, &Profile::default(), &roms).unwrap();
    session.finish_opening();
    session
}

fn text(session: &Session) -> String {
    ScreenText::read(session.machine(), None).to_string()
}

/// Returns how many frames it took.
#[track_caller]
fn run_until(session: &mut Session, wanted: &str) -> u32 {
    for frames in (0..1500).step_by(5) {
        if text(session).contains(wanted) {
            return frames;
        }
        (0..5).for_each(|_| session.run_frame(&mut ()).unwrap());
    }
    panic!("no {wanted:?} in\n{}", text(session));
}
