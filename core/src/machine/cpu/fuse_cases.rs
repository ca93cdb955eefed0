//! Fuse's cases for each opcode: registers, memory, and what is on the bus in each cycle.

use super::{Clock, Wires};
use crate::{InterruptMode, Registers};
use core::cell::{Cell, RefCell};
use std::{env, format, fs, path::Path, string::String, vec::Vec};

/// Fuse lacks the flags of a block instruction that is about to repeat.
const KNOWN_DIFFERENCES: [&str; 5] = ["edb2_1", "edb3_1", "edb9_2", "edba_1", "edbb_1"];

struct Bench {
    memory: RefCell<Vec<u8>>,
    events: RefCell<Vec<String>>,
}

/// A clock that notes each point at which a ULA could hold it up.
#[derive(Clone, Copy)]
struct NotingClock<'a>(&'a Bench, u32);

impl NotingClock<'_> {
    fn cycle(&mut self, address: u16, t_states: u32) {
        self.0.note(format!("{} MC {address:04x}", self.1));
        self.1 += t_states;
    }
}

impl Clock for NotingClock<'_> {
    fn now(&self) -> u32 {
        self.1
    }
    fn undo_fetch(&mut self, begun: u32) {
        self.1 = begun;
    }
    fn pass(&mut self, t_states: u32, _: u32) {
        self.1 += t_states;
    }
    fn uncounted_fetch_cycle(&mut self, address: u16) {
        self.cycle(address, 4);
    }
    fn memory_cycle(&mut self, address: u16) {
        self.cycle(address, 3);
    }
    fn idle_cycles(&mut self, address: u16, count: u8) {
        (0..count).for_each(|_| self.cycle(address, 1));
    }
    fn port_cycle(&mut self, _: u16) -> u32 {
        self.1 += 4;
        self.1 - 3
    }
    fn acknowledge_cycle(&mut self) {
        self.1 += 7;
    }
}

impl Bench {
    fn note(&self, event: String) {
        self.events.borrow_mut().push(event);
    }
}

impl Wires for &Bench {
    fn fetch(&mut self, pc: u16) -> u8 {
        self.peek(pc)
    }
    fn read(&self, address: u16) -> u8 {
        self.peek(address)
    }
    fn peek(&self, address: u16) -> u8 {
        self.memory.borrow()[usize::from(address)]
    }
    fn write(&mut self, address: u16, value: u8, now: u32) {
        self.note(format!("{now} MW {address:04x} {value:02x}"));
        self.memory.borrow_mut()[usize::from(address)] = value;
    }
    /// Fuse's log has a read at the cycle's second T-state, two before the CPU samples it.
    fn input(&mut self, port: u16, now: u32, _: u16) -> u8 {
        self.note(format!("{} PR {port:04x} {:02x}", now - 2, port >> 8));
        (port >> 8) as u8
    }
    fn output(&mut self, port: u16, value: u8, now: u32, _: u16) {
        self.note(format!("{now} PW {port:04x} {value:02x}"));
    }
}

fn hex(line: &str) -> impl Iterator<Item = u16> {
    line.split_whitespace()
        .map_while(|word| u16::from_str_radix(word, 16).ok())
}

/// Two lines of registers, ending in a count of T-states.
fn parse_state(lines: &[&str]) -> (Registers, u32) {
    let words: Vec<_> = hex(lines[0]).chain(hex(lines[1])).collect();
    let [
        af,
        bc,
        de,
        hl,
        af_alt,
        bc_alt,
        de_alt,
        hl_alt,
        ix,
        iy,
        sp,
        pc,
        memptr,
        ..,
    ] = words[..]
    else {
        panic!("too few registers");
    };
    let registers = Registers {
        af,
        bc,
        de,
        hl,
        af_alt,
        bc_alt,
        de_alt,
        hl_alt,
        ix,
        iy,
        sp,
        pc,
        memptr,
        i: words[13] as u8,
        r: words[14] as u8,
        iff1: words[15] != 0,
        iff2: words[16] != 0,
        im: InterruptMode::from_number(words[17] as u8).unwrap(),
        halted: words[18] != 0,
        ..Registers::ZERO
    };
    (
        registers,
        lines[1].rsplit(' ').next().unwrap().parse().unwrap(),
    )
}

fn passes(given: &[&str], expected: &[&str]) -> bool {
    let bench = Bench {
        memory: RefCell::new([0xDE, 0xAD, 0xBE, 0xEF].repeat(0x4000)),
        events: RefCell::default(),
    };
    for line in &given[3..] {
        let words: Vec<_> = hex(line).collect();
        for (offset, &byte) in words.iter().skip(1).enumerate() {
            bench.memory.borrow_mut()[usize::from(words[0]) + offset] = byte as u8;
        }
    }
    let (mut registers, t_states) = parse_state(&given[1..]);
    let mut clock = NotingClock(&bench, 0);
    while clock.now() < t_states || registers.interrupt_deferred && !registers.iff1 {
        super::execute(&mut registers, &bench, &mut clock, &Cell::new(t_states));
    }

    // The log has a line for each cycle already, so those for reads and for ports' waits add nothing.
    let (log, state): (Vec<&str>, Vec<&str>) =
        expected[1..].iter().partition(|line| line.starts_with(' '));
    let log = log
        .iter()
        .map(|line| line.trim())
        .filter(|line| !line.contains("MR") && !line.contains("PC"));
    let visible = Registers {
        q: 0,
        interrupt_deferred: false,
        ..registers
    };
    log.eq(bench.events.borrow().iter()) && (visible, clock.now()) == parse_state(&state)
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn all_but_five_of_fuses_cases_pass_with_their_bus_timings() {
    let mut folders = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    let project = folders.find(|it| it.join("Makefile").exists()).unwrap();
    let folder = project
        .join(env::var_os("ZEDEX_CORPUS").unwrap())
        .join("cpu/fuse");
    let [given, expected] =
        ["tests.in", "tests.expected"].map(|name| fs::read_to_string(folder.join(name)).unwrap());
    let [given, expected] = [&given, &expected].map(|text| {
        let cases = text.trim().split("\n\n");
        cases
            .map(|case| case.trim().lines().collect())
            .collect::<Vec<Vec<_>>>()
    });
    assert_eq!((given.len(), expected.len()), (1356, 1356));
    let failed = given
        .iter()
        .zip(&expected)
        .filter(|(given, expected)| !passes(given, expected));
    assert_eq!(
        failed.map(|(given, _)| given[0]).collect::<Vec<_>>(),
        KNOWN_DIFFERENCES
    );
}
