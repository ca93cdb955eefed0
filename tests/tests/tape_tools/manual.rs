//! The examples in `docs/tapes.md`.

use zedex_tests::follow_manual;

#[test]
fn the_manuals_examples_print_what_it_says() {
    assert!(follow_manual(include_str!("../../../docs/tapes.md")) > 10);
}
