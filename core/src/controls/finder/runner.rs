//! Runs the frames of trials, counts them, and ends each slice.

use crate::{
    Keys, Machine,
    machine::load_skip::{LoadSkip, TapeHost},
};
use alloc::sync::Arc;
use core::{future, mem, task::Poll};

pub const SLICE_FRAMES: u32 = 8;

pub struct Runner {
    tape: Arc<[u8]>,
    /// All that have been run.
    pub frames: u32,
}

impl Runner {
    pub fn new(tape: Arc<[u8]>) -> Self {
        Self { tape, frames: 0 }
    }

    /// Runs frames as a host does, with `keys` held.
    pub async fn hold(&mut self, machine: &mut Machine, keys: Keys, frames: u32) {
        for _ in 0..frames {
            machine.set_keys(keys);
            if let Some(mut skip) = LoadSkip::later(machine, &self.tape) {
                while !skip.is_done() {
                    skip.step(&mut TapeHost(&self.tape));
                    self.count_frame().await;
                }
                skip.apply(machine);
            }
            machine.run_frame(&mut TapeHost(&self.tape));
            self.count_frame().await;
        }
    }

    async fn count_frame(&mut self) {
        self.frames += 1;
        let mut ends_slice = self.frames.is_multiple_of(SLICE_FRAMES);
        future::poll_fn(|_| match mem::take(&mut ends_slice) {
            true => Poll::Pending,
            false => Poll::Ready(()),
        })
        .await;
    }
}
