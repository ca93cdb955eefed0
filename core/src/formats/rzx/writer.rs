//! Builds an RZX file.

use alloc::vec::Vec;
use core::{mem, ops::Range};

use miniz_oxide::deflate::compress_to_vec_zlib;

use super::{
    BLOCK_HEADER_LEN, COMPRESSED, CREATOR_BLOCK, CREATOR_NAME_LEN, INPUT_BLOCK, MAX_LEN,
    MIN_INPUT_COST, MIN_SNAPSHOT_COST, RzxError, SAME_READS, SIGNATURE, SNAPSHOT_BLOCK,
};
use crate::{formats::creator, snapshot::Snapshot};

const FLAGS: &[u8] = &[COMPRESSED, 0, 0, 0];
const ZLIB_LEVEL: u8 = 6;

/// A recording in the making. It refuses to grow past what [`Recording`](super::Recording) will read.
#[derive(Clone, Debug)]
pub struct Writer {
    /// The file, up to the open input block.
    file: Vec<u8>,
    t_state: u32,
    frames: Vec<u8>,
    count: u32,
    /// Where in `frames` the last frame's reads are.
    last_reads: Range<usize>,
    /// No less than a reader will count against its limit.
    cost: usize,
}

impl Writer {
    /// A recording whose first frame starts from `snapshot`.
    pub fn new(snapshot: &Snapshot) -> Self {
        let mut file = [SIGNATURE, &[0, 13], &[0; 4]].concat();
        let name = creator::name::<CREATOR_NAME_LEN>();
        push_block(&mut file, CREATOR_BLOCK, &[&name, &creator::version()]);
        let mut writer = Self {
            file,
            t_state: 0,
            frames: Vec::new(),
            count: 0,
            last_reads: 0..0,
            cost: 0,
        };
        let szx = szx(snapshot);
        writer.cost = snapshot_cost(&szx);
        writer.start_take(&szx, snapshot.frame_t_state);
        writer
    }

    /// Has the next frame start from `snapshot`, after a change that the program did not make itself.
    pub fn snapshot(&mut self, snapshot: &Snapshot) -> Result<(), RzxError> {
        let szx = szx(snapshot);
        self.spend(snapshot_cost(&szx))?;
        let mut file = mem::take(&mut self.file);
        self.push_frames(&mut file);
        self.file = file;
        self.start_take(&szx, snapshot.frame_t_state);
        Ok(())
    }

    /// Adds a frame of that many opcode fetches, in which the ports gave `reads`.
    pub fn frame(&mut self, fetches: u16, reads: &[u8]) -> Result<(), RzxError> {
        let count = u16::try_from(reads.len()).ok();
        let count = count.filter(|count| *count != SAME_READS);
        let count = count.ok_or(RzxError::TooLarge)?;
        let is_repeat = count > 0 && self.frames[self.last_reads.clone()] == *reads;
        self.spend(4 + if is_repeat { 0 } else { reads.len() })?;

        self.count += 1;
        self.frames.extend(fetches.to_le_bytes());
        if is_repeat {
            self.frames.extend(SAME_READS.to_le_bytes());
        } else {
            self.frames.extend(count.to_le_bytes());
            self.last_reads = self.frames.len()..self.frames.len() + reads.len();
            self.frames.extend_from_slice(reads);
        }
        Ok(())
    }

    /// Takes the file so far, which is whole in itself. What is taken later is to be added to it.
    pub(crate) fn take_bytes(&mut self) -> Vec<u8> {
        let mut file = mem::take(&mut self.file);
        if self.count > 0 {
            self.push_frames(&mut file);
            self.frames.clear();
            (self.t_state, self.count, self.last_reads) = (0, 0, 0..0);
            self.cost += MIN_INPUT_COST;
        }
        file
    }

    /// Whether there may be no room for another snapshot and a few frames.
    pub(crate) fn is_nearly_full(&self) -> bool {
        self.cost > MAX_LEN - MAX_LEN / 32
    }

    /// The file so far. Recording can go on afterwards.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut file = self.file.clone();
        self.push_frames(&mut file);
        file
    }

    fn push_frames(&self, file: &mut Vec<u8>) {
        if self.count > 0 {
            let (count, t_state) = (self.count.to_le_bytes(), self.t_state.to_le_bytes());
            let packed = compress_to_vec_zlib(&self.frames, ZLIB_LEVEL);
            push_block(file, INPUT_BLOCK, &[&count, &[0], &t_state, FLAGS, &packed]);
        }
    }

    fn start_take(&mut self, szx: &[u8], t_state: u32) {
        let len = (szx.len() as u32).to_le_bytes();
        let packed = compress_to_vec_zlib(szx, ZLIB_LEVEL);
        let parts = [FLAGS, b"szx\0", &len, &packed];
        push_block(&mut self.file, SNAPSHOT_BLOCK, &parts);
        self.frames.clear();
        (self.t_state, self.count, self.last_reads) = (t_state, 0, 0..0);
    }

    fn spend(&mut self, cost: usize) -> Result<(), RzxError> {
        // The margin is for what zlib adds to bytes that it cannot shrink.
        if self.cost + cost > MAX_LEN - MAX_LEN / 256 {
            return Err(RzxError::TooLarge);
        }
        self.cost += cost;
        Ok(())
    }
}

fn szx(snapshot: &Snapshot) -> Vec<u8> {
    let mut bytes = Vec::new();
    snapshot.write_szx(&mut |piece| bytes.extend_from_slice(piece));
    bytes
}

/// With the input block that follows it.
fn snapshot_cost(szx: &[u8]) -> usize {
    szx.len().max(MIN_SNAPSHOT_COST) + MIN_INPUT_COST
}

fn push_block(file: &mut Vec<u8>, id: u8, parts: &[&[u8]]) {
    let len = BLOCK_HEADER_LEN + parts.iter().map(|part| part.len()).sum::<usize>();
    file.push(id);
    file.extend((len as u32).to_le_bytes());
    parts.iter().for_each(|part| file.extend_from_slice(part));
}
