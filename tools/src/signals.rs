//! Requests to stop: Ctrl-C, SIGTERM and SIGHUP.

/// Runs `handler` on a thread of its own at each request, instead of ending the program. A signal
/// that is being ignored, as SIGHUP is under `nohup`, stays ignored. Only the first call counts.
pub fn on_stop(handler: impl FnMut() + Send + 'static) {
    keeping_ignored(|| drop(ctrlc::set_handler(handler)));
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn keeping_ignored(install: impl FnOnce()) {
    use libc::{SIG_IGN, SIGHUP, SIGINT, SIGTERM, sigaction, signal};
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills it in.
    let is_ignored = |&number: &i32| unsafe {
        let mut action: sigaction = std::mem::zeroed();
        sigaction(number, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == SIG_IGN
    };
    let ignored = Vec::from_iter([SIGINT, SIGTERM, SIGHUP].into_iter().filter(is_ignored));
    install();
    for number in ignored {
        // SAFETY: ignoring a signal runs no code.
        unsafe { signal(number, SIG_IGN) };
    }
}

#[cfg(not(unix))]
fn keeping_ignored(install: impl FnOnce()) {
    install();
}
