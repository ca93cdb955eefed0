//! Plays an RZX recording: its counts end the frames, and its bytes answer the ports.

use super::{File, FileError, Roms, Session, run::PortFilter, switch_on::change_model};
use crate::{
    Host, Loading, Machine, Probe, Stop, Until,
    rzx::{Frame, Position, Recording, RzxError},
    snapshot::Snapshot,
};
use alloc::{format, string::String, sync::Arc};
use core::iter;

/// The interrupt lasts some 32 T-states, and can be taken late or twice in that time. A recording
/// has a short frame for that, which is no frame of the picture.
const SHORT_FRAME_FETCHES: u16 = 16;
/// Begins `LD A,I` and `LD A,R`, whose flags depend on whether an interrupt comes next.
const EXTENDED_PREFIX: u8 = 0xED;

#[derive(Debug)]
struct Source {
    recording: Recording,
    name: String,
    /// Whether the machine becomes the model of each snapshot, with its ROM.
    follows_model: bool,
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

impl Session {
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

    /// Whether a recording has frames still to run.
    pub fn is_replaying(&self) -> bool {
        self.replay.as_ref().is_some_and(Replay::is_playing)
    }
}

impl Replay {
    pub fn of(file: &File, follows_model: bool) -> Result<Self, FileError> {
        let recording = match &file.snapshot {
            Some(snapshot) => Recording::parse_with(&file.bytes, snapshot),
            None => Recording::parse(&file.bytes),
        };
        let recording = recording.map_err(|cause| match cause {
            RzxError::ExternalSnapshot { .. } | RzxError::NoSnapshot { .. } => {
                file.error(format!("{cause}; put the snapshot beside it"))
            }
            _ => file.error(cause),
        })?;
        Ok(Self {
            frames_left: frames(&recording).filter(|it| !is_short(it)).count(),
            source: Arc::new(Source {
                recording,
                name: file.name.clone(),
                follows_model,
            }),
            position: Position::default(),
            end: None,
            reads_made: 0,
        })
    }

    pub fn snapshots(&self) -> impl Iterator<Item = Snapshot<'_>> {
        frames(&self.source.recording).filter_map(|frame| frame.snapshot())
    }

    pub fn is_playing(&self) -> bool {
        self.frames_left > 0
    }

    /// [`Session::run`] for a session from which this has been taken out. An error ends the replay.
    pub fn run(
        &mut self,
        session: &mut Session,
        until: Until,
        host: &mut dyn Host,
        probe: &mut impl Probe,
        mut filter: PortFilter,
    ) -> Result<Stop, FileError> {
        // Taking a short cut through the ROM's tape routines would leave out fetches.
        let loading = session.machine.loading();
        session.machine.set_loading(Loading::Real);
        let outcome = loop {
            let is_early = |t_states| session.machine.t_states() < t_states;
            if matches!(until, Until::TStates(t_states) if !is_early(t_states)) {
                break Ok(Stop::Reached);
            }
            let is_stepping = matches!(until, Until::Step | Until::TStates(_));
            match self.advance(session, is_stepping, host, probe, filter.as_deref_mut()) {
                Ok(Stop::Reached) if until != Until::Step => {}
                outcome => break outcome,
            }
        };
        session.machine.set_loading(loading);
        outcome.inspect_err(|_| self.frames_left = 0)
    }

    /// Runs one instruction, or to the end of one of the recording's frames.
    fn advance(
        &mut self,
        session: &mut Session,
        is_stepping: bool,
        host: &mut dyn Host,
        probe: &mut impl Probe,
        mut filter: PortFilter,
    ) -> Result<Stop, FileError> {
        let end = match self.end {
            Some(end) => end,
            None => self.begin_frame(&mut session.machine, &session.roms)?,
        };
        let source = Arc::clone(&self.source);
        let mut after = self.position;
        let frame = source.recording.next_frame(&mut after);
        let reads = frame.map_or(&[][..], |frame| frame.reads);
        let ends_picture = frame.is_none_or(|frame| !is_short(&frame));

        let fetches = session.machine.opcode_fetches();
        let is_extended = session.machine.peek(session.machine.registers().pc) == EXTENDED_PREFIX;
        let is_last_step = !is_stepping || fetches + 1 + u64::from(is_extended) >= end;
        let until = match is_last_step {
            false => Until::FetchesWithin(fetches + 1),
            true if ends_picture => Until::Fetches(end),
            true => Until::Retrigger(end),
        };
        let mut answer = |value| {
            self.reads_made += 1;
            let value = reads.get(self.reads_made - 1).copied().unwrap_or(value);
            filter.as_mut().map_or(value, |filter| filter(value))
        };
        let stop = session.run_machine(until, host, probe, Some(&mut answer));
        if stop == Stop::Probe || !is_last_step {
            return Ok(stop);
        }

        if self.reads_made != reads.len() {
            let (frame, made, recorded) = (self.position.frame(), self.reads_made, reads.len());
            return Err(FileError::new(
                &source.name,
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
    pub fn begin_frame(&mut self, machine: &mut Machine, roms: &Roms) -> Result<u64, FileError> {
        let recording = &self.source.recording;
        let Some(frame) = recording.next_frame(&mut { self.position }) else {
            return Ok(0);
        };
        let is_first = self.position.frame() == 0;
        let holds_interrupt_off = if let Some(mut snapshot) = frame.snapshot() {
            if self.source.follows_model {
                let rom = roms.for_snapshot(&snapshot, snapshot.model);
                let rom = rom.map_err(|it| FileError::new(&self.source.name, roms.explain(it)))?;
                if snapshot.model != machine.model() || *rom != *machine.rom() {
                    change_model(machine, snapshot.model, &rom);
                }
            }
            roms.fit_dos(machine, Some(&snapshot));
            snapshot.frame_t_state = frame.t_state.unwrap_or(snapshot.frame_t_state);
            let loaded = machine.load_snapshot(&snapshot);
            loaded.map_err(|cause| FileError::new(&self.source.name, cause))?;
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

fn frames(recording: &Recording) -> impl Iterator<Item = Frame<'_>> {
    let mut position = Position::default();
    iter::from_fn(move || recording.next_frame(&mut position))
}

fn is_short(frame: &Frame) -> bool {
    frame.fetches <= SHORT_FRAME_FETCHES && !frame.has_snapshot()
}
