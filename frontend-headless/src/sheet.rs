//! `sheet`: a contact sheet, with a captioned picture of each file.

use crate::{
    Camera, Failure, Picture,
    grid::{self, Cell, Style},
};
use indicatif::{ProgressBar, ProgressFinish};
use std::{
    fs,
    num::NonZero,
    path::{Path, PathBuf},
    sync::Mutex,
    thread,
};
use zedex_core::{library, picture::Area};
use zedex_tools::{
    Error, Setup,
    cli::{self, Border, MachineFlags},
    file_name,
    output::{self, Existing, Output},
    png::Effort,
    report,
};

const MAX_FILES: usize = 1000;
const GAP: usize = 8;
const CAPTION_LINES: usize = 3;

/// What to show, and where.
#[derive(Clone, Debug, clap::Args)]
#[command(mut_args(cli::refuse_saving))]
pub struct Options {
    /// Spectrum files, or folders to look through for them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// The PNG to write, replacing any such file
    #[arg(short, long, value_name = "PICTURE.png", value_parser = cli::ending_in("png"))]
    output: PathBuf,

    /// Show each after N frames [default: the fullest picture of its first five seconds]
    #[arg(long, value_name = "N", value_parser = cli::within(1..=u32::MAX))]
    frames: Option<u32>,

    /// Pictures in a row [default: as many as make it about square]
    #[arg(long, value_name = "N", value_parser = cli::within(1..=MAX_FILES))]
    columns: Option<usize>,

    /// How much of the border to show
    #[arg(long, default_value = "normal", value_name = "none|normal|full")]
    border: Border,

    #[command(flatten)]
    machine: MachineFlags,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    Output::create(&options.output, Existing::Replace)?;
    let mut files = Vec::new();
    options.files.iter().for_each(|it| gather(it, &mut files));
    if files.len() > MAX_FILES {
        let message = format!("a sheet holds at most {MAX_FILES} files, and these are more");
        return Err(Failure::Unmet(message));
    }
    let pictures = in_parallel(&files, |path| photograph(path, options));
    let (area, mut has_picture) = (options.border.area(), false);
    let cell = |(path, picture): (&PathBuf, Result<Picture, Error>)| {
        let name = report::harmless(path.file_name().unwrap_or_default().display());
        let mut caption = wrapped(&name, area);
        has_picture |= picture.is_ok();
        let picture = picture.unwrap_or_else(|error| {
            report::warning(error);
            caption += "\n(cannot be opened)";
            crossed_out(area)
        });
        Cell { picture, caption }
    };
    let cells = Vec::from_iter(files.iter().zip(pictures).map(cell));
    if !has_picture {
        return Err(Failure::Unmet("there is no Spectrum file to show".into()));
    }
    let style = Style {
        columns: options.columns.unwrap_or((cells.len() - 1).isqrt() + 1),
        gap: GAP,
        scale: 1,
    };
    let sheet = grid::draw(&cells, &style).map_err(|cause| Error::new(&options.output, cause))?;
    let png = sheet.to_png(1, Effort::Small);
    let png = png.map_err(|cause| Error::new(&options.output, cause))?;
    Ok(output::write(&options.output, &png, Existing::Replace)?)
}

/// A file is taken whatever it is called. Within a folder, links to others are not followed.
fn gather(path: &Path, files: &mut Vec<PathBuf>) {
    if !path.is_dir() {
        return files.push(path.into());
    }
    let mut entries = match fs::read_dir(path) {
        Ok(entries) => Vec::from_iter(entries.flatten().map(|entry| entry.path())),
        Err(cause) => return report::warning(Error::new(path, cause)),
    };
    entries.sort_by_cached_key(|path| (path.as_os_str().to_ascii_lowercase(), path.clone()));
    for entry in entries {
        let is_hidden =
            (entry.file_name()).is_some_and(|it| it.as_encoded_bytes().starts_with(b"."));
        let is_wanted = match entry.is_dir() {
            true => !entry.is_symlink(),
            false => file_name::is_playable(&entry),
        };
        if is_wanted && !is_hidden && files.len() <= MAX_FILES {
            gather(&entry, files);
        }
    }
}

fn in_parallel<T: Send>(files: &[PathBuf], work: impl Fn(&Path) -> T + Sync) -> Vec<T> {
    let progress = ProgressBar::new(files.len() as u64).with_finish(ProgressFinish::AndClear);
    let mut results = Vec::from_iter(files.iter().map(|_| None));
    let jobs = Mutex::new(files.iter().zip(&mut results));
    let next_job = || jobs.lock().ok()?.next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, NonZero::get) {
            scope.spawn(|| {
                while let Some((path, result)) = next_job() {
                    *result = Some(work(path));
                    progress.inc(1);
                }
            });
        }
    });
    results.into_iter().flatten().collect()
}

fn photograph(path: &Path, options: &Options) -> Result<Picture, Error> {
    let setup = Setup::from(options.machine.clone());
    let input = setup.read(path)?;
    let mut session = setup.open(Some(&input), &input.own_profile())?;
    let mut camera = Camera::new(options.border.area());
    let mut run = |frames: u32| {
        for left in (0..frames).rev() {
            camera.take_only(left == 0, false);
            // A recording that has gone out of step still has a picture.
            session.run_frame(&mut camera).ok();
        }
        camera.picture()
    };
    Ok(match options.frames {
        Some(frames) => run(frames),
        None => library::fullest_picture(run, Picture::pixels),
    })
}

/// Lines that are no wider than the picture, broken at a space where there is one.
fn wrapped(name: &str, area: Area) -> String {
    let (letters, width) = (Vec::from_iter(name.chars()), area.width / 8);
    let (mut rest, mut lines) = (&letters[..], Vec::new());
    while !rest.is_empty() && lines.len() < CAPTION_LINES {
        let space = |line: &[char]| line.iter().rposition(|&it| it == ' ').map(|at| at + 1);
        let length = match rest.len() > width {
            true => space(&rest[..width]).unwrap_or(width),
            false => rest.len(),
        };
        lines.push(String::from_iter(&rest[..length]).trim().to_owned());
        rest = &rest[length..];
    }
    lines.join("\n")
}

/// A red cross on grey.
fn crossed_out(Area { width, height, .. }: Area) -> Picture {
    let colour = |at: usize| {
        let (x, y) = (at % width, at / width * width / height);
        if x.abs_diff(y).min((x + y).abs_diff(width)) < 3 {
            2
        } else {
            7
        }
    };
    Picture::of_spectrum(width, &Vec::from_iter((0..width * height).map(colour)))
}
