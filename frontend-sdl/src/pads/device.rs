//! A pad as the system gives it: numbered buttons and axes, and a hat.

use std::{collections::BTreeMap, fmt, str::FromStr};

use zedex_core::controls::{Button, Stick};

/// Buttons and axes are numbered as in SDL's mapping lines.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Device {
    /// SDL's GUID, as 32 hexadecimal digits.
    pub guid: String,
    pub name: String,
    pub buttons: usize,
    /// What its driver calls its controls, if that can be believed.
    pub named: Vec<(Switch, Button)>,
    /// The same for the right and the lower end of the right stick.
    pub right_stick: [Option<Switch>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Axis {
    Numbered(usize),
    HatX,
    HatY,
}

/// Anything on a pad that is either held or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Switch {
    Button(usize),
    /// Left or up.
    Low(Axis),
    /// Right or down, or a pulled trigger.
    High(Axis),
}

const HAT: [(&str, Switch); 4] = [
    ("h0.1", Switch::Low(Axis::HatY)),
    ("h0.2", Switch::High(Axis::HatX)),
    ("h0.4", Switch::High(Axis::HatY)),
    ("h0.8", Switch::Low(Axis::HatX)),
];

impl Switch {
    /// The other end of the same axis.
    pub fn opposite(self) -> Option<Self> {
        match self {
            Self::Button(_) => None,
            Self::Low(axis) => Some(Self::High(axis)),
            Self::High(axis) => Some(Self::Low(axis)),
        }
    }
}

impl FromStr for Switch {
    type Err = ();

    /// A whole axis stands for its high end, or with `~` for its low end.
    fn from_str(text: &str) -> Result<Self, ()> {
        if let Some(&(_, switch)) = HAT.iter().find(|(name, _)| *name == text) {
            return Ok(switch);
        }
        let plain = text.trim_start_matches(['+', '-']).trim_end_matches('~');
        let (kind, number) = plain.split_at_checked(1).ok_or(())?;
        let number = number.parse().map_err(drop)?;
        match kind {
            "b" => Ok(Self::Button(number)),
            "a" if text.starts_with('-') != text.ends_with('~') => {
                Ok(Self::Low(Axis::Numbered(number)))
            }
            "a" => Ok(Self::High(Axis::Numbered(number))),
            _ => Err(()),
        }
    }
}

impl fmt::Display for Switch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Button(number) => write!(f, "b{number}"),
            Self::Low(Axis::Numbered(number)) => write!(f, "-a{number}"),
            Self::High(Axis::Numbered(number)) => write!(f, "+a{number}"),
            _ => (HAT.iter().filter(|(_, switch)| switch == self))
                .try_for_each(|(name, _)| f.write_str(name)),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PadEvent {
    Plugged(Device),
    Button(usize, bool),
    Axis(Axis, i16),
    Unplugged,
}

/// Gives each axis a dead zone, and keeps its place.
#[derive(Default)]
pub struct Axes(BTreeMap<Axis, (Stick, i16)>);

impl Axes {
    /// How far an axis is towards this end of it.
    pub fn travel(&self, end: Switch) -> i16 {
        let place = |axis| self.0.get(&axis).map_or(0, |it| it.1);
        match end {
            Switch::High(axis) => place(axis),
            Switch::Low(axis) => place(axis).saturating_neg(),
            Switch::Button(_) => 0,
        }
    }

    /// Whether each end of `axis` is now held.
    pub fn move_to(&mut self, axis: Axis, place: i16) -> [(Switch, bool); 2] {
        let (stick, kept) = self.0.entry(axis).or_default();
        *kept = place;
        let held = stick.lean(place, 0);
        [
            (Switch::Low(axis), held.contains(Button::Left)),
            (Switch::High(axis), held.contains(Button::Right)),
        ]
    }
}
