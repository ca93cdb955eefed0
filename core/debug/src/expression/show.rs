//! A value as text.

use super::{Scope, Value, value::Place};
use crate::{Location, Result, registers::Width, symbols::Type};

/// A summary shows no more members or elements than this, and none of theirs that are deeper.
const MAX_SHOWN: usize = 8;
const MAX_DEPTH: usize = 2;
const MAX_TEXT_LEN: usize = 64;

impl Value {
    /// A number, or a summary of what is inside. One that cannot be had says why.
    pub fn show(&self, scope: &Scope, is_hex: bool) -> String {
        self.show_at(scope, is_hex, 0)
    }

    fn show_at(&self, scope: &Scope, is_hex: bool, depth: usize) -> String {
        match &self.place {
            Place::Unknown(why) => format!("<{why}>"),
            _ => (self.try_show(scope, is_hex, depth)).unwrap_or_else(|why| format!("<{why}>")),
        }
    }

    fn try_show(&self, scope: &Scope, is_hex: bool, depth: usize) -> Result<String> {
        let (machine, size) = (scope.machine, self.kind.size());
        let hex = || {
            let bits = self.integer(scope)? as u64 & u64::MAX >> (64 - 8 * size.min(8));
            Ok(format!("0x{bits:00$X}", 2 * size))
        };
        let inner = |value: Self| value.show_at(scope, is_hex, depth + 1);
        match (&self.kind, &self.place) {
            (_, Place::Label(at)) => {
                let (byte, word) = (at.peek(machine), u16::from_le_bytes(at.bytes(machine)));
                Ok(format!("0x{:04X} (byte {byte}, word {word})", at.address))
            }
            (_, Place::Register(it)) if matches!(it.width(), Width::Word | Width::Byte) => hex(),
            (Type::Pointer(_) | Type::Function(_), _) => self.show_address(scope),
            (Type::Array(..) | Type::Struct { .. }, _) if depth == MAX_DEPTH => Ok("{…}".into()),
            (Type::Array(element, count), _) => {
                let text = text(scope, self.location()?, element, *count);
                let elements = (0..*count as i64).flat_map(|index| self.element(scope, index));
                Ok(text
                    .filter(|_| !is_hex)
                    .unwrap_or_else(|| list(elements.map(inner))))
            }
            (Type::Struct { .. }, _) => {
                let members = self.members(scope)?.into_iter();
                Ok(list(
                    members.map(|(name, it)| format!("{name} = {}", inner(it))),
                ))
            }
            (Type::Float, _) => Ok((self.float(scope)? as f32).to_string()),
            (Type::Bool, _) => Ok(self.is_true(scope)?.to_string()),
            _ if is_hex => hex(),
            (
                Type::Integer {
                    is_signed: false, ..
                },
                _,
            ) => Ok((self.integer(scope)? as u64).to_string()),
            _ => Ok(self.integer(scope)?.to_string()),
        }
    }

    /// With the text or the name of what is there.
    fn show_address(&self, scope: &Scope) -> Result<String> {
        let target = self.target(scope)?.or_seen(scope.machine);
        let text = match &self.kind {
            Type::Pointer(element) => text(scope, target, element, MAX_TEXT_LEN),
            _ => None,
        };
        let name = || {
            let name = scope.symbols.label_at(target)?;
            Some(format!("<{}>", name.strip_prefix('_').unwrap_or(name)))
        };
        Ok(match text.or_else(name).filter(|_| target.address != 0) {
            Some(more) => format!("0x{:04X} {more}", target.address),
            None => format!("0x{:04X}", target.address),
        })
    }
}

fn list(mut items: impl Iterator<Item = String>) -> String {
    let mut shown = Vec::from_iter(items.by_ref().take(MAX_SHOWN));
    shown.extend(items.next().map(|_| "…".into()));
    format!("{{{}}}", shown.join(", "))
}

/// Bytes in quotes, if they are letters up to a zero or for as far as is shown.
fn text(scope: &Scope, start: Location, element: &Type, count: usize) -> Option<String> {
    let bytes = (0..count.min(MAX_TEXT_LEN)).map(|offset| start.plus(offset).peek(scope.machine));
    let text = String::from_iter(bytes.take_while(|&byte| byte != 0).map(char::from));
    let is_letter = |c: char| c.is_ascii_graphic() || " \n\r".contains(c);
    let is_text = matches!(element, Type::Integer { size: 1, .. })
        && !text.is_empty()
        && (text.len() < count || count >= MAX_TEXT_LEN)
        && text.chars().all(is_letter);
    let more = if text.len() == MAX_TEXT_LEN {
        "…"
    } else {
        ""
    };
    is_text.then(|| format!("{text:?}{more}"))
}
