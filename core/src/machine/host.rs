//! The core's boundary: what a frontend lends to a running machine.

#[cfg(feature = "alloc")]
use crate::disk::{Disk, Track};
use crate::picture::{Line, WIDTH};

/// The outside world, lent for one call. Every method has a default, so a host writes only what it
/// needs; `()` is a host that ignores everything.
///
/// ```
/// use zedex_core::{Host, Machine, Model, picture::Area};
///
/// struct Screen(Vec<u8>);
///
/// impl Host for Screen {
///     fn scanline(&mut self, y: usize, palette_indices: &[u8]) {
///         Area::NORMAL.copy_line(y, palette_indices, &mut self.0);
///     }
/// }
///
/// // LD A,2; OUT (254),A; HALT
/// let mut rom = [0; 0x4000];
/// rom[..5].copy_from_slice(&[0x3E, 2, 0xD3, 254, 0x76]);
/// let mut screen = Screen(vec![0; 320 * 240]);
/// Machine::new(Model::Spectrum48, &rom)?.run_frame(&mut screen);
/// assert_eq!(screen.0[0], 2, "the border is red");
/// # Ok::<(), zedex_core::RomError>(())
/// ```
#[allow(unused_variables)]
pub trait Host {
    /// Receives line `y` of the [picture](crate::picture) as palette indices, once the beam has
    /// passed it. Lines that look as they did in the frame before are left out.
    fn scanline(&mut self, y: usize, palette_indices: &[u8]) {}

    /// Receives each such line with its own palette, which may have more than the 16 colours. By
    /// default each pixel goes to [`scanline`](Self::scanline) as the nearest of those. A host that
    /// wraps another should pass this on.
    fn line(&mut self, line: &Line<'_>) {
        if line.has_standard_palette() {
            self.scanline(line.y(), line.palette_indices());
        } else {
            self.scanline(line.y(), line.reduce(&mut [0; WIDTH]));
        }
    }

    /// Whether it wants lines at all. If not, they are not drawn, and the next host that does gets
    /// every one. It is asked as each run begins.
    fn takes_picture(&self) -> bool {
        true
    }

    /// Receives the next samples, left then right. A frame's sound may come in several pieces.
    fn audio(&mut self, stereo: &[[i16; 2]]) {}

    /// Whether it wants samples at all. If not, none are made.
    fn takes_sound(&self) -> bool {
        true
    }

    /// The bytes of the tape in the deck. The machine keeps only its place in them.
    fn tape(&self) -> &[u8] {
        &[]
    }

    /// Receives the next bytes of what the program saves through the ROM, as those of a TAP file.
    /// A session adds the blocks that a program's own routine saves.
    fn tape_saved(&mut self, tap: &[u8]) {}

    /// The disk in the drive of a +3 or a Pentagon. The machine keeps only the place of the head.
    #[cfg(feature = "alloc")]
    fn disk(&self) -> Option<&Disk> {
        None
    }

    /// Receives a track of that disk as the program has changed it, for [`Disk::set_track`].
    #[cfg(feature = "alloc")]
    fn track_written(&mut self, cylinder: u8, side: u8, track: Track) {}

    /// Sees each port read and returns what the CPU gets. `value` is the machine's own answer and
    /// `now` is in T-states since power-on.
    fn port_in(&mut self, port: u16, value: u8, now: u64) -> u8 {
        value
    }

    /// Whether [`port_in`](Self::port_in) must see every read. If not, a loader's wait for the
    /// tape's next edge is worked out and not run, which is many times faster and ends the same.
    /// It is asked as each run begins.
    fn watches_port_reads(&self) -> bool {
        true
    }

    /// Sees each port write, after the machine's own devices.
    fn port_out(&mut self, port: u16, value: u8, now: u64) {}

    /// Sees each write to one of the AY's 16 registers, by whatever port it came. Those of
    /// [a second AY](crate::AddOn::TurboSound) are numbered from 16.
    fn ay_written(&mut self, register: u8, value: u8, now: u64) {}
}

impl Host for () {}
