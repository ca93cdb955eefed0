//! The WebAssembly half of the page. `site/spectrum.js` is the other side of these calls.

#![no_std]

extern crate alloc;

mod input;
mod page;

use alloc::{
    boxed::Box,
    string::{String, ToString},
    vec,
    vec::Vec,
};
use zedex_core::{
    Console,
    controls::{Buttons, Stick},
    kind::Kind,
    launch::Preferences,
    picture::Area,
    session::{File, FileError, Options, Profile, Session, Wanted},
};

const AREA: Area = Area::NORMAL;

#[global_allocator]
static ALLOCATOR: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;

/// The trap reaches the page as an exception.
#[panic_handler]
fn trap(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}

/// The page holds its address, and passes that to each call.
pub struct Spectrum {
    console: Console,
    sticks: [Stick; 2],
    pads: [Buttons; 2],
    /// Where the page puts text and files.
    inbox: Vec<u8>,
    rgba: Vec<[u8; 4]>,
}

impl Spectrum {
    fn start(&mut self, bytes: &[u8], name: &str) -> bool {
        let session = open(bytes, name).inspect_err(|fault| page::tell(&fault.to_string()));
        session.map(|it| self.console = Console::of(it)).is_ok()
    }

    fn show(&mut self) {
        (self.console).draw(AREA, &mut self.rgba, |[r, g, b]| [r, g, b, u8::MAX]);
        page::show(&self.rgba, AREA.width);
        for notice in self.console.session_mut().take_notices() {
            page::tell(&notice.to_string());
        }
    }
}

/// One of our games has the pad's buttons as it likes them.
fn open(bytes: &[u8], name: &str) -> Result<Session, FileError> {
    let open = |inner| File::open(inner, Wanted::default(), &(name, bytes));
    let file = open(name)?;
    let ours = zedex_games::ALL.iter().find(|game| game.tape == file.bytes);
    let profile = Profile::parse(ours.map_or("", |game| game.profile)).unwrap_or_default();
    let mut session = Session::open(Some(&file), &Options::default(), &profile.0, None)?;
    let pok = file.pok.as_ref().and_then(|pok| open(pok).ok());
    if let Some(pok) = pok.filter(|pok| pok.kind == Kind::Pokes) {
        session.cheats_mut().offer_file(&pok)?;
    }
    page::tell(file.warnings.first().unwrap_or(&file.name));
    Ok(session)
}

/// A 48K at power-on. It tells the page the titles of our games.
#[unsafe(no_mangle)]
pub extern "C" fn switch_on() -> Box<Spectrum> {
    zedex_games::ALL
        .iter()
        .for_each(|game| page::offer(game.title));
    Box::new(Spectrum {
        console: Console::new(Preferences::default().switch_on()),
        sticks: Default::default(),
        pads: Default::default(),
        inbox: Vec::new(),
        rgba: vec![[0; 4]; AREA.width * AREA.height],
    })
}

/// Room for `length` bytes, which the next call reads.
#[unsafe(no_mangle)]
pub extern "C" fn inbox(spectrum: &mut Spectrum, length: usize) -> *mut u8 {
    spectrum.inbox = vec![0; length];
    spectrum.inbox.as_mut_ptr()
}

/// Starts the file in the inbox, which follows its name. If it is bad, the machine runs on.
#[unsafe(no_mangle)]
pub extern "C" fn open_file(spectrum: &mut Spectrum, name_length: usize) -> bool {
    let inbox = core::mem::take(&mut spectrum.inbox);
    let (name, bytes) = inbox.split_at(name_length.min(inbox.len()));
    spectrum.start(bytes, &String::from_utf8_lossy(name))
}

/// Starts one of our games.
#[unsafe(no_mangle)]
pub extern "C" fn open_game(spectrum: &mut Spectrum, index: usize) {
    if let Some(game) = zedex_games::ALL.get(index) {
        spectrum.start(game.tape, game.title);
    }
}

/// Does a slice of a fast load. Returns how far that has come in percent, or -1 if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn advance_load(spectrum: &mut Spectrum) -> i32 {
    (spectrum.console.session_mut().advance_load()).map_or(-1, i32::from)
}

/// Gives the page the picture that has been loaded so far.
#[unsafe(no_mangle)]
pub extern "C" fn show_load(spectrum: &mut Spectrum) {
    spectrum.console.refresh_picture();
    spectrum.show();
}

/// Turns on the cheat that the inbox names. If there is none such, the page is told what there is.
#[unsafe(no_mangle)]
pub extern "C" fn cheat(spectrum: &mut Spectrum) -> bool {
    let session = spectrum.console.session_mut();
    let chosen = (session.cheats_mut()).choose(&String::from_utf8_lossy(&spectrum.inbox));
    let chosen = chosen.inspect_err(|why| page::tell(why));
    (chosen.map(|(index, value)| session.turn_cheat_on(index, value))).is_ok()
}

/// A key goes down. The inbox has its event's `code`, a space and its `key`. Returns whether the
/// Spectrum has a use for it.
#[unsafe(no_mangle)]
pub extern "C" fn press(spectrum: &mut Spectrum, place: i32) -> bool {
    let text = String::from_utf8_lossy(&spectrum.inbox);
    let stroke = (text.split_once(' ')).and_then(|(code, key)| input::stroke(place, code, key));
    stroke
        .map(|stroke| spectrum.console.press(stroke))
        .is_some()
}

/// A key comes up.
#[unsafe(no_mangle)]
pub extern "C" fn release(spectrum: &mut Spectrum, place: i32) {
    spectrum.console.release(place);
}

/// What a player holds: a bit for each button of a standard gamepad, and the left stick.
#[unsafe(no_mangle)]
pub extern "C" fn hold(spectrum: &mut Spectrum, player: usize, buttons: u32, x: f32, y: f32) {
    if let Some(stick) = spectrum.sticks.get_mut(player) {
        let [x, y] = [x, y].map(|travel| (travel * f32::from(i16::MAX)) as i16);
        spectrum.pads[player] = input::buttons(buttons) | stick.lean(x, y);
    }
}

/// Runs a frame, and gives the page its picture and sound. Returns its length in milliseconds.
#[unsafe(no_mangle)]
pub extern "C" fn run_frame(spectrum: &mut Spectrum, rate_hz: u32) -> f64 {
    let console = &mut spectrum.console;
    let mut sound = console.machine().sound();
    sound.rate_hz = rate_hz;
    console.machine_mut().set_sound(sound);
    console.play_frame(spectrum.pads);
    spectrum.show();
    let console = &spectrum.console;
    if !console.saved().is_empty() {
        page::keep(console.saved());
    }
    page::play(console.samples());
    let model = console.machine().model();
    1000.0 * f64::from(model.frame_t_states()) / f64::from(model.cpu_hz())
}
