//! How long a recording is: as it was asked for, as its file says, or as its sound turns out.

use super::{Options, loops, runner::Runner, silence, target::Target};
use crate::{Failure, writers::FrameRate};
use zedex_core::ay::Song;
use zedex_tools::{Error, report};

/// The most that `--loops` and `--until-silence` record, unless they are told.
const DEFAULT_LIMIT_SECONDS: f64 = 600.0;
/// What other players give a song whose file has no length for it.
const UNKNOWN_SONG_SECONDS: f64 = 150.0;

pub struct Length {
    pub frames: u64,
    pub fade_seconds: f64,
    /// Where the tune goes back to, if that has been found and the recording ends with a round.
    pub loop_frame: Option<u64>,
}

impl Options {
    /// Whether the end is found by listening.
    pub(super) fn detects_end(&self) -> bool {
        self.until_silence || self.loops.is_some()
    }
}

impl Length {
    pub fn of(options: &Options, runner: &Runner) -> Result<Self, Failure> {
        let (player, skip) = (runner.player(), u64::from(options.skip));
        let rate = FrameRate::of(player.machine().model());
        let session = player.session();
        let song = session.tune().map(|tune| &tune.songs[session.song()]);
        let replayed = player.replay_frames_left().map(|frames| frames as u64);
        let given =
            (options.frames.map(u64::from)).or(options.seconds.map(|it| rate.frames_in(it)));
        let rest = |frames: u64, what: &str| {
            frames.checked_sub(skip).ok_or_else(|| {
                let cause = format!(
                    "--skip {skip} is past the end of the {what}, which lasts {}",
                    time(frames, rate)
                );
                Error::new(options.file.clone().unwrap_or_default(), cause)
            })
        };
        let replayed = replayed.map(|it| rest(it, "recording")).transpose()?;
        let mut length = Self {
            frames: given.or(replayed).unwrap_or(0),
            fade_seconds: options.fade.unwrap_or(0.0),
            loop_frame: None,
        };
        if options.detects_end() {
            let limit = given.or(replayed);
            length.frames = limit.unwrap_or(rate.frames_in(DEFAULT_LIMIT_SECONDS));
            length.detect_end(options, runner, limit.is_some(), rate)?;
        } else if let (None, Some(song)) = (given, song) {
            length.frames = rest(song_frames(song, rate), "song")?;
            length.fade_seconds = (options.fade).unwrap_or(rate.seconds(song.fade_frames.into()));
        }
        if length.frames == 0 && options.outputs.iter().any(Target::is_whole_run) {
            return Err(Failure::Usage("that leaves no frames to record".into()));
        }
        Ok(length)
    }

    fn detect_end(
        &mut self,
        options: &Options,
        runner: &Runner,
        is_limit_given: bool,
        rate: FrameRate,
    ) -> Result<(), Failure> {
        let limit = self.frames;
        let mut unmet = "no loop was found";
        if let Some(loops) = options.loops
            && let Some(found) = loops::find(runner.look_ahead()?, limit, is_limit_given)?
        {
            let [intro, round] = [found.intro, found.length].map(|it| it.round() as u64);
            let [intro_time, round_time] = [intro, round].map(|it| time(it, rate));
            report::note(format!(
                "the introduction lasts {intro_time} and the loop {round_time}"
            ));
            let frames = (found.intro + f64::from(loops) * found.length).round() as u64;
            if frames <= limit {
                (self.frames, self.loop_frame) = (frames, Some(intro));
                return Ok(());
            }
            unmet = "the loops do not fit";
        } else if options.until_silence || !is_limit_given {
            if let Some(frames) = silence::find(runner.look_ahead()?, limit)? {
                let no_loop = options.loops.map_or("", |_| "no loop was found; ");
                report::note(format!(
                    "{no_loop}the sound stops after {}",
                    time(frames, rate)
                ));
                self.frames = frames;
                return Ok(());
            }
            unmet = match options.loops {
                Some(_) => "no loop was found, and no end to the sound",
                None => "no end to the sound was found",
            };
        }
        let limit = time(limit, rate);
        report::warning(format!(
            "{unmet}, so the recording ends at its limit of {limit}"
        ));
        Ok(())
    }
}

fn song_frames(song: &Song, rate: FrameRate) -> u64 {
    song.frames.map(u64::from).unwrap_or_else(|| {
        report::note(format!(
            "the file gives no length for \"{}\", so it gets {UNKNOWN_SONG_SECONDS} s; \
             --loops or --until-silence can find one",
            song.title
        ));
        rate.frames_in(UNKNOWN_SONG_SECONDS)
    })
}

fn time(frames: u64, rate: FrameRate) -> String {
    format!("{:.2} s ({frames} frames)", rate.seconds(frames))
}
