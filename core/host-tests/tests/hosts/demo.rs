//! What the demo shows and plays natively, for the other hosts to be compared with.

use zedex_core::{
    Console, Model,
    controls::{Button, Buttons},
    launch::{self, Preferences},
    picture::{Area, PALETTE},
};

pub const WIDTH: usize = Area::NORMAL.width;
pub const HASHED_FRAMES: usize = 500;

pub fn tape() -> &'static [u8] {
    zedex_games::DEMO.tape
}

pub fn symbol(name: &str) -> u16 {
    zedex_games::DEMO.symbol(name).unwrap()
}

pub fn xrgb([red, green, blue]: [u8; 3]) -> u32 {
    u32::from_be_bytes([0, red, green, blue])
}

pub fn coloured(palette_indices: &[u8]) -> Vec<u32> {
    let colour = |&index: &u8| xrgb(PALETTE[usize::from(index)]);
    palette_indices.iter().map(colour).collect()
}

pub struct Native(Console);

impl Native {
    pub fn on(model: Model) -> Self {
        let mut preferences = Preferences::default();
        preferences.model = Some(model);
        Self(Console::new(
            launch::open(tape(), "", &preferences).unwrap().machine,
        ))
    }

    pub fn frame(&mut self, held: Buttons) -> (Vec<u32>, &[[i16; 2]]) {
        self.0.run_frame(tape(), [held, Buttons::NONE]);
        let mut picture = vec![0; WIDTH * Area::NORMAL.height];
        self.0.draw(Area::NORMAL, &mut picture, xrgb);
        (picture, self.0.samples())
    }
}

/// The end of the panel, which counts the presses of fire.
pub const COUNTER: Area = Area {
    left: 224,
    top: 208,
    width: 64,
    height: 8,
};

/// The pixels of [`COUNTER`] after this many presses.
pub fn counter(presses: usize) -> Vec<u32> {
    let mut demo = Native::on(Model::Spectrum48);
    let mut picture = Vec::new();
    for frame in 0..50 + 20 * presses {
        let is_down = frame >= 50 && (frame - 50) % 20 < 5;
        picture = demo
            .frame(Buttons::from_iter(is_down.then_some(Button::South)))
            .0;
    }
    counter_in(&picture)
}

pub fn counter_in(picture: &[u32]) -> Vec<u32> {
    let rows = picture.chunks(WIDTH).skip(COUNTER.top).take(COUNTER.height);
    (rows
        .flat_map(|row| &row[COUNTER.left..][..COUNTER.width])
        .copied())
    .collect()
}

/// Of each pixel and sample in turn. `hash.js` is the same in JavaScript.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hash(pub u32);

impl Hash {
    pub fn add_frame(&mut self, picture: &[u32], stereo: &[[i16; 2]]) {
        let samples = stereo.as_flattened().iter().map(|&it| it as u32);
        for word in picture.iter().copied().chain(samples) {
            self.0 = (self.0.rotate_left(5) ^ word).wrapping_mul(0x9E37_79B1);
        }
    }

    /// Of the first frames on a 128K.
    pub fn native() -> Self {
        let (mut demo, mut hash) = (Native::on(Model::Spectrum128), Self::default());
        let mut is_heard = false;
        for _ in 0..HASHED_FRAMES {
            let (picture, sound) = demo.frame(Buttons::NONE);
            is_heard |= sound.iter().any(|pair| pair[0] > 1000);
            hash.add_frame(&picture, sound);
        }
        assert!(is_heard);
        hash
    }
}
