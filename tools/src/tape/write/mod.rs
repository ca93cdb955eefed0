//! Writers of the tape formats.

pub(super) mod tap;
