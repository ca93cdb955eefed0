//! Finds the next block that the ROM would load, so that its pulses need not be played.

use super::{
    Cursor, Reader, Signal,
    timings::{are_rom_bits, is_rom_pilot, is_rom_sync},
};

/// After the first edge, LD-WAIT ignores the tape for about a second.
const ROM_WAIT: u32 = 3_500_000;

/// LD-LEADER then wants 256 pairs of pilot pulses. The rest is a margin.
const ROM_PILOT_PULSES: u32 = 520;

/// Twice the longest pilot that one block can hold. It bounds the search on an endless tape.
const MOST_STEPS: usize = 1 << 17;

/// The tail of the block before, which the ROM would pass over.
const MOST_STRAY_PULSES: u32 = 2;

impl Cursor {
    /// If the next sound is a block that LD-BYTES would read exactly, its bytes from flag to
    /// checksum, and the position just after its last pulse.
    ///
    /// Silence, comments and jumps are looked past, but not a stop. From inside a pilot tone, enough
    /// of it must be left for the ROM. The cost is that of playing the pilot.
    pub(crate) fn rom_block<'a>(&self, tape: &'a [u8]) -> Option<(&'a [u8], Self)> {
        let mut cursor = *self;
        let reader = &mut Reader::with_steps(MOST_STEPS);
        let sync_high = cursor.pass_pilot(tape, reader)?;
        if !is_rom_sync(cursor.next_pulse(tape, reader, !sync_high)?) {
            return None;
        }

        cursor.next_pulse(tape, reader, sync_high)?;
        let data = cursor.finish_data(tape)?;
        (data.bits % 8 == 0 && are_rom_bits(data.timings.zero, data.timings.one))
            .then_some((data.bytes, cursor))
    }

    /// Plays a pilot tone that is long enough, and the first sync pulse, whose level it gives.
    fn pass_pilot(&mut self, tape: &[u8], reader: &mut Reader) -> Option<bool> {
        let (mut waited, mut counted, mut strays) = (0, 0, 0);
        let mut last_high = None;
        loop {
            match self.next_within(tape, reader)? {
                Signal::Pulse { high, .. } if last_high == Some(high) => return None,
                Signal::Pulse { high, t_states } if is_rom_pilot(t_states) => {
                    last_high = Some(high);
                    if waited < ROM_WAIT {
                        waited += t_states;
                    } else {
                        counted += 1;
                    }
                }
                Signal::Pulse { high, t_states } if waited > 0 => {
                    return (counted >= ROM_PILOT_PULSES && is_rom_sync(t_states)).then_some(high);
                }
                Signal::Pulse { .. } if strays < MOST_STRAY_PULSES => strays += 1,
                Signal::Silence { .. } if waited == 0 => {}
                _ => return None,
            }
        }
    }

    fn next_pulse(&mut self, tape: &[u8], reader: &mut Reader, expected_high: bool) -> Option<u32> {
        match self.next_within(tape, reader)? {
            Signal::Pulse { high, t_states } if high == expected_high => Some(t_states),
            _ => None,
        }
    }
}
