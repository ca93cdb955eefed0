//! Memory as bytes and as instructions, and the references by which the client names it.

use crate::{
    arguments::{Arguments, Refusal, Reply},
    program::Program,
};
use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value as Json, json};
use zedex_core::{Machine, session::Session, text::number};
use zedex_debug::{
    ADDRESSES, Bank, Edit, Location, Symbols,
    disassembly::{self, Instruction},
};

/// Above an address is its bank. Bank 0 is written as this, since 0 there means whichever is paged in.
const BANK_0: i64 = 0x100;
const LONGEST_INSTRUCTION: i64 = 4;
/// Decoding that begins in the middle of an instruction has nearly always come right within so many bytes.
const RUN_UP: i64 = 16;

/// With any bank, as in `0x3C000`.
pub fn long_reference(location: Location) -> String {
    let bank = match location.bank.number() {
        Some(0) => BANK_0,
        bank => bank.unwrap_or(0).into(),
    };
    format!("0x{:04X}", bank << 16 | i64::from(location.address))
}

/// With a bank only if that is not paged in.
pub fn reference(location: Location, machine: &Machine) -> String {
    match location.bank.is_at(machine, location.address) {
        true => long_reference(location.address.into()),
        false => long_reference(location),
    }
}

/// A reference, or else a symbol or a sum.
pub fn parse_reference(symbols: &Symbols, text: &str) -> Result<Location, Refusal> {
    let location = match number(text.trim()) {
        Some(long) if long >> 16 == BANK_0 => Some(Location::banked(Some(0), long as u16)),
        Some(long) => Location::from_long(long).filter(|it| long <= 0xFFFF || it.bank != Bank::Any),
        None => symbols.evaluate(text)?.location(),
    };
    location.ok_or_else(|| format!("{text} is not an address").into())
}

/// The reference under `key`, and the request's offset from that.
fn start_and_offset(
    symbols: &Symbols,
    arguments: Arguments,
    key: &str,
) -> Result<(Location, i64), Refusal> {
    let start = parse_reference(symbols, arguments.needed(key, Arguments::text)?)?;
    Ok((
        start,
        arguments
            .number("offset", i32::MIN..=i32::MAX)?
            .unwrap_or(0)
            .into(),
    ))
}

/// Where those come to.
pub fn locate(symbols: &Symbols, arguments: Arguments, key: &str) -> Result<Location, Refusal> {
    let (start, offset) = start_and_offset(symbols, arguments, key)?;
    Ok(start.moved(offset)?)
}

impl Program {
    pub fn read_memory(&self, arguments: Arguments, machine: &Machine) -> Reply {
        let (start, offset) =
            start_and_offset(self.debugger.symbols(), arguments, "memoryReference")?;
        let count = arguments.needed("count", Arguments::count)?;
        let Ok(start) = start.moved(offset) else {
            let address = i64::from(start.address) + offset;
            let unreadable = usize::try_from(-address).map_or(count, |it| it.min(count));
            return Ok(json!({ "address": address.to_string(), "unreadableBytes": unreadable }));
        };
        let bytes = start.read(machine, count.min(start.room()))?;
        Ok(json!({
            "address": reference(start, machine),
            "data": STANDARD.encode(&bytes),
            "unreadableBytes": count - bytes.len(),
        }))
    }

    pub fn write_memory(&mut self, arguments: Arguments, session: &mut Session) -> Reply {
        let start = locate(self.debugger.symbols(), arguments, "memoryReference")?;
        let mut bytes = STANDARD.decode(arguments.needed("data", Arguments::text)?)?;
        if arguments.flag("allowPartial")? == Some(true) {
            bytes.truncate(start.room());
        }
        if start.or_seen(session.machine()).bank.is_rom() {
            return Err("the ROM cannot be written".into());
        }
        let count = bytes.len();
        self.debugger.edit(session, Edit::Bytes(start, bytes))?;
        Ok(json!({ "bytesWritten": count }))
    }

    pub fn disassemble(&self, arguments: Arguments, first_line: u32, machine: &Machine) -> Reply {
        let (symbols, most) = (self.debugger.symbols(), ADDRESSES as i64);
        let (start, offset) = start_and_offset(symbols, arguments, "memoryReference")?;
        let skipped = arguments
            .number("instructionOffset", -most..=most)?
            .unwrap_or(0);
        let count =
            arguments.needed("instructionCount", |it, key| it.number(key, 0..=ADDRESSES))?;
        let mut instructions = Vec::new();
        if let Ok(start) = start.moved(offset) {
            let wanted = usize::try_from(-skipped).unwrap_or(0);
            let before = instructions_before(machine, start, wanted, symbols);
            instructions.resize(wanted - before.len(), None);
            let after = disassembly::listing(machine, start, symbols).skip(skipped.max(0) as usize);
            instructions.extend(before.into_iter().chain(after.take(count)).map(Some));
        }
        instructions.resize(count, None);
        let rows = instructions
            .into_iter()
            .map(|instruction| match instruction {
                Some(instruction) => self.instruction(&instruction, first_line, machine),
                None => {
                    json!({ "address": "-1", "instruction": "", "presentationHint": "invalid" })
                }
            });
        Ok(json!({ "instructions": Json::from_iter(rows) }))
    }

    fn instruction(&self, instruction: &Instruction, first_line: u32, machine: &Machine) -> Json {
        let (symbols, location) = (self.debugger.symbols(), instruction.location);
        let mut row = json!({
            "address": reference(location, machine),
            "instructionBytes": instruction.hex(),
            "instruction": instruction.text,
        });
        if let Some(label) = symbols.label_at(location) {
            row["symbol"] = label.into();
        }
        if let Some(source) = (symbols.line_at(location)).and_then(|it| self.source(it, first_line))
        {
            (row["location"], row["line"]) = source;
        }
        row
    }
}

/// Up to `count` instructions that lead to `end`. Code cannot be read backwards, so this begins well
/// before, and a little later each time that it fails to come out at `end`.
fn instructions_before(
    machine: &Machine,
    end: Location,
    count: usize,
    symbols: &Symbols,
) -> Vec<Instruction> {
    let reach = (count > 0).then_some(LONGEST_INSTRUCTION * count as i64 + RUN_UP);
    let starts = (1..=reach.unwrap_or(0))
        .rev()
        .filter_map(|back| end.moved(-back).ok());
    let mut instructions = Vec::new();
    for start in starts.take(RUN_UP as usize) {
        let listing = disassembly::listing(machine, start, symbols);
        instructions = listing
            .take_while(|it| it.location.address < end.address)
            .collect();
        let last = instructions
            .last()
            .map(|it: &Instruction| it.location.plus(it.bytes.len()));
        if last.is_some_and(|it| it.address == end.address) {
            break;
        }
    }
    instructions.split_off(instructions.len().saturating_sub(count))
}
