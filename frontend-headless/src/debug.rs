//! `debug`: an editor's debugger, with no window.

use zedex_debug_adapter::Adapter;
use zedex_tools::cli::MachineFlags;

/// The command line of `debug`.
#[derive(Clone, Debug, clap::Args)]
#[command(after_help = "An editor starts this, and names the program in its launch request.")]
pub struct Options {
    #[command(flatten)]
    machine: MachineFlags,
}

/// Serves the editor until it leaves.
pub fn run(options: Options) {
    Adapter::new(None, options.machine.into()).serve_without_window();
}
