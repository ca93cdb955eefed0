//! A POK file's cheats, each of which can be turned on and off.

use std::{collections::BTreeMap, path::Path};

use zedex_core::{
    Machine,
    kind::Kind,
    pok::{Poke, Pokes, Trainer},
};
use zedex_tools::{Error, input};

#[derive(Default)]
pub struct Cheats {
    file: Vec<u8>,
    /// For the cheats that ask for one.
    pub number: u8,
    /// For each cheat that has been turned on, the bytes that it replaced.
    replaced: BTreeMap<usize, Vec<u8>>,
}

impl Cheats {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let input = input::open_as(path, Kind::Pokes)?;
        Pokes::parse(&input.bytes).map_err(|cause| input.error(cause))?;
        Ok(Self {
            file: input.bytes,
            number: 9,
            replaced: BTreeMap::new(),
        })
    }

    pub fn trainers(&self) -> impl Iterator<Item = Trainer<'_>> {
        Pokes::parse(&self.file)
            .into_iter()
            .flat_map(|pokes| pokes.trainers())
    }

    /// Memory has the last word, so this stays right after a rewind or a restore.
    pub fn is_on(&self, trainer: &Trainer, machine: &Machine) -> bool {
        let is_made = |poke: Poke| poke.read(machine) == poke.value.unwrap_or(self.number);
        trainer.pokes().all(is_made)
    }

    /// Returns false if the cheat is on, and what it replaced is not known.
    pub fn switch(&mut self, index: usize, machine: &mut Machine) -> bool {
        let Some(trainer) = self.trainers().nth(index) else {
            return false;
        };
        if !self.is_on(&trainer, machine) {
            let before = trainer.pokes().map(|poke| poke.read(machine)).collect();
            trainer.apply(machine, self.number);
            self.replaced.insert(index, before);
            return true;
        }
        // Many files have 0 for an original that their author did not note.
        let originals = trainer
            .pokes()
            .map(|poke| Some(poke.original).filter(|&byte| byte != 0));
        let before = self.replaced.get(&index).cloned().or(originals.collect());
        for (poke, &byte) in trainer.pokes().zip(before.iter().flatten()) {
            poke.write(machine, byte);
        }
        before.is_some()
    }
}
