//! The ports of the machines that `.ay` tunes are played on.

use super::{board::Board, memory::Memory};
use crate::{Host, Model};

/// A CPC's AY hangs on its 8255: port A is the AY's data bus, and port C's top bits are its orders.
const CPC_DATA: u8 = 0xF4;
const CPC_ORDERS: u8 = 0xF6;
const SELECT: u8 = 0xC0;
const WRITE: u8 = 0x80;
/// EAR and MIC, without the border.
const BEEPER_BITS: u8 = 0x18;

impl Model {
    /// The machine that a tune must be meant for, if it makes this write.
    #[cfg(feature = "alloc")]
    pub(crate) fn of_tune_writing(port: u16, value: u8) -> Option<Self> {
        match port.to_be_bytes() {
            [0xFF | 0xFE | 0xBF | 0xBE, 0xFD] => Some(Self::SpectrumTune),
            // `OUT (0xFE),A` puts A in the port's high byte, and a beeper engine may have anything there.
            [_, 0xFE] => (value & 0x10 != 0).then_some(Self::SpectrumTune),
            [CPC_DATA, _] => Some(Self::CpcTune),
            [CPC_ORDERS, _] if value & WRITE != 0 => Some(Self::CpcTune),
            _ => None,
        }
    }
}

impl Board {
    /// No key is ever down, so that a tune that ends at one plays on. The AY answers only at its
    /// usual ports, since its mirrors include those at which a CPC's tune waits for the beam.
    #[inline(never)]
    pub(super) fn read_tune_port(&self, port: u16) -> Option<u8> {
        let is_ay = self.model == Model::SpectrumTune && matches!(port, 0xFFFD | 0xFEFD);
        self.ay.read().filter(|_| is_ay)
    }

    #[inline(never)]
    pub(super) fn write_tune_port(
        &mut self,
        memory: &mut Memory,
        port: u16,
        value: u8,
        now: u32,
        host: &mut dyn Host,
    ) {
        match (self.model, port.to_be_bytes()[0], value & SELECT) {
            (Model::CpcTune, CPC_DATA, _) => self.cpc_data = value,
            (Model::CpcTune, CPC_ORDERS, SELECT) => self.ay.select(self.cpc_data & 15),
            (Model::CpcTune, CPC_ORDERS, WRITE) => self.write_ay(self.cpc_data, now, host),
            (Model::CpcTune, ..) => {}
            _ if port & 1 == 0 => self.write_ula(memory, value & BEEPER_BITS, now, host),
            _ if port & 2 == 0 => self.write_128k_port(memory, port, value, now, host),
            _ => {}
        }
    }
}
