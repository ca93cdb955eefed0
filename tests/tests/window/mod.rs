//! The real `zedex` program, under Xvfb, with keys from xdotool and a pad from umockdev.
#![cfg(target_os = "linux")]

mod desktop;
mod installed;
mod library;
mod makes;
mod mouse;
mod pad;
mod picture;
mod playing;
mod recording;
mod saving;
mod screenshot;
mod starting;
