//! A machine as a script holds it.

use super::{arguments::Argument, capture::Capture, errors::problem, interpreter, location};
use crate::{Camera, Picture, last_block};
use mlua::{AnyUserData, IntoLua, Lua, Result, Table, UserDataRefMut, Value};
use std::{path::PathBuf, sync::Arc};
use zedex_core::{
    Machine,
    picture::{self, Area},
    session::Session,
};
use zedex_debug::{Edit, Location, Monitor, Progress, Run, Stride, Symbols};
use zedex_tools::Player;

pub struct Target {
    player: Player,
    pub monitor: Monitor,
    /// The files that its symbols came from, near which its sources are.
    pub symbol_files: Vec<PathBuf>,
    camera: Camera,
    /// A frame has just ended, and its picture is not out of date.
    pub has_fresh_frame: bool,
    pub captures: Vec<Capture>,
}

impl Target {
    pub fn new(mut player: Player, monitor: Monitor) -> Self {
        player.machine_mut().redraw();
        Self {
            player,
            monitor,
            symbol_files: Vec::new(),
            camera: Camera::new(Area::FULL),
            has_fresh_frame: false,
            captures: Vec::new(),
        }
    }

    /// Call before anything else, so that a script finds the whole program in memory.
    pub fn load_last_block(&mut self) -> Result<()> {
        last_block::load(&mut self.player, &mut self.camera).map_err(problem)
    }

    /// A copy on which nothing is watching.
    pub fn twin(&self) -> Self {
        let mut player = self.player.clone();
        player.discard_saves();
        Self {
            player,
            monitor: self.monitor.twin(),
            symbol_files: self.symbol_files.clone(),
            camera: self.camera.clone(),
            has_fresh_frame: self.has_fresh_frame,
            captures: Vec::new(),
        }
    }

    pub fn player(&self) -> &Player {
        &self.player
    }

    pub fn machine(&self) -> &Machine {
        self.player.machine()
    }

    pub fn symbols(&self) -> &Symbols {
        &self.monitor.symbols
    }

    /// For a change that no [`edit`](Self::edit) makes. It costs a checkpoint for stepping back.
    pub fn session_mut(&mut self) -> &mut Session {
        self.monitor.note_change();
        self.player.session_mut()
    }

    /// The same.
    pub fn machine_mut(&mut self) -> &mut Machine {
        self.session_mut().machine_mut()
    }

    /// For the engine's own calls, which keep the two in step.
    pub fn monitor_and_session(&mut self) -> (&mut Monitor, &mut Session) {
        (&mut self.monitor, self.player.session_mut())
    }

    pub fn edit(&mut self, edit: Edit) -> Result<()> {
        (self.monitor.edit(self.player.session_mut(), edit)).map_err(problem)
    }

    /// The frame that has just ended, with all its border.
    pub fn last_frame(&mut self) -> Picture {
        self.camera.picture()
    }

    pub fn location(&self, given: &Argument) -> Result<Location> {
        location::location(given, self.machine(), self.symbols())
    }

    pub fn write(&mut self, location: Location, bytes: Vec<u8>) -> Result<()> {
        self.has_fresh_frame &= !location.reaches_screen(self.machine(), bytes.len());
        self.edit(Edit::Bytes(location, bytes))
    }

    /// Takes a run a little further, and hands any frame that ends to the captures.
    pub fn advance(&mut self, run: &mut Run) -> Result<Stride> {
        let stride = run.advance(
            &mut self.monitor,
            self.player.session_mut(),
            &mut self.camera,
        );
        self.player.flush().map_err(problem)?;
        let stride = stride.map_err(problem)?;
        self.has_fresh_frame = stride.progress == Progress::FrameEnd;
        if self.has_fresh_frame {
            let outcome = self.captures.iter_mut().try_for_each(|capture| {
                let picture = self.camera.picture();
                capture.on_frame(&picture, self.camera.sound())
            });
            self.camera.sound().clear();
            outcome?;
        }
        Ok(stride)
    }
}

impl IntoLua for Handle {
    fn into_lua(self, _: &Lua) -> Result<Value> {
        Ok(Value::UserData(self.0))
    }
}

/// A [`Target`] that Lua owns. Nothing borrowed from it may be held while a script's function runs.
#[derive(Clone)]
pub struct Handle(AnyUserData);

impl Handle {
    pub fn new(lua: &Lua, target: Target) -> Result<Self> {
        interpreter::count_memory(lua, size_of::<Machine>() + picture::WIDTH * picture::HEIGHT)?;
        lua.create_userdata(target).map(Self)
    }

    pub fn of(given: &Argument) -> Result<Self> {
        match given.value.as_userdata().filter(|it| it.is::<Target>()) {
            Some(userdata) => Ok(Self(userdata.clone())),
            None => given.refuse("a machine"),
        }
    }

    pub fn get(&self) -> Result<UserDataRefMut<Target>> {
        self.0.borrow_mut()
    }

    pub fn symbols(&self) -> Result<Arc<Symbols>> {
        Ok(Arc::clone(&self.get()?.monitor.symbols))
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
