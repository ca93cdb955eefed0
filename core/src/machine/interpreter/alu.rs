//! The Z80's arithmetic. Each function returns a result and its flags.

pub const CARRY: u8 = 0x01;
pub const SUBTRACT: u8 = 0x02;
pub const PARITY: u8 = 0x04;
pub const HALF_CARRY: u8 = 0x10;
pub const ZERO: u8 = 0x40;
pub const SIGN: u8 = 0x80;
/// The undocumented flags, which copy bits 5 and 3 of a result.
pub const COPIED: u8 = 0x28;
/// Those that rotating A and adding to HL leave alone.
pub const KEPT: u8 = SIGN | ZERO | PARITY;

macro_rules! flag_table {
    (|$value:ident| $flags:expr) => {{
        let mut table = [0; 256];
        let mut index = 0;
        while index < 256 {
            let $value = index as u8;
            table[index] = sign_and_zero($value) | $flags;
            index += 1;
        }
        table
    }};
}

static LOGICAL: [u8; 256] = flag_table!(|value| flag(value.count_ones().is_multiple_of(2), PARITY));
static INCREMENTED: [u8; 256] =
    flag_table!(|value| flag(value & 15 == 0, HALF_CARRY) | flag(value == 0x80, PARITY));
static DECREMENTED: [u8; 256] = flag_table!(|value| {
    flag(value & 15 == 15, HALF_CARRY) | flag(value == 0x7F, PARITY) | SUBTRACT
});

#[inline(always)]
const fn flag(is_set: bool, flag: u8) -> u8 {
    if is_set { flag } else { 0 }
}

#[inline(always)]
pub const fn sign_and_zero(value: u8) -> u8 {
    value & (SIGN | COPIED) | flag(value == 0, ZERO)
}

#[inline(always)]
pub fn logical(value: u8) -> (u8, u8) {
    (value, LOGICAL[usize::from(value)])
}

/// The flags of an `INC` or `DEC` that gave `value`.
#[inline(always)]
pub fn counted(value: u8, is_down: bool, flags: u8) -> u8 {
    let table = if is_down { &DECREMENTED } else { &INCREMENTED };
    table[usize::from(value)] | flags & CARRY
}

#[inline(always)]
pub fn sum(a: u8, b: u8, carry: u8, subtracts: bool) -> (u8, u8) {
    let (wide_a, wide_b) = (u32::from(a), u32::from(b) + u32::from(carry));
    let wide = if subtracts {
        wide_a.wrapping_sub(wide_b)
    } else {
        wide_a + wide_b
    };
    let value = wide as u8;
    let signs_allow_overflow = if subtracts { a ^ b } else { !(a ^ b) };
    let overflow = (signs_allow_overflow & (a ^ value)) >> 5 & PARITY;
    let carries = (a ^ b ^ value) & HALF_CARRY | (wide >> 8) as u8 & CARRY;
    (
        value,
        sign_and_zero(value) | carries | overflow | flag(subtracts, SUBTRACT),
    )
}

/// The flags are those of the high byte, but for zero.
#[inline(always)]
pub fn wide_sum(a: u16, b: u16, carry: u8, subtracts: bool) -> (u16, u8) {
    let (low, flags) = sum(a as u8, b as u8, carry, subtracts);
    let (high, flags) = sum((a >> 8) as u8, (b >> 8) as u8, flags & CARRY, subtracts);
    (
        u16::from_be_bytes([high, low]),
        flags & !flag(low != 0, ZERO),
    )
}

/// `ADD`, `ADC`, `SUB`, `SBC`, `AND`, `XOR`, `OR` or `CP`.
#[inline(always)]
pub fn accumulate(operation: usize, a: u8, b: u8, flags: u8) -> (u8, u8) {
    match operation {
        0..4 => sum(a, b, flags & CARRY & operation as u8, operation >= 2),
        4 => (a & b, logical(a & b).1 | HALF_CARRY),
        5 => logical(a ^ b),
        6 => logical(a | b),
        _ => (a, sum(a, b, 0, true).1 & !COPIED | b & COPIED),
    }
}

/// `RLC`, `RRC`, `RL`, `RR`, `SLA`, `SRA`, `SLL` or `SRL`. The only flag is the carry.
#[inline(always)]
pub fn shift(operation: usize, value: u8, flags: u8) -> (u8, u8) {
    let (top, bottom) = (value >> 7, value & 1);
    match operation {
        0 => (value.rotate_left(1), top),
        1 => (value.rotate_right(1), bottom),
        2 => (value << 1 | flags & CARRY, top),
        3 => (value >> 1 | flags << 7, bottom),
        4 => (value << 1, top),
        5 => (value >> 1 | value & 0x80, bottom),
        6 => (value << 1 | 1, top),
        _ => (value >> 1, bottom),
    }
}
