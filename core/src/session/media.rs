//! A program's tapes and disks, and which of them are in the deck and the drive.

use super::{
    File, FileError, Session,
    disk::{Changes, Image},
    file::file_name,
};
use crate::{
    Inserted,
    disk::{Disk, Track},
    kind::Kind,
};
use alloc::{string::String, sync::Arc, vec::Vec};

/// One of a program's tapes or disks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Side {
    /// Its file's name, without folders. It is empty if it came in a save state.
    pub name: String,
    /// Its bytes, or none if it is a [disk](Self::disk).
    pub tape: Arc<[u8]>,
    pub(super) image: Option<Image>,
}

impl Side {
    /// A tape or a disk that has been [opened](File::open).
    pub fn of(file: &File) -> Self {
        Self::try_of(file).unwrap_or_default()
    }

    pub(super) fn try_of(file: &File) -> Result<Self, FileError> {
        let image = (file.kind == Kind::Disk).then(|| Image::parse(&file.bytes));
        let tape: &[u8] = if image.is_some() { &[] } else { &file.bytes };
        Ok(Self {
            name: file_name(&file.name).into(),
            tape: tape.into(),
            image: image.transpose().map_err(|cause| file.error(cause))?,
        })
    }
}

#[derive(Clone, Debug, Default)]
pub struct Media {
    sides: Arc<Vec<Side>>,
    /// The side that is in the deck.
    in_deck: Option<usize>,
    /// The one that is in the drive, and its disk with the changes.
    in_drive: Option<(usize, Disk)>,
    changes: Changes,
}

impl Media {
    pub fn tape(&self) -> Arc<[u8]> {
        self.side().map_or_else(Arc::default, |it| it.tape.clone())
    }

    pub fn bytes(&self) -> &[u8] {
        self.side().map_or(&[], |side| &side.tape)
    }

    fn side(&self) -> Option<&Side> {
        self.sides.get(self.in_deck?)
    }

    /// Puts a tape in the deck, and among the sides unless it is one already.
    pub fn insert(&mut self, name: &str, tape: &[u8]) {
        let is_it = |side: &Side| side.image.is_none() && *side.tape == *tape;
        self.in_deck = self.sides.iter().position(is_it);
        if self.in_deck.is_none() && !tape.is_empty() {
            self.in_deck = Some(self.sides.len());
            let (name, tape) = (file_name(name).into(), tape.into());
            self.sides_mut().push(Side {
                name,
                tape,
                image: None,
            });
        }
    }

    pub fn inserted(&self) -> Inserted {
        let mut inserted = Inserted::from(self.tape());
        inserted.disk = self.disk().cloned();
        inserted
    }

    pub fn disk(&self) -> Option<&Disk> {
        self.in_drive.as_ref().map(|(_, disk)| disk)
    }

    pub fn disk_side(&self) -> Option<usize> {
        let side = self.in_drive.as_ref().map(|&(side, _)| side);
        side.filter(|&side| side < self.sides.len())
    }

    pub fn image(&self) -> Option<&Image> {
        self.sides[self.disk_side()?].image.as_ref()
    }

    /// Puts a side in the drive, or empties that. A tape leaves it empty too.
    pub fn load_drive(&mut self, side: Option<usize>) {
        let image = side.and_then(|side| self.sides.get(side)?.image.as_ref());
        self.in_drive = side.zip(image.map(|image| self.changes.applied_to(image)));
    }

    /// Adds the other sides of a zip or a playlist. Disks with different names are different disks.
    pub fn add_sides(&mut self, sides: &[Side]) {
        for mut side in sides.iter().cloned() {
            if let Some(image) = &mut side.image {
                let count = self.copies_of(image).count() as u8;
                image.copy = self.copy_named(&side.name, image).unwrap_or(count);
            }
            self.sides_mut().push(side);
        }
    }

    fn copies_of<'a>(&'a self, image: &'a Image) -> impl Iterator<Item = (&'a str, u8)> {
        self.sides.iter().filter_map(|side| {
            let other = side.image.as_ref().filter(|it| it.has_bytes_of(image))?;
            Some((&*side.name, other.copy))
        })
    }

    fn copy_named(&self, name: &str, image: &Image) -> Option<u8> {
        let mut copies = self.copies_of(image);
        Some(copies.find(|it| it.0 == name && !name.is_empty())?.1)
    }

    /// Puts a disk in the drive, and among the sides unless it is one already.
    pub fn insert_disk(&mut self, name: &str, mut image: Image) {
        image.copy = (self.copy_named(file_name(name), &image)).unwrap_or(image.copy);
        let image = Some(image);
        let side = self.sides.iter().position(|side| side.image == image);
        let side = side.unwrap_or_else(|| {
            let (name, tape) = (file_name(name).into(), Arc::default());
            self.sides_mut().push(Side { name, tape, image });
            self.sides.len() - 1
        });
        self.load_drive(Some(side));
    }

    pub fn changes(&self) -> &Changes {
        &self.changes
    }

    pub fn set_changes(&mut self, changes: Changes) {
        self.changes = changes;
        self.load_drive(self.disk_side());
    }

    /// Returns whether that has changed the disk.
    pub fn write_track(&mut self, cylinder: u8, side: u8, track: Track) -> bool {
        let Some((index, disk)) = &mut self.in_drive else {
            return false;
        };
        let is_new = disk.track(cylinder, side) != Some(&track);
        let image = self.sides.get(*index).and_then(|side| side.image.as_ref());
        if let Some(image) = image.filter(|_| is_new) {
            let track = Arc::new(track);
            self.changes.add(image, cylinder, side, track.clone());
            disk.set_track(cylinder, side, track);
        }
        is_new
    }

    fn is_disk(&self, side: Option<usize>) -> bool {
        side.is_some_and(|side| self.sides.get(side).is_some_and(|it| it.image.is_some()))
    }

    pub fn sides_mut(&mut self) -> &mut Vec<Side> {
        Arc::make_mut(&mut self.sides)
    }

    /// Goes back to the tape and the disks that `earlier` had, and keeps the sides that have come since.
    pub fn return_to(&mut self, earlier: &Self) {
        match earlier.side() {
            _ if Arc::ptr_eq(&self.sides, &earlier.sides) => self.in_deck = earlier.in_deck,
            Some(side) => self.insert(&side.name, &side.tape),
            None => self.in_deck = None,
        }
        self.changes = earlier.changes.clone();
        match earlier.image() {
            Some(image) => self.insert_disk("", image.clone()),
            None => self.in_drive = None,
        }
    }
}

impl Session {
    /// The tape in the deck, or nothing.
    pub fn tape(&self) -> &[u8] {
        self.media.bytes()
    }

    /// The program's tapes and disks: those of its zip or its playlist, and any that have been put in since.
    pub fn sides(&self) -> &[Side] {
        &self.media.sides
    }

    /// Which of the [`sides`](Self::sides) is in the deck.
    pub fn side(&self) -> Option<usize> {
        self.media.in_deck.filter(|&it| it < self.sides().len())
    }

    /// Puts one of the [`sides`](Self::sides) in the drive, or in the deck at its start. With none,
    /// both are emptied.
    pub fn change_side(&mut self, side: Option<usize>) {
        self.cancel_later_load();
        let is_disk = self.media.is_disk(side);
        if is_disk || side.is_none() {
            self.media.load_drive(side);
        }
        if !is_disk {
            self.media.in_deck = side;
            self.seek_tape(0);
        }
    }

    /// Says which side a save state without its tape or disk had in. The deck stays at its place.
    #[doc(hidden)]
    pub fn assume_side(&mut self, side: Option<usize>) {
        self.media.in_deck = side.filter(|_| !self.media.is_disk(side));
        self.media.load_drive(side);
    }

    /// The list of sides, for a host that manages it. Empty the deck and the drive before taking one away.
    pub fn sides_mut(&mut self) -> &mut Vec<Side> {
        self.media.sides_mut()
    }

    /// [`insert_tape`](Self::insert_tape) or [`insert_disk`](Self::insert_disk), whichever suits.
    pub fn insert(&mut self, file: &File) -> Result<(), FileError> {
        match file.kind {
            Kind::Tape => self.insert_tape(&file.name, &file.bytes),
            Kind::Disk => self.insert_disk(file)?,
            kind => return Err(file.error(format_args!("this is {kind}, not a tape or a disk"))),
        }
        Ok(())
    }

    /// Puts another tape in the deck at its start, and leaves the program running.
    pub fn insert_tape(&mut self, name: &str, tape: &[u8]) {
        self.cancel_later_load();
        self.media.insert(name, tape);
        self.seek_tape(0);
    }

    /// Winds the tape to the start of a block.
    pub fn seek_tape(&mut self, block: usize) {
        self.cancel_later_load();
        self.machine.seek_tape(&self.media.tape(), block);
    }
}
