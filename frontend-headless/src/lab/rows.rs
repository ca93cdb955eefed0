//! The lists of rows that the lab's calls return. Each knows its columns, and prints as a table.

use super::tables;
use mlua::{IntoLua, IntoLuaMulti, Lua, LuaString, Result, Table};

/// Where the metatables of a list and of its rows have the columns.
pub const COLUMNS_KEY: &str = "columns";

pub struct Rows<'a> {
    lua: &'a Lua,
    keys: Vec<LuaString>,
    list: Table,
    /// Fields of the list that are not rows.
    attached: Table,
    /// A row keeps its columns when a script moves it to another list.
    row_metatable: Table,
}

impl<'a> Rows<'a> {
    /// A column is `key` or `key:format`.
    pub fn new(lua: &'a Lua, columns: &[&str]) -> Result<Self> {
        let metatable = |to_list: fn(&Lua, Table) -> Result<Table>| {
            let to_string = move |lua: &Lua, it| tables::printed_whole(lua, to_list(lua, it)?);
            let metatable = lua.create_table_from([(COLUMNS_KEY, columns)])?;
            metatable
                .set("__tostring", lua.create_function(to_string)?)
                .map(|()| metatable)
        };
        let (list, attached) = (lua.create_table()?, lua.create_table()?);
        let list_metatable = metatable(|_, list| Ok(list))?;
        list_metatable.set("__index", &attached)?;
        list.set_metatable(Some(list_metatable))?;
        let key = |column: &&str| lua.create_string(column.split(':').next().unwrap_or(column));
        Ok(Self {
            lua,
            keys: columns.iter().map(key).collect::<Result<_>>()?,
            list,
            attached,
            row_metatable: metatable(|lua, row| lua.create_sequence_from([row]))?,
        })
    }

    /// The values are in the order of the columns.
    pub fn add(&self, values: impl IntoLuaMulti) -> Result<()> {
        let pairs = self.keys.iter().zip(self.lua.pack_multi(values)?);
        let row = self.lua.create_table_from(pairs)?;
        row.set_metatable(Some(self.row_metatable.clone()))?;
        self.list.raw_push(row)
    }

    pub fn attach(&self, key: &str, value: impl IntoLua) -> Result<()> {
        self.attached.set(key, value)
    }

    pub fn finish(self) -> Table {
        self.list
    }
}
