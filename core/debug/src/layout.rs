//! The fields of a record, written as `name`, `name:type` or `name:type@offset`.

use crate::{ADDRESSES, Result, Symbols, bcd, fail};
use zedex_core::charset;

const TYPES: &str = "byte, signed, word, signed_word, bytesN, textN, bcdN and little_bcdN";

/// How a field is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// One byte or two, the low one first.
    Integer {
        /// Whether its top bit is a sign.
        is_signed: bool,
    },
    /// As it is.
    Bytes,
    /// In the Spectrum's characters.
    Text,
    /// Two decimal digits in each byte.
    Bcd {
        /// Whether the low digits come first.
        is_little_endian: bool,
    },
}

/// What a field holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    /// A number.
    Number(i64),
    /// Bytes.
    Bytes(Vec<u8>),
    /// Text.
    Text(String),
}

/// Part of a record.
#[derive(Clone, Debug)]
pub struct Field {
    /// What it is called.
    pub name: String,
    /// Where it is in the record.
    pub offset: usize,
    /// Its bytes.
    pub length: usize,
    /// How it is stored.
    pub encoding: Encoding,
}

/// The fields that `texts` describe. Each follows the last, unless it has an offset.
pub fn fields(texts: &[String]) -> Result<Vec<Field>> {
    let mut fields = Vec::<Field>::new();
    for text in texts {
        let field = Field::parse(text, fields.last().map_or(0, Field::end))?;
        if fields.iter().any(|other| other.name == field.name) {
            return fail(format!("there are two fields named \"{}\"", field.name));
        }
        fields.push(field);
    }
    Ok(fields)
}

impl Field {
    fn parse(text: &str, next: usize) -> Result<Self> {
        let (rest, offset) = text
            .split_once('@')
            .map_or((text, None), |(a, b)| (a, Some(b)));
        let (name, kind) = rest.split_once(':').unwrap_or((rest, "byte"));
        let (name, kind) = (name.trim(), kind.trim());
        let refuse = |cause: &str| fail(format!("the field \"{text}\" {cause}"));
        let sum = |text| u16::try_from(Symbols::default().evaluate(text).ok()?.number).ok();
        let offset = match offset.map(sum) {
            None => next,
            Some(Some(offset)) => offset.into(),
            Some(None) => return refuse("must have an offset from 0 to 65535 after its @"),
        };
        let stem = kind.trim_end_matches(|c: char| c.is_ascii_digit());
        let (is_signed, is_little_endian) = (stem.starts_with("signed"), stem != "bcd");
        let (encoding, length) = match (stem, kind[stem.len()..].parse().ok()) {
            _ if name.is_empty() => return refuse("has no name"),
            ("byte" | "signed", None) => (Encoding::Integer { is_signed }, 1),
            ("word" | "signed_word", None) => (Encoding::Integer { is_signed }, 2),
            ("bytes", Some(length @ 1..=ADDRESSES)) => (Encoding::Bytes, length),
            ("text", Some(length @ 1..ADDRESSES)) => (Encoding::Text, length),
            ("bcd" | "little_bcd", Some(length @ 1..=bcd::MAX_LEN)) => {
                (Encoding::Bcd { is_little_endian }, length)
            }
            _ => return refuse(&format!("has an unknown type; there are {TYPES}")),
        };
        Ok(Self {
            name: name.into(),
            offset,
            length,
            encoding,
        })
    }

    /// The offset of the byte after it.
    pub fn end(&self) -> usize {
        self.offset + self.length
    }

    /// What its bytes mean.
    pub fn decode(&self, bytes: Vec<u8>) -> Result<Content> {
        Ok(match self.encoding {
            Encoding::Integer { is_signed } => Content::Number(integer(&bytes, is_signed)),
            Encoding::Bytes => Content::Bytes(bytes),
            Encoding::Text => {
                // Text ends at a zero, and games often mark its last letter with bit 7.
                let codes = bytes.iter().take_while(|&&code| code != 0);
                let text = codes.map(|code| charset::to_char(code & 0x7F).unwrap_or('?'));
                Content::Text(text.collect::<String>().trim_end().into())
            }
            Encoding::Bcd { is_little_endian } => {
                Content::Number(bcd::decode(&bytes, is_little_endian)? as i64)
            }
        })
    }

    /// `text` as its bytes, filled out with spaces, if it fits and the Spectrum has its characters.
    pub fn encode_text(&self, text: &str) -> Option<Vec<u8>> {
        let padded = format!("{text:0$}", self.length);
        let codes: Option<Vec<_>> = padded.chars().map(charset::from_char).collect();
        codes.filter(|codes| codes.len() == self.length)
    }
}

/// The number in up to eight bytes, of which the low one is first.
pub(crate) fn integer(bytes: &[u8], is_signed: bool) -> i64 {
    let is_negative = is_signed && bytes.last().is_some_and(|high| high & 0x80 != 0);
    let high_first = bytes.iter().rev();
    high_first.fold(-i64::from(is_negative), |sum, &byte| {
        sum << 8 | i64::from(byte)
    })
}
