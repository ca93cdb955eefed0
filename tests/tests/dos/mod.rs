//! Zedex's own DOS ROM for the Pentagon.

mod commands;
mod corpus;
mod fragments;
mod functions;
mod packed;
mod rig;
