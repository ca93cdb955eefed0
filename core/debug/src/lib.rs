//! The engine of Zedex's lab and debug adapter. It reads no files and calls nobody back.
//!
//! A [`Monitor`] is all that is known of one machine: its [`Symbols`], its past, and what is watching
//! it. The session is lent to it for each call. A [`Run`] takes it to a [`Goal`], and a [`Debugger`](debugger::Debugger)
//! does what an editor asks. Each goes a short way at a time, and returns what it met.
//!
//! ```
//! use zedex_core::{Machine, Model, session::Session};
//! use zedex_debug::{Goal, Kind, Monitor, Run, Symbols, Trigger};
//!
//! let mut session = Session::of(Box::new(Machine::new(Model::Spectrum48, &[0; 0x4000])?));
//! let mut monitor = Monitor::new(Symbols::default());
//! let mut trigger = Trigger::default();
//! trigger.watch(Kind::Pc, (0x100..=0x100).into());
//! let (mut run, mut events) = Run::begin(Goal::new(trigger), &monitor, session.machine());
//! while events.is_empty() {
//!     events = run.advance(&mut monitor, &mut session, &mut ())?.events;
//! }
//! monitor.step_back(&mut session, 2)?;
//! assert_eq!(session.machine().registers().pc, 0xFE);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! It serves Zedex's own programs, so its Rust names may change in any release.

#![forbid(unsafe_code)]

pub mod bcd;
mod call;
mod call_stack;
pub mod debugger;
pub mod disassembly;
mod event;
pub mod expression;
pub mod layout;
mod location;
mod monitor;
pub mod observers;
mod probes;
pub mod registers;
mod run;
mod step;
pub mod survey;
pub mod symbols;
mod timeline;
mod transcript;
mod trigger;
mod unwind;

pub use call::Call;
pub use call_stack::Frame;
pub use event::{Event, Kind};
pub use location::{ADDRESSES, BANK_LEN, Bank, Location, Paging, Span};
pub use monitor::{Callbacks, Monitor, Progress};
pub use probes::Probes;
pub use run::{DEFAULT_TIMEOUT_FRAMES, Goal, Run, Stride};
pub use step::{Action, Moment, Step};
pub use symbols::Symbols;
pub use timeline::Edit;
pub use transcript::Transcript;
pub use trigger::{Trigger, shows};

use zedex_core::session::FileError;

/// What went wrong, in words for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl From<FileError> for Error {
    fn from(fault: FileError) -> Self {
        error(fault)
    }
}

/// A value, or an [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

fn error(message: impl std::fmt::Display) -> Error {
    Error(message.to_string())
}

fn fail<T>(message: impl std::fmt::Display) -> Result<T> {
    Err(error(message))
}
