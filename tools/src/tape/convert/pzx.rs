//! Writes PZX 1.0.

use zedex_core::tape::{ArchiveInfo, T_STATES_PER_MS};

use super::{
    ConvertError,
    pieces::{Bits, Context, Piece, PieceWriter},
};

const LONGEST: u32 = 0x7FFF_FFFF;

#[derive(Default)]
pub(super) struct PzxWriter {
    bytes: Vec<u8>,
    /// If the last block is data: where its tail is stored, and the level that a tail would have.
    tail: Option<(usize, bool)>,
}

impl PieceWriter for PzxWriter {
    const HOLDS_PULSES: bool = true;

    fn write(&mut self, piece: Piece<'_>, _: Context<'_>) -> Result<(), ConvertError> {
        if self.bytes.is_empty() && !matches!(piece, Piece::Facts(_)) {
            self.facts(&[]);
        }
        let tail = self.tail.take();
        match piece {
            Piece::Data(data) => self.data(&data),
            Piece::Pulses { high, lengths } => {
                let runs = lengths.chunk_by(|a, b| a == b);
                self.pulses(high, runs.map(|run| (run.len(), run[0])));
            }
            Piece::Silence { high, mut t_states } => {
                if let Some((at, _)) = tail.filter(|&(_, tail_high)| tail_high == high) {
                    let tail = t_states.min(T_STATES_PER_MS);
                    self.bytes[at..at + 2].copy_from_slice(&(tail as u16).to_le_bytes());
                    t_states -= tail;
                }
                while t_states > 0 {
                    let part = t_states.min(LONGEST);
                    self.block(b"PAUS", &(part | u32::from(high) << 31).to_le_bytes());
                    t_states -= part;
                }
            }
            Piece::Stop { only_48k } => self.block(b"STOP", &[only_48k.into(), 0]),
            Piece::Comment(comment) => self.block(b"BRWS", comment.replace('\n', " ").as_bytes()),
            Piece::Facts(facts) => self.facts(&facts),
            Piece::Empty => {}
        }
        Ok(())
    }

    fn len(&self) -> usize {
        self.bytes.len()
    }

    fn finish(self) -> Vec<u8> {
        self.bytes
    }
}

impl PzxWriter {
    fn block(&mut self, tag: &[u8; 4], body: &[u8]) {
        self.bytes.extend(tag);
        self.bytes.extend((body.len() as u32).to_le_bytes());
        self.bytes.extend_from_slice(body);
    }

    /// The title, then keys and values. The block is also the file's header.
    fn facts(&mut self, facts: &[(String, String)]) {
        let (title, rest) = match facts {
            [(key, title), rest @ ..] if key == ArchiveInfo::KEYS[0] => (title.as_str(), rest),
            _ => ("", facts),
        };
        let pairs = rest.iter().flat_map(|(key, value)| [key.as_str(), value]);
        let strings = [title].into_iter().chain(pairs);
        let strings: Vec<_> = strings.map(|text| text.replace('\0', "")).collect();
        self.block(b"PZXT", &[&[1, 0], strings.join("\0").as_bytes()].concat());
    }

    /// Runs of equal pulses, each a count and a length.
    fn pulses(&mut self, high: bool, runs: impl Iterator<Item = (usize, u32)>) {
        // The block starts low, and a pulse of no length turns it over.
        let mut words = Vec::from_iter(high.then_some(0_u16));
        for (mut left, t_states) in runs {
            let t_states = t_states.min(LONGEST);
            while left > 0 {
                let count = left.min(0x7FFF);
                let is_long = t_states > 0x7FFF;
                words.extend((count > 1 || is_long).then_some(0x8000 | count as u16));
                words.extend(is_long.then_some(0x8000 | (t_states >> 16) as u16));
                words.push(t_states as u16);
                left -= count;
            }
        }
        let body: Vec<u8> = words.into_iter().flat_map(u16::to_le_bytes).collect();
        self.block(b"PULS", &body);
    }

    fn data(&mut self, data: &Bits<'_>) {
        let t = data.timings;
        if data.has_pilot() {
            let runs = [(t.pilot_pulses, t.pilot), (1, t.sync[0]), (1, t.sync[1])];
            let runs = runs.map(|(count, t_states)| (count.into(), t_states.into()));
            self.pulses(data.high, runs.into_iter());
        }
        let high = data.data_high();
        let mut body = (data.bits | u32::from(high) << 31).to_le_bytes().to_vec();
        self.tail = Some((self.bytes.len() + 8 + body.len(), high));
        body.extend([0, 0, 2, 2]);
        body.extend(
            [t.zero, t.zero, t.one, t.one]
                .map(u16::to_le_bytes)
                .concat(),
        );
        body.extend_from_slice(data.bytes);
        self.block(b"DATA", &body);
    }
}
