//! Builds tapes.

use zedex_core::tape::{FileKind, Header, Tape, checksum};
use zedex_tools::tape::basic;

/// A block as the ROM saves it: flag, data and checksum.
pub fn framed(flag: u8, data: &[u8]) -> Vec<u8> {
    [&[flag], data, &[flag ^ checksum(data)]].concat()
}

/// A block with its length, as a TAP.
pub fn tap_block(block: &[u8]) -> Vec<u8> {
    [&(block.len() as u16).to_le_bytes(), block].concat()
}

/// A header and its data, as a TAP.
pub fn tap_file(kind: FileKind, name: &[u8; 10], parameters: [u16; 2], data: &[u8]) -> Vec<u8> {
    let header = Header {
        kind,
        name: *name,
        length: data.len() as u16,
        parameter1: parameters[0],
        parameter2: parameters[1],
    };
    [
        tap_block(&header.to_block()),
        tap_block(&framed(0xFF, data)),
    ]
    .concat()
}

/// A TZX of these blocks, each with its ID.
pub fn tzx(blocks: &[&[u8]]) -> Vec<u8> {
    [b"ZXTape!\x1A\x01\x14".as_slice(), &blocks.concat()].concat()
}

/// A TZX block with a 0 of 500 T-states and a 1 of 1000, and half a second's pause.
pub fn turbo_block(block: &[u8]) -> Vec<u8> {
    let timings = [2000_u16, 600, 600, 500, 1000, 2501].map(u16::to_le_bytes);
    let len = (block.len() as u32).to_le_bytes();
    [
        &[0x11],
        timings.as_flattened(),
        &[8, 0xF4, 1],
        &len[..3],
        block,
    ]
    .concat()
}

/// The blocks of a TAP as standard TZX blocks, each with a second's pause.
pub fn standard_blocks(tap: &[u8]) -> Vec<u8> {
    let blocks = Tape::new(tap).unwrap().all_blocks();
    let standard = |data| [[0x10, 0xE8, 3].as_slice(), &tap_block(data)].concat();
    blocks
        .filter_map(|block| block.data())
        .flat_map(standard)
        .collect()
}

/// BASIC that starts by itself, as a TAP.
pub fn basic_file(text: &str) -> Vec<u8> {
    let program = basic::tokenise(text, &[]).unwrap();
    tap_file(
        FileKind::Program,
        b"basic     ",
        [0, program.len() as u16],
        &program,
    )
}

/// Bytes for an address, as a TAP.
pub fn code_file(address: u16, code: &[u8]) -> Vec<u8> {
    tap_file(FileKind::Bytes, b"code      ", [address, 0x8000], code)
}

/// Bytes with no pattern, the same each time.
pub fn scrambled(len: usize) -> Vec<u8> {
    let byte = |index: u32| (index.wrapping_mul(index).wrapping_mul(0x9E37_79B9) >> 24) as u8;
    (0..len as u32).map(byte).collect()
}

/// A TAP file whose program moves the border on in each frame, through the colours that are within `mask`.
pub fn border_counter(mask: u8) -> Vec<u8> {
    // EI : HALT : INC D : LD A,D : AND mask : OUT (254),A : JR to the start
    let code = [0xFB, 0x76, 0x14, 0x7A, 0xE6, mask, 0xD3, 0xFE, 0x18, 0xF6];
    let loader = basic_file("10 LOAD \"\"CODE : RANDOMIZE USR 32768");
    [loader, code_file(0x8000, &code)].concat()
}

/// A program that shows the mouse's ports, as `x128y96b255.`
pub fn mouse_meter() -> Vec<u8> {
    basic_file("1 PRINT AT 0,0;\"x\";IN 64479;\"y\";IN 65503;\"b\";IN 64223;\".    \": GO TO 1")
}
