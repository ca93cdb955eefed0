//! What a later release stores is known for that, and is not taken for damage.

use crate::checks::quoted;
use std::fs;
use zedex_core::state;
use zedex_tests::{Desk, stored};

#[test]
fn a_later_state_asks_for_a_later_zedex() {
    let desk = Desk::of("zedex-headless capture --frames 1 --text");
    let ours = fs::read(stored("0.1/console-16k.state")).unwrap();
    let (mut of_next_version, mut with_new_add_on) = (ours.clone(), ours);
    of_next_version[state::SIGNATURE.len()] = 200;
    state::write_chunk(*b"!NEW", &[1], &mut |it| with_new_add_on.extend(it));
    for later in [of_next_version, with_new_add_on] {
        desk.write("a.state", later);
        let refusal = desk.fails("a.state");
        assert!(refusal.ends_with("needs a later Zedex"), "{refusal}");
    }
}

#[test]
fn a_later_manifest_names_its_version() {
    for folder in ["0.1/count", "0.2/visits"] {
        let desk = Desk::of("zedex-tape");
        desk.ask(&format!("cp -R {} later", quoted(folder)));
        let later = "\"version\": 200, \"new\": true";
        desk.edit("later/manifest.json", "\"version\": 1", later);
        let refusal = desk.fails("pack later -o a.tzx");
        assert!(refusal.contains("it is version 200"), "{refusal}");
    }
}
