//! `launch`: the program, its machine, its symbols and its sources.

use crate::{
    Adapter,
    arguments::{Arguments, Refusal, Reply},
    program::Program,
    sources::find_sources,
};
use clap::{Args, Command, FromArgMatches};
use serde_json::{Value as Json, json};
use std::{
    env,
    path::{Path, PathBuf},
    time::Instant,
};
use zedex_core::{kind::Kind, session::Session};
use zedex_debug::{
    Symbols,
    debugger::{Debugger, Motion},
};
use zedex_tools::{
    Error, Setup, builtin,
    cli::MachineFlags,
    file_name::has_extension,
    input::{self, Input},
    save_files::SaveFiles,
};

/// What is looked for beside the program. Of each list the first that is there is taken.
const SYMBOL_EXTENSIONS: [&[&str]; 2] = [
    &["noi", "sld", "sld.txt", "map", "sym", "skool", "ctl"],
    &["cdb"],
];

impl Adapter {
    pub(crate) fn launch(&mut self, arguments: Arguments, session: &mut Session) -> Reply {
        let folder = env::current_dir()?.join(arguments.text("cwd")?.unwrap_or_default());
        let path = match arguments.text("program")? {
            Some(name) if name.starts_with(builtin::PREFIX) => name.into(),
            Some(name) => folder.join(name),
            None => (self.usual_file.clone()).ok_or("\"program\" must name the file to run")?,
        };
        let setup = setup(arguments, &folder, &self.usual_setup)?;
        let input = setup.read(&path)?;
        let mut started = setup.open(Some(&input), &input.own_profile())?;
        started.finish_opening();

        let mut symbols = Symbols::for_machine(started.machine());
        let files = self.read_symbols(&mut symbols, arguments, &folder, &input)?;
        let mut roots = Vec::new();
        for root in arguments.one_or_list("sourceRoots") {
            roots.push(
                folder.join(
                    root.as_str()
                        .ok_or("\"sourceRoots\" must be a list of folders")?,
                ),
            );
        }
        let sources = find_sources(&symbols, &files, &roots, &folder);
        (input.notes.iter().chain(&input.warnings)).for_each(|line| self.connection.log(line));

        let ignores_breakpoints = arguments.flag("noDebug")?.unwrap_or(false);
        let stops_on_entry =
            arguments.flag("stopOnEntry")?.unwrap_or(false) && !ignores_breakpoints;
        let mut debugger = Debugger::new(symbols, matches!(input.kind, Kind::Tape | Kind::Disk));
        debugger.set_crashes(if ignores_breakpoints {
            &[]
        } else {
            &self.crashes
        });
        debugger.monitor().font = input.named_game().and_then(builtin::font);
        self.program = Some(Program {
            debugger,
            launched_with: arguments.0.clone(),
            first_motion: Some(if stops_on_entry {
                Motion::ToEntry
            } else {
                Motion::Continue
            }),
            ignores_breakpoints,
            folder,
            sources,
            save_files: SaveFiles::new(&setup, "\"saveTape\"", "\"saveDisk\""),
            frames: None,
            containers: Vec::new(),
            crash: None,
            lines_hit: Vec::new(),
        });
        *session = started;
        session.machine_mut().redraw();
        self.asks_at = self.asks_at.map(|_| Instant::now());
        self.place_breakpoints_anew(session);
        self.begin(session);
        Ok(json!({}))
    }

    /// Reads the files again, so that a new build is run.
    pub(crate) fn restart(&mut self, arguments: Arguments, session: &mut Session) -> Reply {
        let old = self.program()?.launched_with.clone();
        let new = Some(arguments.object("arguments")?).filter(|it| !it.0.is_null());
        self.launch(new.unwrap_or(Arguments(&old)), session)
    }

    /// Starts the program, once there is one and the client has set its breakpoints.
    pub(crate) fn begin(&mut self, session: &mut Session) {
        if let Some(program) = self.program.as_mut().filter(|_| self.is_configured)
            && let Some(motion) = program.first_motion.take()
        {
            program.debugger.resume(session, motion);
        }
    }

    /// Returns the files that were read.
    fn read_symbols(
        &mut self,
        symbols: &mut Symbols,
        arguments: Arguments,
        folder: &Path,
        input: &Input,
    ) -> Result<Vec<PathBuf>, Refusal> {
        let mut read = |path: &Path, bank| {
            let text = input::read_text(path)?;
            (symbols.read(&text, bank)).map_err(|cause| Error::new(path, cause))
        };
        let mut files = Vec::new();
        for given in arguments.one_or_list("symbols") {
            let (name, bank) = match given {
                Json::String(name) => (&**name, None),
                _ => {
                    let given = Arguments::of(given, "each of \"symbols\" that is no path")?;
                    (
                        given.needed("path", Arguments::text)?,
                        given.number("bank", 0..=u8::MAX)?,
                    )
                }
            };
            let path = folder.join(name);
            read(&path, bank)?;
            // sdcc's .cdb has the types, and its .noi the labels of assembler.
            let twins = [("cdb", "noi"), ("noi", "cdb")].into_iter();
            let twins = twins.filter(|it| has_extension(&path, it.0));
            for twin in twins
                .map(|it| path.with_extension(it.1))
                .filter(|it| it.is_file())
            {
                read(&twin, bank).unwrap_or_else(|fault| self.connection.log(fault));
            }
            files.push(path);
        }
        for extensions in SYMBOL_EXTENSIONS
            .iter()
            .filter(|_| arguments.0["symbols"].is_null())
        {
            let mut beside = extensions.iter().map(|it| input.path.with_extension(it));
            if let Some(path) = beside.find(|it| it.is_file()) {
                read(&path, None).unwrap_or_else(|fault| self.connection.log(fault));
                files.push(path);
            }
        }
        if let Some(game) = input.named_game().filter(|_| files.is_empty()) {
            symbols.read(game.symbols, None)?;
        }
        if symbols.files().is_empty() {
            self.connection.log("There are no source lines. Build with sdcc --debug, sjasmplus --sld or zcc -m -debug, and name the file as \"symbols\".");
        }
        Ok(files)
    }
}

/// The machine's options are its flags, so they are read as flags: `lateTiming` or `late_timing` is
/// `--late-timing`, and `"snow": false` is `--no-snow`. A client adds keys of its own, which are passed over.
fn setup(arguments: Arguments, folder: &Path, usual: &Setup) -> Result<Setup, Refusal> {
    let command = MachineFlags::augment_args(Command::new("launch")).no_binary_name(true);
    let plain = |name: &str| name.replace(['-', '_'], "").to_lowercase();
    let mut words = Vec::new();
    for key in arguments.0.as_object().into_iter().flat_map(|it| it.keys()) {
        let mut flags = command.get_arguments();
        let Some(flag) = flags.find(|it| plain(it.get_id().as_str()) == plain(key)) else {
            continue;
        };
        let long = flag.get_long().unwrap_or_default();
        let is_file = flag.get_value_names().is_some_and(|it| it[0] == "FILE");
        for value in arguments.one_or_list(key) {
            words.push(match value {
                Json::Bool(is_on) if *is_on == long.starts_with("no-") => continue,
                Json::Bool(_) => format!("--{long}"),
                Json::String(name) if is_file => {
                    format!("--{long}={}", folder.join(name).display())
                }
                Json::String(text) => format!("--{long}={text}"),
                other => format!("--{long}={other}"),
            });
        }
    }
    let flags =
        (command.try_get_matches_from(words)).and_then(|it| MachineFlags::from_arg_matches(&it));
    let first_line = |why: clap::Error| {
        why.to_string()
            .lines()
            .next()
            .unwrap_or_default()
            .replace("error: ", "")
    };
    let mut setup = Setup::from(flags.map_err(first_line)?);
    setup.options = setup.options.or(&usual.options);
    for (file, usual) in [
        (&mut setup.rom, &usual.rom),
        (&mut setup.dos_rom, &usual.dos_rom),
        (&mut setup.disk, &usual.disk),
        (&mut setup.save_disk, &usual.save_disk),
        (&mut setup.tape, &usual.tape),
        (&mut setup.save_tape, &usual.save_tape),
        (&mut setup.snapshot, &usual.snapshot),
        (&mut setup.pok, &usual.pok),
    ] {
        *file = file.take().or(usual.clone());
    }
    if setup.cheats.is_empty() {
        setup.cheats.clone_from(&usual.cheats);
    }
    setup.rom_folder.clone_from(&usual.rom_folder);
    Ok(setup)
}
