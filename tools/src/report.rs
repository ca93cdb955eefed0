//! How every program talks on standard error, and how it ends.
//!
//! ```no_run
//! use zedex_tools::{Error, input, report};
//!
//! fn run() -> Result<(), Error> {
//!     input::open("game.zip")?.report();
//!     Ok(())
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     report::exit(run())
//! }
//! ```

use std::{error, fmt::Display, io, iter, panic, process::ExitCode};

use crate::Error;

/// The core's advice suits any host. These are its endings that a flag can follow.
const FLAGS_FOR_ADVICE: [(&str, &str); 5] = [
    ("or run it with the disk", " given by --disk"),
    ("give its address, such as 32768", ", with --address"),
    ("put its disk in", " with --disk FILE"),
    ("give it a TR-DOS ROM", " with --dos-rom FILE"),
    ("put the snapshot beside it", ", or name it with --snapshot"),
];

/// Prints a `note:` line, about a choice that was made for the user.
pub fn note(message: impl Display) {
    line("note", message);
}

/// Prints a `warning:` line.
pub fn warning(message: impl Display) {
    line("warning", message);
}

/// Prints an `error:` line, for a program that goes on to its next file.
pub fn error(message: impl Display) {
    line("error", message);
}

/// What `main` returns: success, or an `error:` line and status 1.
///
/// A broken pipe means that the reader has had enough, as with `| head`, and is a silent success.
/// Where one means something else, such as an encoder that died, turn it into a message first.
pub fn exit(outcome: Result<(), impl Into<Box<dyn error::Error>>>) -> ExitCode {
    match outcome.map_err(Into::into) {
        Err(failure) if !is_broken_pipe(&*failure) => {
            error(failure);
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// `text` on one line, with escapes for the characters that would steer a terminal or reorder its text.
pub fn harmless(text: impl Display) -> String {
    let mut safe = String::new();
    for c in text.to_string().chars() {
        if c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}') {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

fn line(label: &str, message: impl Display) {
    let text = harmless(message);
    let advice = FLAGS_FOR_ADVICE.iter().find(|it| text.ends_with(it.0));
    let line = format!("{label}: {text}{}\n", advice.map_or("", |it| it.1));
    // A test captures only what the macro prints. It panics if standard error is a closed pipe,
    // and then there is nowhere left to complain.
    panic::catch_unwind(|| eprint!("{line}")).ok();
}

fn is_broken_pipe(failure: &(dyn error::Error + 'static)) -> bool {
    iter::successors(Some(failure), |failure| failure.source()).any(|failure| {
        let bare = failure.downcast_ref().map(io::Error::kind);
        bare.or_else(|| failure.downcast_ref().and_then(Error::io_kind))
            == Some(io::ErrorKind::BrokenPipe)
    })
}
