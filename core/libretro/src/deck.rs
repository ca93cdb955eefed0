//! The tapes, which a frontend knows as discs, and the pad's buttons that work the deck.

use zedex_core::{
    Machine, Transport,
    controls::{Button, Buttons},
    tape::Tape,
};

/// What these do while Start is held.
const PLAY_OR_PAUSE: Button = Button::Up;
const REWIND: Button = Button::Down;
const BACK: Button = Button::Left;
const ON: Button = Button::Right;
const BUTTONS: [Button; 4] = [PLAY_OR_PAUSE, REWIND, BACK, ON];

#[derive(Default)]
pub struct Deck {
    tapes: Vec<Vec<u8>>,
    /// Past the last tape, the deck is empty.
    index: usize,
    is_ejected: bool,
    /// A bit for each of [`BUTTONS`] that was held in the last frame.
    held: u8,
}

impl Deck {
    pub const STATE_LEN: usize = 6;

    pub fn tape(&self) -> &[u8] {
        let tape = self.tapes.get(self.index).filter(|_| !self.is_ejected);
        tape.map_or(&[], Vec::as_slice)
    }

    pub fn count(&self) -> usize {
        self.tapes.len()
    }

    pub fn index(&self) -> usize {
        self.index
    }

    pub fn is_ejected(&self) -> bool {
        self.is_ejected
    }

    pub fn add(&mut self, tape: Vec<u8>) {
        self.tapes.push(tape);
    }

    /// A tape goes in at its start.
    pub fn set_ejected(&mut self, is_ejected: bool, machine: &mut Machine) {
        if self.is_ejected != is_ejected {
            self.is_ejected = is_ejected;
            machine.seek_tape(self.tape(), 0);
        }
    }

    pub fn choose(&mut self, index: usize) -> Result<(), String> {
        self.check_ejected()?;
        self.index = index.min(self.count());
        Ok(())
    }

    /// With no tape, the place is taken away.
    pub fn replace(&mut self, index: usize, tape: Option<Vec<u8>>) -> Result<(), String> {
        if index == self.index && !self.tape().is_empty() {
            self.check_ejected()?;
        }
        match (self.tapes.get_mut(index), tape) {
            (None, _) => return Err(format!("There is no tape {}", index.saturating_add(1))),
            (Some(place), Some(tape)) => *place = tape,
            (Some(_), None) => {
                self.tapes.remove(index);
                self.index -= usize::from(self.index > index);
            }
        }
        Ok(())
    }

    fn check_ejected(&self) -> Result<(), String> {
        (self.is_ejected.then_some(())).ok_or_else(|| "Eject the tape first".into())
    }

    /// Puts this tape in, as the first.
    pub fn restart(&mut self, tape: Vec<u8>) {
        (self.index, self.is_ejected, self.held) = (0, false, 0);
        match self.tapes.first_mut() {
            Some(first) => *first = tape,
            None => self.add(tape),
        }
    }

    /// Call once a frame, with what is held together with Start. Returns a message for the player.
    pub fn work(&mut self, buttons: Buttons, machine: &mut Machine) -> Option<String> {
        let bit = |held, &button| held << 1 | u8::from(buttons.contains(button));
        let held = BUTTONS.iter().rfold(0, bit);
        let fresh = held & !std::mem::replace(&mut self.held, held);
        let button = *BUTTONS.get(fresh.trailing_zeros() as usize)?;
        let Ok(tape) = Tape::unchecked(self.tape()) else {
            return Some("There is no tape in the deck".into());
        };
        let last = tape.all_blocks().count().saturating_sub(1);
        let is_moving = matches!(
            machine.transport(),
            Transport::Following | Transport::Playing
        );
        match button {
            PLAY_OR_PAUSE if is_moving => machine.pause_tape(),
            PLAY_OR_PAUSE => machine.play_tape(),
            BACK => machine.seek_tape(tape.bytes(), machine.tape_block().saturating_sub(1)),
            ON => machine.seek_tape(tape.bytes(), last.min(machine.tape_block() + 1)),
            _ => machine.seek_tape(tape.bytes(), 0),
        }
        let doing = match machine.transport() {
            Transport::Playing => "playing",
            Transport::Paused => "paused",
            _ => "ready",
        };
        let block = machine.tape_block().min(last) + 1;
        Some(format!("Tape {doing} at block {block} of {}", last + 1))
    }

    pub fn state(&self) -> [u8; Self::STATE_LEN] {
        let [a, b, c, d] = (self.index as u32).to_le_bytes();
        [a, b, c, d, self.is_ejected.into(), self.held]
    }

    pub fn restore(&mut self, [index @ .., is_ejected, held]: [u8; Self::STATE_LEN]) {
        self.index = self.count().min(u32::from_le_bytes(index) as usize);
        (self.is_ejected, self.held) = (is_ejected != 0, held);
    }
}
