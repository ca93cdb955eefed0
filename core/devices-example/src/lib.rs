//! Hardware of one's own on a Spectrum, with the public API alone and no allocator.

#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]

mod dac;
mod div_mmc;
mod freezer;
#[cfg(test)]
mod tests;

pub use dac::Dac;
pub use div_mmc::DivMmc;
pub use freezer::Freezer;
