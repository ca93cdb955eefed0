//! A program on the Rust API of the core, the tools and the games.

use zedex_core::{
    Console, Host, Key, Keys, Loading, Machine, Model, Probe, SoundOptions, Stop, Until,
    controls::{Button, Buttons},
    launch,
    picture::{Area, PALETTE},
    roms,
    screen_text::ScreenText,
    snapshot::{Format, Snapshot},
    state::State,
    tape::Tape,
};
use zedex_tools::{Player, Setup, input, tape};

const TAPE: &[u8] = include_bytes!("count.tzx");
const BEEPER: u16 = 0x03B5;

#[derive(Default)]
struct Television {
    pixels: Vec<u8>,
    samples: usize,
    port_writes: usize,
}

impl Host for Television {
    fn tape(&self) -> &[u8] {
        TAPE
    }

    fn scanline(&mut self, y: usize, palette_indices: &[u8]) {
        self.pixels.resize(320 * 240, 0);
        Area::NORMAL.copy_line(y, palette_indices, &mut self.pixels);
    }

    fn audio(&mut self, stereo: &[[i16; 2]]) {
        self.samples += stereo.len();
    }

    fn port_in(&mut self, port: u16, value: u8, _now: u64) -> u8 {
        if port == 0x00FB { 42 } else { value }
    }

    fn port_out(&mut self, _port: u16, _value: u8, _now: u64) {
        self.port_writes += 1;
    }
}

struct AtBeeper;

impl Probe for AtBeeper {
    fn before_instruction(&mut self, pc: u16) -> bool {
        pc == BEEPER
    }
}

fn shows(machine: &Machine, text: &str) -> bool {
    ScreenText::read(machine, None)
        .lines()
        .any(|line| line.contains(text))
}

#[test]
fn a_host_runs_watches_saves_and_restores_a_machine() {
    let model: Model = "48k".parse().unwrap();
    let mut machine = Box::new(Machine::new(model, roms::for_model(model)).unwrap());
    let mut host = Television::default();
    machine.set_sound(SoundOptions::new(44_100));
    machine.set_loading(Loading::Fast);
    machine.autostart(Tape::new(TAPE).unwrap().bytes());
    assert!(
        (0..500).any(|_| machine.run(Until::FrameEnd, &mut host, &mut AtBeeper) == Stop::Probe)
    );
    assert_eq!(machine.registers().pc, BEEPER);

    let (mut state, mut z80) = (Vec::new(), Vec::new());
    machine.save_state(&mut |bytes| state.extend_from_slice(bytes));
    let snapshot = machine.snapshot();
    snapshot
        .write(Format::Z80, &mut |bytes| z80.extend_from_slice(bytes))
        .unwrap();
    machine.set_keys(Key::Caps | Key::Fire);
    (0..300).for_each(|_| machine.run_frame(&mut host));
    machine.set_keys(Keys::NONE);
    assert!(shows(&machine, "DONE") && host.samples > 300 * 880 && host.port_writes > 100);
    assert_eq!(host.pixels[0], machine.border());
    assert_ne!(PALETTE[usize::from(host.pixels[0])], [0; 3]);

    machine.load_state(&State::parse(&state).unwrap()).unwrap();
    assert!(!shows(&machine, "DONE"));
    machine.reset();
    machine
        .load_snapshot(&Snapshot::parse(&z80).unwrap())
        .unwrap();
    // IN A,(0xFB)
    machine.poke(0x8000, 0xDB);
    machine.poke(0x8001, 0xFB);
    let mut registers = machine.registers();
    (registers.pc, registers.af, registers.iff1) = (0x8000, 0, false);
    machine.set_registers(registers);
    assert_eq!(machine.run(Until::Step, &mut host, &mut ()), Stop::Reached);
    assert_eq!((machine.registers().a(), machine.peek(0x8000)), (42, 0xDB));
}

#[test]
fn a_console_opens_any_file_and_takes_pads() {
    let opened = launch::open(TAPE, "count.tzx", &launch::Preferences::default()).unwrap();
    let mut console = Console::new(opened.machine);
    for _ in 0..300 {
        console.run_frame(&opened.tape, [Buttons::NONE; 2]);
    }
    assert!(shows(console.machine(), "DONE") && !console.samples().is_empty());
    console.run_frame(&opened.tape, [Button::Select.into(), Buttons::NONE]);
    assert!(console.shows_keyboard());
}

#[test]
fn the_tools_open_list_and_play_a_file() {
    let tape = Tape::new(TAPE).unwrap();
    let program = tape::programs(&tape).next().unwrap();
    assert!(tape::basic::listing(&program.lines).contains("NEXT i"));
    assert!(tape::check(&tape).iter().all(|finding| !finding.is_damage));

    let mut setup = Setup::default();
    setup.model = Some(Model::Spectrum128);
    let input = input::open("builtin:demo").unwrap();
    let mut player = Player::start(Some(&input), &setup).unwrap();
    player.run_frame(&mut ()).unwrap();
    assert_eq!(player.game(), zedex_games::find("demo"));
    assert_eq!(player.machine().model(), Model::Spectrum128);
}
