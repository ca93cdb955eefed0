//! A device of the host's, on the CPU's ports.

use crate::handle::{Zedex, apply};
use std::ffi::c_void;
use zedex_core::Host;

/// Sees a read of a port, and returns what the CPU gets. `value` is the machine's own answer, and
/// `t_states` the time since power-on.
pub type ZedexPortIn =
    Option<unsafe extern "C" fn(context: *mut c_void, port: u16, value: u8, t_states: u64) -> u8>;

/// Sees a write to a port, after the machine's own devices have.
pub type ZedexPortOut =
    Option<unsafe extern "C" fn(context: *mut c_void, port: u16, value: u8, t_states: u64)>;

/// Has `zedex_run_frame` call back, on its own thread, at each access to a port. Any of the last three
/// may be NULL. The frames that are never seen, in a fast load or `zedex_skip_to_play`, make no calls.
///
/// Zedex fits its own add-ons as a program uses them. For a device on their ports, set the option "with".
///
/// A callback must return: it may not throw or `longjmp`. It can use other machines, but any call on
/// the one that is running fails.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_set_ports(
    zedex: *mut Zedex,
    port_in: ZedexPortIn,
    port_out: ZedexPortOut,
    context: *mut c_void,
) -> bool {
    apply(zedex, |emulator| {
        emulator.ports = Ports {
            port_in,
            port_out,
            context,
        };
    })
}

#[derive(Clone, Default)]
pub(crate) struct Ports {
    port_in: ZedexPortIn,
    port_out: ZedexPortOut,
    context: *mut c_void,
}

impl Host for Ports {
    fn port_in(&mut self, port: u16, value: u8, now: u64) -> u8 {
        // SAFETY: the host gave the callback and its context together.
        (self.port_in).map_or(value, |call| unsafe {
            call(self.context, port, value, now)
        })
    }

    fn watches_port_reads(&self) -> bool {
        self.port_in.is_some()
    }

    fn port_out(&mut self, port: u16, value: u8, now: u64) {
        if let Some(call) = self.port_out {
            // SAFETY: as above.
            unsafe { call(self.context, port, value, now) };
        }
    }
}
