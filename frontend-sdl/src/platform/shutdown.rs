//! Lets the game be saved when the terminal or the display goes. SDL hears the other signals.
#![allow(unsafe_code)]

use std::sync::{
    OnceLock,
    atomic::{AtomicBool, Ordering},
};

static HAS_HUNG_UP: AtomicBool = AtomicBool::new(false);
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

/// A hang-up that is ignored, as under `nohup`, stays so.
pub fn listen_for_hang_up() {
    #[cfg(unix)]
    {
        extern "C" fn hear(_signal: libc::c_int) {
            HAS_HUNG_UP.store(true, Ordering::Relaxed);
        }
        // SAFETY: the handler only stores to an atomic.
        unsafe {
            if libc::signal(libc::SIGHUP, libc::SIG_IGN) != libc::SIG_IGN {
                libc::signal(libc::SIGHUP, hear as *const () as libc::sighandler_t);
            }
        }
    }
}

pub fn has_hung_up() -> bool {
    HAS_HUNG_UP.load(Ordering::Relaxed)
}
