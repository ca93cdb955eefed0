//! What the test suites and the benchmarks share.

mod places;

pub use places::{corpus, fixture, program, program_path};
