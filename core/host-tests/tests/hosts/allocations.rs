//! Counts what each thread takes from the heap.

#![allow(unsafe_code)]

use crate::demo;
use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
    hint::black_box,
    io::Write,
};
use zedex_core::{
    Host, Loading, Machine, Model, roms,
    snapshot::{Format, Snapshot},
    state::{self, State},
};

thread_local!(static COUNT: Cell<u64> = const { Cell::new(0) });

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: it passes every call on. The trait's other methods go through these.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        COUNT.set(COUNT.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

fn allocations(work: impl FnOnce()) -> u64 {
    let before = COUNT.get();
    work();
    COUNT.get() - before
}

struct Deck;

impl Host for Deck {
    fn tape(&self) -> &[u8] {
        demo::tape()
    }
}

#[test]
fn loading_running_saving_and_restoring_allocate_nothing() {
    assert_eq!(allocations(|| drop(black_box(Box::new(0)))), 1);
    let (mut machine, mut file) = (Box::new(Machine::off()), Vec::with_capacity(state::MAX_LEN));
    for (loading, frames) in [(Loading::Fast, 300), (Loading::Real, 3000)] {
        let count = allocations(|| {
            roms::power_on(&mut machine, Model::Spectrum128);
            machine.set_loading(loading);
            machine.autostart(demo::tape());
            (0..frames).for_each(|_| machine.run_frame(&mut Deck));

            file.clear();
            machine.save_state(&mut |bytes| file.write_all(bytes).unwrap());
            machine.load_state(&State::parse(&file).unwrap()).unwrap();

            file.clear();
            let out = &mut |bytes: &[u8]| file.write_all(bytes).unwrap();
            machine.snapshot().write(Format::Z80, out).unwrap();
            machine
                .load_snapshot(&Snapshot::parse(&file).unwrap())
                .unwrap();
            machine.run_frame(&mut Deck);
        });
        assert_eq!(count, 0);
        assert!(machine.activity().made_sound(), "the demo is not running");
    }
}

#[test]
fn a_machine_takes_at_most_192_kib() {
    assert!(size_of::<Machine>() <= 192 << 10);
}
