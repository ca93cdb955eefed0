//! The only users of SDL and gilrs: the window, the sound card and the pads.

mod events;
mod pads;
mod speaker;
mod window;

pub use pads::Pads;
pub use speaker::Speaker;
pub use window::Window;
