//! Our own exact save state.
//!
//! A state is a signature and a version, then tagged, little-endian chunks. A host can add chunks of
//! its own with [`write_chunk`], and pad the whole with zeros. `docs/formats.md` has the layout.

mod fields;

pub(crate) use fields::Fields;

use crate::{Model, machine::add_ons};
use core::fmt;

/// The bytes with which every state begins.
pub const SIGNATURE: &[u8; 8] = b"ZEDEXST\x1a";
/// No state that [`Machine::save_state`](crate::Machine::save_state) writes is longer, but for
/// what a [`Device`](crate::Device) adds.
pub const MAX_LEN: usize = max_len(Model::ALL[Model::ALL.len() - 1]);
/// The chunk in which a host can keep the tape, so that the state needs no other file.
pub const TAPE_CHUNK: [u8; 4] = *b"tape";

const VERSION: u32 = 1;
const HEADER_LEN: usize = SIGNATURE.len() + 4;
const MACHINE: [u8; 4] = *b"MACH";
/// A host's device. The program can go on without it, unless it has memory paged in.
pub(crate) const IDLE_DEVICE: [u8; 4] = *b"DEV ";
pub(crate) const PAGED_DEVICE: [u8; 4] = *b"!DEV";
const PADDING: [u8; 4] = [0; 4];
/// The models, by their numbers in the [`MACHINE`] chunk.
const MODELS: [Model; 9] = [
    Model::Spectrum16,
    Model::Spectrum48,
    Model::Spectrum128,
    Model::SpectrumTune,
    Model::CpcTune,
    Model::Plus2A,
    Model::Plus3,
    Model::Pentagon,
    Model::Pentagon512,
];

/// [`MAX_LEN`] for one model. It is the same for all that have no more than 128K.
pub const fn max_len(model: Model) -> usize {
    let banks = model.ram_banks().len();
    (160 << 10) + banks.saturating_sub(8) * 0x4000
}

/// Why a state cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StateError {
    /// It lacks the signature.
    #[error("this is not a save state")]
    NotAState,
    /// It has a version that this release does not know.
    #[error("this save state has version {0}, and needs a later Zedex")]
    Version(u32),
    /// A chunk runs past the end.
    #[error("the save state is cut short in the chunk at offset {offset}")]
    CutShort {
        /// Where the chunk begins.
        offset: usize,
    },
    /// A chunk is missing, or holds a value that no machine can have.
    #[error("the save state's {0} chunk is missing or damaged")]
    BadChunk(Tag),
    /// It has a chunk that this release does not know and may not ignore.
    #[error("the save state's {0} chunk needs a later Zedex")]
    UnknownChunk(Tag),
    /// The machine's ROM is not the one that the state names.
    #[error("the save state was made with another ROM")]
    OtherRom,
    /// It needs a [`Device`](crate::Device), and the machine has none or one that refuses it.
    #[error("the save state was made with a device that is not plugged in")]
    OtherDevice,
    /// It is of a model whose ROMs the session has not been given.
    #[error("the save state is of a {0}, whose ROMs, plus3-0.rom to plus3-3.rom, were not found")]
    NeedsRoms(Model),
    /// It is of a model that this build of the core leaves out.
    #[error("the save state is of a {0}, which needs the `alloc` feature")]
    NeedsAlloc(Model),
}

impl StateError {
    pub(crate) fn bad_chunk(tag: [u8; 4]) -> Self {
        Self::BadChunk(Tag(tag))
    }
}

/// The name of a chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tag([u8; 4]);

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.trim_ascii_end().escape_ascii().fmt(f)
    }
}

/// The bytes of a save state, known to be whole chunks.
#[derive(Clone, Copy, Debug)]
pub struct State<'a> {
    chunks: &'a [u8],
    model: Model,
    rom_sha1: [u8; 20],
}

impl<'a> State<'a> {
    /// Checks the outline. [`Machine::load_state`](crate::Machine::load_state) checks the rest.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, StateError> {
        let rest = bytes.strip_prefix(SIGNATURE).ok_or(StateError::NotAState)?;
        let (version, chunks) = rest
            .split_first_chunk()
            .ok_or(StateError::CutShort { offset: 0 })?;
        let version = u32::from_le_bytes(*version);
        if version != VERSION {
            return Err(StateError::Version(version));
        }
        let mut rest = chunks;
        while !rest.is_empty() && !PADDING.starts_with(&rest[..rest.len().min(4)]) {
            let offset = HEADER_LEN + chunks.len() - rest.len();
            let tag;
            (tag, _, rest) = split_chunk(rest).ok_or(StateError::CutShort { offset })?;
            if is_essential(tag) && !is_known(tag) {
                return Err(StateError::UnknownChunk(Tag(tag)));
            }
        }
        let chunks = &chunks[..chunks.len() - rest.len()];
        let machine = find_chunk(chunks, MACHINE).and_then(|bytes| {
            let [number, rom_sha1 @ ..] = *bytes.first_chunk::<21>()?;
            Some(Self {
                chunks,
                model: *MODELS.get(usize::from(number))?,
                rom_sha1,
            })
        });
        machine.ok_or(StateError::bad_chunk(MACHINE))
    }

    /// The kind of Spectrum.
    pub fn model(&self) -> Model {
        self.model
    }

    /// The SHA-1 of the ROM that it needs. A machine's state does not hold the ROM itself.
    pub fn rom_sha1(&self) -> [u8; 20] {
        self.rom_sha1
    }

    /// The contents of the first chunk with this tag.
    pub fn chunk(&self, tag: [u8; 4]) -> Option<&'a [u8]> {
        find_chunk(self.chunks, tag)
    }
}

/// Adds a chunk of less than 4 GiB to a state. Tags in capitals are the core's; a host's have
/// small letters.
pub fn write_chunk(tag: [u8; 4], bytes: &[u8], out: &mut dyn FnMut(&[u8])) {
    write_chunk_header(tag, bytes.len(), out);
    out(bytes);
}

pub(crate) fn write_header(model: Model, rom_sha1: &[u8; 20], out: &mut dyn FnMut(&[u8])) {
    out(SIGNATURE);
    out(&VERSION.to_le_bytes());
    let visit = |fields: &mut Fields| {
        fields.choice(&mut { model }, &MODELS);
        fields.bytes(&mut { *rom_sha1 });
    };
    Fields::write_chunk(MACHINE, visit, out);
}

/// The core marks with `!` the chunks without which the program would run wrongly.
fn is_essential(tag: [u8; 4]) -> bool {
    tag[0] == b'!' && !tag.iter().any(u8::is_ascii_lowercase)
}

/// Whether this release reads a chunk that it may not ignore.
fn is_known(essential: [u8; 4]) -> bool {
    essential == PAGED_DEVICE || add_ons::CHUNKS.iter().any(|(tag, _)| *tag == essential)
}

pub(crate) fn write_chunk_header(tag: [u8; 4], length: usize, out: &mut dyn FnMut(&[u8])) {
    out(&tag);
    out(&(length as u32).to_le_bytes());
}

fn split_chunk(bytes: &[u8]) -> Option<([u8; 4], &[u8], &[u8])> {
    let (tag, rest) = bytes.split_first_chunk()?;
    let (length, rest) = rest.split_first_chunk()?;
    let (contents, rest) = rest.split_at_checked(u32::from_le_bytes(*length).try_into().ok()?)?;
    Some((*tag, contents, rest))
}

fn find_chunk(mut chunks: &[u8], wanted: [u8; 4]) -> Option<&[u8]> {
    loop {
        let (tag, contents, rest) = split_chunk(chunks)?;
        if tag == wanted {
            return Some(contents);
        }
        chunks = rest;
    }
}
