//! Disk images, read and written.

use std::fs;

use proptest::{collection::vec as list, prelude::*, sample::Index};
use zedex_core::{
    disk::{Disk, DiskError, Fault, Format, Sector, Track, plus3dos, trdos},
    kind::Kind,
};
use zedex_tests::corpus;

use crate::formats::samples::seeded;

fn tracks(disk: &Disk) -> Vec<Option<Vec<Sector>>> {
    let track = |index: u8| Some(disk.track(index / 2, index % 2)?.sectors.clone());
    (0..=255).map(track).collect()
}

/// With only such faults as every format of tracks can hold.
fn any_sector() -> impl Strategy<Value = Sector> {
    (any::<[u8; 4]>(), 0..3_u8, 0..5).prop_map(|([c, h, r, byte], n, oddity)| {
        let mut sector = Sector::new([c, h, r, n], vec![byte; 128 << n]);
        match oddity {
            0 => sector.is_deleted = true,
            1 => sector.fault = Some(Fault::DataCrc),
            2 => (sector.fault, sector.data) = (Some(Fault::NoData), Vec::new()),
            _ => {}
        }
        sector
    })
}

fn any_disk() -> impl Strategy<Value = Disk> {
    list((0..6_u8, 0..2_u8, list(any_sector(), 0..34)), 0..4).prop_map(|tracks| {
        let mut disk = Disk::unformatted(Format::Dsk);
        for (cylinder, side, sectors) in tracks {
            let mut track = Track::default();
            track.sectors = sectors;
            disk.set_track(cylinder, side, track);
        }
        disk
    })
}

/// An SCL whose files have these counts of sectors, each filled with the file's number from 1.
fn scl(sizes: &[u8]) -> Vec<u8> {
    let mut file = [&b"SINCLAIR"[..], &[sizes.len() as u8]].concat();
    for &size in sizes {
        file.extend([&b"file    C\0\x80\0\0"[..], &[size]].concat());
    }
    for (number, &size) in (1..).zip(sizes) {
        file.extend(vec![number; 256 * usize::from(size)]);
    }
    let sum: u32 = file.iter().map(|&byte| u32::from(byte)).sum();
    [file, sum.to_le_bytes().into()].concat()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_tracks_come_back_from_a_dsk_and_an_fdi(disk in any_disk()) {
        for format in [Format::Dsk, Format::Fdi] {
            let read = Disk::parse(&disk.to_bytes(format).unwrap()).unwrap();
            prop_assert_eq!((read.format(), read.damage()), (format, None));
            prop_assert_eq!(tracks(&read), tracks(&disk));
        }
    }

    #[test]
    fn any_files_come_back_from_every_format(sizes in list(0..40_u8, 0..6), format in 0..4_usize) {
        let disk = Disk::parse(&scl(&sizes)).unwrap();
        let read = Disk::parse(&disk.to_bytes(Format::ALL[format]).unwrap()).unwrap();
        prop_assert_eq!((disk.damage(), read.damage()), (None, None));
        prop_assert_eq!(read.to_bytes(Format::Scl).unwrap(), scl(&sizes));
    }

    #[test]
    fn a_spoilt_image_is_read_or_refused(
        disk in any_disk(),
        format in 0..4_usize,
        changes in list((0..600_usize, any::<u8>()), 0..12),
        end: Index,
    ) {
        let mut bytes = match Format::ALL[format] {
            Format::Scl => scl(&[1, 20]),
            Format::Trd => trdos::blank().to_bytes(Format::Trd).unwrap(),
            format => disk.to_bytes(format).unwrap(),
        };
        for (at, byte) in changes {
            bytes.get_mut(at).into_iter().for_each(|it| *it = byte);
        }
        for bytes in [&bytes[..], &bytes[..end.index(bytes.len())]] {
            if let Ok(disk) = Disk::parse(bytes) {
                prop_assert!(trdos::catalogue(&disk).len() <= 128);
                plus3dos::catalogue(&disk);
                Format::ALL.iter().for_each(|&format| drop(disk.to_bytes(format)));
            }
        }
    }
}

#[test]
fn an_image_that_is_cut_short_is_read_as_far_as_it_goes() {
    let disk = Disk::parse(&scl(&[100])).unwrap();
    for &format in Format::ALL {
        let bytes = disk.to_bytes(format).unwrap();
        let second_sector = (bytes.windows(256).position(|it| it == [1; 256])).unwrap() + 256;
        let cut = Disk::parse(&bytes[..second_sector + 10]).unwrap();
        assert_eq!(cut.sector(0, 1, 1), Some(&[1; 256][..]), "{format}");
        assert_eq!(
            cut.damage().unwrap().to_string(),
            "the disk image is cut short in track 0, side 1"
        );
        let refusal = Disk::parse(&bytes[..12]).unwrap_err();
        let is_told = matches!(refusal, DiskError::HeaderCutShort | DiskError::NotADisk);
        assert!(is_told, "{format}: {refusal}");
    }
}

#[test]
fn a_trd_may_lack_its_unused_end_or_go_on_past_track_80() {
    let mut bytes = (Disk::parse(&scl(&[3])).unwrap().to_bytes(Format::Trd)).unwrap();
    for (length, cylinders, damage) in [
        (84 << 13, 84, None),
        (2 << 20, 128, Some(DiskError::TooLong)),
        (4096 + 3 * 256, 80, None),
    ] {
        bytes.resize(length, 0);
        let disk = Disk::parse(&bytes).unwrap();
        assert_eq!((disk.cylinders(), disk.damage()), (cylinders, damage));
    }
}

#[test]
fn a_trd_whose_first_file_is_named_like_a_signature_is_a_trd() {
    for name in [b"SINCLAIR", b"EXTENDED"] {
        let mut bytes = trdos::blank().to_bytes(Format::Trd).unwrap();
        bytes[..8].copy_from_slice(name);
        assert_eq!(Kind::of(&bytes, ""), Ok(Kind::Disk));
        assert_eq!(Disk::parse(&bytes).unwrap().format(), Format::Trd);
    }
}

#[test]
fn a_damaged_track_loses_no_other() {
    let mut bytes = plus3dos::blank().to_bytes(Format::Dsk).unwrap();
    bytes[256 + 5 * 0x1300] = b'X';
    let disk = Disk::parse(&bytes).unwrap();
    let (cylinder, side) = (5, 0);
    assert_eq!(disk.damage(), Some(DiskError::BadTrack { cylinder, side }));
    assert_eq!(tracks(&disk).iter().flatten().count(), 39);
}

#[test]
fn a_dsk_that_misstates_its_sizes_is_read_whole() {
    let disk = plus3dos::blank();
    let extended = disk.to_bytes(Format::Dsk).unwrap();
    let mut standard = extended.clone();
    standard[..8].copy_from_slice(b"MV - CPC");
    standard[51] = 0x13;
    // The length of one track, that of them all, and the size code of one.
    for (image, at, byte) in [
        (&extended, 52 + 3, 0x12),
        (&extended, 52 + 3, 0x15),
        (&standard, 51, 0),
        (&standard, 51, 0x12),
        (&standard, 256 + 20, 0),
    ] {
        let mut bytes = image.clone();
        bytes[at] = byte;
        let read = Disk::parse(&bytes).unwrap();
        assert_eq!(read.damage(), None, "{at} {byte}");
        assert!(tracks(&read) == tracks(&disk), "{at} {byte}");
    }
}

#[test]
fn a_boot_sector_counts_though_a_cpcs_sector_comes_before_it() {
    let ids = [0x41, 1].map(|number| [0, 0, number, 2].into());
    let mut disk = plus3dos::blank();
    disk.set_track(0, 0, Track::formatted(ids, 0, 0));
    assert!(!plus3dos::is_bootable(&disk));
    disk.sector_mut(0, 0, 1).unwrap()[15] = 3;
    assert!(plus3dos::is_bootable(&disk));
}

#[test]
fn a_format_that_cannot_hold_a_track_names_it() {
    let mut disk = trdos::blank();
    disk.set_track(7, 1, Track::formatted([[7, 0, 1, 3].into()], 0, 0));
    assert_eq!(
        disk.to_bytes(Format::Trd).unwrap_err().to_string(),
        "track 7, side 1 of the disk does not fit the TRD format"
    );
    // A +3's disk that describes itself begins with the byte that ends a TR-DOS catalogue.
    let mut disk = plus3dos::blank();
    disk.sector_mut(0, 0, 1).unwrap()[0] = 0;
    assert_eq!(
        disk.to_bytes(Format::Scl).unwrap_err().to_string(),
        "track 0, side 0 of the disk does not fit the SCL format"
    );
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn other_programs_disks_have_the_files_that_fuse_lists() {
    let read = |name| Disk::parse(&fs::read(corpus(name)).unwrap()).unwrap();
    let names = |name| {
        let files = plus3dos::catalogue(&read(name)).unwrap();
        let mut names = Vec::from_iter(
            files
                .iter()
                .flat_map(|it| String::from_utf8(it.typed_name())),
        );
        names.sort();
        names
    };
    assert!(names("plus3/blank180k.dsk").is_empty());
    assert_eq!(names("plus3/hello.dsk"), ["ALOUETTE.BAS", "HELLO.BAS"]);
    let daad = names("plus3/daad.dsk");
    assert_eq!(
        (daad.len(), &*daad[0], &*daad[13]),
        (14, "BLANK.DDB", "TMASTER.BAS")
    );
    assert!(plus3dos::is_bootable(&read("plus3/fdc-probe.dsk")));
    assert!(!plus3dos::is_bootable(&read("plus3/testdsk.dsk")));

    let [scl, trd] = ["pentagon/test-disk.scl", "pentagon/test-disk.trd"].map(read);
    assert_eq!((scl.damage(), trd.damage()), (None, None));
    assert_eq!(trdos::catalogue(&scl), trdos::catalogue(&trd));
}

#[test]
fn a_standard_dsk_may_omit_a_track_in_the_middle_or_misnumber_them_all() {
    let first_bytes = |numbers: &[u8]| {
        let mut file = b"MV - CPCEMU Disk-File\r\nDisk-Info\r\n".to_vec();
        file.resize(48, 0);
        file.extend([4, 1, 0, 3]);
        file.resize(256, 0);
        for (content, &number) in (1..).zip(numbers) {
            let mut track = b"Track-Info\r\n\0\0\0\0".to_vec();
            track.extend([number, 0, 0, 0, 2, 1, 0x4E, 0xE5, number, 0, 1, 2]);
            track.resize(256, 0);
            track.resize(768, content);
            file.extend(track);
        }
        let disk = Disk::parse(&file).unwrap();
        assert_eq!(disk.damage(), None);
        [0, 1, 2, 3].map(|cylinder| disk.sector(cylinder, 0, 1).map_or(0, |it| it[0]))
    };
    assert_eq!(first_bytes(&[0, 2, 3]), [1, 0, 2, 3]);
    assert_eq!(first_bytes(&[0, 2, 4, 6]), [1, 2, 3, 4]);
    assert_eq!(first_bytes(&[0, 0, 0, 0]), [1, 2, 3, 4]);
}

#[test]
fn a_trd_that_is_too_long_for_the_one_side_that_it_claims_is_written_whole() {
    let mut file = trdos::blank().to_bytes(Format::Trd).unwrap();
    file[0x8E3] = 0x18;
    for (number, track) in (1..).zip(file.chunks_mut(4096).skip(1)) {
        track.fill(number);
    }
    assert!(Disk::parse(&file).unwrap().export().unwrap() == (Format::Trd, file));
}
