//! Finds an address among a program's symbols, at compile time too.

const KEYWORD: &[u8] = b"DEF ";
const BEFORE_ADDRESS: &[u8] = b" 0x";

/// The address on the line `DEF name 0xADDRESS`.
pub const fn address(symbols: &str, name: &str) -> Option<u16> {
    let mut rest = symbols.as_bytes();
    while !rest.is_empty() {
        let mut length = 0;
        while length < rest.len() && rest[length] != b'\n' {
            length += 1;
        }
        let (line, after) = rest.split_at(length);
        if let Some(line) = strip(line, KEYWORD)
            && let Some(line) = strip(line, name.as_bytes())
            && let Some(hex) = strip(line, BEFORE_ADDRESS)
            && let Ok(hex) = str::from_utf8(hex.trim_ascii())
            && let Ok(address) = u16::from_str_radix(hex, 16)
        {
            return Some(address);
        }
        rest = if let [_, after @ ..] = after {
            after
        } else {
            after
        };
    }
    None
}

const fn strip<'a>(text: &'a [u8], prefix: &[u8]) -> Option<&'a [u8]> {
    match (text, prefix) {
        (_, []) => Some(text),
        ([first, text @ ..], [wanted, prefix @ ..]) if *first == *wanted => strip(text, prefix),
        _ => None,
    }
}
