//! Looking over much of memory at once: searches, differences and dumps.

use crate::{BANK_LEN, Bank, Location, Result, Span, fail, location::TOP_BANK};
use std::fmt::Write;
use zedex_core::{Machine, charset};

const BYTES_IN_ROW: usize = 16;

/// A byte that another machine has differently.
#[derive(Clone, Copy, Debug)]
pub struct Difference {
    /// Where it is.
    pub location: Location,
    /// In the one machine.
    pub before: u8,
    /// In the other.
    pub after: u8,
}

/// The spans, or else all of RAM, in stretches that run on: what the CPU sees, and then each bank
/// that it does not. Banks are named only on a machine that pages them, and there only from 0xC000.
fn stretches(machine: &Machine, spans: Option<&[Span]>) -> Vec<Vec<Location>> {
    if let Some(spans) = spans {
        return spans.iter().map(|it| it.locations().collect()).collect();
    }
    let banks = machine.model().ram_banks();
    let has_paging = machine.model().has_paging();
    let locations = |start: u16, bank: u8| {
        let first = Location::banked(Some(bank).filter(|_| has_paging), start);
        first.span(BANK_LEN).locations()
    };
    // A bank can be seen twice, but is there only once.
    let mut seen: Vec<(u16, u8)> = Vec::new();
    for start in (0..=TOP_BANK).step_by(BANK_LEN) {
        let new = Bank::ram_at(machine, start).filter(|bank| seen.iter().all(|it| it.1 != *bank));
        seen.extend(new.map(|bank| (start, bank)));
    }
    let mut hidden = Vec::from_iter(banks.iter().filter(|&&b| seen.iter().all(|it| it.1 != b)));
    hidden.sort_unstable();
    let mut stretches = vec![Vec::from_iter(
        seen.iter().flat_map(|it| locations(it.0, it.1)),
    )];
    stretches.extend(hidden.iter().map(|&&it| locations(TOP_BANK, it).collect()));
    stretches
}

/// Where `pattern` is, in `spans` or else in all of RAM. `None` in it matches any byte.
pub fn find(
    machine: &Machine,
    pattern: &[Option<u8>],
    spans: Option<&[Span]>,
) -> Result<Vec<Location>> {
    if pattern.is_empty() {
        return fail("there are no bytes to look for");
    }
    let fits =
        |(at, wanted): (&Location, &Option<u8>)| wanted.is_none_or(|it| it == at.peek(machine));
    let stretches = stretches(machine, spans);
    let windows = stretches.iter().flat_map(|it| it.windows(pattern.len()));
    let found = windows.filter(|window| window.iter().zip(pattern).all(fits));
    Ok(found.map(|window| window[0]).collect())
}

/// The bytes that are different in `other`, in `spans` or else in all of RAM.
pub fn differences(
    machine: &Machine,
    other: &Machine,
    spans: Option<&[Span]>,
) -> Result<Vec<Difference>> {
    let (model, other_model) = (machine.model(), other.model());
    if model != other_model {
        return fail(format!("a {model} cannot be compared with a {other_model}"));
    }
    let locations = stretches(machine, spans).into_iter().flatten();
    let compared = locations.map(|location| Difference {
        location,
        before: location.peek(machine),
        after: location.peek(other),
    });
    Ok(compared.filter(|it| it.before != it.after).collect())
}

/// Lines of sixteen bytes, in hexadecimal and as the Spectrum's characters.
pub fn hex_dump(machine: &Machine, start: Location, length: usize) -> Result<String> {
    let bytes = start.read(machine, length)?;
    let rows = bytes.chunks(BYTES_IN_ROW).enumerate().map(|(row, bytes)| {
        let (mut hex, mut text) = (String::new(), String::new());
        for &byte in bytes {
            write!(hex, " {byte:02X}").expect("a string takes anything");
            let letter = charset::to_char(byte).filter(|_| (0x20..0x80).contains(&byte));
            text.push(letter.unwrap_or('.'));
        }
        let address = start.plus(row * BYTES_IN_ROW).address;
        format!("{address:04X} {hex:0$}  {text}", 3 * BYTES_IN_ROW)
    });
    Ok(Vec::from_iter(rows).join("\n"))
}
