//! The buttons of the tape deck, and starting a tape.

use super::{Machine, autostart::Autostart, deck::Deck, memory::Paging, search};
use crate::{Loading, Transport};

impl Machine {
    /// How tapes and disks are loaded.
    pub fn loading(&self) -> Loading {
        self.board.loading
    }

    /// Changes [`loading`](Self::loading).
    pub fn set_loading(&mut self, loading: Loading) {
        self.board.loading = loading;
    }

    /// What the tape deck is doing.
    pub fn transport(&self) -> Transport {
        self.board.deck.transport()
    }

    /// The number of the block at the deck's head, from 0.
    pub fn tape_block(&self) -> usize {
        self.board.deck.block()
    }

    /// Winds `tape` to the start of a block, to wait for a listener. Call it with 0 for a new tape.
    pub fn seek_tape(&mut self, tape: &[u8], block: usize) {
        self.board.deck = Deck::at_block(tape, block);
        self.autostart.abandoned = search::AbandonedSearch::NONE;
    }

    /// Plays the tape whether or not anything listens.
    pub fn play_tape(&mut self) {
        self.board.deck.play(self.now);
    }

    /// Stops the tape until [`play_tape`](Self::play_tape) or [`seek_tape`](Self::seek_tape).
    pub fn pause_tape(&mut self) {
        self.board.deck.pause();
    }

    /// Resets the machine, rewinds `tape`, and has the right `LOAD` typed once the ROM is ready.
    /// The host must lend the same bytes to the runs that follow.
    ///
    /// ```
    /// # use zedex_core::{Machine, Model};
    /// # let mut machine = Machine::new(Model::Spectrum48, &[0; 0x4000]).unwrap();
    /// use zedex_core::{Loading, tape::Tape};
    ///
    /// # let bytes = &[3, 0, 0xFF, 0x2A, 0xD5];
    /// let tape = Tape::new(bytes)?;
    /// machine.set_loading(Loading::Real);
    /// machine.autostart(tape.bytes());
    /// # Ok::<(), zedex_core::tape::TapeError>(())
    /// ```
    pub fn autostart(&mut self, tape: &[u8]) {
        self.autostart_by(tape, 0, 0, self.model().spec().has_paging);
    }

    /// A 128K can load through its menu, or in 48 BASIC with paging left open, as after `USR 0`.
    pub(crate) fn autostart_by(&mut self, tape: &[u8], block: usize, entry: u8, menu: bool) {
        self.reset();
        self.seek_tape(tape, block);
        self.board.deck.select(entry);
        self.autostart = Autostart::for_tape(tape, block, entry, self.model(), menu);
        if !self.autostart.uses_menu() {
            self.memory.set_latches(self.board.model, Paging::BASIC_48);
        }
    }

    /// Resets into 48 BASIC, with any paging left open.
    #[cfg(feature = "alloc")]
    pub(crate) fn reset_to_48_basic(&mut self) {
        self.reset();
        self.memory.set_latches(self.board.model, Paging::BASIC_48);
    }

    #[cfg(feature = "alloc")]
    pub(crate) fn has_tape_ended(&self, tape: &[u8]) -> bool {
        self.board.deck.has_ended(tape)
    }

    #[cfg(feature = "alloc")]
    pub(crate) fn tape_progress(&self) -> (u32, u32) {
        self.board.deck.progress()
    }
}
