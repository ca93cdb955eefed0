use std::str::FromStr;

use clap::ValueEnum;
use zedex_core::picture::Area;

/// How much of the border a picture shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Border {
    /// 256×192
    None,
    /// 320×240
    #[default]
    Normal,
    /// 352×296
    Full,
}

impl Border {
    /// The part of the core's picture that is shown.
    pub fn area(self) -> Area {
        match self {
            Self::None => Area::PAPER,
            Self::Normal => Area::NORMAL,
            Self::Full => Area::FULL,
        }
    }
}

impl FromStr for Border {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        ValueEnum::from_str(name, true).map_err(|_| "choose none, normal or full")
    }
}
