//! The tests that are ignored need other programs, or other builds. `make test-hosts` provides them.

mod allocations;
mod bare_metal;
mod capi;
mod demo;
mod every_host;
mod examples;
mod frontend;
mod libretro_content;
mod libretro_disks;
mod libretro_input;
mod libretro_states;
mod releases;
mod retroarch;
mod web;

use std::path::PathBuf;

/// Something under cargo's target folder.
fn built(name: &str) -> PathBuf {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).with_file_name(name);
    assert!(path.exists(), "{} is missing", path.display());
    path
}
