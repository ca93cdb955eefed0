//! Ctrl-C as a request to stop, so that files can be finished first.

use std::{
    sync::{Once, OnceLock},
    time::{Duration, Instant},
};
use zedex_tools::{output, signals};

/// Signals closer together than this are one request: `timeout` and `make` can each send two.
const SAME_REQUEST: Duration = Duration::from_secs(2);

static FIRST_REQUEST: OnceLock<Instant> = OnceLock::new();

/// From now on Ctrl-C, SIGTERM and SIGHUP only set [`is_requested`]. Asking again later ends the
/// program at once.
pub fn catch() {
    let on_signal = || {
        if FIRST_REQUEST.get_or_init(Instant::now).elapsed() > SAME_REQUEST {
            output::discard_and_exit(1);
        }
    };
    static CAUGHT: Once = Once::new();
    CAUGHT.call_once(|| signals::on_stop(on_signal));
}

/// Whether the user has asked to stop.
pub fn is_requested() -> bool {
    FIRST_REQUEST.get().is_some()
}
