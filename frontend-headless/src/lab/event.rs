//! What ends a run or sets off a callback.

use mlua::{IntoLua, Lua, Result, Table, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Pc,
    Read,
    Write,
    PortIn,
    PortOut,
    Text,
    When,
    Frames,
    TStates,
    Steps,
}

impl Kind {
    /// The option that asks for it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pc => "pc",
            Self::Read => "read",
            Self::Write => "write",
            Self::PortIn => "port_in",
            Self::PortOut => "port_out",
            Self::Text => "text",
            Self::When => "when",
            Self::Frames => "frames",
            Self::TStates => "t_states",
            Self::Steps => "steps",
        }
    }

    /// Whether it is only time passing, which is sure to happen.
    pub fn is_length(self) -> bool {
        matches!(self, Self::Frames | Self::TStates | Self::Steps)
    }

    pub fn is_port(self) -> bool {
        matches!(self, Self::PortIn | Self::PortOut)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Event {
    pub kind: Kind,
    /// The instruction that made the access, or else the next one.
    pub pc: u16,
    /// The address or port, and the byte.
    pub access: Option<(u16, u8)>,
}

impl Event {
    pub fn at(kind: Kind, pc: u16) -> Self {
        let access = None;
        Self { kind, pc, access }
    }

    pub fn address(&self) -> u16 {
        self.access.map_or(self.pc, |(address, _)| address)
    }
}

impl IntoLua for Event {
    fn into_lua(self, lua: &Lua) -> Result<Value> {
        let table = lua.create_table_with_capacity(0, 4)?;
        table.raw_set("kind", self.kind.name())?;
        table.raw_set("pc", self.pc)?;
        if let Some((address, value)) = self.access {
            let place = if self.kind.is_port() {
                "port"
            } else {
                "address"
            };
            table.raw_set(place, address)?;
            table.raw_set("value", value)?;
        }
        table.set_metatable(Some(metatable(lua)?))?;
        Ok(Value::Table(table))
    }
}

/// Makes an event `print` as its fields. It is made once, as a callback may see millions.
fn metatable(lua: &Lua) -> Result<Table> {
    const KEY: &str = "event";
    if let Some(metatable) = lua.named_registry_value(KEY)? {
        return Ok(metatable);
    }
    let to_string = lua.create_function(|_, event: Table| {
        let mut text: String = event.get("kind")?;
        for field in ["pc", "address", "port"] {
            if let Some(number) = event.get::<Option<u16>>(field)? {
                text += &format!(" {field}=0x{number:04X}");
            }
        }
        if let Some(value) = event.get::<Option<u8>>("value")? {
            text += &format!(" value={value}");
        }
        Ok(text)
    })?;
    let metatable = lua.create_table_from([("__tostring", to_string)])?;
    lua.set_named_registry_value(KEY, &metatable)?;
    Ok(metatable)
}
