//! A program that has been launched.

use crate::variables::Container;
use serde_json::{Value as Json, json};
use std::path::PathBuf;
use zedex_debug::{
    Frame,
    debugger::{Crash, Debugger, Motion},
    symbols::SourceLine,
};
use zedex_tools::save_files::SaveFiles;

pub struct Program {
    pub debugger: Debugger,
    /// The arguments of `launch`, for a restart.
    pub launched_with: Json,
    /// How it is to start, until it has.
    pub first_motion: Option<Motion>,
    /// It runs as if there were no debugger.
    pub ignores_breakpoints: bool,
    /// Where relative paths start.
    pub folder: PathBuf,
    /// Where each of the symbols' files is, if it was found.
    pub sources: Vec<Option<PathBuf>>,
    pub save_files: SaveFiles,
    /// All that the client knows by numbers, from 1, until the program moves.
    pub frames: Option<Vec<Frame>>,
    pub containers: Vec<Container>,
    /// What it last stopped for, if that was a crash.
    pub crash: Option<(Crash, String)>,
    /// The lines of the breakpoints at which it stopped. Several lines can have one address.
    pub lines_hit: Vec<SourceLine>,
}

impl Program {
    /// The protocol's `Source` for a line's file, if that was found, and its number as the client counts.
    pub fn source(&self, line: SourceLine, first_line: u32) -> Option<(Json, Json)> {
        let path = self.sources[line.file].as_ref()?;
        let name = path.file_name()?.to_string_lossy();
        let source = json!({ "name": name, "path": path.to_string_lossy() });
        Some((source, line.number.saturating_sub(1 - first_line).into()))
    }
}
