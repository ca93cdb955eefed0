//! A libretro frontend that keeps what it is given.

#![allow(unsafe_code)]

use std::{
    cell::RefCell,
    collections::HashMap,
    ffi::{CStr, CString, c_char, c_uint, c_void},
    ptr, slice,
    sync::{Mutex, MutexGuard, PoisonError},
};
use zedex_libretro::{abi, *};
use zedex_tests::Desk;

pub const B: Input = (0, abi::DEVICE_JOYPAD, 0);
pub const SELECT: Input = (0, abi::DEVICE_JOYPAD, 2);
pub const START: Input = (0, abi::DEVICE_JOYPAD, 3);
pub const UP: Input = (0, abi::DEVICE_JOYPAD, 4);
pub const DOWN: Input = (0, abi::DEVICE_JOYPAD, 5);
pub const LEFT: Input = (0, abi::DEVICE_JOYPAD, 6);
pub const RIGHT: Input = (0, abi::DEVICE_JOYPAD, 7);
pub const A: Input = (0, abi::DEVICE_JOYPAD, 8);
pub const SHIFT: Input = (0, abi::DEVICE_KEYBOARD, 304);

/// A port, a device and an ID. The right stick's axes are 2 and 3.
pub type Input = (c_uint, c_uint, c_uint);

pub const fn key(label: char) -> Input {
    (0, abi::DEVICE_KEYBOARD, label as c_uint)
}

#[derive(Clone, Default, PartialEq)]
pub struct Frame {
    pub width: usize,
    pub pixels: Vec<u32>,
    pub samples: Vec<i16>,
}

#[derive(Default)]
pub struct Seen {
    pub messages: Vec<String>,
    /// Each option's title and choices.
    pub offered: HashMap<String, String>,
    pub new_av_info: Option<abi::SystemAvInfo>,
    pub disk_control: Option<abi::DiskControl>,
    /// The answer to `GET_AUDIO_VIDEO_ENABLE`.
    pub audio_video: Option<i32>,
    frame: Frame,
    held: Vec<Input>,
    options: HashMap<String, CString>,
    have_options_changed: bool,
    save_folder: CString,
}

thread_local!(pub static SEEN: RefCell<Seen> = RefCell::default());

unsafe fn text(pointer: *const c_char) -> String {
    unsafe { CStr::from_ptr(pointer) }.to_str().unwrap().into()
}

unsafe extern "C" fn environment(command: c_uint, data: *mut c_void) -> bool {
    SEEN.with_borrow_mut(|seen| unsafe {
        match command {
            abi::SET_PIXEL_FORMAT => return *data.cast::<i32>() == abi::PIXEL_FORMAT_XRGB8888,
            abi::SET_MESSAGE => seen
                .messages
                .push(text((*data.cast::<abi::Message>()).text)),
            abi::SET_SYSTEM_AV_INFO => seen.new_av_info = Some(*data.cast()),
            abi::SET_DISK_CONTROL_INTERFACE => seen.disk_control = Some(*data.cast()),
            abi::GET_SAVE_DIRECTORY => *data.cast() = seen.save_folder.as_ptr(),
            abi::GET_AUDIO_VIDEO_ENABLE if seen.audio_video.is_some() => {
                *data.cast() = seen.audio_video.unwrap_or_default();
            }
            abi::GET_VARIABLE_UPDATE => {
                *data.cast() = std::mem::take(&mut seen.have_options_changed);
            }
            abi::GET_VARIABLE => {
                let variable = &mut *data.cast::<abi::Variable>();
                let value = seen.options.get(&text(variable.key));
                variable.value = value.map_or(ptr::null(), |it| it.as_ptr());
            }
            abi::SET_VARIABLES => {
                let all = (0..).map(|index| &*data.cast::<abi::Variable>().add(index));
                let all = all.take_while(|it| !it.key.is_null());
                seen.offered = all.map(|it| (text(it.key), text(it.value))).collect();
            }
            _ => return false,
        }
        true
    })
}

unsafe extern "C" fn show(pixels: *const c_void, width: c_uint, height: c_uint, pitch: usize) {
    assert_eq!(pitch, 4 * width as usize);
    let pixels = unsafe { slice::from_raw_parts(pixels.cast(), (width * height) as usize) };
    SEEN.with_borrow_mut(|seen| {
        (seen.frame.width, seen.frame.pixels) = (width as _, pixels.into());
    });
}

/// Takes only part of a frame's sound at a time, as a frontend may.
unsafe extern "C" fn play(samples: *const i16, pairs: usize) -> usize {
    let samples = unsafe { slice::from_raw_parts(samples, 2 * pairs.min(512)) };
    SEEN.with_borrow_mut(|seen| seen.frame.samples.extend(samples));
    samples.len() / 2
}

extern "C" fn input(port: c_uint, device: c_uint, index: c_uint, id: c_uint) -> i16 {
    let id = id + 2 * index;
    let most = if device == abi::DEVICE_MOUSE {
        1
    } else {
        i16::MAX
    };
    most * i16::from(SEEN.with_borrow(|seen| seen.held.contains(&(port, device, id))))
}

/// The core is one per process, so the tests take turns.
pub struct Retro {
    pub desk: Desk,
    _turn: MutexGuard<'static, ()>,
}

impl Retro {
    pub fn new() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let retro = Self {
            desk: Desk::of("sh"),
            _turn: TURN.lock().unwrap_or_else(PoisonError::into_inner),
        };
        SEEN.set(Seen {
            save_folder: retro.c_path(""),
            ..Seen::default()
        });
        unsafe {
            retro_set_environment(Some(environment));
            retro_set_video_refresh(Some(show));
            retro_set_audio_sample_batch(Some(play));
            retro_set_input_state(Some(input));
        }
        retro_init();
        retro
    }

    /// With the demo running.
    pub fn with_demo() -> Self {
        let retro = Self::new();
        assert!(retro.load("demo.tap", crate::demo::tape()));
        retro.run(50, &[]);
        retro
    }

    /// With no content, and BASIC ready.
    pub fn in_basic() -> Self {
        let retro = Self::new();
        assert!(unsafe { retro_load_game(ptr::null()) });
        retro.run(120, &[]);
        retro
    }

    fn c_path(&self, name: &str) -> CString {
        CString::new(self.desk.path(name).to_str().unwrap()).unwrap()
    }

    fn with_info<T>(
        &self,
        name: &str,
        bytes: Option<&[u8]>,
        call: impl Fn(&abi::GameInfo) -> T,
    ) -> T {
        let path = self.c_path(name);
        call(&abi::GameInfo {
            path: path.as_ptr(),
            data: bytes.map_or(ptr::null(), |it| it.as_ptr().cast()),
            size: bytes.map_or(0, <[u8]>::len),
            meta: ptr::null(),
        })
    }

    pub fn load(&self, name: &str, bytes: &[u8]) -> bool {
        self.with_info(name, Some(bytes), |info| unsafe { retro_load_game(info) })
    }

    pub fn disks(&self) -> abi::DiskControl {
        SEEN.with_borrow(|seen| seen.disk_control.unwrap())
    }

    /// A frontend gives only the path.
    pub fn replace_tape(&self, index: c_uint, name: &str) -> bool {
        self.with_info(name, None, |info| unsafe {
            (self.disks().replace_image_index)(index, info)
        })
    }

    pub fn set_option(&self, key: &str, value: &str) {
        SEEN.with_borrow_mut(|seen| {
            let choices = seen.offered[key].split_once("; ").unwrap().1;
            assert!(choices.split('|').any(|it| it == value), "{choices}");
            seen.options
                .insert(key.into(), CString::new(value).unwrap());
            seen.have_options_changed = true;
        });
    }

    /// Gives the last frame.
    pub fn run(&self, frames: usize, held: &[Input]) -> Frame {
        SEEN.with_borrow_mut(|seen| seen.held = held.into());
        for _ in 0..frames {
            SEEN.with_borrow_mut(|seen| seen.frame = Frame::default());
            retro_run();
        }
        SEEN.with_borrow_mut(|seen| std::mem::take(&mut seen.frame))
    }

    pub fn tap(&self, held: &[Input]) {
        self.run(2, held);
        self.run(10, &[]);
    }

    pub fn save(&self) -> Vec<u8> {
        let mut state = vec![0xAA; retro_serialize_size()];
        assert!(unsafe { retro_serialize(state.as_mut_ptr().cast(), state.len()) });
        state
    }

    pub fn restore(&self, state: &[u8]) -> bool {
        unsafe { retro_unserialize(state.as_ptr().cast(), state.len()) }
    }

    /// The machine as it is now, by way of a state.
    pub fn machine(&self) -> Box<zedex_core::Machine> {
        let opened = zedex_core::launch::open(&self.save(), "", &Default::default());
        opened.unwrap().machine
    }

    pub fn text(&self) -> String {
        zedex_core::screen_text::ScreenText::read(&self.machine(), None).to_string()
    }

    pub fn with_ram<T>(&self, work: impl FnOnce(&mut [u8]) -> T) -> T {
        let id = abi::MEMORY_SYSTEM_RAM;
        let (data, size) = (retro_get_memory_data(id), retro_get_memory_size(id));
        work(unsafe { slice::from_raw_parts_mut(data.cast(), size) })
    }

    /// A byte of the demo's.
    pub fn peek(&self, symbol: &str) -> u8 {
        self.with_ram(|ram| ram[usize::from(crate::demo::symbol(symbol)) - 0x4000])
    }

    pub fn cheat(&self, index: c_uint, is_on: bool, code: &str) {
        unsafe { retro_cheat_set(index, is_on, CString::new(code).unwrap().as_ptr()) };
    }

    pub fn last_message(&self) -> String {
        SEEN.with_borrow_mut(|seen| seen.messages.pop())
            .unwrap_or_default()
    }

    /// The library's version, and the extensions that it takes.
    pub fn version_and_extensions(&self) -> [String; 2] {
        let mut info = std::mem::MaybeUninit::uninit();
        unsafe {
            retro_get_system_info(info.as_mut_ptr());
            let info = info.assume_init();
            [text(info.library_version), text(info.valid_extensions)]
        }
    }
}

impl Drop for Retro {
    fn drop(&mut self) {
        retro_deinit();
    }
}
