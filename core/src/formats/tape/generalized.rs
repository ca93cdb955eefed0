//! TZX's generalised data: a pilot and data, each spelt in its own alphabet of short waves.

use super::{
    Damage, Words,
    fields::{Fields, bit},
};

/// A generalised data block.
#[derive(Clone, Copy, Debug)]
pub struct Generalized<'a> {
    pilot_alphabet: Alphabet<'a>,
    /// A symbol and a 16-bit count of repeats for each run.
    pilot: &'a [[u8; 3]],
    data_alphabet: Alphabet<'a>,
    stream: &'a [u8],
    stated_symbols: u32,
}

#[derive(Clone, Copy, Debug)]
struct Alphabet<'a> {
    table: &'a [u8],
    most_pulses: u8,
    size: u16,
}

/// One wave of an alphabet.
#[derive(Clone, Copy)]
pub(super) struct Symbol<'a> {
    flags: u8,
    pulses: Words<'a>,
}

impl Symbol<'_> {
    /// The level at which the wave starts, given the level that would make an edge.
    pub(super) fn first_level(&self, edge: bool) -> bool {
        match self.flags & 3 {
            0 => edge,
            1 => !edge,
            2 => false,
            _ => true,
        }
    }

    /// A pulse of no length ends a wave early.
    pub(super) fn pulse(&self, index: u8) -> Option<u16> {
        self.pulses.get(index.into()).filter(|&pulse| pulse != 0)
    }

    fn duration(&self) -> u32 {
        let pulses = self.pulses.iter().take_while(|&pulse| pulse != 0);
        pulses.map(u32::from).sum()
    }
}

impl<'a> Alphabet<'a> {
    fn new([most_pulses, size]: [u8; 2], used: bool, body: &mut Fields<'a>) -> Option<Self> {
        let mut alphabet = Self {
            table: &[],
            most_pulses,
            size: if size == 0 { 256 } else { size.into() },
        };
        if used {
            alphabet.table = body.take(usize::from(alphabet.size) * alphabet.row_len())?;
        }
        Some(alphabet)
    }

    fn row_len(&self) -> usize {
        1 + 2 * usize::from(self.most_pulses)
    }

    /// A symbol that is not in the alphabet has no pulses.
    fn symbol(&self, number: u8) -> Symbol<'a> {
        let start = usize::from(number) * self.row_len();
        let row = self.table.get(start..start + self.row_len());
        let (&flags, pulses) = row.and_then(<[u8]>::split_first).unwrap_or((&0, &[]));
        let pulses = Words::new(pulses);
        Symbol { flags, pulses }
    }

    fn durations(&self) -> [u32; 256] {
        core::array::from_fn(|number| self.symbol(number as u8).duration())
    }
}

impl<'a> Generalized<'a> {
    /// Reads the fields that follow the pause.
    pub(super) fn new(mut body: Fields<'a>) -> Option<Self> {
        let (runs, pilot_shape) = (body.u32()?, body.array()?);
        let (stated_symbols, data_shape) = (body.u32()?, body.array()?);
        Some(Self {
            pilot_alphabet: Alphabet::new(pilot_shape, runs > 0, &mut body)?,
            pilot: body.take((runs as usize).checked_mul(3)?)?.as_chunks().0,
            data_alphabet: Alphabet::new(data_shape, stated_symbols > 0, &mut body)?,
            stream: body.0,
            stated_symbols,
        })
    }

    fn bits_per_symbol(&self) -> u32 {
        self.data_alphabet.size.next_power_of_two().ilog2()
    }

    /// How many data symbols the file really holds.
    fn symbols(&self) -> u32 {
        let bits = u32::try_from(self.stream.len()).map_or(u32::MAX, |len| len.saturating_mul(8));
        bits.checked_div(self.bits_per_symbol())
            .map_or(self.stated_symbols, |held| held.min(self.stated_symbols))
    }

    fn data_symbol(&self, index: u32) -> u8 {
        let width = self.bits_per_symbol();
        (index * width..(index + 1) * width)
            .fold(0, |number, at| number << 1 | u8::from(bit(self.stream, at)))
    }

    /// Run `index` of the pilot: a symbol, and how often it is played.
    pub(super) fn pilot_run(&self, index: u32) -> Option<(Symbol<'a>, u32)> {
        let &[number, low, high] = self.pilot.get(index as usize)?;
        let repeats = u16::from_le_bytes([low, high]);
        Some((self.pilot_alphabet.symbol(number), repeats.into()))
    }

    /// Run `index` of the data. An alphabet of one needs no stream, so its data is a single run.
    pub(super) fn data_run(&self, index: u32) -> Option<(Symbol<'a>, u32)> {
        let (runs, repeats) = self.data_runs();
        (index < runs).then(|| (self.data_alphabet.symbol(self.data_symbol(index)), repeats))
    }

    fn data_runs(&self) -> (u32, u32) {
        match self.bits_per_symbol() {
            0 => (1, self.stated_symbols),
            _ => (self.symbols(), 1),
        }
    }

    /// The data stream, if there is one.
    pub(super) fn data(&self) -> Option<&'a [u8]> {
        let bits = self.symbols() * self.bits_per_symbol();
        self.stream
            .get(..bits.div_ceil(8) as usize)
            .filter(|bytes| !bytes.is_empty())
    }

    pub(super) fn duration(&self) -> u64 {
        let waves = self.pilot_alphabet.durations();
        let pilot = self.pilot.iter().map(|&[number, low, high]| {
            u64::from(waves[usize::from(number)]) * u64::from(u16::from_le_bytes([low, high]))
        });
        let pilot = pilot.fold(0, u64::saturating_add);

        let waves = self.data_alphabet.durations();
        let (runs, repeats) = self.data_runs();
        let data = (0..runs).map(|index| u64::from(waves[usize::from(self.data_symbol(index))]));
        pilot.saturating_add(data.sum::<u64>() * u64::from(repeats))
    }

    pub(super) fn damage(&self) -> Option<Damage> {
        let known = |&[number, ..]: &[u8; 3]| u16::from(number) < self.pilot_alphabet.size;
        (self.symbols() < self.stated_symbols || !self.pilot.iter().all(known))
            .then_some(Damage::Malformed)
    }
}
