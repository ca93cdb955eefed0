//! Making machines, and freeing them.

use crate::{
    errors::{Outcome, guarded, with_stack},
    handle::{Emulator, Zedex, apply, inspect},
    options::ZedexSetup,
    pointers::{bytes_at, c_text, text_at},
    ports::Ports,
};
use std::{
    cell::LazyCell,
    ffi::{CStr, c_char},
    path::Path,
    ptr,
};
use zedex_core::{
    Console,
    kind::Kind,
    session::{Notice, Options, Session, Wanted},
};
use zedex_tools::{
    Setup,
    input::{self, Input},
};

/// The library's version, such as "0.2.0".
#[unsafe(no_mangle)]
pub extern "C" fn zedex_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Starts any file that Zedex plays, zipped or not, on the model that suits it. A tape or a disk has been
/// loaded when this returns. The bytes are copied, and no file is read but the ROMs of `zedex_setup_new`.
/// `name` is for messages, and for hints such as an extension or "128"; it may be NULL. Returns NULL if
/// the file cannot be started.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_open(
    bytes: *const u8,
    length: usize,
    name: *const c_char,
) -> *mut Zedex {
    zedex_open_with(bytes, length, name, ptr::null())
}

/// `zedex_open`, with the choices of `setup`, which may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_open_with(
    bytes: *const u8,
    length: usize,
    name: *const c_char,
    setup: *const ZedexSetup,
) -> *mut Zedex {
    start(setup, |options| {
        let mut wanted = Wanted::default();
        (wanted.model, wanted.kind) = (options.model, options.origin.address.map(|_| Kind::Binary));
        read(bytes, length, name, wanted).map(Some)
    })
}

/// `zedex_open_with` for a file on disk, which can also be a playlist, a file in a zip as in
/// "game.zip/side-b.tzx", or one of our own programs as in "builtin:demo".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_open_path(
    path: *const c_char,
    setup: *const ZedexSetup,
) -> *mut Zedex {
    start(setup, |options| {
        let mut reader = Setup::default();
        reader.options = options;
        Ok(Some(reader.read(as_path(c_text(path, "path")?)?)?))
    })
}

/// A machine that has just been switched on, with no file. `setup` may be NULL, for a 48K.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_power_on(setup: *const ZedexSetup) -> *mut Zedex {
    start(setup, |_| Ok(None))
}

/// A copy that runs on exactly as the original would, with the same picture, keys and options. It has
/// no port callbacks, so that trying something out does not work the original's devices.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_clone(zedex: *const Zedex) -> *mut Zedex {
    inspect(zedex, |original| {
        Ok(with_stack(|| {
            let mut copy = original.clone();
            copy.ports = Ports::default();
            copy.into_handle()
        }))
    })
}

/// Frees a machine. NULL is allowed. From the machine's own callback it fails, as any call does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_free(zedex: *mut Zedex) {
    if !zedex.is_null() && apply(zedex, |_| ()) {
        drop(Box::from_raw(zedex));
    }
}

/// Unpacks and recognises a file that C has given.
pub(crate) unsafe fn read(
    bytes: *const u8,
    length: usize,
    name: *const c_char,
    wanted: Wanted,
) -> Outcome<Input> {
    let name = text_at(name, "name").ok().filter(|name| !name.is_empty());
    let name = name.as_deref().unwrap_or("the file");
    Ok(input::open_bytes(name, bytes_at(bytes, length)?, wanted)?)
}

pub(crate) fn notices_of(input: &Input) -> impl Iterator<Item = Notice> {
    let notes = input.notes.iter().cloned().map(Notice::Note);
    notes.chain(input.warnings.iter().cloned().map(Notice::Warning))
}

unsafe fn start(
    setup: *const ZedexSetup,
    find: impl FnOnce(Options) -> Outcome<Option<Input>>,
) -> *mut Zedex {
    let open = || {
        let usual = LazyCell::new(ZedexSetup::new);
        let setup = setup.as_ref().unwrap_or_else(|| &usual);
        let input = find(setup.options)?;
        let own_profile = || input.as_ref().map(Input::own_profile).unwrap_or_default();
        let profile = setup.profile.clone().unwrap_or_else(own_profile);
        let file = input.as_ref().map(Input::file);
        let mut session = Session::open_with(file.as_ref(), &setup.options, &profile, &setup.roms)?;
        session.finish_opening();
        let mut notices = setup.profile_warnings.clone();
        notices.extend(input.iter().flat_map(notices_of));
        Ok(Emulator::new(Console::of(session), notices).into_handle())
    };
    guarded(|| with_stack(open))
}

#[cfg(unix)]
fn as_path(path: &CStr) -> Outcome<&Path> {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};
    Ok(OsStr::from_bytes(path.to_bytes()).as_ref())
}

#[cfg(not(unix))]
fn as_path(path: &CStr) -> Outcome<&Path> {
    Ok(path.to_str()?.as_ref())
}
