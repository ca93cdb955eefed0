//! A host's own hardware, on the expansion bus.

#[cfg(feature = "alloc")]
mod attached;
mod voices;

#[cfg(feature = "alloc")]
pub use attached::{Attachable, Attached};
pub use voices::{Voices, sound_until};

use super::memory::Memory;

/// 8K of a [`Device`]'s memory. The address space has eight pieces of this size.
pub type Piece = [u8; 0x2000];

/// Hardware that is plugged into the machine, such as a Multiface or a DivMMC. Every method has a
/// default, and `()` is the device that costs nothing.
///
/// Lend one to [`Machine::run_with`](crate::Machine::run_with). With the `alloc` feature a machine
/// can own one instead, through `attach`, and then its clones and save states have it too.
///
/// ```
/// use zedex_core::{Device, Machine, Model, Piece, Until};
///
/// /// 8K of ROM at address 0, until the program writes to port 0x7F.
/// struct Cartridge(Option<Piece>);
///
/// impl Device for Cartridge {
///     fn overlay(&self, piece: usize) -> Option<&Piece> {
///         self.0.as_ref().filter(|_| piece == 0)
///     }
///
///     fn port_out(&mut self, port: u16, _value: u8, _now: u64) {
///         self.0.take_if(|_| port & 0xFF == 0x7F);
///     }
/// }
///
/// // LD A,42 : OUT (0x7F),A
/// let mut rom = [0; 0x2000];
/// rom[..4].copy_from_slice(&[0x3E, 42, 0xD3, 0x7F]);
/// let mut cartridge = Cartridge(Some(rom));
/// let mut machine = Machine::new(Model::Spectrum48, &[0; 0x4000])?;
/// machine.run_with(Until::TStates(100), &mut (), &mut (), &mut cartridge);
/// assert!(machine.registers().a() == 42 && cartridge.0.is_none());
/// # Ok::<(), zedex_core::RomError>(())
/// ```
#[allow(unused_variables)]
pub trait Device {
    /// Whether the methods are called at all.
    const ENABLED: bool = true;

    /// How many of the four [`Voices`] it has. With none, it is never asked for sound.
    const VOICES: usize = 0;

    /// What the CPU reads in place of the 8K at `piece` × 0x2000, if anything. The memory beneath is
    /// then neither read nor written, but is still shown and still makes the CPU wait.
    fn overlay(&self, piece: usize) -> Option<&Piece> {
        None
    }

    /// Where the CPU's writes to an [`overlay`](Self::overlay) go. `None` makes that a ROM.
    fn overlay_mut(&mut self, piece: usize) -> Option<&mut Piece> {
        None
    }

    /// Whether it must be told of an opcode fetch from `pc`. It may be asked at any time.
    fn traps_fetch(&self, pc: u16) -> bool {
        false
    }

    /// Called for such a fetch. What it pages in now gives the opcode.
    fn before_fetch(&mut self, pc: u16) {}

    /// Called once that opcode has been read. What it pages in now gives the bytes that follow.
    fn after_fetch(&mut self, pc: u16) {}

    /// Sees each port read and returns what the CPU gets. `value` is the answer of the machine and
    /// its host, and `now` is in T-states since power-on.
    fn port_in(&mut self, port: u16, value: u8, now: u64) -> u8 {
        value
    }

    /// Sees each port write, after the machine and its host.
    fn port_out(&mut self, port: u16, value: u8, now: u64) {}

    /// Gives `voices` each change of level up to [now](Voices::now). It is called before each port
    /// access, after each write, and at least once a frame, so a DAC need only give its level.
    fn make_sound(&mut self, voices: &mut Voices<'_>) {}

    /// Returns true once for each non-maskable interrupt, which is taken before the next
    /// instruction. It is asked as a run begins, and after each port access and trapped fetch.
    fn take_nmi(&mut self) -> bool {
        false
    }

    /// What is on the data bus as the CPU takes a maskable interrupt: in mode 2 the vector's low
    /// byte, and in mode 0 an `RST`. Any other opcode there acts as 0xFF, which is `RST 38h`.
    fn interrupt_byte(&mut self) -> u8 {
        0xFF
    }

    /// The machine has been reset, or has loaded a snapshot or a state that was made without the
    /// device. The owner of one that is only lent calls this for a reset or a snapshot.
    fn reset(&mut self) {}

    /// Hands all that can change to `out`, piece by piece.
    fn save_state(&self, out: &mut dyn FnMut(&[u8])) {}

    /// Continues from what [`save_state`](Self::save_state) gave. For any other bytes it changes
    /// nothing and returns false.
    fn load_state(&mut self, bytes: &[u8]) -> bool {
        bytes.is_empty()
    }
}

impl Device for () {
    const ENABLED: bool = false;
}

const PIECE_LEN: usize = size_of::<Piece>();

#[inline(always)]
pub fn read<D: Device>(device: &D, address: u16) -> Option<u8> {
    let address = usize::from(address);
    Some(device.overlay(address / PIECE_LEN)?[address % PIECE_LEN])
}

/// Returns whether an overlay is there, if only a ROM.
#[inline(always)]
pub fn write<D: Device>(device: &mut D, address: u16, value: u8) -> bool {
    let (piece, offset) = (
        usize::from(address) / PIECE_LEN,
        usize::from(address) % PIECE_LEN,
    );
    let is_overlaid = device.overlay(piece).is_some();
    if is_overlaid && let Some(bytes) = device.overlay_mut(piece) {
        bytes[offset] = value;
    }
    is_overlaid
}

#[inline]
pub fn has_overlay<D: Device>(device: &D) -> bool {
    D::ENABLED && (0..8).any(|piece| device.overlay(piece).is_some())
}

/// The length of its state.
pub fn state_len(device: &impl Device) -> usize {
    let mut length = 0;
    device.save_state(&mut |bytes| length += bytes.len());
    length
}

/// A device's overlays, for code that is not compiled again for each type of device.
pub type Overlays<'a> = Option<&'a dyn Fn(u16) -> Option<u8>>;

/// Memory as the CPU sees it.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub memory: &'a Memory,
    pub overlays: Overlays<'a>,
}

impl View<'_> {
    #[inline(always)]
    pub fn read(&self, address: u16) -> u8 {
        match self.overlays {
            None => self.memory.read(address),
            Some(_) => self.read_through_overlays(address),
        }
    }

    #[cold]
    #[inline(never)]
    fn read_through_overlays(&self, address: u16) -> u8 {
        let overlaid = self.overlays.and_then(|overlays| overlays(address));
        overlaid.unwrap_or_else(|| self.memory.read(address))
    }
}
