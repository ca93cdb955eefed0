//! Tapes built block by block, and the signals that their specifications give them.

mod flow;
mod properties;
mod pulses;
mod recognising;
mod rom_block;

use std::vec::Vec;

use super::{Damage, FileKind, Header, Signal, Tape, TapeError, checksum};

const MS: u32 = 3500;

fn low(t_states: u32) -> Signal {
    let high = false;
    Signal::Pulse { high, t_states }
}

fn high(t_states: u32) -> Signal {
    let high = true;
    Signal::Pulse { high, t_states }
}

fn silence(high: bool, t_states: u32) -> Signal {
    Signal::Silence { high, t_states }
}

fn play(tape: &[u8]) -> Vec<Signal> {
    Tape::unchecked(tape).unwrap().signals().collect()
}

/// The lengths of a tape's pulses, without its silences.
fn lengths(tape: &[u8]) -> Vec<u32> {
    let length = |signal| match signal {
        Signal::Pulse { t_states, .. } => Some(t_states),
        _ => None,
    };
    play(tape).into_iter().filter_map(length).collect()
}

fn damaged(block: usize, offset: usize, cause: Damage) -> TapeError {
    TapeError::Damaged {
        block,
        offset,
        cause,
    }
}

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn framed(data: &[u8]) -> Vec<u8> {
    [&[0xFF], data, &[0xFF ^ checksum(data)]].concat()
}

fn header(length: u16) -> [u8; Header::BLOCK_LEN] {
    let header = Header {
        kind: FileKind::Bytes,
        name: *b"test      ",
        length,
        parameter1: 0x8000,
        parameter2: 0x8000,
    };
    header.to_block()
}

fn tap(blocks: &[&[u8]]) -> Vec<u8> {
    let with_length = |block: &&[u8]| [&words(&[block.len() as u16]), *block].concat();
    blocks.iter().flat_map(with_length).collect()
}

fn tzx(blocks: &[Vec<u8>]) -> Vec<u8> {
    [b"ZXTape!\x1A\x01\x14".as_slice(), &blocks.concat()].concat()
}

/// A TZX block whose fields are all 16 bits.
fn block(id: u8, fields: &[u16]) -> Vec<u8> {
    [&[id], words(fields).as_slice()].concat()
}

/// A TZX block that starts with a 32-bit length.
fn sized(id: u8, body: &[u8]) -> Vec<u8> {
    [&[id], (body.len() as u32).to_le_bytes().as_slice(), body].concat()
}

fn beep(t_states: u16) -> Vec<u8> {
    block(0x12, &[t_states, 1])
}

fn standard(pause_ms: u16, data: &[u8]) -> Vec<u8> {
    [&block(0x10, &[pause_ms, data.len() as u16]), data].concat()
}

/// A turbo, pure data or direct block: its timings, then used bits, no pause, and data.
fn with_bits(id: u8, timings: &[u16], used_bits: u8, data: &[u8]) -> Vec<u8> {
    let len = (data.len() as u32).to_le_bytes();
    let (before, after): (&[u8], &[u8]) = if id == 0x15 {
        (&[0, 0], &[])
    } else {
        (&[], &[0, 0])
    };
    [
        &block(id, timings),
        before,
        &[used_bits],
        after,
        &len[..3],
        data,
    ]
    .concat()
}

fn pzx(blocks: &[(&[u8; 4], Vec<u8>)]) -> Vec<u8> {
    let mut file = b"PZXT\x02\0\0\0\x01\0".to_vec();
    for (tag, body) in blocks {
        file.extend([tag.as_slice(), &(body.len() as u32).to_le_bytes(), body].concat());
    }
    file
}

/// The body of a PZX `DATA` block that starts high.
fn pzx_data(bits: u16, tail: u16, zero: &[u16], one: &[u16], data: &[u8]) -> Vec<u8> {
    let counts = u16::from_le_bytes([zero.len() as u8, one.len() as u8]);
    let fields = words(&[&[bits, 0x8000, tail, counts], zero, one].concat());
    [&fields, data].concat()
}

fn csw2(rate_hz: u32, pulses: u32, compression: u8, stream: &[u8]) -> Vec<u8> {
    let signature = b"Compressed Square Wave\x1A\x02\x00".as_slice();
    let (rate, pulses) = (rate_hz.to_le_bytes(), pulses.to_le_bytes());
    // It starts high, and has a header extension of two bytes.
    let flags = [compression, 1, 2];
    [signature, &rate, &pulses, &flags, &[0; 18], stream].concat()
}
