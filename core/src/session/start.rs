//! Opens a session on any kind of file, and resets it.

use super::{
    File, FileError, Notice, Options, Profile, Rom, Roms, Session, Side,
    disk::{StoredDisks, check_drive},
    file::extension,
    loading::Load,
    replay::Replay,
    switch_on::{change_model, start, switch_on, switch_on_for},
};
use crate::{
    Hardware, Model,
    ay::Tune,
    disk::Disk,
    kind::Kind,
    launch::{OpenError, Preferences},
    snapshot::Snapshot,
    state::{State, StateError},
};
use alloc::{boxed::Box, format, string::String, sync::Arc};

impl Session {
    /// Starts a file, or BASIC if there is none. `options` come before those of the profile, whose
    /// model counts only if the file can run on it. A tape or a disk is not loaded yet: see
    /// [`advance_load`](Self::advance_load). A +2A or +3 needs [`open_with`](Self::open_with).
    pub fn open(
        file: Option<&File>,
        options: &Options,
        profile: &Profile,
        rom: Option<&Rom>,
    ) -> Result<Self, FileError> {
        let mut roms = Roms::default();
        roms.own = rom.cloned();
        Self::open_with(file, options, profile, &roms)
    }

    /// [`open`](Self::open), with the ROMs that the host has found. A profile's model whose ROMs are
    /// missing is passed over, with a warning.
    pub fn open_with(
        file: Option<&File>,
        options: &Options,
        profile: &Profile,
        roms: &Roms,
    ) -> Result<Self, FileError> {
        let mut usual = profile.options;
        usual.model = (usual.model).filter(|&model| file.is_none_or(|it| it.can_run_on(model)));
        let usual_model = usual.model.filter(|_| options.model.is_none());
        let missing = usual_model.and_then(|model| roms.for_model(model).err());
        usual.model = usual.model.filter(|_| missing.is_none());
        let options = options.or(&usual);
        let preferences = Preferences {
            model: options.model,
            hardware: options.applied_to(Hardware::default(), &Options::default()),
            with: options.with,
            loading: options.loading.unwrap_or_default(),
            start: options.start,
            origin: options.origin,
            known: (profile.choice).filter(|choice| {
                options.leave_start_to_trials() && !choice.model.spec().has_plus3_paging
            }),
        };
        let mut session = Self::started(file, &preferences, roms).map_err(|failure| {
            let name = file.map_or("BASIC", |file| &file.name);
            match (failure, &roms.own) {
                (Failure::Open(OpenError::Rom(cause)), Some(rom)) => {
                    FileError::new(&rom.name, cause)
                }
                (Failure::Open(OpenError::MissingRoms(missing)), _) => {
                    FileError::new(name, roms.explain(missing))
                }
                (failure, _) => FileError::new(name, failure),
            }
        })?;
        (session.has_file, session.roms) = (file.is_some(), Arc::new(roms.clone()));
        let warning = missing.map(|missing| Notice::Warning(roms.explain(missing)));
        session.notices.extend(warning);
        session.choice = profile.choice;
        session.set_options(options);
        session.apply_profile(profile);
        Ok(session)
    }

    fn started(
        file: Option<&File>,
        preferences: &Preferences,
        roms: &Roms,
    ) -> Result<Self, Failure> {
        let Some(file) = file else {
            return Ok(Self::of(switch_on(preferences, None, roms)?));
        };
        if file.kind == Kind::Recording {
            let mut replay = Replay::of(file, preferences.model.is_none() && roms.own.is_none())?;
            let mut session = Self::of(match replay.snapshots().next() {
                Some(snapshot) => switch_on_for(&snapshot, preferences, roms)?,
                None => switch_on(preferences, None, roms)?,
            });
            replay.begin_frame(&mut session.machine, roms)?;
            session.replay = Some(replay);
            session.restore_disk_changes(&file.disk_changes);
            return Ok(session);
        }
        if file.kind == Kind::Tune {
            let tune = Tune::parse(&file.bytes).map_err(|cause| file.error(cause))?;
            let mut session = Self::of(switch_on(preferences, None, roms)?);
            let first_song = tune.first_song;
            session.tune = Some(tune.into());
            session.play_song(first_song);
            return Ok(session);
        }
        if file.kind == Kind::Disk {
            return Self::started_disk(file, preferences, roms);
        }
        let state = State::parse(&file.bytes).ok();
        let is_binary = preferences.origin.address.is_some() && extension(&file.name) == "bin";
        let kind = if is_binary { Kind::Binary } else { file.kind };
        let started = start(kind, &file.bytes, &file.name, preferences, roms);
        let started = started.map_err(|cause| match (cause, state) {
            (OpenError::State(StateError::OtherRom), Some(state)) => {
                let hex = state.rom_sha1().map(|byte| format!("{byte:02x}")).concat();
                Failure::Other(format!("{cause}, whose SHA-1 is {hex}"))
            }
            _ => cause.into(),
        })?;
        let mut session = Self::of(started.machine);
        let name = if state.is_some() { "" } else { &file.name };
        session.media.insert(name, started.tape);
        if kind == Kind::Snapshot {
            session.insert_media_of(file);
        }
        session.media.add_sides(&file.sides);
        if let Some(launch) = started.launch {
            session.load = Load::First(Box::new(launch), file.name.clone());
            session.cheats.await_load();
        }
        session.restore_disk_changes(&file.disk_changes);
        session.may_lack_disk = file.kind == Kind::Snapshot;
        if let Some(state) = state {
            session.restore_stereo(&state);
            session.restore_disks(StoredDisks::of(&state).map_err(OpenError::State)?);
        }
        Ok(session)
    }

    fn started_disk(file: &File, preferences: &Preferences, roms: &Roms) -> Result<Self, Failure> {
        let side = Side::try_of(file)?;
        let disk = side.disk().ok_or(OpenError::NotAProgram(file.kind))?;
        check_drive(disk, preferences.model.unwrap_or(disk.model()))?;
        let mut session = Self::of(switch_on(preferences, Some(disk.model()), roms)?);
        session.sides_mut().push(side);
        session.media.add_sides(&file.sides);
        session.restore_disk_changes(&file.disk_changes);
        if file.playlist.is_none() {
            session.put_program_first();
        }
        session.change_side(Some(0));
        session.start_disk(preferences.start.select)?;
        Ok(session)
    }

    /// Presses the reset button, and winds the tape back. If the options name another model, the
    /// machine becomes that. A song starts again.
    pub fn reset(&mut self) {
        if self.tune().is_some() {
            return self.play_song(self.song());
        }
        self.load = Load::None;
        self.stop_replay();
        self.cancel_start();
        self.stop_typing();
        let other = (self.options.model).filter(|&it| it != self.machine.model());
        if !other.is_some_and(|model| self.change_model(model)) {
            self.machine.reset();
        }
        self.seek_tape(0);
        self.cheats.await_load();
    }

    fn change_model(&mut self, model: Model) -> bool {
        let is_changed = match self.roms.for_model(model) {
            Ok(rom) => self.roms.own.is_none() && change_model(&mut self.machine, model, &rom),
            Err(missing) => {
                (self.notices).push(Notice::Warning(self.roms.explain(missing)));
                false
            }
        };
        self.roms.fit_dos(&mut self.machine, None);
        let hardware = (self.options).applied_to(self.machine.hardware(), &Options::default());
        self.machine.set_hardware(hardware);
        is_changed
    }
}

/// Why a session cannot be started.
#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error("{0}")]
    Other(String),
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        Self::Other(error.cause)
    }
}

impl Options {
    /// Whether the model and the way in are found by trials, whose answer can be remembered.
    pub(super) fn leave_start_to_trials(&self) -> bool {
        self.model.is_none() && self.start == Default::default()
    }
}

impl File {
    /// Whether this can be started on `model`. A snapshot or a recording needs one that
    /// [can run](Model::can_run) its own, a save state its own, and a disk its drive.
    pub fn can_run_on(&self, model: Model) -> bool {
        let fits = |snapshot: Snapshot| model.can_run(snapshot.model);
        match self.kind {
            Kind::Snapshot => Snapshot::parse(&self.bytes).is_ok_and(fits),
            Kind::State => State::parse(&self.bytes).is_ok_and(|state| state.model() == model),
            Kind::Recording => Replay::of(self, true).is_ok_and(|it| it.snapshots().all(fits)),
            Kind::Disk => Disk::parse(&self.bytes).is_ok_and(|disk| model.can_read(&disk)),
            _ => true,
        }
    }
}
