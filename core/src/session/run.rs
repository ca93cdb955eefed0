//! Runs a session's machine, with the tape and the disk lent and the host's ports passed on.

use super::{FileError, Session, loading::Load, media::Media, mic::MicRecorder};
use crate::{
    Host, Loading, Probe, Stop, Until,
    disk::{Disk, Track},
    picture::Line,
};
use alloc::vec::Vec;

/// Sees the byte that each port read would give, and returns the one that it does give.
pub type PortFilter<'a, 'b> = Option<&'a mut (dyn FnMut(u8) -> u8 + 'b)>;

impl Session {
    /// Runs to the end of the frame, after any fast load that is under way.
    ///
    /// # Errors
    ///
    /// A recording has gone out of step, and is stopped; or Zedex's own DOS ROM has stopped a
    /// program that it cannot serve. The frame has run all the same.
    pub fn run_frame(&mut self, host: &mut dyn Host) -> Result<(), FileError> {
        self.run(Until::FrameEnd, host, &mut ()).map(drop)
    }

    /// [`Machine::run`](crate::Machine::run), in the manner of [`run_frame`](Self::run_frame).
    pub fn run(
        &mut self,
        until: Until,
        host: &mut dyn Host,
        probe: &mut impl Probe,
    ) -> Result<Stop, FileError> {
        self.finish_load();
        self.run_filtered(until, host, probe, None)
    }

    pub(super) fn run_filtered(
        &mut self,
        until: Until,
        host: &mut dyn Host,
        probe: &mut impl Probe,
        filter: PortFilter,
    ) -> Result<Stop, FileError> {
        let Some(mut replay) = self.replay.take_if(|replay| replay.is_playing()) else {
            let stop = self.run_machine(until, host, probe, filter);
            return self.check_disk().map(|()| stop);
        };
        let outcome = replay.run(self, until, host, probe, filter);
        self.replay = Some(replay);
        outcome
    }

    pub(super) fn run_machine(
        &mut self,
        until: Until,
        host: &mut dyn Host,
        probe: &mut impl Probe,
        filter: PortFilter,
    ) -> Stop {
        let mut wrapper = HostWithMedia {
            host,
            filter,
            media: &mut self.media,
            is_disk_written: &mut self.is_disk_written,
            saved: &mut self.saved,
            mic: &mut self.mic,
            is_rom_heard: self.machine.loading() == Loading::Real,
        };
        let stop = self.machine.run(until, &mut wrapper, probe);
        self.load = Load::None;
        if stop != Stop::Probe && self.machine.is_between_frames() {
            self.cheats.end_frame(&mut self.machine, &mut self.notices);
            self.end_tune_frame();
            self.end_mic_frame(host);
        }
        stop
    }

    fn end_mic_frame(&mut self, host: &mut dyn Host) {
        let tap = self.mic.end_frame(&self.machine);
        if !tap.is_empty() {
            self.saved.extend_from_slice(&tap);
            host.tape_saved(&tap);
        }
    }
}

struct HostWithMedia<'a, 'b, 'c> {
    host: &'a mut dyn Host,
    filter: PortFilter<'b, 'c>,
    media: &'a mut Media,
    is_disk_written: &'a mut bool,
    saved: &'a mut Vec<u8>,
    mic: &'a mut MicRecorder,
    /// Whether the pulses of a block that the ROM saves follow its bytes.
    is_rom_heard: bool,
}

impl HostWithMedia<'_, '_, '_> {
    /// Out of line, so that the other writes, which a beeper's tune makes by the thousand, save no registers.
    #[inline(never)]
    fn port_out_with_edge(&mut self, port: u16, value: u8, now: u64) {
        self.mic.take_edge(now);
        self.host.port_out(port, value, now);
    }
}

impl Host for HostWithMedia<'_, '_, '_> {
    fn line(&mut self, line: &Line<'_>) {
        self.host.line(line);
    }

    fn takes_picture(&self) -> bool {
        self.host.takes_picture()
    }

    fn takes_sound(&self) -> bool {
        self.host.takes_sound()
    }

    fn audio(&mut self, stereo: &[[i16; 2]]) {
        self.host.audio(stereo);
    }

    fn tape(&self) -> &[u8] {
        self.media.bytes()
    }

    fn disk(&self) -> Option<&Disk> {
        self.media.disk()
    }

    fn track_written(&mut self, cylinder: u8, side: u8, track: Track) {
        *self.is_disk_written |= self.media.write_track(cylinder, side, track);
    }

    fn tape_saved(&mut self, tap: &[u8]) {
        if self.is_rom_heard {
            self.mic.ignore_next_block();
        }
        self.saved.extend_from_slice(tap);
        self.host.tape_saved(tap);
    }

    fn port_in(&mut self, port: u16, value: u8, now: u64) -> u8 {
        let value = self.host.port_in(port, value, now);
        self.filter.as_mut().map_or(value, |filter| filter(value))
    }

    fn watches_port_reads(&self) -> bool {
        self.filter.is_some() || self.host.watches_port_reads()
    }

    fn port_out(&mut self, port: u16, value: u8, now: u64) {
        if self.mic.moves_mic(port, value) {
            return self.port_out_with_edge(port, value, now);
        }
        self.host.port_out(port, value, now);
    }

    fn ay_written(&mut self, register: u8, value: u8, now: u64) {
        self.host.ay_written(register, value, now);
    }
}

/// One host for the picture and the sound, and another for the ports.
pub struct HostWithPorts<'a, O, P> {
    pub output: &'a mut O,
    pub ports: &'a mut P,
}

impl<O: Host, P: Host> Host for HostWithPorts<'_, O, P> {
    fn takes_picture(&self) -> bool {
        self.output.takes_picture()
    }

    fn line(&mut self, line: &Line<'_>) {
        self.output.line(line);
    }

    fn takes_sound(&self) -> bool {
        self.output.takes_sound()
    }

    fn audio(&mut self, stereo: &[[i16; 2]]) {
        self.output.audio(stereo);
    }

    fn watches_port_reads(&self) -> bool {
        self.ports.watches_port_reads()
    }

    fn port_in(&mut self, port: u16, value: u8, now: u64) -> u8 {
        self.ports.port_in(port, value, now)
    }

    fn port_out(&mut self, port: u16, value: u8, now: u64) {
        self.ports.port_out(port, value, now);
    }

    fn ay_written(&mut self, register: u8, value: u8, now: u64) {
        self.ports.ay_written(register, value, now);
    }
}
