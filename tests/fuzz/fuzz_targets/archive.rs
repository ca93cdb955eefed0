//! Any file, a zip or gzip above all, opens or gives one clean line.
#![no_main]

use std::io::Write;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    let lines = match zedex_tools::input::open(file.path()) {
        Ok(input) => [input.notes, input.warnings].concat(),
        Err(error) => vec![error.to_string()],
    };
    assert!(!lines.concat().contains(char::is_control));
});
