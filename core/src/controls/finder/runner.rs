//! Runs the frames of trials, counts them, and ends each slice.

use super::trace::Trace;
use crate::{
    Inserted, Keys, Machine, Stop, Until,
    machine::load_skip::{LoadSkip, TapeHost},
};
use core::{future, mem, task::Poll};

pub const SLICE_FRAMES: u32 = 8;

pub struct Runner {
    inserted: Inserted,
    /// The copy that trials write to, and the time of the last machine that had it.
    lent: (Inserted, u64),
    /// All that have been run.
    pub frames: u32,
}

impl Runner {
    pub fn new(inserted: Inserted) -> Self {
        Self {
            lent: (inserted.clone(), 0),
            inserted,
            frames: 0,
        }
    }

    /// What a trial has written to the disk is there only for a machine that goes on from it.
    fn lend(&mut self, machine: &mut Machine, run: impl FnOnce(&mut Machine, &mut Inserted)) {
        let (lent, t_states) = &mut self.lent;
        if lent.has_been_written && *t_states != machine.t_states() {
            lent.clone_from(&self.inserted);
        }
        run(machine, lent);
        *t_states = machine.t_states();
    }

    /// Runs frames with `keys` held.
    pub async fn hold(&mut self, machine: &mut Machine, keys: Keys, frames: u32) {
        machine.set_keys(keys);
        for _ in 0..frames {
            self.lend(machine, |machine, host| machine.run_frame(host));
            self.count_frame().await;
        }
    }

    /// Runs a frame with `keys` held, and adds it to `trace`.
    pub async fn trace(&mut self, machine: &mut Machine, keys: Keys, trace: &mut Trace) {
        machine.set_keys(keys);
        trace.begin_frame();
        self.lend(machine, |machine, host| {
            while machine.run(Until::FrameEnd, host, &mut *trace.map) == Stop::Probe {
                trace.fix_random(machine);
            }
        });
        trace.end_frame();
        self.count_frame().await;
    }

    /// Does what a host does before each frame.
    pub async fn skip_load(&mut self, machine: &mut Machine) {
        if let Some(mut skip) = LoadSkip::later(machine, &self.inserted.tape) {
            while !skip.is_done() {
                skip.step(&mut TapeHost(&self.inserted.tape));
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
