//! Other people's test programs, judged by their own verdicts. `docs/accuracy.md` lists the results.

mod cpu;
mod music;
mod pictures;
mod timing;
