//! One table of files, opened through capture, the lab, libretro, the web page and the window.

use crate::{demo::xrgb, frontend::Retro, retroarch::pixels};
use serde_json::json;
use std::{
    io::{BufRead, BufReader},
    process::{Child, Stdio},
    thread,
    time::Duration,
};
use zedex_core::{
    Console,
    controls::{Button, Buttons},
    disk::Format,
    launch,
    session::Recorded,
};
use zedex_tests::{
    Desk,
    browser::Browser,
    disks::{Saved, disk_image},
    tapes::basic_file,
    zip,
};

const FRAMES: usize = 250;
/// It shows the stick as it was last read, a byte to be poked, and whether the ROM is a 128K's.
const PROGRAM: &str = "10 BORDER 2: LET s=0
    20 IF IN 31 THEN LET s=IN 31
    30 PRINT AT 9,9;\"STICK \";s;AT 10,9;\"LIVES \";PEEK 40000;AT 11,9;\"ROM \";PEEK 75: GO TO 20";

struct Row {
    name: &'static str,
    model: Option<&'static str>,
    cheat: Option<&'static str>,
    /// What the picture must show.
    text: &'static str,
}

const fn row(name: &'static str, text: &'static str) -> Row {
    Row {
        name,
        model: None,
        cheat: None,
        text,
    }
}

const ROWS: [Row; 8] = [
    row("a.tap", "STICK 0"),
    row("sides.zip", "STICK 0"),
    row("list.m3u", "STICK 0"),
    row("fired.rzx", "STICK 16"),
    row("a.scl", "ROM 110"),
    row("fired.state", "STICK 16"),
    Row {
        model: Some("128k"),
        ..row("48k.z80", "ROM 110")
    },
    Row {
        cheat: Some("lives"),
        ..row("cheats.zip", "LIVES 9")
    },
];

fn make_files(desk: &Desk) {
    let (a, b) = (basic_file(PROGRAM), basic_file("10 PRINT \"SIDE B\""));
    let list = b"a.tap\nb.tap\n";
    desk.write("a.tap", &a);
    desk.write("b.tap", &b);
    desk.write(
        "a.scl",
        disk_image(Format::Scl, &[(b"game", Saved::Program(PROGRAM))]),
    );
    desk.write("list.m3u", list);
    desk.write(
        "list.zip",
        zip(&[("b.tap", &b), ("a.tap", &a), ("list.m3u", list)]),
    );
    desk.write("sides.zip", zip(&[("Side B.tap", &b), ("Side A.tap", &a)]));
    let pok = b"NLives\nZ 8 40000 9 0\nY\n";
    desk.write("cheats.zip", zip(&[("a.tap", &a), ("a.pok", pok)]));
    desk.ask("zedex-headless capture a.tap --model 48k --frames 50 -o 48k.z80");
    desk.ask("zedex-headless capture a.tap --press 20:FIRE:20 --frames 50 -o fired.state");

    let mut console = Console::new(launch::open(&a, "", &Default::default()).unwrap().machine);
    console.start_recording();
    for frame in 0..50 {
        let held = Buttons::from_iter((20..40).contains(&frame).then_some(Button::South));
        console.run_frame(&a, [held, Buttons::NONE]);
    }
    console.end_recording();
    let pieces = console.take_recorded().into_iter();
    desk.write(
        "fired.rzx",
        Vec::from_iter(pieces.flat_map(|Recorded { bytes, .. }| bytes)),
    );
}

impl Row {
    fn flags(&self) -> String {
        let model = self.model.map(|it| format!(" --model {it}"));
        let cheat = self.cheat.map(|it| format!(" --cheat {it}"));
        [Some(self.name.into()), model, cheat]
            .into_iter()
            .flatten()
            .collect()
    }

    fn in_capture(&self, desk: &Desk) -> Vec<u32> {
        let flags = self.flags();
        let text = desk.ask(&format!(
            "zedex-headless capture {flags} --frames {FRAMES} --text -o a.png"
        ));
        let text = String::from_utf8(text).unwrap();
        assert!(text.contains(self.text), "{flags}: {text}");
        pixels(&desk.read("a.png"))
    }

    fn in_the_lab(&self, desk: &Desk) -> Vec<u32> {
        let [model, cheat] =
            [self.model, self.cheat].map(|it| it.map_or("nil".into(), |it| format!("{it:?}")));
        let script = format!(
            "local m = zx.open(..., {{ model = {model}, cheats = {cheat} }})
            m:run{{ frames = {FRAMES} }}
            m:screenshot('lab.png')"
        );
        desk.write("a.lua", script);
        desk.ask(&format!("zedex-headless lab a.lua {}", self.name));
        pixels(&desk.read("lab.png"))
    }

    fn in_libretro(&self, retro: &Retro) -> Vec<u32> {
        retro.set_option("zedex_find_controls", "disabled");
        retro.set_option("zedex_model", self.model.unwrap_or("auto"));
        assert!(retro.load(self.name, &retro.desk.read(self.name)));
        self.cheat.inspect(|cheat| retro.cheat(0, true, cheat));
        retro.run(FRAMES, &[]).pixels
    }

    /// A page is given one file, so a playlist comes in a zip with its tapes.
    fn in_the_page(&self, desk: &Desk, page: &mut Browser) -> Vec<u32> {
        let name = self.name.replace("m3u", "zip");
        let profile = self
            .model
            .map_or(String::new(), |it| format!("model = '{it}'"));
        let given = json!([name, desk.read(&name), profile, self.cheat]);
        let bytes = page.evaluate(&format!(
            "(async ([name, bytes, profile, cheat]) => {{
                const {{ Spectrum }} = await import('./spectrum.js');
                let last;
                const show = ({{ data }}) => (last = data.slice());
                const spectrum = await Spectrum.switchOn({{ offer() {{}}, tell() {{}}, play() {{}}, show }}, false);
                spectrum.openFile(name, new Uint8Array(bytes), profile + '\\nfind_controls = false');
                if (cheat) spectrum.cheat(cheat);
                for (let frame = 0; frame < {FRAMES}; frame++) spectrum.runFrame(48000);
                return [...new Uint32Array(last.buffer)];
            }})({given})"
        ));
        let abgr: Vec<u32> = serde_json::from_value(bytes).unwrap();
        abgr.iter().map(|it| it.swap_bytes() >> 8).collect()
    }

    /// The window runs by the clock, and has notices in its border, so its paper is waited for.
    fn comes_in_the_window(&self, desk: &Desk, display: &str, picture: &[u32]) -> bool {
        let flags = self.flags();
        let mut command = desk.command(&format!(
            "zedex {flags} --scale 1 --no-find-controls --home ."
        ));
        command.envs([
            ("DISPLAY", display),
            ("SDL_VIDEODRIVER", "x11"),
            ("SDL_AUDIODRIVER", "dummy"),
            ("SDL_RENDER_DRIVER", "software"),
            ("SDL_FRAMEBUFFER_ACCELERATION", "0"),
        ]);
        let shows_it = || {
            thread::sleep(Duration::from_millis(50));
            let file = desk.read("Xvfb_screen0");
            let shown = file[file.len() - 4 * picture.len()..].chunks(4);
            let shown = Vec::from_iter(shown.map(|bgr| xrgb([bgr[2], bgr[1], bgr[0]])));
            shown[320 * 48..320 * 192] == picture[320 * 48..320 * 192]
        };
        // The last row's window must have gone first.
        assert!((0..1200).any(|_| !shows_it()));
        let _window = Process(command.spawn().unwrap());
        (0..1200).any(|_| shows_it())
    }
}

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = (self.0.kill(), self.0.wait());
    }
}

#[test]
#[ignore = "run by make test-hosts"]
fn every_kind_of_file_gives_one_picture_in_every_host() {
    let (retro, mut page) = (Retro::new(), Browser::open(""));
    let desk = &retro.desk;
    make_files(desk);
    let mut server =
        desk.command("Xvfb -displayfd 1 -nolisten tcp -nocursor -screen 0 320x240x24 -fbdir .");
    let mut server = Process(server.stdout(Stdio::piped()).spawn().unwrap());
    let mut lines = BufReader::new(server.0.stdout.take().unwrap()).lines();
    let display = format!(":{}", lines.next().unwrap().unwrap());

    for row in &ROWS {
        let (name, picture) = (row.name, row.in_capture(desk));
        assert!(row.in_the_lab(desk) == picture, "{name} in the lab");
        assert!(row.in_libretro(&retro) == picture, "{name} in libretro");
        assert!(
            row.in_the_page(desk, &mut page) == picture,
            "{name} in the page"
        );
        assert!(
            row.comes_in_the_window(desk, &display, &picture),
            "{name} in the window"
        );
    }
}
