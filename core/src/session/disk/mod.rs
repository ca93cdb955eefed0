//! A session's disks: which is in the drive, starting it, and what is written to it.

mod changes;
mod first_load;
mod programs;

pub(super) use changes::{Changes, Image};
pub(super) use first_load::FirstLoad;

use super::{File, FileError, Notice, Session, Side, loading::Load};
use crate::{
    Inserted, Keys, Model,
    disk::{Disk, Format, plus3dos, trdos},
    kind::Kind,
    launch::{OpenError, StartError},
    state::{self, State, StateError},
};
use alloc::{boxed::Box, format, string::String, vec::Vec};
use core::mem;
use programs::Start;

/// The chunks of a save state that have the image in the drive, and the changes to every disk.
const IMAGE_CHUNK: [u8; 4] = *b"disk";
const CHANGES_CHUNK: [u8; 4] = *b"dchg";
/// That image's [`Image::copy`], unless it is 0.
const COPY_CHUNK: [u8; 4] = *b"dcpy";
/// Where BASIC's commands enter the DOS ROM.
const DOS_COMMAND: u16 = 0x3D03;

/// What a save state says of the disks. It may say nothing of either.
pub(super) struct StoredDisks {
    image: Option<Option<Image>>,
    changes: Option<Changes>,
}

impl Session {
    /// The disk in the drive, with what has been written to it.
    pub fn disk(&self) -> Option<&Disk> {
        self.media.disk()
    }

    /// Which of the [`sides`](Self::sides) is in the drive.
    pub fn disk_side(&self) -> Option<usize> {
        self.media.disk_side()
    }

    /// Copies of the tape and the disk, to lend to a clone of the machine.
    pub fn inserted(&self) -> Inserted {
        self.media.inserted()
    }

    /// Puts another disk in the drive, and leaves the program running. An error changes nothing.
    pub fn insert_disk(&mut self, file: &File) -> Result<(), FileError> {
        let image = Image::parse(&file.bytes).map_err(|cause| file.error(cause))?;
        check_drive(&image.disk, self.shown_machine().model()).map_err(|it| file.error(it))?;
        self.cancel_later_load();
        self.media.insert_disk(&file.name, image);
        Ok(())
    }

    /// Puts in an empty disk of the drive's kind, for a program to save on. It is the same disk each
    /// time, with what has been written to it.
    pub fn insert_blank_disk(&mut self) {
        let (disk, format) = match self.shown_machine().model() {
            Model::Plus3 => (plus3dos::blank(), Format::Dsk),
            _ => (trdos::blank(), Format::Trd),
        };
        let name = format!("blank.{}", format.extension());
        let bytes = disk.to_bytes(format).unwrap_or_default();
        // Only a model with no drive refuses it.
        self.insert_disk(&File::new(&name, bytes, Kind::Disk)).ok();
    }

    /// Empties the drive.
    pub fn eject_disk(&mut self) {
        self.cancel_later_load();
        self.media.load_drive(None);
    }

    /// The names of the BASIC programs on the disk in the drive, in the order of its catalogue.
    pub fn disk_programs(&self) -> Vec<String> {
        let programs = self.disk().into_iter().flat_map(programs::of);
        programs.map(|program| program.name).collect()
    }

    /// Resets the machine and starts the disk in the drive, as opening it does. `select` is one of its
    /// [programs](Self::disk_programs), from 1. An error changes nothing.
    pub fn start_disk(&mut self, select: Option<usize>) -> Result<(), OpenError> {
        let disk = self.disk().ok_or(StartError::NoDisk)?;
        check_drive(disk, self.machine.model())?;
        let start = Start::of(disk, select)?;
        self.stop_replay();
        self.cancel_start();
        self.stop_typing();
        let mut machine = self.machine.clone();
        machine.set_keys(Keys::NONE);
        start.reset(&mut machine);
        let load = FirstLoad::new(machine, self.inserted(), start.keys.into());
        self.load = Load::Disk(Box::new(load));
        self.cheats.await_load();
        let note = start
            .note
            .map(|note| format!("{}: {note}", self.disk_name()));
        self.notices.extend(note.map(Notice::Note));
        Ok(())
    }

    /// Whether the program has changed the disk since the last call. A host then keeps the
    /// [changes](Self::disk_changes), or a copy of the [disk](Self::disk). What a clone writes stays
    /// with the clone.
    pub fn take_disk_written(&mut self) -> bool {
        mem::take(&mut self.is_disk_written) && !self.has_later_disk_changes
    }

    /// All that has been written to any of the disks, for [`File::disk_changes`] at the next opening.
    pub fn disk_changes(&self) -> Vec<u8> {
        self.media.changes().to_bytes()
    }

    /// Replaces what has been written to the disks by earlier [changes](Self::disk_changes). A
    /// disk that is put in later gets its share too. If they are damaged there is a notice.
    /// So there is if a later release made them, and the host is then never asked to replace them.
    pub fn restore_disk_changes(&mut self, changes: &[u8]) {
        self.has_later_disk_changes = Changes::are_of_later_version(changes);
        let fault = match Changes::parse(changes) {
            Some(changes) => return self.media.set_changes(changes),
            None if self.has_later_disk_changes => {
                "needs a later Zedex; it stays as it is, and only save states keep what is written now"
            }
            None => "is damaged, and is left out",
        };
        let text = format!("what was written to the disk before {fault}");
        self.notices.push(Notice::Warning(text));
    }

    /// The names in a zip may put a disk of data before the program's. The drive must be empty.
    pub(super) fn put_program_first(&mut self) {
        let model = self.machine.model();
        let has_program = |disk: &Disk| model.can_read(disk) && programs::has_any(disk);
        let mut disks = self.sides().iter().map(Side::disk);
        if let Some(side @ 1..) = disks.position(|disk| disk.is_some_and(has_program)) {
            let [data, program] = [0, side].map(|side| &self.sides()[side].name);
            let note = format!("{data} has no program, so {program} was started");
            self.notices.push(Notice::Note(note));
            self.sides_mut()[..=side].rotate_right(1);
        }
    }

    fn disk_name(&self) -> &str {
        let side = self.disk_side().map(|side| &*self.sides()[side].name);
        side.filter(|name| !name.is_empty()).unwrap_or("the disk")
    }

    /// Call after each run. A program that Zedex's own DOS has stopped is an error, once.
    pub(super) fn check_disk(&mut self) -> Result<(), FileError> {
        if self.machine.activity().asked_drive
            && mem::take(&mut self.may_lack_disk)
            && self.disk().is_none()
        {
            let text = "the program wants a disk, and a snapshot has none; put its disk in";
            self.notices.push(Notice::Warning(text.into()));
        }
        let call = self.machine.unserved_dos_call();
        let was_stopped = mem::replace(&mut self.is_stopped_by_dos, call.is_some());
        let deed = match call.filter(|_| !was_stopped) {
            None => return Ok(()),
            Some(DOS_COMMAND) => "uses a command of TR-DOS".into(),
            Some(address) => format!("uses code at 0x{address:04X} in TR-DOS"),
        };
        let cause = format!(
            "the program {deed} that Zedex's own DOS ROM does not serve; \
             give it a TR-DOS ROM"
        );
        Err(FileError::new(self.disk_name(), cause))
    }

    /// Adds the chunks of a machine that has a drive. The image is for a state that must need no other file.
    pub(super) fn save_disks(&self, with_image: bool, out: &mut dyn FnMut(&[u8])) {
        if self.machine.model().has_drive() || !self.media.changes().is_empty() {
            let image = self.media.image().map_or(&[][..], |image| &image.bytes);
            if with_image {
                state::write_chunk(IMAGE_CHUNK, image, out);
                if let Some(copy @ 1..) = self.media.image().map(|image| image.copy) {
                    state::write_chunk(COPY_CHUNK, &[copy], out);
                }
            }
            state::write_chunk(CHANGES_CHUNK, &self.disk_changes(), out);
        }
    }

    pub(super) fn restore_disks(&mut self, stored: StoredDisks) {
        stored
            .changes
            .into_iter()
            .for_each(|it| self.media.set_changes(it));
        match stored.image {
            Some(Some(image)) => self.media.insert_disk("", image),
            Some(None) => self.media.load_drive(None),
            None => {}
        }
    }
}

impl StoredDisks {
    pub fn of(state: &State<'_>) -> Result<Self, StateError> {
        let image = |bytes: &[u8]| (!bytes.is_empty()).then(|| Image::parse(bytes)).transpose();
        let mut image = state.chunk(IMAGE_CHUNK).map(image).transpose();
        if let (Ok(Some(Some(image))), Some(&[copy, ..])) = (&mut image, state.chunk(COPY_CHUNK)) {
            image.copy = copy;
        }
        let changes = |bytes| Changes::parse(bytes).ok_or(StateError::bad_chunk(CHANGES_CHUNK));
        Ok(Self {
            image: image.map_err(|_| StateError::bad_chunk(IMAGE_CHUNK))?,
            changes: state.chunk(CHANGES_CHUNK).map(changes).transpose()?,
        })
    }
}

impl Side {
    /// Its disk as the file has it, if it is not a tape.
    pub fn disk(&self) -> Option<&Disk> {
        self.image.as_ref().map(|image| &image.disk)
    }
}

pub(super) fn check_drive(disk: &Disk, model: Model) -> Result<(), OpenError> {
    match model.can_read(disk) {
        true => Ok(()),
        false => Err(OpenError::DiskModel(disk.model(), model)),
    }
}
