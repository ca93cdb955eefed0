//! The core's boundary: what a frontend lends to a running machine.

/// The outside world, lent for one call. Every method has a default, so a host writes only what it
/// needs; `()` is a host that ignores everything.
#[allow(unused_variables)]
pub trait Host {
    /// Receives line `y` of the [picture](crate::picture) as palette indices, once the beam has
    /// passed it. Lines that look as they did in the frame before are left out.
    fn scanline(&mut self, y: usize, palette_indices: &[u8]) {}

    /// Receives the next samples, left then right. A frame's sound may come in several pieces.
    fn audio(&mut self, stereo: &[[i16; 2]]) {}

    /// The bytes of the tape in the deck. The machine keeps only its place in them.
    fn tape(&self) -> &[u8] {
        &[]
    }

    /// Receives the next bytes of what the program saves through the ROM, as those of a TAP file.
    fn tape_saved(&mut self, tap: &[u8]) {}

    /// Sees each port read and returns what the CPU gets. `value` is the machine's own answer and
    /// `now` is in T-states since power-on.
    fn port_in(&mut self, port: u16, value: u8, now: u64) -> u8 {
        value
    }

    /// Sees each port write, after the machine's own devices.
    fn port_out(&mut self, port: u16, value: u8, now: u64) {}
}

impl Host for () {}
