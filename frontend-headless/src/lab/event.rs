//! An event as a Lua table.

use mlua::{IntoLua, Lua, Result, Table, Value};
use zedex_debug::Event;

pub struct LuaEvent(pub Event);

impl IntoLua for LuaEvent {
    fn into_lua(self, lua: &Lua) -> Result<Value> {
        let Event { kind, pc, access } = self.0;
        let table = lua.create_table_with_capacity(0, 4)?;
        table.raw_set("kind", kind.name())?;
        table.raw_set("pc", pc)?;
        if let Some((address, value)) = access {
            let place = if kind.is_port() { "port" } else { "address" };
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
