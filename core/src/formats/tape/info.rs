//! The lists of text in TZX and PZX files.

use super::fields::Fields;

/// Facts about a tape, as pairs of key and value. TZX text is Latin-1 and PZX text is UTF-8.
#[derive(Clone, Copy, Debug)]
pub struct ArchiveInfo<'a> {
    rest: &'a [u8],
    layout: Layout,
}

#[derive(Clone, Copy, Debug)]
enum Layout {
    Tzx { left: u8 },
    PzxTitle,
    PzxPairs,
}

impl<'a> ArchiveInfo<'a> {
    /// The keys, in the order of their TZX IDs from 0. Any other ID is a `Comment`.
    pub const KEYS: [&'static str; 9] = [
        "Title",
        "Publisher",
        "Author",
        "Year",
        "Language",
        "Type",
        "Price",
        "Protection",
        "Origin",
    ];

    pub(super) fn tzx(count: u8, rest: &'a [u8]) -> Self {
        let layout = Layout::Tzx { left: count };
        Self { rest, layout }
    }

    pub(super) fn pzx(rest: &'a [u8]) -> Self {
        let layout = Layout::PzxTitle;
        Self { rest, layout }
    }

    /// A string that ends at a zero or at the end of the block.
    fn string(&mut self) -> &'a [u8] {
        let mut parts = self.rest.splitn(2, |&byte| byte == 0);
        let string = parts.next().unwrap_or_default();
        self.rest = parts.next().unwrap_or_default();
        string
    }
}

impl<'a> Iterator for ArchiveInfo<'a> {
    type Item = (&'a [u8], &'a [u8]);

    fn next(&mut self) -> Option<Self::Item> {
        if self.rest.is_empty() {
            return None;
        }
        match &mut self.layout {
            Layout::Tzx { left } => {
                *left = left.checked_sub(1)?;
                let mut fields = Fields(self.rest);
                let key = Self::KEYS.get(usize::from(fields.u8()?));
                let value = fields.text()?;
                self.rest = fields.0;
                Some((key.unwrap_or(&"Comment").as_bytes(), value))
            }
            Layout::PzxTitle => {
                self.layout = Layout::PzxPairs;
                Some((Self::KEYS[0].as_bytes(), self.string()))
            }
            Layout::PzxPairs => Some((self.string(), self.string())),
        }
    }
}

/// The entries of a select block: how many blocks away each is, and its description.
#[derive(Clone, Copy, Debug)]
pub struct Choices<'a> {
    pub(super) left: u8,
    pub(super) rest: &'a [u8],
}

impl<'a> Iterator for Choices<'a> {
    type Item = (i16, &'a [u8]);

    fn next(&mut self) -> Option<Self::Item> {
        self.left = self.left.checked_sub(1)?;
        let mut fields = Fields(self.rest);
        let choice = (fields.u16()? as i16, fields.text()?);
        self.rest = fields.0;
        Some(choice)
    }
}
