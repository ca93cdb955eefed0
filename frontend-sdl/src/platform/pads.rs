//! Gamepads, through gilrs, with their controls numbered as SDL numbers them.
//!
//! gilrs's own mappings are turned off, since it drops the sign of a half axis and matches a pad
//! only with its exact version.

use std::collections::HashMap;

use gilrs::{
    Axis as Stick, Button as Named, EventType, GamepadId, Gilrs, GilrsBuilder, Mapping,
    ev::{AxisOrBtn, Code},
};
use zedex_core::controls::Button;
use zedex_tools::report;

use crate::{
    event::Event,
    pads::{Axis, Device, PadEvent, Switch},
};

const NAMED_BUTTONS: [(Named, Button); 19] = [
    (Named::South, Button::South),
    (Named::C, Button::South),
    (Named::Z, Button::South),
    (Named::East, Button::East),
    (Named::West, Button::West),
    (Named::North, Button::North),
    (Named::LeftTrigger, Button::L1),
    (Named::RightTrigger, Button::R1),
    (Named::LeftTrigger2, Button::L2),
    (Named::RightTrigger2, Button::R2),
    (Named::LeftThumb, Button::L3),
    (Named::RightThumb, Button::R3),
    (Named::Select, Button::Select),
    (Named::Start, Button::Start),
    (Named::Mode, Button::Start),
    (Named::DPadUp, Button::Up),
    (Named::DPadDown, Button::Down),
    (Named::DPadLeft, Button::Left),
    (Named::DPadRight, Button::Right),
];

pub struct Pads {
    gilrs: Option<Gilrs>,
    controls: HashMap<GamepadId, Controls>,
}

impl Pads {
    pub fn open() -> Self {
        let builder = GilrsBuilder::new()
            .add_included_mappings(false)
            .add_env_mappings(false)
            .with_default_filters(false)
            .with_force_feedback(false);
        let warn = |why: &_| report::warning(format!("playing without gamepads: {why}"));
        let mut gilrs = builder.build().inspect_err(warn).ok();
        // Those that were there at the start send no event to say so.
        if let Some(gilrs) = &mut gilrs {
            for id in Vec::from_iter(gilrs.gamepads().map(|(id, _)| id)) {
                gilrs.insert_event(gilrs::Event::new(id, EventType::Connected));
            }
        }
        let controls = HashMap::new();
        Self { gilrs, controls }
    }

    pub fn poll(&mut self, events: &mut Vec<Event>) {
        let Some(gilrs) = &mut self.gilrs else { return };
        while let Some(gilrs::Event { id, event, .. }) = gilrs.next_event() {
            if event == EventType::Connected {
                self.controls.insert(id, Controls::of(gilrs, id));
            }
            let ours = (self.controls.get(&id)).and_then(|it| it.translate(gilrs, id, event));
            events.extend(ours.map(|ours| Event::Pad(id.into(), ours)));
        }
    }
}

/// A pad's buttons and axes in SDL's order, each with any name that the system has for it.
struct Controls {
    buttons: Vec<(Code, Option<AxisOrBtn>)>,
    axes: Vec<(Code, Option<AxisOrBtn>)>,
}

impl Controls {
    /// Leaves the pad with an empty mapping, so that its events come as the system gives them.
    fn of(gilrs: &mut Gilrs, id: GamepadId) -> Self {
        let pad = gilrs.gamepad(id);
        let [mut buttons, mut axes] = possible_codes(&pad).map(|codes| {
            Vec::from_iter(codes.into_iter().map(|it| (it, pad.axis_or_btn_name(it))))
        });
        for (codes, is_axis) in [(&mut buttons, false), (&mut axes, true)] {
            codes.retain(|&(code, _)| number(gilrs, id, code, is_axis).is_some());
            if !cfg!(target_os = "linux") {
                codes.sort_by_cached_key(|&(code, _)| number(gilrs, id, code, is_axis));
            }
        }
        Self { buttons, axes }
    }

    fn translate(&self, gilrs: &mut Gilrs, id: GamepadId, event: EventType) -> Option<PadEvent> {
        let mut button = |code| match cfg!(target_os = "linux") {
            true => self.buttons.iter().position(|it| it.0 == code),
            false => number(gilrs, id, code, false),
        };
        Some(match event {
            EventType::ButtonPressed(_, code) => PadEvent::Button(button(code)?, true),
            EventType::ButtonReleased(_, code) => PadEvent::Button(button(code)?, false),
            EventType::AxisChanged(_, value, code) => {
                PadEvent::Axis(self.axis(code)?, (value * f32::from(i16::MAX)) as i16)
            }
            EventType::Connected => PadEvent::Plugged(Device {
                guid: guid(&gilrs.gamepad(id)),
                name: gilrs.gamepad(id).os_name().into(),
                buttons: self.buttons.len(),
                named: self.named(),
                right_stick: self.right_stick(),
            }),
            EventType::Disconnected => PadEvent::Unplugged,
            _ => return None,
        })
    }

    fn axis(&self, code: Code) -> Option<Axis> {
        let hat = |name| match name {
            Some(AxisOrBtn::Axis(Stick::DPadX)) => Some(Axis::HatX),
            Some(AxisOrBtn::Axis(Stick::DPadY)) => Some(Axis::HatY),
            _ => None,
        };
        let mut numbered = self.axes.iter().filter(|it| hat(it.1).is_none());
        let (_, name) = self.axes.iter().find(|it| it.0 == code)?;
        hat(*name).or_else(|| numbered.position(|it| it.0 == code).map(Axis::Numbered))
    }

    fn named_axis(&self, name: AxisOrBtn) -> Option<Axis> {
        self.axis(self.axes.iter().find(|it| it.1 == Some(name))?.0)
    }

    fn right_stick(&self) -> [Option<Switch>; 2] {
        let is_believed = !self.named().is_empty();
        let axis = |name| {
            self.named_axis(AxisOrBtn::Axis(name))
                .filter(|_| is_believed)
        };
        [Stick::RightStickX, Stick::RightStickY].map(|name| axis(name).map(Switch::High))
    }

    fn named(&self) -> Vec<(Switch, Button)> {
        let button = |name| (self.buttons.iter()).position(|it| it.1 == Some(AxisOrBtn::Btn(name)));
        let axis = |name| self.named_axis(name);
        let has = |name| button(name).is_some();
        // Linux hands out the names in order to a pad that only numbers its buttons, so that one has a
        // C. Only with all fifteen, as on a pad made for Android, are they in their right places.
        if !has(Named::South) || has(Named::C) && !has(Named::RightThumb) {
            return Vec::new();
        }
        let mut triggers = vec![
            (AxisOrBtn::Btn(Named::LeftTrigger2), Button::L2),
            (AxisOrBtn::Btn(Named::RightTrigger2), Button::R2),
        ];
        // Where the right stick has axes of its own, the two Zs are the triggers.
        if axis(AxisOrBtn::Axis(Stick::RightStickX)).is_some() {
            triggers.extend([
                (AxisOrBtn::Axis(Stick::LeftZ), Button::L2),
                (AxisOrBtn::Axis(Stick::RightZ), Button::R2),
            ]);
        }
        let stick = [
            (Stick::LeftStickX, Button::Left, Button::Right),
            (Stick::LeftStickY, Button::Up, Button::Down),
        ];
        let stick = stick.into_iter().filter_map(|(name, low, high)| {
            let axis = axis(AxisOrBtn::Axis(name))?;
            Some([(Switch::Low(axis), low), (Switch::High(axis), high)])
        });
        let triggers = (triggers.into_iter())
            .filter_map(|(name, ours)| Some((Switch::High(axis(name)?), ours)));
        let buttons = (NAMED_BUTTONS.into_iter())
            .filter_map(|(name, ours)| Some((Switch::Button(button(name)?), ours)));
        buttons.chain(triggers).chain(stick.flatten()).collect()
    }
}

/// The number of a button or an axis, if the pad has it. gilrs tells that only in the line that it
/// writes for a mapping, such as `…,a:b3,`.
fn number(gilrs: &mut Gilrs, id: GamepadId, code: Code, is_axis: bool) -> Option<usize> {
    let mut mapping = Mapping::new();
    match is_axis {
        true => _ = mapping.insert_axis(code, Stick::LeftStickX),
        false => _ = mapping.insert_btn(code, Named::South),
    }
    let line = gilrs.set_mapping(id.into(), &mapping, "pad");
    gilrs.set_mapping(id.into(), &Mapping::new(), "pad").ok()?;
    let (_, control) = line.as_ref().ok()?.trim_end_matches(',').rsplit_once(':')?;
    control.get(1..)?.parse().ok()
}

/// Every key of evdev, from `BTN_JOYSTICK` round as SDL counts them, and every axis.
#[cfg(target_os = "linux")]
fn possible_codes(_: &gilrs::Gamepad) -> [Vec<Code>; 2] {
    const EV_KEY: u16 = 1;
    const EV_ABS: u16 = 3;
    const BTN_JOYSTICK: u16 = 0x120;
    // A code can be made only as one that was stored is read back.
    let code = |kind: u16, code: u16| {
        let fields = [("kind", kind), ("code", code)];
        let fields = fields.map(|(name, value)| (name.into(), i64::from(value).into()));
        toml::Table::from_iter(fields).try_into().ok()
    };
    let keys = (BTN_JOYSTICK..0x300).chain(0..BTN_JOYSTICK);
    [
        keys.filter_map(|key| code(EV_KEY, key)).collect(),
        (0..0x40).filter_map(|axis| code(EV_ABS, axis)).collect(),
    ]
}

/// Those that the system has names for.
#[cfg(not(target_os = "linux"))]
fn possible_codes(pad: &gilrs::Gamepad) -> [Vec<Code>; 2] {
    use Stick::*;
    let axes = [
        LeftStickX,
        LeftStickY,
        LeftZ,
        RightStickX,
        RightStickY,
        RightZ,
        DPadX,
        DPadY,
    ];
    [
        NAMED_BUTTONS
            .iter()
            .filter_map(|it| it.0.to_nec())
            .collect(),
        axes.into_iter()
            .filter_map(|it| pad.axis_code(it))
            .collect(),
    ]
}

/// A pad with no vendor is known by its bus and the start of its name.
fn guid(pad: &gilrs::Gamepad) -> String {
    let mut bytes = pad.uuid();
    if bytes[4..6] == [0, 0] {
        bytes[4..].fill(0);
        (bytes[4..15].iter_mut().zip(pad.os_name().bytes())).for_each(|(to, from)| *to = from);
    }
    format!("{:032x}", u128::from_be_bytes(bytes))
}
