//! The entry points.

#![allow(unsafe_code)]

use crate::{
    abi,
    content::{Content, File},
    frontend::{self, Frontend},
    options, pads,
};
use std::{
    ffi::{c_char, c_uint, c_void},
    panic::{self, AssertUnwindSafe},
    ptr, slice,
    sync::{Mutex, TryLockError},
};
use zedex_core::session::{Session, Side};

static CONTENT: Mutex<Option<Content>> = Mutex::new(None);

/// Stops a panic at the boundary.
fn guarded<T>(work: impl FnOnce(Frontend) -> Option<T>) -> Option<T> {
    let frontend = Frontend::current();
    panic::catch_unwind(AssertUnwindSafe(|| work(frontend))).unwrap_or_else(|_| {
        frontend.warn("Zedex has met a fault of its own");
        None
    })
}

/// A call from within one of the frontend's own callbacks gets `None`, and not a deadlock.
fn with_slot<T>(work: impl FnOnce(&mut Option<Content>, Frontend) -> Option<T>) -> Option<T> {
    guarded(|frontend| match CONTENT.try_lock() {
        Ok(mut slot) => work(&mut slot, frontend),
        Err(TryLockError::Poisoned(slot)) => work(&mut slot.into_inner(), frontend),
        Err(TryLockError::WouldBlock) => None,
    })
}

fn with_content<T>(work: impl FnOnce(&mut Content, Frontend) -> T) -> Option<T> {
    with_slot(|slot, frontend| Some(work(slot.as_mut()?, frontend)))
}

/// Whether `work` succeeded. If not, the player is told why.
fn attempt(work: impl FnOnce(&mut Content) -> Result<(), String>) -> bool {
    let outcome = with_content(|content, frontend| work(content).map_err(|why| frontend.warn(why)));
    outcome == Some(Ok(()))
}

/// # Safety
///
/// `info` is null, or is filled in as `libretro.h` says.
unsafe fn file(info: *const abi::GameInfo) -> Option<File> {
    // SAFETY: the caller's promise.
    let (path, bytes) = unsafe {
        let info = info.as_ref()?;
        let data = info.data.cast::<u8>();
        let bytes = (!data.is_null()).then(|| slice::from_raw_parts(data, info.size).into());
        (frontend::text(info.path).unwrap_or_default(), bytes)
    };
    let is_given = !path.is_empty() || bytes.is_some();
    let path = path.into();
    is_given.then_some(File { path, bytes })
}

macro_rules! callback_setters {
    ($($name:ident $field:ident $type:ident)*) => {$(
        /// Takes one of the frontend's callbacks.
        ///
        /// # Safety
        ///
        /// The callback does as `libretro.h` says.
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $name(callback: Option<abi::$type>) {
            Frontend::change(|frontend| frontend.$field = callback);
        }
    )*};
}

callback_setters! {
    retro_set_video_refresh video_refresh VideoRefresh
    retro_set_audio_sample_batch audio_sample_batch AudioSampleBatch
    retro_set_input_poll input_poll InputPoll
    retro_set_input_state input_state InputState
}

/// Takes the frontend's main callback, and offers it the options and the tape deck.
///
/// # Safety
///
/// The callback does as `libretro.h` says.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_set_environment(callback: Option<abi::Environment>) {
    Frontend::change(|frontend| frontend.environment = callback);
    guarded(|frontend| {
        frontend.offer_to_start_empty();
        frontend.offer_options(&options::OFFERED);
        frontend.offer_disk_control(DISK_CONTROL);
        Some(())
    });
}

/// Does nothing: sound goes in batches.
#[unsafe(no_mangle)]
pub extern "C" fn retro_set_audio_sample(_: Option<abi::AudioSample>) {}

/// Does nothing: both ports have a RetroPad, and the keyboard is always there.
#[unsafe(no_mangle)]
pub extern "C" fn retro_set_controller_port_device(_port: c_uint, _device: c_uint) {}

/// Does nothing: the machine is made with its content.
#[unsafe(no_mangle)]
pub extern "C" fn retro_init() {}

/// Frees everything.
#[unsafe(no_mangle)]
pub extern "C" fn retro_deinit() {
    retro_unload_game();
}

/// The version of libretro.
#[unsafe(no_mangle)]
pub extern "C" fn retro_api_version() -> c_uint {
    abi::API_VERSION
}

/// PAL.
#[unsafe(no_mangle)]
pub extern "C" fn retro_get_region() -> c_uint {
    abi::REGION_PAL
}

/// Gives the core's name and the files that it reads.
///
/// # Safety
///
/// `info` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_get_system_info(info: *mut abi::SystemInfo) {
    let ours = abi::SystemInfo {
        library_name: c"Zedex".as_ptr(),
        library_version: concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast(),
        valid_extensions:
            c"tap|tzx|pzx|csw|dsk|trd|scl|fdi|sna|z80|szx|scr|state|m3u|rzx|ay|ihx|hex|bin|wav|zip|gz".as_ptr(),
        need_fullpath: false,
        block_extract: false,
    };
    // SAFETY: the caller's promise.
    unsafe { info.write(ours) };
}

/// Gives the picture's size and the rates of frames and samples.
///
/// # Safety
///
/// `info` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_get_system_av_info(info: *mut abi::SystemAvInfo) {
    let ours = with_content(|content, _| content.told_av_info);
    // SAFETY: the caller's promise.
    unsafe { info.write(ours.unwrap_or_default()) };
}

/// Starts a file, or BASIC if there is none.
///
/// # Safety
///
/// `info` is null, or is filled in as `libretro.h` says.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_load_game(info: *const abi::GameInfo) -> bool {
    let loaded = guarded(|frontend| {
        // SAFETY: the caller's promise.
        let content = Content::start(unsafe { file(info) }, frontend);
        let content = content.map_err(|why| frontend.warn(why)).ok()?;
        frontend.describe_buttons(pads::descriptions());
        frontend.claim_keyboard();
        with_slot(|slot, _| Some(slot.replace(content)))
    });
    loaded.is_some()
}

/// Fails: there are no subsystems.
#[unsafe(no_mangle)]
pub extern "C" fn retro_load_game_special(_: c_uint, _: *const abi::GameInfo, _: usize) -> bool {
    false
}

/// Frees the machine.
#[unsafe(no_mangle)]
pub extern "C" fn retro_unload_game() {
    with_slot(|slot, _| slot.take());
}

/// Starts the content again, on the model that the options name now.
#[unsafe(no_mangle)]
pub extern "C" fn retro_reset() {
    attempt(|content| content.restart(Frontend::current()));
}

/// Runs a frame.
#[unsafe(no_mangle)]
pub extern "C" fn retro_run() {
    // A frontend may call back into the core as it polls, or as it changes its video mode.
    guarded(|frontend| {
        frontend.poll();
        let (old, new) = with_content(Content::run_frame)?;
        frontend.change_av_info(old, new);
        with_content(|content, frontend| content.present(frontend))
    });
}

/// The length of every state of the content.
#[unsafe(no_mangle)]
pub extern "C" fn retro_serialize_size() -> usize {
    with_content(|content, _| content.state_len()).unwrap_or(0)
}

/// Saves a state.
///
/// # Safety
///
/// `data` is null, or is `size` bytes that can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_serialize(data: *mut c_void, size: usize) -> bool {
    if data.is_null() || size < retro_serialize_size() {
        return false;
    }
    // SAFETY: the caller's promise. The zeros pad the state, and make the bytes fit for a slice.
    let state = unsafe {
        data.write_bytes(0, size);
        slice::from_raw_parts_mut(data.cast(), size)
    };
    with_content(|content, _| content.save_state(state)).is_some()
}

/// Restores a state.
///
/// # Safety
///
/// `data` is null, or is `size` bytes that can be read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_unserialize(data: *const c_void, size: usize) -> bool {
    // SAFETY: the caller's promise.
    let state = (!data.is_null()).then(|| unsafe { slice::from_raw_parts(data.cast(), size) });
    attempt(|content| content.load_state(state.unwrap_or_default()))
}

/// Takes every cheat back.
#[unsafe(no_mangle)]
pub extern "C" fn retro_cheat_reset() {
    attempt(Content::clear_cheats);
}

/// Turns a cheat on or off.
///
/// # Safety
///
/// `code` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_cheat_set(index: c_uint, is_on: bool, code: *const c_char) {
    // SAFETY: the caller's promise.
    let code = unsafe { frontend::text(code) }.filter(|_| is_on);
    attempt(|content| content.set_cheat(index, code.as_deref()));
}

/// The RAM, for the frontend to read and write between calls. It stays put until the content goes.
#[unsafe(no_mangle)]
pub extern "C" fn retro_get_memory_data(id: c_uint) -> *mut c_void {
    let ram = with_content(|content, _| content.ram.as_mut_ptr().cast());
    (ram.filter(|_| id == abi::MEMORY_SYSTEM_RAM)).unwrap_or(ptr::null_mut())
}

/// The length of the model's RAM.
#[unsafe(no_mangle)]
pub extern "C" fn retro_get_memory_size(id: c_uint) -> usize {
    let length = with_content(|content, _| content.ram.fitted_len());
    (length.filter(|_| id == abi::MEMORY_SYSTEM_RAM)).unwrap_or(0)
}

const DISK_CONTROL: abi::DiskControl = {
    extern "C" fn set_eject_state(is_ejected: bool) -> bool {
        with_content(|content, _| {
            (content.deck).set_ejected(is_ejected, content.console.session_mut());
        })
        .is_some()
    }
    extern "C" fn get_eject_state() -> bool {
        with_content(|content, _| content.deck.is_ejected()).unwrap_or(false)
    }
    extern "C" fn get_image_index() -> c_uint {
        with_content(|content, _| content.deck.index() as c_uint).unwrap_or(0)
    }
    extern "C" fn set_image_index(index: c_uint) -> bool {
        attempt(|content| {
            content
                .deck
                .choose(index as usize, content.console.session())
        })
    }
    extern "C" fn get_num_images() -> c_uint {
        with_content(|content, _| content.console.session().sides().len() as c_uint).unwrap_or(0)
    }
    unsafe extern "C" fn replace_image_index(index: c_uint, info: *const abi::GameInfo) -> bool {
        attempt(|content| {
            // SAFETY: the frontend passes null or a filled-in `info`.
            let side = unsafe { file(info) }.map(|file| file.side(Frontend::current()));
            (content.deck).replace(
                index as usize,
                side.transpose()?,
                content.console.session_mut(),
            )
        })
    }
    extern "C" fn add_image_index() -> bool {
        let add = |session: &mut Session| session.sides_mut().push(Side::default());
        with_content(|content, _| add(content.console.session_mut())).is_some()
    }
    abi::DiskControl {
        set_eject_state,
        get_eject_state,
        get_image_index,
        set_image_index,
        get_num_images,
        replace_image_index,
        add_image_index,
    }
};
