//! Debian's Fuse, as an oracle and as a peer.

use std::{fs, path::Path, process::Command};
use zedex_core::{Model, roms};

/// A command that runs Fuse unattended as `model`, with its settings and our ROMs in `folder`.
pub fn fuse(folder: &Path, model: Model) -> Command {
    for (name, rom) in ["0.rom", "1.rom"]
        .iter()
        .zip(roms::for_model(model).chunks(0x4000))
    {
        fs::write(folder.join(name), rom).expect("the folder is writable");
    }
    let mut command = Command::new("fuse-sdl");
    command
        .current_dir(folder)
        .envs([("HOME", folder), ("XDG_CONFIG_HOME", folder)])
        .envs([("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")])
        .args(["--machine", model.name().trim_end_matches('k')])
        .args("--rom-48 0.rom --rom-128-0 0.rom --rom-128-1 1.rom".split(' '))
        .args("--no-spectranet --no-speccyboot --no-autosave-settings".split(' '))
        .args("--no-statusbar --graphics-filter normal".split(' '));
    command
}
