//! `config.toml`.

use serde::{Deserialize, Deserializer, Serialize, de};
use zedex_core::{Loading, Stereo, picture::Area};

use super::Text;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    #[serde(deserialize_with = "percentage")]
    pub volume: u8,
    pub stereo: Text<Stereo>,
    pub border: Border,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Border {
    None,
    Normal,
    Full,
}

impl Border {
    pub const ALL: &[Self] = &[Self::None, Self::Normal, Self::Full];

    pub fn area(self) -> Area {
        match self {
            Self::None => Area::PAPER,
            Self::Normal => Area::NORMAL,
            Self::Full => Area::FULL,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scaling {
    Whole,
    Fit,
}

impl Scaling {
    pub const ALL: &[Self] = &[Self::Whole, Self::Fit];
}
