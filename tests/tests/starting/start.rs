//! Starts a tape that is in memory.

use zedex_core::{CodeMap, Loading, Machine, Stop, Until};
use zedex_tests::{Desk, Running};
use zedex_tools::Setup;

pub fn capture_desk() -> Desk {
    Desk::of("zedex-headless capture")
}

pub fn loading(loading: Loading) -> Setup {
    let mut setup = Setup::default();
    setup.loading = Some(loading);
    setup
}

pub fn start_named(name: &str, tape: &[u8], setup: &Setup) -> Running {
    let desk = capture_desk();
    desk.write(name, tape);
    Running::new(desk.path(name), setup)
}

pub fn start(tape: &[u8], setup: &Setup) -> Running {
    start_named("tape", tape, setup)
}

pub fn bytes_at(machine: &Machine, address: u16, len: usize) -> Vec<u8> {
    let addresses = (address..=u16::MAX).take(len);
    addresses.map(|address| machine.peek(address)).collect()
}

pub fn run_to(test: &mut Running, pc: u16, most_frames: u32) {
    let probe = &mut *Box::new(CodeMap::EMPTY);
    probe.stop_at(pc);
    let mut frames = (0..most_frames).map(|_| test.player.run(Until::FrameEnd, &mut (), probe));
    assert!(frames.any(|stop| stop.unwrap() == Stop::Probe));
}
