//! A TOML file that both people and the menu edit.

use std::{
    fmt::Display,
    mem,
    ops::Range,
    path::{Path, PathBuf},
    str::FromStr,
};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use toml::{
    Spanned, Table, Value,
    de::{DeTable, DeValue},
};
use toml_edit::{DocumentMut, Item, TableLike};
use zedex_tools::Error;

use super::read_text;

/// A file with more is some other program's.
const MOST_UNKNOWN_KEYS: usize = 50;

/// A file with a mistake in it is reported, stood in for by defaults, and never written over.
/// An unknown key may be a later version's: it is reported and kept, and the rest is used.
pub struct TomlFile<T> {
    path: PathBuf,
    default: T,
    /// What is in force, which a flag can make differ from what is stored.
    pub value: T,
}

impl<T: Clone + Serialize + de::DeserializeOwned> TomlFile<T> {
    /// Gives warnings too.
    pub fn open(path: PathBuf, default: T) -> (Self, Vec<String>) {
        let stored =
            read_text(&path).and_then(|text| text.map(|text| parse(&path, &text)).transpose());
        let (value, warnings) = match stored {
            Ok(Some(stored)) => stored,
            Ok(None) => (default.clone(), Vec::new()),
            Err(fault) => (
                default.clone(),
                vec![format!("{fault}; using the defaults")],
            ),
        };
        let file = Self {
            path,
            default,
            value,
        };
        (file, warnings)
    }

    pub fn check(path: &Path) -> Result<(), Error> {
        parse::<T>(path, &read_text(path)?.unwrap_or_default()).map(drop)
    }

    /// Edits what is in force, and then the file as it is now. Only the keys that change are
    /// touched, so comments stay, and a key that was never set goes on following its default.
    pub fn change(&mut self, edit: impl Fn(&mut T)) -> Result<(), Error> {
        edit(&mut self.value);
        let text = read_text(&self.path)?;
        let (before, _): (T, _) = parse(&self.path, text.as_deref().unwrap_or(""))?;
        let mut after = if text.is_some() {
            &before
        } else {
            &self.default
        }
        .clone();
        edit(&mut after);
        let text = patched(&text.unwrap_or_default(), &before, &after);
        let text = text.map_err(|cause| Error::new(&self.path, cause))?;
        super::write(&self.path, text.as_bytes())
    }
}

/// The value, and a warning for each key that was passed over.
fn parse<T: de::DeserializeOwned>(path: &Path, text: &str) -> Result<(T, Vec<String>), Error> {
    let at_line = |fault: &toml::de::Error| {
        let before = text.bytes().take(fault.span().map_or(0, |span| span.start));
        let line = 1 + before.filter(|&byte| byte == b'\n').count();
        Error::new(path, format!("line {line}: {}", fault.message()))
    };
    let file = DeTable::parse(text).map_err(|fault| at_line(&fault))?;
    let (mut unknown, mut warnings) = (Vec::new(), Vec::new());
    loop {
        let known = Spanned::new(file.span(), without(file.get_ref(), &unknown));
        let fault = match T::deserialize(toml::Deserializer::from(known)) {
            Ok(value) => return Ok((value, warnings)),
            Err(fault) => fault,
        };
        match fault.span().filter(|span| has_key_at(file.get_ref(), span)) {
            Some(key) if unknown.len() < MOST_UNKNOWN_KEYS => unknown.push(key),
            _ => return Err(at_line(&fault)),
        }
        warnings.push(format!("{}; it is ignored", at_line(&fault)));
    }
}

fn has_key_at(table: &DeTable, span: &Range<usize>) -> bool {
    table.iter().any(|(key, value)| {
        let inner = value.get_ref().as_table();
        key.span() == *span || inner.is_some_and(|inner| has_key_at(inner, span))
    })
}

/// `table` without the keys at these places, and with the others in lower case.
fn without<'a>(table: &DeTable<'a>, unknown: &[Range<usize>]) -> DeTable<'a> {
    let known = table
        .iter()
        .filter(|(key, _)| !unknown.contains(&key.span()));
    let entries = known.map(|(key, value)| {
        let (mut key, mut value) = (key.clone(), value.clone());
        key.get_mut().to_mut().make_ascii_lowercase();
        if let DeValue::Table(inner) = value.get_mut() {
            *inner = without(inner, unknown);
        }
        (key, value)
    });
    entries.collect()
}

fn patched<T: Serialize>(
    text: &str,
    before: &T,
    after: &T,
) -> Result<String, Box<dyn std::error::Error + Send + Sync>> {
    let mut file: DocumentMut = text.parse()?;
    let written: DocumentMut = toml::to_string(after)?.parse()?;
    let (before, after) = (Table::try_from(before)?, Table::try_from(after)?);
    patch(file.as_table_mut(), &before, &after, written.as_item());
    Ok(file.to_string())
}

/// `written` is `after` as it would stand in a new file.
fn patch(file: &mut dyn TableLike, before: &Table, after: &Table, written: &Item) {
    let removed = before.keys().filter(|key| !after.contains_key(*key));
    for key in after.keys().chain(removed) {
        // Keys are written in any letter case.
        let spelling = file
            .iter()
            .map(|(name, _)| name)
            .find(|name| name.eq_ignore_ascii_case(key));
        let name = spelling.unwrap_or(key).to_owned();
        let (old, new) = (before.get(key), after.get(key));
        if old == new {
            continue;
        }
        // A table that is missing from `before` or `after` may still hold keys that are not known.
        if let Some(table) = file.get_mut(&name).and_then(Item::as_table_like_mut)
            && old.or(new).is_some_and(Value::is_table)
        {
            let [old, new] = [old, new].map(|it| it.and_then(Value::as_table).cloned());
            let written = written.get(key).unwrap_or(&Item::None);
            patch(
                table,
                &old.unwrap_or_default(),
                &new.unwrap_or_default(),
                written,
            );
            if after.contains_key(key) || !table.is_empty() {
                continue;
            }
        }
        match (file.get_mut(&name), new) {
            (_, None) => drop(file.remove(&name)),
            (Some(item), _) => {
                let old = mem::replace(item, written[key].clone());
                if let (Some(old), Some(new)) = (old.as_value(), item.as_value_mut()) {
                    new.decor_mut().clone_from(old.decor());
                }
            }
            (None, _) => drop(file.insert(&name, written[key].clone())),
        }
    }
}

/// A value that is stored as its name. A number will do where the name is one, as for key 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Text<T>(pub T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Text<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = match Value::deserialize(deserializer)? {
            Value::String(text) => text,
            other => other.to_string(),
        };
        let refuse = |why| de::Error::custom(format!("\"{text}\" is unknown: {why}"));
        text.trim().parse().map(Self).map_err(refuse)
    }
}
