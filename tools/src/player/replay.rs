//! Plays an RZX recording: its counts end the frames, and its bytes answer the ports.

use super::{Answer, Player, Setup};
use crate::{Error, input::Input};
use std::{iter, path::PathBuf, sync::Arc};
use zedex_core::{
    Host, Loading, Machine, Probe, Stop, Until,
    rzx::{Frame, Position, Recording},
};

/// The interrupt lasts some 32 T-states, and can be taken late or twice in that time. A recording
/// has a short frame for that, which is no frame of the picture.
const SHORT_FRAME_FETCHES: u16 = 16;
/// Begins `LD A,I` and `LD A,R`, whose flags depend on whether an interrupt comes next.
const EXTENDED_PREFIX: u8 = 0xED;

#[derive(Debug)]
struct Source {
    recording: Recording,
    path: PathBuf,
    /// For when the recording changes model.
    setup: Setup,
}

#[derive(Clone, Debug)]
pub struct Replay {
    source: Arc<Source>,
    /// Just before the frame that is running or comes next.
    position: Position,
    /// The count of opcode fetches at which the running frame ends.
    end: Option<u64>,
    reads_made: usize,
    frames_left: usize,
}

impl Player {
    /// How many more frames of a recording there are to run; `None` if this is not a recording.
    /// At 0 the machine is left to run on by itself.
    pub fn replay_frames_left(&self) -> Option<usize> {
        self.replay.as_ref().map(|replay| replay.frames_left)
    }

    /// Ends a recording here, and leaves the machine to its keys.
    pub fn stop_replay(&mut self) {
        if let Some(replay) = &mut self.replay {
            replay.frames_left = 0;
        }
    }

    pub(super) fn of_recording(input: &Input, setup: &Setup) -> Result<Self, Error> {
        let recording = Recording::parse(&input.bytes).map_err(|cause| input.error(cause))?;
        let mut position = Position::default();
        let frames = iter::from_fn(|| recording.next_frame(&mut position));
        let frames_left = frames.filter(|frame| !is_short(frame)).count();
        let source = Arc::new(Source {
            recording,
            path: input.path.clone(),
            setup: setup.clone(),
        });
        let first = source.recording.next_frame(&mut Position::default());
        let model = first.and_then(|frame| Some(frame.snapshot()?.model));
        let mut player = Self::of(setup.switch_on(model)?);
        let mut replay = Replay {
            source,
            position: Position::default(),
            end: None,
            reads_made: 0,
            frames_left,
        };
        replay.begin_frame(&mut player.machine)?;
        player.replay = Some(replay);
        Ok(player)
    }
}

impl Replay {
    pub fn is_playing(&self) -> bool {
        self.frames_left > 0
    }

    /// [`Player::run`] for a player from which this has been taken out. An error ends the replay.
    pub fn run(
        &mut self,
        player: &mut Player,
        until: Until,
        host: &mut dyn Host,
        probe: &mut impl Probe,
        answer: Answer,
    ) -> Result<Stop, Error> {
        // Taking a short cut through the ROM's tape routines would leave out fetches.
        let loading = player.machine.loading();
        player.machine.set_loading(Loading::Real);
        let outcome = loop {
            let is_early = |t_states| player.machine.t_states() < t_states;
            if matches!(until, Until::TStates(t_states) if !is_early(t_states)) {
                break Ok(Stop::Reached);
            }
            let is_stepping = matches!(until, Until::Step | Until::TStates(_));
            match self.advance(player, is_stepping, host, probe, answer) {
                Ok(Stop::Reached) if until != Until::Step => {}
                outcome => break outcome,
            }
        };
        player.machine.set_loading(loading);
        outcome.inspect_err(|_| self.frames_left = 0)
    }

    /// Runs one instruction, or to the end of one of the recording's frames.
    fn advance(
        &mut self,
        player: &mut Player,
        is_stepping: bool,
        host: &mut dyn Host,
        probe: &mut impl Probe,
        answer: Answer,
    ) -> Result<Stop, Error> {
        let end = match self.end {
            Some(end) => end,
            None => self.begin_frame(&mut player.machine)?,
        };
        let source = Arc::clone(&self.source);
        let mut after = self.position;
        let frame = source.recording.next_frame(&mut after);
        let reads = frame.map_or(&[][..], |frame| frame.reads);
        let ends_picture = frame.is_none_or(|frame| !is_short(&frame));

        let fetches = player.machine.opcode_fetches();
        let is_extended = player.machine.peek(player.machine.registers().pc) == EXTENDED_PREFIX;
        let is_last_step = !is_stepping || fetches + 1 + u64::from(is_extended) >= end;
        let until = match is_last_step {
            false => Until::FetchesWithin(fetches + 1),
            true if ends_picture => Until::Fetches(end),
            true => Until::Retrigger(end),
        };
        let stop = player.run_machine(until, host, probe, &mut |value| {
            self.reads_made += 1;
            answer(reads.get(self.reads_made - 1).copied().unwrap_or(value))
        })?;
        if stop == Stop::Probe || !is_last_step {
            return Ok(stop);
        }

        if self.reads_made != reads.len() {
            let (frame, made, recorded) = (self.position.frame(), self.reads_made, reads.len());
            return Err(Error::new(
                &source.path,
                format!(
                    "the replay is out of step at frame {frame}, with {made} port reads for \
                     {recorded} recorded; it may need another ROM or model"
                ),
            ));
        }
        (self.position, self.end) = (after, None);
        self.frames_left -= usize::from(ends_picture);
        Ok(stop)
    }

    /// Loads the frame's snapshot and settles whether it begins with an interrupt. Returns its end.
    fn begin_frame(&mut self, machine: &mut Machine) -> Result<u64, Error> {
        let recording = &self.source.recording;
        let Some(frame) = recording.next_frame(&mut { self.position }) else {
            return Ok(0);
        };
        let is_first = self.position.frame() == 0;
        let holds_interrupt_off = if let Some(mut snapshot) = frame.snapshot() {
            let setup = &self.source.setup;
            if setup.model.is_none() && snapshot.model != machine.model() {
                let sound = machine.sound();
                *machine = *setup.switch_on(Some(snapshot.model))?;
                machine.set_sound(sound);
                machine.set_loading(Loading::Real);
            }
            snapshot.frame_t_state = frame.t_state.unwrap_or(snapshot.frame_t_state);
            let loaded = machine.load_snapshot(&snapshot);
            loaded.map_err(|cause| Error::new(&self.source.path, cause))?;
            // Fuse takes its periodic snapshots at the end of a frame, with the interrupt still to come.
            let is_interrupt_due = snapshot.frame_t_state >= snapshot.model.frame_t_states();
            is_first || !is_interrupt_due || snapshot.registers.interrupt_deferred
        } else {
            // Most emulators end a frame only where they interrupt it, even straight after EI. Fuse
            // ends it on time, and has a short frame follow if the interrupt is then taken late.
            machine.registers().interrupt_deferred
                && (is_short(&frame) || recording.creator() == "Fuse")
        };
        let mut registers = machine.registers();
        registers.interrupt_deferred = holds_interrupt_off;
        machine.set_registers(registers);

        let end = machine.opcode_fetches() + u64::from(frame.fetches);
        (self.end, self.reads_made) = (Some(end), 0);
        Ok(end)
    }
}

fn is_short(frame: &Frame) -> bool {
    frame.fetches <= SHORT_FRAME_FETCHES && !frame.has_snapshot()
}
