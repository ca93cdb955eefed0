//! The last minute of play.

use std::collections::VecDeque;

use zedex_tools::Player;

const FRAMES_APART: u32 = 10;
/// 61 seconds.
const MOST_MOMENTS: usize = 306;

#[derive(Default)]
pub struct History {
    moments: VecDeque<Player>,
    frames_to_next: u32,
}

impl History {
    /// Call before each frame.
    pub fn note(&mut self, player: &Player) {
        if self.frames_to_next == 0 {
            self.keep(player);
        }
        self.frames_to_next -= 1;
    }

    /// Keeps this very moment, as before something that the player may regret.
    pub fn keep(&mut self, player: &Player) {
        if self.moments.len() == MOST_MOMENTS {
            self.moments.pop_front();
        }
        self.moments.push_back(player.clone());
        self.frames_to_next = FRAMES_APART;
    }

    pub fn step_back(&mut self) -> Option<Player> {
        self.frames_to_next = 0;
        self.moments.pop_back()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use zedex_tools::Setup;

    #[test]
    fn it_reaches_back_a_minute_and_no_further() {
        let mut player = Player::start(None, &Setup::default()).unwrap();
        let mut history = History::default();
        for _ in 0..3500 {
            history.note(&player);
            player.run_frame(&mut ()).unwrap();
        }
        let oldest = std::iter::from_fn(|| history.step_back()).last().unwrap();
        let t_states = player.machine().t_states() - oldest.machine().t_states();
        assert_eq!(t_states / 3_500_000, 61);
    }
}
