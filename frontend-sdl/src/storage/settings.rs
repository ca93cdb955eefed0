//! `config.toml`.

use std::{fmt::Display, str::FromStr};

use clap::ValueEnum;
use serde::{Deserialize, Deserializer, Serialize, de};
use zedex_core::{Loading, Stereo};
use zedex_tools::cli::Border;

use super::Text;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    #[serde(deserialize_with = "percentage")]
    pub volume: u8,
    pub stereo: Text<Stereo>,
    #[serde(deserialize_with = "choice")]
    pub border: Border,
    #[serde(deserialize_with = "choice")]
    pub scaling: Scaling,
    pub fullscreen: bool,
    pub load: Text<Loading>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            volume: 80,
            stereo: Text::default(),
            border: Border::Normal,
            scaling: Scaling::Whole,
            fullscreen: false,
            load: Text::default(),
        }
    }
}

fn percentage<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u8, D::Error> {
    match i64::deserialize(deserializer) {
        Ok(percent @ 0..=100) => Ok(percent as u8),
        _ => Err(de::Error::custom("give a whole number from 0 to 100")),
    }
}

fn choice<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    deserializer: D,
) -> Result<T, D::Error> {
    Text::deserialize(deserializer).map(|Text(choice)| choice)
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
