//! `zedex-tape`: takes tapes apart and puts them back.

use std::{error::Error, fs, io::Write, num::ParseIntError, path::PathBuf, process::ExitCode};

use clap::Parser;
use zedex_tools::tape::SelfStarting;

/// Takes ZX Spectrum tapes apart and puts them back.
#[derive(Parser)]
#[command(name = "zedex-tape", version)]
enum Command {
    /// Build a self-starting tape from machine code
    Pack {
        /// Raw machine code
        #[arg(long, value_name = "FILE", alias = "binary")]
        code: PathBuf,
        /// Where the code is loaded, such as 32768 or 0x8000
        #[arg(long, alias = "load", value_parser = address)]
        address: u16,
        /// Where the code is entered [default: its address]
        #[arg(long, value_parser = address)]
        start: Option<u16>,
        /// A 6912-byte screen to show while it loads
        #[arg(long, value_name = "FILE")]
        screen: Option<PathBuf>,
        /// The name on the tape, up to 10 characters
        #[arg(long, default_value = "program")]
        name: String,
        /// The tape to write
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
        /// Replace the tape if it exists
        #[arg(short, long)]
        force: bool,
    },
}

fn address(text: &str) -> Result<u16, ParseIntError> {
    match text.strip_prefix("0x") {
        Some(digits) => u16::from_str_radix(digits, 16),
        None => text.parse(),
    }
}

fn run(command: Command) -> Result<(), Box<dyn Error>> {
    let Command::Pack {
        code,
        address,
        start,
        screen,
        name,
        output,
        force,
    } = command;
    let (code, screen) = (fs::read(code)?, screen.map(fs::read).transpose()?);
    let mut program = SelfStarting::new(&code, address);
    program.start = start.unwrap_or(address);
    program.screen = screen.as_deref().map(TryInto::try_into).transpose()?;
    program.name = &name;
    let tap = program.to_tap()?;
    let open = if force {
        fs::File::create
    } else {
        fs::File::create_new
    };
    Ok(open(output)?.write_all(&tap)?)
}

fn main() -> ExitCode {
    match run(Command::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
