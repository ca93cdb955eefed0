//! RZX files, without playing them.

use std::io::Write;

use flate2::{Compression, write::ZlibEncoder};
use proptest::{collection::vec, prelude::*};
use zedex_core::{
    Model,
    rzx::{Position, Recording, RzxError, Writer},
    snapshot::{Format, Snapshot},
};

use crate::formats::samples::*;

const HEADER: &[u8] = b"RZX!\0\x0D\0\0\0\0";

fn block(id: u8, parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [&[id][..], &(body.len() as u32 + 5).to_le_bytes(), &body].concat()
}

fn snapshot_block() -> Vec<u8> {
    let z80 = file(&Snapshot::new(Model::Spectrum48), Format::Z80);
    let len = (z80.len() as u32).to_le_bytes();
    block(0x30, &[&[0; 4], b"Z80\0", &len, &z80])
}

fn input_block(count: u8, flags: u8, frames: &[u8]) -> Vec<u8> {
    let header = [count, 0, 0, 0, 0, 77, 0, 0, 0, flags, 0, 0, 0];
    block(0x80, &[&header, frames])
}

/// Uncompressed, signed, and with reads that repeat across two blocks.
fn plain_file() -> Vec<u8> {
    [
        HEADER,
        &block(0x10, &[b"Someone's emulator\0\0", &[1, 0, 2, 0], b"extra"]),
        &block(0x20, &[&[0; 8]]),
        &snapshot_block(),
        &input_block(2, 0, &[10, 0, 2, 0, 0xBF, 0xBE, 11, 0, 0xFF, 0xFF]),
        &input_block(0, 0, &[]),
        &input_block(2, 0, &[12, 0, 0xFF, 0xFF, 0, 1, 0, 0]),
        &block(0x21, &[&[9; 40]]),
    ]
    .concat()
}

/// Each frame's fetches and reads, and whether a snapshot comes before it.
fn frames(recording: &Recording) -> Vec<(u16, Vec<u8>, bool)> {
    let mut position = Position::default();
    let frames = std::iter::from_fn(|| recording.next_frame(&mut position));
    let frames = frames.map(|f| (f.fetches, f.reads.to_vec(), f.snapshot().is_some()));
    let frames: Vec<_> = frames.collect();
    assert_eq!([position.frame(), recording.frames()], [frames.len(); 2]);
    frames
}

fn complaint(blocks: &[&[u8]]) -> String {
    let bytes = [HEADER, &blocks.concat()].concat();
    Recording::parse(&bytes).unwrap_err().to_string()
}

#[test]
fn repeated_reads_are_filled_in_and_signatures_passed_over() {
    let recording = Recording::parse(&plain_file()).unwrap();
    let keys = vec![0xBF, 0xBE];
    let expected = [
        (10, keys.clone(), true),
        (11, keys.clone(), false),
        (12, keys, false),
        (256, vec![], false),
    ];
    assert_eq!(frames(&recording), expected);
    assert_eq!(recording.creator(), "Someone's emulator");
    assert_eq!(recording.damage(), None);
    let first = recording.next_frame(&mut Position::default()).unwrap();
    assert_eq!(first.t_state, Some(77));
}

#[test]
fn a_recording_cut_short_keeps_its_whole_blocks() {
    let bytes = plain_file();
    let recording = Recording::parse(&bytes[..bytes.len() - 47]).unwrap();
    assert_eq!(recording.frames(), 2);
    assert!(
        recording
            .damage()
            .unwrap()
            .to_string()
            .contains("cut short")
    );
}

#[test]
fn what_cannot_be_played_says_why() {
    let (snapshot, input) = (snapshot_block(), input_block(1, 0, &[1, 0, 0, 0]));
    let external = block(0x30, &[&[1, 0, 0, 0], b"z80\0", &[0; 8], b"manic.z80\0"]);
    let mut for_timex = snapshot.clone();
    for_timex[17 + 34] = 14;
    assert!(complaint(&[&external, &input]).contains("\"manic.z80\""));
    assert!(complaint(&[&for_timex, &input]).contains("Timex"));
    assert!(complaint(&[&input]).contains("no snapshot"));
    assert!(complaint(&[&snapshot]).contains("no frames"));
    assert!(complaint(&[&snapshot, &input_block(1, 1, &[0; 4])]).contains("encrypted"));
    assert!(complaint(&[&snapshot, &input_block(2, 0, &[0; 4])]).contains("lacks some"));
    assert!(complaint(&[&[0x10, 0, 0, 0, 0]]).contains("offset 10"));
}

#[test]
fn blocks_that_together_unpack_past_the_limit_are_refused() {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(&vec![0; 1 << 20]).unwrap();
    let inputs = input_block(1, 2, &packer.finish().unwrap()).repeat(65);
    assert!(complaint(&[&snapshot_block(), &inputs]).contains("64 MiB"));
}

#[test]
fn the_writer_stops_while_its_file_can_still_be_read() {
    let mut writer = Writer::new(&Snapshot::new(Model::Spectrum48));
    let reads = [[0; 60_000], [1; 60_000]];
    let outcomes = (0..2000).map(|frame| writer.frame(1, &reads[frame % 2]));
    let written = outcomes.take_while(Result::is_ok).count();
    assert_eq!(writer.frame(1, &[2; 60_000]), Err(RzxError::TooLarge));
    assert_eq!(
        Recording::parse(&writer.to_bytes()).unwrap().frames(),
        written
    );
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn what_is_written_is_read_back(
        mut expected in vec((any::<u16>(), vec(0_u8..2, 0..3), proptest::bool::weighted(0.1)), 1..30),
    ) {
        let snapshot = Snapshot::new(Model::Spectrum16);
        let mut writer = Writer::new(&snapshot);
        for (fetches, reads, has_snapshot) in &expected {
            if *has_snapshot {
                writer.snapshot(&snapshot).unwrap();
            }
            writer.frame(*fetches, reads).unwrap();
        }
        expected[0].2 = true;
        prop_assert_eq!(frames(&Recording::parse(&writer.to_bytes()).unwrap()), expected);
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_damaged_recording_is_refused_or_plays_from_a_snapshot(bytes in damaged(vec![plain_file()])) {
        if let Ok(recording) = Recording::parse(&bytes) {
            prop_assert!(frames(&recording)[0].2);
        }
    }
}
