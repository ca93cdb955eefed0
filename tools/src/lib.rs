//! ZX Spectrum files on disk: what `zedex-tape` and both frontends share.

pub mod tape;
