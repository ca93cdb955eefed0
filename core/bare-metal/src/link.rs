//! Where a real board has its display and DAC, this has the debugger's standard output.
//!
//! | Record | Is followed by |
//! |---|---|
//! | `L` | A line's number (2 bytes, low first), and its 352 palette indices |
//! | `S` | A count (1 byte), and that many pairs of 16-bit samples |
//! | `F` | Nothing: the frame has ended |

use semihosting::io::{self, Stdout, Write};

const PAIRS_IN_A_RECORD: usize = 64;

pub struct Link(Stdout);

impl Link {
    pub fn open() -> Self {
        Self(io::stdout().expect("a debugger is attached"))
    }

    pub fn send_line(&mut self, y: u16, palette_indices: &[u8]) {
        let [low, high] = y.to_le_bytes();
        self.send(&[b'L', low, high]);
        self.send(palette_indices);
    }

    pub fn send_sound(&mut self, stereo: &[[i16; 2]]) {
        for pairs in stereo.chunks(PAIRS_IN_A_RECORD) {
            let mut words = [[0; 2]; 1 + 2 * PAIRS_IN_A_RECORD];
            words[0] = [b'S', pairs.len() as u8];
            for (word, sample) in words[1..].iter_mut().zip(pairs.as_flattened()) {
                *word = sample.to_le_bytes();
            }
            self.send(words[..=2 * pairs.len()].as_flattened());
        }
    }

    pub fn end_frame(&mut self) {
        self.send(b"F");
    }

    fn send(&mut self, bytes: &[u8]) {
        self.0.write_all(bytes).expect("the debugger listens");
    }
}
