//! The Debug Adapter Protocol, on standard input and output.
//!
//! A host lends its [`Console`] to an [`Adapter`]: to [`serve`](Adapter::serve) the editor's requests,
//! and to [`advance`](Adapter::advance) the program at whatever pace the host likes.
//!
//! It serves Zedex's own programs, so its Rust names may change in any release.
#![doc(hidden)]

mod arguments;
mod breakpoints;
mod connection;
mod launch;
mod memory;
mod program;
mod running;
mod sources;
mod variables;

pub use sources::find_sources;

use arguments::{Arguments, Refusal, Reply};
use breakpoints::{Group, Requested};
use connection::{Connection, Request};
use program::Program;
use serde_json::{Value as Json, json};
use std::{
    path::PathBuf,
    time::{Duration, Instant},
};
use zedex_core::{Console, Machine};
use zedex_debug::debugger::Crash;
use zedex_tools::Setup;

/// The Z80 is the only thread.
const THREAD: u32 = 1;
/// Breakpoints are asked for once `launch` has brought the symbols. A client may instead wait to be
/// asked before it launches, and is kept waiting for this long.
const LAUNCH_WAIT: Duration = Duration::from_millis(300);

/// One editor's session.
pub struct Adapter {
    connection: Connection,
    /// What the command line gave, for whatever `launch` leaves out.
    usual_file: Option<PathBuf>,
    usual_setup: Setup,
    /// What the client numbers its first line and column.
    first_line: u32,
    first_column: u32,
    /// When the client is to be asked for its breakpoints.
    asks_at: Option<Instant>,
    is_configured: bool,
    program: Option<Program>,
    breakpoints: Vec<Requested>,
    breakpoints_made: u64,
    crashes: Vec<Crash>,
    has_ended: bool,
}

impl Adapter {
    /// Begins to read standard input. Nothing else may write to standard output from now on.
    pub fn new(usual_file: Option<PathBuf>, usual_setup: Setup) -> Self {
        Self {
            connection: Connection::open(),
            usual_file,
            usual_setup,
            first_line: 1,
            first_column: 1,
            asks_at: None,
            is_configured: false,
            program: None,
            breakpoints: Vec::new(),
            breakpoints_made: 0,
            crashes: Crash::ALL.into(),
            has_ended: false,
        }
    }

    /// Serves the editor until it leaves, with no picture or sound, and the program at full speed.
    pub fn serve_without_window(mut self) {
        let mut console = Console::new(Box::new(Machine::off()));
        console.set_takes_picture(false);
        console.set_takes_sound(false);
        while !self.has_ended() {
            if !self.is_moving() {
                self.connection.wait(self.asks_at);
            }
            self.serve(&mut console);
            self.advance(&mut console);
        }
    }

    /// Answers the requests that have come. `launch` puts a new session in the console.
    pub fn serve(&mut self, console: &mut Console) {
        while !self.has_ended
            && let Some(request) = self.connection.take_request()
        {
            let reply = self.answer(&request, console);
            self.connection.respond(&request, reply);
            // A step is often over at once, and the next request may count on that.
            if self.is_moving() {
                break;
            }
        }
        if self.asks_at.take_if(|at| *at <= Instant::now()).is_some() {
            self.connection.event("initialized", json!({}));
        }
        self.connection.flush();
    }

    /// Whether the editor has left.
    pub fn has_ended(&self) -> bool {
        self.has_ended || self.connection.is_closed()
    }

    /// Tells the editor that the program is over, as when its window is closed.
    pub fn end(&mut self) {
        if self.program.take().is_some() {
            self.connection.event("terminated", json!({}));
            self.connection.flush();
        }
    }

    /// Whether [`advance`](Self::advance) has anything to do.
    pub fn is_moving(&self) -> bool {
        (self.program.as_ref()).is_some_and(|it| it.debugger.is_moving())
    }

    /// Whether that is a search of the past, which need not keep to the Spectrum's pace.
    pub fn is_searching(&self) -> bool {
        (self.program.as_ref()).is_some_and(|it| it.debugger.is_searching())
    }

    /// Call when the host has changed the session in any way but by holding keys.
    pub fn note_change(&mut self) {
        if let Some(program) = &mut self.program {
            program.debugger.monitor().note_change();
        }
    }

    fn program(&mut self) -> Result<&mut Program, Refusal> {
        (self.program.as_mut()).ok_or_else(|| "no program has been launched".into())
    }

    fn answer(&mut self, request: &Request, console: &mut Console) -> Reply {
        let (command, arguments) = (&*request.command, request.arguments()?);
        let (session, first_line) = (console.session_mut(), self.first_line);
        match command {
            "initialize" => self.initialize(arguments),
            "launch" => self.launch(arguments, session),
            "restart" => self.restart(arguments, session),
            "attach" => Err("there is nothing to attach to; use \"request\": \"launch\"".into()),
            "configurationDone" => {
                self.is_configured = true;
                self.begin(session);
                Ok(json!({}))
            }
            "terminate" | "disconnect" => {
                (self.program, self.has_ended) = (None, command == "disconnect");
                self.connection.event("terminated", json!({}));
                Ok(json!({}))
            }
            "setBreakpoints" => {
                self.set_breakpoints(Group::of_source(arguments)?, arguments, session)
            }
            "setFunctionBreakpoints" => self.set_breakpoints(Group::Functions, arguments, session),
            "setInstructionBreakpoints" => {
                self.set_breakpoints(Group::Instructions, arguments, session)
            }
            "setDataBreakpoints" => self.set_breakpoints(Group::Data, arguments, session),
            "setExceptionBreakpoints" => self.set_crashes(arguments),
            "threads" => Ok(json!({ "threads": [{ "id": THREAD, "name": "Z80" }] })),
            "continue" | "next" | "stepIn" | "stepOut" | "stepBack" | "reverseContinue" => {
                self.program()?.resume(command, arguments, session)
            }
            "pause" => self.program()?.pause(),
            "exceptionInfo" => self.program()?.exception_info(),
            "stackTrace" => {
                let first = (first_line, self.first_column);
                self.program()?.stack_trace(arguments, first, session)
            }
            "scopes" => self.program()?.scopes(arguments, session),
            "variables" => self.program()?.variables(arguments, session),
            "evaluate" => self.program()?.evaluate(arguments, session),
            "setVariable" | "setExpression" => self.program()?.assign(arguments, session),
            "dataBreakpointInfo" => self.program()?.data_breakpoint_info(arguments, session),
            "readMemory" => self.program()?.read_memory(arguments, session.machine()),
            "writeMemory" => self.program()?.write_memory(arguments, session),
            "disassemble" => {
                (self.program()?).disassemble(arguments, first_line, session.machine())
            }
            _ => Err(format!("there is no request \"{command}\"").into()),
        }
    }

    fn initialize(&mut self, arguments: Arguments) -> Reply {
        if arguments.text("pathFormat")?.is_some_and(|it| it != "path") {
            return Err("only a pathFormat of \"path\" is supported".into());
        }
        self.first_line = arguments.flag("linesStartAt1")?.unwrap_or(true).into();
        self.first_column = arguments.flag("columnsStartAt1")?.unwrap_or(true).into();
        self.asks_at = Some(Instant::now() + LAUNCH_WAIT);
        Ok(json!({
            "supportsConfigurationDoneRequest": true,
            "supportsFunctionBreakpoints": true,
            "supportsInstructionBreakpoints": true,
            "supportsDataBreakpoints": true,
            "supportsDataBreakpointBytes": true,
            "supportsConditionalBreakpoints": true,
            "supportsHitConditionalBreakpoints": true,
            "supportsLogPoints": true,
            "supportsStepBack": true,
            "supportsSteppingGranularity": true,
            "supportsDelayedStackTraceLoading": true,
            "supportsEvaluateForHovers": true,
            "supportsValueFormattingOptions": true,
            "supportsSetVariable": true,
            "supportsSetExpression": true,
            "supportsReadMemoryRequest": true,
            "supportsWriteMemoryRequest": true,
            "supportsDisassembleRequest": true,
            "supportsExceptionInfoRequest": true,
            "supportsRestartRequest": true,
            "supportsTerminateRequest": true,
            "exceptionBreakpointFilters": Json::from_iter(Crash::ALL.map(running::crash_filter)),
        }))
    }
}
