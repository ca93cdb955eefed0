//! A TOML file that both people and the menu edit.

use std::{
    error, mem,
    path::{Path, PathBuf},
};

use serde::{Serialize, de::DeserializeOwned};
use toml::{Spanned, Table, Value, de::DeTable};
use toml_edit::{DocumentMut, Item, TableLike};
use zedex_core::session::Profile;
use zedex_tools::Error;

use super::{LibraryList, Recent, Settings, read_text};

type Fault = Box<dyn error::Error + Send + Sync>;

/// A file with more is some other program's.
const MAX_UNKNOWN_KEYS: usize = 50;

pub trait Content: Clone + Default + Send + 'static {
    /// The value, and a warning for each key that was passed over.
    fn parse(text: &str) -> Result<(Self, Vec<String>), Fault>;
    fn to_toml(&self) -> Result<String, Fault>;
}

impl Content for Profile {
    fn parse(text: &str) -> Result<(Self, Vec<String>), Fault> {
        let (profile, ignored) = Self::parse(text)?;
        Ok((profile, ignored.iter().map(ToString::to_string).collect()))
    }

    fn to_toml(&self) -> Result<String, Fault> {
        Ok(self.to_string())
    }
}

/// Content that serde reads and writes.
trait Derived: Clone + Default + Send + Serialize + DeserializeOwned + 'static {}
impl Derived for Settings {}
impl Derived for Recent {}
impl Derived for LibraryList {}

impl<T: Derived> Content for T {
    fn parse(text: &str) -> Result<(Self, Vec<String>), Fault> {
        let line = |offset| 1 + text.bytes().take(offset).filter(|&it| it == b'\n').count();
        let at_line = |fault: toml::de::Error| {
            let offset = fault.span().map_or(0, |span| span.start);
            format!("line {}: {}", line(offset), fault.message())
        };
        let file = DeTable::parse(text).map_err(at_line)?;
        let lower_case = file.get_ref().iter().map(|(key, value)| {
            let name = key.get_ref().to_ascii_lowercase().into();
            (Spanned::new(key.span(), name), value.clone())
        });
        let table: DeTable = lower_case.collect();
        let (reader, mut unknown) = (Spanned::new(file.span(), table.clone()), Vec::new());
        let note = |key: serde_ignored::Path| unknown.push(key.to_string());
        let value =
            serde_ignored::deserialize(toml::Deserializer::from(reader), note).map_err(at_line)?;
        let warning = |key: &String| {
            let offset = table.get(key.as_str())?.span().start;
            Some(format!("line {}: \"{key}\" is unknown", line(offset)))
        };
        if unknown.len() > MAX_UNKNOWN_KEYS {
            return Err("most of its keys are unknown".into());
        }
        Ok((value, unknown.iter().filter_map(warning).collect()))
    }

    fn to_toml(&self) -> Result<String, Fault> {
        Ok(toml::to_string(self)?)
    }
}

/// A file with a mistake in it is reported, stood in for by defaults, and never written over.
/// An unknown key may be a later version's: it is reported and kept, and the rest is used.
#[derive(Clone)]
pub struct TomlFile<T> {
    path: PathBuf,
    /// What is in force, which a flag can make differ from what is stored.
    pub value: T,
}

impl<T: Content> TomlFile<T> {
    /// Gives warnings too.
    pub fn open(path: PathBuf) -> (Self, Vec<String>) {
        let read = read_text(&path).and_then(|file| {
            let (value, ignored) = T::parse(&file.text).map_err(|it| Error::new(&path, it))?;
            let ignored = ignored.into_iter().map(|it| it + "; it is ignored");
            let warnings = ignored.chain(file.warning.map(|it| it.to_string()));
            Ok((
                value,
                warnings
                    .map(|it| Error::new(&path, it).to_string())
                    .collect(),
            ))
        });
        let stand_in = |fault| (T::default(), vec![format!("{fault}; using the defaults")]);
        let (value, warnings) = read.unwrap_or_else(stand_in);
        (Self { path, value }, warnings)
    }

    /// The file's text and value, if it is fit to be edited.
    pub fn read(path: &Path) -> Result<(String, T), Error> {
        let text = super::read_text_to_edit(path)?;
        let (value, _) = T::parse(&text).map_err(|cause| Error::new(path, cause))?;
        Ok((text, value))
    }

    /// Edits what is in force, and returns the job of editing the file as it is by then. Only the keys
    /// that change are touched, so comments stay, and a key that was never set follows its default.
    pub fn change<F: Fn(&mut T)>(
        &mut self,
        edit: F,
    ) -> impl FnOnce() -> Result<(), Error> + use<T, F> {
        edit(&mut self.value);
        let path = self.path.clone();
        move || {
            let (text, before) = Self::read(&path)?;
            let mut after = before.clone();
            edit(&mut after);
            let text = patched(&text, &before, &after).map_err(|it| Error::new(&path, it))?;
            super::write(&path, text.as_bytes())
        }
    }
}

fn patched<T: Content>(text: &str, before: &T, after: &T) -> Result<String, Fault> {
    let (before, after) = (before.to_toml()?, after.to_toml()?);
    let (mut file, written): (DocumentMut, DocumentMut) = (text.parse()?, after.parse()?);
    patch(
        file.as_table_mut(),
        &before.parse()?,
        &after.parse()?,
        written.as_item(),
    );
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
