//! Where Sinclair's ROM keeps what the core looks at.

/// Two sets of four bytes, each following one key from its press until five frames after its release.
pub const KSTATE: u16 = 0x5C00;
pub const LAST_K: u16 = 0x5C08;
/// Where the ROM keeps IY.
pub const ERR_NR: u16 = 0x5C3A;
pub const FLAGS: u16 = 0x5C3B;
pub const TV_FLAG: u16 = 0x5C3C;
/// Points at the address of the handler for errors.
pub const ERR_SP: u16 = 0x5C3D;
pub const FLAGX: u16 = 0x5C71;

/// The handler while the 48K's editor runs.
pub const ED_ERROR: u16 = 0x107F;
