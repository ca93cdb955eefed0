//! The one place where a text file's bytes become text.

use alloc::string::String;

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
    let (text, encoding, has_errors) = encoding_rs::UTF_8.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let is_bad = |line: &str| has_errors && line.contains(char::REPLACEMENT_CHARACTER);
    let warning = text.lines().position(is_bad).map(|index| {
        let (line, encoding) = (index + 1, encoding.name());
        alloc::format!(
            "line {line} is not {encoding} text, so some letters are lost; \
             if the file is in Latin-1 or another old encoding, save it as UTF-8"
        )
    });
    Text { text, warning }
}
