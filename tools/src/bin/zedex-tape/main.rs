//! `zedex-tape`: takes tapes apart and puts them back.

mod arguments;
mod check;
mod files;

use std::{
    io::{self, BufWriter, ErrorKind, StdoutLock, Write},
    path::Path,
    process::ExitCode,
};

use zedex_core::tape::Format;
use zedex_tools::{
    Error, cli,
    output::{self, Existing},
    report::{self, harmless},
    tape::{self, Cassette, Channel, SelfStarting, Source, basic},
};

use crate::{
    arguments::{Command, Pack, Writing},
    files::Loaded,
};

fn main() -> ExitCode {
    output::discard_on_stop();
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

fn print(
    write: impl FnOnce(&mut BufWriter<StdoutLock<'_>>) -> io::Result<()>,
) -> Result<(), Error> {
    let mut out = BufWriter::new(io::stdout().lock());
    write(&mut out)
        .and_then(|()| out.flush())
        .map_err(|cause| Error::new("standard output", cause))
}

fn list(file: &Path, as_json: bool) -> Result<(), Error> {
    let loaded = Loaded::open(file)?;
    let tape = loaded.tape_with_warning()?;
    if as_json {
        print(|out| tape::write_json(&tape, out))
    } else {
        print(|out| tape::write_table(&tape, out))
    }
}

fn extract(file: &Path, folder: &Path, existing: Existing) -> Result<(), Error> {
    let loaded = Loaded::open(file)?;
    loaded.tape_with_warning()?;
    let paths = tape::extract(&loaded.stored()?, folder, existing)?;
    let mut names = paths.iter().map(|path| harmless(path.display()));
    print(|out| names.try_for_each(|name| writeln!(out, "{name}")))
}

fn basic(file: &Path) -> Result<(), Error> {
    let loaded = Loaded::open(file)?;
    let programs: Vec<_> = tape::programs(&loaded.tape_with_warning()?).collect();
    if programs.is_empty() {
        report::warning(Error::new(&loaded.path, "the tape has no BASIC program"));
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
    let (target, existing) = (writing.target(output), writing.force.existing());
    if let Some(mut cassette) = Cassette::open(file)? {
        if let Some(channel) = channel {
            cassette = cassette.only(channel).map_err(|e| Error::new(file, e))?;
        }
        let source = Source::Cassette(Box::new(cassette));
        return files::write_converted(source, file, target, output, existing);
    }
    let loaded = Loaded::open(file)?;
    if channel.is_some() {
        return Err(Error::new(file, "--channel needs a plain WAV file"));
    }
    let source = Source::Tape(loaded.tape()?);
    files::write_converted(source, &loaded.path, target, output, existing)
}

fn pack(arguments: &Pack) -> Result<(), Error> {
    let (writing, output) = (&arguments.writing, &arguments.output);
    let (target, existing) = (writing.target(output), writing.force.existing());
    let (name, (bytes, format)) = match (&arguments.folder, &arguments.code) {
        (Some(folder), _) => (folder, tape::pack(folder)?),
        (_, Some(code)) => (code, (self_starting(code, arguments)?, Format::Tap)),
        _ => unreachable!("the command line has a folder or code"),
    };
    if target.format() == Some(format) {
        return output::write(output, &bytes, existing);
    }
    let loaded = Loaded::new(name, bytes)?;
    files::write_converted(Source::Tape(loaded.tape()?), name, target, output, existing)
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
