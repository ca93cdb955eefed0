//! `config.toml`.

use std::{fmt::Display, str::FromStr};

use clap::ValueEnum;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use zedex_core::{Key, Loading, Stereo, controls::Scheme, session::Options};
use zedex_tools::cli::Border;

pub const MAX_RUN_AHEAD: u8 = 3;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    #[serde(deserialize_with = "percentage")]
    pub volume: u8,
    /// Until one is chosen, a save state keeps its own.
    pub stereo: Option<Named<Stereo>>,
    #[serde(deserialize_with = "choice")]
    pub border: Border,
    #[serde(deserialize_with = "choice")]
    pub scaling: Scaling,
    pub fullscreen: bool,
    pub load: Named<Loading>,
    pub find_controls: bool,
    pub television: bool,
    pub blend: bool,
    #[serde(deserialize_with = "frames_ahead")]
    pub run_ahead: u8,
    /// The PC's keys for up, down, left, right and fire, beside the arrows and Tab.
    pub stick_keys: [Named<Key>; 5],
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            volume: 80,
            stereo: None,
            border: Border::Normal,
            scaling: Scaling::Whole,
            fullscreen: false,
            load: Named::default(),
            find_controls: true,
            television: false,
            blend: false,
            run_ahead: 0,
            stick_keys: Scheme::Kempston.keys().map(Named),
        }
    }
}

impl Settings {
    /// Those of the machine's options that can be set for all games.
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        (options.stereo, options.loading) = (self.stereo.map(|it| it.0), Some(self.load.0));
        options.no_find_controls = !self.find_controls;
        options
    }

    pub fn change_options(&mut self, edit: impl FnOnce(&mut Options)) {
        let mut options = self.options();
        edit(&mut options);
        (self.stereo, self.load) = (
            options.stereo.map(Named),
            Named(options.loading.unwrap_or_default()),
        );
        self.find_controls = !options.no_find_controls;
    }
}

fn percentage<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u8, D::Error> {
    match i64::deserialize(deserializer) {
        Ok(percent @ 0..=100) => Ok(percent as u8),
        _ => Err(de::Error::custom("give a whole number from 0 to 100")),
    }
}

fn frames_ahead<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u8, D::Error> {
    match u8::deserialize(deserializer) {
        Ok(frames @ 0..=MAX_RUN_AHEAD) => Ok(frames),
        _ => Err(de::Error::custom("give a whole number from 0 to 3")),
    }
}

fn choice<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    deserializer: D,
) -> Result<T, D::Error> {
    let name = String::deserialize(deserializer)?;
    let refuse = |why| de::Error::custom(format!("\"{name}\" is unknown: {why}"));
    name.trim().parse().map_err(refuse)
}

/// A value that is stored as its name. `serde_with` does this, but would add 55 crates to the lock file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Named<T>(pub T);

impl<T: Display> Serialize for Named<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        choice(deserializer).map(Self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Scaling {
    Whole,
    Fit,
}

impl FromStr for Scaling {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        ValueEnum::from_str(name, true).map_err(|_| "choose whole or fit")
    }
}
