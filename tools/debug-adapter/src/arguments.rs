//! Checks what a request holds. Each refusal names the argument.

use serde_json::Value as Json;
use std::{fmt::Display, ops::RangeInclusive};

/// Why a request fails, in words for the user.
#[derive(Debug)]
pub struct Refusal(pub String);

impl<T: Display> From<T> for Refusal {
    fn from(why: T) -> Self {
        Self(why.to_string())
    }
}

/// The body of a response.
pub type Reply = Result<Json, Refusal>;

/// An object. Null is an empty one, and a null in it is left out.
#[derive(Clone, Copy)]
pub struct Arguments<'a>(pub &'a Json);

impl<'a> Arguments<'a> {
    pub fn of(json: &'a Json, name: &str) -> Result<Self, Refusal> {
        match json {
            Json::Object(_) | Json::Null => Ok(Self(json)),
            // Lua cannot tell an empty object from an empty list.
            Json::Array(list) if list.is_empty() => Ok(Self(&Json::Null)),
            _ => Err(format!("{name} must be an object").into()),
        }
    }

    fn get<T>(
        self,
        name: &str,
        wanted: &str,
        convert: impl FnOnce(&'a Json) -> Option<T>,
    ) -> Result<Option<T>, Refusal> {
        let convert =
            |json| convert(json).ok_or_else(|| format!("\"{name}\" must be {wanted}").into());
        self.0
            .get(name)
            .filter(|it| !it.is_null())
            .map(convert)
            .transpose()
    }

    pub fn text(self, name: &str) -> Result<Option<&'a str>, Refusal> {
        self.get(name, "a string", Json::as_str)
    }

    pub fn flag(self, name: &str) -> Result<Option<bool>, Refusal> {
        self.get(name, "true or false", Json::as_bool)
    }

    pub fn number<T>(self, name: &str, range: RangeInclusive<T>) -> Result<Option<T>, Refusal>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        let wanted = format!("a whole number from {} to {}", range.start(), range.end());
        self.get(name, &wanted, |json| {
            T::try_from(json.as_i64()?)
                .ok()
                .filter(|it| range.contains(it))
        })
    }

    /// A count or an index.
    pub fn count(self, name: &str) -> Result<Option<usize>, Refusal> {
        self.number(name, 0..=u32::MAX as usize)
    }

    pub fn list(self, name: &str) -> Result<Option<&'a [Json]>, Refusal> {
        self.get(name, "a list", |json| Some(&json.as_array()?[..]))
    }

    /// A list, or a single value in place of one.
    pub fn one_or_list(self, name: &str) -> &'a [Json] {
        match &self.0[name] {
            Json::Null => &[],
            Json::Array(list) => list,
            one => std::slice::from_ref(one),
        }
    }

    pub fn object(self, name: &str) -> Result<Self, Refusal> {
        Self::of(&self.0[name], name)
    }

    /// What `read` makes of an argument that must be there.
    pub fn needed<T>(
        self,
        name: &str,
        read: impl FnOnce(Self, &str) -> Result<Option<T>, Refusal>,
    ) -> Result<T, Refusal> {
        read(self, name)?.ok_or_else(|| format!("\"{name}\" is missing").into())
    }

    /// Whether numbers are wanted in hexadecimal.
    pub fn is_hex(self) -> Result<bool, Refusal> {
        Ok(self.object("format")?.flag("hex")?.unwrap_or(false))
    }
}
