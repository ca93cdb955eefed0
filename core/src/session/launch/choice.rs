//! The machine that a tape is started on.

use crate::{Model, UnsupportedModel};
use core::{fmt, str::FromStr};

/// A model and the way into it. As text it is the model's name, and perhaps ` usr0`, or
/// `48k then 128k` for a long load that is begun on one and ended on the other.
///
/// ```
/// use zedex_core::{Model, launch::Choice};
///
/// let choice: Choice = "128k usr0".parse()?;
/// assert_eq!((choice.model, choice.usr0), (Model::Spectrum128, true));
/// assert_eq!(choice.to_string(), "128k usr0");
/// # Ok::<(), zedex_core::UnsupportedModel>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The kind of Spectrum.
    pub model: Model,
    /// Whether a 128K loads in 48 BASIC with paging open, as after `USR 0`, and not from its menu.
    pub usr0: bool,
    pub(super) begins_on_48k: bool,
}

const MOVED_NAME: &str = "48k then 128k";

impl Choice {
    pub(super) const MOVED: Self = Self {
        model: Model::Spectrum128,
        usr0: true,
        begins_on_48k: true,
    };

    pub(super) const fn new(model: Model, usr0: bool) -> Self {
        Self {
            model,
            usr0: usr0 && model.spec().has_paging,
            begins_on_48k: false,
        }
    }

    pub(super) const fn uses_menu(self) -> bool {
        self.model.spec().has_paging && !self.usr0
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.begins_on_48k {
            return f.write_str(MOVED_NAME);
        }
        let way = if self.usr0 { " usr0" } else { "" };
        write!(f, "{}{way}", self.model)
    }
}

impl FromStr for Choice {
    type Err = UnsupportedModel;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text == MOVED_NAME {
            return Ok(Self::MOVED);
        }
        let model = text.strip_suffix(" usr0");
        Ok(Self::new(model.unwrap_or(text).parse()?, model.is_some()))
    }
}
