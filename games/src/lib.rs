//! The Z80 programs that come with Zedex, as tapes.
