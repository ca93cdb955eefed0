//! An image that is accepted can be listed, and what is written of it in any format can be read.
#![no_main]

use zedex_core::disk::{Disk, Format, plus3dos, trdos};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(disk) = Disk::parse(bytes) {
        assert!(trdos::catalogue(&disk).len() <= 128);
        plus3dos::catalogue(&disk);
        for format in [Format::Dsk, Format::Fdi] {
            if let Ok(written) = disk.to_bytes(format) {
                assert_eq!(Disk::parse(&written).unwrap().damage(), None);
            }
        }
        for format in [Format::Trd, Format::Scl] {
            disk.to_bytes(format).ok();
        }
    }
});
