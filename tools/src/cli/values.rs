//! Readers of options' values. What they refuse is wrong usage.

use std::{fmt::Display, ops::RangeInclusive, path::PathBuf, str::FromStr};

use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::{file_name::has_extension, tape::basic};

/// The zooms that a picture can have.
pub const SCALES: RangeInclusive<usize> = 1..=16;

/// Reads a whole number in `range`.
pub fn within<T>(range: RangeInclusive<T>) -> impl TypedValueParser<Value = T>
where
    T: FromStr + PartialOrd + Display + Clone + Send + Sync + 'static,
{
    move |text: &str| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        let (low, high) = (range.start(), range.end());
        number.ok_or_else(|| format!("give a whole number from {low} to {high}"))
    }
}

/// Reads the name of a file to be written, so that a slip does not write over one of another kind.
pub fn ending_in(extension: &'static str) -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(move |path| {
        let path = has_extension(&path, extension).then_some(path);
        path.ok_or_else(|| format!("the name must end in .{extension}"))
    })
}

/// Reads a name that fits a tape's header.
pub fn name_on_tape(text: &str) -> Result<String, String> {
    basic::name_from_text::<10>(text).map(|_| text.into())
}
