//! Which pad is which player, and what each holds.

mod database;
mod device;
mod layout;
mod make;
mod set_up;
#[cfg(test)]
mod tests;

pub use database::Database;
pub use device::{Axis, Device, PadEvent, Switch};
pub use make::Make;
pub use set_up::SetUp;

use std::{
    collections::{BTreeMap, BTreeSet},
    mem,
};

use zedex_core::controls::{Button, Buttons};

use crate::notice::Notice;
use device::Axes;
use layout::Layout;

/// On a pad that may have no Start, a face button that is held alone for this long stands in for it.
const MENU_HOLD_FRAMES: u32 = 3 * 50;
const FACE_BUTTONS: [Button; 4] = [Button::South, Button::East, Button::West, Button::North];

#[derive(Default)]
struct Pad {
    device: Device,
    layout: Layout,
    /// Its own mapping line names a Start, or that has been pressed.
    has_start: bool,
    player: Option<usize>,
    axes: Axes,
    switches: BTreeSet<Switch>,
    held: Buttons,
    frames_held: u32,
    /// What has gone down since the last frame, even if it has come up again.
    fresh: Buttons,
    last_frame: Buttons,
}

impl Pad {
    fn look_up(&mut self, database: &Database) {
        let found = database.find(&self.device);
        let (mut layout, is_exact) = found.unwrap_or_else(|| (Layout::guess(&self.device), false));
        let is_named = self.device.named.iter().any(|it| it.1 == Button::Start);
        self.has_start = is_named || is_exact && layout.has(Button::Start);
        layout.fill_gaps(&self.device);
        self.layout = layout;
    }

    fn update(&mut self) {
        let held = self.layout.buttons(&self.switches);
        self.fresh = self.fresh | (held - self.held);
        if mem::replace(&mut self.held, held) != held {
            self.frames_held = 0;
        }
        self.has_start |= held.contains(Button::Start);
    }

    fn frame(&mut self) -> Buttons {
        self.frames_held = self.frames_held.saturating_add(1);
        let is_alone = FACE_BUTTONS.map(Buttons::from).contains(&self.held);
        if is_alone && !self.has_start && self.frames_held == MENU_HOLD_FRAMES {
            self.fresh = Button::MENU.into();
        }
        // A button that has come up and gone down again is up for a frame, or its press would be lost.
        let again = self.fresh & self.last_frame;
        self.last_frame = (self.held | mem::replace(&mut self.fresh, again)) - again;
        self.last_frame
    }
}

/// A pad takes the first free seat when it is first used, so an idle one is never player 1.
/// A third pad shares the first seat.
pub struct Pads {
    database: Database,
    pads: BTreeMap<usize, Pad>,
    /// That of the pad that was used last.
    pub make: Make,
    /// While this goes on, it alone hears the pads.
    pub set_up: Option<SetUp>,
}

impl Pads {
    pub fn new(database: Database) -> Self {
        Self {
            database,
            pads: BTreeMap::new(),
            make: Make::default(),
            set_up: None,
        }
    }

    pub fn handle(&mut self, id: usize, event: &PadEvent, notice: &mut Notice) {
        if matches!(event, PadEvent::Plugged(_)) {
            self.pads.entry(id).or_default();
        }
        // A pad's last movement may be told after it has gone.
        let Some(pad) = self.pads.get_mut(&id) else {
            return;
        };
        match *event {
            PadEvent::Plugged(ref device) => {
                pad.device = device.clone();
                pad.look_up(&self.database);
            }
            PadEvent::Button(number, is_held) => {
                self.switch(id, Switch::Button(number), is_held, notice);
            }
            PadEvent::Axis(axis, place) => {
                let mut ends = pad.axes.move_to(axis, place);
                ends.sort_by_key(|&(_, is_held)| is_held);
                for (switch, is_held) in ends {
                    self.switch(id, switch, is_held, notice);
                }
            }
            PadEvent::Unplugged => {
                self.set_up.take_if(|set_up| set_up.pad == Some(id));
                if let Some(player) = self.pads.remove(&id).and_then(|pad| pad.player) {
                    notice.tell(format!("Player {}'s pad is unplugged", player + 1));
                }
            }
        }
    }

    fn switch(&mut self, id: usize, switch: Switch, is_held: bool, notice: &mut Notice) {
        let is_free = |&player: &usize| self.pads.values().all(|pad| pad.player != Some(player));
        let free_seat = (0..2).find(is_free).unwrap_or(0);
        let pad = self.pads.entry(id).or_default();
        let has_changed = match is_held {
            true => pad.switches.insert(switch),
            false => pad.switches.remove(&switch),
        };
        if !has_changed {
            return;
        }
        if let Some(set_up) = &mut self.set_up {
            (pad.held, pad.fresh) = Default::default();
            set_up.hear(id, switch, is_held);
            if let Some(done) = self.set_up.take_if(|it| it.question().is_none()) {
                notice.tell("The pad is set up");
                notice.check(self.database.keep(&pad.device, &done.layout));
                pad.switches.clear();
                (self.pads.values_mut()).for_each(|pad| pad.look_up(&self.database));
            }
            return;
        }
        pad.update();
        self.make = Make::of(&pad.device);
        if pad.player.is_none() && !pad.held.is_empty() {
            pad.player = Some(free_seat);
            if free_seat > 0 {
                notice.tell(format!("Player {} has a pad", free_seat + 1));
            } else if !pad.has_start {
                notice.tell("For the menu, press Start or hold fire for 3 seconds");
            }
        }
    }

    pub fn has_any(&self) -> bool {
        !self.pads.is_empty()
    }

    /// Right and down, for the stick that leans furthest. It needs no seat.
    pub fn right_stick(&self) -> [i16; 2] {
        let stick = |pad: &Pad| {
            (pad.layout.right_stick).map(|end| end.map_or(0, |end| pad.axes.travel(end)))
        };
        let lean = |[x, y]: &[i16; 2]| x.unsigned_abs().max(y.unsigned_abs());
        (self.pads.values().map(stick).max_by_key(lean)).unwrap_or_default()
    }

    /// What each player holds for the next frame. No press or release is too short to be in one.
    pub fn frame(&mut self) -> [Buttons; 2] {
        self.set_up.take_if(SetUp::is_abandoned);
        let mut players = [Buttons::NONE; 2];
        for pad in self.pads.values_mut().filter(|_| self.set_up.is_none()) {
            if let Some(player) = pad.player {
                players[player] = players[player] | pad.frame();
            }
        }
        players
    }
}
