//! The umockdev pad, with its events coming from the test as it goes.

use std::{
    ffi::c_long,
    fs::{self, File},
    io::Write,
    os::unix::{fs::FileTypeExt, net::UnixDatagram},
    process::Command,
    thread,
    time::Duration,
};

use zedex_tests::program_path;

use crate::window::desktop::Desktop;

/// An evdev event's type and code, and its values when pressed and at rest.
#[derive(Clone, Copy)]
pub struct Control(u16, u16, i32, i32);

impl Control {
    pub const fn key(code: u16) -> Self {
        Self(1, code, 1, 0)
    }

    pub const fn axis(code: u16, pushed: i32, at_rest: i32) -> Self {
        Self(3, code, pushed, at_rest)
    }
}

pub const SOUTH: Control = Control::key(0x130);
pub const EAST: Control = Control::key(0x131);
pub const WEST: Control = Control::key(0x133);
pub const SELECT: Control = Control::key(0x13A);
pub const START: Control = Control::key(0x13B);
pub const LEFT_TRIGGER: Control = Control::axis(2, 255, 0);
pub const STICK_RIGHT: Control = Control::axis(0, 32_767, 0);
pub const STICK_12_PERCENT_RIGHT: Control = Control::axis(0, 3932, 0);
pub const LEFT: Control = Control::axis(0x10, -1, 0);
pub const UP: Control = Control::axis(0x11, -1, 0);
pub const DOWN: Control = Control::axis(0x11, 1, 0);

pub struct Pad<'a> {
    desktop: &'a Desktop,
    events: File,
    down: Control,
    choose: Control,
}

/// Starts `zedex` with a pipe in the place of the mock device's recorded events.
pub fn start_with_pad(desktop: &mut Desktop, arguments: &[&str]) {
    if !desktop.path("pad").exists() {
        let made = Command::new("mkfifo").arg(desktop.path("pad")).status();
        assert!(made.unwrap().success());
    }
    let script = r#"ln -sfn "$UMOCKDEV_DIR" testbed && ln -sf "$HOME/pad" testbed/dev/input/event7 && exec "$@""#;
    let mut command = desktop.umockdev(&[]);
    command.args(["sh", "-c", script, "sh"]);
    desktop.start(command.arg(program_path("zedex")).args(arguments));
}

impl<'a> Pad<'a> {
    pub fn new(desktop: &'a Desktop) -> Self {
        let events = File::options()
            .read(true)
            .write(true)
            .open(desktop.path("pad"));
        let events = events.unwrap();
        Self {
            desktop,
            events,
            down: DOWN,
            choose: SOUTH,
        }
    }

    pub fn with_menu_controls(self, down: Control, choose: Control) -> Self {
        Self {
            down,
            choose,
            ..self
        }
    }

    pub fn press(&self, Control(kind, code, value, _): Control) {
        let event = |kind: u16, code: u16, value: i32| {
            let time = [0; 2 * size_of::<c_long>()];
            [
                &time[..],
                &kind.to_ne_bytes(),
                &code.to_ne_bytes(),
                &value.to_ne_bytes(),
            ]
            .concat()
        };
        let report = [event(kind, code, value), event(0, 0, 0)].concat();
        (&self.events).write_all(&report).unwrap();
    }

    pub fn release(&self, Control(kind, code, _, at_rest): Control) {
        self.press(Control(kind, code, at_rest, at_rest));
    }

    pub fn tap(&self, control: Control) {
        self.press(control);
        self.release(control);
        thread::sleep(Duration::from_millis(60));
    }

    /// Announces `add` or `remove` as udev would, on the sockets that umockdev has in place of udev's.
    pub fn announce(&self, action: &str) {
        let device = "/devices/virtual/input/input7/event7";
        let message = format!(
            "{action}@{device}\0ACTION={action}\0DEVPATH={device}\0SUBSYSTEM=input\0\
             DEVNAME=/dev/input/event7\0ID_INPUT_JOYSTICK=1\0SEQNUM=1\0"
        );
        for entry in fs::read_dir(self.desktop.path("testbed"))
            .unwrap()
            .flatten()
        {
            let is_monitor = entry.file_name().to_string_lossy().starts_with("event");
            if is_monitor && entry.file_type().unwrap().is_socket() {
                let socket = UnixDatagram::unbound().unwrap();
                socket.send_to(message.as_bytes(), entry.path()).unwrap();
            }
        }
    }

    /// Moves down a short page to `label`.
    pub fn point_at(&self, label: &str) {
        self.desktop.wait_for(label, |screen| {
            screen.shows(label) && screen.bar().is_some()
        });
        for _ in 0..14 {
            let before = self.desktop.screenshot();
            if before.points_at(label) {
                return;
            }
            self.tap(self.down);
            self.desktop.wait_for("the bar move", |now| {
                now.bar().is_some() && now.bar_line() != before.bar_line()
            });
        }
        panic!("the bar never came to {label}");
    }

    pub fn choose(&self, label: &str) {
        self.point_at(label);
        self.tap(self.choose);
    }
}
