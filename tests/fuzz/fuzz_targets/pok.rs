//! A POK file that is accepted has a poke, and no control code in a name.
#![no_main]

use zedex_core::pok::Pokes;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(pokes) = Pokes::parse(bytes) {
        assert!(pokes.trainers().flat_map(|trainer| trainer.pokes()).count() > 0);
        assert!(
            pokes
                .trainers()
                .all(|trainer| !trainer.to_string().contains(char::is_control))
        );
    }
});
