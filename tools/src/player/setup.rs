//! The choice of machine, and of the files that go with a program.

use crate::{
    Error, file_name,
    input::{self, Input},
    roms,
};
use std::{
    ops::{Deref, DerefMut},
    path::{Path, PathBuf},
    sync::Arc,
};
use zedex_core::{
    Model,
    kind::Kind,
    session::{Options, Rom, Roms},
};

/// What machine to run a file on. The default leaves everything to the file. The fields of its
/// [`Options`], such as `model`, are its own too.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The machine.
    pub options: Options,
    /// A ROM to replace the built-in one.
    pub rom: Option<PathBuf>,
    /// One more folder in which to [look for ROMs](roms::find).
    pub rom_folder: Option<PathBuf>,
    /// A TR-DOS ROM to replace Zedex's own DOS.
    pub dos_rom: Option<PathBuf>,
    /// A disk to put in the drive without starting it.
    pub disk: Option<PathBuf>,
    /// Where a copy of the disk is written, if the program changes it.
    pub save_disk: Option<PathBuf>,
    /// What was [written to the disks](zedex_core::session::Session::disk_changes) before.
    pub disk_changes: Vec<u8>,
    /// A tape to put in the deck without starting it.
    pub tape: Option<PathBuf>,
    /// The snapshot of a recording that does not hold its own.
    pub snapshot: Option<PathBuf>,
    /// A TAP file to which what the program saves is added.
    pub save_tape: Option<PathBuf>,
    /// The POK file of the `cheats`, instead of the one named like the program.
    pub pok: Option<PathBuf>,
    /// Cheats to make once the game is in memory, each as `NUMBER` or `NAME`, perhaps with `=VALUE`,
    /// or as pokes such as `35136,0`.
    pub cheats: Vec<String>,
}

impl Deref for Setup {
    type Target = Options;

    fn deref(&self) -> &Options {
        &self.options
    }
}

impl DerefMut for Setup {
    fn deref_mut(&mut self) -> &mut Options {
        &mut self.options
    }
}

impl Setup {
    /// Opens a file to be run on this machine. With an address, it is taken as a raw binary.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Input, Error> {
        match self.origin.address {
            Some(_) => input::open_as(path, Kind::Binary),
            None => input::open_for(path, self.model, None),
        }
    }

    /// The ROMs that were named, and those that can be found.
    pub fn roms(&self) -> Result<Roms, Error> {
        let mut roms = roms::find_with(self.rom_folder.as_deref());
        roms.own = self.read_rom()?;
        if let Some(path) = &self.dos_rom {
            let misfit = |bytes: Vec<u8>| {
                let length = bytes.len();
                Error::new(
                    path,
                    format!("a DOS ROM has 16384 bytes, but this has {length}"),
                )
            };
            roms.dos = Some(Arc::new(input::read(path)?.try_into().map_err(misfit)?));
        }
        Ok(roms)
    }

    /// Any bytes can be a ROM, so only a file that is plainly something else is refused here.
    fn read_rom(&self) -> Result<Option<Rom>, Error> {
        let Some(path) = &self.rom else {
            return Ok(None);
        };
        let (name, bytes) = (path.display().to_string(), input::read(path)?);
        let is_rom_sized = Model::ALL.iter().any(|it| it.rom_len() == bytes.len());
        match Kind::of(&bytes, &file_name::extension(path)) {
            Ok(kind) if !is_rom_sized || file_name::kind(path) == Some(kind) => {
                Err(Error::new(path, format!("this is {kind}, not a ROM")))
            }
            _ => Ok(Some(Rom { name, bytes })),
        }
    }
}
