//! Which pad is which player, and what each holds.

use std::{collections::BTreeMap, mem};

use zedex_core::controls::{Button, Buttons, Stick};

use crate::event::Event;

#[derive(Clone, Copy, Debug)]
pub enum PadEvent {
    Down(Button),
    Up(Button),
    LeanRight(i16),
    LeanDown(i16),
    Unplugged,
}

#[derive(Default)]
struct Pad {
    player: Option<usize>,
    buttons: Buttons,
    stick: Stick,
    lean: (i16, i16),
    held: Buttons,
    /// What has gone down since the last frame, even if it has come up again.
    fresh: Buttons,
}

/// A pad takes the first free seat when it is first used, so an idle one is never player 1.
/// A third pad shares the first seat.
#[derive(Default)]
pub struct Seats(BTreeMap<usize, Pad>);

impl Seats {
    pub fn handle(&mut self, id: usize, event: PadEvent) -> Option<Event> {
        let is_free = |&player: &usize| self.0.values().all(|pad| pad.player != Some(player));
        let free_seat = (0..2).find(is_free).unwrap_or(0);
        let pad = self.0.entry(id).or_default();
        match event {
            PadEvent::Down(button) => pad.buttons = pad.buttons | button,
            PadEvent::Up(button) => pad.buttons = pad.buttons - button,
            PadEvent::LeanRight(travel) => pad.lean.0 = travel,
            PadEvent::LeanDown(travel) => pad.lean.1 = travel,
            PadEvent::Unplugged => return self.0.remove(&id)?.player.map(Event::Unseated),
        }
        let held = pad.buttons | pad.stick.lean(pad.lean.0, pad.lean.1);
        pad.fresh = pad.fresh | (held - pad.held);
        pad.held = held;
        let is_picked_up = pad.player.is_none() && !held.is_empty();
        is_picked_up.then(|| Event::Seated(*pad.player.insert(free_seat)))
    }

    /// What each player holds for the next frame. No press is too short to be in one.
    pub fn frame(&mut self) -> [Buttons; 2] {
        let mut players = [Buttons::NONE; 2];
        for pad in self.0.values_mut() {
            if let Some(player) = pad.player {
                players[player] = players[player] | pad.held | mem::take(&mut pad.fresh);
            }
        }
        players
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_pad_to_be_used_is_player_1() {
        let mut seats = Seats::default();
        seats.handle(0, PadEvent::LeanRight(4000));
        seats.handle(1, PadEvent::Down(Button::South));
        seats.handle(0, PadEvent::LeanDown(-30_000));
        assert_eq!(seats.frame(), [Button::South.into(), Button::Up.into()]);
    }

    #[test]
    fn unplugging_leaves_nothing_held_and_frees_only_that_seat() {
        let mut seats = Seats::default();
        seats.handle(0, PadEvent::LeanRight(30_000));
        seats.handle(1, PadEvent::Down(Button::West));
        seats.handle(0, PadEvent::Unplugged);
        assert_eq!(seats.frame(), [Buttons::NONE, Button::West.into()]);
        seats.handle(2, PadEvent::Down(Button::South));
        assert_eq!(seats.frame(), [Button::South.into(), Button::West.into()]);
    }

    #[test]
    fn a_tap_between_two_frames_is_seen_once() {
        let mut seats = Seats::default();
        seats.handle(0, PadEvent::Down(Button::South));
        seats.handle(0, PadEvent::Up(Button::South));
        assert_eq!(seats.frame()[0], Button::South.into());
        assert_eq!(seats.frame()[0], Buttons::NONE);
    }
}
