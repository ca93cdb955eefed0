//! The floating bus of the +2A and +3, which keeps the last byte that went to or from contended RAM.

use super::Beam;
use crate::{
    machine::{cpu::Access, memory::Memory},
    state::Fields,
};

/// The CPU's last such byte. The display's are worked out when they are asked for.
#[derive(Clone, Copy)]
pub struct BusLatch {
    value: u8,
    /// When its cycle ended.
    at: u32,
}

impl BusLatch {
    pub const EMPTY: Self = Self { value: 0, at: 0 };

    /// Call before the memory is paged or changed from outside.
    #[inline(never)]
    pub fn note(&mut self, access: Access, memory: &Memory) {
        if access.ended > self.at {
            (self.value, self.at) = (memory.read(access.address), access.ended);
        }
    }

    /// It shows on ports `0000 xxxx xxxx xx01` while paging is unlocked, with bit 0 set.
    #[inline(never)]
    pub fn read(&self, port: u16, now: u32, beam: &Beam, memory: &Memory) -> u8 {
        match port & 0xF003 == 0x0001 && !memory.is_paging_locked() {
            true => self.value_at(now, beam, memory) | 1,
            false => 0xFF,
        }
    }

    pub fn end_frame(&mut self, length: u32, beam: &Beam, memory: &Memory) {
        (self.value, self.at) = (self.value_at(length, beam, memory), 0);
    }

    fn value_at(&self, now: u32, beam: &Beam, memory: &Memory) -> u8 {
        match beam.last_fetch(now) {
            Some(fetched) if fetched > self.at => beam.floating_bus(memory.screen(), fetched),
            _ => self.value,
        }
    }

    pub fn fields(&mut self, fields: &mut Fields) {
        fields.any(&mut self.value);
        fields.any(&mut self.at);
    }
}
