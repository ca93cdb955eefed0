//! VGM 1.51: each write to one AY or two, to the nearest sample at 44,100 Hz.

use super::{AyWrite, FrameRate, Tags, Writer, sn76489::Sn76489};
use std::{
    io::{self, Seek, Write},
    path::Path,
};
use zedex_tools::{
    Error,
    output::{Existing, Output},
};

const RATE_HZ: u32 = 44_100;
const HEADER_LEN: usize = 0x100;

// Places in the header. One that holds an offset counts it from itself.
const END_OFFSET: usize = 0x04;
const VERSION: usize = 0x08;
const TAGS_OFFSET: usize = 0x14;
const SAMPLES: usize = 0x18;
const LOOP_OFFSET: usize = 0x1C;
const LOOP_SAMPLES: usize = 0x20;
const DATA_OFFSET: usize = 0x34;
const AY_CLOCK: usize = 0x74;
const AY_KIND: usize = 0x78;
/// An AY-3-8912, with the flag that is the default.
const AY_8912: u64 = 0x0101;
/// In the clock, and in a register's number.
const TWO_CHIPS: u32 = 1 << 30;
const SECOND_CHIP: u8 = 0x80;

const SN76489_WRITE: u8 = 0x50;
const WAIT: u8 = 0x61;
const END: u8 = 0x66;
const AY_WRITE: u8 = 0xA0;

pub struct VgmWriter {
    output: Output,
    frame_rate: FrameRate,
    tags: Tags,
    sn76489: Sn76489,
    /// The frame that a player goes back to, and then its offset and its sample.
    loop_frame: Option<u64>,
    loop_start: Option<(u64, u64)>,
    frames: u64,
    samples: u64,
    length: u64,
    clock_hz: u32,
    has_two_chips: bool,
}

impl VgmWriter {
    pub fn create(
        path: &Path,
        frame_rate: FrameRate,
        tags: &Tags,
        loop_frame: Option<u64>,
    ) -> Result<Self, Error> {
        let mut writer = Self {
            output: Output::create(path, Existing::Replace)?,
            frame_rate,
            tags: tags.clone(),
            sn76489: Sn76489::new(frame_rate.cpu_hz / 2),
            loop_frame,
            loop_start: None,
            frames: 0,
            samples: 0,
            length: 0,
            clock_hz: frame_rate.cpu_hz / 2,
            has_two_chips: false,
        };
        let written = writer.write(&[0; HEADER_LEN]);
        written.map_err(|cause| writer.output.error(cause))?;
        Ok(writer)
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.length += bytes.len() as u64;
        if self.length.max(self.samples) > u32::MAX.into() {
            return Err(io::Error::other("a VGM cannot pass 27 hours or 4 GiB"));
        }
        self.output.write_all(bytes)
    }

    /// Waits until `t_state` of the frame that is next.
    fn wait_for(&mut self, t_state: u32) -> io::Result<()> {
        let within = u64::from(t_state) * u64::from(RATE_HZ) / u64::from(self.frame_rate.cpu_hz);
        let sample = self.frame_rate.ticks(self.frames, RATE_HZ) + within;
        while self.samples < sample {
            let wait = u16::try_from(sample - self.samples).unwrap_or(u16::MAX);
            self.samples += u64::from(wait);
            let [low, high] = wait.to_le_bytes();
            self.write(&[WAIT, low, high])?;
        }
        Ok(())
    }

    fn write_frame(&mut self, writes: &[AyWrite]) -> io::Result<()> {
        if self.loop_frame == Some(self.frames) {
            self.wait_for(0)?;
            self.loop_start = Some((self.length, self.samples));
            self.sn76489.resend_all();
        }
        for write in writes {
            self.wait_for(write.t_state.min(self.frame_rate.t_states - 1))?;
            let register = write.register | (write.chip * SECOND_CHIP);
            self.write(&[AY_WRITE, register, write.value])?;
            self.clock_hz = write.clock_hz;
            self.has_two_chips |= write.chip > 0;
        }
        self.wait_for(0)?;
        for byte in self.sn76489.frame(writes, self.frame_rate.t_states / 2) {
            self.write(&[SN76489_WRITE, byte])?;
        }
        self.frames += 1;
        Ok(())
    }

    fn write_end(&mut self) -> io::Result<()> {
        self.wait_for(0)?;
        self.write(&[END])?;
        let tags_start = self.length;
        self.write(&gd3(&self.tags))?;
        let mut header = [0; HEADER_LEN];
        header[..4].copy_from_slice(b"Vgm ");
        let offset = |place: usize, target: u64| (place, target - place as u64);
        let clock = self.clock_hz | (u32::from(self.has_two_chips) * TWO_CHIPS);
        let fields = [
            offset(END_OFFSET, self.length),
            (VERSION, 0x151),
            offset(TAGS_OFFSET, tags_start),
            (SAMPLES, self.samples),
            offset(DATA_OFFSET, HEADER_LEN as u64),
            (AY_CLOCK, clock.into()),
            (AY_KIND, AY_8912),
        ];
        let looped = (self.loop_start.into_iter()).flat_map(|(at, sample)| {
            [
                offset(LOOP_OFFSET, at),
                (LOOP_SAMPLES, self.samples - sample),
            ]
        });
        for (place, value) in fields.into_iter().chain(looped) {
            header[place..][..4].copy_from_slice(&(value as u32).to_le_bytes());
        }
        self.output.rewind()?;
        self.output.write_all(&header)
    }
}

/// Track, game, system and author, each in English and Japanese; then date, ripper and notes.
fn gd3(tags: &Tags) -> Vec<u8> {
    let (title, artist, comment) = (&tags.title, &tags.artist, &tags.comment);
    let texts = format!("{title}\0\0\0\0\0\0{artist}\0\0\0\0{comment}\0");
    let texts = Vec::from_iter(texts.encode_utf16().flat_map(u16::to_le_bytes));
    let length = (texts.len() as u32).to_le_bytes();
    [&b"Gd3 \0\x01\0\0"[..], &length, &texts].concat()
}

impl Writer for VgmWriter {
    fn ay_frame(&mut self, writes: &[AyWrite]) -> Result<(), Error> {
        (self.write_frame(writes)).map_err(|cause| self.output.error(cause))
    }

    fn finish(mut self: Box<Self>) -> Result<(), Error> {
        self.write_end().map_err(|cause| self.output.error(cause))?;
        self.output.finish()
    }
}
