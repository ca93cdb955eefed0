//! The content that is running, with all that a frontend can do to it.

use crate::{
    abi, deck::Deck, frontend::Frontend, keyboard, mouse, options::Options, pads, ram::Ram,
    saved_disks::SavedDisks, saved_tape::SavedTape,
};
use std::{collections::BTreeMap, fmt::Display, io::Write, mem, path::PathBuf};
use zedex_core::{
    Console, Machine, Model, SoundOptions,
    controls::{Button, Buttons},
    kind::Kind,
    picture::{Area, HEIGHT, WIDTH},
    session::{Notice, Profile, Session, Side},
    state::{self, State},
};
use zedex_tools::input::{self, Input};

const DECK_CHUNK: [u8; 4] = *b"retr";
const CHUNK_HEADER_LEN: usize = 8;
/// In a state, for what has been written to disks. It holds more than the largest disk.
const DISK_ROOM: usize = 1 << 20;

/// A file as a frontend gives it.
pub struct File {
    /// It may be empty, or name something inside an archive.
    pub path: PathBuf,
    pub bytes: Option<Vec<u8>>,
}

impl File {
    fn open(&self, model: Option<Model>, frontend: Frontend) -> Result<Input, String> {
        let input = input::open_for(&self.path, model, self.bytes.as_deref());
        let input = input.map_err(|error| self.shortened(error))?;
        (input.warnings.iter()).for_each(|it| frontend.warn(self.shortened(it)));
        Ok(input)
    }

    pub fn side(&self, frontend: Frontend) -> Result<Side, String> {
        let input = self.open(None, frontend)?;
        match input.kind {
            Kind::Tape | Kind::Disk => Ok(Side::of(&input.file())),
            kind => {
                Err(self.shortened(input.error(format!("this is {kind}, not a tape or a disk"))))
            }
        }
    }

    /// A message over the picture has no room for folders.
    fn shortened(&self, message: impl Display) -> String {
        let folder = self.path.with_file_name("");
        message.to_string().replace(&*folder.to_string_lossy(), "")
    }
}

pub struct Content {
    pub deck: Deck,
    pub ram: Ram,
    pub told_av_info: abi::SystemAvInfo,
    pub console: Console,
    file: Option<File>,
    profile: Profile,
    options: Options,
    /// The frontend's cheats that are on, by its numbers, with their places among the session's.
    cheats: BTreeMap<u32, (String, usize)>,
    saved_tape: SavedTape,
    saved_disks: SavedDisks,
    pixels: Vec<u32>,
}

impl Content {
    pub fn start(file: Option<File>, frontend: Frontend) -> Result<Self, String> {
        if !frontend.takes_xrgb8888() {
            return Err("Zedex needs a frontend that takes XRGB8888 pixels".into());
        }
        let path = file.as_ref().map(|file| file.path.as_path());
        let mut content = Self {
            deck: Deck::default(),
            ram: Ram::default(),
            told_av_info: abi::SystemAvInfo::default(),
            console: Console::new(Box::new(Machine::off())),
            saved_tape: SavedTape::for_content(path, frontend),
            saved_disks: SavedDisks::for_content(path, frontend),
            file,
            profile: Profile::default(),
            options: Options::default(),
            cheats: BTreeMap::new(),
            pixels: Vec::new(),
        };
        content.restart(frontend)?;
        content.told_av_info = content.av_info();
        Ok(content)
    }

    pub fn restart(&mut self, frontend: Frontend) -> Result<(), String> {
        let (options, file) = (Options::read(frontend), self.file.as_ref());
        let input = file.map(|it| it.open(options.machine.model, frontend));
        let input = input.transpose()?;
        // The options stand for every game, as a profile's do for one: a model counts where it fits.
        let mut profile = input.as_ref().map(Input::own_profile).unwrap_or_default();
        profile.options = options.machine;
        self.saved_disks.write(self.console.session(), frontend);
        let mut opened = input.as_ref().map(Input::file);
        let changes = self.saved_disks.read(frontend);
        (opened.iter_mut()).for_each(|file| file.disk_changes.clone_from(&changes));
        let roms = zedex_tools::roms::find_with(frontend.system_folder().as_deref());
        let session = Session::open_with(opened.as_ref(), &Default::default(), &profile, &roms);
        let mut session =
            session.map_err(|it| file.map_or(it.to_string(), |file| file.shortened(&it)))?;
        if opened.is_none() {
            session.restore_disk_changes(&changes);
        }
        session.finish_opening();
        let added = self
            .console
            .session()
            .sides()
            .iter()
            .skip(session.sides().len());
        session.sides_mut().extend(added.cloned());
        let pok = input.as_ref().and_then(Input::cheats_path);
        if let Some(Err(fault)) = pok.map(|path| zedex_tools::offer_cheats(&mut session, &path)) {
            frontend.warn(fault);
        }
        (self.console, self.deck, self.profile) = (Console::of(session), Deck::default(), profile);
        self.saved_tape.write_all(frontend);
        self.set_options(options);
        self.ram.copy_from(self.console.machine());
        let mut cheats = mem::take(&mut self.cheats).into_iter();
        cheats.try_for_each(|(number, (code, _))| self.set_cheat(number, Some(&code)))
    }

    fn set_options(&mut self, options: Options) {
        self.options = options;
        self.console
            .set_mappings(options.mappings_with(&self.profile));
        self.console.session_mut().set_options(options.machine);
    }

    /// Returns what the frontend knows of the picture and the rates, and what they are now.
    pub fn run_frame(&mut self, frontend: Frontend) -> (abi::SystemAvInfo, abi::SystemAvInfo) {
        if frontend.have_options_changed() {
            self.set_options(Options::read(frontend));
        }
        keyboard::read(frontend, self.options.layout, &mut self.console);
        let (mut pads, mut for_deck) = (pads::read(frontend), Buttons::NONE);
        for pad in pads.iter_mut().filter(|pad| pad.contains(Button::MENU)) {
            for_deck = for_deck | mem::take(pad);
        }
        let session = self.console.session_mut();
        session.set_has_pad(true);
        mouse::read(frontend, session.mouse());
        self.ram.copy_to(session.machine_mut());
        if let Some(message) = self.deck.work(for_deck, session) {
            frontend.tell(message);
        }
        self.console.play_frame(pads);
        for notice in self.console.session_mut().take_notices() {
            let text = (self.file.as_ref()).map_or(notice.to_string(), |it| it.shortened(&notice));
            match notice {
                Notice::Warning(_) => frontend.warn(text),
                _ => frontend.tell(text),
            }
        }
        (self.saved_disks).frame(self.console.session_mut(), frontend);
        let machine = self.console.machine();
        self.ram.copy_from(machine);
        (self.saved_tape).frame(self.console.saved(), machine.t_states(), frontend);
        let av_info = self.av_info();
        (mem::replace(&mut self.told_av_info, av_info), av_info)
    }

    pub fn present(&mut self, frontend: Frontend) {
        let area = self.area();
        self.pixels.resize(area.width * area.height, 0);
        let xrgb = |[red, green, blue]: [u8; 3]| u32::from_be_bytes([0, red, green, blue]);
        self.console.draw(area, &mut self.pixels, xrgb);
        frontend.show(&self.pixels, area.width);
        frontend.play(self.console.samples());
    }

    fn area(&self) -> Area {
        match self.options.border {
            Area::PAPER if self.console.session().shows_controls() => Area::NORMAL,
            border => border,
        }
    }

    fn av_info(&self) -> abi::SystemAvInfo {
        let (area, model) = (self.area(), self.console.machine().model());
        abi::SystemAvInfo {
            geometry: abi::GameGeometry {
                base_width: area.width as _,
                base_height: area.height as _,
                max_width: WIDTH as _,
                max_height: HEIGHT as _,
                aspect_ratio: area.width as f32 / area.height as f32,
            },
            fps: f64::from(model.cpu_hz()) / f64::from(model.frame_t_states()),
            sample_rate: SoundOptions::default().rate_hz.into(),
        }
    }

    /// It is the same for every model with no drive. It holds no tape, and of a disk only the changes.
    pub fn state_len(&self) -> usize {
        let has_drive = self.console.machine().model().has_drive();
        let changes = self.console.session().disk_changes().len();
        let disks = changes.max(if has_drive { DISK_ROOM } else { 0 });
        self.console.max_state_len() + 2 * CHUNK_HEADER_LEN + Deck::STATE_LEN + disks
    }

    /// `room` is at least [`state_len`](Self::state_len) zeros.
    pub fn save_state(&mut self, mut room: &mut [u8]) {
        self.ram.copy_to(self.console.machine_mut());
        let out = &mut |bytes: &[u8]| room.write_all(bytes).expect("a state fits");
        self.console.save_state(out);
        state::write_chunk(DECK_CHUNK, &self.deck.state(), out);
    }

    pub fn load_state(&mut self, bytes: &[u8]) -> Result<(), String> {
        let state = State::parse(bytes).map_err(|cause| cause.to_string())?;
        let now = self.console.machine().t_states();
        let before = (self.saved_disks.is_waiting()).then(|| self.console.session().clone());
        (self.console.load_state(&state)).map_err(|cause| cause.to_string())?;
        let then = self.console.machine().t_states();
        (self.saved_disks).go_back([now, then], before, Frontend::current());
        if let Some(deck) = state.chunk(DECK_CHUNK).and_then(<[u8]>::first_chunk) {
            self.deck.restore(*deck, self.console.session_mut());
        }
        self.saved_tape.go_back_to(then);
        self.ram.copy_from(self.console.machine());
        Ok(())
    }

    /// With no code, the cheat is taken back.
    pub fn set_cheat(&mut self, number: u32, code: Option<&str>) -> Result<(), String> {
        let session = self.console.session_mut();
        let chosen = code
            .map(|code| session.cheats_mut().choose(code))
            .transpose();
        let chosen = chosen.map_err(|why| format!("The cheat is not known: {why}"))?;
        self.ram.copy_to(session.machine_mut());
        if let Some((_, index)) = self.cheats.remove(&number) {
            session.turn_cheat_off(index);
        }
        if let Some((code, (index, value))) = code.zip(chosen) {
            session.turn_cheat_on(index, value);
            self.cheats.insert(number, (code.into(), index));
        }
        self.ram.copy_from(session.machine());
        Ok(())
    }

    pub fn clear_cheats(&mut self) -> Result<(), String> {
        let numbers = Vec::from_iter(self.cheats.keys().rev().copied());
        (numbers.into_iter()).try_for_each(|number| self.set_cheat(number, None))
    }
}

impl Drop for Content {
    fn drop(&mut self) {
        (self.saved_disks).write(self.console.session(), Frontend::current());
    }
}
