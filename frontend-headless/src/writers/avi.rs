//! Raw pictures and sound as an AVI stream of unknown length.
//!
//! It carries both to ffmpeg down one pipe, so neither can wait for the other, and it keeps the
//! frame rate as an exact fraction.

use super::{Frame, Shape, yuv::Matrix};

pub const PICTURE_CHUNK: &[u8; 4] = b"00dc";
pub const SOUND_CHUNK: &[u8; 4] = b"01wb";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pixels {
    /// In BT.709, with limited range.
    Yuv420,
    Bgr,
}

impl Pixels {
    pub fn draw(self, frame: Frame, out: &mut Vec<u8>) {
        match self {
            Self::Yuv420 => {
                let (picture, scale) = frame.into_picture();
                Matrix::BT_709.draw_420(&picture, scale, out);
            }
            Self::Bgr => {
                let mut pixels = Vec::new();
                frame.draw(|[red, green, blue]| [blue, green, red], &mut pixels);
                out.extend_from_slice(pixels.as_flattened());
            }
        }
    }
}

/// What goes before a chunk's `length` bytes, which must be even.
pub fn chunk_header(name: &[u8; 4], length: usize) -> Vec<u8> {
    [*name, (length as u32).to_le_bytes()].concat()
}

/// All that comes before the first chunk. The pictures have no bars yet.
pub fn header(shape: Shape, pixels: Pixels, rate_hz: u32) -> Vec<u8> {
    let (width, height) = (shape.picture.width as u32, shape.picture.height as u32);
    let (format, bits, rows) = match pixels {
        Pixels::Yuv420 => (u32::from_le_bytes(*b"I420"), 12, height),
        // A negative height puts the top row first.
        Pixels::Bgr => (0, 24, height.wrapping_neg()),
    };
    let stream = |kind: &[u8; 4], [ticks, hz, sample_len]: [u32; 3], format: &[u32]| {
        let kind = u32::from_le_bytes(*kind);
        let timing = [kind, 0, 0, 0, 0, ticks, hz, 0, 0, 0, 0, sample_len, 0, 0];
        list(b"strl", &[words(b"strh", &timing), words(b"strf", format)])
    };
    let bitmap_info = [40, width, rows, bits << 16 | 1, format, 0, 0, 0, 0, 0];
    // PCM in two channels; four bytes to a sample, of 16 bits each.
    let wave_format = [2 << 16 | 1, rate_hz, 4 * rate_hz, 16 << 16 | 4];
    let frame_rate = [shape.frame_rate.t_states, shape.frame_rate.cpu_hz, 0];
    let headers = [
        words(
            b"avih",
            &[0, 0, 0, 0, 0, 0, 2, 0, width, height, 0, 0, 0, 0],
        ),
        stream(b"vids", frame_rate, &bitmap_info),
        stream(b"auds", [1, rate_hz, 4], &wave_format),
    ];
    let headers = list(b"hdrl", &headers);
    [b"RIFF\0\0\0\0AVI ", &headers[..], b"LIST\0\0\0\0movi"].concat()
}

fn words(name: &[u8; 4], words: &[u32]) -> Vec<u8> {
    let mut chunk = chunk_header(name, 4 * words.len());
    chunk.extend(words.iter().flat_map(|word| word.to_le_bytes()));
    chunk
}

fn list(name: &[u8; 4], chunks: &[Vec<u8>]) -> Vec<u8> {
    let body = [name.to_vec(), chunks.concat()].concat();
    [chunk_header(b"LIST", body.len()), body].concat()
}
