//! Other people's test programs, judged by their own verdicts. `docs/accuracy.md` lists the results.

mod add_ons;
mod cpu;
mod later_models;
mod music;
mod pictures;
mod timing;
