//! Intel HEX that is accepted has a byte, and its block holds every byte at its address.
#![no_main]

use zedex_core::code::Code;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    if let Ok(code) = Code::from_hex(text) {
        assert!(code.bytes().next().is_some());
        if let Some((start, block)) = code.to_block() {
            for (_, address, byte) in code.bytes() {
                assert_eq!(block[usize::from(address - start)], byte);
            }
        }
    }
});
