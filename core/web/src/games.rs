//! Our games, without their tapes, which the page fetches when they are wanted.

use crate::{Spectrum, page};

#[derive(Clone, Copy)]
pub struct Game {
    name: &'static str,
    title: &'static str,
    pub profile: &'static str,
    tape_hash: u64,
}

static ALL: [Game; zedex_games::ALL.len()] = {
    let mut all = [at(0); zedex_games::ALL.len()];
    let mut index = 1;
    while index < all.len() {
        all[index] = at(index);
        index += 1;
    }
    all
};

const fn at(index: usize) -> Game {
    let game = zedex_games::ALL[index];
    Game {
        name: game.name,
        title: game.title,
        profile: game.profile,
        tape_hash: hash(game.tape),
    }
}

/// FNV-1a, which the compiler can work out.
const fn hash(mut bytes: &[u8]) -> u64 {
    let mut hash = 0xCBF2_9CE4_8422_2325;
    while let [byte, rest @ ..] = bytes {
        (hash, bytes) = ((hash ^ *byte as u64).wrapping_mul(0x100_0000_01B3), rest);
    }
    hash
}

pub fn with_tape(tape: &[u8]) -> Option<&'static Game> {
    let hash = hash(tape);
    ALL.iter().find(|game| game.tape_hash == hash)
}

/// Answers with each one's name and title.
#[unsafe(no_mangle)]
pub extern "C" fn games(_: &mut Spectrum) {
    for game in &ALL {
        page::answer_row(&[game.name, game.title]);
    }
}
