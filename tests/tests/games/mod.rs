//! The four games: their own scripts, and their tapes in Fuse.

mod in_fuse;

use zedex_tests::{program, project};

/// The emulated minutes of random input.
const SOAK_MINUTES: &str = if cfg!(slow) { "60" } else { "2" };

/// Each script makes its own assertions.
fn run_script(game: &str, script: &str, arguments: &[&str]) {
    program("zedex-headless")
        .current_dir(project())
        .args(["lab", &format!("games/{game}/{script}.lua")])
        .args(arguments)
        .assert()
        .success();
}

macro_rules! games {
    ($($game:ident),*) => {$(
        mod $game {
            use super::*;

            const GAME: &str = stringify!($game);

            #[test]
            fn keeps_its_rules_and_its_pace() {
                run_script(GAME, "checks", &[]);
            }

            #[test]
            fn is_won_with_input_alone() {
                run_script(GAME, "walkthrough", &[]);
            }

            #[test]
            fn survives_random_input() {
                run_script(GAME, "soak", &[SOAK_MINUTES]);
            }

            #[test]
            fn loads_in_fuse() {
                in_fuse::assert_loads(GAME);
            }

            #[test]
            fn plays_in_fuse() {
                in_fuse::assert_plays(GAME);
            }
        }
    )*};
}

games!(valves, hotel, planet, aliens);
