//! Scopes, variables and expressions.

use crate::{
    arguments::{Arguments, Refusal, Reply},
    memory::{long_reference, reference},
    program::Program,
    running::INTERRUPT_ROWS,
};
use serde_json::{Value as Json, json};
use std::sync::Arc;
use zedex_core::{Keys, Machine, session::Session};
use zedex_debug::{
    Edit, Frame, Symbols,
    expression::{Child, Scope, Value},
};

const REGISTERS: &[&str] = &[
    "PC", "SP", "A", "F", "B", "C", "D", "E", "H", "L", "AF", "BC", "DE", "HL", "IX", "IY", "AF'",
    "BC'", "DE'", "HL'", "I", "R", "IM", "IFF1", "IFF2",
];
const FLAGS: &[&str] = &["sign", "zero", "half_carry", "parity", "subtract", "carry"];

/// Something that has variables in it, as seen from a frame: the one with this index, or else the innermost.
#[derive(Clone)]
pub struct Container(Option<usize>, Contents);

#[derive(Clone)]
enum Contents {
    Locals,
    Statics,
    Globals,
    Registers(&'static [&'static str]),
    /// A value, with an expression for it.
    Parts(String, Value),
}

impl Contents {
    fn children(&self, scope: &Scope) -> Result<Vec<Child>, Refusal> {
        let register = |name: &&str| Some((String::from(*name), scope.register(name)?));
        let named = match self {
            Self::Locals => scope.locals(),
            Self::Statics => scope.statics(),
            Self::Globals => scope.globals(),
            Self::Registers(names) => names.iter().filter_map(register).collect(),
            Self::Parts(expression, value) => return Ok(value.children(scope, expression)?),
        };
        let to_child = |(name, value): (String, _)| Child {
            expression: name.clone(),
            name,
            value,
        };
        Ok(named.into_iter().map(to_child).collect())
    }
}

/// What a scope is made of, held apart from the program so that this can change.
struct View {
    symbols: Arc<Symbols>,
    index: Option<usize>,
    frame: Frame,
}

impl View {
    fn scope<'a>(&'a self, machine: &'a Machine) -> Scope<'a> {
        Scope::new(machine, &self.symbols, self.frame)
    }
}

impl Program {
    fn view(&mut self, index: Option<usize>, session: &Session) -> Result<View, Refusal> {
        let frame = match index {
            Some(index) => *self
                .frames(session)?
                .get(index)
                .ok_or("there is no such frame")?,
            None => Frame::innermost(session.machine()),
        };
        let symbols = Arc::clone(&self.debugger.monitor().symbols);
        Ok(View {
            symbols,
            index,
            frame,
        })
    }

    fn view_of_frame(&mut self, arguments: Arguments, session: &Session) -> Result<View, Refusal> {
        let id = arguments.count("frameId")?.filter(|id| *id > 0);
        self.view(id.map(|id| (id % INTERRUPT_ROWS).wrapping_sub(1)), session)
    }

    fn container(&mut self, id: usize, session: &Session) -> Result<(View, Contents), Refusal> {
        let container = self.containers.get(id.wrapping_sub(1)).cloned();
        let Container(index, contents) =
            container.ok_or("there are no such variables, or the program has moved on")?;
        Ok((self.view(index, session)?, contents))
    }

    fn add_container(&mut self, view: &View, contents: Contents) -> usize {
        self.containers.push(Container(view.index, contents));
        self.containers.len()
    }

    /// What a request means: a `name` among some variables, or else the expression under `key`.
    fn find(
        &mut self,
        arguments: Arguments,
        key: &str,
        session: &Session,
    ) -> Result<(View, Child), Refusal> {
        let Some(id) = arguments.count("variablesReference")?.filter(|id| *id > 0) else {
            let (view, text) = (
                self.view_of_frame(arguments, session)?,
                arguments.needed(key, Arguments::text)?,
            );
            let value = view.scope(session.machine()).evaluate_text(text)?;
            let (name, expression) = (text.into(), text.into());
            return Ok((
                view,
                Child {
                    name,
                    expression,
                    value,
                },
            ));
        };
        let ((view, contents), name) = (
            self.container(id, session)?,
            arguments.needed("name", Arguments::text)?,
        );
        let children = contents.children(&view.scope(session.machine()))?;
        let child = children.into_iter().find(|it| it.name == name);
        Ok((
            view,
            child.ok_or_else(|| format!("there is no \"{name}\" here"))?,
        ))
    }

    /// The fields that a variable and a result share, with the text under `key`.
    fn describe(
        &mut self,
        view: &View,
        child: Child,
        key: &str,
        is_hex: bool,
        machine: &Machine,
    ) -> Json {
        let (scope, value) = (view.scope(machine), child.value);
        let mut text = value.show(&scope, is_hex);
        if value.is_in_registers() {
            // sdcc does not say for how long the variable stays there.
            text += " (in a register, may be stale)";
        }
        let mut fields =
            json!({ key: text, "type": value.kind.to_string(), "variablesReference": 0 });
        if let Some(location) = value.memory(&scope) {
            fields["memoryReference"] = reference(location, machine).into();
        }
        if let Some(count) = value.element_count() {
            fields["indexedVariables"] = count.into();
        }
        if value.has_children(&scope) {
            fields["variablesReference"] = self
                .add_container(view, Contents::Parts(child.expression, value))
                .into();
        }
        fields
    }

    pub fn scopes(&mut self, arguments: Arguments, session: &Session) -> Reply {
        arguments.needed("frameId", Arguments::count)?;
        let (view, mut scopes) = (self.view_of_frame(arguments, session)?, Vec::new());
        for (name, contents, hint) in [
            ("Locals", Contents::Locals, Some("locals")),
            ("Statics", Contents::Statics, None),
            ("Globals", Contents::Globals, None),
            (
                "Registers",
                Contents::Registers(REGISTERS),
                Some("registers"),
            ),
            ("Flags", Contents::Registers(FLAGS), Some("registers")),
        ] {
            if !contents
                .children(&view.scope(session.machine()))?
                .is_empty()
            {
                let id = self.add_container(&view, contents);
                let mut scope =
                    json!({ "name": name, "variablesReference": id, "expensive": false });
                hint.into_iter()
                    .for_each(|it| scope["presentationHint"] = it.into());
                scopes.push(scope);
            }
        }
        Ok(json!({ "scopes": scopes }))
    }

    pub fn variables(&mut self, arguments: Arguments, session: &Session) -> Reply {
        let (machine, is_hex) = (session.machine(), arguments.is_hex()?);
        let (view, contents) = self.container(
            arguments.needed("variablesReference", Arguments::count)?,
            session,
        )?;
        let is_array =
            matches!(&contents, Contents::Parts(_, value) if value.element_count().is_some());
        let is_wanted = arguments
            .text("filter")?
            .is_none_or(|it| (it == "indexed") == is_array);
        let children = contents
            .children(&view.scope(machine))?
            .into_iter()
            .filter(|_| is_wanted);
        let count = arguments
            .count("count")?
            .filter(|it| *it > 0)
            .unwrap_or(usize::MAX);
        let mut variables = Vec::new();
        for child in children
            .skip(arguments.count("start")?.unwrap_or(0))
            .take(count)
        {
            let (name, expression) = (child.name.clone(), child.expression.clone());
            let mut variable = self.describe(&view, child, "value", is_hex, machine);
            (variable["name"], variable["evaluateName"]) = (name.into(), expression.into());
            variables.push(variable);
        }
        Ok(json!({ "variables": variables }))
    }

    pub fn evaluate(&mut self, arguments: Arguments, session: &mut Session) -> Reply {
        let text = arguments.needed("expression", Arguments::text)?;
        if let Some(command) = text.trim().strip_prefix('.') {
            return Ok(
                json!({ "result": self.command(command, session)?, "variablesReference": 0 }),
            );
        }
        let (view, child) = self.find(arguments, "expression", session)?;
        Ok(self.describe(
            &view,
            child,
            "result",
            arguments.is_hex()?,
            session.machine(),
        ))
    }

    /// With no window, these stand in for its keyboard and its picture.
    fn command(&mut self, command: &str, session: &mut Session) -> Result<String, Refusal> {
        let keys = match command.split_once(' ').unwrap_or((command, "")) {
            ("screen", "") => {
                return Ok(self.debugger.monitor().text(session.machine()).to_string());
            }
            ("hold", names) => session.machine().keys() | names.trim().parse::<Keys>()?,
            ("release", "") => Keys::NONE,
            _ => return Err("the commands are .screen, .hold KEYS and .release".into()),
        };
        self.debugger.edit(session, Edit::Keys(keys))?;
        Ok(String::new())
    }

    /// `setVariable` and `setExpression`.
    pub fn assign(&mut self, arguments: Arguments, session: &mut Session) -> Reply {
        let (view, child) = self.find(arguments, "expression", session)?;
        let scope = view.scope(session.machine());
        let text = arguments.needed("value", Arguments::text)?;
        let new = scope.evaluate_text(match text.trim() {
            "true" => "1",
            "false" => "0",
            other => other,
        })?;
        let edit = child.value.assignment(&scope, &new)?;
        self.debugger.edit(session, edit)?;
        (self.frames, self.lines_hit) = Default::default();
        Ok(self.describe(
            &view,
            child,
            "value",
            arguments.is_hex()?,
            session.machine(),
        ))
    }

    pub fn data_breakpoint_info(&mut self, arguments: Arguments, session: &Session) -> Reply {
        arguments.needed("name", Arguments::text)?;
        let bytes = arguments.number("bytes", 1..=zedex_debug::ADDRESSES)?;
        let found = self
            .find(arguments, "name", session)
            .and_then(|(view, child)| {
                Ok((
                    child.value.span(&view.scope(session.machine()))?,
                    child.expression,
                ))
            });
        Ok(match found {
            Ok((span, name)) => {
                let start = span.locations().next().expect("a span is never empty");
                json!({
                    "dataId": format!("{}/{}", long_reference(start), bytes.unwrap_or(span.addresses.len())),
                    "description": name,
                    "accessTypes": ["write", "read", "readWrite"],
                })
            }
            Err(Refusal(why)) => json!({ "dataId": null, "description": why }),
        })
    }
}
