//! The drive: its head, the turning of the disk, and the clock that both controllers keep.
//!
//! The clock runs with the CPU's. Under fast loading it also jumps to whatever the CPU is found to be
//! waiting for, so the sectors come round in just the order in which they would have.

use crate::{
    Activity, Host,
    disk::{Disk, Sector, Track},
    formats::disk::layout::{ID_END, TRACK_BYTES},
    state::Fields,
};

/// Where the head meets its stop, in a drive for 40 tracks and in one for 80.
const LAST_CYLINDERS: [u8; 2] = [43, 86];
/// The index hole takes 4 ms to pass.
const INDEX_BYTES: u64 = 125;
/// Under fast loading a byte may come before the CPU is ready for it. It is held for about a frame,
/// unless the CPU has seen it so many times and let it go.
const PATIENCE_BYTES: u64 = 640;
const PATIENCE_POLLS: u8 = 8;
const LATEST: u64 = 1 << 62;

#[derive(Clone)]
pub struct Drive {
    pub cylinder: u8,
    pub side: u8,
    /// Its clock, in T-states, and what the machine's was at that moment.
    now: u64,
    machine_now: u64,
    /// When the controller next does something.
    pub due: u64,
    /// Whether the controller waits for the CPU to take or to give a byte, and how often that was seen.
    pub is_requesting: bool,
    polls: u8,
    /// What is being written. It reaches the disk whole, so that no disk is ever half changed.
    buffer: [u8; TRACK_BYTES],
    buffered: u16,
}

impl Drive {
    pub const OFF: Self = Self {
        cylinder: 0,
        side: 0,
        now: 0,
        machine_now: 0,
        due: 0,
        is_requesting: false,
        polls: 0,
        buffer: [0; TRACK_BYTES],
        buffered: 0,
    };

    pub fn now(&self) -> u64 {
        self.now
    }

    pub fn follow(&mut self, machine_now: u64) {
        self.now += machine_now.saturating_sub(self.machine_now);
        self.machine_now = machine_now;
    }

    pub fn request(&mut self) {
        (self.is_requesting, self.polls) = (true, 0);
    }

    /// The CPU has taken or given the byte. If that was held for it, so was the disk.
    pub fn serve(&mut self) {
        if core::mem::take(&mut self.is_requesting) && self.polls < PATIENCE_POLLS {
            self.now = self.now.min(self.due);
        }
    }

    /// No byte is held any longer, until the next [request](Self::request).
    pub fn lose_patience(&mut self) {
        self.polls = PATIENCE_POLLS;
    }

    pub fn buffer(&self) -> &[u8] {
        &self.buffer[..self.buffered.into()]
    }

    pub fn clear_buffer(&mut self) {
        self.buffered = 0;
    }

    pub fn push(&mut self, byte: u8) {
        if let Some(place) = self.buffer.get_mut(usize::from(self.buffered)) {
            *place = byte;
            self.buffered += 1;
        }
    }

    pub fn fields(&mut self, fields: &mut Fields) {
        fields.any(&mut self.cylinder);
        fields.up_to(&mut self.side, 1);
        for time in [&mut self.now, &mut self.machine_now, &mut self.due] {
            fields.up_to(time, LATEST);
        }
        fields.flags([&mut self.is_requesting]);
        fields.any(&mut self.polls);
        fields.up_to(&mut self.buffered, TRACK_BYTES as u16);
        fields.bytes(&mut self.buffer[..self.buffered.into()]);
    }
}

/// A sector whose ID has just passed the head.
#[derive(Clone, Copy)]
pub struct Passing<'a> {
    pub time: u64,
    /// Its index on the track.
    pub place: u8,
    pub sector: &'a Sector,
}

/// What a controller is given for one access: the drive, and the host's disk in it.
pub struct Cable<'a> {
    pub drive: &'a mut Drive,
    pub host: &'a mut dyn Host,
    pub activity: &'a mut Activity,
    /// The T-states in which a byte passes the head.
    pub byte_time: u64,
    pub is_fast: bool,
}

impl Cable<'_> {
    pub fn disk(&self) -> Option<&Disk> {
        self.host.disk()
    }

    pub fn is_write_protected(&self) -> bool {
        self.disk().is_none_or(Disk::is_write_protected)
    }

    /// The one under the head.
    pub fn track(&self) -> Option<&Track> {
        self.disk()?.track(self.drive.cylinder, self.drive.side)
    }

    pub fn sector(&self, place: u8) -> Option<&Sector> {
        self.track()?.sectors.get(usize::from(place))
    }

    pub fn write_track(&mut self, track: Track) {
        if !self.is_write_protected() {
            (self.host).track_written(self.drive.cylinder, self.drive.side, track);
        }
    }

    /// Makes what has been buffered the data of a sector, which `change` then marks.
    pub fn write_sector(&mut self, place: u8, change: impl FnOnce(&mut Sector)) {
        let mut track = self.track().cloned().unwrap_or_default();
        if let Some(sector) = track.sectors.get_mut(usize::from(place)) {
            sector.data = self.drive.buffer().into();
            change(sector);
            self.write_track(track);
        }
    }

    /// Moves the head inwards, or outwards if `steps` is negative. The drive is of the disk's kind.
    pub fn step(&mut self, steps: i16) {
        let cylinders = self.disk().map_or(0, Disk::cylinders);
        let last = LAST_CYLINDERS.into_iter().find(|&last| cylinders <= last);
        let cylinder = i16::from(self.drive.cylinder) + steps;
        self.drive.cylinder = cylinder.clamp(0, last.unwrap_or(cylinders).into()) as u8;
    }

    pub fn milliseconds(&self, count: u64) -> u64 {
        count * self.byte_time * 125 / 4
    }

    pub fn turn_time(&self) -> u64 {
        TRACK_BYTES as u64 * self.byte_time
    }

    pub fn is_at_index(&self) -> bool {
        self.disk().is_some() && self.drive.now % self.turn_time() < INDEX_BYTES * self.byte_time
    }

    /// When the index hole passes for the `count`th time after what is due.
    pub fn index_time(&self, count: u64) -> u64 {
        (self.drive.due / self.turn_time() + count) * self.turn_time()
    }

    /// Each sector once, in the order in which they come after what is due.
    pub fn sectors_ahead(&self) -> impl Iterator<Item = Passing<'_>> {
        let (from, turn_time) = (self.drive.due, self.turn_time());
        let turn = move |index_time: u64| {
            let track = self.track().into_iter();
            let sectors = track.flat_map(|track| track.angles().zip(&track.sectors));
            (0..=u8::MAX)
                .zip(sectors)
                .map(move |(place, (angle, sector))| Passing {
                    time: index_time + (angle + ID_END) as u64 * self.byte_time,
                    place,
                    sector,
                })
        };
        // The controller must have seen the start of an ID to read it.
        let first = from + ID_END as u64 / 2 * self.byte_time;
        let turns = (0..3).flat_map(move |count| turn(self.index_time(count)));
        turns.filter(move |it| (first..first + turn_time).contains(&it.time))
    }

    pub fn pass_bytes(&mut self, count: usize) {
        self.drive.due += count as u64 * self.byte_time;
    }

    /// Whether the time has come for a busy controller to do the next thing.
    pub fn is_due(&self) -> bool {
        let drive = &self.drive;
        let is_held = self.is_fast && drive.is_requesting && drive.polls < PATIENCE_POLLS;
        drive.now >= drive.due + u64::from(is_held) * PATIENCE_BYTES * self.byte_time
    }

    /// The CPU is asking after a busy controller.
    pub fn poll(&mut self) {
        if self.drive.is_requesting {
            self.drive.polls = self.drive.polls.saturating_add(1);
        } else {
            self.skip_to(self.drive.due);
        }
    }

    /// Leaves out a wait, under fast loading.
    pub fn skip_to(&mut self, time: u64) {
        if self.is_fast {
            self.drive.now = self.drive.now.max(time);
        }
    }
}
