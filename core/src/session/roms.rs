//! The ROMs that a host has found, and the choice among them.

use crate::{
    Machine, Model,
    machine::memory::BANK_LEN,
    rom::known::{self, PLUS_3, TR_DOS},
    snapshot::Snapshot,
    state::State,
};
use alloc::{borrow::Cow, string::String, sync::Arc, vec::Vec};
use core::fmt;

/// The chunk of a save state that has the ROM that a snapshot brought.
pub const ROM_CHUNK: [u8; 4] = *b"rom ";

/// A ROM to run instead of Sinclair's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rom {
    /// What to call it in a message.
    pub name: String,
    /// Its bytes.
    pub bytes: Vec<u8>,
}

/// The ROMs that a session has, besides those that are built in.
///
/// ```
/// use zedex_core::{Model, session::Roms};
///
/// let mut roms = Roms::default();
/// assert!(!roms.offer(&[0; 0x4000]), "it is none that is wanted");
/// assert!(roms.for_model(Model::Plus3).unwrap_err().to_string().contains("plus3-0.rom"));
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Roms {
    /// The user's choice, which comes before the model's and a snapshot's.
    pub own: Option<Rom>,
    /// For a Pentagon's disk interface, instead of Zedex's own.
    pub dos: Option<Arc<[u8; 0x4000]>>,
    /// How a user of this host gets the ROMs that are missing. It ends the message about them.
    pub advice: String,
    /// The four parts of each version.
    plus3: [[Option<Arc<[u8]>>; 4]; PLUS_3.len()],
}

/// The ROMs of the +2A and +3 are not built in, and not all have been [offered](Roms::offer).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub struct MissingRoms([bool; 4]);

impl fmt::Display for MissingRoms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a +2A or +3 needs Amstrad's four ROMs, and there is no")?;
        let missing = Vec::from_iter((0..4).filter(|&number| self.0[number]));
        for (index, number) in missing.iter().enumerate() {
            let link = match index {
                0 => "",
                _ if index + 1 == missing.len() => " or",
                _ => ",",
            };
            write!(f, "{link} plus3-{number}.rom")?;
        }
        Ok(())
    }
}

impl Roms {
    /// Whether a file of this length is worth [offering](Self::offer).
    pub fn is_possible_len(length: u64) -> bool {
        length.is_multiple_of(BANK_LEN as u64) && (1..=4).contains(&(length / BANK_LEN as u64))
    }

    /// Keeps what it knows by SHA-1 in a file of one to four ROMs: those of the +2A and +3, in
    /// version 4.0 or 4.1, and TR-DOS 5.03 or 5.04T. Returns whether there was any.
    pub fn offer(&mut self, bytes: &[u8]) -> bool {
        if !Self::is_possible_len(bytes.len() as u64) {
            return false;
        }
        let mut is_known = false;
        for bank in bytes.as_chunks::<BANK_LEN>().0 {
            let sha1 = known::sha1(bank);
            if let Some(index) = PLUS_3.as_flattened().iter().position(|it| *it == sha1) {
                self.plus3.as_flattened_mut()[index] = Some(bank[..].into());
                is_known = true;
            } else if TR_DOS.contains(&sha1.as_str()) {
                self.dos.get_or_insert_with(|| Arc::new(*bank));
                is_known = true;
            }
        }
        is_known
    }

    /// What `model` is switched on with.
    pub fn for_model(&self, model: Model) -> Result<Cow<'_, [u8]>, MissingRoms> {
        match &self.own {
            Some(own) => Ok(own.bytes.as_slice().into()),
            None => self.standard(model),
        }
    }

    fn standard(&self, model: Model) -> Result<Cow<'_, [u8]>, MissingRoms> {
        if !model.spec().has_plus3_paging {
            return Ok(built_in(model).into());
        }
        self.plus3_versions().next().map(Cow::from).ok_or_else(|| {
            let gaps = self
                .plus3
                .iter()
                .map(|parts| parts.each_ref().map(Option::is_none));
            let fewest = gaps.min_by_key(|gaps| gaps.iter().filter(|&&is| is).count());
            MissingRoms(fewest.unwrap_or([true; 4]))
        })
    }

    fn plus3_versions(&self) -> impl Iterator<Item = Vec<u8>> {
        self.plus3.iter().filter_map(|parts| {
            let parts: Option<Vec<&[u8]>> = parts.iter().map(Option::as_deref).collect();
            Some(parts?.concat())
        })
    }

    /// What `model` runs `snapshot` with. On a bigger model, the snapshot's own ROM is its last.
    pub(super) fn for_snapshot(
        &self,
        snapshot: &Snapshot<'_>,
        model: Model,
    ) -> Result<Cow<'_, [u8]>, MissingRoms> {
        match snapshot.rom().filter(|_| self.own.is_none()) {
            Some(rom) if model.can_run(snapshot.model) => {
                Ok(rom.repeat(model.rom_len() / rom.len()).into())
            }
            _ if self.own.is_some() => self.for_model(model),
            _ => Ok(snapshot.with_rom_pages(self.for_model(model)?)),
        }
    }

    /// The ROM that `state` names, or else one that it will refuse.
    pub(super) fn for_state<'a>(&'a self, state: &State<'a>) -> Result<Cow<'a, [u8]>, MissingRoms> {
        let held = state.chunk(ROM_CHUNK).map(Cow::from);
        let own = self.own.as_ref().map(|own| own.bytes.as_slice().into());
        let all = (held.into_iter().chain(own)).chain(self.plus3_versions().map(Cow::from));
        let is_named = |rom: &Cow<[u8]>| {
            rom.len() == state.model().rom_len()
                && sha1_smol::Sha1::from(rom).digest().bytes() == state.rom_sha1()
        };
        { all }
            .find(is_named)
            .map_or_else(|| self.standard(state.model()), Ok)
    }

    /// Gives a Pentagon the snapshot's DOS, or else the user's.
    pub(crate) fn fit_dos(&self, machine: &mut Machine, snapshot: Option<&Snapshot<'_>>) {
        let brought = snapshot.and_then(Snapshot::dos_rom);
        let brought = brought.as_deref().and_then(<[u8]>::first_chunk);
        if let Some(rom) = brought.or(self.dos.as_deref()) {
            machine.set_dos_rom(rom);
        }
    }

    /// `missing`, and what to do about it.
    pub(super) fn explain(&self, missing: MissingRoms) -> String {
        match self.advice.as_str() {
            "" => alloc::format!("{missing}"),
            advice => alloc::format!("{missing}; {advice}"),
        }
    }
}

#[cfg(feature = "roms")]
use crate::roms::for_model as built_in;

#[cfg(not(feature = "roms"))]
fn built_in<'a>(_: Model) -> &'a [u8] {
    &[]
}
