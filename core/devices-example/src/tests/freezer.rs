use super::{state, state_with};
use crate::Freezer;
use zedex_core::{
    Console, Key, Machine, Page, Probe, Stop, Until,
    controls::{Button, Buttons},
    launch::{self, Preferences},
    session::{File, Options, Profile, Session, Wanted},
    state::{State, StateError},
};

const GAME: &[u8] = include_bytes!("../../../../games/aliens/aliens.tap");
const NO_PADS: [Buttons; 2] = [Buttons::NONE; 2];

fn game() -> Box<Machine> {
    let mut machine = launch::open(GAME, "", &Preferences::default())
        .unwrap()
        .machine;
    (0..50).for_each(|_| machine.run_frame(&mut ()));
    machine
}

fn run(machine: &mut Machine, freezer: &mut Freezer, until: Until) {
    machine.run_with(until, &mut (), &mut (), freezer);
}

fn memory(machine: &Machine) -> Vec<u8> {
    (0..=u16::MAX)
        .map(|address| machine.peek(address))
        .collect()
}

#[test]
fn a_game_stops_and_goes_on_with_its_registers_and_memory_unchanged() {
    let (mut machine, mut freezer) = (game(), Freezer::default());
    for delay in (100..20_000).step_by(997) {
        let soon = Until::TStates(machine.t_states() + delay);
        run(&mut machine, &mut freezer, soon);
        while machine.registers().halted {
            run(&mut machine, &mut freezer, Until::Step);
        }
        let before = machine.clone();
        freezer.press();
        (0..5).for_each(|_| run(&mut machine, &mut freezer, Until::FrameEnd));
        assert!((0x66..0x90).contains(&machine.registers().pc));

        freezer.press();
        while (0x66..0x90).contains(&machine.registers().pc) {
            run(&mut machine, &mut freezer, Until::Step);
        }
        // No instruction can put back the CPU's hidden latches.
        let [found, wanted] = [&machine, &before].map(|machine| {
            let mut registers = machine.registers();
            (registers.memptr, registers.q, registers.interrupt_deferred) = (0, 0, false);
            registers
        });
        assert_eq!(found, wanted);
        assert!(memory(&machine) == memory(&before));
        run(&mut machine, &mut freezer, Until::FrameEnd);
        assert!(freezer.is_idle());
    }
}

#[test]
fn a_state_saved_in_its_rom_goes_on_exactly_and_needs_the_device() {
    let (mut machine, mut freezer) = (game(), Freezer::default());
    let idle = state_with(&machine, &freezer);
    freezer.press();
    let soon = Until::TStates(machine.t_states() + 1000);
    run(&mut machine, &mut freezer, soon);
    let frozen = state_with(&machine, &freezer);
    let frozen = State::parse(&frozen).unwrap();

    let (mut other, mut other_freezer) = (game(), Freezer::default());
    assert_eq!(other.load_state(&frozen), Err(StateError::OtherDevice));
    assert_eq!(other.load_state(&State::parse(&idle).unwrap()), Ok(()));
    other.load_state_with(&frozen, &mut other_freezer).unwrap();
    let ends = [(machine, freezer), (other, other_freezer)].map(|(mut machine, mut freezer)| {
        freezer.press();
        (0..50).for_each(|_| run(&mut machine, &mut freezer, Until::FrameEnd));
        assert!(freezer.is_idle());
        state_with(&machine, &freezer)
    });
    assert!(ends[0] == ends[1]);
}

fn console() -> Console {
    console_with(Some(Freezer::default()))
}

fn console_with(freezer: Option<Freezer>) -> Console {
    let file = File::open("game.tap", Wanted::default(), &("game.tap", GAME)).unwrap();
    let session = Session::open(Some(&file), &Options::default(), &Profile::default(), None);
    let mut console = Console::of(session.unwrap());
    if let Some(freezer) = freezer {
        console.session_mut().attach(freezer);
    }
    console.start_history();
    (0..50).for_each(|_| _ = console.play_frame(NO_PADS));
    console
}

fn press(console: &mut Console) {
    console
        .machine_mut()
        .device_mut::<Freezer>()
        .unwrap()
        .press();
}

fn is_frozen(console: &Console) -> bool {
    console.machine().page_at(0) == Some(Page::Device)
}

#[test]
fn a_console_with_it_loads_takes_pads_and_rewinds() {
    let mut console = console();
    assert!(memory(console.machine()) == memory(console_with(None).machine()));
    console.play_frame([Button::South.into(), Buttons::NONE]);
    assert_eq!(console.machine().keys(), Key::Fire.into());

    console.keep_moment();
    let playing = state(console.machine());
    press(&mut console);
    console.play_frame(NO_PADS);
    console.keep_moment();
    let frozen = state(console.machine());
    assert!(is_frozen(&console) && console.machine().peek(0x0066) == 0xED);
    press(&mut console);
    console.play_frame(NO_PADS);
    assert!(!is_frozen(&console));

    assert!(console.rewind() && state(console.machine()) == frozen);
    assert!(console.rewind() && state(console.machine()) == playing);
}

#[test]
fn run_ahead_and_a_search_leave_it_alone() {
    let mut console = console();
    press(&mut console);
    let before = state(console.machine());
    console.run_ahead(3);
    console.session_mut().start_game();
    assert!(
        (0..20)
            .filter(|_| console.session_mut().advance_search())
            .count()
            > 0
    );
    console.session_mut().cancel_start();
    assert!(state(console.machine()) == before);
    console.play_frame(NO_PADS);
    assert!(is_frozen(&console));
    console.session_mut().reset();
    assert!(!is_frozen(&console));
}

#[test]
fn a_probe_sees_its_ram_written() {
    struct Watchpoint;
    impl Probe for Watchpoint {
        fn on_write(&mut self, address: u16, _: u8) -> bool {
            address == 0x2000
        }
    }
    let mut console = console();
    press(&mut console);
    let machine = console.machine_mut();
    assert_eq!(
        machine.run(Until::FrameEnd, &mut (), &mut Watchpoint),
        Stop::Probe
    );
    assert_eq!(machine.peek_word(0x2000), machine.registers().sp);
}
