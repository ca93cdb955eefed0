//! A snapshot that is accepted can be unpacked, and written with the same memory.
#![no_main]

use zedex_core::snapshot::{Format, Snapshot};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(snapshot) = Snapshot::parse(bytes) else {
        return;
    };
    assert!(snapshot.frame_t_state < snapshot.model.frame_t_states());
    let mut file = Vec::new();
    snapshot
        .write(Format::Z80, &mut |piece| file.extend(piece))
        .unwrap();
    let copy = Snapshot::parse(&file).unwrap();
    for bank in snapshot.model.ram_banks() {
        let [mut before, mut after] = [[0; 0x4000], [1; 0x4000]];
        snapshot.unpack_bank(*bank, &mut before);
        copy.unpack_bank(*bank, &mut after);
        assert!(before == after);
    }
});
