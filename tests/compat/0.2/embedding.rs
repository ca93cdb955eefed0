//! A program on the Rust API that came with 0.2: sessions, disks, add-ons and devices.

use std::path::Path;
use zedex_core::{
    AddOn, Console, Device, Host, Key, Machine, Model, Piece, Speaker, Until,
    controls::{Button, Buttons},
    disk::{Disk, Format},
    library::{self, Title},
    picture::{Area, Line},
    screen_text::ScreenText,
    session::{File, Options, Profile, Session, Switch, Wanted},
    state::State,
    tv::Television,
};
use zedex_tools::{Player, Setup, input};

const GAME: &[u8] = include_bytes!("games/keys.tap");
const DISK: &[u8] = include_bytes!("games/visits.scl");
const TUNE: &[u8] = include_bytes!("games/tunes.ay");
const DEVICE_STATE: &[u8] = include_bytes!("states/device.state.gz");
/// The address of the player's column in the game.
const COLUMN: u16 = 0x9000;

fn file(name: &str, bytes: &[u8]) -> File {
    File::open(name, Wanted::default(), &(name, bytes)).unwrap()
}

fn open(file: &File, profile: &Profile) -> Session {
    let mut session = Session::open(Some(file), &Options::default(), profile, None).unwrap();
    while session.advance_load().is_some() {}
    session
}

fn play(console: &mut Console, frames: usize, held: impl Into<Buttons>) {
    let pads = [held.into(), Buttons::NONE];
    (0..frames).for_each(|_| _ = console.play_frame(pads));
}

fn shows(machine: &Machine, text: &str) -> bool {
    ScreenText::read(machine, None).to_string().contains(text)
}

#[test]
fn a_player_finds_the_controls_plays_rewinds_and_records() {
    let mut session = open(&file("keys.tap", GAME), &Profile::default());
    session.skip_to_play().unwrap();
    let mut profile = Profile::default();
    assert!(session.update_profile(&mut profile));
    let (profile, unknown_keys) = Profile::parse(&profile.to_string()).unwrap();
    assert_eq!(profile.layout.unwrap().to_string(), "O P Q A M");
    assert!(unknown_keys.is_empty());

    let mut console = Console::of(session);
    console.start_history();
    console.start_recording();
    let start = console.machine().peek(COLUMN);
    play(&mut console, 20, Button::Left);
    console.run_ahead(2);
    let reached = console.machine().peek(COLUMN);
    assert!(reached < start && console.machine().keys().contains(Key::O));
    console.end_recording();
    while console.rewind() {}
    assert_eq!(console.machine().peek(COLUMN), start);

    let rzx = Vec::from_iter(console.take_recorded().into_iter().flat_map(|it| it.bytes));
    let mut replay = open(&file("play.rzx", &rzx), &Profile::default());
    while replay.is_replaying() {
        replay.run_frame(&mut ()).unwrap();
    }
    assert_eq!(replay.machine().peek(COLUMN), reached);
}

#[test]
fn a_host_keeps_what_is_written_to_a_disk() {
    let mut disk = file("visits.scl", DISK);
    for visit in ["VISIT 1", "VISIT 2"] {
        let mut console = Console::of(open(&disk, &Profile::default()));
        console.set_takes_picture(false);
        console.set_takes_sound(false);
        play(&mut console, 100, Buttons::NONE);
        assert!(shows(console.machine(), visit) && console.samples().is_empty());
        let session = console.session_mut();
        assert!(session.take_disk_written());
        disk.disk_changes = session.disk_changes();
        assert_eq!(session.disk_programs(), ["boot"]);
        let copy = session.disk().unwrap().to_bytes(Format::Trd).unwrap();
        assert_eq!(Disk::parse(&copy).unwrap().model(), Model::Pentagon);
    }
}

#[derive(Default)]
struct Listener {
    lines: usize,
    ay_writes: Vec<(u8, u8)>,
}

impl Host for Listener {
    fn line(&mut self, _line: &Line<'_>) {
        self.lines += 1;
    }

    fn takes_sound(&self) -> bool {
        false
    }

    fn watches_port_reads(&self) -> bool {
        false
    }

    fn ay_written(&mut self, register: u8, value: u8, _now: u64) {
        self.ay_writes.push((register, value));
    }
}

#[test]
fn a_host_hears_each_song_of_a_tune() {
    let mut session = open(&file("tunes.ay", TUNE), &Profile::default());
    for song in 0..2 {
        let mut host = Listener::default();
        session.play_song(song);
        (0..2).for_each(|_| session.run_frame(&mut host).unwrap());
        assert!(host.lines >= 192 && host.ay_writes.contains(&(0, 100)));
        assert_eq!(session.song(), song);
    }
}

/// 8K of RAM at address 0, which port 0x77 pages in and out.
#[derive(Clone)]
struct Cartridge {
    ram: Piece,
    is_paged: bool,
}

impl Device for Cartridge {
    fn overlay(&self, piece: usize) -> Option<&Piece> {
        (self.is_paged && piece == 0).then_some(&self.ram)
    }

    fn overlay_mut(&mut self, _piece: usize) -> Option<&mut Piece> {
        Some(&mut self.ram)
    }

    fn port_out(&mut self, port: u16, value: u8, _now: u64) {
        if port & 0xFF == 0x77 {
            self.is_paged = value != 0;
        }
    }

    fn save_state(&self, out: &mut dyn FnMut(&[u8])) {
        out(&[u8::from(self.is_paged)]);
        out(&self.ram);
    }

    fn load_state(&mut self, bytes: &[u8]) -> bool {
        let Some((&is_paged, Ok(ram))) = bytes.split_first().map(|it| (it.0, it.1.try_into()))
        else {
            return false;
        };
        (self.is_paged, self.ram) = (is_paged != 0, ram);
        true
    }
}

#[test]
fn a_device_comes_back_from_its_state() {
    let state = file("device.state.gz", DEVICE_STATE).bytes;
    let state = State::parse(&state).unwrap();
    let mut session = Session::open(None, &Options::default(), &Profile::default(), None).unwrap();
    assert!(session.load_state(&state).is_err());
    session.attach(Cartridge {
        ram: [0; 0x2000],
        is_paged: false,
    });
    session.load_state(&state).unwrap();
    assert_eq!(session.machine().peek(0x1000), 42);

    // It is about to run XOR A; OUT (0x77),A.
    session.run(Until::TStates(40), &mut (), &mut ()).unwrap();
    let cartridge = session.machine_mut().device_mut::<Cartridge>().unwrap();
    assert!(!cartridge.is_paged && cartridge.ram[0x1000] == 42);
}

#[test]
fn a_frontend_has_options_titles_covers_and_a_television() {
    let mut options = Options::default();
    for (name, value) in [("model", "pentagon512"), ("with", "ulaplus,mouse")] {
        Switch::named(name)
            .unwrap()
            .set(&mut options, value)
            .unwrap();
    }
    let mut console =
        Console::of(Session::open(None, &options, &Profile::default(), None).unwrap());
    assert_eq!(console.machine().add_ons(), AddOn::UlaPlus | AddOn::Mouse);
    console.machine_mut().set_palette(&[0b0001_1100; 64]);
    play(&mut console, 2, Buttons::NONE);
    let mut pixels = vec![[0; 3]; 320 * 240];
    console.draw(Area::NORMAL, &mut pixels, |rgb| rgb);
    let mut television = Television::new((320, 240), (640, 480));
    assert_eq!(television.draw_rgb(&pixels), 0..480);
    let [red, green, blue, _] = television.pixels()[640 * 240 + 320];
    assert!(red > 128 && green < 64 && blue < 64);
    let mut level = [[8000; 2]; 4800];
    Speaker::new(48_000).filter(&mut level);
    assert!(
        level[4799][0].abs() < 800,
        "a loudspeaker passes no steady level"
    );

    let title = Title::of_file("Maze, The (1985)(Acme).tzx");
    assert_eq!(
        [title.name, title.year, title.publisher],
        ["The Maze", "1985", "Acme"]
    );
    let cover = library::cover(open(&file("keys.tap", GAME), &Profile::default()));
    assert_eq!(cover.len(), 6912);
}

#[test]
fn the_tools_start_a_disk_with_a_cheat() {
    let mut setup = Setup::default();
    setup.options.model = Some(Model::Pentagon512);
    setup.cheats.push("50000,42".into());
    let disk = Path::new(env!("CARGO_MANIFEST_DIR")).join("compat/0.2/games/visits.scl");
    let mut player = Player::start(Some(&input::open(disk).unwrap()), &setup).unwrap();
    player.discard_saves();
    (0..200).for_each(|_| player.run_frame(&mut ()).unwrap());
    assert!(shows(player.machine(), "VISIT 1") && player.machine().peek(50_000) == 42);
    assert!(
        player
            .encode(Path::new("a.szx"))
            .unwrap()
            .starts_with(b"ZXST")
    );
}
