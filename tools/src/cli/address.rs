/// Reads `32768`, `0x8000`, `$8000` or `#8000`.
pub fn address(text: &str) -> Result<u16, &'static str> {
    let prefixes = ["0x", "0X", "$", "#"];
    match prefixes.iter().find_map(|prefix| text.strip_prefix(prefix)) {
        Some(digits) => u16::from_str_radix(digits, 16),
        None => text.parse(),
    }
    .map_err(|_| "an address is 0 to 65535, or 0x0000 to 0xFFFF")
}
