//! The core's build script, and that of the other tests.

#[path = "../../tests/build.rs"]
mod conditions;
#[path = "../build.rs"]
mod core_build;

fn main() {
    conditions::main();
    core_build::main();
}
