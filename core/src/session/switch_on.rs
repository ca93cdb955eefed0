//! Switches a machine on with the right ROMs and hardware, and gives it a file.

use super::{
    Roms,
    file::{extension, file_name},
};
use crate::{
    Machine, Model,
    kind::{Kind, KindError},
    launch::{self, Launch, OpenError, Preferences},
    snapshot::Snapshot,
    state::{State, TAPE_CHUNK},
};
use alloc::boxed::Box;

/// A machine that has been given a file.
pub(super) struct Started<'a> {
    pub machine: Box<Machine>,
    pub tape: &'a [u8],
    /// The loading that is still to be done. Its machine then takes the place of this one.
    pub launch: Option<Launch>,
}

/// Starts a tape, snapshot, screen, save state or machine code. A tape must have been expanded.
pub(super) fn start<'a>(
    kind: Kind,
    bytes: &'a [u8],
    name: &str,
    preferences: &Preferences,
    roms: &Roms,
) -> Result<Started<'a>, OpenError> {
    let (mut tape, mut launch) = (&[][..], None);
    let machine = match (kind, bytes.split_first_chunk()) {
        (Kind::Tape, _) => {
            let machine = switch_on(preferences, None, roms)?;
            tape = bytes;
            launch = Some(match roms.own {
                #[cfg(feature = "roms")]
                None => Launch::with_roms(tape, file_name(name), preferences, roms)?,
                _ => Launch::on(machine.clone(), tape, preferences)?,
            });
            machine
        }
        (Kind::Snapshot, _) => {
            let snapshot = Snapshot::parse_named(bytes, &extension(name));
            let mut snapshot = snapshot.map_err(KindError::Snapshot)?;
            snapshot.issue_2 |= preferences.hardware.issue_2;
            snapshot.late_timing |= preferences.hardware.late_timing;
            let mut machine = switch_on_for(&snapshot, preferences, roms)?;
            machine.load_snapshot(&snapshot)?;
            machine
        }
        (Kind::Hex | Kind::Binary, _) => {
            let code = preferences.origin.read(kind, bytes)?;
            let has_banks = preferences.start.usr0 || code.bytes().any(|(bank, ..)| bank.is_some());
            let mut machine =
                switch_on(preferences, has_banks.then_some(Model::Spectrum128), roms)?;
            launch::code::enter(&mut machine, &code, preferences.origin.start)?;
            machine
        }
        (Kind::Screen, Some((screen, palette))) => {
            let mut machine = switch_on(preferences, None, roms)?;
            machine.show_screen(screen);
            if let Some(entries) = palette.first_chunk() {
                machine.set_palette(entries);
            }
            machine
        }
        (Kind::State, _) => {
            let state = State::parse(bytes)?;
            if let Some(model) = preferences.model.filter(|&model| model != state.model()) {
                return Err(OpenError::StateModel(state.model(), model));
            }
            let rom = match roms.own {
                Some(_) => roms.for_model(state.model())?,
                None => roms.for_state(&state)?,
            };
            let mut machine = switch_on_with(preferences, state.model(), &rom, roms)?;
            machine.load_state(&state)?;
            tape = state.chunk(TAPE_CHUNK).unwrap_or_default();
            machine
        }
        _ => return Err(OpenError::NotAProgram(kind)),
    };
    Ok(Started {
        machine,
        tape,
        launch,
    })
}

/// A machine at power-on. `own` is the model of the file that is to be run, if it has one.
pub(super) fn switch_on(
    preferences: &Preferences,
    own: Option<Model>,
    roms: &Roms,
) -> Result<Box<Machine>, OpenError> {
    let length = roms.own.as_ref().map(|rom| rom.bytes.len());
    let mut larger = [Model::Spectrum128, Model::Plus3].into_iter();
    let fitting = larger.find(|model| Some(model.rom_len()) == length);
    let model = preferences.model.or(own).or(fitting).unwrap_or_default();
    switch_on_with(preferences, model, &roms.for_model(model)?, roms)
}

pub(super) fn switch_on_with(
    preferences: &Preferences,
    model: Model,
    rom: &[u8],
    roms: &Roms,
) -> Result<Box<Machine>, OpenError> {
    let mut machine = Box::new(Machine::off());
    machine.power_on(model, rom)?;
    roms.fit_dos(&mut machine, None);
    machine.set_hardware(preferences.hardware_with_add_ons());
    machine.set_loading(preferences.loading);
    Ok(machine)
}

/// A machine at power-on that is ready for `snapshot`, with the ROMs that it brings.
pub(super) fn switch_on_for(
    snapshot: &Snapshot<'_>,
    preferences: &Preferences,
    roms: &Roms,
) -> Result<Box<Machine>, OpenError> {
    let model = preferences.model.unwrap_or(snapshot.model);
    let rom = roms.for_snapshot(snapshot, model)?;
    let mut machine = switch_on_with(preferences, model, &rom, roms)?;
    roms.fit_dos(&mut machine, Some(snapshot));
    Ok(machine)
}

/// Starts afresh as `model`, with the host's choices as they are. Returns whether `rom` fits it.
pub(super) fn change_model(machine: &mut Machine, model: Model, rom: &[u8]) -> bool {
    let (hardware, loading, sound) = (machine.hardware(), machine.loading(), machine.sound());
    let outcome = machine.power_on(model, rom);
    machine.set_hardware(hardware);
    machine.set_loading(loading);
    machine.set_sound(sound);
    outcome.is_ok()
}
