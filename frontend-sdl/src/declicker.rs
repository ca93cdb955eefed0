//! Sets the volume, and joins sound across a pause, a rewind or a restore without a click.

/// The step at a join dies away by this factor each sample: to a hundredth in 12 ms.
const DECAY: f32 = 0.992;

#[derive(Default)]
pub struct Declicker {
    last: [f32; 2],
    offset: [f32; 2],
    volume: u8,
    is_cut: bool,
}

impl Declicker {
    /// Says that the next samples do not follow on from the last.
    pub fn cut(&mut self) {
        self.is_cut = true;
    }

    pub fn process(&mut self, samples: &mut [[i16; 2]], volume: u8) {
        self.is_cut |= std::mem::replace(&mut self.volume, volume) != volume;
        // Loudness goes more nearly with the square.
        let gain = (f32::from(volume) / 100.0).powi(2);
        for sample in samples {
            for (side, level) in sample.iter_mut().enumerate() {
                let wanted = f32::from(*level) * gain;
                let offset = if self.is_cut {
                    self.last[side] - wanted
                } else {
                    self.offset[side]
                };
                self.offset[side] = if offset.abs() < 0.5 {
                    0.0
                } else {
                    offset * DECAY
                };
                self.last[side] = wanted + self.offset[side];
                *level = self.last[side] as i16;
            }
            self.is_cut = false;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_or_a_change_of_volume_leaves_no_step_and_soon_no_trace() {
        let mut declicker = Declicker::default();
        let mut heard = vec![[0; 2]];
        for (level, volume, settled) in [(9000, 100, 9000), (0, 100, 0), (-8000, 50, -2000)] {
            let mut samples = [[level; 2]; 2000];
            declicker.cut();
            declicker.process(&mut samples, volume);
            assert_eq!(samples[1999], [settled; 2]);
            heard.extend(samples);
        }
        assert!(
            heard
                .windows(2)
                .all(|pair| pair[0][0].abs_diff(pair[1][0]) < 100)
        );
    }
}
