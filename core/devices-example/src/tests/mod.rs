mod bus;
mod dac;
mod freezer;

use zedex_core::{Device, Machine};

fn state(machine: &Machine) -> Vec<u8> {
    let mut state = Vec::new();
    machine.save_state(&mut |bytes| state.extend_from_slice(bytes));
    state
}

fn state_with(machine: &Machine, device: &impl Device) -> Vec<u8> {
    let mut state = Vec::new();
    machine.save_state_with(device, &mut |bytes| state.extend_from_slice(bytes));
    state
}
