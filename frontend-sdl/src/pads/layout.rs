//! Which of a pad's switches is which button, and SDL's mapping lines, which say so.

use std::collections::BTreeMap;

use zedex_core::controls::{
    Button::{self, *},
    Buttons,
};

use super::{Axis, Device, Switch};

/// The names in a mapping line. The first for each button is the one that we write.
const NAMES: [(&str, Button); 21] = [
    ("dpup", Up),
    ("dpdown", Down),
    ("dpleft", Left),
    ("dpright", Right),
    ("a", South),
    ("b", East),
    ("x", West),
    ("y", North),
    ("leftshoulder", L1),
    ("rightshoulder", R1),
    ("lefttrigger", L2),
    ("righttrigger", R2),
    ("leftstick", L3),
    ("rightstick", R3),
    ("back", Select),
    ("start", Start),
    ("guide", Start),
    ("-leftx", Left),
    ("+leftx", Right),
    ("-lefty", Up),
    ("+lefty", Down),
];

/// A pad that only numbers its buttons has Select and Start last, or as the ninth and tenth.
const USUAL_START: usize = 9;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout(pub BTreeMap<Switch, Button>);

impl Layout {
    /// From a line's `name:switch` fields. Those for controls that we have no use for are passed over.
    pub fn parse(fields: &str) -> Self {
        let mut pairs = Vec::new();
        for (name, value) in fields.split(',').filter_map(|field| field.split_once(':')) {
            let Ok(switch) = value.trim().parse::<Switch>() else {
                continue;
            };
            let (button, opposite) = match name.trim() {
                "leftx" => (Some(Right), Some(Left)),
                "lefty" => (Some(Down), Some(Up)),
                name => (NAMES.iter().find(|it| it.0 == name).map(|it| it.1), None),
            };
            pairs.extend(button.map(|button| (switch, button)));
            pairs.extend(switch.opposite().zip(opposite));
        }
        // A few lines give one switch two uses. A direction wins, and then the first, but two
        // directions are a mistake.
        let steers = |button| [Up, Down, Left, Right].contains(&button);
        let is_overruled = |&(switch, button): &(Switch, Button)| {
            (pairs.iter()).any(|&(same, other)| same == switch && other != button && steers(other))
        };
        Self(
            pairs
                .iter()
                .rev()
                .copied()
                .filter(|it| !is_overruled(it))
                .collect(),
        )
    }

    /// The fields of a mapping line, each with its comma.
    pub fn fields(&self) -> String {
        let field = |(switch, button): (&Switch, &Button)| {
            let (name, _) = NAMES.iter().find(|it| it.1 == *button)?;
            Some(format!("{name}:{switch},"))
        };
        self.0.iter().filter_map(field).collect()
    }

    /// For a pad with no mapping line. Where nothing is known of a button, it is fire.
    pub fn guess(device: &Device) -> Self {
        let mut layout = Self(device.named.iter().copied().collect());
        layout.fill_gaps(device);
        if device.named.is_empty() {
            let spare = layout.spare_buttons(device);
            layout.0.extend(spare.into_iter().map(|it| (it, South)));
        }
        layout
    }

    /// Lets an unused hat or first stick steer, and finds fire, Start and Select if they are lacking.
    pub fn fill_gaps(&mut self, device: &Device) {
        for [x, y] in [[Axis::HatX, Axis::HatY], [0, 1].map(Axis::Numbered)] {
            let (low, high) = (Switch::Low, Switch::High);
            let ends = [low(x), high(x), low(y), high(y)];
            if !ends.iter().any(|end| self.0.contains_key(end)) {
                self.0.extend(ends.into_iter().zip([Left, Right, Up, Down]));
            }
        }
        for button in [South, Start, Select] {
            let mut spare = self.spare_buttons(device).into_iter();
            let choice = match button {
                _ if self.has(button) => None,
                South => spare.next(),
                _ => spare.rfind(|&switch| switch <= Switch::Button(USUAL_START)),
            };
            self.0.extend(choice.map(|switch| (switch, button)));
        }
    }

    fn spare_buttons(&self, device: &Device) -> Vec<Switch> {
        let all = (0..device.buttons).map(Switch::Button);
        all.filter(|switch| !self.0.contains_key(switch)).collect()
    }

    pub fn has(&self, button: Button) -> bool {
        self.0.values().any(|&other| other == button)
    }

    /// Whether `device` has every button that this names.
    pub fn fits(&self, device: &Device) -> bool {
        let is_lacking =
            |switch: &Switch| matches!(*switch, Switch::Button(n) if n >= device.buttons);
        !self.0.keys().any(is_lacking)
    }

    pub fn buttons<'a>(&self, held: impl IntoIterator<Item = &'a Switch>) -> Buttons {
        let buttons = held.into_iter().filter_map(|switch| self.0.get(switch));
        buttons.copied().collect()
    }
}
