//! What no call may let through to C: an error, a panic, or a need for more stack than there is.

use crate::pointers::c_string;
use std::{
    cell::RefCell,
    error::Error,
    ffi::{CString, c_char},
    fmt::Display,
    panic::{self, AssertUnwindSafe},
};

pub(crate) type Outcome<T> = Result<T, Box<dyn Error>>;

thread_local!(static LAST_ERROR: RefCell<CString> = RefCell::default());

/// Why the last call that failed on this thread did so, on one line; or "" if none has. It is never
/// NULL, and lasts until the next failure on this thread. A call that succeeds leaves it alone.
#[unsafe(no_mangle)]
pub extern "C" fn zedex_last_error() -> *const c_char {
    (LAST_ERROR.try_with(|last| last.borrow().as_ptr())).unwrap_or(c"".as_ptr())
}

/// Makes the last error "", so that a failure shows in a call whose result cannot show it.
#[unsafe(no_mangle)]
pub extern "C" fn zedex_clear_error() {
    set_error(&"");
}

#[cold]
fn set_error(message: &dyn Display) {
    // A thread that is ending has nowhere left to keep it.
    _ = LAST_ERROR.try_with(|last| last.replace(c_string(message)));
}

/// What `work` gives; or else false, null or 0, with the reason as the last error.
pub fn guarded<T: Default>(work: impl FnOnce() -> Outcome<T>) -> T {
    match panic::catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(value)) => return value,
        Ok(Err(error)) => set_error(&error),
        Err(panic) => {
            let made = panic.downcast_ref::<String>().map(String::as_str);
            let cause = made.or(panic.downcast_ref().copied()).unwrap_or("a panic");
            set_error(&format_args!("Zedex has met a fault of its own: {cause}"));
        }
    }
    T::default()
}

/// For work that may have whole machines on the stack. A thread that has too little gets a new one.
pub(crate) fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    /// The deepest call, which opens a tape, takes about a third of this.
    const NEEDED: usize = 4 * size_of::<zedex_core::Machine>();
    /// Inlined, its frame would be made before the stack had been looked at.
    #[inline(never)]
    fn call<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
    stacker::maybe_grow(NEEDED, 2 * NEEDED, || call(work))
}
