//! The disk drive.

use crate::{Spectrum, page};

/// Answers with the name of each BASIC program on the disk. Returns whether there is a drive.
#[unsafe(no_mangle)]
pub extern "C" fn disk_programs(spectrum: &mut Spectrum) -> bool {
    let session = spectrum.session();
    session.disk_programs().iter().for_each(page::answer);
    session.machine().model().has_drive()
}

/// Resets the machine and starts one of those, from 1, or with 0 the disk itself.
#[unsafe(no_mangle)]
pub extern "C" fn start_disk(spectrum: &mut Spectrum, program: usize) -> bool {
    let select = (program > 0).then_some(program);
    page::or_tell(spectrum.session().start_disk(select)).is_some()
}

/// Puts in an empty disk of the drive's kind.
#[unsafe(no_mangle)]
pub extern "C" fn insert_blank_disk(spectrum: &mut Spectrum) {
    spectrum.session().insert_blank_disk();
}

/// Answers with the changes to all the disks, if there have been more since the last call.
#[unsafe(no_mangle)]
pub extern "C" fn take_disk_changes(spectrum: &mut Spectrum) {
    if spectrum.session().take_disk_written() {
        page::answer(spectrum.session().disk_changes());
    }
}

/// Answers with the extension and the bytes of a copy of the disk in the drive.
#[unsafe(no_mangle)]
pub extern "C" fn copy_disk(spectrum: &mut Spectrum) {
    let copy = spectrum.session().disk().map(|disk| disk.export());
    if let Some((format, bytes)) = copy.and_then(page::or_tell) {
        page::answer(format.extension());
        page::answer(bytes);
    }
}
