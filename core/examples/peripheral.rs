//! Plugs in a device of its own, a paper-tape reader and punch, and has BASIC copy through it.
//!
//! `cargo run --release -p zedex-core --features roms --example peripheral`

use std::{error::Error, str::Bytes};
use zedex_core::{Host, Machine, Model, roms, typing::Typist};

/// Only the low byte is decoded. No device of the Spectrum's own answers to it.
const PORT: u8 = 251;
const PROGRAM: &str = "FOR i=1 TO 8: OUT 251,IN 251-32: NEXT i\n";

struct PaperTape {
    reader: Bytes<'static>,
    punched: Vec<(u64, char)>,
}

impl Host for PaperTape {
    fn port_in(&mut self, port: u16, value: u8, _now: u64) -> u8 {
        match port as u8 {
            PORT => self.reader.next().unwrap_or(0),
            _ => value,
        }
    }

    fn port_out(&mut self, port: u16, value: u8, now: u64) {
        if port as u8 == PORT {
            self.punched.push((now, value.into()));
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut machine = Machine::new(Model::Spectrum48, roms::for_model(Model::Spectrum48))?;
    let mut device = PaperTape {
        reader: "spectrum".bytes(),
        punched: Vec::new(),
    };
    let mut typist = Typist::new(PROGRAM)?;
    while let Some(keys) = typist.next_keys(&machine) {
        machine.set_keys(keys);
        machine.run_frame(&mut device);
    }
    (0..50).for_each(|_| machine.run_frame(&mut device));

    for (t_states, character) in device.punched {
        println!("{character} at T-state {t_states}");
    }
    Ok(())
}
