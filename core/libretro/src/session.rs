//! The content that is running, with all that belongs to it.

use crate::{
    abi, cheats::Cheats, content::File, deck::Deck, frontend::Frontend, keyboard, options::Options,
    pads, ram::Ram, saved_tape::SavedTape,
};
use std::{io::Write, mem};
use zedex_core::{
    Console, Machine, SoundOptions,
    controls::{Button, Buttons},
    picture::{Area, HEIGHT, WIDTH},
    state::{self, State},
};

const DECK_CHUNK: [u8; 4] = *b"retr";
const CHUNK_HEADER_LEN: usize = 8;
/// It is the same for every model, and holds no tape.
pub const STATE_LEN: usize = Console::MAX_STATE_LEN + CHUNK_HEADER_LEN + Deck::STATE_LEN;

pub struct Session {
    pub deck: Deck,
    pub ram: Ram,
    pub told_av_info: abi::SystemAvInfo,
    console: Console,
    content: Option<File>,
    options: Options,
    cheats: Cheats,
    saved_tape: SavedTape,
    pixels: Vec<u32>,
}

impl Session {
    pub fn start(file: Option<File>, frontend: Frontend) -> Result<Self, String> {
        if !frontend.takes_xrgb8888() {
            return Err("Zedex needs a frontend that takes XRGB8888 pixels".into());
        }
        let saved_tape = SavedTape::for_content(file.as_ref().map(|file| file.path.as_path()));
        let mut files = file.map(File::listed).transpose()?.into_iter().flatten();
        let options = Options::read(frontend);
        let machine = options.preferences.switch_on();
        let mut session = Self {
            deck: Deck::default(),
            ram: Ram::of(&machine),
            told_av_info: abi::SystemAvInfo::default(),
            console: Console::new(machine),
            content: files.next(),
            options,
            cheats: Cheats::default(),
            saved_tape,
            pixels: Vec::new(),
        };
        session.restart(options)?;
        for file in files {
            session.deck.add(file.tape()?);
        }
        session.told_av_info = session.av_info();
        Ok(session)
    }

    pub fn restart(&mut self, options: Options) -> Result<(), String> {
        self.console = Console::new(match &self.content {
            None => options.preferences.switch_on(),
            Some(file) => {
                let opened = file.open(&options.preferences)?;
                if let Some(damage) = opened.damage {
                    Frontend::current().warn(file.error(damage));
                }
                if !opened.tape.is_empty() {
                    self.deck.restart(opened.tape);
                }
                opened.machine
            }
        });
        self.options = options;
        self.set_options(options);
        self.ram.copy_from(self.console.machine());
        Ok(())
    }

    /// A snapshot or a state has hardware of its own, which stays until the player changes that.
    fn set_options(&mut self, options: Options) {
        let old = mem::replace(&mut self.options, options);
        self.console.set_mappings(options.mappings);
        let machine = self.console.machine_mut();
        if options.preferences.hardware != old.preferences.hardware {
            machine.set_hardware(options.preferences.hardware);
        }
        machine.set_loading(options.preferences.loading);
        let mut sound = machine.sound();
        sound.stereo = options.stereo;
        machine.set_sound(sound);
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
        let machine = self.console.machine_mut();
        self.ram.copy_to(machine);
        self.cheats.hold(machine);
        if let Some(message) = self.deck.work(for_deck, machine) {
            frontend.tell(message);
        }
        self.console.run_frame(self.deck.tape(), pads);
        let machine = self.console.machine();
        self.ram.copy_from(machine);
        (self.saved_tape).add(self.console.saved(), machine.t_states(), frontend);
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
            Area::PAPER if self.console.shows_keyboard() => Area::NORMAL,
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

    /// `room` is at least [`STATE_LEN`] zeros.
    pub fn save_state(&mut self, mut room: &mut [u8]) {
        self.ram.copy_to(self.console.machine_mut());
        let out = &mut |bytes: &[u8]| room.write_all(bytes).expect("a state fits");
        self.console.save_state(out);
        state::write_chunk(DECK_CHUNK, &self.deck.state(), out);
    }

    pub fn load_state(&mut self, bytes: &[u8]) -> Result<(), String> {
        let state = State::parse(bytes).map_err(|cause| cause.to_string())?;
        (self.console.load_state(&state)).map_err(|cause| cause.to_string())?;
        if let Some(deck) = state.chunk(DECK_CHUNK).and_then(<[u8]>::first_chunk) {
            self.deck.restore(*deck);
        }
        self.ram.copy_from(self.console.machine());
        Ok(())
    }

    pub fn set_ejected(&mut self, is_ejected: bool) {
        self.deck
            .set_ejected(is_ejected, self.console.machine_mut());
    }

    pub fn set_cheat(&mut self, index: u32, code: Option<&str>) -> Result<(), String> {
        self.change_cheats(|cheats, machine| cheats.set(index, code, machine))
    }

    pub fn clear_cheats(&mut self) {
        self.change_cheats(Cheats::clear);
    }

    fn change_cheats<T>(&mut self, change: impl FnOnce(&mut Cheats, &mut Machine) -> T) -> T {
        let machine = self.console.machine_mut();
        self.ram.copy_to(machine);
        let outcome = change(&mut self.cheats, machine);
        self.ram.copy_from(machine);
        outcome
    }
}
