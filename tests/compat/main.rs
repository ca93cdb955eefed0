//! What users made with each release, in a folder named after it. Later versions must pass these
//! tests with nothing in those folders changed.
//!
//! The window's files, in `home`, are opened by `frontend-sdl/src/app/tests/releases.rs`. Those in
//! `libretro` and `web` are opened by `core/host-tests/tests/hosts/releases.rs`.

mod checks;
#[path = "0.1/embedding.rs"]
mod embedding_0_1;
#[path = "0.2/embedding.rs"]
mod embedding_0_2;
mod files_0_1;
mod files_0_2;
mod later_versions;
