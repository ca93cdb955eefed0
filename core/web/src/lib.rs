//! The WebAssembly half of the page. `site/spectrum.js` is the other side of these calls.
//!
//! A call takes its text and files from the inbox, and gives any back through [`page::answer`].

#![no_std]

extern crate alloc;

mod disks;
mod files;
mod frames;
mod games;
mod input;
mod page;
mod settings;

use alloc::{boxed::Box, string::String, vec, vec::Vec};
use core::mem;
use zedex_core::{
    Console,
    controls::{Buttons, Mapping, Stick},
    launch::Preferences,
    session::{Profile, Roms, Session},
    tv::Television,
};

#[global_allocator]
static ALLOCATOR: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;

/// The trap reaches the page as an exception.
#[panic_handler]
fn trap(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}

/// The page holds its address, and passes that to each call.
pub struct Spectrum {
    console: Console,
    profile: Profile,
    roms: Roms,
    /// The first pad as one of our games likes it.
    own_mapping: Option<Mapping>,
    sticks: [Stick; 2],
    pads: [Buttons; 2],
    has_autofire: bool,
    run_ahead_frames: u8,
    inbox: Vec<Vec<u8>>,
    rgba: Vec<[u8; 4]>,
    /// With the frame that it is given.
    television: Option<(Television, Vec<[u8; 3]>)>,
}

impl Spectrum {
    fn session(&mut self) -> &mut Session {
        self.console.session_mut()
    }

    fn take<const N: usize>(&mut self) -> [Vec<u8>; N] {
        let mut pieces = mem::take(&mut self.inbox).into_iter();
        core::array::from_fn(|_| pieces.next().unwrap_or_default())
    }

    fn take_text<const N: usize>(&mut self) -> [String; N] {
        self.take().map(|bytes| text(&bytes))
    }
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into()
}

/// A 48K at power-on.
#[unsafe(no_mangle)]
pub extern "C" fn switch_on() -> Box<Spectrum> {
    let mut roms = Roms::default();
    roms.advice =
        "take them from Fuse or from Debian's spectrum-roms, and drop them on this page".into();
    Box::new(Spectrum {
        roms,
        console: Console::new(Preferences::default().switch_on()),
        profile: Profile::default(),
        own_mapping: None,
        sticks: Default::default(),
        pads: Default::default(),
        has_autofire: false,
        run_ahead_frames: 0,
        inbox: Vec::new(),
        rgba: Vec::new(),
        television: None,
    })
}

/// Room for one more piece of `length` bytes, which the next call reads.
#[unsafe(no_mangle)]
pub extern "C" fn inbox(spectrum: &mut Spectrum, length: usize) -> *mut u8 {
    let index = spectrum.inbox.len();
    spectrum.inbox.push(vec![0; length]);
    spectrum.inbox[index].as_mut_ptr()
}
