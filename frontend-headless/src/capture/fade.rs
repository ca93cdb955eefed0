//! Fading the sound out.

/// Turns the last samples of a run down to silence.
pub struct Fade {
    length: u64,
    /// Samples until the end of the run.
    left: u64,
}

impl Fade {
    /// A fade of `length` samples, or of the whole run if its `total` is less.
    pub fn new(length: u64, total: u64) -> Self {
        Self {
            length: length.min(total),
            left: total,
        }
    }

    /// Takes the next frame's tracks, which are of one length.
    pub fn apply(&mut self, tracks: &mut [Vec<[i16; 2]>]) {
        let count = tracks.first().map_or(0, Vec::len) as u64;
        if self.length > 0 && self.left < self.length + count {
            for (offset, stereo) in tracks.iter_mut().flat_map(|track| (1..).zip(track)) {
                let to_go = self.left.saturating_sub(offset).min(self.length);
                let gain = to_go as f64 / self.length as f64;
                *stereo = stereo.map(|sample| (f64::from(sample) * gain).round() as i16);
            }
        }
        self.left = self.left.saturating_sub(count);
    }
}
