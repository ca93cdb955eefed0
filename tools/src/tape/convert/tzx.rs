//! Writes TZX 1.20, with only the blocks that every emulator plays.

use std::mem;

use zedex_core::tape::{ArchiveInfo, T_STATES_PER_MS, Timings};

use super::{
    ConvertError,
    pieces::{Bits, Context, Piece, PieceWriter},
};

/// The signature and version with which a file starts.
pub(in crate::tape) const HEADER: &[u8] = b"ZXTape!\x1A\x01\x14";

/// A tone takes five bytes, and two more to restart a list of pulses after it.
const SHORTEST_TONE: usize = 4;

pub(super) struct TzxWriter {
    bytes: Vec<u8>,
    /// The level that a player would give the next pulse, where all players agree on it.
    next_high: Option<bool>,
    /// Silence that is not yet written, and where the block before it has a pause of its own.
    silence: u64,
    pause_field: Option<usize>,
}

impl Default for TzxWriter {
    fn default() -> Self {
        Self {
            bytes: HEADER.to_vec(),
            next_high: Some(false),
            silence: 0,
            pause_field: None,
        }
    }
}

impl PieceWriter for TzxWriter {
    const HOLDS_PULSES: bool = true;

    fn write(&mut self, piece: Piece<'_>, context: Context<'_>) -> Result<(), ConvertError> {
        if !matches!(piece, Piece::Silence { .. }) {
            self.end_silence();
        }
        match piece {
            Piece::Silence { t_states, .. } => self.silence += u64::from(t_states),
            Piece::Data(data) if data.bytes.len() >= 1 << 24 => {
                let reason = "is longer than the 16 MiB that a TZX block can hold";
                return Err(context.origin.cannot_hold(reason));
            }
            Piece::Data(data) => self.data(&data),
            Piece::Empty => self.block(0x10, &[0, 0]),
            Piece::Pulses { high, lengths } => self.pulses(high, lengths),
            Piece::Stop { only_48k: false } => self.block(0x20, &[0]),
            Piece::Stop { only_48k: true } => self.block(0x2A, &[0, 0]),
            Piece::Comment(comment) => {
                for part in latin1(&comment).chunks(255) {
                    self.bytes.extend([0x30, part.len() as u8]);
                    self.bytes.extend_from_slice(part);
                }
            }
            Piece::Facts(facts) => self.facts(&facts),
        }
        Ok(())
    }

    fn len(&self) -> usize {
        self.bytes.len() + (self.silence / u64::from(T_STATES_PER_MS) / 20_000) as usize
    }

    fn finish(mut self) -> Vec<u8> {
        self.end_silence();
        self.bytes
    }
}

impl TzxWriter {
    fn block(&mut self, id: u8, words: &[u16]) {
        self.bytes.push(id);
        self.bytes
            .extend(words.iter().flat_map(|w| w.to_le_bytes()));
    }

    fn end_silence(&mut self) {
        let mut pause_field = self.pause_field.take();
        let (silence, ms) = (mem::take(&mut self.silence), u64::from(T_STATES_PER_MS));
        let mut left_ms = ((silence + ms / 2) / ms).max(silence.min(1));
        while left_ms > 0 {
            let part = u16::try_from(left_ms).unwrap_or(u16::MAX);
            match pause_field.take() {
                Some(at) => self.bytes[at..at + 2].copy_from_slice(&part.to_le_bytes()),
                None => self.block(0x20, &[part]),
            }
            left_ms -= u64::from(part);
            self.next_high = Some(false);
        }
    }

    fn set_level(&mut self, high: bool) {
        if self.next_high != Some(high) {
            self.bytes.extend([0x2B, 1, 0, 0, 0, high.into()]);
        }
    }

    fn data(&mut self, data: &Bits<'_>) {
        self.set_level(data.high);
        let (t, len) = (data.timings, data.bytes.len());
        let used_bits = ((data.bits + 7) % 8 + 1) as u8;
        let is_standard = t == Timings::rom(data.bytes[0]) && used_bits == 8 && len <= 0xFFFF;
        if is_standard {
            self.bytes.push(0x10);
        } else {
            if data.has_pilot() {
                let [sync1, sync2] = t.sync;
                self.block(
                    0x11,
                    &[t.pilot, sync1, sync2, t.zero, t.one, t.pilot_pulses],
                );
            } else {
                self.block(0x14, &[t.zero, t.one]);
            }
            self.bytes.push(used_bits);
        }
        self.pause_field = Some(self.bytes.len());
        self.bytes.extend([0, 0]);
        let len_width = if is_standard { 2 } else { 3 };
        self.bytes.extend(&len.to_le_bytes()[..len_width]);
        self.bytes.extend_from_slice(data.bytes);
        self.next_high = Some(data.data_high());
    }

    fn pulses(&mut self, mut high: bool, lengths: &[u32]) {
        let mut list = Vec::new();
        for run in lengths.chunk_by(|a, b| a == b) {
            let Ok(t_states) = u16::try_from(run[0]) else {
                self.list(&mut list);
                for &t_states in run {
                    self.long_pulse(high, t_states);
                    high = !high;
                }
                continue;
            };
            self.set_level(high);
            if run.len() < SHORTEST_TONE {
                list.extend(run.iter().map(|_| t_states));
            } else {
                self.list(&mut list);
                for tone in run.chunks(u16::MAX.into()) {
                    self.block(0x12, &[t_states, tone.len() as u16]);
                }
            }
            high ^= run.len() % 2 == 1;
            self.next_high = Some(high);
        }
        self.list(&mut list);
    }

    fn list(&mut self, lengths: &mut Vec<u16>) {
        for part in mem::take(lengths).chunks(255) {
            self.bytes.extend([0x13, part.len() as u8]);
            self.bytes.extend(part.iter().flat_map(|w| w.to_le_bytes()));
        }
    }

    /// A pulse too long for 16 bits becomes a direct recording of a few equal samples.
    fn long_pulse(&mut self, high: bool, t_states: u32) {
        let samples = t_states.div_ceil(u16::MAX.into());
        let len = samples.div_ceil(8);
        self.block(0x15, &[(t_states / samples) as u16, 0]);
        self.bytes.push(((samples + 7) % 8 + 1) as u8);
        self.bytes.extend(&len.to_le_bytes()[..3]);
        self.bytes.extend((0..len).map(|_| u8::from(high) * 0xFF));
        self.next_high = None;
    }

    fn facts(&mut self, facts: &[(String, String)]) {
        const COMMENT: u8 = 0xFF;
        let mut entries = Vec::new();
        for (key, value) in facts {
            let (id, text) = match ArchiveInfo::KEYS.iter().position(|known| known == key) {
                Some(id) => (id as u8, latin1(value)),
                None if key == "Comment" => (COMMENT, latin1(value)),
                None => (COMMENT, latin1(&format!("{key}: {value}"))),
            };
            let parts = text.chunks(255);
            entries.extend(parts.map(|part| [&[id, part.len() as u8], part].concat()));
        }
        // This many of the longest entries still fit the block's 16-bit length.
        for group in entries.chunks(254) {
            let body = group.concat();
            self.block(0x32, &[body.len() as u16 + 1]);
            self.bytes.push(group.len() as u8);
            self.bytes.extend(body);
        }
    }
}

fn latin1(text: &str) -> Vec<u8> {
    let code = |character: char| u8::try_from(character).unwrap_or(b'?');
    text.replace('\n', "\r").chars().map(code).collect()
}
