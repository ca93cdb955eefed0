//! The tests of the whole product, as one program: each more would link the core and the tools again.

mod accuracy;
mod capture;
mod debugger;
mod demo;
mod disks;
mod dos;
mod formats;
mod games;
mod installing;
mod lab;
mod machine;
mod session;
mod starting;
mod tape_tools;
mod window;
