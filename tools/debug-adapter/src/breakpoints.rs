//! The breakpoints that the client asks for, and where each comes to in the program.

use crate::{
    Adapter,
    arguments::{Arguments, Refusal, Reply},
    memory::{locate, parse_reference, reference},
    program::Program,
};
use serde_json::{Value as Json, json};
use std::{
    fs, mem,
    path::{Path, PathBuf},
};
use zedex_core::{Machine, session::Session};
use zedex_debug::{
    Kind, Location,
    debugger::Breakpoint,
    expression::{Expression, Template},
    symbols::SourceLine,
};

/// Those that one request replaces.
#[derive(Clone, PartialEq)]
pub enum Group {
    Source(PathBuf),
    Functions,
    Instructions,
    Data,
}

impl Group {
    pub fn of_source(arguments: Arguments) -> Result<Self, Refusal> {
        let path = arguments
            .object("source")?
            .needed("path", Arguments::text)?;
        Ok(Self::Source(path.into()))
    }

    /// The reason that a `stopped` event gives.
    pub fn reason(&self) -> &'static str {
        match self {
            Self::Source(_) => "breakpoint",
            Self::Functions => "function breakpoint",
            Self::Instructions => "instruction breakpoint",
            Self::Data => "data breakpoint",
        }
    }
}

pub struct Requested {
    pub id: u64,
    pub group: Group,
    /// As the client gave it.
    request: Json,
    /// What the client is told of it, and the line that it came to.
    report: Json,
    pub line: Option<SourceLine>,
}

impl Adapter {
    pub(crate) fn set_breakpoints(
        &mut self,
        group: Group,
        arguments: Arguments,
        session: &Session,
    ) -> Reply {
        let by_line = |lines: &[Json]| Vec::from_iter(lines.iter().map(|it| json!({ "line": it })));
        let requests = match (arguments.list("breakpoints")?, &group) {
            (Some(list), _) => list.to_vec(),
            (None, Group::Source(_)) => by_line(arguments.list("lines")?.unwrap_or_default()),
            (None, _) => return Err("\"breakpoints\" is missing".into()),
        };
        for request in &requests {
            let request = Arguments::of(request, "each breakpoint")?;
            match group {
                Group::Source(_) => _ = request.needed("line", Arguments::count)?,
                Group::Functions => _ = request.needed("name", Arguments::text)?,
                Group::Instructions => {
                    request.needed("instructionReference", Arguments::text)?;
                }
                Group::Data => _ = request.needed("dataId", Arguments::text)?,
            }
        }
        let all = mem::take(&mut self.breakpoints).into_iter();
        let (mut old, others): (Vec<_>, _) = all.partition(|it| it.group == group);
        self.breakpoints = others;
        let mut reports = Vec::new();
        for request in requests {
            // One that is as it was keeps its count of hits.
            let kept = old.iter().position(|it| it.request == request);
            let requested = kept.map(|it| old.swap_remove(it)).unwrap_or_else(|| {
                self.breakpoints_made += 1;
                let (id, group) = (self.breakpoints_made, group.clone());
                self.place(id, group, request, session.machine())
            });
            reports.push(requested.report.clone());
            self.breakpoints.push(requested);
        }
        if let Some(program) = &mut self.program {
            (old.iter()).for_each(|it| program.debugger.set_breakpoint(it.id, None));
        }
        Ok(json!({ "breakpoints": reports }))
    }

    /// Call when there is a new program.
    pub(crate) fn place_breakpoints_anew(&mut self, session: &Session) {
        for old in mem::take(&mut self.breakpoints) {
            let new = self.place(old.id, old.group, old.request, session.machine());
            (self.connection).event(
                "breakpoint",
                json!({ "reason": "changed", "breakpoint": new.report }),
            );
            self.breakpoints.push(new);
        }
    }

    fn place(&mut self, id: u64, group: Group, request: Json, machine: &Machine) -> Requested {
        let first_line = self.first_line;
        let (mut report, mut line) = (json!({ "id": id, "verified": false }), None);
        let placed = self.program().and_then(|program| {
            let (breakpoint, own_line) =
                program.breakpoint(&group, Arguments(&request), first_line)?;
            if let Some((Kind::Pc, span)) = breakpoint.places.first() {
                let first = span.locations().next().expect("a span is never empty");
                report["instructionReference"] = reference(first, machine).into();
                line =
                    own_line.or_else(|| program.debugger.symbols().line_at(first.or_seen(machine)));
            }
            if let Some(source) = line.and_then(|it| program.source(it, first_line)) {
                (report["source"], report["line"]) = source;
            }
            let breakpoint = Some(breakpoint).filter(|_| !program.ignores_breakpoints);
            program.debugger.set_breakpoint(id, breakpoint);
            Ok(())
        });
        report["verified"] = placed.is_ok().into();
        if let Err(Refusal(why)) = placed {
            report["message"] = why.into();
            report["reason"] = if self.program.is_some() {
                "failed"
            } else {
                "pending"
            }
            .into();
        }
        Requested {
            id,
            group,
            request,
            report,
            line,
        }
    }
}

impl Program {
    /// With its line, if it was asked for by one.
    fn breakpoint(
        &mut self,
        group: &Group,
        request: Arguments,
        first_line: u32,
    ) -> Result<(Breakpoint, Option<SourceLine>), Refusal> {
        let text = |name| Ok::<_, Refusal>(request.text(name)?.filter(|it| !it.trim().is_empty()));
        let mut breakpoint = Breakpoint {
            places: Vec::new(),
            condition: text("condition")?.map(Expression::parse).transpose()?,
            hit_count: text("hitCondition")?.map(str::parse).transpose()?,
            message: text("logMessage")?.map(Template::parse).transpose()?,
        };
        let (mut line, name) = (None, |key| request.needed(key, Arguments::text));
        let locations = match group {
            Group::Source(path) => {
                let number = request.needed("line", Arguments::count)? as u32;
                let code = self.code_of_line(path, number.saturating_add(1 - first_line))?;
                line = Some(code.0);
                code.1
            }
            Group::Functions => self.entries_of(name("name")?.trim())?,
            Group::Instructions => vec![locate(
                self.debugger.symbols(),
                request,
                "instructionReference",
            )?],
            Group::Data => {
                let id = name("dataId")?;
                let (start, length) = id.rsplit_once('/').unwrap_or((id, "1"));
                let span = parse_reference(self.debugger.symbols(), start)?.span(length.parse()?);
                let kinds: &[_] = match request.text("accessType")? {
                    None | Some("write") => &[Kind::Write],
                    Some("read") => &[Kind::Read],
                    Some("readWrite") => &[Kind::Read, Kind::Write],
                    Some(other) => {
                        return Err(format!("there is no access type \"{other}\"").into());
                    }
                };
                breakpoint
                    .places
                    .extend(kinds.iter().map(|&kind| (kind, span.clone())));
                Vec::new()
            }
        };
        (breakpoint.places).extend(locations.iter().map(|it| (Kind::Pc, it.span(1))));
        Ok((breakpoint, line))
    }

    fn code_of_line(
        &mut self,
        path: &Path,
        number: u32,
    ) -> Result<(SourceLine, Vec<Location>), Refusal> {
        // A path that leads to no file here stays as it is, since the editor may be on another machine.
        let whole = self.folder.join(path);
        let path = if whole.is_file() { &whole } else { path };
        let symbols = self.debugger.symbols();
        let alike = symbols.files_like(&path.to_string_lossy());
        let is_it = |file: &usize| {
            self.sources[*file].as_ref().is_none_or(|found| {
                let is_copy = || fs::read(found).ok() == fs::read(path).ok();
                same_file::is_same_file(found, path).unwrap_or(true) || is_copy()
            })
        };
        let Some(file) = alike.iter().copied().find(is_it) else {
            return Err(
                match alike.first().and_then(|it| self.sources[*it].as_ref()) {
                    Some(other) => format!(
                        "the program's file of this name is {}; if not, give \"sourceRoots\"",
                        other.display()
                    )
                    .into(),
                    None => "the symbols have no lines of this file".into(),
                },
            );
        };
        self.sources[file] = Some(path.into());
        let code = symbols.code_of_line(SourceLine { file, number });
        code.ok_or_else(|| "there is no code at this line, or soon after it".into())
    }

    /// A function of C is entered where its arguments are in their places. Anything else is an address.
    fn entries_of(&self, name: &str) -> Result<Vec<Location>, Refusal> {
        let symbols = self.debugger.symbols();
        let functions = symbols.functions().filter(|it| it.name == name);
        let bodies = Vec::from_iter(functions.map(|it| it.start.at(it.body)));
        if !bodies.is_empty() {
            return Ok(bodies);
        }
        Ok(vec![parse_reference(
            symbols,
            name.trim_start_matches('*'),
        )?])
    }
}
