//! `capture`: from a file to finished video, sound, pictures and text in one run.

mod ay_log;
mod conflicts;
mod expect;
mod fade;
mod files;
mod keys;
mod length;
mod loops;
mod options;
mod pipeline;
mod runner;
mod silence;
mod songs;
mod target;

pub use options::Options;

use crate::{Failure, controls, interrupt, writers::FrameRate};
use ay_log::AyLog;
use expect::Expected;
use fade::Fade;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use keys::Schedule;
use length::Length;
use pipeline::Pipeline;
use runner::Runner;
use silence::SoundDetector;
use songs::Songs;
use std::io::{self, ErrorKind, IsTerminal};
use target::Target;
use zedex_core::kind::Kind;
use zedex_tools::{Error, Player, input::Input, output, report};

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
    conflicts::check(options)?;
    let open = |path| options.setup().read(path);
    let input = options.file.as_ref().map(open).transpose()?;
    let kind = input.as_ref().map(|input| input.kind);
    let has_length = options.frames.is_some() || options.seconds.is_some() || options.detects_end();
    if !has_length && !matches!(kind, Some(Kind::Recording | Kind::Tune)) {
        let message =
            "say how long to run, with --frames N, --seconds S, --loops N or --until-silence";
        return Err(Failure::Usage(message.into()));
    }
    let recordings = songs::each(options, input.as_ref())?;
    recordings.iter().try_for_each(conflicts::check)?;
    let schedule = Schedule::new(options)?;
    let read_expected = |path| Expected::read(path, options.border.area());
    let expected = options
        .expect_screen
        .as_deref()
        .map(read_expected)
        .transpose()?;
    input.iter().for_each(Input::report);
    if kind == Some(Kind::Recording) && !schedule.is_empty() {
        report::warning("keys have no effect until the recording has ended");
    }
    recordings.iter().try_for_each(|options| {
        make_recording(options, input.as_ref(), schedule.clone(), expected.as_ref())
    })
}

/// A player at frame 0.
fn start(options: &Options, input: Option<&Input>) -> Result<Player, Error> {
    let mut player = Player::start(input, &options.setup())?;
    if let Some(Songs::One(number)) = options.song {
        player.session_mut().play_song(number - 1);
    } else if let Some(input) = input.filter(|_| options.play) {
        let route = player.session_mut().skip_to_play();
        route.map_err(|cause| input.error(controls::advice(cause)))?;
    }
    Ok(player)
}

fn make_recording(
    options: &Options,
    input: Option<&Input>,
    schedule: Schedule,
    expected: Option<&Expected>,
) -> Result<(), Failure> {
    let player = start(options, input)?;
    let frame_rate = FrameRate::of(player.machine().model());
    let mut runner = Runner::new(options, player, schedule);
    let length = Length::of(options, &runner)?;
    let frames = length.frames;
    if frames == 0 && options.skip == 0 && input.is_some_and(|it| it.kind == Kind::Tape) {
        runner.load_last_block()?;
    }
    let voices = match options.stems {
        true => runner.voices_within(frames)?,
        false => Vec::new(),
    };
    runner.add_stems(&voices);
    let stem_names = Vec::from_iter(voices.iter().map(|voice| voice.name()));
    interrupt::catch();
    let mut pipeline = files::open(options, runner.player(), &length, &stem_names)?;
    let fade_samples = length.fade_seconds * f64::from(options.rate_hz);
    let fade = Fade::new(
        fade_samples as u64,
        frame_rate.ticks(frames, options.rate_hz),
    );

    let mut sound_check = SoundCheck::default();
    let ending = record(
        options,
        frames,
        &mut runner,
        fade,
        &mut pipeline,
        &mut sound_check,
    );
    runner.end_transcript()?;
    let ending = ending?;
    if ending == (Ending::Interrupted { frames: 0 }) {
        return Err(Failure::Unmet("interrupted before the first frame".into()));
    }
    pipeline.finish()?;
    let picture = runner.last_picture()?;
    files::write_last(options, runner.player(), &picture)?;
    if options.text {
        output::print(|out| write!(out, "{}", runner.screen_text()))?;
    }
    if ending == Ending::TimeUp {
        runner
            .schedule
            .report_unused(u64::from(options.skip) + frames);
        sound_check.report_silence(options, runner.player());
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

/// What has gone into the outputs.
#[derive(Default)]
struct SoundCheck {
    detector: SoundDetector,
    ay_log: AyLog,
}

impl SoundCheck {
    fn report_silence(&self, options: &Options, player: &Player) {
        let cause = || self.detector.cause_of_silence(options, player);
        if options.any_output(Target::has_sound) && self.detector.was_silent() {
            report::warning(format!("the sound is silent throughout: {}", cause()));
        } else {
            self.ay_log.report(options, player.machine());
        }
    }
}

fn record(
    options: &Options,
    frames: u64,
    runner: &mut Runner,
    mut fade: Fade,
    pipeline: &mut Pipeline,
    sound_check: &mut SoundCheck,
) -> Result<Ending, Error> {
    let skip = u64::from(options.skip);
    let progress = progress_bar(options, skip + frames);
    let has_pictures = options.any_output(Target::has_pictures);
    let has_writers = options.any_output(Target::is_whole_run);
    for frame in 0..skip + frames {
        if !runner.load() {
            let frames = frame.saturating_sub(skip);
            return Ok(Ending::Interrupted { frames });
        }
        runner.prepare_outputs();
        runner.run_frame()?;
        progress.inc(1);
        let Some(recorded) = frame.checked_sub(skip) else {
            continue;
        };
        if has_writers {
            let mut output =
                runner.output(has_pictures && recorded.is_multiple_of(options.every.into()));
            if !sound_check.detector.has_heard_sound() {
                (sound_check.detector).hear(&output.tracks[0], runner.player().machine());
            }
            sound_check.ay_log.hear(&output.ay_writes);
            fade.apply(&mut output.tracks);
            pipeline.send(output)?;
        }
        if runner.has_awaited_text() {
            return Ok(Ending::TextFound);
        }
    }
    Ok(if runner.has_awaited_text() {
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
