//! `builtin:demo`, loaded from its tape and played.

mod play;
mod running;
mod show;
