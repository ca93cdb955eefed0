//! One running program, for every host: opening, sides, cheats, recordings, history and profile.
//!
//! A session never prints, and never touches a file. A host lends it [`Files`] to open, and takes its
//! [notices](Session::take_notices) and [what the program saves](Session::take_saved).
//!
//! ```
//! # #[cfg(feature = "roms")] {
//! use zedex_core::session::{File, Options, Profile, Session, Wanted};
//!
//! # let bytes = &[3, 0, 0xFF, 0x2A, 0xD5][..];
//! let file = File::open("game.tap", Wanted::default(), &("game.tap", bytes)).unwrap();
//! let (options, profile) = (Options::default(), Profile::default());
//! let mut session = Session::open(Some(&file), &options, &profile, None).unwrap();
//! while let Some(percent) = session.advance_load() {
//!     println!("{percent}%");
//! }
//! session.run_frame(&mut ()).unwrap();
//! # }
//! ```

mod cheats;
pub(crate) mod console;
mod disk;
pub(crate) mod file;
mod finding;
mod history;
mod input;
pub mod launch;
mod loading;
mod media;
mod mic;
mod options;
mod profile;
mod profile_text;
mod recorder;
mod replay;
mod roms;
mod run;
mod saving;
mod snapshot_media;
mod start;
mod switch_on;
mod tune;
mod typing;

pub use cheats::{Cheat, Cheats};
pub use console::Recorded;
pub use file::{Converted, File, FileError, Files, Wanted};
pub use history::History;
pub use media::Side;
pub use options::{Options, Switch, Values};
pub use profile::Profile;
pub use profile_text::ProfileError;
pub use recorder::Recorder;
pub use roms::{MissingRoms, Rom, Roms};

use crate::{Machine, ay::Tune, launch::Choice};
use alloc::{boxed::Box, string::String, sync::Arc, vec::Vec};
use core::{fmt, mem};

/// Something to tell the user. It may hold any text from a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// A choice that was made for them.
    Note(String),
    /// Something that is wrong, but does not stop the program.
    Warning(String),
    /// Something for a player to see over the picture, and of no use in a log.
    Hint(String),
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Note(text) | Self::Warning(text) | Self::Hint(text)) = self;
        f.write_str(text)
    }
}

/// A machine and all that belongs to its program. A clone shares the tapes and disks, and runs on
/// exactly as this would.
#[derive(Clone)]
pub struct Session {
    machine: Box<Machine>,
    options: Options,
    /// Whether there is more to it than BASIC.
    has_file: bool,
    roms: Arc<Roms>,
    media: media::Media,
    cheats: Cheats,
    replay: Option<replay::Replay>,
    tune: Option<Arc<Tune>>,
    load: loading::Load,
    /// What the trials chose for the tape.
    choice: Option<Choice>,
    input: input::Input,
    saved: Vec<u8>,
    mic: mic::MicRecorder,
    is_disk_written: bool,
    /// Those that the host keeps are a later release's, and must not be replaced.
    has_later_disk_changes: bool,
    /// It began from a snapshot, and the user has not been told that this has no disk.
    may_lack_disk: bool,
    is_stopped_by_dos: bool,
    notices: Vec<Notice>,
}

impl Session {
    /// A session around a machine that is running already, with no tape.
    pub fn of(machine: Box<Machine>) -> Self {
        Self {
            machine,
            options: Options::default(),
            has_file: false,
            roms: Arc::default(),
            media: media::Media::default(),
            cheats: Cheats::default(),
            replay: None,
            tune: None,
            load: loading::Load::None,
            choice: None,
            input: input::Input::default(),
            saved: Vec::new(),
            mic: mic::MicRecorder::NEW,
            is_disk_written: false,
            has_later_disk_changes: false,
            may_lack_disk: false,
            is_stopped_by_dos: false,
            notices: Vec::new(),
        }
    }

    /// The machine.
    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// The machine, for its keys, memory and sound. Run it through the session, which lends the tape
    /// and the disk.
    pub fn machine_mut(&mut self) -> &mut Machine {
        &mut self.machine
    }

    /// The ROMs for any model that a state or a reset may bring.
    pub fn roms_mut(&mut self) -> &mut Roms {
        Arc::make_mut(&mut self.roms)
    }

    /// The options in force.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Changes the options. Those that [need a restart](Switch::needs_restart) wait for one, and
    /// hardware that a snapshot or a state brought stays unless its own option changes.
    pub fn set_options(&mut self, options: Options) {
        let old = mem::replace(&mut self.options, options);
        let machine = &mut self.machine;
        machine.set_hardware(options.applied_to(machine.hardware(), &old));
        if options.loading.or(old.loading).is_some() {
            machine.set_loading(options.loading.unwrap_or_default());
        }
        if options.stereo.or(old.stereo).is_some() {
            let mut sound = machine.sound();
            sound.stereo = options.stereo.unwrap_or_default();
            machine.set_sound(sound);
        }
    }

    /// Takes the blocks that the program has saved since the last call, as the bytes of a TAP file.
    /// What a clone saves stays with the clone.
    pub fn take_saved(&mut self) -> Vec<u8> {
        mem::take(&mut self.saved)
    }

    /// Takes what there is to tell the user.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        mem::take(&mut self.notices)
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session")
            .field("machine", &self.machine)
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}
