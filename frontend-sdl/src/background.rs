//! Writes files on another thread and in order, so that no frame waits for the disk.

use std::{
    mem,
    thread::{self, JoinHandle},
};

use zedex_tools::Error;

/// The thread of the newest job, which first waits for that of the one before.
#[derive(Default)]
pub struct Background(Option<JoinHandle<Vec<Error>>>);

impl Background {
    pub fn run(&mut self, job: impl FnOnce() -> Result<(), Error> + Send + 'static) {
        let mut earlier = mem::take(self);
        self.0 = Some(thread::spawn(move || {
            let mut faults = earlier.wait();
            faults.extend(job().err());
            faults
        }));
    }

    pub fn is_finished(&self) -> bool {
        self.0.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// Returns what went wrong.
    pub fn wait(&mut self) -> Vec<Error> {
        (self.0.take().and_then(|last| last.join().ok())).unwrap_or_default()
    }
}
