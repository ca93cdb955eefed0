//! Zedex for C: the calls of `zedex.h`, which cbindgen makes from these files and their comments.
//!
//! The C calls are its API; their Rust names are public only for the tests.

#![allow(
    unsafe_code,
    unsafe_op_in_unsafe_fn,
    clippy::missing_safety_doc,
    reason = "every call has the one contract, at the top of zedex.h, and hands its pointers to `pointers`"
)]

mod handle;
mod pointers;

// The header has them in this order.
#[doc(hidden)]
pub mod opening;

#[doc(hidden)]
pub mod errors;

#[doc(hidden)]
pub mod running;

#[doc(hidden)]
pub mod output;

#[doc(hidden)]
pub mod input;

#[doc(hidden)]
pub mod memory;

#[doc(hidden)]
pub mod states;

#[doc(hidden)]
pub mod media;

#[doc(hidden)]
pub mod options;

#[doc(hidden)]
pub mod ports;
