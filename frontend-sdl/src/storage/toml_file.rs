//! A TOML file that both people and the menu edit.

use std::{
    fmt::Display,
    io::ErrorKind,
    mem,
    path::{Path, PathBuf},
    str::FromStr,
};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use toml::{Table, Value};
use toml_edit::{DocumentMut, Item, TableLike};
use zedex_tools::{Error, input};

/// A file with a mistake in it is reported, stood in for by defaults, and never written over.
pub struct TomlFile<T> {
    path: PathBuf,
    default: T,
    /// What is in force, which a flag can make differ from what is stored.
    pub value: T,
}

impl<T: Clone + Serialize + de::DeserializeOwned> TomlFile<T> {
    pub fn open(path: PathBuf, default: T) -> (Self, Option<Error>) {
        let stored = read(&path).and_then(|text| text.map(|text| parse(&path, &text)).transpose());
        let (value, fault) = match stored {
            Ok(value) => (value.unwrap_or_else(|| default.clone()), None),
            Err(fault) => (default.clone(), Some(fault)),
        };
        let file = Self {
            path,
            default,
            value,
        };
        (file, fault)
    }

    /// Edits what is in force, and then the file as it is now. Only the keys that change are
    /// touched, so comments stay, and a key that was never set goes on following its default.
    pub fn change(&mut self, edit: impl Fn(&mut T)) -> Result<(), Error> {
        edit(&mut self.value);
        let text = read(&self.path)?;
        let before: T = parse(&self.path, text.as_deref().unwrap_or(""))?;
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

/// None if there is no such file.
fn read(path: &Path) -> Result<Option<String>, Error> {
    match input::read_text(path) {
        Err(error) if error.io_kind() == Some(ErrorKind::NotFound) => Ok(None),
        outcome => outcome.map(Some),
    }
}

fn parse<T: de::DeserializeOwned>(path: &Path, text: &str) -> Result<T, Error> {
    toml::from_str(text).map_err(|fault| {
        let before = text.bytes().take(fault.span().map_or(0, |span| span.start));
        let line = 1 + before.filter(|&byte| byte == b'\n').count();
        Error::new(path, format!("line {line}: {}", fault.message()))
    })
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
        // Buttons are named in any letter case.
        let spelling = file
            .iter()
            .map(|(name, _)| name)
            .find(|name| name.eq_ignore_ascii_case(key));
        let name = spelling.unwrap_or(key).to_owned();
        match (file.get_mut(&name), before.get(key), after.get(key)) {
            (_, old, new) if old == new => {}
            (_, _, None) => drop(file.remove(&name)),
            (Some(item), Some(Value::Table(old)), Some(Value::Table(new))) => {
                if let Some(table) = item.as_table_like_mut() {
                    patch(table, old, new, &written[key]);
                }
            }
            (Some(item), ..) => {
                let old = mem::replace(item, written[key].clone());
                if let (Some(old), Some(new)) = (old.as_value(), item.as_value_mut()) {
                    new.decor_mut().clone_from(old.decor());
                }
            }
            (None, ..) => drop(file.insert(&name, written[key].clone())),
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
