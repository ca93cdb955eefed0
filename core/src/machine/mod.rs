//! The machine: switching it on, its options, its clock and its registers.

mod activity;
pub mod add_ons;
pub mod autostart;
mod board;
mod bus;
pub mod code_map;
mod cpu;
pub mod deck;
pub mod device;
#[cfg(feature = "alloc")]
mod disk;
mod dry_run;
#[cfg(feature = "alloc")]
mod frame_buffer;
pub mod host;
mod idling;
#[cfg(feature = "alloc")]
pub mod inserted;
mod interpreter;
pub mod keys;
#[cfg(feature = "alloc")]
pub mod load_skip;
pub mod memory;
mod memory_access;
pub mod model;
pub mod options;
mod paging_ports;
pub mod picture;
pub mod probe;
pub mod registers;
mod run;
mod saving;
mod screen_access;
#[cfg_attr(
    not(feature = "alloc"),
    expect(dead_code, reason = "only states need it")
)]
pub mod search;
mod sound;
mod stretch;
mod tape_controls;
mod tape_traps;
mod tune_ports;
mod ula;

pub use activity::Activity;
pub use run::{Stop, Until};
pub use saving::WrongModel;
pub use sound::Speaker;
#[cfg(all(feature = "alloc", feature = "roms"))]
pub(crate) use {board::is_paging_port, paging_ports::is_plus3_main_port};

use crate::{Hardware, Keys, Model, Registers, SoundOptions};
use autostart::Autostart;
use board::Board;
use memory::{Memory, Paging};
use ula::{Beam, BusLatch, Video};

/// A ROM that does not fit the model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct RomError {
    /// The model that was asked for.
    pub model: Model,
    /// The length of the ROM that was given.
    pub length: usize,
}

impl core::fmt::Display for RomError {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let Self { model, length } = self;
        match model.rom_len() {
            wanted if wanted == *length => write!(f, "the {model} needs the `alloc` feature"),
            wanted => write!(
                f,
                "a ROM for the {model} has {wanted} bytes, but this has {length}"
            ),
        }
    }
}

/// A Spectrum. It is a plain value: a clone runs on exactly as the original would.
///
/// It holds no picture, tape or disk. A [`Host`](crate::Host) lends those for each run.
#[repr(C)]
pub struct Machine {
    memory: Memory,
    rom_sha1: [u8; 20],
    board: Board,
    registers: Registers,
    autostart: Autostart,
    #[cfg(feature = "alloc")]
    device: Option<alloc::boxed::Box<dyn device::Attached>>,
    /// T-states since this frame's interrupt.
    now: u32,
    fetches: u64,
    is_on: bool,
    is_frame_begun: bool,
    nmi_pending: bool,
    is_retriggered: bool,
    /// A probe has stopped the run before the instruction at PC, and is not to be asked again.
    asked_probe: bool,
    idleness: idling::Idleness,
}

impl Machine {
    /// A machine that has just been switched on. Where stack is short, use [`off`](Self::off).
    ///
    /// ```
    /// use zedex_core::{Machine, Model};
    ///
    /// assert!(Machine::new(Model::Spectrum48, &[0; 0x4000]).is_ok());
    /// assert!(Machine::new(Model::Spectrum128, &[0; 0x4000]).is_err());
    /// ```
    pub fn new(model: Model, rom: &[u8]) -> Result<Self, RomError> {
        let mut machine = Self::off();
        machine.power_on(model, rom)?;
        Ok(machine)
    }

    /// A machine that does nothing until [`power_on`](Self::power_on). All its bytes are zero, so
    /// one in static memory takes no room in the program and never passes through the stack.
    ///
    /// ```
    /// use std::sync::Mutex;
    /// use zedex_core::{Machine, Model};
    ///
    /// static MACHINE: Mutex<Machine> = Mutex::new(Machine::off());
    ///
    /// # let rom = &[0; 0x8000];
    /// MACHINE.lock().unwrap().power_on(Model::Spectrum128, rom)?;
    /// # Ok::<(), zedex_core::RomError>(())
    /// ```
    pub const fn off() -> Self {
        Self {
            memory: Memory::OFF,
            rom_sha1: [0; 20],
            board: Board::OFF,
            registers: Registers::ZERO,
            autostart: Autostart::IDLE,
            #[cfg(feature = "alloc")]
            device: None,
            now: 0,
            fetches: 0,
            is_on: false,
            is_frame_begun: false,
            nmi_pending: false,
            is_retriggered: false,
            asked_probe: false,
            idleness: idling::Idleness::JUST_SEEN,
        }
    }

    /// Starts afresh as `model`, with empty RAM and default options. An error changes nothing.
    pub fn power_on(&mut self, model: Model, rom: &[u8]) -> Result<(), RomError> {
        if rom.len() != model.rom_len() || model.spec().is_large() && !model::HAS_LARGE_MODELS {
            return Err(RomError {
                model,
                length: rom.len(),
            });
        }
        self.memory.load_rom(rom);
        self.memory.power_on(model);
        self.rom_sha1 = sha1_smol::Sha1::from(rom).digest().bytes();
        self.board = Board::OFF;
        self.board.model = model;
        #[cfg(feature = "alloc")]
        self.board.disk.reset();
        self.set_hardware(Hardware::default());
        self.set_sound(SoundOptions::default());
        self.restart_frame(cpu::RESET, 0, 0);
        self.reset_device();
        (self.fetches, self.is_on) = (0, true);
        Ok(())
    }

    /// Presses the reset button. RAM keeps its contents until the ROM clears it.
    pub fn reset(&mut self) {
        self.registers = cpu::RESET;
        self.forget_requests();
        self.memory.set_latches(self.board.model, Paging::RESET);
        #[cfg(feature = "alloc")]
        self.board.disk.reset();
        self.board.ay.reset(&mut self.board.mixer, self.now);
        self.board.reset_expansion(self.now);
        self.reset_device();
        self.redraw();
    }

    /// Raises a non-maskable interrupt, which the next run begins by taking.
    pub fn nmi(&mut self) {
        self.nmi_pending = true;
    }

    /// The kind of Spectrum.
    pub fn model(&self) -> Model {
        self.board.model
    }

    /// How this machine differs from others of its model.
    pub fn hardware(&self) -> Hardware {
        self.board.hardware
    }

    /// Changes [`hardware`](Self::hardware), best between frames.
    pub fn set_hardware(&mut self, hardware: Hardware) {
        let board = &mut self.board;
        if hardware.keep_playing != board.hardware.keep_playing {
            board.deck.keep_playing(hardware.keep_playing);
        }
        let issue_2 = hardware.issue_2 && board.model.spec().has_issue_2;
        let old = board.hardware;
        board.hardware = Hardware {
            issue_2,
            ..hardware
        };
        board.video.beam = Beam::new(board.model, hardware.late_timing);
        board.follow_hardware(old, self.now);
    }

    /// How the host gets its sound.
    pub fn sound(&self) -> SoundOptions {
        self.board.mixer.options()
    }

    /// Changes [`sound`](Self::sound). A new rate starts with the next frame and makes no click,
    /// so a host can nudge it to follow its sound card.
    ///
    /// ```
    /// # use zedex_core::{Machine, Model};
    /// # let mut machine = Machine::new(Model::Spectrum48, &[0; 0x4000]).unwrap();
    /// use zedex_core::{SoundOptions, Stereo};
    ///
    /// let mut options = SoundOptions::new(44_100);
    /// options.stereo = Stereo::Abc;
    /// machine.set_sound(options);
    /// ```
    pub fn set_sound(&mut self, options: SoundOptions) {
        self.board.mixer.set_options(options);
    }

    /// Makes the next frame hand over every line, changed or not.
    pub fn redraw(&mut self) {
        self.board.video.redraw();
    }

    /// What is held down.
    pub fn keys(&self) -> Keys {
        self.board.keys
    }

    /// Holds these keys and releases all others.
    ///
    /// ```
    /// # use zedex_core::{Machine, Model};
    /// # let mut machine = Machine::new(Model::Spectrum48, &[0; 0x4000]).unwrap();
    /// use zedex_core::{Key, Keys};
    ///
    /// machine.set_keys(Key::Left | Key::Fire);
    /// machine.run_frame(&mut ());
    /// machine.set_keys(Keys::NONE);
    /// ```
    pub fn set_keys(&mut self, keys: impl Into<Keys>) {
        self.board.keys = keys.into();
    }

    /// T-states since power-on.
    pub fn t_states(&self) -> u64 {
        self.board.frame_start + u64::from(self.now)
    }

    /// T-states since this frame's interrupt began.
    pub fn frame_t_state(&self) -> u32 {
        self.now
    }

    /// Whether the last run ended a frame, or there has been none.
    pub fn is_between_frames(&self) -> bool {
        !self.is_frame_begun
    }

    /// Opcode fetches since power-on, as RZX counts them: prefixes and a HALT's cycles, but not
    /// the taking of a maskable interrupt.
    pub fn opcode_fetches(&self) -> u64 {
        self.fetches
    }

    /// What the program did in the frame that is running or has just ended.
    pub fn activity(&self) -> Activity {
        self.board.activity
    }

    /// The CPU.
    pub fn registers(&self) -> Registers {
        self.registers
    }

    /// Replaces the CPU's registers.
    pub fn set_registers(&mut self, registers: Registers) {
        self.asked_probe &= registers.pc == self.registers.pc;
        self.registers = registers;
    }

    /// `Box::new` would copy a clone a second time, from the stack.
    #[cfg(feature = "alloc")]
    #[inline(never)]
    pub(crate) fn boxed_clone(&self) -> alloc::boxed::Box<Self> {
        alloc::boxed::Box::write(alloc::boxed::Box::new_uninit(), self.clone())
    }

    /// Begins again at T-state `now` of a frame, with nothing drawn and nothing heard.
    fn restart_frame(&mut self, registers: Registers, now: u32, border: u8) {
        self.registers = registers;
        self.now = now;
        self.is_frame_begun = false;
        self.board.video = Video::starting(self.board.video.beam, border);
        self.board.bus_latch = BusLatch::EMPTY;
        self.board.mixer.restart(self.board.model);
        self.forget_requests();
    }

    fn reset_device(&mut self) {
        #[cfg(feature = "alloc")]
        self.with_device(|device, _| device.reset());
    }

    fn forget_requests(&mut self) {
        self.autostart = Autostart::IDLE;
        self.nmi_pending = false;
        self.is_retriggered = false;
        self.asked_probe = false;
    }
}

/// The compiler copies the banks once, straight into a box, only if this is inlined, they lie first,
/// and nothing after them can unwind.
impl Clone for Machine {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self {
            board: self.board.clone(),
            #[cfg(feature = "alloc")]
            device: self.device.clone(),
            memory: self.memory.clone(),
            ..*self
        }
    }
}

impl core::fmt::Debug for Machine {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Machine")
            .field("model", &self.model())
            .field("t_states", &self.t_states())
            .field("registers", &self.registers)
            .finish_non_exhaustive()
    }
}
