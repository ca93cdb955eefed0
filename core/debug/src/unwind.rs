//! Finds calls that nobody saw being made, from the return addresses on the stack.
//!
//! The stack also holds data, and return addresses that are stale. So a word is taken for one only if
//! it follows a call that could have led to the routine within.

use crate::{
    Bank, Location, Symbols,
    call_stack::{CallStack, Entry, MAX_DEPTH},
    location::TOP_BANK,
    step::{JP_HL, RET, is_call, is_push, is_restart},
};
use zedex_core::Machine;

/// How far above SP the return address is looked for: in C, which has its variables there, and not.
const C_REACH: u16 = 0x400;
const REACH: u16 = 0x20;
/// A routine is taken to lie within this many bytes of where it is entered.
const ROUTINE_LEN: u16 = 0x400;
/// One that only passes a call on, as to a pointer or another bank, jumps within this many bytes.
const TRAMPOLINE_LEN: usize = 8;
const JP: u8 = 0xC3;

/// A word on the stack that follows a call.
struct Candidate {
    entry: Entry,
    /// That of a call through a pointer is not known.
    target: Option<u16>,
}

impl CallStack {
    pub(crate) fn unwind(machine: &Machine, symbols: &Symbols) -> Self {
        let mut stack = Self::default();
        stack.unwind_further(machine, symbols);
        stack
    }

    /// Adds the calls that are outside those that it has.
    pub(crate) fn unwind_further(&mut self, machine: &Machine, symbols: &Symbols) {
        self.0.reverse();
        while self.depth() < MAX_DEPTH {
            let (inner, sp) = match self.0.last() {
                Some(entry) => (entry.site, entry.slot.wrapping_add(2)),
                None => (Location::of_pc(machine), machine.registers().sp),
            };
            let Some(entry) = caller(machine, symbols, inner, sp) else {
                break;
            };
            self.0.push(entry);
        }
        self.0.reverse();
    }
}

/// The call that led to `inner`, whose own part of the stack begins at `sp`.
fn caller(machine: &Machine, symbols: &Symbols, inner: Location, sp: u16) -> Option<Entry> {
    // An empty stack at the very top of memory has SP at 0.
    if sp == 0 {
        return None;
    }
    let function = symbols.function_at(inner);
    let reach = function.map_or(REACH, |_| C_REACH);
    // C and its library put single bytes on the stack.
    let stride = if symbols.functions().next().is_some() {
        1
    } else {
        2
    };
    let slots = (sp..=sp.saturating_add(reach).min(u16::MAX - 1)).step_by(stride);
    let candidates = slots.flat_map(|slot| candidate(machine, symbols, inner, slot));
    let candidates = Vec::from_iter(candidates);

    let is_direct = |target: u16| match function {
        Some(function) => target == function.start.address,
        None => inner.address.wrapping_sub(target) < ROUTINE_LEN,
    };
    let is_trampoline = |target: u16| {
        let code: [u8; TRAMPOLINE_LEN] = Location::from(target).bytes(machine);
        symbols.function_at(target.into()).is_none() && (code[0] == JP || code.contains(&JP_HL))
    };
    // What it called may have ended by jumping to the routine within.
    let is_near = |it: &&Candidate| {
        let is_in_source = symbols.line_at(it.entry.site).is_some();
        it.entry.slot == sp || is_in_source && it.entry.slot - sp <= REACH
    };
    let leads_here =
        |it: &&Candidate| (it.target).is_none_or(|it| is_direct(it) || is_trampoline(it));
    let mut all = candidates.iter();
    let found = (all.clone().find(leads_here)).or_else(|| all.find(is_near))?;
    Some(found.entry)
}

fn candidate(
    machine: &Machine,
    symbols: &Symbols,
    inner: Location,
    slot: u16,
) -> Option<Candidate> {
    let return_address = machine.peek_word(slot);
    let seen = Location::seen(machine, return_address.checked_sub(3)?);
    // BASIC's own calls, outside the program's, are of no interest.
    if seen.bank.is_rom() && !inner.bank.is_rom() {
        return None;
    }
    let banks = machine.model().ram_banks().iter();
    let hidden = banks.map(|&bank| Location::banked(Some(bank), seen.address));
    let is_code = |it: &Location| {
        let function = symbols.function_at(*it);
        seen.address >= TOP_BANK && function.is_some_and(|it| it.start.bank != Bank::Any)
    };
    let goes_on_after =
        |last: Location| (symbols.function_at(last)).is_some_and(|it| last.address < it.last);
    let (site, target) = ([seen].into_iter().chain(hidden.filter(is_code))).find_map(|site| {
        match site.bytes(machine) {
            [opcode, low, high] if is_call(opcode) => {
                Some((site, Some(u16::from_le_bytes([low, high]))))
            }
            // With IY reserved, sdcc calls a pointer by returning to it.
            [_, opcode, RET] if is_push(opcode) && goes_on_after(site.plus(2)) => {
                Some((site.plus(2), None))
            }
            [_, _, opcode] if is_restart(opcode) && opcode != 0xFF && inner.bank.is_rom() => {
                Some((site.plus(2), Some(u16::from(opcode & 0x38))))
            }
            _ => None,
        }
    })?;
    let entry = Entry {
        site,
        slot,
        return_address,
        is_interrupt: false,
        registers: None,
    };
    Some(Candidate { entry, target })
}
