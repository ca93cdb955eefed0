//! Playing, for any host: a pad's dead zone and schemes, the on-screen keyboard, and a PC's keys.
//!
//! A host gives a [`Controller`] the pads' buttons before each frame, and holds the keys that it
//! returns. The parts can be used alone too:
//!
//! ```
//! use zedex_core::Key;
//! use zedex_core::controls::{Button, Mapping, Scheme, Stick};
//!
//! let mut stick = Stick::default();
//! let held = stick.lean(-30_000, 2_000).with(Button::South);
//! assert_eq!(Mapping::new(Scheme::Kempston).keys(held), Key::Left | Key::Fire);
//! ```

#[cfg(feature = "alloc")]
pub(crate) mod assistant;
mod buttons;
mod controller;
#[cfg(feature = "alloc")]
mod finder;
mod keyboard;
mod keyboard_picture;
mod mapping;
#[cfg(feature = "alloc")]
mod mouse;
mod pc_key;
#[cfg(feature = "alloc")]
mod pc_keyboard;
mod prompt;
mod small_font;
mod stick;

#[cfg(feature = "alloc")]
pub use assistant::Layout;
pub use buttons::{Button, Buttons, Presses};
pub use controller::{Controller, Intent};
#[cfg(feature = "alloc")]
pub use finder::{ControlSearch, Findings, NoRoute, Press, Route, RouteSearch, Situation};
pub use keyboard::Keyboard;
pub use mapping::{Action, Mapping, Reserved, Scheme};
#[cfg(feature = "alloc")]
pub use mouse::Mouse;
pub use pc_key::{PcKey, Stroke};
#[cfg(feature = "alloc")]
pub use pc_keyboard::PcKeyboard;
pub use prompt::Prompt;
pub use stick::Stick;
