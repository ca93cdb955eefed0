//! The tape and the disk, as one thing to lend to a machine that is only being tried.

use crate::{
    Host,
    disk::{Disk, Track},
};
use alloc::sync::Arc;

/// What is in the deck and in the drive. As a [`Host`] it lends both and takes nothing else. What the
/// program writes goes on this copy of the disk alone.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Inserted {
    /// It may be empty.
    pub tape: Arc<[u8]>,
    /// The disk in drive A.
    pub disk: Option<Disk>,
    /// Whether a program has written to that.
    pub has_been_written: bool,
}

impl From<Arc<[u8]>> for Inserted {
    fn from(tape: Arc<[u8]>) -> Self {
        Self {
            tape,
            ..Self::default()
        }
    }
}

impl From<Disk> for Inserted {
    fn from(disk: Disk) -> Self {
        Self {
            disk: Some(disk),
            ..Self::default()
        }
    }
}

impl Host for Inserted {
    fn tape(&self) -> &[u8] {
        &self.tape
    }

    fn disk(&self) -> Option<&Disk> {
        self.disk.as_ref()
    }

    fn track_written(&mut self, cylinder: u8, side: u8, track: Track) {
        if let Some(disk) = &mut self.disk {
            disk.set_track(cylinder, side, track);
            self.has_been_written = true;
        }
    }

    fn watches_port_reads(&self) -> bool {
        false
    }

    fn takes_sound(&self) -> bool {
        false
    }

    fn takes_picture(&self) -> bool {
        false
    }
}
