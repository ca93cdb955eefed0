//! The command line.

use std::path::{Path, PathBuf};

use clap::{
    ArgGroup, Args, Parser,
    builder::{PathBufValueParser, TypedValueParser},
};
use zedex_core::disk;
use zedex_tools::{
    cli::{self, address},
    file_name::has_extension,
    output::Existing,
    tape::{Channel, Target},
};

const RATE_HZ: u32 = 44_100;

const PACK_USAGE: &str = "zedex-tape pack [OPTIONS] <DIR> --output <FILE>
       zedex-tape pack [OPTIONS] --code <FILE> [--address <ADDRESS>] --output <FILE>";

/// Takes ZX Spectrum tapes and disks apart and puts them back.
///
/// A tape is a TAP, TZX, PZX or CSW file, plain or inside a zip or gzip, a WAV of a cassette,
/// or one of our own such as builtin:demo. A disk is a DSK, TRD, SCL or FDI file.
/// Blocks and files are numbered from 0, and `list` shows what to give --select for each choice.
#[derive(Parser)]
#[command(name = "zedex-tape", version)]
pub enum Command {
    /// Show a tape's blocks or a disk's files
    List {
        /// The tape or disk
        file: PathBuf,
        /// Write JSON instead of a table
        #[arg(long)]
        json: bool,
    },
    /// Write a tape's or a disk's files into a folder, with listings, pictures and a manifest
    Extract {
        /// The tape or disk
        file: PathBuf,
        /// The folder, which is made if need be
        #[arg(short, long, value_name = "DIR")]
        output: PathBuf,
        #[command(flatten)]
        force: Force,
    },
    /// List a tape's or a disk's BASIC programs
    Basic {
        /// The tape or disk
        file: PathBuf,
    },
    /// Look for damage, and exit with 1 if there is any
    Check {
        /// The tapes and disks
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Convert between TAP, TZX, PZX, CSW and WAV, or to a disk
    Convert {
        /// The tape or disk
        #[arg(value_name = "IN")]
        file: PathBuf,
        /// The file to write: .tap, .tzx, .pzx, .csw, .wav, .dsk, .trd, .scl or .fdi
        #[arg(value_name = "OUT", value_parser = file_to_write())]
        output: PathBuf,
        /// The channel of a stereo WAV to listen to [default: the clearer, block by block]
        #[arg(long, value_name = "left|right", hide_possible_values = true)]
        channel: Option<Channel>,
        #[command(flatten)]
        writing: Writing,
    },
    /// Make a tape or a disk from an extracted folder, or a self-starting one from machine code
    #[command(override_usage = PACK_USAGE)]
    Pack(Pack),
}

#[derive(Args)]
#[command(group = ArgGroup::new("source").required(true).args(["folder", "code"]))]
pub struct Pack {
    /// A folder that `extract` wrote
    #[arg(value_name = "DIR", conflicts_with_all = ["address", "start", "screen", "name"])]
    pub folder: Option<PathBuf>,
    /// The file to write: .tap, .tzx, .pzx, .csw, .wav, .dsk, .trd, .scl or .fdi
    #[arg(short, long, value_name = "FILE", value_parser = file_to_write())]
    pub output: PathBuf,
    /// Intel HEX or raw machine code, to go behind a BASIC loader
    #[arg(long, value_name = "FILE")]
    pub code: Option<PathBuf>,
    /// Where raw code is loaded, such as 32768 or 0x8000
    #[arg(long, value_parser = address)]
    pub address: Option<u16>,
    /// Where the code is entered [default: its address]
    #[arg(long, value_name = "ADDRESS", value_parser = address)]
    pub start: Option<u16>,
    /// A picture to show while it loads: an SCR, or a PNG of 256×192
    #[arg(long, value_name = "FILE")]
    pub screen: Option<PathBuf>,
    /// The name on the tape, up to 10 characters [default: program]
    #[arg(long, value_parser = cli::name_on_tape)]
    pub name: Option<String>,
    #[command(flatten)]
    pub writing: Writing,
}

impl Pack {
    pub fn lacks_address(&self) -> bool {
        let is_hex = |path: &PathBuf| ["ihx", "hex"].iter().any(|it| has_extension(path, it));
        self.address.is_none() && self.code.as_ref().is_some_and(|path| !is_hex(path))
    }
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
    /// The sample rate of a WAV or CSW that is written, from 8000 to 384000
    #[arg(long = "rate", value_name = "HZ", default_value_t = RATE_HZ)]
    #[arg(value_parser = cli::within(8000..=384_000_u32))]
    rate_hz: u32,
    #[command(flatten)]
    pub force: Force,
}

impl Writing {
    /// The format of an output that the command line has accepted, and that is not a disk.
    pub fn target(&self, path: &Path) -> Target {
        Target::for_path(path, self.rate_hz).expect("`file_to_write` has checked the name")
    }
}

fn file_to_write() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        let is_known = Target::for_path(&path, RATE_HZ).is_some() || disk_format(&path).is_some();
        (is_known.then_some(path))
            .ok_or("the name must end in .tap, .tzx, .pzx, .csw, .wav, .dsk, .trd, .scl or .fdi")
    })
}

/// The kind of disk that a file is named as.
pub fn disk_format(path: &Path) -> Option<disk::Format> {
    disk::Format::from_extension(path.extension()?.to_str()?)
}
