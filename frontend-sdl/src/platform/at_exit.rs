//! Lets the game be saved when the display goes.
#![allow(unsafe_code)]

use std::sync::OnceLock;

static AT_EXIT: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// When its server goes, Xlib ends the program by calling `exit`, and nothing but this runs.
pub fn at_exit(work: impl Fn() + Send + Sync + 'static) {
    extern "C" fn run() {
        AT_EXIT.get().inspect(|work| work());
    }
    AT_EXIT.get_or_init(|| Box::new(work));
    // SAFETY: `run` lasts as long as the program, and takes no arguments.
    unsafe { libc::atexit(run) };
}
