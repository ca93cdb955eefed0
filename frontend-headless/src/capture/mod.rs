//! `capture`: from a file to finished video, sound, pictures and text in one run.

mod expect;
mod fade;
mod files;
mod keys;
mod options;
mod pipeline;
mod take;
mod target;

pub use options::Options;

use crate::{Failure, controls, interrupt, writers::FrameRate};
use expect::Expected;
use fade::Fade;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use keys::Schedule;
use pipeline::Pipeline;
use std::io::{self, ErrorKind, IsTerminal};
use take::Take;
use target::{STEMS, Target};
use zedex_core::kind::Kind;
use zedex_tools::{Error, Player, input, report};

/// Why the recording ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    TimeUp,
    TextFound,
    Interrupted { frames: u64 },
}

/// Checks all that it can, then runs the machine and writes the outputs.
pub fn run(options: &Options) -> Result<(), Failure> {
    capture(options).map_err(|failure| match failure {
        // A reader that has had enough is no failure, unless files were lost by it.
        Failure::File(error)
            if error.io_kind() == Some(ErrorKind::BrokenPipe) && has_more_to_do(options) =>
        {
            Failure::Unmet(error.to_string())
        }
        failure => failure,
    })
}

fn has_more_to_do(options: &Options) -> bool {
    let prints = usize::from(options.text || options.transcript);
    let checks = options.until_text.is_some() || options.expect_screen.is_some();
    checks || options.outputs.len() + prints > 1
}

fn capture(options: &Options) -> Result<(), Failure> {
    target::check(options)?;
    let setup = options.setup();
    let open = |path| input::open_for(path, setup.model, None);
    let input = options.file.as_ref().map(open).transpose()?;
    let is_recording = input.as_ref().is_some_and(|i| i.kind == Kind::Recording);
    if options.frames.is_none() && options.seconds.is_none() && !is_recording {
        let message = "say how long to run, with --frames N or --seconds S";
        return Err(Failure::Usage(message.into()));
    }
    let schedule = Schedule::new(options)?;
    let read_expected = |path| Expected::read(path, options.border.area());
    let expected = options
        .expect_screen
        .as_deref()
        .map(read_expected)
        .transpose()?;
    input.iter().for_each(input::Input::report);
    if is_recording && !schedule.is_empty() {
        report::warning("keys have no effect until the recording has ended");
    }
    let mut player = Player::start(input.as_ref(), &setup)?;
    if let Some(input) = input.filter(|_| options.play) {
        let route = player.session_mut().skip_to_play();
        route.map_err(|cause| input.error(controls::advice(cause)))?;
    }

    let model = player.machine().model();
    let frame_rate = FrameRate::of(model);
    let frames = length(options, &player)?;
    let samples = frame_rate.ticks(frames, options.rate_hz);
    let stems = match (options.stems, player.machine().has_ay()) {
        (false, _) => &[],
        (true, false) => &STEMS[..1],
        (true, true) => &STEMS[..],
    };
    let (voices, stem_names): (Vec<_>, Vec<_>) = stems.iter().copied().unzip();
    interrupt::catch();
    let mut pipeline = files::open(options, frame_rate, samples, &stem_names)?;
    let mut take = Take::new(options, player, schedule, voices.into_iter());
    let fade_samples = options.fade.unwrap_or(0.0) * f64::from(options.rate_hz);
    let fade = Fade::new(fade_samples as u64, samples);

    let ending = record(options, frames, &mut take, fade, &mut pipeline);
    take.end_transcript()?;
    let ending = ending?;
    if ending == (Ending::Interrupted { frames: 0 }) {
        return Err(Failure::Unmet("interrupted before the first frame".into()));
    }
    pipeline.finish()?;
    let picture = take.last_picture()?;
    files::write_last(options, take.player(), &picture)?;
    if options.text {
        take::print(&take.screen_text().to_string())?;
    }
    if ending == Ending::TimeUp {
        take.schedule.report_unused();
    }
    match (
        ending,
        &options.until_text,
        expected.zip(options.diff_path()),
    ) {
        (Ending::Interrupted { frames }, ..) => Err(Failure::Unmet(format!(
            "interrupted; the outputs hold the first {frames} frames"
        ))),
        (Ending::TimeUp, Some(text), _) => Err(Failure::Unmet(format!(
            "\"{text}\" did not appear in {frames} frames"
        ))),
        (.., Some((expected, diff_path))) => Ok(expected.compare(&picture, &diff_path)?),
        _ => Ok(()),
    }
}

/// The frames to record.
fn length(options: &Options, player: &Player) -> Result<u64, Failure> {
    let frame_rate = FrameRate::of(player.machine().model());
    let replayed = player.replay_frames_left().unwrap_or(0) as u64;
    let frames = (options.frames.map(u64::from))
        .or(options.seconds.map(|seconds| frame_rate.frames_in(seconds)))
        .unwrap_or(replayed.saturating_sub(options.skip.into()));
    if frames == 0 && options.outputs.iter().any(Target::is_whole_run) {
        return Err(Failure::Usage("that leaves no frames to record".into()));
    }
    Ok(frames)
}

fn record(
    options: &Options,
    frames: u64,
    take: &mut Take,
    mut fade: Fade,
    pipeline: &mut Pipeline,
) -> Result<Ending, Error> {
    let skip = u64::from(options.skip);
    let progress = progress_bar(options, skip + frames);
    let has_pictures = options.outputs.iter().any(Target::has_pictures);
    let has_writers = options.outputs.iter().any(Target::is_whole_run);
    for frame in 0..skip + frames {
        if !take.load() {
            let frames = frame.saturating_sub(skip);
            return Ok(Ending::Interrupted { frames });
        }
        take.run_frame()?;
        progress.inc(1);
        let Some(recorded) = frame.checked_sub(skip) else {
            continue;
        };
        if has_writers {
            let mut shot = take.shot(has_pictures && recorded.is_multiple_of(options.every.into()));
            fade.apply(&mut shot.tracks);
            pipeline.send(shot)?;
        }
        if take.has_awaited_text() {
            return Ok(Ending::TextFound);
        }
    }
    Ok(if take.has_awaited_text() {
        Ending::TextFound
    } else {
        Ending::TimeUp
    })
}

/// It shows only on a terminal, and not on one that a transcript is being printed to.
fn progress_bar(options: &Options, frames: u64) -> ProgressBar {
    if options.transcript && io::stdout().is_terminal() {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left");
    ProgressBar::new(frames)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear)
}
