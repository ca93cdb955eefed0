//! What the test suites and the benchmarks share.

mod desk;
mod fuse;
mod manual;
mod places;
mod running;
pub mod tapes;
mod television;

pub use desk::Desk;
pub use fuse::fuse;
pub use manual::follow_manual;
pub use places::{corpus, entries, fixture, program, program_path};
pub use running::Running;
pub use television::Television;
