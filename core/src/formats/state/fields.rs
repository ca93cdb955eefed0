//! One description of a device's fields serves for both saving and loading.

use super::{State, StateError};

/// Visits fields in their stored order: writes each one out, or reads each one in.
pub enum Fields<'a> {
    Writing(&'a mut dyn FnMut(&[u8])),
    /// What is left of the chunk, or `None` once something has been wrong with it.
    Reading(Option<&'a [u8]>),
    /// Reading fields that the state does not have. Each is zero.
    Absent,
}

/// A number that is stored little-endian.
pub trait Number: Copy + Ord {
    fn visit(&mut self, fields: &mut Fields);
}

macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl Number for $type {
            fn visit(&mut self, fields: &mut Fields) {
                let mut bytes = self.to_le_bytes();
                fields.bytes(&mut bytes);
                *self = Self::from_le_bytes(bytes);
            }
        }
    )*};
}

numbers!(u8, u16, u32, u64, i16, i32);

impl Fields<'_> {
    pub fn write_chunk(
        tag: [u8; 4],
        mut visit: impl FnMut(&mut Fields),
        out: &mut dyn FnMut(&[u8]),
    ) {
        let mut length = 0;
        visit(&mut Fields::Writing(&mut |bytes| length += bytes.len()));
        super::write_chunk_header(tag, length, out);
        visit(&mut Fields::Writing(out));
    }

    /// Leaves out a chunk that is all zeros, as it then [reads](Self::read_optional_chunk) the same.
    pub fn write_optional_chunk(
        tag: [u8; 4],
        mut visit: impl FnMut(&mut Fields),
        out: &mut dyn FnMut(&[u8]),
    ) {
        let mut is_blank = true;
        visit(&mut Fields::Writing(&mut |bytes| {
            is_blank &= bytes.iter().all(|&byte| byte == 0);
        }));
        if !is_blank {
            Self::write_chunk(tag, visit, out);
        }
    }

    /// Bytes after the known fields are ignored, so that a later release can add some.
    pub fn read_chunk(
        state: &State<'_>,
        tag: [u8; 4],
        visit: impl FnOnce(&mut Fields),
    ) -> Result<(), StateError> {
        let mut fields = Fields::Reading(state.chunk(tag));
        visit(&mut fields);
        match fields {
            Fields::Reading(Some(_)) => Ok(()),
            _ => Err(StateError::bad_chunk(tag)),
        }
    }

    /// Reads the chunk of an add-on. If there is none, its fields are zero.
    pub fn read_optional_chunk(
        state: &State<'_>,
        tag: [u8; 4],
        visit: impl FnOnce(&mut Fields),
    ) -> Result<(), StateError> {
        if state.chunk(tag).is_none() {
            visit(&mut Fields::Absent);
            return Ok(());
        }
        Self::read_chunk(state, tag, visit)
    }

    /// Fields that a later release added to the end of a chunk. In an older state they are zero.
    pub fn added(&mut self, visit: impl FnOnce(&mut Fields)) {
        match self {
            Self::Reading(Some([])) => visit(&mut Fields::Absent),
            _ => visit(self),
        }
    }

    pub fn bytes(&mut self, bytes: &mut [u8]) {
        match self {
            Self::Absent => bytes.fill(0),
            Self::Writing(out) => out(bytes),
            Self::Reading(rest) => {
                *rest = rest.and_then(|rest| {
                    let (stored, rest) = rest.split_at_checked(bytes.len())?;
                    bytes.copy_from_slice(stored);
                    Some(rest)
                });
            }
        }
    }

    pub fn any(&mut self, number: &mut impl Number) {
        number.visit(self);
    }

    /// A number that would be unsafe to run with if it were more than `most`.
    pub fn up_to<N: Number>(&mut self, number: &mut N, most: N) {
        number.visit(self);
        if let Self::Reading(rest) = self
            && *number > most
        {
            (*rest, *number) = (None, most);
        }
    }

    /// One byte, with the first flag in bit 0.
    pub fn flags<const N: usize>(&mut self, flags: [&mut bool; N]) {
        let mut byte = flags
            .iter()
            .rfold(0, |byte, flag| byte << 1 | u8::from(**flag));
        self.any(&mut byte);
        for (bit, flag) in flags.into_iter().enumerate() {
            *flag = byte >> bit & 1 != 0;
        }
    }

    /// One byte: the place of `value` among `choices`.
    pub fn choice<T: Copy + PartialEq>(&mut self, value: &mut T, choices: &[T]) {
        let mut index = choices.iter().take_while(|choice| *choice != value).count() as u8;
        self.up_to(&mut index, choices.len() as u8 - 1);
        *value = choices[usize::from(index)];
    }
}
