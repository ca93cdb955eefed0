//! Ports 0x7FFD and 0x1FFD.

use super::{
    board::{Attention, Board},
    memory::Memory,
    model::HAS_LARGE_MODELS,
};
use crate::Host;

/// 0x7FFD on a +2A or +3, `01xx xxxx xxxx xx0x`.
pub const fn is_plus3_main_port(port: u16) -> bool {
    port & 0xC002 == 0x4000
}

/// In port 0x1FFD.
pub const MOTOR: u8 = 0x08;

/// 0x1FFD, `0001 xxxx xxxx xx0x`.
const fn is_plus3_second_port(port: u16) -> bool {
    port & 0xF002 == 0x1000
}

impl Board {
    /// `port` must be one that [would page a 128K](super::board::is_paging_port).
    pub fn write_paging_port(
        &mut self,
        memory: &mut Memory,
        port: u16,
        value: u8,
        now: u32,
        host: &mut dyn Host,
    ) {
        if memory.is_paging_locked() {
            // The lock does not hold the disk's motor.
            if HAS_LARGE_MODELS && is_plus3_second_port(port) {
                let paging = memory.plus3_paging() & !MOTOR | value & MOTOR;
                memory.set_plus3_paging(self.model, paging);
            }
            return;
        }
        let contended = *memory.contended();
        if !(HAS_LARGE_MODELS && self.model.spec().has_plus3_paging) || is_plus3_main_port(port) {
            if memory.switches_screen(value) {
                self.video.before_switch(now, memory.screen(), host);
            }
            memory.set_paging(self.model, value);
        } else if is_plus3_second_port(port) {
            memory.set_plus3_paging(self.model, value);
        }
        if *memory.contended() != contended {
            self.attention = Attention::Repaged;
        }
    }
}
