//! Pads of other makes than the Xbox 360's, from `fixtures/gamepad/pads.tsv`.

use std::fs;

use zedex_tests::fixture;

use crate::window::{desktop::Desktop, pad::*, screenshot::Screenshot};

const HAT_X: u16 = 16;
// The bits of the Kempston port.
const GOES_RIGHT: u8 = 1;
const GOES_LEFT: u8 = 2;
const GOES_DOWN: u8 = 4;
const GOES_UP: u8 = 8;
const FIRES: u8 = 16;

pub struct Make {
    id: Vec<u16>,
    keys: Vec<u16>,
    axes: Vec<u16>,
    /// Fire, Select and Start.
    buttons: Vec<Control>,
}

fn numbers(list: &str) -> Vec<u16> {
    let range = |word: &str| {
        let (first, last) = word.split_once('-').unwrap_or((word, word));
        first.parse::<u16>().unwrap()..=last.parse().unwrap()
    };
    list.split(' ').flat_map(range).collect()
}

impl Make {
    fn named(name: &str) -> Self {
        let table = fs::read_to_string(fixture("gamepad/pads.tsv")).unwrap();
        let mut rows = table.lines().map(|line| Vec::from_iter(line.split('\t')));
        let row = rows.find(|row| row[0] == name).unwrap();
        let hexadecimal = |word| u16::from_str_radix(word, 16).unwrap();
        Self {
            id: row[1].split(':').map(hexadecimal).collect(),
            keys: numbers(row[2]),
            axes: numbers(row[3]),
            buttons: numbers(row[4]).into_iter().map(Control::key).collect(),
        }
    }

    /// What umockdev is to answer. An axis runs from 0 to 255, and a hat from -1 to 1.
    fn ioctls(&self) -> String {
        let hex = |bytes: Vec<u8>| String::from_iter(bytes.iter().map(|it| format!("{it:02X}")));
        let bits = |codes: &[u16], length: usize| {
            let mut bytes = vec![0; length];
            (codes.iter()).for_each(|&code| bytes[usize::from(code / 8)] |= 1 << (code % 8));
            format!("{length} {}", hex(bytes))
        };
        let axes = String::from_iter(self.axes.iter().map(|&axis| {
            let range: [i32; 6] = match axis {
                ..HAT_X => [127, 0, 255, 0, 15, 0],
                _ => [0, -1, 1, 0, 0, 0],
            };
            let bytes = range.map(i32::to_le_bytes).concat();
            format!("EVIOCGABS({axis}) 0 {}\n", hex(bytes))
        }));
        let id = hex(self.id.iter().flat_map(|it| it.to_le_bytes()).collect());
        let (keys, present) = (bits(&self.keys, 96), bits(&self.axes, 8));
        format!(
            "@DEV /dev/input/event7\nEVIOCGID 0 {id}\nEVIOCGBIT(1) {keys}\nEVIOCGBIT(3) {present}\n{axes}"
        )
    }

    /// Runs a program that shows the Kempston port in its first eight pixels.
    fn start(&self, desktop: &mut Desktop, mapping: Option<&str>) {
        let mut sna = vec![0; 27 + 0xC000];
        sna[23..27].copy_from_slice(&[0xFE, 0x7F, 1, 2]);
        let memory = &mut sna[27..];
        memory[0x1800..0x1B00].fill(0x38);
        memory[0x3FFE..0x4007].copy_from_slice(&[0, 0x80, 0xDB, 0x1F, 0x32, 0, 0x40, 0x18, 0xF9]);
        fs::write(desktop.path("port.sna"), sna).unwrap();
        fs::write(desktop.path("pad.ioctl"), self.ioctls()).unwrap();
        desktop.variables =
            Vec::from_iter(mapping.map(|it| ("SDL_GAMECONTROLLERCONFIG", it.into())));
        start_with_pad(desktop, &["port.sna", "--no-find-controls"]);
    }
}

fn port(screen: &Screenshot) -> u8 {
    (32..40).fold(0, |byte, x| {
        byte << 1 | u8::from(screen.pixel(x, 24) == [0; 3])
    })
}

fn wait_for_port(desktop: &Desktop, byte: u8) {
    desktop.wait_for(&format!("{byte} at the port"), |screen| {
        port(screen) == byte
    });
}

fn expect(desktop: &Desktop, control: Control, byte: u8) {
    let pad = Pad::new(desktop);
    pad.press(control);
    wait_for_port(desktop, byte);
    pad.release(control);
    wait_for_port(desktop, 0);
}

/// Up, down, left and right, on the axis `x` and the one after it.
fn directions(x: u16) -> [Control; 4] {
    let (low, high, rest) = if x == HAT_X {
        (-1, 1, 0)
    } else {
        (0, 255, 127)
    };
    [(x + 1, low), (x + 1, high), (x, low), (x, high)]
        .map(|(axis, value)| Control::axis(axis, value, rest))
}

fn steers_fires_and_reaches_the_keyboard_and_the_menu(name: &str) -> Desktop {
    let (make, mut desktop) = (Make::named(name), Desktop::new());
    make.start(&mut desktop, None);
    for &x in make.axes.iter().filter(|&&axis| axis % HAT_X == 0) {
        for (control, byte) in directions(x)
            .into_iter()
            .zip([GOES_UP, GOES_DOWN, GOES_LEFT, GOES_RIGHT])
        {
            expect(&desktop, control, byte);
        }
    }
    expect(&desktop, make.buttons[0], FIRES);
    let pad = Pad::new(&desktop);
    pad.tap(make.buttons[1]);
    desktop.wait_for("the keyboard", Screenshot::has_keyboard);
    pad.tap(make.buttons[1]);
    desktop.wait_for("the keyboard go", |screen| !screen.has_keyboard());
    pad.tap(make.buttons[2]);
    desktop.wait_for_text("Back to the game");
    pad.tap(make.buttons[0]);
    desktop.wait_for("the menu go", |screen| screen.bar().is_none());
    desktop
}

macro_rules! plays {
    ($($test:ident: $name:literal,)*) => {$(
        #[test]
        fn $test() {
            steers_fires_and_reaches_the_keyboard_and_the_menu($name);
        }
    )*};
}

plays! {
    a_snes_style_pad_plays: "SNES-style",
    an_ibuffalo_pad_plays: "iBuffalo",
    a_dragonrise_pad_plays: "DragonRise pad",
    an_arcade_encoder_plays: "Arcade encoder",
    an_unlisted_stick_plays: "Unlisted stick",
    an_unlisted_pad_with_named_buttons_plays: "Unlisted pad with named buttons",
    an_unlisted_pad_with_misnamed_buttons_plays: "Unlisted pad with misnamed buttons",
}

#[test]
fn playstation_pads_play_and_their_triggers_neither_fire_nor_let_go_of_fire() {
    for name in ["DualSense", "DualShock 4"] {
        let desktop = steers_fires_and_reaches_the_keyboard_and_the_menu(name);
        let pad = Pad::new(&desktop);
        let trigger = |key, axis| [Control::key(key), Control::axis(axis, 255, 0)];
        let (l2, r2) = (trigger(312, 2), trigger(313, 5));
        r2.into_iter().for_each(|it| pad.press(it));
        desktop.wait_for_text("Fast");
        expect(&desktop, UP, GOES_UP);
        pad.press(SOUTH);
        r2.into_iter().for_each(|it| pad.release(it));
        pad.press(UP);
        wait_for_port(&desktop, FIRES | GOES_UP);
        l2.into_iter().for_each(|it| pad.press(it));
        desktop.wait_for_text("Rewind");
    }
}

#[test]
fn a_mapping_line_in_the_environment_is_used() {
    let mut desktop = Desktop::new();
    let line = "03000000341200007856000010010000,Mine,a:b9,start:b0,leftx:a1,lefty:a0~,";
    Make::named("Unlisted stick").start(&mut desktop, Some(line));
    expect(&desktop, Control::key(297), FIRES);
    expect(&desktop, directions(0)[3], GOES_UP);
}

#[test]
fn a_stick_with_one_button_reaches_the_menu_and_is_set_up_there() {
    let (make, mut desktop) = (Make::named("One-button stick"), Desktop::new());
    make.start(&mut desktop, None);
    let (fire, [up, down, left, right]) = (make.buttons[0], directions(0));
    let pad = Pad::new(&desktop).with_menu_controls(down, fire);
    pad.press(fire);
    desktop.wait_for_text("Back to the game");
    pad.release(fire);
    pad.choose("Controls");
    desktop.wait_for_text("Scheme");
    for label in ["Back", "Set up a pad"] {
        pad.tap(up);
        desktop.wait_for(label, |screen| screen.points_at(label));
    }
    pad.tap(fire);
    // It is held upside down.
    for (question, answer) in [
        ("Up", down),
        ("Down", up),
        ("Left", right),
        ("Right", left),
        ("Fire", fire),
    ] {
        desktop.wait_for(question, |screen| screen.points_at(question));
        desktop.keep_screenshot("set-up");
        pad.tap(answer);
    }
    (0..11).for_each(|_| pad.tap(fire));
    desktop.wait_for_text("The pad is set up");
    desktop.close();
    let line = fs::read_to_string(desktop.path(".config/zedex/gamecontrollerdb.txt")).unwrap();
    assert!(line.starts_with("03000000341200007b56000010010000,") && line.contains("dpup:+a1"));
    make.start(&mut desktop, None);
    expect(&desktop, down, GOES_UP);
}
