//! The position inside one block, and the pulse that is found there.

use super::{
    Content, Data, Direct, Generalized, PulseRuns, Recording, Sequences, T_STATES_PER_SECOND,
    fields::bit,
};

/// The parts of a block, in order. Each kind of block uses those that it has.
pub(super) mod stage {
    pub const PILOT: u8 = 0;
    pub const SYNC: u8 = 1;
    pub const DATA: u8 = 2;
    pub const TAIL: u8 = 3;
    pub const PAUSE: u8 = 4;
    pub const DONE: u8 = 5;
}

/// How far a block has been played. Any value is safe with any block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct BlockPosition {
    pub(super) stage: u8,
    /// The pulse within a bit or a symbol.
    pub(super) pulse: u8,
    /// The pulse, bit, run or byte within the stage, or the T-states spent of a pause.
    pub(super) position: u32,
    /// The repeats played of a run, or the fraction of a T-state that a recording carries over.
    pub(super) repeat: u32,
}

impl BlockPosition {
    pub(super) const START: Self = Self::at(stage::PILOT);

    pub(super) const fn at(stage: u8) -> Self {
        Self {
            stage,
            pulse: 0,
            position: 0,
            repeat: 0,
        }
    }

    /// The length of the next pulse, or `None` when only the pause is left. A length of 0 is a
    /// step that takes no time.
    ///
    /// `high` is the level that the pulse would have after an edge. It is left as the level that
    /// would follow the pulse, so the pulse's own level is `!high`.
    #[inline]
    pub(super) fn next(&mut self, content: &Content<'_>, high: &mut bool) -> Option<u32> {
        if self.stage >= stage::PAUSE {
            return None;
        }
        let t_states = match content {
            Content::Standard(data) | Content::Turbo(data) | Content::PureData(data) => {
                self.data(data)
            }
            &Content::Tone { t_states, pulses } => self.tone(t_states.into(), pulses),
            Content::Pulses(lengths) => self.step(lengths.get(self.position as usize)),
            Content::Direct(direct) => self.direct(direct, high),
            Content::Recording(recording) => self.recording(recording, high),
            Content::Generalized(generalized) => self.generalized(generalized, high),
            &Content::PulseRuns(runs) => self.pulse_runs(runs, high),
            Content::Sequences(sequences) => self.sequences(sequences, high),
            _ => None,
        };
        match t_states {
            Some(_) => *high = !*high,
            None => *self = Self::at(stage::PAUSE),
        }
        t_states
    }

    fn step(&mut self, pulse: Option<u16>) -> Option<u32> {
        let pulse = pulse?;
        self.position += 1;
        Some(pulse.into())
    }

    fn tone(&mut self, t_states: u32, pulses: u16) -> Option<u32> {
        // Pulses of no length only turn the level over, so pairs of them cancel.
        let pulses = if t_states == 0 { pulses % 2 } else { pulses };
        (self.repeat < pulses.into()).then(|| {
            self.repeat += 1;
            t_states
        })
    }

    #[inline(always)]
    pub(super) fn data(&mut self, data: &Data<'_>) -> Option<u32> {
        let timings = &data.timings;
        if self.stage == stage::PILOT {
            if let Some(pulse) = self.tone(timings.pilot.into(), timings.pilot_pulses) {
                return Some(pulse);
            }
            *self = Self::at(stage::SYNC);
        }
        if self.stage == stage::SYNC {
            if timings.sync != [0, 0]
                && let Some(pulse) = self.step(timings.sync.get(self.position as usize).copied())
            {
                return Some(pulse);
            }
            *self = Self::at(stage::DATA);
        }
        if self.position >= data.bits || (timings.zero, timings.one) == (0, 0) {
            return None;
        }
        let is_one = bit(data.bytes, self.position);
        self.position += u32::from(self.pulse != 0);
        self.pulse = u8::from(self.pulse == 0);
        Some(if is_one { timings.one } else { timings.zero }.into())
    }

    /// A run of equal samples is one pulse.
    fn direct(&mut self, direct: &Direct<'_>, high: &mut bool) -> Option<u32> {
        if self.position >= direct.samples || direct.t_states == 0 {
            return None;
        }
        *high = bit(direct.bytes, self.position);
        let run = (self.position..direct.samples)
            .take(u16::MAX.into())
            .take_while(|&sample| bit(direct.bytes, sample) == *high)
            .count() as u32;
        self.position += run;
        Some(run * u32::from(direct.t_states))
    }

    fn recording(&mut self, recording: &Recording<'_>, high: &mut bool) -> Option<u32> {
        if self.position == 0 {
            *high = recording.starts_high.unwrap_or(*high);
        }
        let samples = recording.pulse(&mut self.position)?;
        let scaled = u64::from(samples) * u64::from(T_STATES_PER_SECOND) + u64::from(self.repeat);
        let rate_hz = u64::from(recording.rate_hz);
        self.repeat = (scaled % rate_hz) as u32;
        Some(u32::try_from(scaled / rate_hz).unwrap_or(u32::MAX))
    }

    fn generalized(&mut self, block: &Generalized<'_>, high: &mut bool) -> Option<u32> {
        if self.stage == stage::PILOT && block.pilot_run(self.position).is_none() {
            *self = Self::at(stage::DATA);
        }
        let (symbol, repeats) = match self.stage {
            stage::PILOT => block.pilot_run(self.position),
            _ => block.data_run(self.position),
        }?;
        let Some(t_states) = symbol.pulse(self.pulse).filter(|_| self.repeat < repeats) else {
            self.next_run(1);
            return Some(no_pulse(high));
        };
        if self.pulse == 0 {
            *high = symbol.first_level(*high);
        }
        self.pulse += 1;
        if symbol.pulse(self.pulse).is_none() {
            self.pulse = 0;
            self.repeat += 1;
            if self.repeat == repeats {
                self.next_run(1);
            }
        }
        Some(t_states.into())
    }

    fn next_run(&mut self, distance: u32) {
        self.position = self.position.saturating_add(distance);
        (self.repeat, self.pulse) = (0, 0);
    }

    fn pulse_runs(&mut self, runs: PulseRuns<'_>, high: &mut bool) -> Option<u32> {
        if *self == Self::START {
            *high = false;
        }
        let before = runs.0.get(self.position as usize..)?;
        let mut rest = PulseRuns(before);
        let (count, t_states) = rest.next()?;
        let pulse = self.tone(t_states, count);
        if pulse.is_none() || self.repeat == count.into() {
            self.next_run((before.len() - rest.0.len()) as u32);
        }
        Some(pulse.unwrap_or_else(|| no_pulse(high)))
    }

    fn sequences(&mut self, block: &Sequences<'_>, high: &mut bool) -> Option<u32> {
        match self.stage {
            stage::TAIL => return None,
            stage::DATA => {}
            _ => (*self, *high) = (Self::at(stage::DATA), block.starts_high),
        }
        if self.position >= block.bits {
            *self = Self::at(stage::TAIL);
            return Some(block.tail.into());
        }
        let is_one = bit(block.bytes, self.position);
        let pulses = if is_one { block.one } else { block.zero };
        let pulse = pulses.get(self.pulse.into());
        self.pulse = self.pulse.saturating_add(1);
        if pulses.get(self.pulse.into()).is_none() {
            self.next_run(1);
        }
        Some(pulse.map_or_else(|| no_pulse(high), u32::from))
    }
}

/// A step that takes no time and, unlike a pulse of no length, leaves the level as it was.
fn no_pulse(high: &mut bool) -> u32 {
    *high = !*high;
    0
}
