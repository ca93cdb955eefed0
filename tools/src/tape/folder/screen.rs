//! A screen as a PNG, and a PNG as a screen.

use std::{io, path::Path};

use zedex_core::picture::{Area, PALETTE, SCREEN_LEN, screen_line};

use crate::{
    Error, input,
    png::{self, Effort, encode},
};

type Screen = [u8; SCREEN_LEN];

const WIDTH: usize = Area::PAPER.width;
const HEIGHT: usize = Area::PAPER.height;
const ATTRIBUTES: usize = WIDTH * HEIGHT / 8;
const BRIGHT: u8 = 8;

fn pixels(screen: &Screen) -> Vec<u8> {
    (0..HEIGHT).flat_map(|y| screen_line(screen, y)).collect()
}

pub(super) fn to_png(screen: &Screen) -> io::Result<Vec<u8>> {
    encode(WIDTH, HEIGHT, &pixels(screen), PALETTE, 1, Effort::Small)
}

/// Reads a screen from an SCR file, or from a PNG of 256×192 that a Spectrum could show.
///
/// # Errors
///
/// The file is neither, or has too many colours in a character cell.
pub fn read_screen(path: impl AsRef<Path>) -> Result<Box<Screen>, Error> {
    let bytes = input::read(&path)?;
    let screen = if bytes.starts_with(b"\x89PNG\r\n") {
        from_png(&bytes, &[0; SCREEN_LEN])
    } else {
        exactly(&bytes).copied()
    };
    screen.map(Box::new).map_err(|e| Error::new(path, e))
}

pub(super) fn exactly(bytes: &[u8]) -> Result<&Screen, String> {
    let wrong_length = |_| format!("a screen has {SCREEN_LEN} bytes, not {}", bytes.len());
    bytes.try_into().map_err(wrong_length)
}

/// `original`, with each cell that looks different in the PNG drawn afresh. The others keep what a
/// picture cannot show: FLASH, and pixels hidden by ink and paper of one colour.
pub(super) fn from_png(png: &[u8], original: &Screen) -> Result<Screen, String> {
    let (wanted, shown) = (decode(png)?, pixels(original));
    let mut screen = *original;
    for cell in 0..SCREEN_LEN - ATTRIBUTES {
        let (left, top) = (cell % 32 * 8, cell / 32 * 8);
        let colours = |picture: &[u8]| -> [u8; 64] {
            let at = |index: usize| picture[(top + index / 8) * WIDTH + left + index % 8];
            // Black is the same with and without BRIGHT.
            std::array::from_fn(|index| if at(index) == BRIGHT { 0 } else { at(index) })
        };
        let new = colours(&wanted);
        if new == colours(&shown) {
            continue;
        }
        let (paper, ink) =
            paper_and_ink(&new).map_err(|fault| format!("the 8×8 cell at {left},{top} {fault}"))?;
        screen[ATTRIBUTES + cell] = ((paper | ink) & BRIGHT) << 3 | (paper & 7) << 3 | ink & 7;
        for (y, row) in (top..).zip(new.chunks(8)) {
            let offset = (y & 0xC0) << 5 | (y & 7) << 8 | (y & 0x38) << 2 | left >> 3;
            screen[offset] = row
                .iter()
                .fold(0, |byte, &c| byte << 1 | u8::from(c != paper));
        }
    }
    Ok(screen)
}

/// The commoner colour is the paper.
fn paper_and_ink(cell: &[u8; 64]) -> Result<(u8, u8), &'static str> {
    let first = cell[0];
    let second = cell.iter().copied().find(|&c| c != first).unwrap_or(0);
    if cell
        .iter()
        .any(|&colour| colour != first && colour != second)
    {
        return Err("has more than two colours");
    }
    if first != 0 && second != 0 && (first ^ second) & BRIGHT != 0 {
        return Err("mixes a bright colour with one that is not");
    }
    let firsts = cell.iter().filter(|&&colour| colour == first).count();
    Ok(if firsts >= 32 {
        (first, second)
    } else {
        (second, first)
    })
}

/// The palette index nearest to each pixel.
fn decode(png: &[u8]) -> Result<Vec<u8>, String> {
    let ((), colours) = png::decode(png, |width, height| match (width, height) {
        (WIDTH, HEIGHT) => Ok(()),
        _ => Err(format!("a screen is 256×192, not {width}×{height}")),
    })?;
    Ok(colours.into_iter().map(nearest).collect())
}

fn nearest(rgb: [u8; 3]) -> u8 {
    let distance = |index: &u8| -> u32 {
        let pairs = PALETTE[usize::from(*index)].into_iter().zip(rgb);
        pairs.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    (0..16).min_by_key(distance).unwrap_or_default()
}
