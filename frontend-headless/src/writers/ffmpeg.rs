//! The user's ffmpeg, as a process.

use std::{
    fs::File,
    io::{self, Read, Seek, Write},
    path::Path,
    process::{Child, Command, Stdio},
};

/// The first lines that ffmpeg logs give the cause; the rest are its consequences.
const REASON_LINES: usize = 3;
const MAX_LOG_LEN: u64 = 4096;
#[cfg(windows)]
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

/// The names of the encoders that `program` was built with.
pub fn encoders(program: &Path) -> io::Result<Vec<String>> {
    let mut command = Command::new(program);
    let list = command.args(["-hide_banner", "-encoders"]).output()?.stdout;
    let name = |line: &str| Some(line.split_whitespace().nth(1)?.to_owned());
    Ok(String::from_utf8_lossy(&list)
        .lines()
        .filter_map(name)
        .collect())
}

/// A running ffmpeg. Its errors are the reasons that it gave.
pub struct Ffmpeg {
    child: Child,
    /// A file, which unlike a pipe cannot fill up and block it.
    log: File,
}

impl Ffmpeg {
    pub fn start(mut command: Command) -> io::Result<Self> {
        let log = tempfile::tempfile().map_err(io::Error::other)?;
        command.stdin(Stdio::piped()).stdout(Stdio::null());
        // Out of the terminal's reach: after Ctrl-C it must still take the frames that are queued.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(
            &mut command,
            CREATE_NEW_PROCESS_GROUP,
        );
        let child = command.stderr(log.try_clone()?).spawn()?;
        Ok(Self { child, log })
    }

    pub fn send(&mut self, bytes: &[u8]) -> Result<(), String> {
        match self.child.stdin.as_mut().map(|pipe| pipe.write_all(bytes)) {
            Some(Ok(())) => Ok(()),
            _ => self.wait().and(Err("ffmpeg stopped early".into())),
        }
    }

    /// Closes its input, and waits for it to end.
    pub fn wait(&mut self) -> Result<(), String> {
        let status = self.child.wait().map_err(|cause| cause.to_string())?;
        let mut log = Vec::new();
        let mut read_log = || {
            self.log.rewind()?;
            (&self.log).take(MAX_LOG_LEN).read_to_end(&mut log)
        };
        read_log().map_err(|cause| cause.to_string())?;
        let log = String::from_utf8_lossy(&log);
        // Before version 6, a failure to write the end of the file is only logged.
        if status.success() && !log.contains("Error") {
            return Ok(());
        }
        let lines = log.lines().map(str::trim).filter(|line| !line.is_empty());
        match lines.take(REASON_LINES).collect::<Vec<_>>().join("; ") {
            reason if reason.is_empty() => Err(format!("ffmpeg failed ({status})")),
            reason => Err(format!("ffmpeg failed: {reason}")),
        }
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        // Neither matters if it has already ended.
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
