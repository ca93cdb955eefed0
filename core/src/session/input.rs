//! The pads and the PC's keyboard of a session.

use super::{Notice, Session};
use crate::{
    AddOn, Keys,
    controls::{
        Action, Button, Buttons, Controller, Intent, Mapping, Mouse, PcKeyboard, Presses, Scheme,
        Stroke, assistant::Assistant,
    },
    state::{Fields, State, StateError},
    typing::Typist,
};
use alloc::string::String;

const CONTROLS: [u8; 4] = *b"CTRL";
const FOUND_CONTROLS: [u8; 4] = *b"FIND";
const MOUSE: [u8; 4] = *b"MOUS";
/// The slices of a search that each frame gets: a few milliseconds, or more if no frame is run.
const SLICES_IN_PLAY: usize = 4;
const SLICES_AT_A_STANDSTILL: usize = 8;

#[derive(Clone)]
pub struct Input {
    /// The players' own. The controller's are these with what has been found.
    mappings: [Mapping; 2],
    controller: Controller,
    keyboard: PcKeyboard,
    mouse: Mouse,
    presses: Presses,
    pub assistant: Assistant,
    /// Whether there is a program whose controls nobody has chosen.
    pub may_find: bool,
    /// Whether a search goes on only when the host asks.
    pub host_paces_search: bool,
    pub typist: Option<Typist<String>>,
    has_autofire: bool,
}

impl Default for Input {
    fn default() -> Self {
        Self {
            mappings: Controller::default().mappings,
            controller: Controller::default(),
            keyboard: PcKeyboard::default(),
            mouse: Mouse::default(),
            presses: Presses::default(),
            assistant: Assistant::default(),
            may_find: false,
            host_paces_search: false,
            typist: None,
            has_autofire: false,
        }
    }
}

impl Session {
    /// Call once for each frame that is shown, with what each player holds. Then, unless the session
    /// [is finding a route](Self::is_finding_route), give the keys to [`hold_keys`](Self::hold_keys).
    pub fn read_pads(&mut self, mut pads: [Buttons; 2]) -> Intent {
        self.finish_opening();
        let (finds_controls, inserted) = (self.finds_controls(), self.inserted());
        if self.input.presses.frame(pads[0]).contains(Button::East) && self.is_starting_game() {
            self.cancel_start();
            self.ignore_held_buttons();
        }
        let (input, machine) = (&mut self.input, &self.machine);
        if input.controller.keyboard().is_none() {
            pads[0] = input.mouse.take_buttons(pads[0], machine);
        }
        input.controller.mappings = input.mappings;
        let mut keys = Keys::NONE;
        if finds_controls {
            let mapping = &mut input.controller.mappings[0];
            keys = input.assistant.frame(pads[0], mapping, machine, &inserted);
        } else {
            input.assistant.rest(pads[0]);
        }
        if input.has_autofire && !input.controller.has_own_use_for_pads() {
            for mapping in &mut input.controller.mappings {
                if let Action::Press(fire) = mapping.action(Button::South) {
                    mapping.bind(Button::South, Action::Autofire(fire)).ok();
                }
            }
        }
        let mut intent = input.controller.frame(pads, machine);
        intent.keys = intent.keys | keys;
        let slices = match self.is_finding_route() {
            _ if self.input.host_paces_search => 0,
            true => SLICES_AT_A_STANDSTILL,
            false => SLICES_IN_PLAY,
        };
        (0..slices).for_each(|_| _ = self.advance_search());
        intent
    }

    /// Call before each frame that is run. Holds `keys` and those of the PC's keyboard, and returns them.
    pub fn hold_keys(&mut self, keys: Keys) -> Keys {
        let typed = self.typed_keys();
        let keys = keys | typed.unwrap_or_else(|| self.input.keyboard.frame(&self.machine));
        let keys = self.input.assistant.keys(keys, &self.machine);
        self.pass_on_message();
        self.machine.set_keys(keys);
        self.input.mouse.frame(&mut self.machine);
        keys
    }

    pub(super) fn pass_on_message(&mut self) {
        let message = self.input.assistant.message.take();
        self.notices.extend(message.map(Notice::Hint));
    }

    pub(super) fn finds_controls(&self) -> bool {
        let input = &self.input;
        let is_wanted = input.may_find && !self.options.no_find_controls && self.tune().is_none();
        let is_pad_free = !self.is_replaying() && !input.controller.has_own_use_for_pads();
        is_wanted && is_pad_free && input.mappings[0].scheme() == Scheme::Kempston
    }

    /// What the first and the second pad do, apart from any controls that have been found.
    pub fn mappings(&self) -> [Mapping; 2] {
        self.input.mappings
    }

    /// Changes the [`mappings`](Self::mappings). Controls are found only for a Kempston stick.
    pub fn set_mappings(&mut self, mappings: [Mapping; 2]) {
        (self.input.mappings, self.input.controller.mappings) = (mappings, mappings);
    }

    /// Whether each pad's fire button taps its key while it is held, whichever key that is found to be.
    pub fn set_autofire(&mut self, is_on: bool) {
        self.input.has_autofire = is_on;
    }

    /// The pads with the mappings that are in force, and the on-screen keyboard.
    pub fn controller(&self) -> &Controller {
        &self.input.controller
    }

    /// Shows or hides the on-screen keyboard.
    pub fn toggle_keyboard(&mut self) {
        self.input.controller.toggle_keyboard(&self.machine);
    }

    /// [`Controller::point_at`], for a mouse or a finger.
    pub fn point_at_keyboard(&mut self, x: usize, y: usize) -> bool {
        self.input.controller.point_at(x, y)
    }

    /// Keeps the buttons that are held now from the game, such as one that has just closed a menu.
    pub fn ignore_held_buttons(&mut self) {
        self.input.controller.ignore_held();
        self.input.assistant.ignore_held();
        (self.input.presses).frame(Buttons::ALL);
    }

    /// The PC's keyboard.
    pub fn pc_keyboard(&mut self) -> &mut PcKeyboard {
        &mut self.input.keyboard
    }

    /// The PC's mouse and the first pad's right stick, which [`hold_keys`](Self::hold_keys) passes on.
    pub fn mouse(&mut self) -> &mut Mouse {
        &mut self.input.mouse
    }

    /// Whether the program reads a mouse, so that a host should give it the PC's.
    pub fn has_mouse(&self) -> bool {
        self.machine.add_ons().contains(AddOn::Mouse) && !self.is_replaying()
    }

    /// Whether the program gets its keys one at a time through the ROM, and not as a game does.
    pub fn takes_text(&self) -> bool {
        self.input.keyboard.takes_text()
    }

    /// A key of the PC goes down, unless it is down already.
    pub fn press(&mut self, stroke: Stroke) {
        let input = &mut self.input;
        if !input.keyboard.holds(stroke.place) {
            input.keyboard.press(stroke, &input.controller.mappings[0]);
        }
    }

    /// Whether [`draw_controls`](Self::draw_controls) draws anything.
    pub fn shows_controls(&self) -> bool {
        self.input.controller.keyboard().is_some() || self.input.assistant.is_shown()
    }

    /// Draws the on-screen keyboard, or the strip of a menu's keys. `plot` gets x, y and a palette
    /// index, within [`Area::NORMAL`](crate::picture::Area::NORMAL).
    pub fn draw_controls(&self, plot: &mut impl FnMut(usize, usize, u8)) {
        match self.input.controller.keyboard() {
            Some(keyboard) => keyboard.draw_with(plot),
            None => self.input.assistant.draw_with(plot),
        }
    }

    pub(super) fn save_controls(&self, out: &mut dyn FnMut(&[u8])) {
        let input = &self.input;
        let (mut controller, mut keyboard) = (input.controller.clone(), input.keyboard.clone());
        let visit = |fields: &mut Fields| {
            controller.fields(fields);
            keyboard.fields(fields);
        };
        Fields::write_chunk(CONTROLS, visit, out);
        let (mut memory, mut presses) = (input.assistant.memory().clone(), input.presses);
        let visit = |fields: &mut Fields| {
            memory.fields(fields);
            presses.fields(fields);
        };
        Fields::write_chunk(FOUND_CONTROLS, visit, out);
        let mut mouse = input.mouse.clone();
        Fields::write_optional_chunk(MOUSE, |fields| mouse.fields(fields), out);
    }

    /// [`load_state`](Self::load_state), with the controls as they were then, or else at rest.
    pub(super) fn load_state_and_controls(&mut self, state: &State<'_>) -> Result<(), StateError> {
        let (mut controller, mut keyboard) = (Controller::default(), PcKeyboard::default());
        controller.mappings = self.input.controller.mappings;
        if state.chunk(CONTROLS).is_some() {
            Fields::read_chunk(state, CONTROLS, |fields| {
                controller.fields(fields);
                keyboard.fields(fields);
            })?;
        }
        let (mut memory, mut presses) = (None, Presses::default());
        if state.chunk(FOUND_CONTROLS).is_some() {
            Fields::read_chunk(state, FOUND_CONTROLS, |fields| {
                memory
                    .insert(self.input.assistant.memory().clone())
                    .fields(fields);
                presses.fields(fields);
            })?;
        }
        let mut mouse = self.input.mouse.clone();
        Fields::read_optional_chunk(state, MOUSE, |fields| mouse.fields(fields))?;
        self.load_state(state)?;
        let input = &mut self.input;
        input.mouse = mouse;
        (input.controller, input.keyboard, input.presses) = (controller, keyboard, presses);
        if let Some(memory) = memory {
            input.assistant.restore(memory);
        }
        Ok(())
    }
}
