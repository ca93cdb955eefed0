//! Snapshots, POK files, recordings and archives: read, written, and compared with other tools.

mod archives;
mod cheats;
mod disks;
mod kinds;
mod outputs;
mod peers;
mod pictures;
mod pokes;
mod replays;
mod rzx_format;
pub mod samples;
mod snapshots;
