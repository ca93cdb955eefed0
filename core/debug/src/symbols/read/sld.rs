//! sjasmplus's source-level debugging data:
//! `file|line|macro's file|macro's line|page|value|kind|data`.

use super::{Definition, Found, FoundLine, each_line, find_locals};
use crate::{
    ADDRESSES, BANK_LEN, Location, Result,
    symbols::{Symbol, labels::Rank},
};

pub fn is_it(text: &str) -> bool {
    text.trim_start().starts_with("|SLD.data.version|")
}

/// The device that is being assembled for.
#[derive(Clone, Copy, Default)]
struct Pages {
    size: usize,
    count: usize,
}

impl Pages {
    fn parse(data: &str) -> Self {
        let field = |name: &str| {
            let value = data.split(',').find_map(|it| it.strip_prefix(name));
            value
                .and_then(|it| it.parse::<u16>().ok())
                .map_or(0, usize::from)
        };
        Self {
            size: field("pages.size:"),
            count: field("pages.count:"),
        }
    }

    /// The pages of a 48K are its quarters, and are no banks.
    fn bank(self, page: i64) -> Option<u8> {
        let bank = usize::try_from(page).ok()?.checked_mul(self.size)? / BANK_LEN;
        (u8::try_from(bank).ok()).filter(|_| self.size * self.count > ADDRESSES)
    }
}

pub fn read(text: &str) -> Result<Found> {
    let (mut found, mut pages) = (Found::default(), Pages::default());
    // Old versions have only these, and new ones have each of them twice.
    let mut old_style = Vec::new();
    each_line(text, |line| {
        let fields = Vec::from_iter(line.trim().splitn(8, '|'));
        let [file, number, _, _, page, value, kind, data] = fields[..] else {
            return match fields[0].is_empty() {
                true => Ok(()),
                false => Err("a record of SLD has eight fields".to_owned()),
            };
        };
        if file.is_empty() {
            return Ok(());
        }
        let (page, value) = (super::parse_number(page)?, super::parse_number(value)?);
        let location = u16::try_from(value).map(|it| Location::banked(pages.bank(page), it));
        let symbol = location.map_or(value.into(), Symbol::from);
        match (kind, location) {
            ("Z", _) => pages = Pages::parse(data),
            ("T", Ok(location)) => {
                let number = number.split(':').next().unwrap_or_default();
                let number = number
                    .parse()
                    .map_err(|_| format!("\"{number}\" is no line"))?;
                found
                    .lines
                    .push(FoundLine::new(file, false, number, location));
            }
            ("L", _) => found.definitions.extend(label(data, symbol)),
            ("F", _) => old_style.push(Definition::new(data, symbol, Some(Rank::Routine))),
            ("D", _) => old_style.push(Definition::new(data, symbol, None)),
            _ => {}
        }
        Ok(())
    })?;
    if found.definitions.is_empty() {
        find_locals(&mut old_style);
        found.definitions = old_style;
    }
    Ok(found)
}

/// `data` is `module,label,local`, and then its traits.
fn label(data: &str, symbol: Symbol) -> Option<Definition> {
    let parts = Vec::from_iter(data.split(','));
    let (names, traits) = parts.split_at(parts.len().min(3));
    let has = |wanted: &[&str]| traits.iter().any(|it| wanted.contains(it));
    let rank = match names.get(2) {
        _ if has(&["+module", "+endmod", "+macro"]) => return None,
        _ if has(&["+equ", "+struct_def"]) => None,
        Some(local) if !local.is_empty() => Some(Rank::Local),
        _ => Some(Rank::Routine),
    };
    let name = Vec::from_iter(names.iter().copied().filter(|it| !it.is_empty())).join(".");
    Some(Definition::new(name, symbol, rank))
}
