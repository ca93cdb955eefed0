//! Which songs of an `.ay` file are recorded, and the names of their files.

use super::{
    Options,
    target::{Format, Target},
};
use crate::{
    Failure,
    writers::{Pattern, is_standard_output},
};
use std::str::FromStr;
use zedex_core::{ay::Tune, kind::Kind};
use zedex_tools::input::Input;

/// The value of `--song`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Songs {
    /// From 1.
    One(usize),
    All,
}

impl FromStr for Songs {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            Ok(number @ 1..) => Ok(Self::One(number)),
            _ if text.eq_ignore_ascii_case("all") => Ok(Self::All),
            _ => Err("give a song's number, from 1, or all"),
        }
    }
}

/// The options for each recording that is to be made. With a tune, each names one song, and the
/// folders of numbered outputs are made.
pub fn each(options: &Options, input: Option<&Input>) -> Result<Vec<Options>, Failure> {
    let Some(input) = input.filter(|input| input.kind == Kind::Tune) else {
        return match options.song {
            Some(_) => Err(Failure::Usage("--song is only for an .ay file".into())),
            None => Ok(vec![options.clone()]),
        };
    };
    let tune = Tune::parse(&input.bytes).map_err(|cause| input.error(cause))?;
    let count = tune.songs.len();
    let is_numbered = options.outputs.iter().any(|it| pattern(it).is_some());
    let songs = (options.song).unwrap_or(match is_numbered {
        true => Songs::All,
        false => Songs::One(tune.first_song + 1),
    });
    let numbers = match songs {
        Songs::All => 1..=count,
        Songs::One(number) if number <= count => number..=number,
        Songs::One(number) => {
            let cause = format!("there is no song {number}; the last is {count}");
            return Err(input.error(cause).into());
        }
    };
    let is_shared =
        |it: &Target| is_standard_output(&it.path) || matches!(it.format, Format::Frames(_));
    if songs == Songs::All && options.outputs.iter().any(is_shared) {
        let message = "standard output and PNG frames take one song; choose it with --song N";
        return Err(Failure::Usage(message.into()));
    }
    for pattern in options.outputs.iter().filter_map(pattern) {
        pattern.make_folder()?;
    }
    let for_song = |number: usize| {
        let mut options = options.clone();
        options.song = Some(Songs::One(number));
        for target in &mut options.outputs {
            if let Some(pattern) = pattern(target) {
                target.path = pattern.path(number as u64);
            } else if songs == Songs::All {
                target.path = target.with_suffix(&format!("{number:02}"));
            }
        }
        options
    };
    Ok(numbers.map(for_song).collect())
}

fn pattern(target: &Target) -> Option<Pattern> {
    Pattern::parse(&target.path).filter(|_| !matches!(target.format, Format::Frames(_)))
}
