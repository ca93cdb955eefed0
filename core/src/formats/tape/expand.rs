//! Unpacks the recordings that are compressed with zlib, so that a cursor can walk them.

use alloc::{borrow::Cow, vec::Vec};

use miniz_oxide::{
    DataFormat, MZFlush, MZStatus,
    inflate::stream::{InflateState, inflate},
};

use super::{Content, Format, Tape, TapeError, csw};

/// Where the compression type is, in a CSW 1 file, a CSW 2 file and a TZX block.
const CSW_1_COMPRESSION: usize = 0x1B;
const CSW_2_COMPRESSION: usize = 0x21;
const TZX_COMPRESSION: usize = 10;

/// The same tape with its Z-RLE recordings as plain RLE, and its blocks numbered as before.
/// Anything else is given back as it is. A broken stream becomes a recording that is cut short.
///
/// # Errors
///
/// The result would be longer than [`Tape::MAX_LEN`].
pub fn expand(bytes: &[u8]) -> Result<Cow<'_, [u8]>, TapeError> {
    let format = Format::by_signature(bytes);
    let (Format::Tzx | Format::Csw, Ok(tape)) = (format, Tape::unchecked(bytes)) else {
        return Ok(Cow::Borrowed(bytes));
    };
    let (mut expanded, mut copied) = (Vec::new(), 0);
    for block in tape.all_blocks() {
        let Content::Recording(recording) = block.content else {
            continue;
        };
        if !recording.compressed {
            continue;
        }
        let end = block.offset + block.bytes.len();
        let start = expanded.len() + block.offset - copied;
        expanded.extend_from_slice(&bytes[copied..end - recording.stream.len()]);
        unpack(recording.stream, &mut expanded)?;
        copied = end;

        let block = &mut expanded[start..];
        if format == Format::Tzx {
            let len = block.len() as u32 - 5;
            block[1..5].copy_from_slice(&len.to_le_bytes());
            block[TZX_COMPRESSION] = csw::RLE;
        } else if block[csw::SIGNATURE.len()] == 1 {
            block[CSW_1_COMPRESSION] = csw::RLE;
        } else {
            block[CSW_2_COMPRESSION] = csw::RLE;
        }
    }
    if copied == 0 {
        return Ok(Cow::Borrowed(bytes));
    }
    append(&mut expanded, &bytes[copied..])?;
    Ok(Cow::Owned(expanded))
}

fn unpack(mut stream: &[u8], expanded: &mut Vec<u8>) -> Result<(), TapeError> {
    let mut state = InflateState::new_boxed(DataFormat::Zlib);
    let mut chunk = [0; 1024];
    loop {
        let step = inflate(&mut state, stream, &mut chunk, MZFlush::None);
        stream = &stream[step.bytes_consumed..];
        append(expanded, &chunk[..step.bytes_written])?;
        match step.status {
            Ok(MZStatus::StreamEnd) => return Ok(()),
            Ok(_) if step.bytes_consumed + step.bytes_written > 0 => {}
            // The start of a long pulse that never comes marks the recording as cut short.
            _ => return append(expanded, &[0]),
        }
    }
}

fn append(expanded: &mut Vec<u8>, bytes: &[u8]) -> Result<(), TapeError> {
    if expanded.len() + bytes.len() > Tape::MAX_LEN {
        return Err(TapeError::TooLarge);
    }
    expanded.extend_from_slice(bytes);
    Ok(())
}
