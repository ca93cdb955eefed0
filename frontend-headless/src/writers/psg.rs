//! PSG: the AY's registers, frame by frame. It has no place for a second chip.

use super::{AyWrite, Writer, destination::Destination};
use std::path::Path;
use zedex_tools::Error;

const HEADER: &[u8; 16] = b"PSG\x1A\0\0\0\0\0\0\0\0\0\0\0\0";
const FRAME: u8 = 0xFF;
/// A count follows.
const FOUR_FRAMES: u8 = 0xFE;
/// A write to it starts the envelope again, even if the shape stays.
const ENVELOPE_SHAPE: usize = 13;

pub struct PsgWriter {
    destination: Destination,
    /// What a player's registers hold by now.
    logged: [Option<u8>; AyWrite::REGISTERS],
    /// Frames that have begun and are not in the file yet.
    frames: u64,
}

impl PsgWriter {
    pub fn create(path: &Path) -> Result<Self, Error> {
        let mut destination = Destination::create(path)?;
        destination.write(HEADER)?;
        Ok(Self {
            destination,
            logged: Default::default(),
            frames: 0,
        })
    }

    /// The last is always marked alone, as players take registers only after such a mark.
    fn write_frames(&mut self) -> Result<(), Error> {
        while self.frames > 0 {
            match ((self.frames - 1) / 4).min(255) {
                0 => {
                    self.destination.write(&[FRAME])?;
                    self.frames -= 1;
                }
                fours => {
                    self.destination.write(&[FOUR_FRAMES, fours as u8])?;
                    self.frames -= 4 * fours;
                }
            }
        }
        Ok(())
    }
}

impl Writer for PsgWriter {
    fn ay_frame(&mut self, writes: &[AyWrite]) -> Result<(), Error> {
        self.frames += 1;
        let mut written = [None; AyWrite::REGISTERS];
        for write in writes.iter().filter(|write| write.chip == 0) {
            written[usize::from(write.register)] = Some(write.value);
        }
        for (register, value) in written.into_iter().enumerate() {
            let is_news = value != self.logged[register] || register == ENVELOPE_SHAPE;
            if let Some(value) = value.filter(|_| is_news) {
                self.write_frames()?;
                self.destination.write(&[register as u8, value])?;
                self.logged[register] = Some(value);
            }
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<(), Error> {
        self.write_frames()?;
        self.destination.finish()
    }
}
