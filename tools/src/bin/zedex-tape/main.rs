//! `zedex-tape`: takes tapes and disks apart and puts them back.

mod arguments;
mod check;
mod files;

use std::{io::ErrorKind, path::Path, process::ExitCode};

use zedex_core::tape::Format;
use zedex_tools::{
    Error, cli,
    output::{self, Existing, print},
    report::{self, harmless},
    signals,
    tape::{self, Cassette, Channel, SelfStarting, Source, basic, disk},
};

use crate::{
    arguments::{Command, Pack, Writing, disk_format},
    files::{LoadedTape, Medium},
};

/// What a shell reports for a program that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;
const DISK_AS_TAPE: &str = "a disk cannot be made into a tape";

fn main() -> ExitCode {
    signals::on_stop(|| output::discard_and_exit(INTERRUPTED));
    let outcome = match cli::parse() {
        Command::List { file, json } => list(&file, json),
        Command::Extract {
            file,
            output,
            force,
        } => extract(&file, &output, force.existing()),
        Command::Basic { file } => basic(&file),
        Command::Check { files } => return check::all(&files),
        Command::Convert {
            file,
            output,
            channel,
            writing,
        } => convert(&file, &output, channel, &writing),
        Command::Pack(arguments) if arguments.lacks_address() => {
            report::error("--code needs --address, unless it is Intel HEX named .ihx or .hex");
            return ExitCode::from(2);
        }
        Command::Pack(arguments) => pack(&arguments),
    };
    report::exit(outcome.map_err(|error| match error.io_kind() {
        Some(ErrorKind::AlreadyExists) => format!("{error}; --force replaces it").into(),
        _ => Box::<dyn std::error::Error>::from(error),
    }))
}

fn list(file: &Path, as_json: bool) -> Result<(), Error> {
    match Medium::open(file)? {
        Medium::Tape(loaded) => {
            let tape = loaded.tape_with_warning()?;
            print(|out| match as_json {
                true => tape::write_json(&tape, out),
                false => tape::write_table(&tape, out),
            })
        }
        Medium::Disk(loaded) => {
            let catalogue = loaded.catalogue()?;
            print(|out| match as_json {
                true => catalogue.write_json(out),
                false => catalogue.write_table(out),
            })
        }
    }
}

fn extract(file: &Path, folder: &Path, existing: Existing) -> Result<(), Error> {
    let paths = match Medium::open(file)? {
        Medium::Tape(loaded) => {
            loaded.tape_with_warning()?;
            tape::extract(&loaded.stored()?, folder, existing)?
        }
        Medium::Disk(loaded) => {
            let catalogue = loaded.catalogue()?;
            for damage in catalogue.damaged_files() {
                report::warning(Error::new(&loaded.path, damage));
            }
            disk::extract(&catalogue, &loaded.image, folder, existing)?
        }
    };
    let mut names = paths.iter().map(|path| harmless(path.display()));
    print(|out| names.try_for_each(|name| writeln!(out, "{name}")))
}

fn basic(file: &Path) -> Result<(), Error> {
    let (programs, path, what) = match Medium::open(file)? {
        Medium::Tape(loaded) => {
            let programs = tape::programs(&loaded.tape_with_warning()?).collect();
            (programs, loaded.path, "tape")
        }
        Medium::Disk(loaded) => (loaded.catalogue()?.programs(), loaded.path, "disk"),
    };
    if programs.is_empty() {
        report::warning(Error::new(path, format!("the {what} has no BASIC program")));
    }
    print(|out| {
        programs.iter().try_for_each(|program| {
            if programs.len() > 1 {
                let line = program.autostart.map(|line| format!(" LINE {line}"));
                writeln!(out, "# \"{}\"{}", program.name, line.unwrap_or_default())?;
            }
            out.write_all(basic::listing(&program.lines).as_bytes())
        })
    })
}

fn convert(
    file: &Path,
    output: &Path,
    channel: Option<Channel>,
    writing: &Writing,
) -> Result<(), Error> {
    let (existing, to_disk) = (writing.force.existing(), disk_format(output));
    if to_disk.is_none()
        && let Some(mut cassette) = Cassette::open(file)?
    {
        if let Some(channel) = channel {
            cassette = cassette.only(channel).map_err(|e| Error::new(file, e))?;
        }
        let source = Source::Cassette(Box::new(cassette));
        return files::write_converted(source, file, writing.target(output), output, existing);
    }
    let medium = Medium::open(file)?;
    if channel.is_some() {
        let what = to_disk.map_or("a plain WAV file", |_| "a tape as the output");
        return Err(Error::new(file, format!("--channel needs {what}")));
    }
    match (medium, to_disk) {
        (Medium::Tape(loaded), _) => write_tape(&loaded, output, writing),
        (Medium::Disk(loaded), Some(format)) => {
            let image = disk::convert(&loaded.disk, format);
            output::write(output, &image.map_err(|e| Error::new(file, e))?, existing)
        }
        (Medium::Disk(_), None) => Err(Error::new(file, DISK_AS_TAPE)),
    }
}

/// Writes a tape in the format that `output` is named as, which may be a disk's.
fn write_tape(loaded: &LoadedTape, output: &Path, writing: &Writing) -> Result<(), Error> {
    let existing = writing.force.existing();
    if let Some(format) = disk_format(output) {
        return files::write_as_disk(loaded, format, output, existing);
    }
    let (source, target) = (Source::Tape(loaded.tape()?), writing.target(output));
    files::write_converted(source, &loaded.path, target, output, existing)
}

fn pack(arguments: &Pack) -> Result<(), Error> {
    let (writing, output) = (&arguments.writing, &arguments.output);
    let (existing, to_disk) = (writing.force.existing(), disk_format(output));
    if let Some(folder) = &arguments.folder
        && disk::is_in_folder(folder)?
    {
        let format = to_disk.ok_or_else(|| Error::new(folder, DISK_AS_TAPE))?;
        return output::write(output, &disk::pack(folder, format)?, existing);
    }
    let (name, (bytes, format)) = match (&arguments.folder, &arguments.code) {
        (Some(folder), _) => (folder, tape::pack(folder)?),
        (_, Some(code)) => (code, (self_starting(code, arguments)?, Format::Tap)),
        _ => unreachable!("the command line has a folder or code"),
    };
    if to_disk.is_none() && writing.target(output).format() == Some(format) {
        return output::write(output, &bytes, existing);
    }
    write_tape(&LoadedTape::new(name, bytes)?, output, writing)
}

fn self_starting(path: &Path, arguments: &Pack) -> Result<Vec<u8>, Error> {
    let (address, code) = files::read_code(path, arguments.address)?;
    let screen = arguments
        .screen
        .as_ref()
        .map(tape::read_screen)
        .transpose()?;
    let mut program = SelfStarting::new(&code, address);
    program.start = arguments.start.unwrap_or(address);
    program.screen = screen.as_deref();
    program.name = arguments.name.as_deref().unwrap_or(program.name);
    program.to_tap().map_err(|cause| Error::new(path, cause))
}
