//! The one place where a text file's bytes become text.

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
