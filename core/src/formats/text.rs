//! The one place where a text file's bytes become text, and text a number.

use alloc::{borrow::Cow, string::String, vec::Vec};

/// A text file, with `\n` for each line's end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Text {
    /// Its characters. A byte that is not UTF-8 has become U+FFFD.
    pub text: String,
    /// What to tell the user if there was such a byte.
    pub warning: Option<String>,
}

/// Reads UTF-8, or UTF-16 with a byte-order mark.
///
/// ```
/// assert_eq!(zedex_core::text::decode(b"\xFF\xFEZ\0X\0\r\0\n\0").text, "ZX\n");
/// ```
pub fn decode(bytes: &[u8]) -> Text {
    let (encoding, (text, has_errors)) = match bytes {
        [0xFF, 0xFE, rest @ ..] => ("UTF-16LE", utf_16(rest, u16::from_le_bytes)),
        [0xFE, 0xFF, rest @ ..] => ("UTF-16BE", utf_16(rest, u16::from_be_bytes)),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => {
            let text = String::from_utf8_lossy(rest);
            let has_errors = matches!(text, Cow::Owned(_));
            ("UTF-8", (text, has_errors))
        }
    };
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let is_bad = |line: &str| has_errors && line.contains(char::REPLACEMENT_CHARACTER);
    let warning = text.lines().position(is_bad).map(|index| {
        let line = index + 1;
        alloc::format!(
            "line {line} is not {encoding} text, so some letters are lost; \
             if the file is in Latin-1 or another old encoding, save it as UTF-8"
        )
    });
    Text { text, warning }
}

/// Reads a name or a comment in a tape, a tune or a snapshot. TZX has Latin-1, PZX has UTF-8, and
/// the other formats do not say.
#[doc(hidden)]
pub fn utf_8_or_latin_1(bytes: &[u8]) -> String {
    String::from_utf8(bytes.into())
        .unwrap_or_else(|_| bytes.iter().map(|&it| char::from(it)).collect())
}

/// Reads a number as any assembler writes it: `32768`, `0x8000`, `$8000`, `#8000` or `08000h`.
pub fn number(text: &str) -> Option<i64> {
    let mut prefixes = ["0x", "0X", "$", "#"].iter();
    let prefixed = prefixes.find_map(|prefix| text.strip_prefix(prefix));
    let suffixed = text.strip_suffix(['h', 'H']);
    match prefixed.or(suffixed.filter(|it| it.starts_with(|c: char| c.is_ascii_digit()))) {
        Some(hex) => i64::from_str_radix(hex, 16).ok(),
        None => text.parse().ok(),
    }
}

/// Reads a [`number`] of 16 bits.
pub fn address(text: &str) -> Result<u16, &'static str> {
    let address = number(text).and_then(|number| number.try_into().ok());
    address.ok_or("give an address from 0 to 65535, or from 0x0000 to 0xFFFF")
}

/// The text, and whether any of it was bad.
fn utf_16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (Cow<'_, str>, bool) {
    const LONE_SURROGATE: u16 = 0xD800;
    let unit = |pair: &[u8]| pair.try_into().map_or(LONE_SURROGATE, unit);
    let units = Vec::from_iter(bytes.chunks(2).map(unit));
    let has_errors = char::decode_utf16(units.iter().copied()).any(|it| it.is_err());
    (String::from_utf16_lossy(&units).into(), has_errors)
}

#[test]
fn each_encoding_is_read_and_a_bad_byte_is_named_by_its_line() {
    for bytes in [
        &b"\xEF\xBB\xBF\xC2\xA3"[..],
        b"\xFF\xFE\xA3\0",
        b"\xFE\xFF\0\xA3",
    ] {
        let Text { text, warning } = decode(bytes);
        assert_eq!((&*text, warning), ("£", None));
    }
    for bytes in [&b"\n\xA3"[..], b"\xFF\xFE\n\0\xA3", b"\xFE\xFF\0\n\xD8\0"] {
        let Text { text, warning } = decode(bytes);
        assert_eq!(text, "\n\u{FFFD}");
        assert!(warning.unwrap().starts_with("line 2 is not UTF-"));
    }
}
