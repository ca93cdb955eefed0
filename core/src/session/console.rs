//! A machine with all that a player needs around it.

use crate::{
    Host, Machine,
    controls::{Buttons, Controller, Intent, Mapping, PcKeyboard, Stroke},
    launch,
    picture::{Area, HEIGHT, PALETTE, WIDTH},
    state::{self, Fields, State, StateError},
};
use alloc::{boxed::Box, vec, vec::Vec};

const CONTROLS: [u8; 4] = *b"CTRL";

/// A machine with a picture, two pads and a PC's keyboard, for a host that plays a frame at a time.
/// It leaves fast loads out, and draws the on-screen keyboard.
///
/// ```
/// use zedex_core::controls::{Button, Buttons};
/// use zedex_core::{Console, Machine, Model, picture::Area};
///
/// # let (rom, tape) = (&[0; 0x4000], &[]);
/// let mut console = Console::new(Box::new(Machine::new(Model::Spectrum48, rom)?));
/// console.run_frame(tape, [Button::South.into(), Buttons::NONE]);
///
/// let mut rgba = vec![[0; 4]; 320 * 240];
/// console.draw(Area::NORMAL, &mut rgba, |[r, g, b]| [r, g, b, 255]);
/// assert_eq!(console.samples().len(), 958);
/// # Ok::<(), zedex_core::RomError>(())
/// ```
#[derive(Clone)]
pub struct Console {
    machine: Box<Machine>,
    controller: Controller,
    keyboard: PcKeyboard,
    output: Output,
}

#[derive(Clone)]
struct Output {
    pixels: Vec<u8>,
    samples: Vec<[i16; 2]>,
    saved: Vec<u8>,
}

impl Console {
    /// No state that [`save_state`](Self::save_state) writes is longer.
    pub const MAX_STATE_LEN: usize = state::MAX_LEN + (8 << 10);

    /// A console around `machine`, with the default mappings.
    pub fn new(mut machine: Box<Machine>) -> Self {
        machine.redraw();
        Self {
            machine,
            controller: Controller::default(),
            keyboard: PcKeyboard::default(),
            output: Output {
                pixels: vec![0; WIDTH * HEIGHT],
                samples: Vec::new(),
                saved: Vec::new(),
            },
        }
    }

    /// The machine.
    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// The machine, for its options, memory and tape deck.
    pub fn machine_mut(&mut self) -> &mut Machine {
        &mut self.machine
    }

    /// Changes what the first and the second pad do.
    pub fn set_mappings(&mut self, mappings: [Mapping; 2]) {
        self.controller.mappings = mappings;
    }

    /// Whether [`draw`](Self::draw) adds the on-screen keyboard, which needs [`Area::NORMAL`].
    pub fn shows_keyboard(&self) -> bool {
        self.controller.keyboard().is_some()
    }

    /// A key of the PC goes down, unless it is down already.
    pub fn press(&mut self, stroke: Stroke) {
        if !self.keyboard.holds(stroke.place) {
            self.keyboard.press(stroke, &self.controller.mappings[0]);
        }
    }

    /// The key at this [`Stroke::place`] comes up, if it is down.
    pub fn release(&mut self, place: i32) {
        self.keyboard.release(place);
    }

    /// Runs a frame, with what each player holds. Rewinding and hurrying are left to the host.
    pub fn run_frame(&mut self, tape: &[u8], pads: [Buttons; 2]) -> Intent {
        let intent = self.controller.frame(pads, &self.machine);
        let keys = intent.keys | self.keyboard.frame(&self.machine);
        self.machine.set_keys(keys);
        launch::skip_later_load(&mut self.machine, tape);
        let output = &mut self.output;
        output.samples.clear();
        output.saved.clear();
        self.machine.run_frame(&mut Lent { tape, output });
        intent
    }

    /// Fills `pixels` with this part of the last frame, line after line. `encode` makes the host's
    /// kind of pixel from red, green and blue.
    pub fn draw<P: Copy>(&self, area: Area, pixels: &mut [P], encode: impl Fn([u8; 3]) -> P) {
        let colours: [P; 16] = core::array::from_fn(|index| encode(PALETTE[index]));
        let colour = |index: u8| colours[usize::from(index) % colours.len()];
        let lines = self.output.pixels.chunks(WIDTH).skip(area.top);
        for (row, line) in pixels.chunks_mut(area.width).zip(lines).take(area.height) {
            for (pixel, &index) in row.iter_mut().zip(&line[area.left..]) {
                *pixel = colour(index);
            }
        }
        if let Some(keyboard) = self.controller.keyboard() {
            keyboard.draw_with(&mut |x, y, index| {
                let (x, y) = (x.wrapping_sub(area.left), y.wrapping_sub(area.top));
                if x < area.width
                    && y < area.height
                    && let Some(pixel) = pixels.get_mut(y * area.width + x)
                {
                    *pixel = colour(index);
                }
            });
        }
    }

    /// The last frame's sound.
    pub fn samples(&self) -> &[[i16; 2]] {
        &self.output.samples
    }

    /// The blocks that the program saved in the last frame, as the bytes of a TAP file.
    pub fn saved(&self) -> &[u8] {
        &self.output.saved
    }

    /// [`Machine::save_state`], and what the controls remember from one frame to the next. So the
    /// same input gives the same frames after a restore, as run-ahead and netplay need.
    pub fn save_state(&self, out: &mut dyn FnMut(&[u8])) {
        self.machine.save_state(out);
        let (mut controller, mut keyboard) = (self.controller.clone(), self.keyboard.clone());
        let visit = |fields: &mut Fields| {
            controller.fields(fields);
            keyboard.fields(fields);
        };
        Fields::write_chunk(CONTROLS, visit, out);
    }

    /// Continues from a console's or a machine's state. With the `roms` feature it can be of any
    /// model. An error changes nothing.
    pub fn load_state(&mut self, state: &State<'_>) -> Result<(), StateError> {
        let (mut controller, mut keyboard) = (Controller::default(), PcKeyboard::default());
        controller.mappings = self.controller.mappings;
        if state.chunk(CONTROLS).is_some() {
            Fields::read_chunk(state, CONTROLS, |fields| {
                controller.fields(fields);
                keyboard.fields(fields);
            })?;
        }
        match self.machine.load_state(state) {
            #[cfg(feature = "roms")]
            Err(StateError::OtherRom) => {
                let mut other = crate::roms::boxed_machine(state.model());
                other.set_sound(self.machine.sound());
                other.load_state(state)?;
                self.machine = other;
            }
            outcome => outcome?,
        }
        (self.controller, self.keyboard) = (controller, keyboard);
        Ok(())
    }
}

struct Lent<'a> {
    tape: &'a [u8],
    output: &'a mut Output,
}

impl Host for Lent<'_> {
    fn scanline(&mut self, y: usize, palette_indices: &[u8]) {
        Area::FULL.copy_line(y, palette_indices, &mut self.output.pixels);
    }

    fn audio(&mut self, stereo: &[[i16; 2]]) {
        self.output.samples.extend_from_slice(stereo);
    }

    fn tape(&self) -> &[u8] {
        self.tape
    }

    fn tape_saved(&mut self, tap: &[u8]) {
        self.output.saved.extend_from_slice(tap);
    }
}
