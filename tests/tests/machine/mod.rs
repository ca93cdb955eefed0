//! Small programs of our own that pin down the hardware, one T-state at a time.

mod add_ons;
mod ay;
mod deck;
mod display;
mod interrupts;
mod layers;
mod loading;
mod paging;
mod pentagon;
mod plus3;
mod ports;
mod rig;
mod states;
