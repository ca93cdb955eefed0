//! What a snapshot holds of the add-ons, and their chunks in an SZX.

use crate::picture::PALETTE_LEN;

/// The SpecDrum's level is stored with a sign.
const MIDDLE: u8 = 0x80;
const KEMPSTON_MOUSE: u8 = 2;
const PALETTE_ON: u8 = 1;

/// The [add-ons](crate::AddOn) of a snapshot. A Z80 holds only the Fuller box, an SNA none, and no
/// format has a place for a second AY.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct AddOnRegisters {
    /// Whether the snapshot's AY is on a Fuller box's ports.
    pub fuller: bool,
    /// The last byte that a Covox was given.
    pub covox: Option<u8>,
    /// The same for a SpecDrum.
    pub specdrum: Option<u8>,
    /// The palette.
    pub ula_plus: Option<UlaPlusRegisters>,
    /// Whether there is a Kempston mouse.
    pub mouse: bool,
}

/// The state of [`AddOn::UlaPlus`](crate::AddOn::UlaPlus).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UlaPlusRegisters {
    /// Whether the picture is drawn with the palette.
    pub is_on: bool,
    /// The last write to port 0xBF3B.
    pub selected: u8,
    /// Each is `GGGRRRBB`.
    pub entries: [u8; PALETTE_LEN],
}

impl UlaPlusRegisters {
    /// A palette of `entries`, of which `selected` is the next to be read or written.
    pub const fn new(is_on: bool, selected: u8, entries: [u8; PALETTE_LEN]) -> Self {
        Self {
            is_on,
            selected,
            entries,
        }
    }
}

impl AddOnRegisters {
    /// Takes an SZX chunk, if it is an add-on's. Returns `None` if it is too short for that.
    pub(super) fn read_szx(&mut self, name: &[u8; 4], data: &[u8]) -> Option<()> {
        match name {
            b"COVX" => self.covox = Some(*data.first()?),
            b"DRUM" => self.specdrum = Some(data.first()? ^ MIDDLE),
            b"AMXM" => self.mouse = *data.first()? == KEMPSTON_MOUSE,
            b"PLTT" => {
                let [flags, selected, entries @ ..] = *data.first_chunk::<{ 2 + PALETTE_LEN }>()?;
                let is_on = flags & PALETTE_ON != 0;
                self.ula_plus = Some(UlaPlusRegisters::new(is_on, selected, entries));
            }
            _ => {}
        }
        Some(())
    }

    /// Gives `write` the name and the parts of each chunk.
    pub(super) fn write_szx(&self, mut write: impl FnMut(&[u8; 4], &[&[u8]])) {
        if let Some(level) = self.covox {
            write(b"COVX", &[&[level, 0, 0, 0]]);
        }
        if let Some(level) = self.specdrum {
            write(b"DRUM", &[&[level ^ MIDDLE]]);
        }
        if self.mouse {
            write(b"AMXM", &[&[KEMPSTON_MOUSE], &[0; 6]]);
        }
        if let Some(palette) = &self.ula_plus {
            let flags = u8::from(palette.is_on) * PALETTE_ON;
            // The last byte is the Timex's screen mode, which version 1.1 added.
            write(
                b"PLTT",
                &[&[flags, palette.selected], &palette.entries, &[0]],
            );
        }
    }
}
