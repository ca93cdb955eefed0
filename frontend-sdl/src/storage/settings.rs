//! `config.toml`.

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

/// A name in any letter case, as the core's choices are read.
fn choice<'de, D: Deserializer<'de>, T: ValueEnum>(deserializer: D) -> Result<T, D::Error> {
    let Text(name) = Text::<String>::deserialize(deserializer)?;
    T::from_str(&name, true).map_err(|_| {
        let values = T::value_variants().iter().filter_map(T::to_possible_value);
        let names = Vec::from_iter(values.map(|value| value.get_name().to_owned()));
        de::Error::custom(format!(
            "\"{name}\" is unknown: choose {}",
            names.join(" or ")
        ))
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Scaling {
    Whole,
    Fit,
}
