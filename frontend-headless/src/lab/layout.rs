//! The fields of a record, written as `name`, `name:type` or `name:type@offset`.

use super::{
    arguments::{Given, describe},
    bcd,
    errors::fail,
    location::ADDRESSES,
    registers,
    symbols::Symbols,
};
use mlua::{Lua, Result, Value};
use zedex_core::charset;

const TYPES: &str = "byte, signed, word, signed_word, bytesN, textN, bcdN and little_bcdN";

#[derive(Clone, Copy)]
enum Type {
    Byte,
    Signed,
    Word,
    SignedWord,
    Bytes,
    Text,
    Bcd { is_little_endian: bool },
}

pub struct Field {
    pub name: String,
    pub offset: usize,
    pub length: usize,
    kind: Type,
}

pub struct Layout {
    pub fields: Vec<Field>,
    pub size: usize,
    /// The number of the first record.
    pub first: i64,
}

impl Layout {
    pub fn new(given: &Given) -> Result<Self> {
        let (table, mut fields, mut next) = (given.table()?, Vec::<Field>::new(), 0);
        table.for_each(|key: Value, _: Value| match key.as_string() {
            Some(name) if name != "size" && name != "first" => fail(format!(
                "unknown option {}; a layout is a list of fields, with `size` and `first`",
                describe(&key)
            )),
            _ => Ok(()),
        })?;
        for text in table.sequence_values() {
            let field = Field::parse(&Given::new("each field", text?).text()?, next)?;
            if fields.iter().any(|other| other.name == field.name) {
                return fail(format!("there are two fields named \"{}\"", field.name));
            }
            next = field.offset + field.length;
            fields.push(field);
        }
        let Some(used) = fields.iter().map(|it| it.offset + it.length).max() else {
            return fail("a layout needs a field, as in { \"room\", \"x:word\" }");
        };
        let option = |name| table.raw_get(name).map(|value| Given::new(name, value));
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
        self.fields.iter().find(is_named).map_or_else(
            || {
                fail(format!(
                    "unknown field {}; there are {}",
                    describe(key),
                    self.names().join(", ")
                ))
            },
            Ok,
        )
    }
}

impl Field {
    /// With no offset of its own it is at `next`.
    fn parse(text: &str, next: usize) -> Result<Self> {
        let (rest, offset) = text
            .split_once('@')
            .map_or((text, None), |(a, b)| (a, Some(b)));
        let (name, kind) = rest.split_once(':').unwrap_or((rest, "byte"));
        let (name, kind) = (name.trim(), kind.trim());
        let refuse = |cause: &str| fail(format!("the field \"{text}\" {cause}"));
        let offset = match offset.map(|it| Symbols::default().evaluate(it).map(u16::try_from)) {
            None => next,
            Some(Ok(Ok(offset))) => offset.into(),
            Some(_) => return refuse("must have an offset from 0 to 65535 after its @"),
        };
        let stem = kind.trim_end_matches(|c: char| c.is_ascii_digit());
        let (kind, length) = match (stem, kind[stem.len()..].parse().ok()) {
            _ if name.is_empty() => return refuse("has no name"),
            ("byte", None) => (Type::Byte, 1),
            ("signed", None) => (Type::Signed, 1),
            ("word", None) => (Type::Word, 2),
            ("signed_word", None) => (Type::SignedWord, 2),
            ("bytes", Some(length @ 1..=ADDRESSES)) => (Type::Bytes, length),
            ("text", Some(length @ 1..ADDRESSES)) => (Type::Text, length),
            ("bcd" | "little_bcd", Some(length @ 1..=bcd::MAX_LEN)) => (
                Type::Bcd {
                    is_little_endian: stem != "bcd",
                },
                length,
            ),
            _ => return refuse(&format!("has an unknown type; there are {TYPES}")),
        };
        Ok(Self {
            name: name.into(),
            offset,
            length,
            kind,
        })
    }

    pub fn decode(&self, lua: &Lua, bytes: &[u8]) -> Result<Value> {
        match self.kind {
            Type::Byte => lua.pack(bytes[0]),
            Type::Signed => lua.pack(bytes[0] as i8),
            Type::Word => lua.pack(u16::from_le_bytes([bytes[0], bytes[1]])),
            Type::SignedWord => lua.pack(i16::from_le_bytes([bytes[0], bytes[1]])),
            Type::Bytes => lua.pack(bytes),
            Type::Text => {
                // Text ends at a zero, and games often mark its last letter with bit 7.
                let codes = bytes.iter().take_while(|&&code| code != 0);
                let text = codes.map(|code| charset::to_char(code & 0x7F).unwrap_or('?'));
                lua.pack(text.collect::<String>().trim_end())
            }
            Type::Bcd { is_little_endian } => lua.pack(bcd::decode(bytes, is_little_endian)?),
        }
    }

    pub fn encode(&self, given: &Given, symbols: &Symbols) -> Result<Vec<u8>> {
        let length = self.length;
        match self.kind {
            Type::Byte | Type::Signed => Ok(vec![given.byte()?]),
            Type::Word | Type::SignedWord => {
                Ok(registers::word(given, symbols)?.to_le_bytes().into())
            }
            Type::Bytes => match given.bytes()? {
                bytes if bytes.len() == length => Ok(bytes),
                bytes => fail(format!(
                    "{} has {length} bytes, not {}",
                    self.name,
                    bytes.len()
                )),
            },
            Type::Text => {
                let padded = format!("{:length$}", given.text()?);
                match padded
                    .chars()
                    .map(charset::from_char)
                    .collect::<Option<Vec<_>>>()
                {
                    Some(codes) if codes.len() == length => Ok(codes),
                    _ => given.refuse(format_args!("up to {length} of the Spectrum's characters")),
                }
            }
            Type::Bcd { is_little_endian } => bcd::encode(given, length, is_little_endian),
        }
    }
}
