//! Runs the frames of trials, counts them, and ends each slice.

use super::trace::Trace;
use crate::{
    Keys, Machine, Stop, Until,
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

    /// Runs frames with `keys` held.
    pub async fn hold(&mut self, machine: &mut Machine, keys: Keys, frames: u32) {
        machine.set_keys(keys);
        for _ in 0..frames {
            machine.run_frame(&mut TapeHost(&self.tape));
            self.count_frame().await;
        }
    }

    /// Runs a frame with `keys` held, and adds it to `trace`.
    pub async fn trace(&mut self, machine: &mut Machine, keys: Keys, trace: &mut Trace) {
        machine.set_keys(keys);
        trace.begin_frame();
        while machine.run(Until::FrameEnd, &mut TapeHost(&self.tape), trace) == Stop::Probe {
            trace.deal(machine);
        }
        self.count_frame().await;
    }

    /// Does what a host does before each frame.
    pub async fn skip_load(&mut self, machine: &mut Machine) {
        if let Some(mut skip) = LoadSkip::later(machine, &self.tape) {
            while !skip.is_done() {
                skip.step(&mut TapeHost(&self.tape));
                self.count_frame().await;
            }
            skip.apply(machine);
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
