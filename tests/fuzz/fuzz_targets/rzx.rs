//! A recording that is accepted starts from a snapshot, and has as many frames as it says.
#![no_main]

use zedex_core::rzx::{Position, Recording};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(recording) = Recording::parse(bytes) {
        let mut position = Position::default();
        assert!(
            recording
                .next_frame(&mut position)
                .unwrap()
                .snapshot()
                .is_some()
        );
        while recording.next_frame(&mut position).is_some() {}
        assert_eq!(position.frame(), recording.frames());
    }
});
