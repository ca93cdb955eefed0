//! What a file is, told by its content, since so many have the wrong name.

use core::fmt;

use super::disk_format;
use crate::{
    picture::{PALETTE_LEN, SCREEN_LEN},
    pok::{PokError, Pokes},
    snapshot::{self, Snapshot, SnapshotError},
    tape::{self, TapeError},
};

/// Files that turn up beside those that we read: how each begins, its extension, and what it is.
const FOREIGN: &[(Option<&[u8]>, &str, &str)] = &[
    (Some(b"UDI!"), "udi", "a UDI disk image"),
    (None, "td0", "a Teledisk image"),
    (None, "mgt", "a DISCiPLE or +D disk image"),
    (None, "mdr", "a Microdrive cartridge"),
    (Some(b"MV - SNA"), "", "an Amstrad CPC snapshot"),
    (Some(b"C64-TAPE"), "", "a Commodore 64 tape"),
    (Some(b"Rar!"), "rar", "a RAR archive"),
    (Some(b"7z\xBC\xAF"), "7z", "a 7-Zip archive"),
    (None, "tar", "a tar archive"),
    (None, "tgz", "a tar archive"),
    (Some(b"ID3"), "mp3", OTHER_SOUND),
    (Some(b"fLaC"), "flac", OTHER_SOUND),
    (Some(b"OggS"), "ogg", OTHER_SOUND),
    (Some(b"Creative Voice"), "voc", OTHER_SOUND),
    // What a failed download leaves under a game's name.
    (Some(b"<!DOCTYPE"), "", "a web page"),
    (Some(b"<!doctype"), "", "a web page"),
    (Some(b"<html"), "", "a web page"),
];
const OTHER_SOUND: &str = "sound in a format other than WAV";
/// In Intel HEX, the rest of the line is a comment.
pub(super) const HEX_COMMENT_MARKS: [u8; 3] = *b";#/";
/// The first record is looked for this far.
const MOST_BEFORE_HEX: usize = 1 << 16;

/// A kind of file that a Spectrum can be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// TAP, TZX, PZX or CSW.
    Tape,
    /// SNA, Z80 or SZX.
    Snapshot,
    /// SCR: the 6912 bytes of the display, and perhaps the 64 of a palette.
    Screen,
    /// RZX.
    Recording,
    /// Our own save state.
    State,
    /// POK.
    Pokes,
    /// M3U: the names of a program's tapes or disks. It is known only by its extension.
    Playlist,
    /// AY: music, with the code that plays it.
    Tune,
    /// DSK, TRD, SCL or FDI.
    Disk,
    /// Intel HEX: machine code as text, with its addresses.
    Hex,
    /// Machine code and nothing else. It is known only by being asked for, or named `.bin`.
    Binary,
}

/// Why a file is of no [`Kind`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum KindError {
    /// There are no bytes at all.
    #[error("the file is empty")]
    Empty,
    /// It is named as a tape, and is not one.
    #[error(transparent)]
    Tape(TapeError),
    /// It is a snapshot, or is named as one, and cannot be used.
    #[error(transparent)]
    Snapshot(SnapshotError),
    /// It is named as a POK file, and is not a valid one.
    #[error(transparent)]
    Pokes(PokError),
    /// It is named as a screen, and has this many bytes.
    #[error(
        "a screen has {SCREEN_LEN} bytes, and this has {0}; only a palette, of 64, may follow them"
    )]
    ScreenLength(usize),
    /// It is named as this kind, and lacks the signature.
    #[error("not {0}: there is no signature at offset 0")]
    NoSignature(Kind),
    /// It is named as a disk image, and is not one.
    #[error("not a DSK, TRD, SCL or FDI disk image")]
    NotADisk,
    /// It is a sound file, perhaps of a cassette.
    #[error("this is a WAV file; make a tape of it first, with zedex-tape convert")]
    Audio,
    /// It is something that is known but not read, such as `a RAR archive`.
    #[error("this is {0}, which is not supported")]
    Foreign(&'static str),
    /// It is like nothing known.
    #[error("not a Spectrum tape, disk, snapshot, screen, recording, save state, tune or POK file")]
    Unknown,
}

impl Kind {
    /// The kind of `bytes`. `extension`, without its dot and perhaps empty, decides between kinds
    /// that fit equally, and whose complaint is given when none does.
    ///
    /// A snapshot, screen or POK file is then known to be valid; the others may yet prove damaged.
    ///
    /// ```
    /// use zedex_core::kind::Kind;
    ///
    /// assert_eq!(Kind::of(b"ZXTape!\x1A\x01\x14", "sna"), Ok(Kind::Tape));
    /// assert_eq!(Kind::of(&[0; 6912], ""), Ok(Kind::Screen));
    /// ```
    pub fn of(bytes: &[u8], extension: &str) -> Result<Self, KindError> {
        if bytes.is_empty() {
            return Err(KindError::Empty);
        }
        let begins = |signature: Option<&[u8]>| signature.is_some_and(|s| bytes.starts_with(s));
        if let Some((_, _, name)) = FOREIGN.iter().find(|foreign| begins(foreign.0)) {
            return Err(KindError::Foreign(name));
        }
        if (begins(Some(b"RIFF")) || begins(Some(b"RF64"))) && bytes.get(8..12) == Some(b"WAVE") {
            return Err(KindError::Audio);
        }

        // A signature outranks the name, and the name outranks a guess.
        let is_signed_tape = tape::Format::of(bytes).is_some_and(|f| f != tape::Format::Tap);
        let is_signed_disk =
            disk_format::Format::of(bytes).is_some_and(|f| f != disk_format::Format::Trd);
        let signed = [Self::State, Self::Recording, Self::Tune, Self::Hex]
            .into_iter()
            .chain(is_signed_tape.then_some(Self::Tape))
            .chain(is_signed_disk.then_some(Self::Disk));
        let named = Self::from_extension(extension);
        let is_snapshot = snapshot::Format::is_certain(bytes);
        let mut in_order = signed
            .chain(named)
            .chain(is_snapshot.then_some(Self::Snapshot))
            .chain([Self::Disk, Self::Tape, Self::Snapshot, Self::Pokes])
            .chain((!is_text(bytes)).then_some(Self::Screen));
        if let Some(kind) = in_order.find(|kind| kind.check(bytes, extension).is_ok()) {
            return Ok(kind);
        }

        if let Some(kind) = is_snapshot.then_some(Self::Snapshot).or(named) {
            kind.check(bytes, extension)?;
        }
        let is_named = |name: &str| !name.is_empty() && name.eq_ignore_ascii_case(extension);
        let foreign = FOREIGN.iter().find(|foreign| is_named(foreign.1));
        Err(foreign.map_or(KindError::Unknown, |foreign| KindError::Foreign(foreign.2)))
    }

    /// The kind that an extension claims, given without its dot and in any letter case.
    pub fn from_extension(extension: &str) -> Option<Self> {
        const EXTENSIONS: &[(&str, Kind)] = &[
            ("tap", Kind::Tape),
            ("tzx", Kind::Tape),
            ("pzx", Kind::Tape),
            ("csw", Kind::Tape),
            ("sna", Kind::Snapshot),
            ("z80", Kind::Snapshot),
            ("szx", Kind::Snapshot),
            ("scr", Kind::Screen),
            ("rzx", Kind::Recording),
            ("state", Kind::State),
            ("pok", Kind::Pokes),
            ("ay", Kind::Tune),
            ("ihx", Kind::Hex),
            ("hex", Kind::Hex),
            ("m3u", Kind::Playlist),
            ("m3u8", Kind::Playlist),
        ];
        EXTENSIONS
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(extension))
            .map(|(_, kind)| *kind)
            .or(disk_format::Format::from_extension(extension).map(|_| Self::Disk))
    }

    fn check(self, bytes: &[u8], extension: &str) -> Result<(), KindError> {
        let require = |holds: bool, error| if holds { Ok(()) } else { Err(error) };
        let signature = |text| require(bytes.starts_with(text), KindError::NoSignature(self));
        match self {
            Self::Tape => require(
                tape::Format::of(bytes).is_some(),
                KindError::Tape(TapeError::NotATape),
            ),
            Self::Snapshot => check_snapshot(bytes, extension).map_err(KindError::Snapshot),
            Self::Screen => require(
                [SCREEN_LEN, SCREEN_LEN + PALETTE_LEN].contains(&bytes.len()),
                KindError::ScreenLength(bytes.len()),
            ),
            Self::Recording => signature(b"RZX!"),
            Self::State => signature(b"ZEDEXST\x1A"),
            Self::Pokes => Pokes::parse(bytes).map(drop).map_err(KindError::Pokes),
            Self::Tune => signature(b"ZXAY"),
            Self::Hex => require(begins_as_hex(bytes), KindError::NoSignature(self)),
            Self::Playlist | Self::Binary => Ok(()),
            Self::Disk => require(
                disk_format::Format::of(bytes).is_some()
                    || extension.eq_ignore_ascii_case("trd") && disk_format::may_be_trd(bytes),
                KindError::NotADisk,
            ),
        }
    }
}

/// Whether its first letters, in any encoding and after any blank lines and comments, are those of a record.
fn begins_as_hex(bytes: &[u8]) -> bool {
    let is_letter = |byte: &&u8| !matches!(byte, 0 | 0xEF | 0xBB | 0xBF | 0xFE | 0xFF);
    let mut letters = bytes.iter().take(MOST_BEFORE_HEX).filter(is_letter);
    let mut is_in_comment = false;
    let first = letters.find(|it| {
        is_in_comment = HEX_COMMENT_MARKS.contains(it) || is_in_comment && !b"\r\n".contains(it);
        !is_in_comment && !it.is_ascii_whitespace()
    });
    first == Some(&b':') && letters.take(10).filter(|it| it.is_ascii_hexdigit()).count() == 10
}

/// Words and lines, with few of the control codes of which a picture's bytes are full.
fn is_text(bytes: &[u8]) -> bool {
    let count = |is_counted: fn(&u8) -> bool| bytes.iter().filter(|it| is_counted(it)).count();
    count(u8::is_ascii_whitespace) > 0
        && count(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()) <= 1
        && count(u8::is_ascii) > bytes.len() / 4
}

/// A snapshot that is cut short no longer has its format's size, so the name says whose error to give.
fn check_snapshot(bytes: &[u8], extension: &str) -> Result<(), SnapshotError> {
    Snapshot::parse(bytes).map(drop).map_err(|error| {
        snapshot::Format::from_extension(extension)
            .filter(|_| !snapshot::Format::is_certain(bytes))
            .and_then(|format| Snapshot::parse_as(bytes, format).err())
            .unwrap_or(error)
    })
}

/// With its article, as in `a tape`.
impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Tape => "a tape",
            Self::Snapshot => "a snapshot",
            Self::Screen => "a screen",
            Self::Recording => "an RZX recording",
            Self::State => "a save state",
            Self::Pokes => "a POK file",
            Self::Playlist => "an M3U playlist",
            Self::Tune => "an .ay tune",
            Self::Hex => "Intel HEX",
            Self::Binary => "a raw binary",
            Self::Disk => "a disk",
        })
    }
}
