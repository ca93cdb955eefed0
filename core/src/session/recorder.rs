//! Records play as an RZX file.
//!
//! A second machine, with no tape, repeats each frame from the bytes that the first one read, and it
//! is that run which is written down. Whenever the two have come apart, for whatever reason, the
//! second is set right by a snapshot, which goes into the file. So the file is always in step.

use super::{FileError, Recorded, Session};
use crate::{
    Host, Loading, Machine, Until,
    rzx::{RzxError, Writer},
};
use alloc::{boxed::Box, vec::Vec};
use core::{mem, slice};

/// No model's interrupt lasts longer.
const INTERRUPT_T_STATES: u32 = 36;

/// Records the frames that are run through it. Between them the session may be poked, reset, rewound,
/// replaced or run unrecorded, and it may load fast: the recording takes up from a new snapshot.
#[derive(Clone, Debug)]
pub struct Recorder {
    shadow: Box<Machine>,
    /// None until the first snapshot is written.
    writer: Option<Writer>,
    /// The shadow's count of fetches when the open frame began; none while a snapshot is owed.
    frame_start: Option<u64>,
    reads: Vec<u8>,
    is_full: bool,
    has_begun_file: bool,
}

impl Recorder {
    /// A recording that starts from `session` as it is when the first frame is run.
    pub fn new(session: &Session) -> Self {
        Self {
            shadow: shadow_of(&session.machine),
            writer: None,
            frame_start: None,
            reads: Vec::new(),
            is_full: false,
            has_begun_file: false,
        }
    }

    /// [`Session::run_frame`], recorded.
    pub fn run_frame(
        &mut self,
        session: &mut Session,
        host: &mut dyn Host,
    ) -> Result<(), FileError> {
        if self.is_full {
            return session.run_frame(host);
        }
        session.finish_load();
        if !is_same(&self.shadow, &session.machine) {
            self.is_full = self.close_frame().is_err();
            (self.shadow, self.frame_start) = (shadow_of(&session.machine), None);
        }
        let mut reads = Vec::new();
        let mut note = |value| {
            reads.push(value);
            value
        };
        let outcome = session.run_filtered(Until::FrameEnd, host, &mut (), Some(&mut note));
        self.is_full = self.is_full || self.repeat_frame(&reads).is_err();
        outcome.map(drop)
    }

    /// Whether the recording has reached its limit of 64 MiB unpacked, and takes no more frames.
    pub fn is_full(&self) -> bool {
        self.is_full
    }

    /// The RZX file so far. Recording can go on afterwards.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut ended = self.clone();
        ended.end();
        let writer = ended.writer;
        let writer = writer.unwrap_or_else(|| Writer::new(&self.shadow.snapshot()));
        writer.to_bytes()
    }

    pub(super) fn is_nearly_full(&self) -> bool {
        self.is_full || self.writer.as_ref().is_some_and(Writer::is_nearly_full)
    }

    pub(super) fn end(&mut self) {
        // A frame that does not fit is left out.
        self.close_frame().ok();
    }

    pub(super) fn take_recorded(&mut self) -> Option<Recorded> {
        let bytes = self.writer.as_mut()?.take_bytes();
        let begins_file = !mem::replace(&mut self.has_begun_file, true);
        Some(Recorded { begins_file, bytes })
    }

    /// Emulators differ over a frame that ends straight after EI, and over whether an interrupt follows
    /// a snapshot. So a frame ends only where the interrupt is taken or is disabled, and a snapshot is
    /// written only where it is disabled.
    fn repeat_frame(&mut self, reads: &[u8]) -> Result<(), RzxError> {
        let mut answers = reads.iter();
        let mut has_ended = false;
        while self.shadow.frame_t_state() < INTERRUPT_T_STATES {
            if !has_ended && !self.shadow.registers().iff1 {
                has_ended = true;
                self.next_frame()?;
            }
            let fetches = self.shadow.opcode_fetches();
            self.run_shadow(Until::Step, &mut answers);
            // Taking an interrupt is the only step that counts no fetch.
            if self.shadow.opcode_fetches() == fetches {
                has_ended = true;
                self.next_frame()?;
            }
        }
        if self.writer.is_none() {
            // At the very start no emulator interrupts, so any state will do.
            self.next_frame()?;
        }
        self.run_shadow(Until::FrameEnd, &mut answers);
        // Only nothing but EI, frame after frame, keeps one open for so long.
        if self.open_fetches() > u64::from(u16::MAX / 2) {
            self.close_frame()?;
        }
        Ok(())
    }

    fn run_shadow(&mut self, until: Until, answers: &mut slice::Iter<u8>) {
        let reads = &mut self.reads;
        self.shadow
            .run(until, &mut RecordedPorts { answers, reads }, &mut ());
    }

    fn open_fetches(&self) -> u64 {
        let now = self.shadow.opcode_fetches();
        self.frame_start.map_or(0, |start| now - start)
    }

    fn close_frame(&mut self) -> Result<(), RzxError> {
        let (fetches, reads) = (self.open_fetches(), mem::take(&mut self.reads));
        match (self.frame_start.take(), &mut self.writer) {
            (Some(_), Some(writer)) if fetches > 0 => writer.frame(fetches as u16, &reads),
            _ => Ok(()),
        }
    }

    /// Ends the open frame, or writes the snapshot that is owed, and opens another.
    fn next_frame(&mut self) -> Result<(), RzxError> {
        let is_snapshot_owed = self.frame_start.is_none();
        self.close_frame()?;
        match &mut self.writer {
            None => self.writer = Some(Writer::new(&self.shadow.snapshot())),
            Some(writer) if is_snapshot_owed => writer.snapshot(&self.shadow.snapshot())?,
            Some(_) => {}
        }
        self.frame_start = Some(self.shadow.opcode_fetches());
        Ok(())
    }
}

/// A machine with no more of `machine`'s state than a snapshot holds.
fn shadow_of(machine: &Machine) -> Box<Machine> {
    let mut shadow = machine.boxed_clone();
    // A machine can always take a snapshot of its own model.
    shadow.load_snapshot(&machine.snapshot()).ok();
    shadow.set_loading(Loading::Real);
    shadow
}

fn is_same(a: &Machine, b: &Machine) -> bool {
    let state = |m: &Machine| {
        let paging = (m.paging(), m.plus3_paging(), m.is_dos_paged());
        (m.model(), m.registers(), paging, m.border())
    };
    let mut banks = a.model().ram_banks().iter();
    state(a) == state(b) && banks.all(|bank| a.ram(*bank) == b.ram(*bank))
}

/// Answers the shadow's ports as the session's were answered, for as long as that lasts.
struct RecordedPorts<'a, 'b> {
    answers: &'a mut slice::Iter<'b, u8>,
    reads: &'a mut Vec<u8>,
}

impl Host for RecordedPorts<'_, '_> {
    fn takes_picture(&self) -> bool {
        false
    }

    fn takes_sound(&self) -> bool {
        false
    }

    fn port_in(&mut self, _port: u16, value: u8, _now: u64) -> u8 {
        let value = self.answers.next().copied().unwrap_or(value);
        self.reads.push(value);
        value
    }
}
