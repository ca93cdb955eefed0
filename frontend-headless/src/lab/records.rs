//! Tables in a machine's memory, read and written by the names of their fields.

use super::{
    arguments::{Argument, describe},
    errors::{self, fail, problem},
    layout::{self, Layout},
    rows::Rows,
    tables,
    target::Handle,
};
use mlua::{
    AnyUserData, Function, Lua, MultiValue, Result, Table, UserData, UserDataMethods, Value,
};
use std::rc::Rc;
use zedex_debug::{Location, Span, layout::Field};

/// A table of records, or one of them. Its machine is its user value, where the collector sees it.
#[derive(Clone)]
struct Shape {
    layout: Rc<Layout>,
    start: Location,
    /// `None` for one record.
    count: Option<usize>,
}

pub struct Records {
    shape: Shape,
    m: Handle,
}

impl Records {
    pub fn new(m: &Handle, start: Location, layout: Layout, count: Option<usize>) -> Result<Self> {
        (start.check_room(layout.size * count.unwrap_or(1))).map_err(problem)?;
        let shape = Shape {
            layout: Rc::new(layout),
            start,
            count,
        };
        Ok(Self {
            shape,
            m: m.clone(),
        })
    }

    pub fn of(value: &Value) -> Result<Option<Self>> {
        let userdata = value.as_userdata().filter(|it| it.is::<Shape>());
        userdata.map(Self::in_userdata).transpose()
    }

    fn in_userdata(userdata: &AnyUserData) -> Result<Self> {
        Ok(Self {
            shape: userdata.borrow::<Shape>()?.clone(),
            m: Handle::of(&Argument::new("machine", userdata.user_value()?))?,
        })
    }

    pub fn into_value(self, lua: &Lua) -> Result<Value> {
        let userdata = lua.create_userdata(self.shape)?;
        userdata.set_user_value(self.m)?;
        Ok(Value::UserData(userdata))
    }

    /// Where it starts, or where one of its fields does.
    pub fn location(&self, field: &Value) -> Result<Location> {
        let field = (!field.is_nil()).then(|| self.shape.layout.field(field));
        Ok((self.shape.start).plus(field.transpose()?.map_or(0, |field| field.offset)))
    }

    /// All its bytes.
    pub fn span(&self) -> Span {
        let Shape {
            layout,
            start,
            count,
        } = &self.shape;
        start.span(layout.size * count.unwrap_or(1))
    }

    fn nth(&self, place: usize) -> Self {
        let start = self.shape.start.plus(place * self.shape.layout.size);
        let shape = Shape {
            start,
            count: None,
            ..self.shape.clone()
        };
        Self {
            shape,
            m: self.m.clone(),
        }
    }

    fn read(&self, lua: &Lua, field: &Field) -> Result<Value> {
        let location = self.shape.start.plus(field.offset);
        let bytes = location.read(self.m.get()?.machine(), field.length);
        layout::decode(lua, field, bytes.map_err(problem)?)
    }

    /// The record with this number, or none for the one after the last, at which `ipairs` ends.
    fn numbered(&self, key: &Value, count: usize) -> Result<Option<Self>> {
        let first = self.shape.layout.first;
        let number = Argument::new("index", key.clone()).whole_number();
        match number.and_then(|number| usize::try_from(number.checked_sub(first)?).ok()) {
            Some(place) if place <= count => Ok((place < count).then(|| self.nth(place))),
            _ => self.refuse(key, count),
        }
    }

    fn refuse<T>(&self, key: &Value, count: usize) -> Result<T> {
        let (key, first) = (describe(key), self.shape.layout.first);
        let last = first + count as i64 - 1;
        fail(format!(
            "there is no record {key}; they are numbered {first} to {last}"
        ))
    }

    fn get(&self, lua: &Lua, key: &Value) -> Result<Value> {
        match self.shape.count {
            None => self.read(lua, self.shape.layout.field(key)?),
            Some(count) => {
                (self.numbered(key, count)?).map_or(Ok(Value::Nil), |it| it.into_value(lua))
            }
        }
    }

    /// Sets a field of a record, or several fields of a record in a table.
    fn set(&self, lua: &Lua, key: &Value, value: Value) -> Result<()> {
        let Some(count) = self.shape.count else {
            let (field, mut target) = (self.shape.layout.field(key)?, self.m.get()?);
            let bytes =
                layout::encode(field, &Argument::new("the value", value), target.symbols())?;
            return target.write(self.shape.start.plus(field.offset), bytes);
        };
        let record = (self.numbered(key, count)?).map_or_else(|| self.refuse(key, count), Ok)?;
        let fields = Argument::new("a record", copy(lua, &value)?);
        (fields.table()?).for_each(|name, value| record.set(lua, &name, value))
    }

    fn values(&self, lua: &Lua) -> Result<MultiValue> {
        let fields = self.shape.layout.fields.iter();
        fields.map(|field| self.read(lua, field)).collect()
    }

    fn to_rows(&self, lua: &Lua) -> Result<Table> {
        let rows = Rows::new(lua, &self.shape.layout.names())?;
        for place in 0..self.shape.count.unwrap_or(1) {
            rows.add(self.nth(place).values(lua)?)?;
        }
        Ok(rows.finish())
    }

    /// For `pairs`: the records or the fields, in order.
    fn iterator(self, lua: &Lua) -> Result<Function> {
        let mut places = 0..self.shape.count.unwrap_or(self.shape.layout.fields.len());
        lua.create_function_mut(move |lua, ()| {
            let layout = &self.shape.layout;
            let key = match (places.next(), self.shape.count) {
                (None, _) => return Ok((Value::Nil, Value::Nil)),
                (Some(place), None) => lua.pack(&*layout.fields[place].name)?,
                (Some(place), Some(_)) => lua.pack(layout.first + place as i64)?,
            };
            self.get(lua, &key).map(|value| (key, value))
        })
    }
}

/// Records as they are now, in plain tables. Any other value stays as it is.
pub fn copy(lua: &Lua, value: &Value) -> Result<Value> {
    match Records::of(value)? {
        Some(records) if records.shape.count.is_some() => records.to_rows(lua).map(Value::Table),
        Some(record) => record.to_rows(lua)?.raw_get(1),
        None => Ok(value.clone()),
    }
}

impl UserData for Shape {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        type Body = fn(&Lua, Records, Value, Value) -> Result<Value>;
        let bodies: [(&str, Body); 5] = [
            ("__index", |lua, it, key, _| it.get(lua, &key)),
            ("__newindex", |lua, it, key, value| {
                it.set(lua, &key, value).map(|()| Value::Nil)
            }),
            ("__len", |lua, it, _, _| {
                lua.pack(it.shape.count.unwrap_or(1))
            }),
            ("__pairs", |lua, it, _, _| {
                it.iterator(lua).map(Value::Function)
            }),
            ("__tostring", |lua, it, _, _| {
                lua.pack(tables::printed_whole(lua, it.to_rows(lua)?)?)
            }),
        ];
        for (name, body) in bodies {
            methods.add_meta_function(name, move |lua, (userdata, key, value)| {
                let outcome = body(lua, Records::in_userdata(&userdata)?, key, value);
                outcome.map_err(|error| errors::locate(lua, "", error))
            });
        }
    }
}
