//! The part of `libretro.h` that this core uses. Names are the header's, without `RETRO_`.

#![allow(missing_docs)]

use std::ffi::{c_char, c_int, c_uint, c_void};

pub const API_VERSION: c_uint = 1;
pub const REGION_PAL: c_uint = 1;
pub const MEMORY_SYSTEM_RAM: c_uint = 2;
pub const PIXEL_FORMAT_XRGB8888: c_int = 1;
pub const LOG_WARN: c_int = 2;

pub const DEVICE_JOYPAD: c_uint = 1;
pub const DEVICE_MOUSE: c_uint = 2;
pub const DEVICE_KEYBOARD: c_uint = 3;
pub const DEVICE_ANALOG: c_uint = 5;
pub const DEVICE_INDEX_ANALOG_RIGHT: c_uint = 1;

pub const SET_MESSAGE: c_uint = 6;
pub const SET_PIXEL_FORMAT: c_uint = 10;
pub const SET_INPUT_DESCRIPTORS: c_uint = 11;
pub const GET_SYSTEM_DIRECTORY: c_uint = 9;
pub const SET_KEYBOARD_CALLBACK: c_uint = 12;
pub const SET_DISK_CONTROL_INTERFACE: c_uint = 13;
pub const GET_VARIABLE: c_uint = 15;
pub const SET_VARIABLES: c_uint = 16;
pub const GET_VARIABLE_UPDATE: c_uint = 17;
pub const SET_SUPPORT_NO_GAME: c_uint = 18;
pub const GET_LOG_INTERFACE: c_uint = 27;
pub const GET_SAVE_DIRECTORY: c_uint = 31;
pub const SET_SYSTEM_AV_INFO: c_uint = 32;
pub const SET_GEOMETRY: c_uint = 37;
pub const GET_AUDIO_VIDEO_ENABLE: c_uint = 47 | 0x10000;
pub const HARD_DISABLE_AUDIO: c_int = 8;

pub type Environment = unsafe extern "C" fn(command: c_uint, data: *mut c_void) -> bool;
pub type VideoRefresh =
    unsafe extern "C" fn(pixels: *const c_void, width: c_uint, height: c_uint, pitch: usize);
pub type AudioSample = unsafe extern "C" fn(left: i16, right: i16);
pub type AudioSampleBatch = unsafe extern "C" fn(samples: *const i16, frames: usize) -> usize;
pub type InputPoll = unsafe extern "C" fn();
pub type InputState =
    unsafe extern "C" fn(port: c_uint, device: c_uint, index: c_uint, id: c_uint) -> i16;
pub type LogPrintf = unsafe extern "C" fn(level: c_int, format: *const c_char, ...);
pub type KeyboardEvent = extern "C" fn(down: bool, key: c_uint, character: u32, modifiers: u16);

#[repr(C)]
pub struct SystemInfo {
    pub library_name: *const c_char,
    pub library_version: *const c_char,
    pub valid_extensions: *const c_char,
    pub need_fullpath: bool,
    pub block_extract: bool,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GameGeometry {
    pub base_width: c_uint,
    pub base_height: c_uint,
    pub max_width: c_uint,
    pub max_height: c_uint,
    pub aspect_ratio: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SystemAvInfo {
    pub geometry: GameGeometry,
    pub fps: f64,
    pub sample_rate: f64,
}

#[repr(C)]
pub struct GameInfo {
    pub path: *const c_char,
    pub data: *const c_void,
    pub size: usize,
    pub meta: *const c_char,
}

#[repr(C)]
pub struct Variable {
    pub key: *const c_char,
    pub value: *const c_char,
}

#[repr(C)]
pub struct Message {
    pub text: *const c_char,
    pub frames: c_uint,
}

#[repr(C)]
pub struct InputDescriptor {
    pub port: c_uint,
    pub device: c_uint,
    pub index: c_uint,
    pub id: c_uint,
    pub description: *const c_char,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct DiskControl {
    pub set_eject_state: extern "C" fn(bool) -> bool,
    pub get_eject_state: extern "C" fn() -> bool,
    pub get_image_index: extern "C" fn() -> c_uint,
    pub set_image_index: extern "C" fn(c_uint) -> bool,
    pub get_num_images: extern "C" fn() -> c_uint,
    pub replace_image_index: unsafe extern "C" fn(c_uint, *const GameInfo) -> bool,
    pub add_image_index: extern "C" fn() -> bool,
}
