//! Our games, without their symbols, which a visitor would fetch for nothing.

#[derive(Clone, Copy)]
pub struct Game {
    pub name: &'static str,
    pub title: &'static str,
    pub tape: &'static [u8],
    pub profile: &'static str,
}

pub static ALL: [Game; zedex_games::ALL.len()] = {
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
        tape: game.tape,
        profile: game.profile,
    }
}
