//! The RAM as a frontend sees it: one block at a fixed address, for cheat searches and achievements.
//!
//! It is a copy, since a frontend keeps the pointer, and the picture must learn of what it writes.

use zedex_core::Machine;

const BANK_LEN: usize = 0x4000;
/// An offset is then the address less 0x4000 on a 48K, and each model's banks come first.
fn banks() -> impl Iterator<Item = u8> {
    [5, 2, 0, 1, 3, 4].into_iter().chain(6..32)
}

pub struct Ram {
    banks: Vec<[u8; BANK_LEN]>,
    fitted: usize,
}

impl Default for Ram {
    fn default() -> Self {
        Self {
            banks: vec![[0; BANK_LEN]; banks().count()],
            fitted: 0,
        }
    }
}

impl Ram {
    pub fn as_mut_ptr(&mut self) -> *mut u8 {
        self.banks.as_mut_ptr().cast()
    }

    pub fn fitted_len(&self) -> usize {
        self.fitted * BANK_LEN
    }

    pub fn copy_from(&mut self, machine: &Machine) {
        self.fitted = machine.model().ram_banks().len();
        let banks = banks().filter_map(|bank| machine.ram(bank));
        for (copy, bank) in self.banks.iter_mut().zip(banks) {
            *copy = *bank;
        }
    }

    /// Passes on what the frontend has written.
    pub fn copy_to(&self, machine: &mut Machine) {
        for (copy, bank) in self.banks.iter().zip(banks()) {
            if machine.ram(bank).is_some_and(|ram| ram != copy)
                && let Some(ram) = machine.ram_mut(bank)
            {
                *ram = *copy;
            }
        }
    }
}
