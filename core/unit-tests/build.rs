//! The core's build script, and that of the other tests.

#[path = "../../tests/build.rs"]
mod conditions;
#[path = "../build.rs"]
mod roms;

fn main() {
    conditions::main();
    roms::main();
}
