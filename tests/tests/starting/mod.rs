//! Any file starts with no options, and loads the same fast as it would for real.

mod commands;
mod controls;
mod deck;
mod decrypting;
mod endless;
mod launched;
mod loaders;
mod machine_code;
mod models;
mod odd_files;
mod routes;
mod saving;
mod software;
mod start;
mod states;
mod way_in;
