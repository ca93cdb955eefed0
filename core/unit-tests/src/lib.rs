//! Empty, as `cargo package --workspace` needs each member to have a target in its own folder.
