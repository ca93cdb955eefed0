//! Little-endian fields, read in order from bytes that may end early.

/// What is left to read. A read that finds too few bytes gives `None`.
#[derive(Clone, Copy)]
pub(super) struct Fields<'a>(pub(super) &'a [u8]);

impl<'a> Fields<'a> {
    #[inline]
    pub(super) fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (field, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*field)
    }

    #[inline]
    pub(super) fn u8(&mut self) -> Option<u8> {
        self.array().map(u8::from_le_bytes)
    }

    #[inline]
    pub(super) fn u16(&mut self) -> Option<u16> {
        self.array().map(u16::from_le_bytes)
    }

    #[inline]
    pub(super) fn u24(&mut self) -> Option<u32> {
        self.array()
            .map(|[low, middle, high]| u32::from_le_bytes([low, middle, high, 0]))
    }

    #[inline]
    pub(super) fn u32(&mut self) -> Option<u32> {
        self.array().map(u32::from_le_bytes)
    }

    #[inline]
    pub(super) fn take(&mut self, len: usize) -> Option<&'a [u8]> {
        let (field, rest) = self.0.split_at_checked(len)?;
        self.0 = rest;
        Some(field)
    }

    /// Takes `len` bytes, or all that there are.
    #[inline]
    pub(super) fn take_up_to(&mut self, len: usize) -> &'a [u8] {
        let (field, rest) = self.0.split_at(len.min(self.0.len()));
        self.0 = rest;
        field
    }

    /// A length byte and that many bytes.
    pub(super) fn text(&mut self) -> Option<&'a [u8]> {
        let len = self.u8()?;
        self.take(len.into())
    }
}

/// Bit `index` of a stream in which the most significant bit of each byte comes first.
#[inline]
pub(super) fn bit(bytes: &[u8], index: u32) -> bool {
    bytes
        .get(index as usize / 8)
        .is_some_and(|byte| byte << (index % 8) & 0x80 != 0)
}

/// How many of the first `bits` bits are set.
pub(super) fn count_ones(bytes: &[u8], bits: u32) -> u64 {
    let whole = bytes.iter().take(bits as usize / 8);
    let spare = (bits & !7..bits).filter(|&index| bit(bytes, index));
    whole.map(|byte| u64::from(byte.count_ones())).sum::<u64>() + spare.count() as u64
}
