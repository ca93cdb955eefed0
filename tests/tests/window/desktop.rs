//! An X server of the test's own, with `zedex` running on it and its files in a temporary folder.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, ExitStatus, Stdio},
    thread,
    time::Duration,
};

use tempfile::TempDir;
use zedex_tests::{fixture, program_path};

use super::screenshot::{HEIGHT, Screenshot, WIDTH};

/// Waits end as soon as they can. This only bounds a failure.
const MAX_POLLS: u32 = 1200;
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// A process that is asked to end when the test does.
struct Process(Child);

impl Process {
    fn signal(&mut self, name: &str) {
        if self.0.try_wait().unwrap().is_none() {
            let id = self.0.id().to_string();
            Command::new("kill")
                .args(["-s", name, &id])
                .status()
                .unwrap();
        }
    }

    /// `None` if it does not end in time.
    fn wait(&mut self) -> Option<ExitStatus> {
        for _ in 0..MAX_POLLS {
            if let Some(status) = self.0.try_wait().unwrap() {
                return Some(status);
            }
            thread::sleep(POLL_INTERVAL);
        }
        None
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.signal("TERM");
        if self.wait().is_none() {
            _ = (self.0.kill(), self.0.wait());
        }
    }
}

pub struct Desktop {
    zedex: Option<Process>,
    server: Process,
    display: String,
    home: TempDir,
    /// For the environment of every command.
    pub variables: Vec<(&'static str, String)>,
}

/// `program`, with no display or sound card, and with `home` for all its files.
pub fn isolated(program: impl AsRef<Path>, home: &Path) -> Command {
    let mut command = Command::new(program.as_ref());
    command.env_clear().current_dir(home).env("HOME", home);
    command.env("PATH", std::env::var_os("PATH").unwrap());
    command.env("XDG_RUNTIME_DIR", home);
    command.env("SDL_AUDIODRIVER", "dummy");
    // SDL would fork to launch a bus, and a fork can deadlock on one of umockdev's locks.
    command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    command
}

impl Desktop {
    pub fn new() -> Self {
        Self::of_size(WIDTH, HEIGHT)
    }

    /// A [`screenshot`](Self::screenshot) is only of the usual size.
    pub fn of_size(width: usize, height: usize) -> Self {
        let home = TempDir::new().unwrap();
        let mut server = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-nolisten",
                "tcp",
                "-nocursor",
                "-noreset",
            ])
            .args(["-screen", "0", &format!("{width}x{height}x24"), "-fbdir"])
            .arg(home.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Process)
            .expect("Xvfb is installed");
        let mut number = String::new();
        let mut announcement = BufReader::new(server.0.stdout.take().unwrap());
        announcement.read_line(&mut number).unwrap();
        Self {
            zedex: None,
            server,
            variables: Vec::new(),
            display: format!(":{}", number.trim()),
            home,
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = isolated(program, self.home.path());
        command
            .env("DISPLAY", &self.display)
            .envs(self.variables.clone());
        // OpenGL without a graphics card would take most of the test's time.
        command.env("SDL_RENDER_DRIVER", "software");
        command.env("SDL_FRAMEBUFFER_ACCELERATION", "0");
        command
    }

    pub fn zedex(&self) -> Command {
        self.command(program_path("zedex"))
    }

    /// A command that runs the program named next with a mock pad plugged in: the one that
    /// `pad.ioctl` in the home folder describes, or else an Xbox 360's.
    pub fn umockdev(&self, options: &[String]) -> Command {
        let mut command = self.command("umockdev-run");
        let ioctl = Some(self.path("pad.ioctl")).filter(|own| own.exists());
        let ioctl = ioctl.unwrap_or_else(|| fixture("gamepad/pad.ioctl"));
        command.arg("-d").arg(fixture("gamepad/pad.umockdev"));
        command.args(["-i", &format!("/dev/input/event7={}", ioctl.display())]);
        command.args(options).arg("--");
        command
    }

    pub fn spawn(&mut self, command: &mut Command) {
        let errors = File::create(self.path("stderr")).unwrap();
        self.zedex = Some(Process(command.stderr(errors).spawn().unwrap()));
    }

    /// The most memory that the program has had resident.
    #[allow(dead_code, reason = "only the benchmark asks")]
    pub fn peak_mb(&self) -> f64 {
        let id = self.zedex.as_ref().unwrap().0.id();
        let status = fs::read_to_string(format!("/proc/{id}/status")).unwrap();
        let mut words = status.split_whitespace().skip_while(|it| *it != "VmHWM:");
        words.nth(1).unwrap().parse::<f64>().unwrap() * 1024.0 / 1e6
    }

    /// The user and system time that the program has taken.
    #[allow(dead_code, reason = "only the benchmark asks")]
    pub fn cpu_seconds(&self) -> f64 {
        let id = self.zedex.as_ref().unwrap().0.id();
        let stat = fs::read_to_string(format!("/proc/{id}/stat")).unwrap();
        let hundredths = stat.split(' ').skip(13).take(2);
        hundredths
            .map(|it| it.parse::<f64>().unwrap() / 100.0)
            .sum()
    }

    /// Starts the program and gives its window the keyboard.
    pub fn start(&mut self, command: &mut Command) {
        self.spawn(command);
        self.wait_for("a picture", |screen| !screen.is_blank());
        self.xdotool(&["search", "--name", "Zedex", "windowfocus", "--sync"]);
    }

    /// Runs another SDL program to its end, pressing `key` all the while.
    pub fn run_pressing(&mut self, key: &str, command: &mut Command) {
        command
            .env("DISPLAY", &self.display)
            .env("SDL_VIDEODRIVER", "x11");
        command.stderr(File::create(self.path("stderr")).unwrap());
        let mut program = Process(command.spawn().unwrap());
        for _ in 0..MAX_POLLS {
            if program.0.try_wait().unwrap().is_some() {
                return;
            }
            self.xdotool(&["key", key]);
            thread::sleep(POLL_INTERVAL);
        }
        panic!("the program did not end");
    }

    pub fn xdotool(&self, arguments: &[&str]) {
        let status = self.command("xdotool").args(arguments).status();
        assert!(status.expect("xdotool is installed").success());
    }

    pub fn screenshot(&self) -> Screenshot {
        Screenshot::read(&self.path("Xvfb_screen0"))
    }

    pub fn wait_for(&self, what: &str, is_shown: impl Fn(&Screenshot) -> bool) {
        for _ in 0..MAX_POLLS {
            if is_shown(&self.screenshot()) {
                return;
            }
            thread::sleep(POLL_INTERVAL);
        }
        let name = thread::current().name().unwrap().replace(':', "_") + ".png";
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        self.screenshot().save(&path);
        panic!(
            "never saw {what}: see {}\n{}",
            path.display(),
            self.errors()
        );
    }

    pub fn wait_for_text(&self, text: &str) {
        self.wait_for(text, |screen| screen.shows(text));
    }

    pub fn errors(&self) -> String {
        fs::read_to_string(self.path("stderr")).unwrap()
    }

    /// Keeps a picture of the screen in the folder that `ZEDEX_SCREENSHOTS` names, if it is set.
    pub fn keep_screenshot(&self, name: &str) {
        if let Some(folder) = std::env::var_os("ZEDEX_SCREENSHOTS") {
            thread::sleep(4 * POLL_INTERVAL);
            self.screenshot()
                .save(&Path::new(&folder).join(name).with_extension("png"));
        }
    }

    /// A save state of the demo.
    pub fn state(&self, slot: &str) -> PathBuf {
        self.path(&format!(".local/share/zedex/states/demo/{slot}.state"))
    }

    pub fn wait_for_exit(&mut self) -> ExitStatus {
        let mut zedex = self.zedex.take().unwrap();
        zedex.wait().expect("the program did not end")
    }

    pub fn signal(&mut self, name: &str) {
        self.zedex.as_mut().unwrap().signal(name);
    }

    pub fn end_server(&mut self) {
        self.server.signal("TERM");
    }

    /// Ends the program as closing its window would.
    pub fn close(&mut self) {
        self.signal("TERM");
        assert!(self.wait_for_exit().success(), "{}", self.errors());
    }
}
