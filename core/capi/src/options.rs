//! The machine's options by name, and the choices that are made before it starts.

use crate::{
    errors::{Outcome, guarded, with_stack},
    handle::{Zedex, change, inspect},
    pointers::{bytes_at, c_string, copy_text, text_at},
};
use std::{
    ffi::{CString, c_char},
    ptr,
    sync::{Arc, LazyLock},
};
use zedex_core::session::{Notice, Options, Profile, Rom, Roms, Switch};

/// The choices with which machines are opened. One can open any number, on any threads, and need not
/// outlive them. Only one thread may use it while it is being changed.
pub struct ZedexSetup {
    pub(crate) options: Options,
    pub(crate) profile: Option<Profile>,
    pub(crate) profile_warnings: Vec<Notice>,
    pub(crate) roms: Roms,
}

impl ZedexSetup {
    pub(crate) fn new() -> Self {
        Self {
            options: Options::default(),
            profile: None,
            profile_warnings: Vec::new(),
            roms: zedex_tools::roms::find(),
        }
    }
}

/// A setup that leaves everything to the file. It has any ROMs of the +2A and +3, and any TR-DOS, that
/// are in the usual folders or in the one that the variable `ZEDEX_ROMS` names.
#[unsafe(no_mangle)]
pub extern "C" fn zedex_setup_new() -> *mut ZedexSetup {
    guarded(|| Ok(with_stack(|| Box::into_raw(Box::new(ZedexSetup::new())))))
}

/// Frees a setup. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_setup_free(setup: *mut ZedexSetup) {
    if !setup.is_null() {
        drop(Box::from_raw(setup));
    }
}

/// Chooses an option, such as "model" and "128k", "load" and "real", or "issue2" and "true". The error
/// for a name or a value that is not known lists those that are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_setup_option(
    setup: *mut ZedexSetup,
    name: *const c_char,
    value: *const c_char,
) -> bool {
    change_setup(setup, |setup| set(&mut setup.options, name, value))
}

/// Gives a game's profile, as the TOML that the window keeps: its options, pads and cheats. For example,
/// `player1.scheme = "qaop"` makes pad 0 press those keys. `zedex_setup_option` comes before it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_setup_profile(setup: *mut ZedexSetup, toml: *const c_char) -> bool {
    change_setup(setup, |setup| {
        let toml = text_at(toml, "toml")?;
        let named = |fault| format!("the profile: {fault}");
        let (profile, ignored) = Profile::parse(&toml).map_err(named)?;
        setup.profile = Some(profile);
        setup.profile_warnings = (ignored.into_iter().map(named).map(Notice::Warning)).collect();
        Ok(())
    })
}

/// Gives a ROM in place of Sinclair's: 16, 32 or 64 KiB, as the model has. Opening checks that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_setup_rom(
    setup: *mut ZedexSetup,
    bytes: *const u8,
    length: usize,
) -> bool {
    change_setup(setup, |setup| {
        let (name, bytes) = ("the ROM".into(), bytes_at(bytes, length)?.into());
        setup.roms.own = Some(Rom { name, bytes });
        Ok(())
    })
}

/// Gives ROMs that are not built in, for when a file needs them: one to four of the +2A's and +3's, in
/// any order, or TR-DOS 5.03 or 5.04T. They are known by their SHA-1, and it fails if none is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_setup_offer_roms(
    setup: *mut ZedexSetup,
    bytes: *const u8,
    length: usize,
) -> bool {
    change_setup(setup, |setup| {
        match setup.roms.offer(bytes_at(bytes, length)?) {
            true => Ok(()),
            false => Err("this is no ROM of the +2A or +3, nor a TR-DOS that is known".into()),
        }
    })
}

/// Gives a Pentagon any DOS ROM of 16 KiB, in place of Zedex's own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_setup_dos_rom(
    setup: *mut ZedexSetup,
    bytes: *const u8,
    length: usize,
) -> bool {
    change_setup(setup, |setup| {
        let misfit = |_| format!("a DOS ROM has 16384 bytes, but this has {length}");
        setup.roms.dos = Some(Arc::new(
            bytes_at(bytes, length)?.try_into().map_err(misfit)?,
        ));
        Ok(())
    })
}

unsafe fn change_setup(
    setup: *mut ZedexSetup,
    work: impl FnOnce(&mut ZedexSetup) -> Outcome<()>,
) -> bool {
    guarded(|| with_stack(|| work(setup.as_mut().ok_or("setup is NULL")?)).map(|()| true))
}

/// `zedex_setup_option` for a machine that is running. A new "model" waits for `zedex_reset`, and the
/// options that say how a file is started count only in a setup.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_set_option(
    zedex: *mut Zedex,
    name: *const c_char,
    value: *const c_char,
) -> bool {
    change(zedex, |emulator| {
        let session = emulator.console.session_mut();
        let mut options = *session.options();
        set(&mut options, name, value)?;
        with_stack(|| session.set_options(options));
        Ok(true)
    })
}

/// Writes the value that has been chosen for an option, or else its default. 256 bytes are enough.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_option(
    zedex: *const Zedex,
    name: *const c_char,
    buffer: *mut c_char,
    size: usize,
) -> bool {
    inspect(zedex, |emulator| {
        let switch = &Switch::ALL[index_of(name)?];
        let chosen = switch.get(emulator.console.session().options());
        let value = chosen.unwrap_or_else(|| switch.choices().swap_remove(0));
        copy_text(value, buffer, size)
    })
}

/// The name of each option in turn, from 0, and then NULL. Like the next two, it lasts for good.
#[unsafe(no_mangle)]
pub extern "C" fn zedex_option_name(index: usize) -> *const c_char {
    guarded(|| Ok(TEXTS.get(index).map_or(ptr::null(), |it| it.name.as_ptr())))
}

/// What a menu calls an option.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_option_title(name: *const c_char) -> *const c_char {
    guarded(|| Ok(TEXTS[index_of(name)?].title.as_ptr()))
}

/// Each value that a menu offers for an option, from 0, and then NULL. The first is the default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zedex_option_choice(name: *const c_char, index: usize) -> *const c_char {
    guarded(|| {
        let choice = TEXTS[index_of(name)?].choices.get(index);
        Ok(choice.map_or(ptr::null(), |choice| choice.as_ptr()))
    })
}

/// A [`Switch`]'s words, for C to point at.
struct Texts {
    name: CString,
    title: CString,
    choices: Vec<CString>,
}

static TEXTS: LazyLock<Vec<Texts>> = LazyLock::new(|| {
    let texts = |switch: &Switch| Texts {
        name: c_string(switch.name),
        title: c_string(switch.title),
        choices: switch.choices().iter().map(c_string).collect(),
    };
    Switch::ALL.iter().map(texts).collect()
});

unsafe fn index_of(name: *const c_char) -> Outcome<usize> {
    let name = text_at(name, "name")?;
    let names = Vec::from_iter(Switch::ALL.iter().map(|switch| switch.name));
    let index = names.iter().position(|it| it.eq_ignore_ascii_case(&name));
    let unknown = || format!("\"{name}\" is no option; they are {}", names.join(", "));
    Ok(index.ok_or_else(unknown)?)
}

unsafe fn set(options: &mut Options, name: *const c_char, value: *const c_char) -> Outcome<()> {
    let (switch, value) = (&Switch::ALL[index_of(name)?], text_at(value, "value")?);
    let unknown = |why| format!("{}: \"{value}\" is unknown: {why}", switch.name);
    Ok(switch.set(options, &value).map_err(unknown)?)
}
