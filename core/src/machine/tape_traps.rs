//! Answers a program that has begun to listen to the tape, or to use the ROM's loader or saver.

use super::{Machine, board::Attention};
use crate::{
    Host, Loading,
    machine::{
        deck::{listening::Program, rom_routines},
        device::{Overlays, View},
    },
};
use core::mem;

impl Machine {
    /// Does what a port asked for, now that its instruction is over and the registers are at hand.
    pub(super) fn attend(&mut self, host: &mut dyn Host, overlays: Overlays<'_>) {
        let memory = View {
            memory: &self.memory,
            overlays,
        };
        match mem::replace(&mut self.board.attention, Attention::None) {
            Attention::MaybeListening if !host.tape().is_empty() => {
                let board = &mut self.board;
                let program = Program {
                    registers: &self.registers,
                    memory,
                };
                let reads = board.activity.ula_reads;
                board.activity.read_tape |= board.deck.check_listener(program, reads, self.now);
                if board.hardware.keep_playing {
                    board.deck.keep_playing(true);
                }
            }
            // The block might go to an overlay, so real pulses bring it.
            Attention::RomLoading if overlays.is_none() => self.load_block(host),
            Attention::RomSaving => {
                let is_saved = rom_routines::hand_over_block(&self.registers, memory, host);
                self.board.activity.saved |= is_saved;
                if is_saved && self.board.loading == Loading::Fast {
                    rom_routines::finish_save(&mut self.registers);
                }
            }
            _ => {}
        }
    }

    fn load_block(&mut self, host: &mut dyn Host) {
        let Self {
            registers,
            memory,
            board,
            now,
            ..
        } = self;
        let view = View {
            memory,
            overlays: None,
        };
        let Some(load) =
            rom_routines::take_block(&mut board.deck, registers, view, host.tape(), *now)
        else {
            return;
        };
        let mut address = registers.ix;
        for offset in load.data.clone() {
            let byte = host.tape().get(offset).copied().unwrap_or(0);
            board.write(memory, address, byte, *now, host);
            address = address.wrapping_add(1);
        }
        let (below_stack, spent) = load.finish(registers, board.hardware.invert_tape);
        for (offset, byte) in (0..).zip(spent) {
            board.write(memory, below_stack.wrapping_add(offset), byte, *now, host);
        }
        // The last edge leaves its stripe's colour in the border, with MIC on.
        board.write_ula(memory, registers.bc as u8 & 7 | 0x08, *now, host);
        board.activity.read_tape = true;
        if board.hardware.keep_playing {
            board.deck.play(*now);
        }
    }
}
