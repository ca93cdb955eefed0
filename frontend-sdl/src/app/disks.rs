//! Changes and starts disks, and keeps what is written to them.

use std::mem;

use zedex_core::disk::Format;
use zedex_tools::{Error, input::Input, output, save_disk::DiskCopies};

use super::App;
use crate::storage;

impl App {
    pub(super) fn insert_disk(&mut self, disk: Input) -> Result<(), Error> {
        self.session().insert_disk(&disk.file())?;
        self.tell_of_new_disk();
        self.notice.warn_of_each(disk.warnings);
        Ok(())
    }

    pub(super) fn tell_of_new_disk(&mut self) {
        self.notice.tell("The disk is in the drive");
        self.close_menu();
    }

    pub(super) fn start_disk(&mut self, select: Option<usize>) {
        let mut session = self.console.session().clone();
        match session.start_disk(select) {
            Ok(()) => self.jump_to(session),
            Err(fault) => self.notice.warn(fault.to_string()),
        }
    }

    /// Call after each frame that has really been run.
    pub(super) fn keep_disk_changes(&mut self) {
        let session = self.console.session_mut();
        if !session.take_disk_written() {
            return;
        }
        let (path, changes) = (self.game.disk_changes.clone(), session.disk_changes());
        // After a load of an older state, these lack what was written since.
        let is_first = !mem::replace(&mut self.game.has_written_disk, true);
        self.background.run(move || {
            if is_first {
                output::back_up(&path)?;
            }
            storage::write(&path, &changes)
        });
        if let Some(path) = &self.setup.save_disk {
            let copies =
                (self.game.disk_copies).get_or_insert_with(|| DiskCopies::new(path.clone()));
            self.background.run(copies.job(session));
        }
    }

    pub(super) fn copy_disk(&mut self) -> Result<(), Error> {
        let Some(disk) = self.console.session().disk() else {
            return Ok(());
        };
        let copy = disk.export();
        let format = copy.as_ref().map_or(Format::Dsk, |(format, _)| *format);
        let path = self.folders.disk_copy(&self.game.identity, format);
        storage::write(&path, &copy.map_err(|cause| Error::new(&path, cause))?.1)?;
        self.notice.note(format!("Saved {}", path.display()));
        Ok(())
    }
}
