//! Debian's Fuse, as an oracle and as a peer.

use crate::fixture;
use std::{fs, path::Path, process::Command};
use zedex_core::{Machine, Model, picture::Area};

/// A command that runs Fuse unattended as `model`, with its settings and our ROMs in `folder`.
pub fn fuse(folder: &Path, model: Model) -> Command {
    // Fuse starts a tape by itself only if its ROMs have their usual names.
    let names: &[&str] = match model {
        Model::Spectrum128 => &["128-0.rom", "128-1.rom"],
        Model::Plus2A | Model::Plus3 => {
            &["plus3-0.rom", "plus3-1.rom", "plus3-2.rom", "plus3-3.rom"]
        }
        Model::Pentagon | Model::Pentagon512 => {
            &["128p-0.rom", "128p-1.rom", "trdos.rom", "gluck.rom"]
        }
        _ => &["48.rom"],
    };
    let found = zedex_tools::roms::find();
    let machine = Machine::new(model, &found.for_model(model).expect("make roms")).unwrap();
    // Fuse's Pentagon 512 wants a fourth ROM, which a snapshot never runs.
    let dos = machine
        .dos_rom()
        .map(|rom| [&rom[..]; 2])
        .into_iter()
        .flatten();
    for (name, rom) in names.iter().zip(machine.rom().chunks(0x4000).chain(dos)) {
        fs::write(folder.join(name), rom).expect("the folder is writable");
    }
    let mut command = Command::new("fuse-sdl");
    command
        .current_dir(folder)
        .envs([("HOME", folder), ("XDG_CONFIG_HOME", folder)])
        .envs([("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")])
        .args(["--machine", model.name().trim_end_matches('k')])
        .args("--rom-48 48.rom --rom-128-0 128-0.rom --rom-128-1 128-1.rom".split(' '))
        .args("--no-spectranet --no-speccyboot --no-autosave-settings".split(' '))
        .args("--no-statusbar --graphics-filter normal".split(' '));
    command
}

/// Runs Fuse for `frames` in `folder`, and gives the `last` of its pictures of [`Area::NORMAL`].
pub fn fuse_pictures(
    folder: &Path,
    model: Model,
    arguments: &[&str],
    frames: usize,
    last: usize,
) -> Vec<Vec<u8>> {
    let shim = folder.join("pictures.so");
    let built = Command::new("cc")
        .args("-O2 -Wall -Wextra -Werror -shared -fPIC -o".split(' '))
        .args([&shim, &fixture("fuse-pictures.c")])
        .status();
    assert!(built.unwrap().success());
    let output = fuse(folder, model)
        .env("LD_PRELOAD", shim)
        .envs([("FRAMES", frames.to_string()), ("LAST", last.to_string())])
        .args(["--no-sound", "--speed", "10000", "--kempston"])
        .args(arguments)
        .output()
        .unwrap();
    let length = Area::NORMAL.width * Area::NORMAL.height;
    let pixels = Vec::from_iter(output.stdout.as_chunks().0.iter().map(palette_index));
    let pictures = pixels[pixels.len() - last * length..].chunks(length);
    pictures.map(<[u8]>::to_vec).collect()
}

/// Fuse has one black where we have two.
pub fn as_fuse_shows(picture: Vec<u8>) -> Vec<u8> {
    let merge = |index| if index == 8 { 0 } else { index };
    picture.into_iter().map(merge).collect()
}

/// From RGB 565.
fn palette_index(pixel: &[u8; 2]) -> u8 {
    let pixel = u16::from_ne_bytes(*pixel);
    let [red, green, blue] = [pixel >> 11, pixel >> 6 & 31, pixel & 31];
    let bits = [blue > 0, red > 0, green > 0, red.max(green).max(blue) == 31];
    bits.into_iter()
        .rfold(0, |index, bit| index << 1 | u8::from(bit))
}
