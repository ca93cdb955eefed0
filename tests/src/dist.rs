//! The archive of `make dist`.

use crate::{Desk, program_path, project};

/// Packs the programs that have been built, and unpacks them on the desk.
pub fn unpack_dist(desk: &Desk) {
    let (script, programs) = (
        project().join("tools/dist/pack.py"),
        program_path("zedex").with_file_name(""),
    );
    let said = desk.ask(&format!(
        "python3 -B '{}' '{}' out",
        script.display(),
        programs.display()
    ));
    let archive = String::from_utf8(said).unwrap();
    desk.ask(&format!(
        "tar --extract --strip-components 1 --file '{}'",
        archive.trim_end()
    ));
}
