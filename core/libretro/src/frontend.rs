//! The frontend's callbacks, as safe calls. Each does nothing until it has been set.

#![allow(unsafe_code)]

use crate::abi;
use std::{
    ffi::{CStr, CString, c_char, c_uint},
    fmt::Display,
    path::{Path, PathBuf},
    ptr,
    sync::{Mutex, PoisonError},
};

const MESSAGE_FRAMES: c_uint = 150;

static CALLBACKS: Mutex<Frontend> = Mutex::new(Frontend {
    environment: None,
    video_refresh: None,
    audio_sample_batch: None,
    input_poll: None,
    input_state: None,
});

/// Whoever sets a callback vouches that it follows `libretro.h`. Every call below relies on that.
#[derive(Clone, Copy)]
pub struct Frontend {
    pub environment: Option<abi::Environment>,
    pub video_refresh: Option<abi::VideoRefresh>,
    pub audio_sample_batch: Option<abi::AudioSampleBatch>,
    pub input_poll: Option<abi::InputPoll>,
    pub input_state: Option<abi::InputState>,
}

impl Frontend {
    /// A copy, so that no lock is held while the frontend has control.
    pub fn current() -> Self {
        *CALLBACKS.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn change(edit: impl FnOnce(&mut Self)) {
        edit(&mut CALLBACKS.lock().unwrap_or_else(PoisonError::into_inner));
    }

    /// `data` must be what `libretro.h` gives for `command`, and so this is private.
    fn ask<T: ?Sized>(self, command: c_uint, data: &mut T) -> bool {
        let data = ptr::from_mut(data).cast();
        // SAFETY: each caller in this file passes the command's own type.
        (self.environment).is_some_and(|call| unsafe { call(command, data) })
    }

    pub fn offer_to_start_empty(self) {
        self.ask(abi::SET_SUPPORT_NO_GAME, &mut true);
    }

    pub fn offer_disk_control(self, mut calls: abi::DiskControl) {
        self.ask(abi::SET_DISK_CONTROL_INTERFACE, &mut calls);
    }

    /// Keys are polled, but RetroArch's automatic Game Focus looks for this callback.
    pub fn claim_keyboard(self) {
        extern "C" fn ignore(_: bool, _: c_uint, _: u32, _: u16) {}
        let mut callback: abi::KeyboardEvent = ignore;
        self.ask(abi::SET_KEYBOARD_CALLBACK, &mut callback);
    }

    pub fn takes_xrgb8888(self) -> bool {
        self.ask(abi::SET_PIXEL_FORMAT, &mut { abi::PIXEL_FORMAT_XRGB8888 })
    }

    /// Each option is a key, and `Title; first|second`.
    pub fn offer_options(self, options: &'static [[CString; 2]]) {
        let pairs = options
            .iter()
            .map(|[key, text]| [key, text].map(|it| it.as_ptr()));
        let variables = pairs.chain([[ptr::null(); 2]]);
        let variables = variables.map(|[key, value]| abi::Variable { key, value });
        self.ask(abi::SET_VARIABLES, Vec::from_iter(variables).as_mut_slice());
    }

    pub fn option(self, key: &str) -> Option<String> {
        let key = c_string(key);
        let mut variable = abi::Variable {
            key: key.as_ptr(),
            value: ptr::null(),
        };
        self.ask(abi::GET_VARIABLE, &mut variable).then_some(())?;
        // SAFETY: the frontend has left a C string or null.
        unsafe { text(variable.value) }
    }

    pub fn have_options_changed(self) -> bool {
        let mut have_changed = false;
        self.ask(abi::GET_VARIABLE_UPDATE, &mut have_changed) && have_changed
    }

    /// Whether this is the copy of the core that run-ahead loads, none of whose frames counts.
    pub fn is_second_instance(self) -> bool {
        let mut wanted: std::ffi::c_int = 0;
        self.ask(abi::GET_AUDIO_VIDEO_ENABLE, &mut wanted) && wanted & abi::HARD_DISABLE_AUDIO != 0
    }

    /// Each is a port, a RetroPad button and its name.
    pub fn describe_buttons(self, buttons: impl Iterator<Item = (c_uint, c_uint, &'static CStr)>) {
        let buttons = buttons.map(|(port, id, name)| (port, id, name.as_ptr()));
        let describe = |(port, id, description)| abi::InputDescriptor {
            port,
            device: abi::DEVICE_JOYPAD,
            index: 0,
            id,
            description,
        };
        let mut all = Vec::from_iter(buttons.chain([(0, 0, ptr::null())]).map(describe));
        self.ask(abi::SET_INPUT_DESCRIPTORS, all.as_mut_slice());
    }

    /// A file in the folder for saves, named after the content.
    pub fn save_path(self, content: Option<&Path>, ending: &str) -> Option<PathBuf> {
        let stem = content.and_then(Path::file_stem);
        let mut name = stem.unwrap_or("zedex".as_ref()).to_owned();
        name.push(format!(".{ending}"));
        Some(self.folder(abi::GET_SAVE_DIRECTORY)?.join(name))
    }

    /// Where the player keeps ROMs.
    pub fn system_folder(self) -> Option<PathBuf> {
        self.folder(abi::GET_SYSTEM_DIRECTORY)
    }

    fn folder(self, command: c_uint) -> Option<PathBuf> {
        let mut folder = ptr::null();
        self.ask(command, &mut folder).then_some(())?;
        // SAFETY: the frontend has left a C string or null.
        unsafe { text(folder) }.map(PathBuf::from)
    }

    /// A new frame rate restarts the frontend's drivers, so a new size alone is told separately.
    pub fn change_av_info(self, old: abi::SystemAvInfo, mut new: abi::SystemAvInfo) {
        if new.fps != old.fps {
            self.ask(abi::SET_SYSTEM_AV_INFO, &mut new);
        } else if new != old {
            self.ask(abi::SET_GEOMETRY, &mut new.geometry);
        }
    }

    /// Shows a message over the picture.
    pub fn tell(self, message: impl Display) {
        let text = c_string(message);
        let mut message = abi::Message {
            text: text.as_ptr(),
            frames: MESSAGE_FRAMES,
        };
        self.ask(abi::SET_MESSAGE, &mut message);
    }

    /// Shows a message, and logs it too.
    pub fn warn(self, message: impl Display) {
        let mut log: Option<abi::LogPrintf> = None;
        if self.ask(abi::GET_LOG_INTERFACE, &mut log)
            && let Some(log) = log
        {
            // SAFETY: the format takes one C string.
            unsafe { log(abi::LOG_WARN, c"%s\n".as_ptr(), c_string(&message).as_ptr()) };
        }
        self.tell(message);
    }

    pub fn poll(self) {
        // SAFETY: it takes nothing.
        self.input_poll.inspect(|call| unsafe { call() });
    }

    /// A button or key as 0 or 1, or an axis of the mouse or the left stick.
    pub fn input(self, port: c_uint, device: c_uint, id: c_uint) -> i16 {
        // SAFETY: it takes only numbers.
        (self.input_state).map_or(0, |call| unsafe { call(port, device, 0, id) })
    }

    pub fn right_stick(self, port: c_uint, axis: c_uint) -> i16 {
        let (device, index) = (abi::DEVICE_ANALOG, abi::DEVICE_INDEX_ANALOG_RIGHT);
        // SAFETY: it takes only numbers.
        (self.input_state).map_or(0, |call| unsafe { call(port, device, index, axis) })
    }

    pub fn show(self, pixels: &[u32], width: usize) {
        let (height, pitch) = (pixels.len() / width, width * size_of::<u32>());
        if let Some(call) = self.video_refresh {
            // SAFETY: `pixels` has that many lines of that pitch.
            unsafe { call(pixels.as_ptr().cast(), width as _, height as _, pitch) };
        }
    }

    pub fn play(self, mut samples: &[[i16; 2]]) {
        while let Some(call) = self.audio_sample_batch.filter(|_| !samples.is_empty()) {
            // SAFETY: `samples` has that many pairs.
            let taken = unsafe { call(samples.as_ptr().cast(), samples.len()) };
            samples = (samples.get(taken..).filter(|_| taken > 0)).unwrap_or_default();
        }
    }
}

pub fn c_string(text: impl Display) -> CString {
    CString::new(text.to_string().replace('\0', " ")).unwrap_or_default()
}

/// # Safety
///
/// `pointer` is null or a C string.
pub unsafe fn text(pointer: *const c_char) -> Option<String> {
    // SAFETY: the caller's promise.
    let text = (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) })?;
    Some(text.to_string_lossy().into_owned())
}
