//! What the test suites and the benchmarks share.

mod archives;
pub mod browser;
mod desk;
pub mod disks;
mod dist;
mod fuse;
pub mod loaders;
mod manual;
mod places;
mod running;
mod searches;
pub mod small_games;
pub mod tapes;
mod television;

pub use archives::zip;
pub use desk::Desk;
pub use dist::unpack_dist;
pub use fuse::{as_fuse_shows, fuse, fuse_pictures};
pub use manual::follow_manual;
pub use places::{corpus, entries, fixture, plus3_rom, program, program_path, project, stored};
pub use running::Running;
pub use searches::Loaded;
pub use television::Television;
