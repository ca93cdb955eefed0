//! Gets at the Spectrum file inside a gzip or a zip.

use super::{File, FileError, Files, Wanted, extension};
use crate::{
    formats::archive::{
        UnpackError, gzip, is_archive,
        ranking::{Class, Rank, is_litter},
        zip::{self, Member, Zip},
    },
    kind::{Kind, KindError},
    text,
};
use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

/// A gzip in a zip in a zip. An archive can be made to contain itself.
const MAX_DEPTH: usize = 3;
/// The most members that a message names.
const MAX_LISTED: usize = 4;

#[derive(Clone, Copy)]
pub struct Unpacker<'a> {
    pub files: &'a dyn Files,
    pub wanted: Wanted,
    /// What is left of [`File::MAX_LEN`], for all members and all depths together.
    pub allowance: usize,
}

/// A zip that is being looked through.
struct Listing<'a> {
    name: &'a str,
    bytes: &'a [u8],
    zip: &'a Zip<'a>,
    members: &'a [Member<'a>],
    depth: usize,
}

type Candidate<'a> = (&'a Member<'a>, Class);

impl Unpacker<'_> {
    /// Opens the file `name`. `member` names a file inside it, or is empty.
    pub fn open(
        &mut self,
        name: &str,
        bytes: &[u8],
        member: &str,
        depth: usize,
    ) -> Result<File, FileError> {
        let fail = |cause| FileError::new(name, cause);
        if is_archive(bytes) && depth == MAX_DEPTH {
            Err(fail("archives are nested too deeply".into()))
        } else if zip::is_zip(bytes) {
            let zip = &Zip::new(bytes).map_err(fail)?;
            let listing = Listing {
                name,
                bytes,
                zip,
                members: &zip.members().map_err(fail)?,
                depth: depth + 1,
            };
            self.open_zip(&listing, member)
        } else if gzip::is_gzip(bytes) {
            let unpacked = gzip::unpack(bytes, &mut self.allowance);
            let unpacked = unpacked.map_err(|cause| unpacking_error(name, &cause))?;
            self.open(name, &unpacked, member, depth + 1)
        } else if member.is_empty() {
            self.recognise(name, bytes)
        } else {
            Err(fail(format!(
                "this is not a zip, so it cannot hold {member}"
            )))
        }
    }

    fn recognise(&self, name: &str, bytes: &[u8]) -> Result<File, FileError> {
        let extension = extension(name);
        let mut kind = Kind::of(bytes, &extension);
        // Machine code can look like anything, so it yields only to a name that the content bears out.
        let is_sure = kind == Ok(Kind::Hex)
            || kind
                .ok()
                .is_some_and(|it| Kind::from_extension(&extension) == Some(it));
        if self.wanted.kind == Some(Kind::Binary) && !is_sure && !bytes.is_empty()
            || kind == Err(KindError::Unknown) && extension == "bin"
        {
            kind = Ok(Kind::Binary);
        }
        let is_text = matches!(
            kind,
            Ok(Kind::Pokes | Kind::Playlist) | Err(KindError::Pokes(_))
        );
        let (bytes, warnings) = if is_text {
            let decoded = text::decode(bytes);
            kind = Kind::of(decoded.text.as_bytes(), &extension);
            (decoded.text.into(), Vec::from_iter(decoded.warning))
        } else if kind == Err(KindError::Audio)
            && let Some(converted) = self.files.convert_cassette(bytes)
        {
            kind = Ok(Kind::Tape);
            converted.map_err(|cause| FileError::new(name, cause))?
        } else {
            (bytes.into(), Vec::new())
        };
        let kind = kind.map_err(|cause| FileError::new(name, cause))?;
        let mut file = File::new(name, bytes, kind);
        file.warnings = warnings.iter().map(|it| format!("{name}: {it}")).collect();
        Ok(file)
    }

    fn open_zip(&mut self, zip: &Listing, member: &str) -> Result<File, FileError> {
        let (mut file, chosen, candidates);
        if member.is_empty() {
            candidates = self.candidates(zip);
            (file, chosen) = self.choose(zip, &candidates)?;
        } else {
            let Some((named, inner)) = find_member(zip.members, member) else {
                let held = names(zip.members.iter());
                let cause = format!("there is no {member} in the zip, which holds {held}");
                return Err(FileError::new(zip.name, cause));
            };
            file = self.open_member(zip, named, inner)?;
            (chosen, candidates) = (named, self.candidates(zip));
        }

        let others = candidates.iter().filter(|c| c.0.index != chosen.index);
        let others: Vec<_> = others.map(|(other, _)| *other).collect();
        if member.is_empty() && !others.is_empty() {
            let (zip, chosen) = (zip.name, &chosen.name);
            let (rest, example) = (names(others.iter().copied()), &others[0].name);
            file.notes.push(format!(
                "{zip}: chose {chosen}; it also holds {rest}. For another, open \"{zip}/{example}\""
            ));
        }
        (file.others).extend(others.iter().map(|other| zip.name_of(other)));
        Ok(file)
    }

    /// The members that may be Spectrum files, likeliest first. Only those that their names do not
    /// explain are unpacked, so that a collection of thousands opens at once.
    fn candidates<'z>(&mut self, zip: &Listing<'z>) -> Vec<Candidate<'z>> {
        // Looking may use half of what is left, and leaves the rest for the member that is chosen.
        let mut scout = Self {
            allowance: self.allowance / 2,
            ..*self
        };
        let mut class = |member: &Member| match extension(&member.name).as_str() {
            _ if is_litter(&member.name) => None,
            "zip" => Some(Class::Archive),
            "wav" => Some(Class::Sound),
            extension => Kind::from_extension(extension)
                .map(Class::of)
                .or_else(|| class_of(&scout.unpack_member(zip, member).ok()?)),
        };
        let members = zip.members.iter();
        let mut found: Vec<_> = members.filter_map(|m| Some((m, class(m)?))).collect();
        self.allowance -= self.allowance / 2 - scout.allowance;

        let (wanted, model) = (self.wanted.kind.map(Class::of), self.wanted.model);
        found.sort_by_cached_key(|(member, class)| {
            let rank = Rank::new(&member.name, *class, model);
            (Some(*class) != wanted, rank)
        });
        found
    }

    /// The first candidate that opens. One program may stand in for another, but a screen may not.
    fn choose<'z>(
        &mut self,
        zip: &Listing<'z>,
        candidates: &[Candidate<'z>],
    ) -> Result<(File, &'z Member<'z>), FileError> {
        let Some(((best, class), rest)) = candidates.split_first() else {
            // A lone file has its own story to tell, such as being a disk image.
            let mut files = zip.members.iter().filter(|member| !is_litter(&member.name));
            if let (Some(only), None) = (files.next(), files.next()) {
                return Ok((self.open_member(zip, only, "")?, only));
            }
            let held = names(zip.members.iter());
            let cause = format!("there is no Spectrum file in the zip, which holds {held}");
            return Err(FileError::new(zip.name, cause));
        };
        let failure = match self.open_member(zip, best, "") {
            Ok(file) => return Ok((file, best)),
            Err(failure) => failure,
        };
        if class.is_program() && !failure.is_too_large {
            for (other, _) in rest.iter().filter(|(_, class)| class.is_program()) {
                if let Ok(mut file) = self.open_member(zip, other, "") {
                    file.warnings.push(failure.to_string());
                    return Ok((file, other));
                }
            }
        }
        Err(failure)
    }

    fn open_member(
        &mut self,
        zip: &Listing,
        member: &Member,
        inner: &str,
    ) -> Result<File, FileError> {
        let name = zip.name_of(member);
        let bytes = self.unpack_member(zip, member);
        let bytes = bytes.map_err(|cause| unpacking_error(&name, &cause))?;
        self.open(&name, &bytes, inner, zip.depth)
    }

    fn unpack_member(&mut self, zip: &Listing, member: &Member) -> Result<Vec<u8>, UnpackError> {
        let files = self.files;
        let unpack_legacy = |index| files.unpack_legacy(zip.bytes, index);
        zip.zip.unpack(member, &mut self.allowance, &unpack_legacy)
    }
}

impl Listing<'_> {
    fn name_of(&self, member: &Member) -> String {
        format!("{}/{}", self.name, member.name)
    }
}

/// The member that `wanted` names, and the rest of `wanted` if that goes on inside the member.
/// Letter case and folders may be left out where no member matches with them.
fn find_member<'m, 'w>(
    members: &'m [Member<'m>],
    wanted: &'w str,
) -> Option<(&'m Member<'m>, &'w str)> {
    let rules: [fn(&str, &str) -> bool; 3] = [
        |name, wanted| name == wanted,
        |name, wanted| name.eq_ignore_ascii_case(wanted),
        |name, wanted| super::file_name(name).eq_ignore_ascii_case(wanted),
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

fn names<'m>(members: impl ExactSizeIterator<Item = &'m Member<'m>>) -> String {
    let count = members.len();
    let names: Vec<_> = members.take(MAX_LISTED).map(|m| m.name.as_str()).collect();
    match count {
        0 => "nothing".into(),
        1..=MAX_LISTED => names.join(", "),
        _ => format!("{} and {} more", names.join(", "), count - MAX_LISTED),
    }
}

fn class_of(bytes: &[u8]) -> Option<Class> {
    if is_archive(bytes) {
        Some(Class::Archive)
    } else {
        Kind::of(bytes, "").ok().map(Class::of)
    }
}

fn unpacking_error(name: &str, cause: &UnpackError) -> FileError {
    FileError {
        is_too_large: *cause == UnpackError::TooLarge,
        ..FileError::new(name, cause)
    }
}
