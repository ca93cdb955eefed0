//! What the window keeps about the program that is being played.

use std::{
    collections::BTreeSet,
    path::{self, Path, PathBuf},
};

use zedex_core::{
    kind::Kind,
    session::{Options, Profile, Session},
    state::State,
};
use zedex_tools::{
    Error, Setup, builtin, file_name,
    input::{self, Input},
    offer_cheats, report,
    save_disk::DiskCopies,
};

use crate::storage::{Folders, Identity, SLOTS, TomlFile};

#[derive(Clone)]
pub struct Game {
    pub identity: Identity,
    /// The player's own choices, and what has been found out.
    pub stored: TomlFile<Profile>,
    /// The slot that was used last, which the function keys use.
    pub slot: u8,
    pub is_resume_on_offer: bool,
    /// The visits that have been saved since it was opened.
    pub visits: BTreeSet<u32>,
    /// The other programs in its zip, such as its 128K version.
    pub versions: Vec<PathBuf>,
    /// For the cheats that ask for one.
    pub cheat_number: u8,
    /// The file that keeps what it has written to its disks.
    pub disk_changes: PathBuf,
    /// Whether that has been replaced since the game was opened.
    pub has_written_disk: bool,
    /// Those of `--save-disk`.
    pub disk_copies: Option<DiskCopies>,
    pub warnings: Vec<String>,
}

impl Game {
    pub fn new(identity: Identity, folders: &Folders) -> Self {
        let (stored, warnings) = TomlFile::open(folders.profile(&identity));
        let written = |&number: &u8| {
            let state = folders.slot(&identity, number);
            state.metadata().and_then(|file| file.modified()).ok()
        };
        Self {
            slot: SLOTS.rev().max_by_key(written).unwrap_or(1),
            disk_changes: folders.disk_changes(&identity),
            has_written_disk: false,
            disk_copies: None,
            identity,
            stored,
            is_resume_on_offer: false,
            visits: BTreeSet::new(),
            versions: Vec::new(),
            cheat_number: 9,
            warnings,
        }
    }

    /// The game of a file, or BASIC, at its [start](Self::start).
    pub fn open(
        input: Option<&Input>,
        setup: &Setup,
        usual: &Options,
        folders: &Folders,
    ) -> Result<(Self, Session), Error> {
        let identity = input.map(|input| Identity::of(input, folders));
        let mut game = Self::new(identity.unwrap_or_default(), folders);
        let session = game.start(input, setup, usual)?;
        Ok((game, session))
    }

    /// The stored profile, filled out by the one that our own games bring, and then by `usual`.
    pub fn profile(&self, usual: &Options) -> Profile {
        let brought = self
            .identity
            .ours()
            .map(builtin::profile)
            .unwrap_or_default();
        let mut profile = self.stored.value.clone();
        profile.options = profile.options.or(&brought.options).or(usual);
        profile.mappings = [0, 1].map(|it| profile.mappings[it].or(brought.mappings[it]));
        profile
    }

    /// The game at its beginning, with its tape or disk still to be loaded. With no file it is BASIC.
    pub fn start(
        &mut self,
        input: Option<&Input>,
        setup: &Setup,
        usual: &Options,
    ) -> Result<Session, Error> {
        let mut setup = setup.clone();
        setup.disk_changes = input::read_or_empty(&self.disk_changes)?;
        let mut session = setup.open(input, &self.profile(usual))?;
        let Some(input) = input else {
            return Ok(session);
        };
        input.notes.iter().for_each(report::note);
        self.warnings.extend_from_slice(&input.warnings);
        let is_program = |path: &&PathBuf| {
            matches!(
                file_name::kind(path),
                Some(Kind::Tape | Kind::Disk | Kind::Snapshot)
            )
        };
        self.versions = input
            .others
            .iter()
            .filter(is_program)
            .flat_map(path::absolute)
            .collect();
        self.versions.sort();
        if let Some(pok) = input.cheats_path().filter(|_| setup.pok.is_none()) {
            let fault = offer_cheats(&mut session, &pok).err();
            self.warnings.extend(fault.map(|fault| fault.to_string()));
        }
        Ok(session)
    }

    pub fn restart(&mut self, setup: &Setup, usual: &Options) -> Result<Session, Error> {
        let input = self.identity.path().map(|it| setup.read(it)).transpose()?;
        self.start(input.as_ref(), setup, usual)
    }

    /// The game as it was left. Its file gives the other sides and the cheats, but need not be there.
    pub fn resume(
        &mut self,
        state: &Path,
        setup: &Setup,
        usual: &Options,
    ) -> Result<Session, Error> {
        let state = input::open_as(state, Kind::State)?;
        let mut session = (self.restart(setup, usual))
            .or_else(|_| self.start(Some(&state), &only_rom_of(setup), usual))?;
        load_state(&mut session, &state)?;
        Ok(session)
    }
}

pub fn load_state(session: &mut Session, file: &Input) -> Result<(), Error> {
    let loaded = State::parse(&file.bytes).and_then(|state| session.load_state(&state));
    loaded.map_err(|cause| file.error(cause))
}

/// Without the flags that were for the game that was named with them.
pub fn for_another_game(setup: &Setup) -> Setup {
    let mut setup = setup.clone();
    (setup.tape, setup.pok, setup.snapshot) = (None, None, None);
    (setup.disk, setup.save_disk) = (None, None);
    (setup.start, setup.origin) = Default::default();
    setup.cheats.clear();
    setup
}

/// All that a save state needs.
pub fn only_rom_of(setup: &Setup) -> Setup {
    let mut plain = Setup::default();
    plain.rom.clone_from(&setup.rom);
    plain.dos_rom.clone_from(&setup.dos_rom);
    plain.rom_folder.clone_from(&setup.rom_folder);
    plain
}
