//! Runs a search in slices. Searches are `async` only so that they can stop between any two frames.

use super::runner::Runner;
use crate::{Inserted, Keys, Machine};
use alloc::{boxed::Box, sync::Arc};
use core::{
    fmt,
    panic::{RefUnwindSafe, UnwindSafe},
    pin::Pin,
    task::{Context, Poll, Waker},
};

type Job<T> = Pin<Box<dyn Future<Output = T> + Send + Sync>>;

pub struct Sliced<T> {
    begin: fn(Runner, Arc<Machine>) -> Job<T>,
    machine: Arc<Machine>,
    inserted: Inserted,
    slices: u32,
    /// A future cannot be cloned, so a clone begins without one and catches up.
    job: Option<Job<T>>,
    answer: Option<T>,
}

// A job shares nothing that it changes.
impl<T> UnwindSafe for Sliced<T> {}
impl<T> RefUnwindSafe for Sliced<T> {}

impl<T: Clone> Sliced<T> {
    pub fn new(
        machine: &Machine,
        inserted: Inserted,
        begin: fn(Runner, Arc<Machine>) -> Job<T>,
    ) -> Self {
        let mut machine = machine.boxed_clone();
        machine.set_keys(Keys::NONE);
        Self {
            begin,
            machine: machine.into(),
            inserted,
            slices: 0,
            job: None,
            answer: None,
        }
    }

    pub fn advance(&mut self) -> Option<T> {
        if self.answer.is_none() {
            let missed = if self.job.is_none() { self.slices } else { 0 };
            let begin = || (self.begin)(Runner::new(self.inserted.clone()), self.machine.clone());
            let mut job = self.job.take().unwrap_or_else(begin);
            let mut context = Context::from_waker(Waker::noop());
            self.answer = (0..=missed).find_map(|_| match job.as_mut().poll(&mut context) {
                Poll::Ready(answer) => Some(answer),
                Poll::Pending => None,
            });
            self.job = self.answer.is_none().then_some(job);
            self.slices += 1;
        }
        self.answer.clone()
    }

    pub fn is_done(&self) -> bool {
        self.answer.is_some()
    }

    /// How many have been run.
    pub fn slices(&self) -> u32 {
        self.slices
    }
}

impl<T: Clone> Clone for Sliced<T> {
    fn clone(&self) -> Self {
        Self {
            machine: self.machine.clone(),
            inserted: self.inserted.clone(),
            job: None,
            answer: self.answer.clone(),
            ..*self
        }
    }
}

impl<T: fmt::Debug> fmt::Debug for Sliced<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sliced")
            .field("slices", &self.slices)
            .field("answer", &self.answer)
            .finish_non_exhaustive()
    }
}
