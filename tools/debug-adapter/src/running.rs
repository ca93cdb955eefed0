//! Setting the program going, and telling the client where and why it has stopped.

use crate::{
    Adapter, THREAD,
    arguments::{Arguments, Refusal, Reply},
    memory::reference,
    program::Program,
};
use serde_json::{Value as Json, json};
use zedex_core::{
    Console, Machine,
    session::{Notice, Session},
};
use zedex_debug::{
    Event, Frame, Kind, Location,
    debugger::{Crash, Motion, Output, Reason, Unit},
};

/// The ids from here on are of the rows that mark an interrupt, and stand for the frame that it came to.
pub const INTERRUPT_ROWS: usize = 100_000;

fn filter_name(crash: Crash) -> &'static str {
    match crash {
        Crash::Reset => "reset",
        Crash::Halt => "halt",
        Crash::Stack => "stack",
    }
}

pub fn crash_filter(crash: Crash) -> Json {
    let label = match crash {
        Crash::Reset => "Reset",
        Crash::Halt => "HALT with interrupts off",
        Crash::Stack => "Stack runs into ROM or code",
    };
    json!({ "filter": filter_name(crash), "label": label, "default": true })
}

impl Adapter {
    /// Runs the program for no more than a frame, if it is moving.
    pub fn advance(&mut self, console: &mut Console) {
        let (session, host) = console.session_and_host();
        let Some(program) = self.program.as_mut().filter(|it| it.debugger.is_moving()) else {
            return;
        };
        let reason = program.debugger.advance(session, host);
        for output in program.debugger.take_output() {
            match output {
                Output::Printed(text) => self.connection.output("stdout", &text),
                Output::Logged(line) | Output::Warning(line) => self.connection.log(line),
                Output::Saved(blocks) => (program.save_files)
                    .write_tape(&blocks, |loss| self.connection.log(loss))
                    .unwrap_or_else(|error| self.connection.log(error)),
            }
        }
        for notice in session.take_notices() {
            if !matches!(notice, Notice::Hint(_)) {
                self.connection.log(notice);
            }
        }
        let written = program
            .save_files
            .write(session, |loss| self.connection.log(loss));
        written.unwrap_or_else(|error| self.connection.log(error));
        if let Some(reason) = reason {
            self.report_stop(reason, session.machine());
        }
        self.connection.flush();
    }

    fn report_stop(&mut self, reason: Reason, machine: &Machine) {
        let Some(program) = &mut self.program else {
            return;
        };
        let mut body = json!({ "threadId": THREAD, "allThreadsStopped": true });
        body["reason"] = match reason {
            Reason::Entry => "entry",
            Reason::Step => "step",
            Reason::Pause => "pause",
            Reason::Breakpoint(ids, event) => {
                let hit = Vec::from_iter(self.breakpoints.iter().filter(|it| ids.contains(&it.id)));
                program.lines_hit = hit.iter().filter_map(|it| it.line).collect();
                body["hitBreakpointIds"] = ids.into();
                if let Some(text) = program.describe_access(event, machine) {
                    body["description"] = text.into();
                }
                hit.first().map_or("breakpoint", |it| it.group.reason())
            }
            Reason::Crash(crash, text) => {
                self.connection.log(&text);
                (body["description"], body["text"]) = (text.clone().into(), text.clone().into());
                program.crash = Some((crash, text));
                "exception"
            }
        }
        .into();
        self.connection.event("stopped", body);
    }

    pub(crate) fn set_crashes(&mut self, arguments: Arguments) -> Reply {
        let filters = arguments.needed("filters", Arguments::list)?;
        let is_wanted = |crash: &Crash| filters.iter().any(|it| it == filter_name(*crash));
        self.crashes = Crash::ALL.into_iter().filter(is_wanted).collect();
        if let Some(program) = self.program.as_mut().filter(|it| !it.ignores_breakpoints) {
            program.debugger.set_crashes(&self.crashes);
        }
        let is_known = |filter: &Json| Crash::ALL.iter().any(|it| filter == filter_name(*it));
        let reports = filters.iter().map(|it| json!({ "verified": is_known(it) }));
        Ok(json!({ "breakpoints": Json::from_iter(reports) }))
    }
}

impl Program {
    fn describe_access(&self, event: Event, machine: &Machine) -> Option<String> {
        let (address, value) = event.access?;
        let name = |address| (self.debugger.symbols()).describe(Location::seen(machine, address));
        let (verb, preposition) = match event.kind {
            Kind::Write => ("Write", "to"),
            _ => ("Read", "from"),
        };
        let (place, pc) = (name(address), name(event.pc));
        Some(format!("{verb} of {value} {preposition} {place}, at {pc}"))
    }

    fn check_stopped(&self) -> Result<(), Refusal> {
        match self.debugger.is_moving() {
            true => Err("notStopped".into()),
            false => Ok(()),
        }
    }

    pub fn resume(&mut self, command: &str, arguments: Arguments, session: &mut Session) -> Reply {
        let unit = match arguments.text("granularity")? {
            Some("instruction") => Unit::Instruction,
            _ => Unit::Line,
        };
        let motion = match command {
            "next" => Motion::Over(unit),
            "stepIn" => Motion::In(unit),
            "stepOut" => Motion::Out,
            "stepBack" => Motion::Back(unit),
            "reverseContinue" => Motion::Reverse,
            _ => Motion::Continue,
        };
        if motion != Motion::Continue {
            self.check_stopped()?;
        }
        (self.first_motion, self.frames, self.crash) = (None, None, None);
        (self.containers, self.lines_hit) = Default::default();
        self.debugger.resume(session, motion);
        Ok(json!({ "allThreadsContinued": true }))
    }

    pub fn pause(&mut self) -> Reply {
        self.debugger.pause();
        Ok(json!({}))
    }

    pub fn exception_info(&self) -> Reply {
        let (crash, text) = self.crash.as_ref().ok_or("the program has not crashed")?;
        Ok(
            json!({ "exceptionId": filter_name(*crash), "description": text, "breakMode": "always" }),
        )
    }

    /// The innermost first.
    pub fn frames(&mut self, session: &Session) -> Result<&[Frame], Refusal> {
        self.check_stopped()?;
        Ok(self
            .frames
            .get_or_insert_with(|| self.debugger.frames(session)))
    }

    pub fn stack_trace(
        &mut self,
        arguments: Arguments,
        (first_line, first_column): (u32, u32),
        session: &Session,
    ) -> Reply {
        let (frames, symbols) = (self.frames(session)?.to_vec(), self.debugger.symbols());
        let mut rows = Vec::new();
        for (id, frame) in (1..).zip(frames) {
            let mut row = json!({
                "id": id,
                "name": frame.name(symbols),
                "line": 0,
                "column": 0,
                "instructionPointerReference": reference(frame.location, session.machine()),
            });
            let line = self
                .lines_hit
                .first()
                .copied()
                .filter(|_| id == 1)
                .or(frame.line(symbols));
            match line.and_then(|it| self.source(it, first_line)) {
                Some(source) => {
                    (row["source"], row["line"]) = source;
                    row["column"] = first_column.into();
                }
                None => row["presentationHint"] = "subtle".into(),
            }
            rows.push(row);
            rows.extend(frame.is_interrupt.then(|| {
                let id = INTERRUPT_ROWS + id + 1;
                json!({ "id": id, "name": "(interrupt)", "line": 0, "column": 0, "presentationHint": "label" })
            }));
        }
        let (total, start) = (rows.len(), arguments.count("startFrame")?.unwrap_or(0));
        let levels = arguments
            .count("levels")?
            .filter(|it| *it > 0)
            .unwrap_or(total);
        let rows = Json::from_iter(rows.into_iter().skip(start).take(levels));
        Ok(json!({ "stackFrames": rows, "totalFrames": total }))
    }
}
