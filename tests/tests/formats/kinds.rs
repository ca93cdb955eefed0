//! Telling what a file is.

use std::fs;

use zedex_core::{
    Model,
    disk::{Format as Image, plus3dos, trdos},
    kind::{Kind, KindError},
    rzx::Writer,
    snapshot::Format,
};
use zedex_tests::corpus;

use crate::formats::samples::*;

#[test]
fn content_decides_whatever_the_name() {
    let memory = memory(10);
    let snapshot = machine(Model::Spectrum48, &memory);
    for (bytes, kind) in [
        (zedex_games::ALL[0].tape.to_vec(), Kind::Tape),
        (file(&snapshot, Format::Sna), Kind::Snapshot),
        (file(&snapshot, Format::Z80Version1), Kind::Snapshot),
        (file(&snapshot, Format::Z80), Kind::Snapshot),
        (file(&snapshot, Format::Szx), Kind::Snapshot),
        (memory[0][..6912].to_vec(), Kind::Screen),
        (Writer::new(&snapshot).to_bytes(), Kind::Recording),
        (plus3dos::blank().to_bytes(Image::Dsk).unwrap(), Kind::Disk),
        (trdos::blank().to_bytes(Image::Trd).unwrap(), Kind::Disk),
        (trdos::blank().to_bytes(Image::Scl).unwrap(), Kind::Disk),
        (trdos::blank().to_bytes(Image::Fdi).unwrap(), Kind::Disk),
        (b"ZEDEXST\x1A....".to_vec(), Kind::State),
        (b"NLives\nZ 8 40000 0 0\nY\n".to_vec(), Kind::Pokes),
    ] {
        for extension in ["", "TAP", "sna", "z80", "scr", "rzx", "pok", "state", "dsk"] {
            assert_eq!(Kind::of(&bytes, extension), Ok(kind), "as .{extension}");
        }
    }
}

#[test]
fn the_name_breaks_a_tie() {
    let mut tape = vec![0; 6912];
    tape[..4].copy_from_slice(&[0xFE, 0x1A, 0xFF, 0xFF]);
    assert_eq!(Kind::of(&tape, "tap"), Ok(Kind::Tape));
    assert_eq!(Kind::of(&tape, "SCR"), Ok(Kind::Screen));
}

#[test]
fn the_name_chooses_the_complaint() {
    let memory = memory(11);
    let cut = |format| file(&machine(Model::Spectrum48, &memory), format)[..10_000].to_vec();
    for (bytes, extension, expected) in [
        (
            cut(Format::Z80Version1),
            "z80",
            "cut short in the packed memory",
        ),
        (cut(Format::Sna), "sna", "cut short in a RAM bank"),
        (cut(Format::Z80), "", "cut short in a page of memory"),
        (cut(Format::Sna), "", "not a Spectrum tape"),
        (cut(Format::Sna), "scr", "6912 bytes, and this has 10000"),
        (b"Not found".to_vec(), "tzx", "not a TAP, TZX"),
        (b"<html>404</html>".to_vec(), "z80", "a web page"),
        (b"fLaC....".to_vec(), "wav", "other than WAV"),
        (b"NLives\nZ 8 x 0 0".to_vec(), "pok", "line 2"),
        (b"UDI!....".to_vec(), "trd", "a UDI disk image"),
        (vec![0xE5; 819_200], "dsk", "not a DSK, TRD, SCL or FDI"),
        (b"RIFF....WAVEfmt ".to_vec(), "wav", "zedex-tape convert"),
    ] {
        let complaint = Kind::of(&bytes, extension).unwrap_err().to_string();
        assert!(complaint.contains(expected), "{complaint}");
    }
}

#[test]
fn roms_and_noise_are_nothing() {
    let noise: Vec<u8> = (0..10).flat_map(|seed| memory(seed)[7]).collect();
    for start in 0..200 {
        for len in [100, 0x4000, 0x8000, 0x1_0000, 150_000] {
            assert_eq!(
                Kind::of(&noise[start..][..len], ""),
                Err(KindError::Unknown)
            );
        }
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn every_file_of_the_corpus_is_known_without_its_name() {
    let (mut folders, mut known) = (vec![corpus("")], 0);
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
        {
            if path.is_dir() {
                folders.push(path);
            } else if !path.ends_with("zesarux-pplus2a40.z80") {
                let named = Kind::from_extension(path.extension().unwrap().to_str().unwrap());
                let found = Kind::of(&fs::read(&path).unwrap(), "").ok();
                assert_eq!(found, named, "{path:?}");
                known += usize::from(found.is_some());
            }
        }
    }
    assert!(known > 50);
}
