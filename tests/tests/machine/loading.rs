//! Loaders of commercial shapes, with their waits skipped and without.

use zedex_core::{Host, Machine, Model, roms};
use zedex_tests::{
    loaders::{DATA, LOADERS},
    tapes::scrambled,
};

struct Counter<'a> {
    tape: &'a [u8],
    is_watching: bool,
    reads: u32,
}

impl Host for Counter<'_> {
    fn tape(&self) -> &[u8] {
        self.tape
    }

    fn watches_port_reads(&self) -> bool {
        self.is_watching
    }

    fn takes_picture(&self) -> bool {
        self.is_watching
    }

    fn takes_sound(&self) -> bool {
        self.is_watching
    }

    fn port_in(&mut self, _: u16, value: u8, _: u64) -> u8 {
        self.reads += 1;
        value
    }
}

#[test]
fn each_shape_of_loader_makes_few_reads_and_ends_in_the_same_state() {
    let data = scrambled(512);
    let models = [Model::Spectrum48, Model::Spectrum128].into_iter().cycle();
    for (loader, model) in LOADERS.into_iter().zip(models) {
        let tape = &loader.tape(&data);
        let [watched, skipped] = [true, false].map(|is_watching| {
            let mut machine = Box::new(Machine::new(model, roms::for_model(model)).unwrap());
            let mut host = Counter {
                tape,
                is_watching,
                reads: 0,
            };
            machine.autostart(tape);
            (0..600).for_each(|_| machine.run_frame(&mut host));
            let loaded = (DATA..).take(data.len()).map(|at| machine.peek(at));
            assert!(loaded.eq(data.iter().copied()), "{}", loader.name);
            let mut state = Vec::new();
            machine.save_state(&mut |bytes| state.extend_from_slice(bytes));
            (state, host.reads)
        });
        assert!(watched.0 == skipped.0, "{}", loader.name);
        assert!(
            skipped.1 < watched.1 / 5,
            "{}: {} of {}",
            loader.name,
            skipped.1,
            watched.1
        );
    }
}
