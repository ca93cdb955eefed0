//! A save state that is accepted can be run, with whatever tape it holds.
#![no_main]

use zedex_core::{Host, Machine, roms, state::State};

struct Lender<'a>(&'a [u8]);

impl Host for Lender<'_> {
    fn tape(&self) -> &[u8] {
        self.0
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(state) = State::parse(bytes) else {
        return;
    };
    let mut machine = Box::new(Machine::off());
    roms::power_on(&mut machine, state.model());
    if machine.load_state(&state).is_ok() {
        let mut host = Lender(state.chunk(*b"tape").unwrap_or_default());
        (0..2).for_each(|_| machine.run_frame(&mut host));
    }
});
