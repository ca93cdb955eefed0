use crate::Setup;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, error::Error};
use std::path::PathBuf;
use zedex_core::session::{Options, Switch, Values};

/// A [`Setup`] as flags.
#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Machine", about = None, long_about = None)]
pub struct MachineFlags {
    #[command(flatten)]
    switches: Switches,

    /// Replace the built-in ROM: 16384 bytes, or 32768 for a 128K
    #[arg(long, value_name = "FILE")]
    rom: Option<PathBuf>,

    /// A TR-DOS ROM of 16384 bytes for the Pentagon [default: one that is found with the other ROMs, or else Zedex's own DOS]
    #[arg(long, value_name = "FILE")]
    dos_rom: Option<PathBuf>,

    /// Put this disk in the drive without starting it, such as a game's disk for a snapshot
    #[arg(long, value_name = "FILE")]
    disk: Option<PathBuf>,

    /// If the program changes the disk, write a copy to this .dsk, .trd, .scl or .fdi file
    #[arg(long, value_name = "FILE")]
    save_disk: Option<PathBuf>,

    /// Put this tape in the deck without starting it, such as side B for a snapshot
    #[arg(long, value_name = "FILE")]
    tape: Option<PathBuf>,

    /// The snapshot of an RZX recording that does not hold its own [default: the one that it names, beside it]
    #[arg(long, value_name = "FILE")]
    snapshot: Option<PathBuf>,

    /// Add what the program SAVEs to the end of this TAP file
    #[arg(long, value_name = "FILE", value_parser = super::ending_in("tap"))]
    save_tape: Option<PathBuf>,

    /// The POK file that --cheat chooses from [default: FILE's name with .pok, or one in its zip]
    #[arg(long, value_name = "FILE")]
    pok: Option<PathBuf>,

    /// Make this cheat from the POK file, or pokes such as 35136,0, once the game is in memory; may be repeated
    #[arg(long = "cheat", value_name = "NUMBER|NAME[=VALUE]")]
    cheats: Vec<String>,
}

impl From<MachineFlags> for Setup {
    fn from(flags: MachineFlags) -> Self {
        Self {
            options: flags.switches.0,
            rom: flags.rom,
            rom_folder: None,
            dos_rom: flags.dos_rom,
            disk: flags.disk,
            save_disk: flags.save_disk,
            disk_changes: Vec::new(),
            tape: flags.tape,
            snapshot: flags.snapshot,
            save_tape: flags.save_tape,
            pok: flags.pok,
            cheats: flags.cheats,
        }
    }
}

/// Takes `--save-tape` and `--save-disk` away from a command that keeps nothing that a program saves.
pub fn refuse_saving(flag: Arg) -> Arg {
    if !matches!(flag.get_id().as_str(), "save_tape" | "save_disk") {
        return flag;
    }
    let refusal = "this command keeps nothing that a program saves; use capture";
    (flag.hide(true)).value_parser(move |_: &str| Err::<PathBuf, _>(refusal))
}

/// A flag for each of the core's switches.
#[derive(Clone, Debug)]
struct Switches(Options);

fn flag(switch: &'static Switch) -> Arg {
    let long = switch.name.replace('_', "-");
    let check = |text: &str| (switch.set(&mut Options::default(), text)).map(|()| text.to_owned());
    let flag = Arg::new(switch.name).help(switch.help).value_parser(check);
    match switch.values {
        Values::Flag(default) => flag
            .long(format!("{}{long}", if default { "no-" } else { "" }))
            .action(ArgAction::Set)
            .num_args(0)
            .default_missing_value((!default).to_string()),
        Values::Choice(names) => flag.long(long).value_name(names().join("|")),
        _ => flag.long(long).value_name("N"),
    }
}

impl Args for Switches {
    fn augment_args(command: Command) -> Command {
        command.args(Switch::ALL.iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Switches {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        let mut switches = Self(Options::default());
        switches.update_from_arg_matches(matches).map(|()| switches)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        for switch in Switch::ALL {
            if let Some(value) = matches.get_one::<String>(switch.name) {
                // It has been checked.
                switch.set(&mut self.0, value).ok();
            }
        }
        Ok(())
    }
}
