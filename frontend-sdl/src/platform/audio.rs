//! The sound card's queue.

use sdl2::{
    Sdl,
    audio::{AudioQueue, AudioSpecDesired},
};

use crate::pacing::{CARD_BUFFER, RATE_HZ, SoundCard};

pub struct AudioOutput(AudioQueue<i16>);

impl AudioOutput {
    pub fn open(sdl: &Sdl) -> Result<Self, String> {
        let wanted = AudioSpecDesired {
            freq: Some(RATE_HZ as i32),
            channels: Some(2),
            samples: Some(CARD_BUFFER),
        };
        let queue = sdl.audio()?.open_queue(None, &wanted)?;
        queue.resume();
        Ok(Self(queue))
    }
}

impl SoundCard for AudioOutput {
    fn queued(&self) -> usize {
        self.0.size() as usize / size_of::<[i16; 2]>()
    }

    fn queue(&mut self, samples: &[[i16; 2]]) {
        // A card that has been unplugged leaves the game silent, and nothing worse.
        self.0.queue_audio(samples.as_flattened()).ok();
    }
}
