//! Builds only if the core, and all that it depends on, does without `std` and `alloc`: the first
//! would bring a second panic handler, and the second would ask for an allocator.

#![no_std]

use zedex_core::Machine;

#[panic_handler]
fn halt(_: &core::panic::PanicInfo) -> ! {
    loop {}
}

/// Runs a frame, so that the whole machine is linked in.
pub fn run_frame(machine: &mut Machine) {
    machine.run_frame(&mut ());
}
