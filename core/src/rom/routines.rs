//! Where things are in Sinclair's ROMs. They are in 48 BASIC unless they name another model.

/// In K-DECODE, where a letter is made a keyword.
pub const KEYWORD_OF_LETTER: u16 = 0x0364;
pub const PRINT_OUT: u16 = 0x09F4;
/// The handler for errors while the editor runs.
pub const ED_ERROR: u16 = 0x107F;
/// The same while it redraws the line.
pub const ED_FULL: u16 = 0x1167;
/// The table of channels, which starts with the address of PRINT-OUT.
pub const INITIAL_CHANNELS: u16 = 0x15AF;
/// The font, from the space on.
#[cfg(feature = "roms")]
pub const FONT: u16 = 0x3D00;

#[cfg(all(feature = "alloc", feature = "roms"))]
pub mod starting {
    use core::ops::Range;

    /// LD-BYTES and its routines that wait for an edge.
    pub const LOADER: Range<u16> = 0x0556..0x0605;
    /// The loops that test and clear RAM after a reset.
    pub const RAM_TEST: Range<u16> = 0x11DC..0x11EF;
    pub const RAM_TEST_128: Range<u16> = 0x00C7..0x0137;
    pub const RAM_TEST_PLUS_3: Range<u16> = 0x010F..0x014F;
    /// What each copies to its paging routines in RAM.
    pub const PAGING_ROUTINES_128: Range<usize> = 0x006B..0x00C3;
    pub const PAGING_ROUTINES_PLUS_3: Range<usize> = 0x00BD..0x010F;
}
