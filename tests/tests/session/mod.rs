//! The session that every host runs: what it opens, remembers, rewinds and records.

mod controls;
mod encodings;
mod history;
mod models;
mod mouse;
mod opening;
mod recording;
mod remembering;
mod saving;

use zedex_core::session::{File, Options, Profile, Session, Wanted};
use zedex_tests::{Desk, fixture};

fn capture() -> Desk {
    Desk::of("zedex-headless capture")
}

/// A path within a desk's arguments.
fn fault(name: &str) -> String {
    format!("'{}'", fixture(&format!("faults/{name}")).display())
}

/// A file that is all that its host has, as in a web page.
fn open(name: &str, bytes: &[u8], profile: &Profile) -> Session {
    let file = File::open(name, Wanted::default(), &(name, bytes)).unwrap();
    Session::open(Some(&file), &Options::default(), profile, None).unwrap()
}

fn run(session: &mut Session, frames: u32) {
    (0..frames).for_each(|_| session.run_frame(&mut ()).unwrap());
}
