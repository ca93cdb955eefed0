//! The tapes and disks, which a frontend knows alike as discs, and the pad's buttons that work the deck.

use zedex_core::{
    Transport,
    controls::{Button, Buttons},
    session::{Session, Side},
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
    /// Past the last side, the deck is empty.
    index: usize,
    is_ejected: bool,
    /// A bit for each of [`BUTTONS`] that was held in the last frame.
    held: u8,
}

impl Deck {
    pub const STATE_LEN: usize = 6;

    pub fn index(&self) -> usize {
        self.index
    }

    pub fn is_ejected(&self) -> bool {
        self.is_ejected
    }

    fn side(&self) -> Option<usize> {
        (!self.is_ejected).then_some(self.index)
    }

    /// A tape goes in at its start.
    pub fn set_ejected(&mut self, is_ejected: bool, session: &mut Session) {
        if std::mem::replace(&mut self.is_ejected, is_ejected) != is_ejected {
            session.change_side(self.side());
        }
    }

    pub fn choose(&mut self, index: usize, session: &Session) -> Result<(), String> {
        self.check_ejected()?;
        self.index = index.min(session.sides().len());
        Ok(())
    }

    /// With no side, the place is taken away.
    pub fn replace(
        &mut self,
        index: usize,
        side: Option<Side>,
        session: &mut Session,
    ) -> Result<(), String> {
        if index == self.index && (!session.tape().is_empty() || session.disk().is_some()) {
            self.check_ejected()?;
        }
        match (session.sides_mut().get_mut(index), side) {
            (None, _) => {
                return Err(format!(
                    "There is no tape or disk {}",
                    index.saturating_add(1)
                ));
            }
            (Some(place), Some(side)) => *place = side,
            (Some(_), None) => {
                session.sides_mut().remove(index);
                self.index -= usize::from(self.index > index);
            }
        }
        session.assume_side(self.side());
        Ok(())
    }

    fn check_ejected(&self) -> Result<(), String> {
        (self.is_ejected.then_some(())).ok_or_else(|| "Eject the tape or disk first".into())
    }

    /// Call once a frame, with what is held together with Start. Returns a message for the player.
    pub fn work(&mut self, buttons: Buttons, session: &mut Session) -> Option<String> {
        let bit = |held, &button| held << 1 | u8::from(buttons.contains(button));
        let held = BUTTONS.iter().rfold(0, bit);
        let fresh = held & !std::mem::replace(&mut self.held, held);
        let button = *BUTTONS.get(fresh.trailing_zeros() as usize)?;
        let Ok(tape) = Tape::unchecked(session.tape()) else {
            return Some("There is no tape in the deck".into());
        };
        let last = tape.all_blocks().count().saturating_sub(1);
        let (machine, block) = (session.machine(), session.machine().tape_block());
        let is_moving = matches!(
            machine.transport(),
            Transport::Following | Transport::Playing
        );
        match button {
            PLAY_OR_PAUSE if is_moving => session.machine_mut().pause_tape(),
            PLAY_OR_PAUSE => session.machine_mut().play_tape(),
            BACK => session.seek_tape(block.saturating_sub(1)),
            ON => session.seek_tape(last.min(block + 1)),
            _ => session.seek_tape(0),
        }
        let doing = match session.machine().transport() {
            Transport::Playing => "playing",
            Transport::Paused => "paused",
            _ => "ready",
        };
        let block = session.machine().tape_block().min(last) + 1;
        Some(format!("Tape {doing} at block {block} of {}", last + 1))
    }

    pub fn state(&self) -> [u8; Self::STATE_LEN] {
        let [a, b, c, d] = (self.index as u32).to_le_bytes();
        [a, b, c, d, self.is_ejected.into(), self.held]
    }

    pub fn restore(
        &mut self,
        [index @ .., is_ejected, held]: [u8; Self::STATE_LEN],
        session: &mut Session,
    ) {
        self.index = session
            .sides()
            .len()
            .min(u32::from_le_bytes(index) as usize);
        (self.is_ejected, self.held) = (is_ejected != 0, held);
        session.assume_side(self.side());
    }
}
