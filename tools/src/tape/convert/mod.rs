//! Converts between tape formats, and to and from WAV.
//!
//! CSW and WAV are written from the bare signal. TAP, TZX and PZX are written from *pieces*:
//! the same signal with its blocks of bytes picked out.

mod pieces;
mod pzx;
mod sampled;
pub(super) mod tap;
pub(super) mod tzx;

use std::{
    fmt,
    io::{self, Seek, Write},
    path::Path,
};

use zedex_core::tape::{Content, Format, Signal, T_STATES_PER_SECOND, Tape, TapeError};

use self::{
    pieces::{Assembler, Fidelity, Piece, PieceWriter},
    sampled::{CswWriter, SampleWriter, Sampler, WavWriter},
};
use super::{Cassette, CassetteError, text};

/// A loop can make a few bytes play for years. No file of 64 MiB holds more pulses than this.
const MOST_PULSES: u64 = 1 << 26;

/// What is put in place of a stop in a format that has none: time to stop a real recorder.
const STOP_GAP: u32 = 5 * T_STATES_PER_SECOND;

/// What a tape is converted from.
#[non_exhaustive]
pub enum Source<'a> {
    /// A tape file, with any compressed recordings expanded.
    Tape(Tape<'a>),
    /// A sound file.
    Cassette(Box<Cassette<'a>>),
}

/// What a tape is converted to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// A TAP file.
    Tap,
    /// A TZX file.
    Tzx,
    /// A PZX file.
    Pzx,
    /// A compressed CSW 2 file.
    Csw {
        /// Samples in a second.
        rate_hz: u32,
    },
    /// A 16-bit mono WAV file.
    Wav {
        /// Samples in a second.
        rate_hz: u32,
    },
}

impl Target {
    /// The format that a file's extension names, in either case.
    pub fn for_path(path: &Path, rate_hz: u32) -> Option<Self> {
        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        Some(match extension.as_str() {
            "tap" => Self::Tap,
            "tzx" => Self::Tzx,
            "pzx" => Self::Pzx,
            "csw" => Self::Csw { rate_hz },
            "wav" => Self::Wav { rate_hz },
            _ => return None,
        })
    }

    /// The tape format, for all but WAV.
    pub fn format(self) -> Option<Format> {
        match self {
            Self::Tap => Some(Format::Tap),
            Self::Tzx => Some(Format::Tzx),
            Self::Pzx => Some(Format::Pzx),
            Self::Csw { .. } => Some(Format::Csw),
            Self::Wav { .. } => None,
        }
    }
}

/// Why a tape cannot be converted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ConvertError {
    /// The tape cannot be played.
    #[error(transparent)]
    Tape(#[from] TapeError),
    /// The sound file cannot be read.
    #[error(transparent)]
    Cassette(#[from] CassetteError),
    /// The target has no way to store some of the signal.
    #[error("{place} {reason}")]
    CannotHold {
        /// The block, or the time in a recording.
        place: String,
        /// What it has that does not fit, and what would hold it.
        reason: &'static str,
    },
    /// Nothing in the source is a tape's signal.
    #[error("no blocks were found in it")]
    NothingFound,
    /// The tape jumps back on itself.
    #[error("the tape plays for ever, which only a TZX can do")]
    Endless,
    /// The result would be over a limit.
    #[error("the result would be over the limit of {0}")]
    TooLong(&'static str),
    /// The result could not be written.
    #[error(transparent)]
    Write(#[from] io::Error),
}

/// Where in the source something is.
#[derive(Clone, Copy, Debug)]
enum Origin {
    Block(usize),
    /// T-states into a recording.
    Time(u64),
}

impl Origin {
    fn cannot_hold(self, reason: &'static str) -> ConvertError {
        let place = self.to_string();
        ConvertError::CannotHold { place, reason }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Block(index) => write!(f, "block {index}"),
            Self::Time(t_states) => write!(f, "the sound at {}", text::clock(t_states)),
        }
    }
}

/// Writes `source` to `out` as `target`, and gives warnings about what changed on the way.
/// A tape that is already in the format is copied.
///
/// # Errors
///
/// The source is unusable, the target cannot hold its signal, or writing fails.
pub fn convert(
    mut source: Source<'_>,
    target: Target,
    mut out: impl Write + Seek,
) -> Result<Vec<String>, ConvertError> {
    let mut warnings = Vec::new();
    if let Source::Tape(tape) = &source {
        Tape::new(tape.bytes())?;
        warnings.extend(tape.damage().map(|damage| damage.to_string()));
        if Some(tape.format()) == target.format() && tape.format() != Format::Csw {
            out.write_all(tape.bytes())?;
            return Ok(warnings);
        }
        check_length(tape, target)?;
    }
    let notes = &mut warnings;
    match target {
        Target::Tap => out.write_all(&assemble::<tap::TapWriter>(&mut source, notes)?)?,
        Target::Tzx => out.write_all(&assemble::<tzx::TzxWriter>(&mut source, notes)?)?,
        Target::Pzx => out.write_all(&assemble::<pzx::PzxWriter>(&mut source, notes)?)?,
        Target::Csw { rate_hz } => sample(&mut source, CswWriter::new(out, rate_hz), notes)?,
        Target::Wav { rate_hz } => sample(&mut source, WavWriter::new(out, rate_hz)?, notes)?,
    }
    if matches!(source, Source::Cassette(cassette) if cassette.is_cut_short()) {
        warnings.push("the recording ends before its header says that it does".into());
    }
    Ok(warnings)
}

/// Refuses a tape that plays for too long, before anything is written.
fn check_length(tape: &Tape<'_>, target: Target) -> Result<(), ConvertError> {
    if tape.is_endless() {
        return Err(ConvertError::Endless);
    }
    let is_sampled = matches!(target, Target::Csw { .. } | Target::Wav { .. });
    let (mut signals, mut pulses, mut duration) = (tape.signals(), 0, 0);
    while let Some(signal) = signals.next() {
        pulses += 1;
        if let Signal::Pulse { t_states, .. } | Signal::Silence { t_states, .. } = signal {
            duration += u64::from(t_states);
        }
        if !is_sampled {
            signals.finish_data();
        }
        if pulses > MOST_PULSES {
            return Err(ConvertError::TooLong("67 million pulses"));
        }
        if let Target::Wav { rate_hz } = target {
            sampled::check_wav_length(duration, rate_hz)?;
        }
    }
    Ok(())
}

fn sample(
    source: &mut Source<'_>,
    writer: impl SampleWriter,
    warnings: &mut Vec<String>,
) -> Result<(), ConvertError> {
    let mut sampler = Sampler::new(writer);
    match source {
        Source::Cassette(cassette) => {
            while let Some((high, t_states)) = cassette.pulse()? {
                sampler.hold(high, t_states, None)?;
            }
        }
        Source::Tape(tape) => {
            let (mut signals, mut level) = (tape.signals(), false);
            let is_exact = tape.format() != Format::Csw;
            while let Some(signal) = signals.next() {
                let origin = Origin::Block(signals.block());
                let t_states = match signal {
                    Signal::Pulse { high, t_states } | Signal::Silence { high, t_states } => {
                        level = high;
                        t_states
                    }
                    _ => {
                        warnings.push(format!("{origin} stops the tape: it becomes a 5 s gap"));
                        STOP_GAP
                    }
                };
                sampler.hold(level, t_states, is_exact.then_some(origin))?;
            }
        }
    }
    sampler.finish()
}

fn assemble<W: PieceWriter>(
    source: &mut Source<'_>,
    warnings: &mut Vec<String>,
) -> Result<Vec<u8>, ConvertError> {
    let tape = match source {
        Source::Tape(tape) => tape,
        Source::Cassette(cassette) => {
            let mut assembler = Assembler::<W>::new(Fidelity::Noisy, warnings);
            while let Some((high, t_states)) = cassette.pulse()? {
                assembler.signal(Signal::Pulse { high, t_states }, None)?;
            }
            return assembler.finish();
        }
    };
    let fidelity = match tape.format() {
        Format::Csw => Fidelity::Sampled,
        _ => Fidelity::Exact,
    };
    let mut assembler = Assembler::<W>::new(fidelity, warnings);
    let (mut signals, mut unseen) = (tape.signals(), tape.all_blocks().peekable());
    loop {
        let signal = signals.next();
        // Blocks that make no signal are carried over as the tape first passes them.
        while let Some(block) = unseen.next_if(|block| block.index < signals.block()) {
            if let Some(piece) = silent_piece(block.content, tape.format()) {
                assembler.aside(piece, Origin::Block(block.index))?;
            }
        }
        let block = (fidelity == Fidelity::Exact).then(|| signals.block());
        match (signal, signals.finish_data()) {
            (None, _) => return assembler.finish(),
            (Some(Signal::Pulse { high, .. }), Some(data)) => {
                assembler.data(high, &data, signals.block())?;
            }
            (Some(signal), _) => assembler.signal(signal, block)?,
        }
    }
}

fn silent_piece(content: Content<'_>, format: Format) -> Option<Piece<'static>> {
    match content {
        Content::Text(bytes) | Content::Message(bytes) | Content::GroupStart(bytes) => {
            Some(Piece::Comment(text::comment(bytes, format)))
        }
        Content::ArchiveInfo(info) => Some(text::facts(info, format))
            .filter(|facts| !facts.is_empty())
            .map(Piece::Facts),
        Content::Standard(data) if data.bytes.is_empty() => Some(Piece::Empty),
        _ => None,
    }
}
