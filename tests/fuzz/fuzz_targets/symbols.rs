//! Whatever a symbol file that is accepted defines can be looked up, by name and by address.
#![no_main]

use zedex_debug::Symbols;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut symbols = Symbols::default();
    if symbols.read(text, None).is_ok() {
        for (name, _) in symbols.all() {
            if let Some(location) = symbols.value(name).unwrap().location() {
                assert!(!symbols.describe(location).is_empty());
                symbols.line_at(location);
            }
        }
    }
});
