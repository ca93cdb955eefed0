//! A scratch folder in which to run one of our programs.

use crate::{entries, program_path};
use std::{
    fs,
    path::PathBuf,
    process::{Command, Output},
};
use tempfile::TempDir;

/// The folder, which goes when this does. Arguments are given as one string, quoted as for a shell.
pub struct Desk {
    folder: TempDir,
    command: &'static str,
}

impl Desk {
    /// An empty folder for `command`: a program, and any arguments that it always gets.
    pub fn of(command: &'static str) -> Self {
        let folder = TempDir::new().unwrap();
        Self { folder, command }
    }

    /// Where a file of this name is or would be.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Makes a file.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    /// The bytes of a file that must be there.
    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Replaces text that must be in a file.
    pub fn edit(&self, name: &str, old: &str, new: &str) {
        let text = String::from_utf8(self.read(name)).unwrap();
        assert!(text.contains(old), "{old} is not in {text}");
        self.write(name, text.replace(old, new));
    }

    /// What a folder holds, sorted.
    pub fn names(&self, folder: &str) -> Vec<String> {
        let name = |path: PathBuf| path.file_name().unwrap().to_str().unwrap().to_owned();
        entries(&self.path(folder)).into_iter().map(name).collect()
    }

    /// Any command line, to be run in the folder. A name that begins with `zedex` is our program's.
    pub fn command(&self, line: &str) -> Command {
        let words = shlex::split(line).unwrap();
        let mut command = Command::new(if words[0].starts_with("zedex") {
            program_path(&words[0])
        } else {
            PathBuf::from(&words[0])
        });
        command.current_dir(&self.folder).args(&words[1..]);
        command
    }

    /// A command line that signals can end, though the tests run in the background or under `nohup`.
    pub fn interruptible(&self, line: &str) -> Command {
        let inner = self.command(line);
        let mut command = self.command("env --default-signal");
        command.arg(inner.get_program()).args(inner.get_args());
        command
    }

    /// The desk's command, to be run on a terminal of its own.
    pub fn on_terminal(&self, arguments: &str) -> Command {
        let programs = program_path("zedex-tape").with_file_name("");
        let mut terminal = self.command("script --quiet --return /dev/null --command");
        terminal.arg(format!(
            "'{}'/{} {arguments}",
            programs.display(),
            self.command
        ));
        terminal
    }

    /// The standard output of another program, which must succeed.
    #[track_caller]
    pub fn ask(&self, line: &str) -> Vec<u8> {
        let output = self.command(line).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{line}: {said}");
        output.stdout
    }

    /// Runs the command, however it ends.
    pub fn run(&self, arguments: &str) -> Output {
        let line = format!("{} {arguments}", self.command);
        self.command(&line).output().unwrap()
    }

    /// The standard output and standard error of a command that must end with `status`.
    #[track_caller]
    pub fn ends(&self, status: i32, arguments: &str) -> (String, String) {
        let output = self.run(arguments);
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        assert_eq!(output.status.code(), Some(status), "{arguments}: {err}");
        (out, err)
    }

    /// The output of a command that must succeed.
    #[track_caller]
    pub fn ok(&self, arguments: &str) -> String {
        self.ends(0, arguments).0
    }

    /// The one line of a command that must fail, without `error: `.
    #[track_caller]
    pub fn fails(&self, arguments: &str) -> String {
        let (_, err) = self.ends(1, arguments);
        assert_eq!(err.lines().count(), 1, "{err}");
        err.trim_end().strip_prefix("error: ").unwrap().to_owned()
    }
}
