//! The program that is being played, with all that belongs to it.

use std::{
    collections::BTreeSet,
    path::{self, Path, PathBuf},
};

use zedex_core::{Model, kind::Kind};
use zedex_tools::{
    Error, Player, Setup,
    input::{self, Input},
};

use crate::{
    cheats::Cheats,
    notice::Notice,
    rewind::History,
    storage::{Folders, Identity, Profile, SLOTS, TomlFile},
};

pub struct Game {
    pub identity: Identity,
    pub player: Player,
    pub profile: TomlFile<Profile>,
    pub cheats: Cheats,
    pub history: History,
    /// The slot that was used last, which the function keys use.
    pub slot: u8,
    pub is_resume_on_offer: bool,
    /// The visits that have been saved since it was opened.
    pub visits: BTreeSet<u32>,
    pub is_tape: bool,
    /// The files that came in the same zip.
    others: Vec<PathBuf>,
}

impl Game {
    /// A game from its beginning, or a machine at power-on.
    pub fn start(
        input: Option<&Input>,
        setup: &Setup,
        folders: &Folders,
        notice: &mut Notice,
    ) -> Result<Self, Error> {
        let identity = input.map_or_else(Identity::default, |it| Identity::of(it, folders));
        let mut game = Self::new(identity, folders, notice, |profile| {
            launch(input, setup, profile)
        })?;
        game.is_resume_on_offer = !folders.autosaves(&game.identity).list().is_empty();
        if let Some(input) = input {
            input.notes.iter().for_each(zedex_tools::report::note);
            notice.warn_of_each(input.warnings.clone());
            game.find_companions(input, notice);
        }
        if let Some(path) = &setup.pok {
            game.cheats = Cheats::open(path)?;
        }
        Ok(game)
    }

    /// A game as it was left. Its file need not be there any more.
    pub fn resume(
        identity: Identity,
        state: &Path,
        setup: &Setup,
        folders: &Folders,
        notice: &mut Notice,
    ) -> Result<Self, Error> {
        let mut game = Self::new(identity, folders, notice, |_| restore(state, setup))?;
        if let Some(Ok(input)) = game.identity.path().map(input::open) {
            game.find_companions(&input, notice);
        }
        Ok(game)
    }

    fn new(
        identity: Identity,
        folders: &Folders,
        notice: &mut Notice,
        start: impl FnOnce(&Profile) -> Result<Player, Error>,
    ) -> Result<Self, Error> {
        let brought = Profile::brought_by(identity.ours());
        let (profile, warnings) = TomlFile::open(folders.profile(&identity), brought);
        let player = start(&profile.value)?;
        notice.warn_of_each(warnings);
        let written = |&number: &u8| {
            let state = folders.slot(&identity, number);
            state.metadata().and_then(|file| file.modified()).ok()
        };
        Ok(Self {
            slot: SLOTS.rev().max_by_key(written).unwrap_or(1),
            identity,
            player,
            profile,
            cheats: Cheats::default(),
            history: History::default(),
            is_resume_on_offer: false,
            visits: BTreeSet::new(),
            is_tape: false,
            others: Vec::new(),
        })
    }

    fn find_companions(&mut self, input: &Input, notice: &mut Notice) {
        self.is_tape = input.kind == Kind::Tape;
        let members = input
            .others
            .iter()
            .chain(input.others.first().map(|_| &input.path));
        self.others = members.flat_map(path::absolute).collect();
        self.others.sort();
        if let Some(path) = input.cheats_path() {
            self.cheats = notice.check(Cheats::open(&path)).unwrap_or_default();
        }
    }

    /// The other programs in the game's zip, such as its 128K version.
    pub fn versions(&self) -> impl Iterator<Item = &PathBuf> {
        let programs = self
            .companions(Kind::Tape)
            .chain(self.companions(Kind::Snapshot));
        programs.filter(|path| Some(path.as_path()) != self.identity.path())
    }

    /// The model that the command line or the profile asks for.
    pub fn chosen_model(&self, setup: &Setup) -> Option<Model> {
        setup.model.or(self.profile.value.model.map(|text| text.0))
    }

    /// Whether the command line or the profile asks for an issue 2 keyboard.
    pub fn wants_issue_2(&self, setup: &Setup) -> bool {
        setup.issue_2 || self.profile.value.issue2 == Some(true)
    }

    /// The files of one kind in the game's zip.
    pub fn companions(&self, kind: Kind) -> impl Iterator<Item = &PathBuf> {
        self.others.iter().filter(move |path| {
            Kind::from_extension(&path.extension().unwrap_or_default().to_string_lossy())
                == Some(kind)
        })
    }

    /// The game at its beginning again.
    pub fn relaunch(&self, setup: &Setup) -> Result<Player, Error> {
        let input = self.identity.path().map(input::open).transpose()?;
        launch(input.as_ref(), setup, &self.profile.value)
    }

    pub fn change_profile(&mut self, edit: impl Fn(&mut Profile)) -> Result<(), Error> {
        self.profile.change(|profile| {
            profile
                .title
                .get_or_insert_with(|| self.identity.title.clone());
            edit(profile);
        })
    }
}

fn launch(input: Option<&Input>, setup: &Setup, profile: &Profile) -> Result<Player, Error> {
    let mut setup = setup.clone();
    setup.issue_2 |= profile.issue2 == Some(true);
    // With no --cheat, the file is only for the menu.
    setup.pok.take_if(|_| setup.cheats.is_empty());
    // A snapshot brings its own model.
    if input.is_none_or(|input| input.kind == Kind::Tape) {
        setup.model = setup.model.or(profile.model.map(|text| text.0));
    }
    Player::start(input, &setup)
}

/// Of `setup`, a save state needs only the ROM.
pub fn restore(state: &Path, setup: &Setup) -> Result<Player, Error> {
    let mut plain = Setup::default();
    plain.rom.clone_from(&setup.rom);
    Player::start(Some(&input::open_as(state, Kind::State)?), &plain)
}
