//! Groups a signal into the pieces from which TAP, TZX and PZX blocks are written.

use std::mem;

use zedex_core::tape::{Data, Header, Signal, T_STATES_PER_MS, Tape, Timings, checksum};

use super::{ConvertError, Origin};
use crate::tape::demodulate::{self, Found};

/// In a recording, a level that lasts longer is a gap, or mains hum in one.
const LONGEST_RECORDED_PULSE: u32 = 20_000;

/// The pulses around a recorded block that are no part of it: a closing edge, and its ringing.
const MOST_STRAY_PULSES: usize = 4;

/// A part of a tape. `high` is the level of its first pulse.
pub(super) enum Piece<'a> {
    Data(Bits<'a>),
    /// Pulses at alternate levels.
    Pulses {
        high: bool,
        lengths: &'a [u32],
    },
    Silence {
        high: bool,
        t_states: u32,
    },
    Stop {
        only_48k: bool,
    },
    Comment(String),
    /// Archive information.
    Facts(Vec<(String, String)>),
    /// A block of no bytes, which makes no sound.
    Empty,
}

/// Bits of two equal pulses each, after a pilot and sync if the timings have them.
pub(super) struct Bits<'a> {
    pub(super) high: bool,
    pub(super) timings: Timings,
    pub(super) bytes: &'a [u8],
    pub(super) bits: u32,
}

impl Bits<'_> {
    pub(super) fn has_pilot(&self) -> bool {
        self.timings.pilot_pulses > 0
    }

    /// The level of the first pulse of the bits, and so of the pulse after their last.
    pub(super) fn data_high(&self) -> bool {
        self.high ^ (self.timings.pilot_pulses % 2 == 1)
    }
}

/// Where a piece came from, and where to report on it.
pub(super) struct Context<'a> {
    pub(super) origin: Origin,
    pub(super) fidelity: Fidelity,
    pub(super) warnings: &'a mut Vec<String>,
}

/// A format that is written piece by piece.
pub(super) trait PieceWriter: Default {
    /// Whether it can store pulses that are not bytes. If not, bytes are looked for in all pulses.
    const HOLDS_PULSES: bool;

    fn write(&mut self, piece: Piece<'_>, context: Context<'_>) -> Result<(), ConvertError>;

    /// How many bytes have been written.
    fn len(&self) -> usize;

    fn finish(self) -> Vec<u8>;
}

/// How far a source's pulses can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fidelity {
    /// Every length and level is meant.
    Exact,
    /// Lengths were rounded to samples.
    Sampled,
    /// There is hiss as well.
    Noisy,
}

pub(super) struct Assembler<'a, W> {
    writer: W,
    fidelity: Fidelity,
    warnings: &'a mut Vec<String>,
    /// Pulses that are not yet written, the level of the first, and when it began.
    pending: Vec<u32>,
    pending_high: bool,
    elapsed: u64,
    /// The index in `pending` at which each block of the source starts.
    blocks: Vec<(usize, usize)>,
    /// Comments that wait, so as not to part a pilot from its data.
    asides: Vec<(Piece<'static>, Origin)>,
    /// A recording's silence that is not yet written, and the level that would follow its last
    /// sound. Its own levels are not kept, since a recorder may have inverted them.
    gap: u64,
    next_high: bool,
    has_sound: bool,
}

impl<'a, W: PieceWriter> Assembler<'a, W> {
    pub(super) fn new(fidelity: Fidelity, warnings: &'a mut Vec<String>) -> Self {
        Self {
            writer: W::default(),
            fidelity,
            warnings,
            pending: Vec::new(),
            pending_high: false,
            elapsed: 0,
            blocks: Vec::new(),
            asides: Vec::new(),
            gap: 0,
            next_high: false,
            has_sound: false,
        }
    }

    /// Takes the next signal, from `block` if the source has blocks.
    pub(super) fn signal(
        &mut self,
        signal: Signal,
        block: Option<usize>,
    ) -> Result<(), ConvertError> {
        let is_exact = self.fidelity == Fidelity::Exact;
        let piece = match signal {
            Signal::Pulse { high, t_states } if is_exact || t_states < LONGEST_RECORDED_PULSE => {
                return self.pulse(high, t_states, block);
            }
            Signal::Pulse { t_states, .. } | Signal::Silence { t_states, .. } if !is_exact => {
                self.flush()?;
                self.gap += u64::from(t_states);
                self.elapsed += u64::from(t_states);
                return Ok(());
            }
            Signal::Silence { high, t_states } => Piece::Silence { high, t_states },
            stop => Piece::Stop {
                only_48k: stop == Signal::StopIf48k,
            },
        };
        self.flush()?;
        self.write(piece, Origin::Block(block.unwrap_or_default()))
    }

    fn pulse(
        &mut self,
        high: bool,
        t_states: u32,
        block: Option<usize>,
    ) -> Result<(), ConvertError> {
        let is_edge = high == self.level_after(self.pending.len());
        match self.pending.last_mut() {
            None => self.pending_high = high,
            Some(last) if !is_edge => {
                *last = last.saturating_add(t_states);
                return Ok(());
            }
            Some(_) => {}
        }
        if let Some(block) = block
            && self.blocks.last().is_none_or(|&(_, last)| last != block)
        {
            self.blocks.push((self.pending.len(), block));
        }
        self.pending.push(t_states);
        if self.pending.len() >= demodulate::WINDOW {
            self.write_pending(false)?;
        }
        Ok(())
    }

    fn level_after(&self, pulses: usize) -> bool {
        self.pending_high ^ (pulses % 2 == 1)
    }

    /// Takes bits that the source already has as such. They claim the pilot and sync before them.
    pub(super) fn data(
        &mut self,
        mut high: bool,
        data: &Data<'_>,
        block: usize,
    ) -> Result<(), ConvertError> {
        let mut timings = data.timings;
        if let [ref tone @ .., pilot, sync1, sync2] = *self.pending
            && let [Ok(pilot), Ok(sync1), Ok(sync2)] = [pilot, sync1, sync2].map(u16::try_from)
            && high == self.level_after(self.pending.len())
        {
            let earlier = tone.iter().rev().take(usize::from(u16::MAX) - 1);
            let count = 1 + earlier
                .take_while(|&&pulse| pulse == u32::from(pilot))
                .count();
            (timings.pilot, timings.pilot_pulses) = (pilot, count as u16);
            timings.sync = [sync1, sync2];
            self.pending.truncate(self.pending.len() - count - 2);
            high = self.level_after(self.pending.len());
        }
        self.flush()?;
        let bits = Bits {
            high,
            timings,
            bytes: data.bytes,
            bits: data.bits,
        };
        self.has_sound = true;
        self.write(Piece::Data(bits), Origin::Block(block))
    }

    /// Takes a piece that makes no sound.
    pub(super) fn aside(
        &mut self,
        piece: Piece<'static>,
        origin: Origin,
    ) -> Result<(), ConvertError> {
        if self.pending.is_empty() {
            return self.write(piece, origin);
        }
        self.asides.push((piece, origin));
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<Vec<u8>, ConvertError> {
        self.flush()?;
        if self.fidelity != Fidelity::Exact {
            self.gap = self.gap.max(T_STATES_PER_MS.into());
            self.write_gap()?;
        }
        let bytes = self.writer.finish();
        if !self.has_sound || bytes.is_empty() {
            return Err(ConvertError::NothingFound);
        }
        Ok(bytes)
    }

    fn flush(&mut self) -> Result<(), ConvertError> {
        self.write_pending(true)?;
        self.blocks.clear();
        for (piece, origin) in mem::take(&mut self.asides) {
            self.write(piece, origin)?;
        }
        Ok(())
    }

    /// Writes the pending pulses. Unless a gap follows, the last of them may be left pending.
    fn write_pending(&mut self, before_gap: bool) -> Result<(), ConvertError> {
        let mut pulses = mem::take(&mut self.pending);
        let (found, end) = if W::HOLDS_PULSES && self.fidelity == Fidelity::Exact {
            (Vec::new(), pulses.len())
        } else {
            demodulate::settled_blocks(&pulses, before_gap)
        };
        // Where nothing was recorded, the only stray pulse is the tail of a block of bits.
        let strays = match (self.fidelity, found.as_slice()) {
            (Fidelity::Exact, []) => 1,
            _ => MOST_STRAY_PULSES,
        };
        let mut done = 0;
        for block in &found {
            self.write_leftover(&pulses[done..block.pulses.start], done, strays)?;
            self.write_found(block)?;
            self.elapsed += duration(&pulses[block.pulses.clone()]);
            done = block.pulses.end;
        }
        self.write_leftover(&pulses[done..end], done, strays)?;

        pulses.drain(..end);
        (self.pending_high, self.pending) = (self.level_after(end), pulses);
        let passed = self.blocks.partition_point(|&(start, _)| start <= end);
        self.blocks.drain(..passed.saturating_sub(1));
        for (start, _) in &mut self.blocks {
            *start = start.saturating_sub(end);
        }
        Ok(())
    }

    /// Where pending pulse `index` came from, once those before it are written.
    fn origin(&self, index: usize) -> Origin {
        let after = self.blocks.partition_point(|&(start, _)| start <= index);
        self.blocks[..after]
            .last()
            .map_or(Origin::Time(self.elapsed), |&(_, at)| Origin::Block(at))
    }

    fn write_found(&mut self, found: &Found) -> Result<(), ConvertError> {
        let origin = self.origin(found.pulses.end - 1);
        let mut bits = found.bits;
        let mut bytes = found.bytes.as_slice();
        if found.timings == Timings::rom(bytes[0]) && checksum(bytes) != 0 {
            let name = Header::parse(bytes).map_or("a block", |_| "a header");
            self.warnings
                .push(format!("{origin} is {name} with a bad checksum"));
            // Where a dropout ended it, what was read is still worth having.
            if !W::HOLDS_PULSES && self.fidelity == Fidelity::Noisy {
                bits &= !7;
                bytes = &bytes[..bits as usize / 8];
            }
        }
        self.write_gap()?;
        let bits = Bits {
            high: self.next_high,
            timings: found.timings,
            bytes,
            bits,
        };
        (self.next_high, self.has_sound) = (bits.data_high(), true);
        self.write(Piece::Data(bits), origin)
    }

    /// Pulses that are in no block of bytes. They start at `index` among those pending.
    /// A run of no more than `strays` is not worth keeping.
    fn write_leftover(
        &mut self,
        pulses: &[u32],
        index: usize,
        strays: usize,
    ) -> Result<(), ConvertError> {
        let kept = match self.fidelity {
            Fidelity::Exact if W::HOLDS_PULSES => Some(0..pulses.len()),
            Fidelity::Noisy => demodulate::regular_part(pulses),
            _ => (pulses.len() > strays).then_some(0..pulses.len()),
        };
        let kept = kept.unwrap_or(0..0);
        self.leave_out(&pulses[..kept.start]);
        if !kept.is_empty() {
            self.write_gap()?;
            let high = match self.fidelity {
                Fidelity::Exact => self.level_after(index),
                _ => self.next_high,
            };
            let lengths = &pulses[kept.clone()];
            self.write(Piece::Pulses { high, lengths }, self.origin(index))?;
            (self.next_high, self.has_sound) = (high ^ (lengths.len() % 2 == 1), true);
            self.elapsed += duration(lengths);
        }
        self.leave_out(&pulses[kept.end..]);
        Ok(())
    }

    fn leave_out(&mut self, noise: &[u32]) {
        self.gap += duration(noise);
        self.elapsed += duration(noise);
    }

    /// Writes a recording's gap as an edge that ends the last pulse, and then a low level.
    fn write_gap(&mut self) -> Result<(), ConvertError> {
        let mut left = mem::take(&mut self.gap);
        let mut longest = T_STATES_PER_MS;
        while left > 0 && self.has_sound {
            let t_states = left.min(longest.into()) as u32;
            let high = mem::take(&mut self.next_high);
            self.write(
                Piece::Silence { high, t_states },
                Origin::Time(self.elapsed),
            )?;
            (left, longest) = (left - u64::from(t_states), 1 << 30);
        }
        Ok(())
    }

    fn write(&mut self, piece: Piece<'_>, origin: Origin) -> Result<(), ConvertError> {
        let context = Context {
            origin,
            fidelity: self.fidelity,
            warnings: self.warnings,
        };
        self.writer.write(piece, context)?;
        if self.writer.len() > Tape::MAX_LEN {
            return Err(ConvertError::TooLong("64 MiB"));
        }
        Ok(())
    }
}

fn duration(pulses: &[u32]) -> u64 {
    pulses.iter().copied().map(u64::from).sum()
}
