//! Runs each writer on a thread of its own, behind a short queue.

use crate::{
    Picture,
    writers::{AyWrite, Writer},
};
use std::{
    panic,
    sync::{
        Arc,
        mpsc::{self, SyncSender},
    },
    thread::{self, JoinHandle},
};
use zedex_tools::Error;

/// Frames go in batches, since waking a thread can take longer than running one.
const BATCH_FRAMES: usize = 16;
/// The batches that a writer may fall behind by before the machine waits for it.
const QUEUE_BATCHES: usize = 3;

/// What one frame gave.
pub struct FrameOutput {
    pub picture: Option<Picture>,
    /// The whole sound, and then each stem's.
    pub tracks: Vec<Vec<[i16; 2]>>,
    pub ay_writes: Vec<AyWrite>,
}

struct Lane {
    queue: SyncSender<Arc<[FrameOutput]>>,
    thread: JoinHandle<Result<Box<dyn Writer>, Error>>,
}

/// Dropped unfinished, it leaves no files.
#[derive(Default)]
pub struct Pipeline {
    lanes: Vec<Lane>,
    batch: Vec<FrameOutput>,
}

impl Pipeline {
    /// Adds a writer that gets the pictures and one of the tracks.
    pub fn add(&mut self, mut writer: Box<dyn Writer>, track: usize) {
        let (queue, batches) = mpsc::sync_channel::<Arc<[FrameOutput]>>(QUEUE_BATCHES);
        let thread = thread::spawn(move || {
            for batch in batches {
                for frame in batch.iter() {
                    if let Some(picture) = &frame.picture {
                        writer.picture(picture)?;
                    }
                    writer.sound(&frame.tracks[track])?;
                    writer.ay_frame(&frame.ay_writes)?;
                }
            }
            Ok(writer)
        });
        self.lanes.push(Lane { queue, thread });
    }

    /// Fails with the error of a writer that has given up.
    pub fn send(&mut self, frame: FrameOutput) -> Result<(), Error> {
        self.batch.push(frame);
        if self.batch.len() == BATCH_FRAMES && !self.send_batch() {
            self.close()?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<(), Error> {
        self.send_batch();
        self.close()?.into_iter().try_for_each(Writer::finish)
    }

    fn send_batch(&mut self) -> bool {
        let batch: Arc<[FrameOutput]> = self.batch.drain(..).collect();
        let takes_it = |lane: &Lane| lane.queue.send(batch.clone()).is_ok();
        self.lanes.iter().all(takes_it)
    }

    /// Waits until every writer has emptied its queue or failed.
    fn close(&mut self) -> Result<Vec<Box<dyn Writer>>, Error> {
        let join = |Lane { queue, thread }| {
            drop(queue);
            thread.join().unwrap_or_else(|p| panic::resume_unwind(p))
        };
        let outcomes: Vec<_> = self.lanes.drain(..).map(join).collect();
        outcomes.into_iter().collect()
    }
}

impl Drop for Pipeline {
    fn drop(&mut self) {
        // Whatever ended the run has been reported already.
        self.close().ok();
    }
}
