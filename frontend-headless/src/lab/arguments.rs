//! Checks what a script passes to a call. Each refusal names the argument and what was given.

use super::{
    errors::{fail, problem},
    interrupt,
};
use mlua::{Function, MultiValue, Result, Table, Value};
use std::{fmt::Display, ops::RangeInclusive, path::PathBuf, str::FromStr};

const LONGEST_QUOTE: usize = 60;

/// One argument or option.
#[derive(Clone)]
pub struct Argument {
    pub name: &'static str,
    pub value: Value,
}

impl Argument {
    pub fn new(name: &'static str, value: Value) -> Self {
        Self { name, value }
    }

    pub fn refuse<T>(&self, wanted: impl Display) -> Result<T> {
        let (name, given) = (self.name, describe(&self.value));
        fail(format!("{name} must be {wanted}, not {given}"))
    }

    /// `None` for nil, or else what `convert` makes of it.
    pub fn optional<T>(&self, convert: impl FnOnce(&Self) -> Result<T>) -> Result<Option<T>> {
        (!self.value.is_nil()).then(|| convert(self)).transpose()
    }

    /// A division gives a float, which will do if it is whole.
    pub fn whole_number(&self) -> Option<i64> {
        match self.value {
            Value::Integer(number) => Some(number),
            Value::Number(number) if number.fract() == 0.0 => Some(number as i64),
            _ => None,
        }
    }

    pub fn integer<T>(&self, range: RangeInclusive<T>) -> Result<T>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        match self.whole_number().and_then(|n| T::try_from(n).ok()) {
            Some(number) if range.contains(&number) => Ok(number),
            _ => {
                let (low, high) = range.into_inner();
                self.refuse(format_args!("a whole number from {low} to {high}"))
            }
        }
    }

    pub fn integer_or<T>(&self, default: T, range: RangeInclusive<T>) -> Result<T>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        Ok(self.optional(|it| it.integer(range))?.unwrap_or(default))
    }

    /// A number of frames, T-states, instructions or times.
    pub fn count(&self, least: u64) -> Result<u64> {
        match self.whole_number().and_then(|n| u64::try_from(n).ok()) {
            Some(count) if count >= least => Ok(count),
            _ => self.refuse(format_args!("a whole number, {least} or more")),
        }
    }

    pub fn count_or(&self, default: u64, least: u64) -> Result<u64> {
        Ok(self.optional(|it| it.count(least))?.unwrap_or(default))
    }

    /// Signed or not.
    pub fn byte(&self) -> Result<u8> {
        self.integer(-0x80..=0xFF).map(|number: i32| number as u8)
    }

    /// Numbers, strings and lists of those, as bytes in order.
    pub fn bytes(&self) -> Result<Vec<u8>> {
        let flat = |given: &Self| match &given.value {
            Value::String(text) => Ok(text.as_bytes().to_vec()),
            _ => Ok(vec![given.byte()?]),
        };
        let pieces: Result<Vec<_>> = self.one_or_list()?.iter().map(flat).collect();
        Ok(pieces?.concat())
    }

    /// Nil is false.
    pub fn flag(&self) -> Result<bool> {
        match self.value {
            Value::Nil => Ok(false),
            Value::Boolean(flag) => Ok(flag),
            _ => self.refuse("true or false"),
        }
    }

    pub fn text(&self) -> Result<String> {
        match &self.value {
            Value::String(text) => Ok(text.to_string_lossy()),
            _ => self.refuse("a string"),
        }
    }

    /// A whole number needs no quotes.
    pub fn text_or_number(&self) -> Result<String> {
        (self.whole_number()).map_or_else(|| self.text(), |number| Ok(number.to_string()))
    }

    pub fn path(&self) -> Result<PathBuf> {
        match &self.value {
            #[cfg(unix)]
            Value::String(text) => {
                use std::{ffi::OsStr, os::unix::ffi::OsStrExt};
                Ok(OsStr::from_bytes(&text.as_bytes()).into())
            }
            _ => self.text().map(PathBuf::from),
        }
    }

    pub fn parsed<T: FromStr<Err: Display>>(&self) -> Result<T> {
        let (name, text) = (self.name, self.text()?);
        (text.parse()).map_err(|cause| problem(format!("unknown {name} \"{text}\": {cause}")))
    }

    /// The value beside the name that was given in any letter case, or the first for nil.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let name = self.optional(Self::text)?;
        let is_chosen = |choice: &&(&str, T)| {
            name.as_deref()
                .is_none_or(|name| name.eq_ignore_ascii_case(choice.0))
        };
        choices.iter().find(is_chosen).map_or_else(
            || {
                let names: Vec<_> = choices.iter().map(|it| format!("\"{}\"", it.0)).collect();
                self.refuse(names.join(" or "))
            },
            |choice| Ok(choice.1),
        )
    }

    pub fn function(&self) -> Result<Function> {
        match &self.value {
            Value::Function(function) => Ok(function.clone()),
            _ => self.refuse("a function"),
        }
    }

    pub fn table(&self) -> Result<&Table> {
        self.value
            .as_table()
            .map_or_else(|| self.refuse("a table"), Ok)
    }

    pub fn list(&self) -> Result<Vec<Self>> {
        let table = self.table()?;
        if table.raw_len() == 0 && !table.is_empty() {
            return fail(format!("{} must be a list, numbered from 1", self.name));
        }
        let item = |index| Ok(Self::new(self.name, table.raw_get(index)?));
        (1..=table.raw_len()).map(item).collect()
    }

    pub fn one_or_list(&self) -> Result<Vec<Self>> {
        match self.value {
            Value::Table(_) => self.list(),
            _ => Ok(vec![self.clone()]),
        }
    }

    /// A table whose keys are all among `known`. Nil is an empty one.
    pub fn options(&self, known: &[&[&'static str]]) -> Result<Options> {
        self.table_of("option", known)
    }

    /// The same, with `noun` for what the keys are.
    pub fn table_of(&self, noun: &str, known: &[&[&'static str]]) -> Result<Options> {
        let mut options = Vec::new();
        if self.value.is_nil() {
            return Ok(Options(options));
        }
        self.table()?.for_each(|key: Value, value| {
            let text = key.as_string().map(|key| key.as_bytes());
            let mut names = known.iter().copied().flatten();
            let Some(name) = names.find(|name| Some(name.as_bytes()) == text.as_deref()) else {
                let (key, known) = (describe(&key), known.concat().join(", "));
                return fail(format!("unknown {noun} {key}; there are {known}"));
            };
            options.push(Self::new(name, value));
            Ok(())
        })?;
        Ok(Options(options))
    }
}

/// A value as a message shows it.
pub fn describe(value: &Value) -> String {
    match value {
        Value::String(text) => {
            let text = text.to_string_lossy();
            match text.char_indices().nth(LONGEST_QUOTE) {
                Some((end, _)) => format!("\"{}…\"", &text[..end]),
                None => format!("\"{text}\""),
            }
        }
        Value::Nil | Value::Boolean(_) | Value::Integer(_) | Value::Number(_) => {
            value.to_string().unwrap_or_default()
        }
        other => format!("a {}", other.type_name()),
    }
}

/// A table of options whose names have been checked.
pub struct Options(Vec<Argument>);

impl Options {
    pub fn get(&self, name: &'static str) -> Argument {
        let given = self.0.iter().find(|given| given.name == name);
        given.map_or(Argument::new(name, Value::Nil), Argument::clone)
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|given| given.name == name)
    }
}

/// The arguments of a call, to be taken in order.
pub struct Arguments(MultiValue);

impl Arguments {
    pub fn new(values: MultiValue) -> Result<Self> {
        interrupt::check().map(|()| Self(values))
    }

    pub fn next(&mut self, name: &'static str) -> Argument {
        Argument::new(name, self.0.pop_front().unwrap_or_default())
    }

    pub fn rest(self, name: &'static str) -> Vec<Argument> {
        let values = self.0.into_iter();
        values.map(|value| Argument::new(name, value)).collect()
    }
}
