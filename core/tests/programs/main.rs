//! Generated programs, run in different ways that must agree. These have overflow checks on.

mod loaders;
mod paper_edge;
mod random_bytes;
pub(crate) mod rig;
mod shortcuts;
