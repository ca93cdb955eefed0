//! What programs have written to their disks, kept apart from the images.

use crate::{
    disk::{Disk, DiskError, Track},
    formats::disk::dsk,
};
use alloc::{collections::BTreeMap, sync::Arc, vec::Vec};

/// Its last byte is the version. A later one has a higher byte.
const SIGNATURE: &[u8] = b"ZEDEXDC\x1a";

type Sha1 = [u8; 20];

/// A disk as its file has it. It is known by its content, and its place among any copies of that.
#[derive(Clone, Debug)]
pub struct Image {
    pub bytes: Arc<[u8]>,
    pub disk: Disk,
    sha1: Sha1,
    /// How many of the program's sides before it have the same bytes, as blank disks do.
    pub copy: u8,
}

impl Image {
    pub fn parse(bytes: &[u8]) -> Result<Self, DiskError> {
        Ok(Self {
            disk: Disk::parse(bytes)?,
            bytes: bytes.into(),
            sha1: sha1_smol::Sha1::from(bytes).digest().bytes(),
            copy: 0,
        })
    }

    pub fn has_bytes_of(&self, other: &Self) -> bool {
        self.sha1 == other.sha1
    }

    /// What its changes are kept under.
    fn key(&self) -> Sha1 {
        match self.copy {
            0 => self.sha1,
            copy => (sha1_smol::Sha1::from([&self.sha1[..], &[copy]].concat()).digest()).bytes(),
        }
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.has_bytes_of(other) && self.copy == other.copy
    }
}

impl Eq for Image {}

/// The tracks that have been written, by their image, cylinder and side. Some may be of a disk that
/// has not been put in yet. A clone shares them all.
#[derive(Clone, Debug, Default)]
pub struct Changes(Arc<BTreeMap<(Sha1, u8, u8), Arc<Track>>>);

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, image: &Image, cylinder: u8, side: u8, track: Arc<Track>) {
        Arc::make_mut(&mut self.0).insert((image.key(), cylinder, side), track);
    }

    pub fn applied_to(&self, image: &Image) -> Disk {
        let mut disk = image.disk.clone();
        let key = image.key();
        let own = self.0.range((key, 0, 0)..=(key, u8::MAX, u8::MAX));
        own.for_each(|(&(_, cylinder, side), track)| disk.set_track(cylinder, side, track.clone()));
        disk
    }

    /// After the signature, each track has the SHA-1, its cylinder and side, a length of four bytes,
    /// and itself as in an extended DSK.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::from(SIGNATURE);
        for (&(sha1, cylinder, side), track) in self.0.iter() {
            let block = dsk::write_track(track, (cylinder, side));
            bytes.extend(sha1.iter().chain(&[cylinder, side]));
            bytes.extend((block.len() as u32).to_le_bytes());
            bytes.extend(block);
        }
        bytes
    }

    pub fn are_of_later_version(bytes: &[u8]) -> bool {
        let (name, version) = SIGNATURE.split_at(SIGNATURE.len() - 1);
        (bytes.strip_prefix(name)).is_some_and(|rest| rest.first() > version.first())
    }

    /// No bytes are no changes.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let mut tracks = BTreeMap::new();
        let mut rest = (bytes.strip_prefix(SIGNATURE)).or(bytes.is_empty().then_some(bytes))?;
        while !rest.is_empty() {
            let (&[sha1 @ .., cylinder, side, a, b, c, d], after) =
                rest.split_first_chunk::<26>()?;
            let block;
            (block, rest) = after.split_at_checked(u32::from_le_bytes([a, b, c, d]) as usize)?;
            let (track, _) = dsk::parse_track(block, None).filter(|&(_, is_whole)| is_whole)?;
            tracks.insert((sha1, cylinder, side), Arc::new(track));
        }
        Some(Self(Arc::new(tracks)))
    }
}
