//! The formats of disk images, and how each is known. This much needs no allocator.

use core::fmt;

pub const DSK_SIGNATURE: &[u8] = b"MV - CPC";
pub const EDSK_SIGNATURE: &[u8] = b"EXTENDED";
pub const SCL_SIGNATURE: &[u8] = b"SINCLAIR";
pub const FDI_SIGNATURE: &[u8] = b"FDI";
/// Some images lack the line end that should follow.
pub const DSK_TRACK_SIGNATURE: &[u8] = b"Track-Info";

/// In a TRD, where the ninth sector has the kind of disk, and where it has TR-DOS's mark.
pub const TRD_KIND: usize = 0x8E3;
pub const TRD_MARK: usize = 0x8E7;

/// How a disk is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A +3's tracks. Both the standard and the extended form are read, and the extended is written.
    Dsk,
    /// The bytes of a TR-DOS disk's sectors.
    Trd,
    /// The files of a TR-DOS disk.
    Scl,
    /// A TR-DOS disk's tracks, with any sectors.
    Fdi,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Dsk, Self::Trd, Self::Scl, Self::Fdi];

    /// The format that `bytes` are in, judged by content. They may still be damaged.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let is_trd = bytes.len().is_multiple_of(256)
            && matches!(bytes.get(TRD_KIND), Some(0x16..=0x19))
            && bytes.get(TRD_MARK) == Some(&0x10);
        // A TRD begins with the name of its first file, which may be any of the signatures.
        if is_trd && !bytes[256..].starts_with(DSK_TRACK_SIGNATURE) {
            Some(Self::Trd)
        } else if bytes.starts_with(DSK_SIGNATURE) || bytes.starts_with(EDSK_SIGNATURE) {
            Some(Self::Dsk)
        } else if bytes.starts_with(SCL_SIGNATURE) {
            Some(Self::Scl)
        } else {
            let has_sides = matches!(bytes.get(6..8), Some([1 | 2, 0]));
            (bytes.starts_with(FDI_SIGNATURE) && has_sides).then_some(Self::Fdi)
        }
    }

    /// Its extension, without the dot.
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Dsk => "dsk",
            Self::Trd => "trd",
            Self::Scl => "scl",
            Self::Fdi => "fdi",
        }
    }

    /// The format that an extension claims, given without its dot and in any letter case.
    pub fn from_extension(extension: &str) -> Option<Self> {
        let is_named = |format: &Self| format.extension().eq_ignore_ascii_case(extension);
        Self::ALL.iter().copied().find(is_named)
    }
}

/// Whether bytes that are named as a TRD can be one, though they are cut short or have lost their mark.
pub fn may_be_trd(bytes: &[u8]) -> bool {
    let is_whole_tracks = bytes.len().is_multiple_of(4096);
    bytes
        .get(TRD_MARK)
        .is_some_and(|&mark| mark == 0x10 || is_whole_tracks)
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Dsk => "DSK",
            Self::Trd => "TRD",
            Self::Scl => "SCL",
            Self::Fdi => "FDI",
        })
    }
}
