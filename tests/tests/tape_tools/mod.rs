//! `zedex-tape` and the library beneath it, used as people use them.

mod cassettes;
mod checking;
mod converting;
mod desk;
mod disks;
mod folders;
mod listings;
mod lists;
mod manual;
mod peers;
mod safety;
mod self_starting;
