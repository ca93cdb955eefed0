//! Runs a tape for ten seconds, and keeps the last picture and all the sound.
//!
//! `cargo run --release -p zedex-core --features roms --example minimal games/demo/demo.tap`

use std::{env, error::Error, fs};
use zedex_core::{Host, Machine, Model, picture, roms};

struct Recorder {
    tape: Vec<u8>,
    pixels: Vec<u8>,
    sound: Vec<u8>,
}

impl Host for Recorder {
    fn tape(&self) -> &[u8] {
        &self.tape
    }

    fn scanline(&mut self, y: usize, palette_indices: &[u8]) {
        picture::Area::NORMAL.copy_line(y, palette_indices, &mut self.pixels);
    }

    fn audio(&mut self, stereo: &[[i16; 2]]) {
        let samples = stereo.as_flattened().iter();
        self.sound.extend(samples.flat_map(|it| it.to_le_bytes()));
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let tape = fs::read(env::args_os().nth(1).ok_or("name a tape")?)?;
    zedex_core::tape::Tape::new(&tape)?;
    let mut machine = Machine::new(Model::Spectrum48, roms::for_model(Model::Spectrum48))?;
    machine.autostart(&tape);

    let (pixels, sound) = (vec![0; 320 * 240], Vec::new());
    let mut host = Recorder {
        tape,
        pixels,
        sound,
    };
    (0..500).for_each(|_| machine.run_frame(&mut host));

    let mut ppm = b"P6 320 240 255\n".to_vec();
    ppm.extend(
        host.pixels
            .iter()
            .flat_map(|&it| picture::PALETTE[usize::from(it)]),
    );
    fs::write("picture.ppm", ppm)?;
    Ok(fs::write("sound.s16", host.sound)?)
}
