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
pub struct Layout {
    pub switches: BTreeMap<Switch, Button>,
    /// Its right end and its lower one.
    pub right_stick: [Option<Switch>; 2],
}

impl Layout {
    /// From a line's `name:switch` fields. Those for controls that we have no use for are passed over.
    pub fn parse(fields: &str) -> Self {
        let (mut pairs, mut right_stick) = (Vec::new(), [None; 2]);
        for (name, value) in fields.split(',').filter_map(|field| field.split_once(':')) {
            let Ok(switch) = value.trim().parse::<Switch>() else {
                continue;
            };
            if let Some(axis) = ["rightx", "righty"]
                .iter()
                .position(|&it| it == name.trim())
            {
                right_stick[axis] = Some(switch);
            }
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
        let kept = pairs.iter().rev().copied().filter(|it| !is_overruled(it));
        Self {
            switches: kept.collect(),
            right_stick,
        }
    }

    /// The fields of a mapping line, each with its comma.
    pub fn fields(&self) -> String {
        let field = |(switch, button): (&Switch, &Button)| {
            let (name, _) = NAMES.iter().find(|it| it.1 == *button)?;
            Some(format!("{name}:{switch},"))
        };
        self.switches.iter().filter_map(field).collect()
    }

    /// For a pad with no mapping line. Where nothing is known of a button, it is fire.
    pub fn guess(device: &Device) -> Self {
        let mut layout = Self::default();
        layout.switches.extend(device.named.iter().copied());
        layout.fill_gaps(device);
        if device.named.is_empty() {
            let spare = layout.spare_buttons(device);
            layout
                .switches
                .extend(spare.into_iter().map(|it| (it, South)));
        }
        layout
    }

    /// Lets an unused hat or first stick steer, and finds fire, Start and Select if they are lacking.
    pub fn fill_gaps(&mut self, device: &Device) {
        let is_free = |end: &Switch| !self.switches.contains_key(end);
        if self.right_stick == [None; 2] && device.right_stick.iter().flatten().all(is_free) {
            self.right_stick = device.right_stick;
        }
        for [x, y] in [[Axis::HatX, Axis::HatY], [0, 1].map(Axis::Numbered)] {
            let (low, high) = (Switch::Low, Switch::High);
            let ends = [low(x), high(x), low(y), high(y)];
            if !ends.iter().any(|end| self.switches.contains_key(end)) {
                self.switches
                    .extend(ends.into_iter().zip([Left, Right, Up, Down]));
            }
        }
        for button in [South, Start, Select] {
            let mut spare = self.spare_buttons(device).into_iter();
            let choice = match button {
                _ if self.has(button) => None,
                South => spare.next(),
                _ => spare.rfind(|&switch| switch <= Switch::Button(USUAL_START)),
            };
            self.switches.extend(choice.map(|switch| (switch, button)));
        }
    }

    fn spare_buttons(&self, device: &Device) -> Vec<Switch> {
        let all = (0..device.buttons).map(Switch::Button);
        all.filter(|switch| !self.switches.contains_key(switch))
            .collect()
    }

    pub fn has(&self, button: Button) -> bool {
        self.switches.values().any(|&other| other == button)
    }

    /// Whether `device` has every button that this names.
    pub fn fits(&self, device: &Device) -> bool {
        let is_lacking =
            |switch: &Switch| matches!(*switch, Switch::Button(n) if n >= device.buttons);
        !self.switches.keys().any(is_lacking)
    }

    pub fn buttons<'a>(&self, held: impl IntoIterator<Item = &'a Switch>) -> Buttons {
        let buttons = held
            .into_iter()
            .filter_map(|switch| self.switches.get(switch));
        buttons.copied().collect()
    }
}
