use crate::Setup;
use std::path::PathBuf;
use zedex_core::{Loading, Model, Stereo};

/// A [`Setup`] as flags.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Machine", about = None, long_about = None)]
pub struct MachineFlags {
    /// The model [default: the one that suits the file]
    #[arg(long, value_name = "16k|48k|128k")]
    model: Option<Model>,

    /// Replace the built-in ROM: 16384 bytes, or 32768 for a 128K
    #[arg(long, value_name = "FILE")]
    rom: Option<PathBuf>,

    /// "fast" leaves loading out; "real" plays it, with its stripes and noise [default: fast, unless the window's settings or a save state say otherwise]
    #[arg(long = "load", value_name = "fast|real")]
    loading: Option<Loading>,

    /// Put this tape in the deck without starting it, such as side B for a snapshot
    #[arg(long, value_name = "FILE")]
    tape: Option<PathBuf>,

    /// Add what the program SAVEs to the end of this TAP file
    #[arg(long, value_name = "FILE", value_parser = super::ending_in("tap"))]
    save_tape: Option<PathBuf>,

    /// The POK file that --cheat chooses from [default: FILE's name with .pok, or one in its zip]
    #[arg(long, value_name = "FILE")]
    pok: Option<PathBuf>,

    /// Make this cheat from the POK file once the game is in memory; may be repeated
    #[arg(long = "cheat", value_name = "NUMBER|NAME[=VALUE]")]
    cheats: Vec<String>,

    /// Where the AY's channels are heard [default: mono, or the window's setting]
    #[arg(long, value_name = "mono|abc|acb")]
    stereo: Option<Stereo>,

    /// An issue 2 keyboard, which some early games need; not on a 128K
    #[arg(long)]
    issue2: bool,

    /// A ULA whose display runs one T-state late
    #[arg(long)]
    late_timing: bool,

    /// No snow when the I register points into contended RAM
    #[arg(long)]
    no_snow: bool,

    /// Unplug the Kempston interface
    #[arg(long)]
    no_kempston: bool,
}

impl From<MachineFlags> for Setup {
    fn from(flags: MachineFlags) -> Self {
        Self {
            model: flags.model,
            rom: flags.rom,
            loading: flags.loading,
            tape: flags.tape,
            save_tape: flags.save_tape,
            pok: flags.pok,
            cheats: flags.cheats,
            stereo: flags.stereo,
            issue_2: flags.issue2,
            late_timing: flags.late_timing,
            no_snow: flags.no_snow,
            no_kempston: flags.no_kempston,
        }
    }
}
