//! TZX 1.20: a ten-byte header, then blocks that each start with an ID.

use super::{
    ArchiveInfo, Block, Choices, Content, Data, Direct, Generalized, Recording, Timings, Words,
    block::milliseconds, fields::Fields,
};

pub(super) const SIGNATURE: &[u8] = b"ZXTape!\x1A";
pub(super) const HEADER_LEN: usize = 10;

#[inline]
pub(super) fn block(rest: &[u8]) -> Block<'_> {
    let mut fields = Fields(rest);
    let Some((id, len)) = fields.u8().and_then(|id| Some((id, body_len(id, fields)?))) else {
        return Block::new(rest, usize::MAX, None);
    };
    let body = Fields(fields.take_up_to(len));
    let parsed = match id {
        0x10..=0x15 | 0x18..=0x20 => sound(id, body),
        _ => instruction(id, body).map(|content| (content, 0)),
    };
    Block::new(rest, len.saturating_add(1), parsed)
}

/// The length of a block after its ID.
#[inline]
fn body_len(id: u8, mut body: Fields<'_>) -> Option<usize> {
    // Fixed fields, then a count of some width, then that many items of some size.
    let (fixed, width, item) = match id {
        0x22 | 0x25 | 0x27 => (0, 0, 0),
        0x20 | 0x23 | 0x24 => (2, 0, 0),
        0x12 => (4, 0, 0),
        0x34 => (8, 0, 0),
        0x5A => (9, 0, 0),
        0x21 | 0x30 => (0, 1, 1),
        0x13 => (0, 1, 2),
        0x33 => (0, 1, 3),
        0x31 => (1, 1, 1),
        0x28 | 0x32 => (0, 2, 1),
        0x26 => (0, 2, 2),
        0x10 => (2, 2, 1),
        0x40 => (1, 3, 1),
        0x15 => (5, 3, 1),
        0x14 => (7, 3, 1),
        0x11 => (15, 3, 1),
        0x35 => (16, 4, 1),
        // Every block added since version 1.10 starts with its length, so that it can be skipped.
        _ => (0, 4, 1),
    };
    body.take(fixed)?;
    let count = match width {
        0 => 0,
        1 => body.u8()?.into(),
        2 => body.u16()?.into(),
        3 => body.u24()?,
        _ => body.u32()?,
    };
    Some((count as usize * item).saturating_add(fixed + width))
}

/// A block that takes time to play, and its pause.
#[inline]
fn sound(id: u8, mut body: Fields<'_>) -> Option<(Content<'_>, u32)> {
    let (content, pause_ms) = match id {
        0x10 => {
            let (pause_ms, _len) = (body.u16()?, body.u16()?);
            (Content::Standard(Data::standard(body.0)), pause_ms)
        }
        0x11 => {
            let timings = Timings {
                pilot: body.u16()?,
                sync: [body.u16()?, body.u16()?],
                zero: body.u16()?,
                one: body.u16()?,
                pilot_pulses: body.u16()?,
            };
            let (data, pause_ms) = data(timings, body)?;
            (Content::Turbo(data), pause_ms)
        }
        0x12 => {
            let (t_states, pulses) = (body.u16()?, body.u16()?);
            (Content::Tone { t_states, pulses }, 0)
        }
        0x13 => (Content::Pulses(Words::new(body.0.get(1..)?)), 0),
        0x14 => {
            let (data, pause_ms) = data(Timings::bare(body.u16()?, body.u16()?), body)?;
            (Content::PureData(data), pause_ms)
        }
        0x15 => {
            let (t_states, pause_ms, used_bits) = (body.u16()?, body.u16()?, body.u8()?);
            let direct = Direct {
                samples: bit_count(body.u24()?, body.0, used_bits),
                bytes: body.0,
                t_states,
            };
            (Content::Direct(direct), pause_ms)
        }
        0x18 => {
            let (_len, pause_ms) = (body.u32()?, body.u16()?);
            let (rate_hz, compression, pulses) = (body.u24()?, body.u8()?, body.u32()?);
            let recording = Recording::new(rate_hz, compression, pulses, None, body.0)?;
            (Content::Recording(recording), pause_ms)
        }
        0x19 => {
            let (_len, pause_ms) = (body.u32()?, body.u16()?);
            (Content::Generalized(Generalized::new(body)?), pause_ms)
        }
        0x20 => match body.u16()? {
            0 => (Content::Stop, 0),
            pause_ms => (Content::Pause { high: false }, pause_ms),
        },
        _ => (Content::Unknown, 0),
    };
    Some((content, milliseconds(pause_ms)))
}

/// The fields with which turbo and pure data blocks both end.
#[inline]
fn data(timings: Timings, mut body: Fields<'_>) -> Option<(Data<'_>, u16)> {
    let (used_bits, pause_ms) = (body.u8()?, body.u16()?);
    let data = Data {
        bits: bit_count(body.u24()?, body.0, used_bits),
        bytes: body.0,
        timings,
    };
    Some((data, pause_ms))
}

/// Only some bits of the last byte are played. Files that say 0, or over 8, mean all of them.
#[inline]
fn bit_count(stated_len: u32, bytes: &[u8], used_bits: u8) -> u32 {
    let unused = match used_bits {
        1..8 => 8 - u32::from(used_bits),
        _ => 0,
    };
    (stated_len * 8)
        .saturating_sub(unused)
        .min(bytes.len() as u32 * 8)
}

/// A block that steers the tape or describes it.
fn instruction(id: u8, mut body: Fields<'_>) -> Option<Content<'_>> {
    let after = move |skipped: usize| body.0.get(skipped..);
    Some(match id {
        0x21 => Content::GroupStart(after(1)?),
        0x22 => Content::GroupEnd,
        0x23 => Content::Jump(body.u16()? as i16),
        0x24 => Content::LoopStart(body.u16()?),
        0x25 => Content::LoopEnd,
        0x26 => Content::Call(Words::new(after(2)?)),
        0x27 => Content::Return,
        0x28 => Content::Select(Choices {
            left: *body.0.get(2)?,
            rest: after(3)?,
        }),
        0x2A => Content::StopIf48k,
        0x2B => Content::Level {
            high: *body.0.get(4)? != 0,
        },
        0x30 => Content::Text(after(1)?),
        0x31 => Content::Message(after(2)?),
        0x32 => Content::ArchiveInfo(ArchiveInfo::tzx(*body.0.get(2)?, after(3)?)),
        0x33 => Content::Hardware(after(1)?.as_chunks().0),
        0x34 => Content::EmulationInfo,
        0x35 => Content::Custom {
            name: body.take(16)?,
            data: after(20)?,
        },
        0x40 => Content::Snapshot(after(4)?),
        0x5A => Content::Glue,
        _ => Content::Unknown,
    })
}
