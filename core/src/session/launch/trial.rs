//! Chooses the model for a tape, from its hints and by trying it.
//!
//! A 48K comes first, since a 128K's paging port kills some of its programs. A 128K is tried only if
//! the program shows an interest in one, and chosen only if the program then lives and uses it.

use super::{
    Preferences,
    hints::{has_part_for_128, is_said_to_need_128},
    look_ahead::{Lender, run_to_frame_zero},
};
use crate::{
    Hardware, Host, Key, Keys, Loading, Machine, Model,
    machine::is_paging_port,
    rom::system_variables::{ED_ERROR, ERR_SP},
    roms,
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

/// Makes a machine with the Sinclair ROM, starts `tape` on it, and runs it to
/// [frame 0](super::skip_to_frame_zero).
///
/// Unless `preferences` say otherwise, it is a 48K or, if the program makes use of one, a 128K.
/// `name` is the file's, in which "128" is a hint.
pub fn start_tape(tape: &[u8], name: &str, preferences: &Preferences) -> Box<Machine> {
    let Preferences {
        model,
        hardware,
        loading,
    } = *preferences;
    let trials = Trials { tape, hardware };
    let model = model.or_else(|| is_said_to_need_128(tape, name).then_some(Model::Spectrum128));
    let chosen = match model {
        Some(Model::Spectrum128) => trials
            .best_128(|_| true)
            .unwrap_or_else(|| trials.load(Model::Spectrum128, true)),
        Some(model) => trials.load(model, false),
        None => {
            let mut on_48 = trials.load(Model::Spectrum48, false);
            let on_128 = on_48
                .shows_interest_in_128()
                .then(|| trials.best_128(|watcher| watcher.uses_128));
            on_128.flatten().unwrap_or(on_48)
        }
    };
    if loading == Loading::Fast {
        return chosen.machine;
    }
    let mut machine = trials.switch_on(chosen.machine.model(), chosen.by_menu);
    machine.set_loading(loading);
    run_to_frame_zero(&mut machine, &mut Lender(tape));
    machine
}

struct Trials<'a> {
    tape: &'a [u8],
    hardware: Hardware,
}

/// A machine at frame 0, and what it did on the way.
struct Trial<'a> {
    machine: Box<Machine>,
    by_menu: bool,
    watcher: Watcher<'a>,
}

#[derive(Default)]
struct Watcher<'a> {
    tape: &'a [u8],
    touched_128_port: bool,
    paging: u8,
    left_extra_bank: bool,
    uses_128: bool,
}

impl<'a> Trials<'a> {
    fn switch_on(&self, model: Model, by_menu: bool) -> Box<Machine> {
        let mut machine = roms::boxed_machine(model);
        machine.set_hardware(self.hardware);
        machine.autostart_by(self.tape, by_menu);
        machine
    }

    fn load(&self, model: Model, by_menu: bool) -> Trial<'a> {
        let mut machine = self.switch_on(model, by_menu);
        let mut watcher = Watcher {
            tape: self.tape,
            ..Watcher::default()
        };
        run_to_frame_zero(&mut machine, &mut watcher);
        Trial {
            machine,
            by_menu,
            watcher,
        }
    }

    /// Games expect the menu's loader. Many demos expect 48 BASIC with paging left open.
    fn best_128(&self, is_worth_it: impl Fn(&Watcher) -> bool) -> Option<Trial<'a>> {
        [true, false].into_iter().find_map(|by_menu| {
            let mut trial = self.load(Model::Spectrum128, by_menu);
            (trial.lives_on_128() && is_worth_it(&trial.watcher)).then_some(trial)
        })
    }
}

impl Trial<'_> {
    fn shows_interest_in_128(&mut self) -> bool {
        let mut machine = self.machine.clone();
        for _ in 0..FRAMES_48 {
            machine.run_frame(&mut self.watcher);
        }
        // LD BC,0xFFFD or LD BC,0x7FFD, in code that has not run yet.
        let names_a_port = |code: &[u8]| matches!(code, [0x01, 0xFD, 0xFF | 0x7F]);
        let mut banks = machine
            .model()
            .ram_banks()
            .iter()
            .filter_map(|&bank| machine.ram(bank));

        self.watcher.touched_128_port
            || is_back_in_basic(&machine, self.watcher.tape)
            || banks.any(|bank| bank.windows(3).any(names_a_port))
            || has_part_for_128(self.watcher.tape)
    }

    fn lives_on_128(&mut self) -> bool {
        let (mut machine, watcher) = (self.machine.clone(), &mut self.watcher);
        for frame in 0..FRAMES_128 {
            if frame == FRAMES_BEFORE_KEYS {
                watcher.uses_128 |= watcher.sees_extra_memory_in(&machine);
                if is_back_in_basic(&machine, watcher.tape) {
                    return false;
                }
            }
            if frame >= FRAMES_BEFORE_KEYS {
                if watcher.uses_128 {
                    return true;
                }
                let key = MENU_KEYS[frame as usize / 50 % MENU_KEYS.len()];
                machine.set_keys(if frame % 50 < 4 {
                    key.into()
                } else {
                    Keys::NONE
                });
            }
            machine.run_frame(watcher);
            watcher.uses_128 |= machine.activity().ay_sounding;
            if is_clearing_ram(&machine) {
                return false;
            }
        }
        watcher.uses_128 |= watcher.sees_extra_memory_in(&machine);
        true
    }
}

impl Watcher<'_> {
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
        self.touched_128_port |= port & 0x0003 == 0x0001;
        if is_paging_port(port) {
            self.left_extra_bank |=
                EXTRA_BANKS.contains(&(self.paging & 7)) && (self.paging ^ value) & 7 != 0;
            self.paging = value;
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
