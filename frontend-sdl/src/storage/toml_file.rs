//! A TOML file that both people and the menu edit.

use std::{
    fmt::Display,
    io::ErrorKind,
    path::{Path, PathBuf},
    str::FromStr,
};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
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
        let (value, fault) = match read(&path, &default) {
            Ok(value) => (value, None),
            Err(fault) => (default.clone(), Some(fault)),
        };
        let file = Self {
            path,
            default,
            value,
        };
        (file, fault)
    }

    /// Edits what is in force, and then the file as it is now.
    pub fn change(&mut self, edit: impl Fn(&mut T)) -> Result<(), Error> {
        edit(&mut self.value);
        let mut stored = read(&self.path, &self.default)?;
        edit(&mut stored);
        let text = toml::to_string(&stored).map_err(|cause| Error::new(&self.path, cause))?;
        super::write(&self.path, text.as_bytes())
    }
}

fn read<T: Clone + de::DeserializeOwned>(path: &Path, default: &T) -> Result<T, Error> {
    let text = match input::read_text(path) {
        Err(error) if error.io_kind() == Some(ErrorKind::NotFound) => return Ok(default.clone()),
        outcome => outcome?,
    };
    toml::from_str(&text).map_err(|fault| {
        let before = text.bytes().take(fault.span().map_or(0, |span| span.start));
        let line = 1 + before.filter(|&byte| byte == b'\n').count();
        Error::new(path, format!("line {line}: {}", fault.message()))
    })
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
        let text = match toml::Value::deserialize(deserializer)? {
            toml::Value::String(text) => text,
            other => other.to_string(),
        };
        let refuse = |why| de::Error::custom(format!("\"{text}\" is unknown: {why}"));
        text.trim().parse().map(Self).map_err(refuse)
    }
}
