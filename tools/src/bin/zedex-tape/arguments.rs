//! The command line.

use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args, CommandFactory, Parser, error::ErrorKind, value_parser};
use zedex_tools::{cli::address, output::Existing, report::harmless, tape::Target};

/// Takes ZX Spectrum tapes apart and puts them back.
///
/// A tape is a TAP, TZX, PZX or CSW file, plain or inside a zip or gzip, a WAV of a cassette,
/// or one of our own such as builtin:demo. Blocks are numbered from 0.
#[derive(Parser)]
#[command(name = "zedex-tape", version)]
pub enum Command {
    /// Show a tape's blocks
    List {
        /// The tape
        file: PathBuf,
        /// Write JSON instead of a table
        #[arg(long)]
        json: bool,
    },
    /// Write a tape's files into a folder, with listings, pictures and a manifest
    Extract {
        /// The tape
        file: PathBuf,
        /// The folder, which is made if need be
        #[arg(short, long, value_name = "DIR")]
        output: PathBuf,
        #[command(flatten)]
        force: Force,
    },
    /// List a tape's BASIC programs
    Basic {
        /// The tape
        file: PathBuf,
    },
    /// Look for damage, and exit with 1 if there is any
    Check {
        /// The tapes
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Convert between TAP, TZX, PZX, CSW and WAV
    Convert {
        /// The tape
        #[arg(value_name = "IN")]
        file: PathBuf,
        /// The file to write: .tap, .tzx, .pzx, .csw or .wav
        #[arg(value_name = "OUT")]
        output: PathBuf,
        #[command(flatten)]
        writing: Writing,
    },
    /// Make a tape from an extracted folder, or a self-starting one from machine code
    Pack(Pack),
}

#[derive(Args)]
#[command(group = ArgGroup::new("source").required(true).args(["folder", "code"]))]
pub struct Pack {
    /// A folder that `extract` wrote
    #[arg(value_name = "DIR", conflicts_with_all = ["address", "start", "screen", "name"])]
    pub folder: Option<PathBuf>,
    /// The file to write: .tap, .tzx, .pzx, .csw or .wav
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// Raw machine code, to go behind a BASIC loader
    #[arg(long, value_name = "FILE", requires = "address")]
    pub code: Option<PathBuf>,
    /// Where the code is loaded, such as 32768 or 0x8000
    #[arg(long,  value_parser = address)]
    pub address: Option<u16>,
    /// Where the code is entered [default: its address]
    #[arg(long, value_name = "ADDRESS", value_parser = address)]
    pub start: Option<u16>,
    /// A picture to show while it loads: an SCR, or a PNG of 256x192
    #[arg(long, value_name = "FILE")]
    pub screen: Option<PathBuf>,
    /// The name on the tape, up to 10 characters [default: program]
    #[arg(long)]
    pub name: Option<String>,
    #[command(flatten)]
    pub writing: Writing,
}

#[derive(Args)]
pub struct Force {
    /// Replace files that exist
    #[arg(short, long)]
    force: bool,
}

impl Force {
    pub fn existing(&self) -> Existing {
        if self.force {
            Existing::Replace
        } else {
            Existing::Refuse
        }
    }
}

#[derive(Args)]
pub struct Writing {
    /// The sample rate of a WAV or CSW that is written
    #[arg(long, value_name = "HZ", default_value_t = 44_100)]
    #[arg(value_parser = value_parser!(u32).range(8000..=384_000))]
    rate: u32,
    #[command(flatten)]
    pub force: Force,
}

impl Writing {
    /// The format that `path` asks for. Any other extension ends the program as wrong usage.
    pub fn target(&self, path: &Path) -> Target {
        Target::for_path(path, self.rate).unwrap_or_else(|| {
            let name = harmless(path.display());
            let message = format!("{name}: the name must end in .tap, .tzx, .pzx, .csw or .wav");
            Command::command()
                .error(ErrorKind::InvalidValue, message)
                .exit()
        })
    }
}
