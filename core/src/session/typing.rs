//! Text that is typed for the user, and the way into BASIC.

use super::Session;
use crate::{
    Key, Keys,
    machine::load_skip::TapeHost,
    typing::{Typist, Untypable, rom},
};
use alloc::string::String;

/// Longer than any ROM takes to test the memory.
const MOST_WAIT_FRAMES: usize = 250;
const HOLD_FRAMES: usize = 2;

impl Session {
    /// Types text, such as a pasted listing, over the frames that follow and after any that is still
    /// to be typed. The PC's keys wait meanwhile. An error changes nothing.
    pub fn type_text(&mut self, text: &str) -> Result<(), Untypable> {
        let earlier = self.input.typist.as_ref().map_or("", Typist::rest);
        self.input.typist = Some(Typist::new(String::from(earlier) + &plain(text))?);
        Ok(())
    }

    /// Whether [`type_text`](Self::type_text) is still at work.
    pub fn is_typing(&self) -> bool {
        self.input.typist.is_some()
    }

    /// Drops the text that has not been typed yet.
    pub fn stop_typing(&mut self) {
        self.input.typist = None;
    }

    pub(super) fn typed_keys(&mut self) -> Option<Keys> {
        let keys = self.input.typist.as_mut()?.next_keys(&self.machine);
        self.input.typist.take_if(|_| keys.is_none());
        keys
    }

    /// Runs a machine that has just been switched on until BASIC's editor waits for a line. On a
    /// 128K that is 128 BASIC, where words are spelt out. The frames are unseen.
    pub fn enter_basic(&mut self) {
        self.await_prompt();
        if self.machine.model().has_paging() {
            for keys in [Key::Caps | Key::Digit6, Key::Enter.into()] {
                self.machine.set_keys(keys);
                (0..HOLD_FRAMES).for_each(|_| self.machine.run_frame(&mut TapeHost(&[])));
                self.machine.set_keys(Keys::NONE);
                self.await_prompt();
            }
        }
        self.machine.redraw();
    }

    fn await_prompt(&mut self) {
        let machine = &mut *self.machine;
        for _ in 0..MOST_WAIT_FRAMES {
            machine.run_frame(&mut TapeHost(&[]));
            if rom::is_ready_for_key(machine) && rom::followed_keys(machine) == 0 {
                return;
            }
        }
    }
}

/// Without what editors and web pages put in a listing.
fn plain(text: &str) -> String {
    let plain = |character| match character {
        '\r' => Some('\n'),
        '\t' | '\u{A0}' => Some(' '),
        '“' | '”' => Some('"'),
        '‘' | '’' => Some('\''),
        '\u{FEFF}' => None,
        other => Some(other),
    };
    let text = text.replace("\r\n", "\n");
    text.chars().filter_map(plain).collect()
}

#[cfg(all(test, feature = "roms"))]
mod tests {
    use super::*;
    use crate::{
        Model,
        screen_text::ScreenText,
        session::{Options, Profile},
    };

    #[test]
    fn a_pasted_listing_runs_in_the_basic_of_every_model() {
        for &model in Model::ALL.iter().filter(|it| !it.spec().has_plus3_paging) {
            let options = Options {
                model: Some(model),
                ..Options::default()
            };
            let mut session = Session::open(None, &options, &Profile::default(), None).unwrap();
            session.enter_basic();
            assert_eq!(session.type_text("café").unwrap_err().character, 'é');
            assert!(!session.is_typing());
            session.type_text("10\tPRINT “six”;6*7\r\n").unwrap();
            session.type_text("RUN\r\n").unwrap();
            for _ in 0..400 {
                session.hold_keys(Keys::NONE);
                session.run_frame(&mut ()).unwrap();
            }
            assert!(!session.is_typing());
            let text = ScreenText::read(session.machine(), None);
            assert!(text.lines().any(|line| line.contains("six42")), "{model}");
        }
    }
}
