//! Gamepads, through `gilrs-core`, with their controls numbered as SDL numbers them.

use gilrs_core::{EvCode, EventType, Gamepad, Gilrs, native_ev_codes as codes};
use zedex_core::controls::Button;
use zedex_tools::report;

use crate::{
    event::Event,
    pads::{Axis, Device, PadEvent, Switch},
};

const NAMED_BUTTONS: [(EvCode, Button); 19] = [
    (codes::BTN_SOUTH, Button::South),
    (codes::BTN_C, Button::South),
    (codes::BTN_Z, Button::South),
    (codes::BTN_EAST, Button::East),
    (codes::BTN_WEST, Button::West),
    (codes::BTN_NORTH, Button::North),
    (codes::BTN_LT, Button::L1),
    (codes::BTN_RT, Button::R1),
    (codes::BTN_LT2, Button::L2),
    (codes::BTN_RT2, Button::R2),
    (codes::BTN_LTHUMB, Button::L3),
    (codes::BTN_RTHUMB, Button::R3),
    (codes::BTN_SELECT, Button::Select),
    (codes::BTN_START, Button::Start),
    (codes::BTN_MODE, Button::Start),
    (codes::BTN_DPAD_UP, Button::Up),
    (codes::BTN_DPAD_DOWN, Button::Down),
    (codes::BTN_DPAD_LEFT, Button::Left),
    (codes::BTN_DPAD_RIGHT, Button::Right),
];

pub struct Pads {
    gilrs: Option<Gilrs>,
    /// Those that were there at the start, which send no event to say so.
    unannounced: std::ops::Range<usize>,
}

impl Pads {
    pub fn open() -> Self {
        let warn = |why: &_| report::warning(format!("playing without gamepads: {why}"));
        let gilrs = Gilrs::new().inspect_err(warn).ok();
        let unannounced = 0..gilrs.as_ref().map_or(0, Gilrs::last_gamepad_hint);
        Self { gilrs, unannounced }
    }

    pub fn poll(&mut self, events: &mut Vec<Event>) {
        let Some(gilrs) = &mut self.gilrs else { return };
        let announce = |id| gilrs_core::Event::new(id, EventType::Connected);
        while let Some(event) =
            (self.unannounced.next().map(announce)).or_else(|| gilrs.next_event())
        {
            let pad = gilrs.gamepad(event.id);
            let ours = pad.and_then(|pad| translate(pad, event.event));
            events.extend(ours.map(|ours| Event::Pad(event.id, ours)));
        }
    }
}

fn translate(pad: &Gamepad, event: EventType) -> Option<PadEvent> {
    Some(match event {
        EventType::Connected => PadEvent::Plugged(Device {
            guid: guid(pad),
            name: pad.name().into(),
            buttons: pad.buttons().len(),
            named: named(pad),
        }),
        EventType::ButtonPressed(code) => PadEvent::Button(button(pad, code)?, true),
        EventType::ButtonReleased(code) => PadEvent::Button(button(pad, code)?, false),
        EventType::AxisValueChanged(value, code) => {
            let info = pad.axis_info(code)?;
            let [value, min, max] = [value, info.min, info.max].map(f64::from);
            let place = (2.0 * value - min - max) / (max - min) * f64::from(i16::MAX);
            PadEvent::Axis(axis(pad, code)?, place as i16)
        }
        EventType::Disconnected => PadEvent::Unplugged,
        _ => return None,
    })
}

/// A pad with no vendor is known by its bus and the start of its name.
fn guid(pad: &Gamepad) -> String {
    let mut bytes = pad.uuid();
    if bytes[4..6] == [0, 0] {
        bytes[4..].fill(0);
        (bytes[4..15].iter_mut().zip(pad.name().bytes())).for_each(|(to, from)| *to = from);
    }
    format!("{:032x}", u128::from_be_bytes(bytes))
}

fn button(pad: &Gamepad, code: EvCode) -> Option<usize> {
    const BTN_JOYSTICK: u16 = 0x120;
    let mut all = pad.buttons().to_vec();
    if cfg!(target_os = "linux") {
        all.sort_by_key(|code| (code.into_u32() as u16).wrapping_sub(BTN_JOYSTICK));
    }
    all.iter().position(|&other| other == code)
}

fn axis(pad: &Gamepad, code: EvCode) -> Option<Axis> {
    let is_digital = |code| pad.axis_info(code).is_some_and(|info| info.max <= 1);
    let hat = |code| match code {
        codes::AXIS_DPADX if is_digital(code) => Some(Axis::HatX),
        codes::AXIS_DPADY if is_digital(code) => Some(Axis::HatY),
        _ => None,
    };
    let mut numbered = pad.axes().iter().filter(|&&other| hat(other).is_none());
    hat(code).or_else(|| {
        numbered
            .position(|&other| other == code)
            .map(Axis::Numbered)
    })
}

fn named(pad: &Gamepad) -> Vec<(Switch, Button)> {
    let has = |code| pad.buttons().contains(&code);
    // Linux hands out the names in order to a pad that only numbers its buttons, so that one has a
    // C. Only with all fifteen, as on a pad made for Android, are they in their right places.
    if !has(codes::BTN_SOUTH) || has(codes::BTN_C) && !has(codes::BTN_RTHUMB) {
        return Vec::new();
    }
    let mut triggers = vec![(codes::AXIS_LT2, Button::L2), (codes::AXIS_RT2, Button::R2)];
    // Where the right stick has axes of its own, the two Zs are the triggers.
    if pad.axes().contains(&codes::AXIS_RSTICKX) {
        triggers.extend([
            (codes::AXIS_LEFTZ, Button::L2),
            (codes::AXIS_RIGHTZ, Button::R2),
        ]);
    }
    let stick = [
        (codes::AXIS_LSTICKX, Button::Left, Button::Right),
        (codes::AXIS_LSTICKY, Button::Up, Button::Down),
    ];
    let stick = stick.into_iter().filter_map(|(code, low, high)| {
        let axis = axis(pad, code)?;
        Some([(Switch::Low(axis), low), (Switch::High(axis), high)])
    });
    let triggers = (triggers.into_iter())
        .filter_map(|(code, name)| Some((Switch::High(axis(pad, code)?), name)));
    let buttons = (NAMED_BUTTONS.into_iter())
        .filter_map(|(code, name)| Some((Switch::Button(button(pad, code)?), name)));
    buttons.chain(triggers).chain(stick.flatten()).collect()
}
