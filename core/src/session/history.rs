//! The last ten minutes of play, as the differences between save states.

use super::{Cheats, Session, media::Media, replay::Replay};
use crate::state::State;
use alloc::{boxed::Box, collections::VecDeque, sync::Arc, vec, vec::Vec};
use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec};

const FRAMES_APART: u32 = 10;
/// A little over ten minutes.
const MAX_MOMENTS: usize = 3010;
const MAX_BYTES: usize = 30 << 20;
/// States are compared in pieces of this many bytes.
const PIECE_LEN: usize = 16;

/// Earlier moments of a session, for rewinding. Only the newest is kept whole.
///
/// ```
/// use zedex_core::{Machine, Model, session::{History, Session}};
///
/// let mut session = Session::of(Box::new(Machine::new(Model::Spectrum48, &[0; 0x4000])?));
/// let mut history = History::default();
/// history.keep(&session);
/// session.run_frame(&mut ()).unwrap();
/// assert!(history.step_back(&mut session));
/// assert_eq!(session.machine().t_states(), 0);
/// # Ok::<(), zedex_core::RomError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct History {
    moments: VecDeque<Moment>,
    /// The save state of the last of them.
    newest: Vec<u8>,
    bytes: usize,
    frames_to_next: u32,
}

#[derive(Clone, Debug)]
struct Moment {
    /// What turns this moment's state into that of the one before, and that state's length.
    difference: Box<[u8]>,
    earlier_len: usize,
    rom: Arc<[u8]>,
    media: Media,
    cheats: Cheats,
    replay: Option<Replay>,
}

impl Moment {
    fn size(&self) -> usize {
        size_of::<Self>() + self.difference.len()
    }
}

impl History {
    /// Call before each frame. Every tenth is kept.
    pub fn before_frame(&mut self, session: &Session) {
        if self.frames_to_next == 0 {
            self.keep(session);
        }
        self.frames_to_next -= 1;
    }

    /// Keeps this very moment, as before something that the player may regret.
    pub fn keep(&mut self, session: &Session) {
        self.frames_to_next = FRAMES_APART;
        if session.is_opening() {
            return;
        }
        let mut state = Vec::with_capacity(self.newest.len());
        (session.machine).save_state(&mut |bytes| state.extend_from_slice(bytes));
        let last_rom = self.moments.back().map(|moment| &moment.rom);
        let last_rom = last_rom.filter(|rom| ***rom == *session.machine.rom());
        let moment = Moment {
            difference: difference(&state, &self.newest),
            earlier_len: self.newest.len(),
            rom: last_rom.map_or_else(|| session.machine.rom().into(), Arc::clone),
            media: session.media.clone(),
            cheats: session.cheats.clone(),
            replay: session.replay.clone(),
        };
        self.bytes += moment.size();
        self.moments.push_back(moment);
        self.newest = state;
        while self.moments.len() > MAX_MOMENTS || self.bytes > MAX_BYTES {
            self.bytes -= self.moments.pop_front().map_or(0, |moment| moment.size());
        }
    }

    /// Takes `session` back to the last moment that was kept, if there is one, and forgets that.
    pub fn step_back(&mut self, session: &mut Session) -> bool {
        self.frames_to_next = 0;
        let Some(moment) = self.moments.pop_back() else {
            return false;
        };
        self.bytes -= moment.size();
        let state = State::parse(&self.newest);
        let is_restored = state.and_then(|it| session.restore_machine(&it, Some(&moment.rom)));
        apply(&moment.difference, &mut self.newest, moment.earlier_len);
        session.media.return_to(&moment.media);
        session.replay = moment.replay;
        (session.cheats).follow(Some(&moment.cheats), &mut session.machine);
        is_restored.is_ok()
    }

    /// How many moments there are to go back through.
    pub fn moments(&self) -> usize {
        self.moments.len()
    }

    /// The bytes of memory that they take.
    pub fn size(&self) -> usize {
        self.bytes + self.newest.capacity()
    }
}

/// A bit for each piece of `to` that differs in `from`, and then those pieces, exclusive-ored.
fn difference(from: &[u8], to: &[u8]) -> Box<[u8]> {
    let mut bytes = vec![0; to.len().div_ceil(8 * PIECE_LEN)];
    for (index, piece) in to.chunks(PIECE_LEN).enumerate() {
        let other = from.get(index * PIECE_LEN..).unwrap_or_default();
        if !other.starts_with(piece) {
            bytes[index / 8] |= 1 << (index % 8);
            let other = other.iter().chain(core::iter::repeat(&0));
            bytes.extend(piece.iter().zip(other).map(|(a, b)| a ^ b));
        }
    }
    compress_to_vec(&bytes, 1).into()
}

fn apply(difference: &[u8], state: &mut Vec<u8>, length: usize) {
    let bytes = decompress_to_vec(difference).expect("it was packed here");
    let (marks, changes) = bytes.split_at(length.div_ceil(8 * PIECE_LEN));
    state.resize(length, 0);
    let pieces = state.chunks_mut(PIECE_LEN).enumerate();
    let changed = pieces.filter(|(index, _)| marks[index / 8] & 1 << (index % 8) != 0);
    for (byte, change) in changed.flat_map(|(_, piece)| piece).zip(changes) {
        *byte ^= change;
    }
}

#[test]
fn a_difference_gives_back_a_state_of_any_length() {
    let state =
        |length: usize, step: usize| Vec::from_iter((0..length).map(|at| (at / step) as u8));
    for (from, to) in [(1000, 1000), (1000, 333), (333, 1000), (50, 0)] {
        let (mut from, to) = (state(from, 100), state(to, 101));
        apply(&difference(&from, &to), &mut from, to.len());
        assert_eq!(from, to);
    }
}
