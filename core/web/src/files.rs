//! Starting programs, their tapes and disks, and their save states.

use crate::{
    Spectrum,
    games::{self, Game},
    page, text,
};
use alloc::{string::ToString, vec::Vec};
use sha1_smol::Sha1;
use zedex_core::{
    Console, Model,
    kind::Kind,
    session::{File, FileError, Options, Profile, Session, Wanted},
    state::{State, TAPE_CHUNK},
};

impl Spectrum {
    /// `kept` is the profile from an earlier visit, or nothing, and likewise `disk_changes`.
    fn start(
        &mut self,
        name: &str,
        bytes: &[u8],
        kept: &str,
        disk_changes: Vec<u8>,
    ) -> Result<(), FileError> {
        let kept = Profile::parse(kept).ok().filter(|_| !kept.is_empty());
        let mut wanted = Wanted::default();
        wanted.model = kept.as_ref().and_then(|it| it.0.options.model);
        let open = |inner| File::open(inner, wanted, &(name, bytes));
        let mut file = open(name)?;
        file.disk_changes = disk_changes;
        let own = Profile::parse(ours(&file).map_or("", |game| game.profile)).unwrap_or_default();
        let own_mapping = own.0.mappings[0];
        let (mut profile, _) = kept.unwrap_or(own);
        profile.mappings[0] = profile.mappings[0].or(own_mapping);
        let mut session =
            Session::open_with(Some(&file), &Options::default(), &profile, &self.roms)?;
        let pok = file.pok.as_ref().and_then(|pok| open(pok).ok());
        if let Some(pok) = pok.filter(|pok| pok.kind == Kind::Pokes) {
            session.cheats_mut().offer_file(&pok)?;
        }
        page::tell(file.warnings.first().unwrap_or(&file.name));
        self.own_mapping = own_mapping;
        self.play(session, profile);
        Ok(())
    }

    fn play(&mut self, session: Session, profile: Profile) {
        (self.console, self.profile) = (Console::of(session), profile);
        self.console.start_history();
    }

    fn take_file(&mut self) -> Option<File> {
        let [name, bytes] = self.take();
        let name = &*text(&name);
        page::or_tell(File::open(name, Wanted::default(), &(name, &bytes[..])))
    }
}

/// The game of ours that this is, or is a save state of.
fn ours(file: &File) -> Option<&'static Game> {
    let state = State::parse(&file.bytes).ok();
    let tape = state.and_then(|state| state.chunk(TAPE_CHUNK));
    games::with_tape(tape.unwrap_or(&file.bytes))
}

/// Takes a file's name and bytes. Answers with the SHA-1 of its program, which is empty for a POK
/// file, or with nothing if it is bad.
#[unsafe(no_mangle)]
pub extern "C" fn identify(spectrum: &mut Spectrum) {
    match spectrum.take_file() {
        Some(file) if file.kind == Kind::Pokes => page::answer(""),
        Some(file) => page::answer(Sha1::from(&file.bytes).digest().to_string()),
        None => {}
    }
}

/// Takes a file's bytes, and keeps any ROM that is known in them. If there is one, it answers with
/// their SHA-1 and with what is still missing.
#[unsafe(no_mangle)]
pub extern "C" fn offer_rom(spectrum: &mut Spectrum) {
    let [bytes] = spectrum.take();
    if spectrum.roms.offer(&bytes) {
        *spectrum.console.session_mut().roms_mut() = spectrum.roms.clone();
        page::answer(Sha1::from(&bytes).digest().to_string());
        let missing = spectrum.roms.for_model(Model::Plus3).err();
        page::answer(missing.map(|it| it.to_string()).unwrap_or_default());
    }
}

/// Takes a file's name, bytes, profile and changes to disks, and starts it. If it is bad, the machine runs on.
#[unsafe(no_mangle)]
pub extern "C" fn open_file(spectrum: &mut Spectrum) -> bool {
    let [name, bytes, profile, disk_changes] = spectrum.take();
    page::or_tell(spectrum.start(&text(&name), &bytes, &text(&profile), disk_changes)).is_some()
}

/// Takes a profile and changes to disks, and starts BASIC: on a 128K, unless that names a model.
#[unsafe(no_mangle)]
pub extern "C" fn open_basic(spectrum: &mut Spectrum) -> bool {
    let [profile, disk_changes] = spectrum.take();
    let (profile, _) = Profile::parse(&text(&profile)).unwrap_or_default();
    let mut options = Options::default();
    options.model = profile
        .options
        .model
        .is_none()
        .then_some(Model::Spectrum128);
    let session = page::or_tell(Session::open_with(None, &options, &profile, &spectrum.roms));
    let enter = |mut session: Session| {
        session.restore_disk_changes(&disk_changes);
        session.enter_basic();
        spectrum.own_mapping = None;
        spectrum.play(session, profile);
    };
    session.map(enter).is_some()
}

/// Takes the name and bytes of a tape, a disk or a POK file, and gives it to the program that is running.
#[unsafe(no_mangle)]
pub extern "C" fn insert_file(spectrum: &mut Spectrum) -> bool {
    let Some(file) = spectrum.take_file() else {
        return false;
    };
    let outcome = match file.kind {
        Kind::Pokes => spectrum.session().cheats_mut().offer_file(&file),
        _ => spectrum.session().insert(&file),
    };
    page::or_tell(outcome).is_some()
}

/// Answers with each side's name, `tape` or `disk`, and `in` if it is in the deck or the drive.
#[unsafe(no_mangle)]
pub extern "C" fn sides(spectrum: &mut Spectrum) {
    let session = spectrum.session();
    for (index, side) in session.sides().iter().enumerate() {
        let is_in = [session.side(), session.disk_side()].contains(&Some(index));
        let kind = side.disk().map_or("tape", |_| "disk");
        page::answer_row(&[&side.name, kind, if is_in { "in" } else { "" }]);
    }
}

/// Puts one of those in the drive, or in the deck at its start.
#[unsafe(no_mangle)]
pub extern "C" fn change_side(spectrum: &mut Spectrum, side: usize) {
    spectrum.session().change_side(Some(side));
}

/// Answers with a `.state` file, unless the program is still being opened.
#[unsafe(no_mangle)]
pub extern "C" fn state(spectrum: &mut Spectrum) {
    if !spectrum.session().is_opening() {
        page::answer(spectrum.session().state());
    }
}

/// Takes a `.state` file of the program that is running, and goes on from there.
#[unsafe(no_mangle)]
pub extern "C" fn load_state(spectrum: &mut Spectrum) -> bool {
    let [bytes] = spectrum.take();
    let outcome = State::parse(&bytes).and_then(|state| spectrum.session().load_state(&state));
    spectrum.console.refresh_picture();
    spectrum.show();
    page::or_tell(outcome).is_some()
}
