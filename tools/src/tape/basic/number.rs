//! The five bytes that follow a number's digits, and that the ROM uses in their place.

/// A whole number up to 65535 has an exponent of 0, a sign and 16 bits. Any other has an
/// exponent biased by 128 and a 32-bit mantissa whose top bit, always 1, holds the sign instead.
pub(super) fn decode(bytes: [u8; 5]) -> f64 {
    match bytes {
        [0, 0, low, high, _] => u16::from_le_bytes([low, high]).into(),
        [0, _, low, high, _] => f64::from(u16::from_le_bytes([low, high])) - 65536.0,
        [exponent, mantissa @ ..] => {
            let size = f64::from(u32::from_be_bytes(mantissa) | 1 << 31);
            let sign = if mantissa[0] < 0x80 { 1.0 } else { -1.0 };
            sign * size * 2_f64.powi(i32::from(exponent) - 160)
        }
    }
}

/// The inverse of [`decode`], or `None` for a number that is too big.
pub(super) fn encode(value: f64) -> Option<[u8; 5]> {
    if value.fract() == 0.0 && value.abs() <= 65535.0 {
        let [low, high, sign, _] = (value as i32).to_le_bytes();
        return Some([0, sign, low, high, 0]);
    }
    // Rounding at the 32nd bit of the mantissa carries into the exponent by itself.
    let bits = value.abs().to_bits() + (1 << 20);
    let exponent = (bits >> 52) as i32 - 1022 + 128;
    if exponent < 1 {
        return Some([0; 5]);
    }
    let mantissa = (bits >> 21) as u32 & 0x7FFF_FFFF | u32::from(value < 0.0) << 31;
    let [a, b, c, d] = mantissa.to_be_bytes();
    Some([exponent.try_into().ok()?, a, b, c, d])
}

/// Whether two values differ by no more than the ROM's own rounding of digits.
pub(super) fn agree(digits: f64, hidden: f64) -> bool {
    (digits - hidden).abs() <= hidden.abs() * 1e-8
}

/// The fewest digits that give the same five bytes.
pub(super) fn to_text(value: f64) -> String {
    let shortest = (0..11)
        .filter_map(|decimals| format!("{value:.decimals$e}").parse().ok())
        .find(|&rounded| encode(rounded) == encode(value))
        .unwrap_or(value);
    if shortest == 0.0 || (1e-5..1e10).contains(&shortest.abs()) {
        format!("{shortest}")
    } else {
        format!("{shortest:e}")
    }
}

/// The length of the decimal number that `text` starts with, or 0.
pub(super) fn literal_len(text: &[u8]) -> usize {
    let digits_end = |from: usize| {
        let digits = text.iter().skip(from).take_while(|c| c.is_ascii_digit());
        from + digits.count()
    };
    let mut end = digits_end(0);
    if text.get(end) == Some(&b'.') {
        end = digits_end(end + 1);
    }
    if end == 0 || text[..end] == *b"." {
        return 0;
    }
    let exponent = match text[end..] {
        [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => 2,
        [b'e' | b'E', b'0'..=b'9', ..] => 1,
        _ => return end,
    };
    digits_end(end + exponent)
}

/// The value of the digits after `BIN`, which may be none.
pub(super) fn binary(digits: &[u8]) -> f64 {
    let bits = digits.iter().map(|&digit| f64::from(digit & 1));
    bits.fold(0.0, |value, bit| value * 2.0 + bit)
}
