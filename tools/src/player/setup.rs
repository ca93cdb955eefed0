//! The choice of machine.

use crate::{Error, input};
use std::path::{Path, PathBuf};
use zedex_core::{Hardware, Loading, Machine, Model, Stereo, kind::Kind, roms};

/// What machine to run a file on. The default leaves everything to the file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The model, instead of the automatic choice.
    pub model: Option<Model>,
    /// A ROM to replace the built-in one.
    pub rom: Option<PathBuf>,
    /// How tapes load: fast, unless this or a save state says otherwise.
    pub loading: Option<Loading>,
    /// A tape to put in the deck without starting it.
    pub tape: Option<PathBuf>,
    /// A TAP file to which what the program saves is added.
    pub save_tape: Option<PathBuf>,
    /// The POK file of the `cheats`, instead of the one named like the program.
    pub pok: Option<PathBuf>,
    /// Cheats to make once the game is in memory, each as `NUMBER` or `NAME`, perhaps with `=VALUE`.
    pub cheats: Vec<String>,
    /// Where the AY's channels are heard, instead of all in the middle.
    pub stereo: Option<Stereo>,
    /// Fits an issue 2 keyboard.
    pub issue_2: bool,
    /// Fits a ULA whose display runs one T-state late.
    pub late_timing: bool,
    /// Leaves snow out of the picture.
    pub no_snow: bool,
    /// Unplugs the Kempston interface.
    pub no_kempston: bool,
}

impl Setup {
    /// `hardware` with what was asked for here.
    pub(super) fn applied_to(&self, mut hardware: Hardware) -> Hardware {
        hardware.issue_2 |= self.issue_2;
        hardware.late_timing |= self.late_timing;
        hardware.snow &= !self.no_snow;
        hardware.kempston &= !self.no_kempston;
        hardware
    }

    /// A machine at power-on. `wanted` is the model of the file that is to be run, if it has one.
    pub(super) fn switch_on(&self, wanted: Option<Model>) -> Result<Box<Machine>, Error> {
        let mut machine = Box::new(Machine::off());
        let model = self.model.or(wanted);
        if let Some(path) = &self.rom {
            let rom = read_rom(path)?;
            let fitting = [Model::Spectrum128]
                .into_iter()
                .find(|model| model.rom_len() == rom.len());
            let model = model.or(fitting).unwrap_or_default();
            machine
                .power_on(model, &rom)
                .map_err(|cause| Error::new(path, cause))?;
        } else {
            roms::power_on(&mut machine, model.unwrap_or_default());
        }
        machine.set_hardware(self.applied_to(Hardware::default()));
        Ok(machine)
    }
}

/// Any bytes can be a ROM, so only a file that is plainly something else is refused here.
fn read_rom(path: &Path) -> Result<Vec<u8>, Error> {
    let bytes = input::read(path)?;
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let is_rom_sized = Model::ALL
        .iter()
        .any(|model| model.rom_len() == bytes.len());
    match Kind::of(&bytes, &extension) {
        Ok(kind) if !is_rom_sized || Kind::from_extension(&extension) == Some(kind) => {
            Err(Error::new(path, format!("this is {kind}, not a ROM")))
        }
        _ => Ok(bytes),
    }
}
