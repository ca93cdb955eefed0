//! Ctrl-C. It is an error in the script, so that a prompt lives on and no file is left half made.

use super::errors::fail;
use std::{
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
    time::Duration,
};
use zedex_tools::{output, report, signals};

/// A script that has not stopped by then is waiting for input, or is deep in one of Lua's own calls.
const PATIENCE: Duration = Duration::from_secs(1);

static IS_REQUESTED: AtomicBool = AtomicBool::new(false);

pub fn catch() {
    let on_signal = || {
        IS_REQUESTED.store(true, Relaxed);
        let is_ignored = (0..100).all(|_| {
            thread::sleep(PATIENCE / 100);
            IS_REQUESTED.load(Relaxed)
        });
        if is_ignored {
            report::error("interrupted");
            output::discard_and_exit(1);
        }
    };
    signals::on_stop(on_signal);
}

/// Fails from Ctrl-C on, until [`forget`].
pub fn check() -> mlua::Result<()> {
    if IS_REQUESTED.load(Relaxed) {
        return fail("interrupted");
    }
    Ok(())
}

pub fn forget() {
    IS_REQUESTED.store(false, Relaxed);
}
