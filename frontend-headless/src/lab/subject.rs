//! A machine as a script holds it.

use super::{
    arguments::Given,
    errors::problem,
    event::Kind,
    interpreter, interrupt,
    location::{self, Location},
    observers::{Moment, Observer},
    symbols::Symbols,
    trigger::Trigger,
    tripwires::Tripwires,
};
use crate::{Camera, Picture};
use mlua::{AnyUserData, IntoLua, Lua, Result, Table, UserDataRefMut, Value};
use std::{collections::BTreeMap, rc::Rc};
use zedex_core::{
    Machine, Stop, Until,
    picture::{self, Area},
    screen_text::{Font, ScreenText},
};
use zedex_tools::Player;

/// The ULA's interrupt is over by this T-state of a frame, on every model.
const INTERRUPT_END: u32 = 40;

pub struct Subject {
    pub player: Player,
    pub symbols: Rc<Symbols>,
    font: Option<Font>,
    camera: Camera,
    /// A frame has just ended, and its picture is not out of date.
    pub has_fresh_frame: bool,
    frames: u64,
    /// Counted only while something waits for them.
    steps: u64,
    /// The PC and time of the last arrival at an address, which is not to be reported twice.
    pub arrival: Option<(u16, u64)>,
    pub callbacks: Callbacks,
    pub observers: Vec<Box<dyn Observer>>,
}

/// The functions are in [`Handle::functions`], under the same numbers.
#[derive(Default)]
pub struct Callbacks {
    pub triggers: BTreeMap<u64, Trigger>,
    /// How many there have ever been.
    pub added: u64,
    pub is_one_running: bool,
}

impl Subject {
    pub fn new(mut player: Player, symbols: Symbols, font: Option<Font>) -> Self {
        player.machine_mut().redraw();
        Self {
            player,
            symbols: Rc::new(symbols),
            font,
            camera: Camera::new(Area::FULL),
            has_fresh_frame: false,
            frames: 0,
            steps: 0,
            arrival: None,
            callbacks: Callbacks::default(),
            observers: Vec::new(),
        }
    }

    /// A copy on which nothing is watching.
    pub fn twin(&self) -> Self {
        let mut player = self.player.clone();
        player.discard_saves();
        Self {
            player,
            symbols: Rc::clone(&self.symbols),
            camera: self.camera.clone(),
            callbacks: Callbacks::default(),
            observers: Vec::new(),
            ..*self
        }
    }

    pub fn machine(&self) -> &Machine {
        self.player.machine()
    }

    pub fn machine_mut(&mut self) -> &mut Machine {
        self.player.machine_mut()
    }

    pub fn pc(&self) -> u16 {
        self.machine().registers().pc
    }

    pub fn here_and_now(&self) -> (u16, u64) {
        (self.pc(), self.machine().t_states())
    }

    /// The time so far, in one of the kinds of length.
    pub fn clock(&self, kind: Kind) -> u64 {
        match kind {
            Kind::Frames => self.frames,
            Kind::Steps => self.steps,
            _ => self.machine().t_states(),
        }
    }

    pub fn text(&self) -> ScreenText {
        ScreenText::read(self.machine(), self.font)
    }

    /// The frame that has just ended, with all its border.
    pub fn last_frame(&mut self) -> Picture {
        self.camera.picture()
    }

    pub fn address(&self, given: &Given) -> Result<u16> {
        location::address(given, &self.symbols)
    }

    pub fn location(&self, given: &Given) -> Result<Location> {
        Location::new(given, self.machine(), &self.symbols)
    }

    pub fn write(&mut self, location: Location, bytes: &[u8]) -> Result<()> {
        self.has_fresh_frame &= !location.reaches_screen(self.machine(), bytes.len());
        location.write(self.machine_mut(), bytes)
    }

    /// Runs as far as `until`, a tripwire or the end of the frame. Returns whether the frame ended.
    pub fn advance(&mut self, until: Until, tripwires: &mut Tripwires) -> Result<bool> {
        let began = self.machine().t_states();
        while self.player.session_mut().advance_load().is_some() {
            interrupt::check()?;
        }
        let stop = match self.observers.iter().any(|it| it.wants_steps()) {
            true => self.run_observed(until, tripwires)?,
            false => (tripwires.run(&mut self.player, until, &mut self.camera)).map_err(problem)?,
        };
        let mut is_frame_over = stop == Stop::FrameEnd;
        self.steps += u64::from(until == Until::Step && self.machine().t_states() != began);
        if tripwires
            .tripped
            .last()
            .is_some_and(|it| it.kind == Kind::Pc)
        {
            let arrival = Some(self.here_and_now());
            if self.arrival == arrival {
                tripwires.tripped.pop();
            }
            self.arrival = arrival;
        }
        // An instruction that runs past the end of a frame leaves that to be ended by the next run.
        let machine = self.machine();
        if machine.frame_t_state() >= machine.model().frame_t_states() && !self.is_replaying() {
            self.player.run_frame(&mut self.camera).map_err(problem)?;
            is_frame_over = true;
        }
        self.has_fresh_frame = is_frame_over;
        if is_frame_over {
            self.end_frame()?;
        }
        Ok(is_frame_over)
    }

    fn run_observed(&mut self, until: Until, tripwires: &mut Tripwires) -> Result<Stop> {
        loop {
            let before = Moment::of(self.machine());
            // Nothing can end a HALT before the next frame.
            let is_idle = before.registers.halted && !self.may_interrupt() && !self.is_replaying();
            let stride = if is_idle { until } else { Until::Step };
            let stop = tripwires.run(&mut self.player, stride, &mut self.camera);
            if let Some(step) = before.step_to(self.player.machine(), &tripwires.tripped) {
                self.observers
                    .iter_mut()
                    .try_for_each(|it| it.on_step(&step))?;
            }
            let is_there = match until {
                Until::TStates(t_states) => self.machine().t_states() >= t_states,
                _ => until == Until::Step,
            };
            if is_there || !matches!(stop, Ok(Stop::Reached)) {
                return stop.map_err(problem);
            }
        }
    }

    fn end_frame(&mut self) -> Result<()> {
        self.frames += 1;
        let outcome = self.observers.iter_mut().try_for_each(|observer| {
            let picture = self.camera.picture();
            observer.on_frame(&picture, self.camera.sound())
        });
        self.camera.sound().clear();
        outcome
    }

    /// Whether this is the start of a frame, when the ULA asks for an interrupt.
    pub fn may_interrupt(&self) -> bool {
        self.machine().frame_t_state() < INTERRUPT_END
    }

    fn is_replaying(&self) -> bool {
        self.player.session().is_replaying()
    }
}

impl IntoLua for Handle {
    fn into_lua(self, _: &Lua) -> Result<Value> {
        Ok(Value::UserData(self.0))
    }
}

/// A [`Subject`] that Lua owns. Nothing borrowed from it may be held while a script's function runs.
#[derive(Clone)]
pub struct Handle(AnyUserData);

impl Handle {
    pub fn new(lua: &Lua, subject: Subject) -> Result<Self> {
        interpreter::count_memory(lua, size_of::<Machine>() + picture::WIDTH * picture::HEIGHT)?;
        lua.create_userdata(subject).map(Self)
    }

    pub fn of(given: &Given) -> Result<Self> {
        match given.value.as_userdata().filter(|it| it.is::<Subject>()) {
            Some(userdata) => Ok(Self(userdata.clone())),
            None => given.refuse("a machine"),
        }
    }

    pub fn get(&self) -> Result<UserDataRefMut<Subject>> {
        self.0.borrow_mut()
    }

    pub fn symbols(&self) -> Result<Rc<Symbols>> {
        Ok(Rc::clone(&self.get()?.symbols))
    }

    /// The callbacks' functions. They refer to their machine, so they are kept where Lua's collector
    /// can see the cycle.
    pub fn functions(&self, lua: &Lua) -> Result<Table> {
        if let Some(table) = self.0.user_value()? {
            return Ok(table);
        }
        let table = lua.create_table()?;
        self.0.set_user_value(&table)?;
        Ok(table)
    }
}
