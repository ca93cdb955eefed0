//! Lets the sdl2 crate link with an SDL from before 2.28, such as Debian 12's.
//!
//! As it makes a renderer, the crate asks whether the window has a surface, and would destroy one. Those
//! two calls came with 2.28. Our window never has a surface by then, so these answers suit any SDL.
#![allow(unsafe_code)]

use std::ffi::c_int;

use sdl2::sys::{SDL_Window, SDL_bool};

#[unsafe(no_mangle)]
extern "C" fn SDL_HasWindowSurface(_: *mut SDL_Window) -> SDL_bool {
    SDL_bool::SDL_FALSE
}

#[unsafe(no_mangle)]
extern "C" fn SDL_DestroyWindowSurface(_: *mut SDL_Window) -> c_int {
    0
}
