//! What the test suites and the benchmarks share.

mod places;
mod television;

pub use places::{corpus, fixture, program, program_path};
pub use television::Television;
