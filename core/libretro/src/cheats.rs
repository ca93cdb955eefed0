//! Cheats, which hold bytes of memory at a value for as long as they are on.

use std::collections::BTreeMap;
use zedex_core::{Machine, pok::Poke};

#[derive(Default)]
pub struct Cheats(BTreeMap<u32, Vec<Hold>>);

struct Hold {
    poke: Poke,
    value: u8,
    /// What the program last put there.
    replaced: Option<u8>,
}

impl Cheats {
    /// With no code, the cheat is taken back.
    pub fn set(
        &mut self,
        index: u32,
        code: Option<&str>,
        machine: &mut Machine,
    ) -> Result<(), String> {
        let holds = code.map(|code| {
            parse(code).ok_or_else(|| format!("The cheat \"{code}\" is not like 35136,0+35137,201"))
        });
        let old = match holds.transpose()? {
            Some(holds) => self.0.insert(index, holds),
            None => self.0.remove(&index),
        };
        take_back(old.into_iter().flatten(), machine);
        Ok(())
    }

    pub fn clear(&mut self, machine: &mut Machine) {
        take_back(std::mem::take(&mut self.0).into_values().flatten(), machine);
    }

    /// Call before each frame. A loader may be summing the bytes, so they are left while it runs.
    pub fn hold(&mut self, machine: &mut Machine) {
        if machine.activity().read_tape() {
            return;
        }
        for hold in self.0.values_mut().flatten() {
            let found = hold.poke.read(machine);
            if found != hold.value {
                hold.replaced = Some(found);
                hold.poke.write(machine, hold.value);
            }
        }
    }
}

fn take_back(holds: impl DoubleEndedIterator<Item = Hold>, machine: &mut Machine) {
    for hold in holds.rev() {
        if let Some(byte) = hold
            .replaced
            .filter(|_| hold.poke.read(machine) == hold.value)
        {
            hold.poke.write(machine, byte);
        }
    }
}

/// Pokes are joined by `+`, `;` or `:`. RetroArch's files have a written `\n` between POK lines.
fn parse(code: &str) -> Option<Vec<Hold>> {
    let code = code.to_ascii_uppercase().replace("\\N", "+");
    let pokes = code.split(['+', ';', ':', '\n']).map(str::trim);
    let holds = pokes.filter(|poke| !poke.is_empty()).map(parse_poke);
    holds
        .collect::<Option<Vec<_>>>()
        .filter(|all| !all.is_empty())
}

/// `POKE 35136,0`, `35136,0`, `BANK,ADDRESS,VALUE`, or a POK file's `M 8 35136 0 53`.
fn parse_poke(text: &str) -> Option<Hold> {
    let text = text
        .trim_start_matches("POKE")
        .trim_start_matches(['M', 'Z']);
    let words = text.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    let numbers: Vec<u16> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let (bank, address, value) = match numbers[..] {
        [address, value] | [8, address, value] | [8, address, value, _] => (None, address, value),
        [bank @ 0..8, address, value] | [bank @ 0..8, address, value, _] => {
            (Some(bank as u8), address, value)
        }
        _ => return None,
    };
    let value = value.try_into().ok()?;
    Some(Hold {
        poke: Poke::new(bank, address, value),
        value,
        replaced: None,
    })
}
