//! Makes a [`Player`] of any kind of file.

use super::{Cheats, GAME_CHUNK, Player, Setup, save_tape};
use crate::{
    Error,
    input::{self, Input},
};
use zedex_core::{
    Machine,
    kind::Kind,
    launch,
    snapshot::Snapshot,
    state::{State, StateError, TAPE_CHUNK},
};

impl Player {
    /// A machine at frame 0 of `input`, or at power-on without one.
    pub fn start(input: Option<&Input>, setup: &Setup) -> Result<Self, Error> {
        setup
            .save_tape
            .as_deref()
            .map(save_tape::check)
            .transpose()?;
        if let Some(side_b) = &setup.tape
            && input.is_some_and(|input| input.kind == Kind::Tape)
        {
            return Err(Error::new(
                side_b,
                "the deck is busy with the tape that is being started; save a state once that has loaded, and start the state with this tape",
            ));
        }
        let other_tape = setup
            .tape
            .as_ref()
            .map(|path| input::open_as(path, Kind::Tape))
            .transpose()?;
        let cheats = Cheats::chosen(setup, input)?;
        let mut player = match input {
            None => Self::of(setup.switch_on(None)?),
            Some(input) => match input.kind {
                Kind::Tape => Self::of_tape(input, setup)?,
                Kind::Snapshot => Self::of_snapshot(input, setup)?,
                Kind::Screen => Self::of_screen(input, setup)?,
                Kind::Recording => Self::of_recording(input, setup)?,
                Kind::State => Self::of_state(input, setup)?,
                kind => {
                    return Err(
                        input.error(format!("this is {kind}, which cannot be run by itself"))
                    );
                }
            },
        };
        if let Some(tape) = other_tape {
            tape.report();
            player.insert_tape(&tape)?;
        }
        player.set_save_tape(setup.save_tape.clone());
        let machine = &mut player.machine;
        machine.set_hardware(setup.applied_to(machine.hardware()));
        machine.set_loading(setup.loading.unwrap_or(machine.loading()));
        let mut sound = machine.sound();
        sound.stereo = setup.stereo.unwrap_or_default();
        machine.set_sound(sound);
        player.cheats = cheats;
        if let Some(cheats) = &mut player.cheats
            && input.is_some_and(|input| input.kind != Kind::Tape)
        {
            cheats.make_now(machine);
        }
        Ok(player)
    }

    pub(super) fn of(machine: Box<Machine>) -> Self {
        Self {
            machine,
            tape: [].into(),
            game: None,
            save_tape: None,
            replay: None,
            cheats: None,
        }
    }

    fn of_tape(input: &Input, setup: &Setup) -> Result<Self, Error> {
        let (tape, loading) = (input.bytes.as_slice(), setup.loading.unwrap_or_default());
        let machine = if setup.rom.is_none() {
            let name = input.path.file_name().unwrap_or_default().to_string_lossy();
            let mut preferences = launch::Preferences::default();
            preferences.model = setup.model;
            preferences.hardware = setup.applied_to(preferences.hardware);
            preferences.loading = loading;
            launch::start_tape(tape, &name, &preferences)
        } else {
            let mut machine = setup.switch_on(None)?;
            machine.set_loading(loading);
            machine.autostart(tape);
            launch::skip_to_frame_zero(&mut machine, tape);
            machine
        };
        Ok(Self {
            tape: tape.into(),
            game: input.game,
            ..Self::of(machine)
        })
    }

    fn of_snapshot(input: &Input, setup: &Setup) -> Result<Self, Error> {
        let extension = input.path.extension().unwrap_or_default().to_string_lossy();
        let snapshot =
            Snapshot::parse_named(&input.bytes, &extension).map_err(|cause| input.error(cause))?;
        let mut machine = setup.switch_on(Some(snapshot.model))?;
        machine
            .load_snapshot(&snapshot)
            .map_err(|cause| input.error(cause))?;
        Ok(Self::of(machine))
    }

    fn of_screen(input: &Input, setup: &Setup) -> Result<Self, Error> {
        let mut machine = setup.switch_on(None)?;
        let screen = input.bytes.as_slice().try_into();
        machine.show_screen(screen.map_err(|cause| input.error(cause))?);
        Ok(Self::of(machine))
    }

    fn of_state(input: &Input, setup: &Setup) -> Result<Self, Error> {
        let state = State::parse(&input.bytes).map_err(|cause| input.error(cause))?;
        if let Some(model) = setup.model.filter(|&model| model != state.model()) {
            return Err(input.error(format!(
                "the save state is of a {} and cannot run on a {model}",
                state.model()
            )));
        }
        let mut machine = setup.switch_on(Some(state.model()))?;
        machine.load_state(&state).map_err(|cause| match cause {
            StateError::OtherRom => input.error(format!(
                "{cause}, whose SHA-1 is {}",
                hex::encode(state.rom_sha1())
            )),
            _ => input.error(cause),
        })?;
        let game = state
            .chunk(GAME_CHUNK)
            .and_then(|name| zedex_games::find(str::from_utf8(name).ok()?));
        Ok(Self {
            tape: state.chunk(TAPE_CHUNK).unwrap_or_default().into(),
            game,
            ..Self::of(machine)
        })
    }
}
