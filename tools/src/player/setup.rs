//! The choice of machine, as flags that both frontends share.

use crate::{Error, input};
use std::path::{Path, PathBuf};
use zedex_core::{Hardware, Loading, Machine, Model, Stereo, kind::Kind, roms};

/// What machine to run a file on. The default leaves everything to the file.
#[derive(Clone, Debug, Default, PartialEq, Eq, clap::Args)]
#[command(next_help_heading = "Machine", about = None, long_about = None)]
#[non_exhaustive]
pub struct Setup {
    /// 16k, 48k or 128k, instead of the automatic choice
    #[arg(long)]
    pub model: Option<Model>,

    /// Replace the built-in ROM: 16384 bytes, or 32768 for a 128K
    #[arg(long, value_name = "FILE")]
    pub rom: Option<PathBuf>,

    /// "fast" leaves loading out; "real" plays it, with its stripes and noise [default: fast]
    #[arg(long = "load", value_name = "fast|real")]
    pub loading: Option<Loading>,

    /// Put this tape in the deck without starting it, such as side B for a snapshot
    #[arg(long, value_name = "FILE")]
    pub tape: Option<PathBuf>,

    /// Add what the program SAVEs to the end of this TAP file
    #[arg(long, value_name = "FILE")]
    pub save_tape: Option<PathBuf>,

    /// The POK file that --cheat chooses from; alone, it names the cheats [default: FILE's name with .pok]
    #[arg(long, value_name = "FILE")]
    pub pok: Option<PathBuf>,

    /// Make this cheat once the game is in memory; can be repeated
    #[arg(long = "cheat", value_name = "NUMBER|NAME[=VALUE]")]
    pub cheats: Vec<String>,

    /// Where the AY's channels are heard [default: mono]
    #[arg(long, value_name = "mono|abc|acb")]
    pub stereo: Option<Stereo>,

    /// An issue 2 keyboard, which some early games need
    #[arg(long)]
    pub issue2: bool,

    /// A ULA whose display runs one T-state late
    #[arg(long)]
    pub late_timing: bool,

    /// No snow when the I register points into contended RAM
    #[arg(long)]
    pub no_snow: bool,

    /// Unplug the Kempston interface
    #[arg(long)]
    pub no_kempston: bool,
}

impl Setup {
    /// `hardware` with what was asked for here.
    pub(super) fn applied_to(&self, mut hardware: Hardware) -> Hardware {
        hardware.issue_2 |= self.issue2;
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
