//! Notices a program that has crashed.
//!
//! No instruction is made to pay for it. After each frame it looks for symptoms, and only if there is
//! one does it run that frame again step by step, for the very instruction.

use super::Reason;
use crate::{
    ADDRESSES, Action, BANK_LEN, Bank, Location, Monitor, Step, Symbols, disassembly,
    timeline::Time,
};
use std::{collections::HashSet, mem};
use zedex_core::{Machine, session::Session};

/// A program that changes no more of its code than this in a frame changes those bytes on purpose.
const MAX_SELF_MODIFIED: usize = 16;
/// Larger changes are loads, until there have been this many.
const MAX_LOADS: u32 = 32;

/// A way in which a program goes wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crash {
    /// It comes to address 0 of the ROM.
    Reset,
    /// It halts with interrupts off.
    Halt,
    /// It pushes onto the ROM, or onto its own code.
    Stack,
}

impl Crash {
    /// Every one.
    pub const ALL: [Self; 3] = [Self::Reset, Self::Halt, Self::Stack];
}

/// Bytes of code that run on, within one bank, as they last were.
struct Stretch {
    start: Location,
    bytes: Vec<u8>,
}

impl Stretch {
    fn now<'a>(&self, machine: &'a Machine) -> Option<&'a [u8]> {
        let bank =
            (self.start.bank.number()).or_else(|| Bank::ram_at(machine, self.start.address))?;
        Some(&machine.ram(bank)?[usize::from(self.start.address) % BANK_LEN..][..self.bytes.len()])
    }
}

pub(super) struct CrashWatch {
    pub wanted: Vec<Crash>,
    /// The first byte of each instruction or function that the symbols know, and how far it goes on.
    starts: Vec<(Location, Option<u16>)>,
    /// Those bytes, once the program is in memory; and all of them that are expected not to change.
    code: HashSet<Location>,
    stretches: Vec<Stretch>,
    /// The instructions that have run in the steps that are being inspected.
    just_run: Vec<bool>,
    /// The pages of 256 bytes in which SP has been seen.
    stack_pages: [bool; 256],
    last_look: Time,
    loads: u32,
    /// The stack has been reported, and has not been seen in a safe place since.
    is_reported: bool,
    /// After a reset, the program's code is no more.
    reset_at: Option<Time>,
}

impl CrashWatch {
    pub fn new(symbols: &Symbols) -> Self {
        let functions = symbols.functions().map(|it| (it.start, Some(it.last)));
        let lines = symbols.lines().flat_map(|(_, starts)| starts);
        Self {
            wanted: Crash::ALL.into(),
            starts: functions.chain(lines.map(|&start| (start, None))).collect(),
            code: HashSet::new(),
            stretches: Vec::new(),
            just_run: vec![false; ADDRESSES],
            stack_pages: [false; 256],
            last_look: Time::default(),
            loads: 0,
            is_reported: false,
            reset_at: None,
        }
    }

    /// Call with the program in memory, before it is [examined](Self::examine).
    pub fn find_code(&mut self, machine: &Machine) {
        let mut code = Vec::from_iter(mem::take(&mut self.starts).into_iter().flat_map(
            |(start, last)| {
                let last = start.at(last.unwrap_or(start.address).max(start.address));
                let length = usize::from(last.address - start.address)
                    + disassembly::length(last.bytes(machine));
                (0..length.min(start.room())).map(move |offset| start.plus(offset))
            },
        ));
        code.sort_unstable();
        code.dedup();
        self.watch(&code);
        self.code.extend(code);
        self.begin(machine);
    }

    /// Adds stretches for `code`, which is in order.
    fn watch(&mut self, code: &[Location]) {
        let runs_on =
            |a: &Location, b: &Location| a.plus(1) == *b && usize::from(b.address) % BANK_LEN != 0;
        self.stretches
            .extend(code.chunk_by(runs_on).map(|run| Stretch {
                start: run[0],
                bytes: vec![0; run.len()],
            }));
    }

    /// Takes the machine as it is now to be sound.
    pub fn begin(&mut self, machine: &Machine) {
        for stretch in &mut self.stretches {
            if let Some(now) = stretch.now(machine) {
                stretch.bytes.copy_from_slice(now);
            }
        }
        self.just_run.fill(false);
        self.last_look = Time::of(machine);
        self.reset_at.take_if(|time| self.last_look < *time);
    }

    fn report(&self, crash: Crash, text: impl FnOnce() -> String) -> Option<Reason> {
        self.wanted
            .contains(&crash)
            .then(|| Reason::Crash(crash, text()))
    }

    /// Call when PC has come to 0.
    pub fn reset(&mut self, machine: &Machine) -> Option<Reason> {
        Location::of_pc(machine).bank.is_rom().then_some(())?;
        self.reset_at.get_or_insert(Time::of(machine));
        self.report(Crash::Reset, || {
            "Reset: the program came to address 0. Step back to see how".into()
        })
    }

    fn halt(&self, machine: &Machine, symbols: &Symbols) -> Option<Reason> {
        let registers = machine.registers();
        (registers.halted && !registers.iff1).then_some(())?;
        self.report(Crash::Halt, || {
            let place = symbols.describe(Location::of_pc(machine));
            format!("HALT after DI, at {place}: with interrupts off, nothing will end it")
        })
    }

    /// What is at `address`, if the stack must keep out of it.
    fn forbidden(&self, machine: &Machine, address: u16) -> Option<&'static str> {
        let location = Location::seen(machine, address);
        let is_known = self.code.contains(&location) || self.code.contains(&address.into());
        let is_gone = self.reset_at.is_some_and(|time| Time::of(machine) > time);
        match () {
            () if location.bank.is_rom() => Some("the ROM"),
            () if is_known && !is_gone || self.just_run[usize::from(address)] => {
                Some("the program's code")
            }
            () => None,
        }
    }

    /// Looks at a single step.
    pub fn inspect(&mut self, step: &Step, symbols: &Symbols) -> Option<Reason> {
        let (machine, sp) = (step.machine, step.after.sp);
        if step.action == Action::Instruction {
            self.just_run[usize::from(step.before.registers.pc)] = true;
        }
        if !step.has_pushed() {
            return self.halt(machine, symbols);
        }
        let mut pushed = [sp.wrapping_add(1), sp].into_iter();
        let hit = pushed.find_map(|address| Some((address, self.forbidden(machine, address)?)));
        let was_reported = mem::replace(&mut self.is_reported, hit.is_some());
        let (address, what) = hit.filter(|_| !was_reported)?;
        self.report(Crash::Stack, || {
            let place = symbols.describe(Location::seen(machine, address));
            format!("Stack overflow: the stack has run into {what}, at {place}")
        })
    }

    /// Looks at all that has run since it last did, and gives the first crash there and its time.
    pub fn examine(
        &mut self,
        monitor: &mut Monitor,
        session: &Session,
        is_suspect: bool,
    ) -> Option<(Time, Reason)> {
        let (machine, symbols) = (session.machine(), &*monitor.symbols);
        let (now, sp) = (Time::of(machine), machine.registers().sp);
        let since = mem::replace(&mut self.last_look, now);
        let is_astray = [sp, sp.wrapping_sub(1)]
            .iter()
            .all(|&it| self.forbidden(machine, it).is_some());
        self.is_reported &= is_astray;
        let is_new_page = !mem::replace(&mut self.stack_pages[usize::from(sp >> 8)], true);
        let has_changed = self.reset_at.is_none()
            && self
                .stretches
                .iter()
                .any(|it| it.now(machine).is_some_and(|now| now != it.bytes));
        let suspects_stack = self.wanted.contains(&Crash::Stack)
            && !self.is_reported
            && (is_suspect || is_astray || is_new_page || has_changed);
        let halt = self.halt(machine, symbols);
        if !suspects_stack && halt.is_none() {
            return None;
        }
        monitor.timeline.catch_up(session);
        let (mut replay, mut crash) = (monitor.timeline.seek(since), None);
        while crash.is_none() && replay.time() < now {
            replay.step(now, |step| crash = self.inspect(step, symbols));
        }
        if crash.is_none() && has_changed {
            self.excuse_changes(machine);
        }
        self.begin(machine);
        crash.or(halt).map(|crash| (replay.time(), crash))
    }

    /// The stack did not make them, so stops expecting the bytes that have changed to stay the same.
    fn excuse_changes(&mut self, machine: &Machine) {
        let changes = |stretch: &Stretch| {
            let now = stretch.now(machine).unwrap_or_default();
            Vec::from_iter((0..now.len()).filter(|&offset| now[offset] != stretch.bytes[offset]))
        };
        let count: usize = self.stretches.iter().map(|it| changes(it).len()).sum();
        if count > MAX_SELF_MODIFIED && self.loads < MAX_LOADS {
            self.loads += 1;
            return;
        }
        for stretch in mem::take(&mut self.stretches) {
            let changed = changes(&stretch);
            let kept = (0..stretch.bytes.len()).filter(|it| changed.binary_search(it).is_err());
            self.watch(&Vec::from_iter(
                kept.map(|offset| stretch.start.plus(offset)),
            ));
        }
    }
}
