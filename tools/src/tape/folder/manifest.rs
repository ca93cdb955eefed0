//! `manifest.json`: everything about a tape that its files do not say. It is a stored format.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use zedex_core::tape::Format;

use crate::tape::records::FileType;

pub(super) const FILE_NAME: &str = "manifest.json";
pub(super) const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Manifest {
    pub(super) version: u32,
    pub(super) format: StoredFormat,
    /// What comes before the first block: a TZX's signature and version.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) preamble: Option<Hex>,
    pub(super) blocks: Vec<Entry>,
}

/// Reads a tape's manifest or a disk's. The version is read first, since a later one explains any
/// field that is not known.
pub(super) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let at_line = |fault: serde_json::Error| {
        let (line, message) = (fault.line(), fault.to_string());
        let (cause, _) = message.rsplit_once(" at line ").unwrap_or((&message, ""));
        format!("line {line}: {cause}")
    };
    if text.trim().is_empty() {
        return Err("the file is empty".into());
    }
    match serde_json::from_str(text).map_err(at_line)? {
        Versioned { version: VERSION } => serde_json::from_str(text).map_err(at_line),
        Versioned { version } => Err(format!(
            "it is version {version}, and this zedex-tape reads only version {VERSION}"
        )),
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum StoredFormat {
    Tap,
    Tzx,
    Pzx,
    Csw,
}

impl StoredFormat {
    const ALL: [Self; 4] = [Self::Tap, Self::Tzx, Self::Pzx, Self::Csw];

    pub(super) fn of(format: Format) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.format() == format)
    }

    pub(super) fn format(self) -> Format {
        match self {
            Self::Tap => Format::Tap,
            Self::Tzx => Format::Tzx,
            Self::Pzx => Format::Pzx,
            Self::Csw => Format::Csw,
        }
    }
}

/// One block.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Entry {
    Header(HeaderEntry),
    Data(DataEntry),
    Other(OtherEntry),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct HeaderEntry {
    pub(super) file_type: FileType,
    pub(super) name: String,
    #[serde(default)]
    pub(super) file_length: u16,
    pub(super) parameter1: u16,
    #[serde(default)]
    pub(super) parameter2: u16,
    #[serde(default, skip_serializing_if = "Wrapping::is_plain")]
    pub(super) wrapping: Wrapping,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct DataEntry {
    pub(super) flag: u8,
    pub(super) raw: Extracted,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) basic: Option<Extracted>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) screen: Option<Extracted>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) picture: Option<Extracted>,
    #[serde(default, skip_serializing_if = "Wrapping::is_plain")]
    pub(super) wrapping: Wrapping,
}

/// A block that is kept whole: here if it is short, or else in a file.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct OtherEntry {
    /// For the reader only.
    #[serde(default)]
    pub(super) kind: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) hex: Option<Hex>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) file: Option<String>,
    /// The files that were heard in a recording.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) heard: Vec<Extracted>,
}

/// A file in the folder.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Extracted {
    pub(super) file: String,
    /// Of the file as it was extracted, to tell whether it has been edited.
    #[serde(default)]
    pub(super) crc32: Option<u32>,
}

impl Extracted {
    pub(super) fn is_same(&self, bytes: &[u8]) -> bool {
        self.crc32 == Some(crc32(bytes))
    }
}

/// What the tape file has around a block's flag and data, where that is not the usual.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Wrapping {
    /// The block's ID, timings and length.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) before: Option<Hex>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) odd_ending: Option<OddEnding>,
}

impl Wrapping {
    fn is_plain(&self) -> bool {
        self.before.is_none() && self.odd_ending.is_none()
    }
}

/// What stands in place of the right checksum, for as long as the flag and data have this CRC.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct OddEnding {
    pub(super) hex: Hex,
    pub(super) crc32: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Hex(#[serde(with = "hex")] pub(super) Vec<u8>);

pub(super) fn crc32(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
}
