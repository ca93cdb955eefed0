//! Zip and gzip archives.

pub mod gzip;
pub mod ranking;
pub mod zip;

use alloc::{string::String, vec::Vec};
use miniz_oxide::{
    DataFormat, MZFlush, MZStatus,
    inflate::stream::{self, InflateState},
};

/// Why a member cannot be had.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum UnpackError {
    #[error("it unpacks to over the limit of 64 MiB")]
    TooLarge,
    #[error("it cannot be unpacked: {0}")]
    Damaged(String),
}

pub fn is_archive(bytes: &[u8]) -> bool {
    zip::is_zip(bytes) || gzip::is_gzip(bytes)
}

/// Unpacks the deflate stream with which `packed` begins, and moves `packed` past it. What comes
/// out is taken from `allowance`, even if the stream then fails, since it has cost time.
fn inflate(packed: &mut &[u8], allowance: &mut usize) -> Result<Vec<u8>, UnpackError> {
    let mut state = InflateState::new_boxed(DataFormat::Raw);
    let (mut bytes, mut piece) = (Vec::new(), alloc::vec![0; 1 << 15]);
    loop {
        let done = stream::inflate(&mut state, packed, &mut piece, MZFlush::None);
        *packed = &packed[done.bytes_consumed..];
        spend(allowance, done.bytes_written)?;
        bytes.extend_from_slice(&piece[..done.bytes_written]);
        match done.status {
            Ok(MZStatus::StreamEnd) => return Ok(bytes),
            Ok(_) if done.bytes_consumed + done.bytes_written > 0 => {}
            _ => return Err(UnpackError::Damaged("it is damaged or cut short".into())),
        }
    }
}

fn spend(allowance: &mut usize, length: usize) -> Result<(), UnpackError> {
    *allowance = allowance.checked_sub(length).ok_or(UnpackError::TooLarge)?;
    Ok(())
}

fn checked(bytes: Vec<u8>, crc: u32) -> Result<Vec<u8>, UnpackError> {
    let is_whole = rawzip::crc32(&bytes) == crc;
    (is_whole.then_some(bytes)).ok_or_else(|| UnpackError::Damaged("its checksum is wrong".into()))
}
