//! One filmed and traced run of a clone.

use super::{cells::Cells, runner::Runner, trace::Trace};
use crate::{Keys, Machine};
use alloc::{boxed::Box, vec::Vec};

/// From the end of the screen.
const VARIABLES: usize = 0x5B00;
/// Interrupts leave registers this far below the stack pointer.
const STACK_LITTER: u16 = 40;

/// A run of a clone.
#[derive(Clone)]
pub struct Take {
    pub machine: Box<Machine>,
    pub trace: Trace,
    pub film: Vec<Cells>,
    /// What is held throughout.
    pub base: Keys,
}

impl Take {
    pub fn new(machine: &Machine) -> Self {
        Self::holding(machine, Keys::NONE)
    }

    pub fn holding(machine: &Machine, base: Keys) -> Self {
        Self {
            machine: machine.boxed_clone(),
            trace: Trace::with_fixed_random(machine),
            film: Vec::new(),
            base,
        }
    }

    /// Runs on until the film has `frames`.
    pub async fn run_to(&mut self, runner: &mut Runner, keys: impl Into<Keys>, frames: usize) {
        let keys = self.base | keys;
        while self.film.len() < frames {
            runner.trace(&mut self.machine, keys, &mut self.trace).await;
            self.film.push(Cells::of(&self.machine));
        }
    }
}

/// All that a key could have altered.
pub struct Moment {
    clock: (u64, u64),
    stack: u16,
    ram: Vec<u8>,
}

impl Moment {
    pub fn of(machine: &Machine) -> Self {
        let banks = [0x4000, 0x8000, 0xC000].map(|address| match machine.page_at(address) {
            Some(crate::Page::Ram(bank)) => machine.ram(bank).map_or(&[][..], |ram| ram),
            _ => &[],
        });
        Self {
            clock: (machine.t_states(), machine.opcode_fetches()),
            stack: machine.registers().sp,
            ram: banks.concat(),
        }
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.clock == other.clock && self.changes(other).next().is_none()
    }

    /// The addresses whose bytes differ, and the bits that do.
    pub fn changes<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (u16, u8)> + 'a {
        let chunks = self
            .ram
            .chunks(64)
            .zip(other.ram.chunks(64))
            .zip((0x4000..).step_by(64));
        (chunks.filter(|((ours, theirs), start)| *start >= VARIABLES && ours != theirs))
            .flat_map(|((ours, theirs), start)| {
                (0..64).map(move |index| ((start + index) as u16, ours[index] ^ theirs[index]))
            })
            .filter(|&(address, bits)| {
                bits != 0 && !(1..=STACK_LITTER).contains(&self.stack.wrapping_sub(address))
            })
    }
}
