//! What can be kept of a stretch of running, whichever calls make the machine run.

mod coverage;
mod map;
mod profile;
mod trace;

pub use coverage::{Coverage, CoveredLine};
pub use map::{Map, Use};
pub use profile::{Profile, Routine};
pub use trace::{Trace, Traced};

use crate::{BANK_LEN, Bank, Location, Probes, Result, Step};
use std::{any::Any, collections::BTreeMap};
use zedex_core::Machine;

/// Sees every step, so the machine goes one instruction at a time.
#[allow(unused_variables)]
pub trait Observer: Any + Send {
    /// Asks for accesses to be in each step.
    fn set_probes(&self, probes: &mut Probes) {}

    /// An error ends the run.
    fn on_step(&mut self, step: &Step) -> Result<()>;

    /// A [`Call`](crate::Call) has entered its routine.
    fn on_call(&mut self, machine: &Machine) {}
}

/// A number for each location, by the quarter of the address space and the bank that was there.
#[derive(Default)]
struct Counts(BTreeMap<(Bank, u16), Vec<u64>>);

impl Counts {
    fn add(&mut self, Location { bank, address }: Location, count: u64) {
        let offset = address % BANK_LEN as u16;
        let counts = self.0.entry((bank, address - offset));
        counts.or_insert_with(|| vec![0; BANK_LEN])[usize::from(offset)] += count;
    }

    /// Those that are not 0.
    fn iter(&self) -> impl Iterator<Item = (Location, u64)> {
        let all = self.0.iter().flat_map(|(&(bank, start), counts)| {
            let locations = (start..=u16::MAX).map(move |address| Location { bank, address });
            locations.zip(counts.iter().copied())
        });
        all.filter(|(_, count)| *count > 0)
    }
}
