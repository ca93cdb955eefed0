//! One cheat: from a POK file, or written as pokes.

use crate::{
    Machine,
    pok::{ANY_BANK, Poke, Pokes},
};
use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

/// Bytes to change, and their name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cheat {
    /// What to call it.
    pub name: String,
    /// The bytes.
    pub pokes: Vec<Poke>,
    /// Whether they are put back in every frame, and not only after each load.
    pub is_held: bool,
}

impl Cheat {
    /// The cheats of a POK file, without its headings.
    pub fn all_in(pokes: &Pokes) -> impl Iterator<Item = Self> {
        let all = pokes.trainers().map(|trainer| Self {
            name: trainer.to_string(),
            pokes: trainer.pokes().collect(),
            is_held: false,
        });
        all.filter(|cheat| !cheat.pokes.is_empty())
    }

    /// Reads `35136,0`, `POKE 35136,0`, `BANK,ADDRESS,VALUE` or a POK file's `M 8 35136 0 53`.
    /// Pokes are joined by `+`, `;`, `:` or, as in RetroArch's files, a written `\n`. They are held.
    pub fn from_code(code: &str) -> Option<Self> {
        let text = code.to_ascii_uppercase().replace("\\N", "+");
        let pokes = text.split(['+', ';', ':', '\n']).map(str::trim);
        let pokes = pokes.filter(|poke| !poke.is_empty()).map(parse_poke);
        let pokes: Vec<_> = pokes.collect::<Option<_>>()?;
        (!pokes.is_empty()).then(|| Self {
            name: code.trim().into(),
            pokes,
            is_held: true,
        })
    }

    /// The pokes as [`from_code`](Self::from_code) reads them.
    pub fn code(&self) -> String {
        let text = |poke: &Poke| {
            let (bank, value) = (poke.bank.unwrap_or(ANY_BANK), poke.value.unwrap_or(0));
            format!("{bank},{},{value},{}", poke.address, poke.original)
        };
        Vec::from_iter(self.pokes.iter().map(text)).join("+")
    }

    /// This, with `chosen` wherever it asks for a value.
    pub(in crate::session) fn with_value(&self, chosen: u8) -> Self {
        let mut cheat = self.clone();
        (cheat.pokes.iter_mut()).for_each(|poke| poke.value = poke.value.or(Some(chosen)));
        cheat
    }

    /// Whether the player has to supply a number, such as how many lives.
    pub fn asks_for_value(&self) -> bool {
        self.pokes.iter().any(|poke| poke.value.is_none())
    }

    /// Whether memory holds the bytes that this replaces or those that it makes. `None` if no
    /// original byte is known.
    pub(super) fn fits(&self, machine: &Machine, chosen: u8) -> Option<bool> {
        let known = self.pokes.iter().filter(|poke| poke.original != 0);
        let holds =
            |byte: &dyn Fn(&Poke) -> u8| known.clone().all(|it| it.read(machine) == byte(it));
        // Memory that nothing has been loaded into is all zeros.
        let is_made = holds(&|poke| poke.value.unwrap_or(chosen)) && !holds(&|_| 0);
        (known.clone().next()).map(|_| is_made || holds(&|poke| poke.original))
    }
}

fn parse_poke(text: &str) -> Option<Poke> {
    let text = text
        .trim_start_matches("POKE")
        .trim_start_matches(['M', 'Z']);
    let words = text.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    let numbers: Vec<u16> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let (bank, address, value, original) = match numbers[..] {
        [address, value] => (ANY_BANK, address, value, 0),
        [bank @ 0..=8, address, value] => (bank as u8, address, value, 0),
        [bank @ 0..=8, address, value, original] => (bank as u8, address, value, original),
        _ => return None,
    };
    let bank = (bank != ANY_BANK).then_some(bank);
    Some(Poke {
        original: original.try_into().unwrap_or(0),
        ..Poke::new(bank, address, value.try_into().ok()?)
    })
}
