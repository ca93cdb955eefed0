//! Makes a [`Player`] of any kind of file.

use super::{Player, Setup};
use crate::{
    Error,
    input::{self, Input},
    save_disk,
    save_files::SaveFiles,
    save_tape,
};
use std::path::Path;
use zedex_core::{
    disk::Disk,
    kind::Kind,
    session::{Profile, Session},
};

impl Player {
    /// A machine at frame 0 of `input`, or at power-on without one.
    pub fn start(input: Option<&Input>, setup: &Setup) -> Result<Self, Error> {
        let profile = input.map(Input::own_profile).unwrap_or_default();
        let mut session = setup.open(input, &profile)?;
        if let Some(pok) = setup.pok.as_ref().filter(|_| setup.cheats.is_empty()) {
            let refusal = session
                .cheats()
                .error_with_choices("choose a cheat with --cheat");
            return Err(Error::new(pok, refusal));
        }
        session.finish_opening();
        let mut player = Self {
            session,
            game: input.and_then(Input::named_game),
            save_files: SaveFiles::new(setup, "--save-tape FILE.tap", "--save-disk FILE"),
        };
        player.flush()?;
        Ok(player)
    }
}

/// Offers the cheats of a POK file, and prints any warning about it.
pub fn offer_cheats(session: &mut Session, path: &Path) -> Result<(), Error> {
    let pok = input::open_as(path, Kind::Pokes)?;
    pok.report();
    Ok(session.cheats_mut().offer_file(&pok.file())?)
}

impl Setup {
    /// Opens `input` as a session, for a host that loads in slices and keeps its own files.
    /// The cheats of [`pok`](Self::pok) are on offer, whether or not any is chosen.
    pub fn open(&self, input: Option<&Input>, profile: &Profile) -> Result<Session, Error> {
        self.save_tape
            .as_deref()
            .map(save_tape::check)
            .transpose()?;
        if let Some(side_b) = &self.tape
            && input.is_some_and(|input| input.kind == Kind::Tape)
        {
            return Err(Error::new(
                side_b,
                "the deck is busy with the tape that is being started; save a state once that has loaded, and start the state with this tape",
            ));
        }
        let mut file = input.map(Input::file);
        if let Some(file) = &mut file {
            file.disk_changes.clone_from(&self.disk_changes);
        }
        if let Some(snapshot) = companion(self.snapshot.as_deref(), Kind::Snapshot)? {
            let recording = file.as_mut().filter(|file| file.kind == Kind::Recording);
            let unwanted = || snapshot.error("--snapshot is only for an RZX recording");
            recording.ok_or_else(unwanted)?.snapshot = Some(snapshot.bytes.clone());
        }
        let disk = companion(self.disk.as_deref(), Kind::Disk)?.map(|disk| disk.file());
        let mut options = self.options;
        // A snapshot or a state has a model of its own.
        if file.as_ref().is_none_or(|file| file.kind == Kind::Tape) {
            let parsed = disk.as_ref().and_then(|it| Disk::parse(&it.bytes).ok());
            options.model = options.model.or(parsed.map(|disk| disk.model()));
        }
        let mut session = Session::open_with(file.as_ref(), &options, profile, &self.roms()?)?;
        if file.is_none() {
            session.restore_disk_changes(&self.disk_changes);
        }
        disk.iter().try_for_each(|disk| session.insert_disk(disk))?;
        if let Some(path) = &self.save_disk {
            let opened = [input.map(|it| it.path.as_path()), self.disk.as_deref()];
            save_disk::check(
                path,
                &session,
                &Vec::from_iter(opened.into_iter().flatten()),
            )?;
        }
        if let Some(tape) = companion(self.tape.as_deref(), Kind::Tape)? {
            session.insert_tape(&tape.name, &tape.bytes);
        }
        self.choose_cheats(&mut session, input)?;
        Ok(session)
    }

    fn choose_cheats(&self, session: &mut Session, input: Option<&Input>) -> Result<(), Error> {
        if self.pok.is_none() && self.cheats.is_empty() {
            return Ok(());
        }
        if let Some(recording) = input.filter(|input| input.kind == Kind::Recording) {
            return Err(recording.error("a cheat would put a recording out of step"));
        }
        let path = self.pok.clone().or_else(|| input?.cheats_path());
        path.iter().try_for_each(|it| offer_cheats(session, it))?;
        for text in &self.cheats {
            let (index, value) = session
                .cheats_mut()
                .choose(text)
                .map_err(|why| match &path {
                    Some(pok) => Error::new(pok, why),
                    None => Error::new("--cheat", format!("{why}, or name a POK file with --pok")),
                })?;
            session.turn_cheat_on(index, value);
        }
        Ok(())
    }
}

/// Opens a file that goes with the program, and prints its notes and warnings.
fn companion(path: Option<&Path>, kind: Kind) -> Result<Option<Input>, Error> {
    let input = path.map(|path| input::open_as(path, kind));
    Ok(input.transpose()?.inspect(Input::report))
}
