//! What the test suites and the benchmarks share.

mod fuse;
mod places;
mod running;
mod television;

pub use fuse::fuse;
pub use places::{corpus, fixture, program, program_path};
pub use running::Running;
pub use television::Television;
