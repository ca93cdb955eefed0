//! The one place where a text file's bytes become text, and text a number.

use alloc::string::String;

/// A text file, with `\n` for each line's end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Text {
    /// Its characters. A byte that is not UTF-8 has been taken for Latin-1.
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
    let utf_16_fault = "is not UTF-16 text, so some letters are lost";
    let ((text, first_bad), fault) = match bytes {
        [0xFF, 0xFE, rest @ ..] => (utf_16(rest, u16::from_le_bytes), utf_16_fault),
        [0xFE, 0xFF, rest @ ..] => (utf_16(rest, u16::from_be_bytes), utf_16_fault),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => {
            let first_bad = str::from_utf8(rest).err().map(|it| it.valid_up_to());
            let fault = "is not UTF-8 text, so it is read as Latin-1";
            ((utf_8_or_latin_1(rest), first_bad), fault)
        }
    };
    let with_newlines = |text: &str| text.replace("\r\n", "\n").replace('\r', "\n");
    let line_of = |offset: usize| with_newlines(&text[..offset]).split('\n').count();
    Text {
        warning: first_bad.map(|offset| alloc::format!("line {} {fault}", line_of(offset))),
        text: with_newlines(&text),
    }
}

/// A byte that is not UTF-8 is taken for Latin-1, with the letters that Windows added to that.
pub(crate) fn utf_8_or_latin_1(bytes: &[u8]) -> String {
    const FROM_0X80: &str = "€\u{FFFD}‚ƒ„…†‡ˆ‰Š‹Œ\u{FFFD}Ž\u{FFFD}\u{FFFD}‘’“”•–—˜™š›œ\u{FFFD}žŸ";
    let letter = |&byte: &u8| (FROM_0X80.chars().nth((byte & 0x7F).into())).unwrap_or(byte.into());
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(letter));
    }
    text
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

/// The text, and the offset in it of the first letter that was bad.
fn utf_16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (String, Option<usize>) {
    const LONE_SURROGATE: u16 = 0xD800;
    let unit = |pair: &[u8]| pair.try_into().map_or(LONE_SURROGATE, unit);
    let (mut text, mut first_bad) = (String::new(), None);
    for letter in char::decode_utf16(bytes.chunks(2).map(unit)) {
        first_bad = first_bad.or(letter.is_err().then_some(text.len()));
        text.push(letter.unwrap_or(char::REPLACEMENT_CHARACTER));
    }
    (text, first_bad)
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
    for (bytes, wanted) in [
        (&b"\r\xA3\xC2\xA3\x92\x9F"[..], "\n££’Ÿ"),
        (b"\xFF\xFE\n\0\xA3", "\n\u{FFFD}"),
        (b"\xFE\xFF\0\n\xD8\0", "\n\u{FFFD}"),
    ] {
        let Text { text, warning } = decode(bytes);
        assert_eq!(text, wanted);
        assert!(warning.unwrap().starts_with("line 2 is not UTF-"));
    }
}
