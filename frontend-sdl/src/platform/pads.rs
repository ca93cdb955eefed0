//! Gamepads, through gilrs.

use gilrs::{Axis, EventType, Gilrs};
use zedex_core::controls::Button;
use zedex_tools::report;

use crate::{
    event::Event,
    seats::{PadEvent, Seats},
};

pub struct Pads(Option<Gilrs>);

impl Pads {
    pub fn open() -> Self {
        let warn = |why: &_| report::warning(format!("playing without gamepads: {why}"));
        Self(Gilrs::new().inspect_err(warn).ok())
    }

    pub fn poll(&mut self, seats: &mut Seats, events: &mut Vec<Event>) {
        while let Some(event) = self.0.as_mut().and_then(Gilrs::next_event) {
            if let Some(ours) = pad_event(event.event) {
                events.extend(seats.handle(event.id.into(), ours));
            }
        }
    }
}

fn pad_event(event: EventType) -> Option<PadEvent> {
    let travel = |value: f32| (value * f32::from(i16::MAX)) as i16;
    Some(match event {
        EventType::ButtonPressed(theirs, _) => PadEvent::Down(button(theirs)),
        EventType::ButtonReleased(theirs, _) => PadEvent::Up(button(theirs)),
        EventType::AxisChanged(Axis::LeftStickX, value, _) => PadEvent::LeanRight(travel(value)),
        EventType::AxisChanged(Axis::LeftStickY, value, _) => PadEvent::LeanDown(travel(-value)),
        EventType::Disconnected => PadEvent::Unplugged,
        _ => return None,
    })
}

fn button(theirs: gilrs::Button) -> Button {
    use gilrs::Button::*;
    match theirs {
        DPadUp => Button::Up,
        DPadDown => Button::Down,
        DPadLeft => Button::Left,
        DPadRight => Button::Right,
        // The buttons of a stick that gilrs has no table for are all fire.
        South | C | Z | Unknown => Button::South,
        East => Button::East,
        West => Button::West,
        North => Button::North,
        LeftTrigger => Button::L1,
        RightTrigger => Button::R1,
        LeftTrigger2 => Button::L2,
        RightTrigger2 => Button::R2,
        LeftThumb => Button::L3,
        RightThumb => Button::R3,
        Select => Button::Select,
        Start | Mode => Button::Start,
    }
}
