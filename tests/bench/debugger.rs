//! What an editor's breakpoints cost, and how long a step back takes.

use crate::measure::{median, software};
use cpu_time::ProcessTime;
use std::path::PathBuf;
use zedex_core::session::Session;
use zedex_debug::{
    Kind, Symbols,
    debugger::{Breakpoint, Debugger, Motion, Unit},
};
use zedex_tests::Running;

const ROUNDS: usize = 9;
const FRAMES: usize = 2000;
const STEPS: usize = 1000;

pub fn report() {
    println!("| Program | Speed with ten breakpoints | Step back, ms | The slowest, ms |");
    println!("|---|--:|--:|--:|");
    let ours = ["builtin:demo", "builtin:aliens"].map(|name| Some(PathBuf::from(name)));
    for path in ours.into_iter().chain([software("gokumal.tap")]).flatten() {
        let mut running = Running::new(&path, &Default::default());
        let mut start = running.run(10).player.session().clone();
        start.skip_to_play().ok();
        let speed = median((0..ROUNDS).map(|_| {
            let (mut plain, mut debugged) = (start.clone(), start.clone());
            let full = seconds(|| (0..FRAMES).for_each(|_| plain.run_frame(&mut ()).unwrap()));
            full / seconds(|| drop(run_with_breakpoints(&mut debugged)))
        }));
        let mut debugger = run_with_breakpoints(&mut start);
        debugger.frames(&start);
        let steps = Vec::from_iter((0..STEPS).map(|_| 1e3 * step_back(&mut debugger, &mut start)));
        let (name, slowest) = (
            path.file_name().unwrap().display(),
            steps.iter().copied().fold(0.0, f64::max),
        );
        let (percent, usual) = (100.0 * speed, median(steps));
        println!("| `{name}` | {percent:.0}% | {usual:.2} | {slowest:.1} |");
    }
}

/// Of CPU time.
fn seconds(work: impl FnOnce()) -> f64 {
    let start = ProcessTime::now();
    work();
    start.elapsed().as_secs_f64()
}

/// They are in the screen, where nothing runs. The machine is left paused.
fn run_with_breakpoints(session: &mut Session) -> Debugger {
    let mut debugger = Debugger::new(Symbols::for_machine(session.machine()), false);
    for address in (0x4000..).step_by(3).take(10) {
        let places = vec![(Kind::Pc, (address..=address).into())];
        let breakpoint = Breakpoint {
            places,
            ..Breakpoint::default()
        };
        debugger.set_breakpoint(address.into(), Some(breakpoint));
    }
    debugger.resume(session, Motion::Continue);
    (0..FRAMES).for_each(|_| assert_eq!(debugger.advance(session, &mut ()), None));
    debugger.pause();
    debugger.advance(session, &mut ());
    debugger
}

/// With the call stack, which an editor asks for at each stop.
fn step_back(debugger: &mut Debugger, session: &mut Session) -> f64 {
    seconds(|| {
        debugger.resume(session, Motion::Back(Unit::Instruction));
        debugger
            .advance(session, &mut ())
            .expect("it stops at once");
        debugger.frames(session);
    })
}
