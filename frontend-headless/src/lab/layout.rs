//! A record's layout as a script gives it, and its fields as Lua's values.

use super::{
    arguments::{Argument, describe},
    errors::{fail, problem},
    registers,
};
use mlua::{Lua, Result, Value};
use zedex_debug::{
    ADDRESSES, Symbols, bcd,
    layout::{self, Content, Encoding, Field},
};

pub struct Layout {
    pub fields: Vec<Field>,
    pub size: usize,
    /// The number of the first record.
    pub first: i64,
}

impl Layout {
    pub fn new(given: &Argument) -> Result<Self> {
        let table = given.table()?;
        table.for_each(|key: Value, _: Value| match key.as_string() {
            Some(name) if name != "size" && name != "first" => fail(format!(
                "unknown option {}; a layout is a list of fields, with `size` and `first`",
                describe(&key)
            )),
            _ => Ok(()),
        })?;
        let texts = table
            .sequence_values()
            .map(|it| Argument::new("each field", it?).text());
        let fields = layout::fields(&texts.collect::<Result<Vec<_>>>()?).map_err(problem)?;
        let Some(used) = fields.iter().map(Field::end).max() else {
            return fail("a layout needs a field, as in { \"room\", \"x:word\" }");
        };
        let option = |name| table.raw_get(name).map(|value| Argument::new(name, value));
        Ok(Self {
            size: option("size")?.integer_or(used, used..=ADDRESSES)?,
            first: option("first")?.integer_or(1, 0..=0xFFFF)?,
            fields,
        })
    }

    pub fn names(&self) -> Vec<&str> {
        self.fields.iter().map(|field| &*field.name).collect()
    }

    pub fn field(&self, key: &Value) -> Result<&Field> {
        let is_named = |field: &&Field| key.as_string().is_some_and(|key| *key == field.name);
        self.fields.iter().find(is_named).ok_or_else(|| {
            let (key, names) = (describe(key), self.names().join(", "));
            problem(format!("unknown field {key}; there are {names}"))
        })
    }
}

pub fn decode(lua: &Lua, field: &Field, bytes: Vec<u8>) -> Result<Value> {
    match field.decode(bytes).map_err(problem)? {
        Content::Number(number) => lua.pack(number),
        Content::Bytes(bytes) => lua.pack(bytes),
        Content::Text(text) => lua.pack(text),
    }
}

pub fn encode(field: &Field, given: &Argument, symbols: &Symbols) -> Result<Vec<u8>> {
    let (name, length) = (&field.name, field.length);
    match field.encoding {
        Encoding::Integer { .. } if length == 1 => Ok(vec![given.byte()?]),
        Encoding::Integer { .. } => Ok(registers::word(given, symbols)?.to_le_bytes().into()),
        Encoding::Bytes => match given.bytes()? {
            bytes if bytes.len() == length => Ok(bytes),
            bytes => fail(format!("{name} has {length} bytes, not {}", bytes.len())),
        },
        Encoding::Text => field.encode_text(&given.text()?).map_or_else(
            || given.refuse(format_args!("up to {length} of the Spectrum's characters")),
            Ok,
        ),
        Encoding::Bcd { is_little_endian } => encode_bcd(given, length, is_little_endian),
    }
}

pub fn encode_bcd(given: &Argument, length: usize, is_little_endian: bool) -> Result<Vec<u8>> {
    let value = given.integer(0..=bcd::highest(length))?;
    Ok(bcd::encode(value, length, is_little_endian))
}
