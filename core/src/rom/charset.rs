//! The Spectrum's character set: ASCII with three changes, block graphics and BASIC's keywords.

/// `SPECTRUM` and `PLAY` exist on a 128K only; a 48K has two more graphics there.
const FIRST_KEYWORD: u8 = 0xA3;

#[rustfmt::skip]
const KEYWORDS: [&str; 93] = [
    "SPECTRUM", "PLAY", "RND", "INKEY$", "PI", "FN", "POINT", "SCREEN$", "ATTR", "AT", "TAB",
    "VAL$", "CODE", "VAL", "LEN", "SIN", "COS", "TAN", "ASN", "ACS", "ATN", "LN", "EXP", "INT",
    "SQR", "SGN", "ABS", "PEEK", "IN", "USR", "STR$", "CHR$", "NOT", "BIN", "OR", "AND", "<=", ">=",
    "<>", "LINE", "THEN", "TO", "STEP", "DEF FN", "CAT", "FORMAT", "MOVE", "ERASE", "OPEN #",
    "CLOSE #", "MERGE", "VERIFY", "BEEP", "CIRCLE", "INK", "PAPER", "FLASH", "BRIGHT", "INVERSE",
    "OVER", "OUT", "LPRINT", "LLIST", "STOP", "READ", "DATA", "RESTORE", "NEW", "BORDER",
    "CONTINUE", "DIM", "REM", "FOR", "GO TO", "GO SUB", "INPUT", "LOAD", "LIST", "LET", "PAUSE",
    "NEXT", "POKE", "PRINT", "PLOT", "RUN", "SAVE", "RANDOMIZE", "IF", "CLS", "DRAW", "CLEAR",
    "RETURN", "COPY",
];

/// Codes 0x80–0x8F. Bits 0–3 are the top right, top left, bottom right and bottom left quarters.
const BLOCKS: [char; 16] = [
    ' ', '▝', '▘', '▀', '▗', '▐', '▚', '▜', '▖', '▞', '▌', '▛', '▄', '▟', '▙', '█',
];

/// The keyword that a code from 0xA3 up stands for, without the spaces that LIST puts around it.
pub fn keyword(code: u8) -> Option<&'static str> {
    Some(KEYWORDS[usize::from(code.checked_sub(FIRST_KEYWORD)?)])
}

/// The character with this code, for text and block graphics. The arrow at 0x5E is `^`.
pub fn to_char(code: u8) -> Option<char> {
    match code {
        0x60 => Some('£'),
        0x7F => Some('©'),
        0x20..=0x7E => Some(code.into()),
        0x80..=0x8F => Some(BLOCKS[usize::from(code - 0x80)]),
        _ => None,
    }
}

/// The code of a character: the inverse of [`to_char`].
pub fn from_char(character: char) -> Option<u8> {
    let character = if character == '↑' { '^' } else { character };
    (0x20..=0x8F).find(|&code| to_char(code) == Some(character))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keywords_have_their_codes() {
        let found = [0xA2, 0xA5, 0xAF, 0xCB, 0xEF, 0xFF].map(keyword);
        assert_eq!(
            found,
            [
                None,
                Some("RND"),
                Some("CODE"),
                Some("THEN"),
                Some("LOAD"),
                Some("COPY")
            ]
        );
    }

    #[test]
    fn characters_map_both_ways() {
        assert_eq!(
            ['A', '£', '©', '▀', '`'].map(from_char),
            [Some(65), Some(96), Some(127), Some(0x83), None]
        );
    }
}
