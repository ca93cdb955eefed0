//! Playing with a gamepad, for any host: buttons, the dead zone, and what each button presses.
//!
//! ```
//! use zedex_core::Key;
//! use zedex_core::controls::{Button, Mapping, Scheme, Stick};
//!
//! let mut stick = Stick::default();
//! let held = stick.lean(-30_000, 2_000).with(Button::South);
//! assert_eq!(Mapping::new(Scheme::Kempston).keys(held), Key::Left | Key::Fire);
//! ```

mod buttons;
mod mapping;
mod stick;

pub use buttons::{Button, Buttons, Presses};
pub use mapping::{Action, Mapping, Reserved, Scheme};
pub use stick::Stick;
