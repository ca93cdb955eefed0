//! Gets at the Spectrum file inside a gzip or a zip.

use std::{
    io::{self, Cursor, ErrorKind, Read},
    path::{Path, PathBuf},
};

use flate2::bufread::GzDecoder;
use zedex_core::kind::{Kind, KindError};
use zip::ZipArchive;

use super::{
    Input, MAX_LEN,
    bounded::read_up_to,
    ranking::{Class, Rank, is_litter},
};
use crate::{Error, report::harmless, tape::Cassette};

/// A gzip in a zip in a zip. An archive can be made to contain itself.
const MAX_DEPTH: usize = 3;
/// The most members that a message names.
const MAX_LISTED: usize = 4;

type Zip<'a> = ZipArchive<Cursor<&'a [u8]>>;

struct Member {
    index: usize,
    name: String,
}

pub struct Unpacker {
    wanted: Option<Kind>,
    /// What is left of [`MAX_LEN`], for all members and all depths together.
    allowance: usize,
}

impl Unpacker {
    pub fn new(wanted: Option<Kind>) -> Self {
        Self {
            wanted,
            allowance: MAX_LEN,
        }
    }

    /// Opens `bytes`, which came from `path`. `member` names a file inside them, or is empty.
    pub fn open(
        &mut self,
        path: PathBuf,
        bytes: Vec<u8>,
        member: &str,
        depth: usize,
    ) -> Result<Input, Error> {
        if is_archive(&bytes) && depth == MAX_DEPTH {
            Err(Error::new(path, "archives are nested too deeply"))
        } else if is_zip(&bytes) {
            self.open_zip(&path, &bytes, member, depth + 1)
        } else if is_gzip(&bytes) {
            let unpacked = self.unpack_gzip(&bytes);
            let unpacked = unpacked.map_err(|cause| Error::new(&path, cause))?;
            self.open(path, unpacked, member, depth + 1)
        } else if member.is_empty() {
            match Kind::of(&bytes, &extension(&path)) {
                Ok(kind) => Ok(Input::new(path, bytes, kind)),
                Err(KindError::Audio) => {
                    let cassette = Cassette::new(&bytes[..]).map_err(|e| Error::new(&path, e))?;
                    Input::heard(path, cassette)
                }
                Err(cause) => Err(Error::new(path, cause)),
            }
        } else {
            let cause = format!("this is not a zip, so it cannot hold {member}");
            Err(Error::new(path, cause))
        }
    }

    fn open_zip(
        &mut self,
        path: &Path,
        bytes: &[u8],
        member: &str,
        depth: usize,
    ) -> Result<Input, Error> {
        let mut zip = Zip::new(Cursor::new(bytes)).map_err(|cause| {
            Error::new(path, format!("the zip is damaged or cut short: {cause}"))
        })?;
        let members = members(&zip);
        let (mut input, chosen, candidates);
        if member.is_empty() {
            candidates = self.candidates(&mut zip, &members);
            (input, chosen) = self.choose(&mut zip, path, &members, &candidates, depth)?;
        } else {
            let Some((named, inner)) = find_member(&members, member) else {
                let held = listing(members.iter());
                let cause = format!("there is no {member} in the zip, which holds {held}");
                return Err(Error::new(path, cause));
            };
            input = self.open_member(&mut zip, path, named, inner, depth)?;
            (chosen, candidates) = (named, self.candidates(&mut zip, &members));
        }

        let others = candidates.iter().filter(|c| c.0.index != chosen.index);
        let others: Vec<_> = others.map(|(other, _)| *other).collect();
        if member.is_empty() && !others.is_empty() {
            let (zip, chosen) = (path.display(), &chosen.name);
            let (rest, example) = (listing(others.iter().copied()), &others[0].name);
            input.notes.push(harmless(format!(
                "{zip}: chose {chosen}; it also holds {rest}. For another, open \"{zip}/{example}\""
            )));
        }
        let others = others.iter().map(|other| member_path(path, other));
        input.others.extend(others);
        Ok(input)
    }

    /// The members that may be Spectrum files, likeliest first. Only those that their names do not
    /// explain are unpacked, so that a collection of thousands opens at once.
    fn candidates<'m>(&mut self, zip: &mut Zip, members: &'m [Member]) -> Vec<(&'m Member, Class)> {
        // Looking may use half of what is left, and leaves the rest for the member that is chosen.
        let mut scout = Self {
            allowance: self.allowance / 2,
            ..*self
        };
        let mut class = |member: &Member| match extension(member.name.as_ref()).as_str() {
            _ if is_litter(&member.name) => None,
            "zip" => Some(Class::Archive),
            "wav" => Some(Class::Sound),
            extension => Kind::from_extension(extension)
                .map(Class::of)
                .or_else(|| class_of(&scout.unpack_member(zip, member).ok()?)),
        };
        let mut found: Vec<_> = members
            .iter()
            .filter_map(|m| Some((m, class(m)?)))
            .collect();
        self.allowance -= self.allowance / 2 - scout.allowance;

        let wanted = self.wanted.map(Class::of);
        found.sort_by_cached_key(|(m, class)| (Some(*class) != wanted, Rank::new(&m.name, *class)));
        found
    }

    /// The first candidate that opens. One program may stand in for another, but a screen may not.
    fn choose<'m>(
        &mut self,
        zip: &mut Zip,
        path: &Path,
        members: &'m [Member],
        candidates: &[(&'m Member, Class)],
        depth: usize,
    ) -> Result<(Input, &'m Member), Error> {
        let Some(((best, class), rest)) = candidates.split_first() else {
            // A lone file has its own story to tell, such as being a disk image.
            let mut files = members.iter().filter(|member| !is_litter(&member.name));
            if let (Some(only), None) = (files.next(), files.next()) {
                return Ok((self.open_member(zip, path, only, "", depth)?, only));
            }
            let held = listing(members.iter());
            let cause = format!("there is no Spectrum file in the zip, which holds {held}");
            return Err(Error::new(path, cause));
        };
        let failure = match self.open_member(zip, path, best, "", depth) {
            Ok(input) => return Ok((input, best)),
            Err(failure) => failure,
        };
        if class.is_program() && failure.io_kind() != Some(ErrorKind::FileTooLarge) {
            for (other, _) in rest.iter().filter(|(_, class)| class.is_program()) {
                if let Ok(mut input) = self.open_member(zip, path, other, "", depth) {
                    input.warnings.push(failure.to_string());
                    return Ok((input, other));
                }
            }
        }
        Err(failure)
    }

    fn open_member(
        &mut self,
        zip: &mut Zip,
        path: &Path,
        member: &Member,
        inner: &str,
        depth: usize,
    ) -> Result<Input, Error> {
        let path = member_path(path, member);
        let bytes = self.unpack_member(zip, member);
        let bytes = bytes.map_err(|cause| Error::new(&path, cause))?;
        self.open(path, bytes, inner, depth)
    }

    /// Joins the parts of a gzip, and passes over any padding after them.
    fn unpack_gzip(&mut self, mut rest: &[u8]) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        while is_gzip(rest) {
            bytes.extend(self.unpack(GzDecoder::new(&mut rest), 0)?);
        }
        Ok(bytes)
    }

    fn unpack_member(&mut self, zip: &mut Zip, member: &Member) -> io::Result<Vec<u8>> {
        let file = zip.by_index(member.index).map_err(unpacking_error)?;
        let claimed_len = file.size();
        self.unpack(file, claimed_len)
    }

    fn unpack(&mut self, source: impl Read, claimed_len: u64) -> io::Result<Vec<u8>> {
        let mut counted = source.take(u64::MAX);
        let bytes = read_up_to(&mut counted, claimed_len, self.allowance);
        // A member that fails has cost time all the same.
        let spent = (u64::MAX - counted.limit()) as usize;
        self.allowance = self.allowance.saturating_sub(spent);
        bytes.map_err(|error| match error.kind() {
            ErrorKind::FileTooLarge => {
                io::Error::new(error.kind(), "it unpacks to over the limit of 64 MiB")
            }
            _ => unpacking_error(error),
        })
    }
}

/// A member's name with `/` between its folders, whichever system zipped it or named it.
pub fn member_name(name: &str) -> String {
    let parts = name.split(['/', '\\']).filter(|p| !matches!(*p, "" | "."));
    parts.collect::<Vec<_>>().join("/")
}

fn member_path(zip: &Path, member: &Member) -> PathBuf {
    let mut path = zip.as_os_str().to_owned();
    path.push(format!("/{}", member.name));
    path.into()
}

fn members(zip: &Zip) -> Vec<Member> {
    let member = |index| {
        let name = zip.name_for_index(index)?.ok()?;
        let is_folder = name.ends_with(['/', '\\']);
        let name = member_name(&name);
        (!is_folder).then_some(Member { index, name })
    };
    (0..zip.len()).filter_map(member).collect()
}

/// The member that `wanted` names, and the rest of `wanted` if that goes on inside the member.
/// Letter case and folders may be left out where no member matches with them.
fn find_member<'m, 'w>(members: &'m [Member], wanted: &'w str) -> Option<(&'m Member, &'w str)> {
    let rules: [fn(&str, &str) -> bool; 3] = [
        |name, wanted| name == wanted,
        |name, wanted| name.eq_ignore_ascii_case(wanted),
        |name, wanted| {
            name.rsplit('/')
                .next()
                .unwrap_or(name)
                .eq_ignore_ascii_case(wanted)
        },
    ];
    rules.iter().find_map(|is_match| {
        let inner = wanted.rmatch_indices('/');
        let inner = inner.map(|(at, _)| (&wanted[..at], &wanted[at + 1..]));
        [(wanted, "")]
            .into_iter()
            .chain(inner)
            .find_map(|(name, rest)| {
                Some((members.iter().find(|m| is_match(&m.name, name))?, rest))
            })
    })
}

fn listing<'m>(members: impl ExactSizeIterator<Item = &'m Member>) -> String {
    let count = members.len();
    let names: Vec<_> = members.take(MAX_LISTED).map(|m| m.name.as_str()).collect();
    match count {
        0 => "nothing".to_owned(),
        1..=MAX_LISTED => names.join(", "),
        _ => format!("{} and {} more", names.join(", "), count - MAX_LISTED),
    }
}

/// In lower case, and looking behind `.gz`.
fn extension(path: &Path) -> String {
    let extension = |path: &Path| path.extension().unwrap_or_default().to_ascii_lowercase();
    let mut found = extension(path);
    if found == "gz" {
        found = extension(&path.with_extension(""));
    }
    found.to_string_lossy().into_owned()
}

fn class_of(bytes: &[u8]) -> Option<Class> {
    if is_archive(bytes) {
        Some(Class::Archive)
    } else {
        Kind::of(bytes, "").ok().map(Class::of)
    }
}

fn is_archive(bytes: &[u8]) -> bool {
    is_zip(bytes) || is_gzip(bytes)
}

/// A first member, the end of an empty zip, or the mark of one that was meant to span floppies.
fn is_zip(bytes: &[u8]) -> bool {
    let signatures: [&[u8]; 4] = [b"PK\x03\x04", b"PK\x05\x06", b"PK00PK", b"PK\x07\x08PK"];
    signatures.iter().any(|start| bytes.starts_with(start))
}

/// With the flags that must be clear, since an SNA or a screen can begin with any bytes.
fn is_gzip(bytes: &[u8]) -> bool {
    matches!(bytes, [0x1F, 0x8B, 8, 0..0x20, ..])
}

fn unpacking_error(cause: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("it cannot be unpacked: {cause}"))
}
