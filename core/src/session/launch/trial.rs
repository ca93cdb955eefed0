//! Loads a tape on one machine, and watches what the program does there.

use super::{Choice, hints::has_part_for_128};
use crate::{
    Host, Key, Keys, Machine, Model,
    machine::{is_paging_port, load_skip::LoadSkip},
    rom::system_variables::{ED_ERROR, ERR_SP},
};
use alloc::boxed::Box;

/// Frames after frame 0 in which a 48K is watched, and a 128K.
const FRAMES_48: u32 = 150;
const FRAMES_128: u32 = 1200;
/// Music may wait behind a menu, so after this long the usual keys are tried in turn.
const FRAMES_BEFORE_KEYS: u32 = 300;
const MENU_KEYS: [Key; 6] = [
    Key::Space,
    Key::Enter,
    Key::Fire,
    Key::Digit1,
    Key::Digit0,
    Key::S,
];
/// The banks that neither a 48K nor the 128K's own editor uses.
const EXTRA_BANKS: [u8; 4] = [1, 3, 4, 6];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// On a 48K, it shows no interest in a 128K.
    Content,
    Wants128,
    /// On a 128K.
    Dies,
    Lives,
    Uses128,
}

#[derive(Clone, Debug)]
pub struct Trial {
    pub load: Box<LoadSkip>,
    pub choice: Choice,
    log: PortLog,
    /// A clone that runs on from frame 0.
    watched: Option<Box<Machine>>,
    frame: u32,
}

#[derive(Clone, Debug, Default)]
struct PortLog {
    touched_128_port: bool,
    paging: u8,
    left_extra_bank: bool,
    uses_128: bool,
}

struct Watcher<'a> {
    tape: &'a [u8],
    log: &'a mut PortLog,
}

impl Trial {
    pub fn new(load: Box<LoadSkip>, choice: Choice) -> Self {
        Self {
            load,
            choice,
            log: PortLog::default(),
            watched: None,
            frame: 0,
        }
    }

    /// Runs one frame.
    pub fn step(&mut self, tape: &[u8]) -> Option<Outcome> {
        let log = &mut self.log;
        if !self.load.is_done() {
            self.load.step(&mut Watcher { tape, log });
            return None;
        }
        let machine = (self.watched).get_or_insert_with(|| Box::new(self.load.machine().clone()));
        machine.run_frame(&mut Watcher { tape, log });
        self.frame += 1;
        if self.choice.model == Model::Spectrum48 {
            return (self.frame == FRAMES_48).then(|| match wants_128(machine, tape, log) {
                true => Outcome::Wants128,
                false => Outcome::Content,
            });
        }
        log.uses_128 |= machine.activity().ay_sounding;
        if matches!(self.frame, FRAMES_BEFORE_KEYS | FRAMES_128) {
            log.uses_128 |= log.sees_extra_memory_in(machine);
        }
        if is_clearing_ram(machine)
            || self.frame == FRAMES_BEFORE_KEYS && is_back_in_basic(machine, tape)
        {
            return Some(Outcome::Dies);
        }
        if self.frame >= FRAMES_BEFORE_KEYS {
            if log.uses_128 {
                return Some(Outcome::Uses128);
            }
            let key = MENU_KEYS[self.frame as usize / 50 % MENU_KEYS.len()];
            let is_down = self.frame % 50 < 4;
            machine.set_keys(if is_down { key.into() } else { Keys::NONE });
        }
        (self.frame == FRAMES_128).then_some(Outcome::Lives)
    }
}

fn wants_128(machine: &Machine, tape: &[u8], log: &PortLog) -> bool {
    // LD BC,0xFFFD or LD BC,0x7FFD, in code that has not run yet.
    let names_a_port = |code: &[u8]| matches!(code, [0x01, 0xFD, 0xFF | 0x7F]);
    let mut banks = (machine.model().ram_banks().iter()).filter_map(|&bank| machine.ram(bank));
    log.touched_128_port
        || is_back_in_basic(machine, tape)
        || banks.any(|bank| bank.windows(3).any(names_a_port))
        || has_part_for_128(tape)
}

impl PortLog {
    /// A bank that is paged in by accident gets written to as well, but is never put away again.
    fn sees_extra_memory_in(&self, machine: &Machine) -> bool {
        let is_used = |bytes: &[u8]| bytes.iter().any(|&byte| byte != 0);
        let mut banks = EXTRA_BANKS.into_iter().filter_map(|bank| machine.ram(bank));
        let shadow_screen = machine
            .ram(7)
            .map(|bank| &bank[..crate::picture::SCREEN_LEN]);
        self.left_extra_bank && banks.any(|bank| is_used(bank))
            || shadow_screen.is_some_and(is_used)
    }
}

impl Host for Watcher<'_> {
    fn tape(&self) -> &[u8] {
        self.tape
    }

    fn port_out(&mut self, port: u16, value: u8, _: u64) {
        let log = &mut *self.log;
        log.touched_128_port |= port & 0x0003 == 0x0001;
        if is_paging_port(port) {
            log.left_extra_bank |=
                EXTRA_BANKS.contains(&(log.paging & 7)) && (log.paging ^ value) & 7 != 0;
            log.paging = value;
        }
    }
}

/// Whether a ROM is in the loop with which it starts.
fn is_clearing_ram(machine: &Machine) -> bool {
    let (registers, in_editor_rom) = (machine.registers(), machine.paging() & 0x10 == 0);
    let start_up = if in_editor_rom {
        0x00C7..0x0137
    } else {
        0x11DC..0x11EF
    };
    !registers.iff1 && start_up.contains(&registers.pc)
}

/// Whether an editor has the machine while some of the tape is still to come.
fn is_back_in_basic(machine: &Machine, tape: &[u8]) -> bool {
    let in_128_editor = machine.model() == Model::Spectrum128
        && machine.paging() & 0x10 == 0
        && machine.registers().pc < 0x4000;

    let in_48_editor =
        machine.peek_word(machine.peek_word(ERR_SP)) == ED_ERROR && machine.registers().pc < 0x4000;
    (in_128_editor || in_48_editor) && !machine.has_tape_ended(tape)
}
