//! Finds the cheat that a user means.

use super::{Cheat, Cheats};
use alloc::{format, string::String, vec::Vec};

/// The most cheats that a message names.
const MAX_LISTED: usize = 100;

impl Cheats {
    /// The index and value that `text` stands for: a cheat's number, its name or a part of just one
    /// name, perhaps with `=VALUE`; or [pokes](Cheat::from_code). The error lists the cheats.
    pub fn choose(&mut self, text: &str) -> Result<(usize, u8), String> {
        self.find_with_value(text).or_else(|why| {
            let cheat = Cheat::from_code(text).ok_or_else(|| self.error_with_choices(&why))?;
            Ok((self.add(cheat), 0))
        })
    }

    /// `why` a choice will not do, and what there is to choose from.
    pub fn error_with_choices(&self, why: &str) -> String {
        let entry = |(cheat, number): (&Cheat, usize)| match cheat.asks_for_value() {
            true => format!("{number}=VALUE \"{}\"", cheat.name),
            false => format!("{number} \"{}\"", cheat.name),
        };
        let mut entries = Vec::from_iter(self.all.iter().zip(1..=MAX_LISTED).map(entry));
        match self.all.len() {
            0 => return format!("{why}; write pokes like 35136,0+35137,201"),
            1..=MAX_LISTED => {}
            count => entries.push(format!("and {} more", count - MAX_LISTED)),
        }
        format!("{why}. It has {}", entries.join(", "))
    }

    fn find_with_value(&self, text: &str) -> Result<(usize, u8), String> {
        let (index, value) = match (self.find(text), text.rsplit_once('=')) {
            (Err(_), Some((name, value))) => (self.find(name)?, Some(value.trim())),
            (found, _) => (found?, None),
        };
        let (name, number) = (&self.all[index].name, index + 1);
        match (self.all[index].asks_for_value(), value.map(str::parse)) {
            (true, Some(Ok(value))) => Ok((index, value)),
            (true, _) => Err(format!(
                "\"{name}\" needs a value from 0 to 255, as in {number}=9"
            )),
            (false, Some(_)) => Err(format!("\"{name}\" takes no value")),
            (false, None) => Ok((index, 0)),
        }
    }

    fn find(&self, text: &str) -> Result<usize, String> {
        let wanted = text.trim().to_lowercase();
        let missing = format!("there is no cheat \"{text}\"");
        if let Ok(number) = wanted.parse::<usize>()
            && !wanted.starts_with('+')
        {
            let index = number.checked_sub(1);
            return index.filter(|at| *at < self.all.len()).ok_or(missing);
        }
        let names = self.all.iter().map(|cheat| cheat.name.to_lowercase());
        let mut found = Vec::from_iter(names.enumerate().filter(|it| it.1.contains(&wanted)));
        if found.iter().any(|(_, name)| *name == wanted) {
            found.retain(|(_, name)| *name == wanted);
        }
        match found[..] {
            [(index, _)] if !wanted.is_empty() => Ok(index),
            [] | [_] => Err(missing),
            _ => Err(format!("\"{text}\" fits more than one cheat")),
        }
    }
}
