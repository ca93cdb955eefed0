//! Sound. Each source tells the mixer when its level changes, and the mixer makes samples of that.

mod ay;
mod beeper;
mod kernel;
mod mixer;
mod speaker;

pub use ay::Ay;
pub use beeper::Beeper;
pub use mixer::Mixer;
pub use speaker::Speaker;

// The loudest level of each source. A band-limited edge overshoots by up to 14%, and that must
// still fit 16 bits with all that are built in at once.
const BEEPER_PEAK: i16 = 12_000;
const AY_CHANNEL_PEAK: i16 = 4_800;
pub const TAPE_PEAK: i16 = 2_000;
/// One of the 256 steps of a DAC, whose levels lie to either side of 0.
pub const DAC_STEP: i16 = 64;
