//! Searches the menus breadth first.

use super::{NoRoute, Press, Route, Situation, controls, runner::Runner};
use crate::{Key, Keys, Machine};
use alloc::{boxed::Box, collections::VecDeque, vec::Vec};

pub const MOST_FRAMES: u32 = 150_000;
const HOLD: u32 = 8;
const WAIT: u32 = 100;

pub async fn find(runner: &mut Runner, machine: &Machine) -> Result<Route, NoRoute> {
    let mut queue = VecDeque::from([(Box::new(machine.clone()), Vec::new(), 0)]);
    while let Some((machine, presses, frames)) = queue.pop_front()
        && runner.frames < MOST_FRAMES
    {
        let findings = controls::find(runner, &machine).await;
        let choices: Vec<Keys> = match findings.situation {
            Situation::Play => {
                return Ok(Route {
                    presses,
                    frames,
                    findings,
                });
            }
            Situation::Menu => findings.live.iter().map(Keys::from).collect(),
            Situation::AnyKey => [Key::Enter.into()].into(),
            Situation::Deaf => [Keys::NONE].into(),
        };
        for keys in choices.into_iter().take(100 - queue.len()) {
            let (mut next, mut presses) = (machine.clone(), presses.clone());
            runner.hold(&mut next, keys, HOLD).await;
            runner.hold(&mut next, Keys::NONE, WAIT).await;
            let press = Press {
                frame: frames,
                keys,
                hold: HOLD,
            };
            presses.extend(Some(press).filter(|_| !keys.is_empty()));
            queue.push_back((next, presses, frames + HOLD + WAIT));
        }
    }
    Err(NoRoute)
}
