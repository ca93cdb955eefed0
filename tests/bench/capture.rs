//! Thirty seconds of a game as each kind of file, beside the encoder alone on the same frames;
//! `.ay` songs beside ffmpeg; and the television picture.

use crate::measure::{median_seconds, peak_mb, software};
use std::fs;
use zedex_core::{
    picture::{Area, PALETTE},
    tv::Television,
};
use zedex_tests::{Desk, Running, corpus};
use zedex_tools::{
    Setup,
    png::{self, Effort},
};

const RUNS: usize = 3;
const FRAMES: usize = 1502;

pub fn report() {
    let desk = Desk::of("zedex-headless capture");
    let game = match software("buzzsaw-plus.tap") {
        Some(path) => path.display().to_string(),
        None => "builtin:demo".into(),
    };
    desk.ok(&format!("'{game}' --frames 500 -o game.state"));
    let record = |output: &str| {
        let arguments = format!("game.state --frames {FRAMES} -o {output}");
        median_seconds(RUNS, || drop(desk.ok(&arguments)))
    };

    println!("| 30 s of a game as | Seconds | The encoder alone |\n|---|--:|--:|");
    let (pictures, sound) = frames_of(&desk);
    println!(
        "| WAV | {:.3} | {:.3} |",
        record("a.wav"),
        wav_alone(&desk, &sound)
    );
    println!(
        "| PNG frames | {:.3} | {:.3} |",
        record("frames/%05d.png"),
        png_alone(&desk, &pictures)
    );
    println!(
        "| MP4 at scale 2 | {:.3} | {:.3} |",
        record("a.mp4"),
        mp4_alone(&desk)
    );
    for name in ["FLAC", "GIF", "MKV", "WebM"] {
        println!("| {name} | {:.3} | |", record(&format!("a.{name}")));
    }

    television(&pictures);
    if cfg!(corpus) {
        songs(&desk);
    }

    println!("\n| WAV and GIF of | Peak memory, MB |\n|---|--:|");
    for (name, seconds) in [("A minute", 60), ("An hour", 3600)] {
        let arguments = format!("capture game.state --seconds {seconds} -o a.wav -o a.gif");
        println!(
            "| {name} | {:.1} |",
            peak_mb(&desk, "zedex-headless", &arguments)
        );
    }
}

fn television(game: &[Vec<u8>]) {
    let Area { width, height, .. } = Area::NORMAL;
    let inverse = Vec::from_iter(game[0].iter().map(|index| index ^ 7));
    let flicker = [game[0].clone(), inverse];
    println!("\n| The television picture at 1440×1080 | Frames a second |\n|---|--:|");
    for (name, pictures) in [("The game", game), ("Every pixel changing", &flicker)] {
        let mut tv = Television::new((width, height), (1440, 1080));
        let seconds = median_seconds(RUNS, || {
            for pixels in pictures.iter().cycle().take(FRAMES) {
                tv.draw(pixels, PALETTE);
            }
        });
        println!("| {name} | {:.0} |", FRAMES as f64 / seconds);
    }
}

/// Both write the song's own length at 44.1 kHz, which is libgme's rate.
fn songs(desk: &Desk) {
    println!(
        "\n| An `.ay` song to WAV | Seconds | ffmpeg with libgme | Its time over ours |\n|---|--:|--:|--:|"
    );
    for name in ["song-in-lines-5", "nonamedzak01", "1bit-mod", "shpyon"] {
        let path = corpus(&format!("ay/{name}.ay"));
        let arguments = format!("'{}' --rate 44100 -o song.wav", path.display());
        let ours = median_seconds(RUNS, || drop(desk.ok(&arguments)));
        let samples = hound::WavReader::open(desk.path("song.wav"))
            .unwrap()
            .duration();
        let length = f64::from(samples) / 44_100.0;
        let peer = format!(
            "ffmpeg -y -f libgme -i '{}' -t {length} peer.wav",
            path.display()
        );
        let theirs = median_seconds(RUNS, || drop(desk.ask(&peer)));
        println!(
            "| {name}, {length:.0} s | {ours:.3} | {theirs:.3} | {:.2} |",
            theirs / ours
        );
    }
}

fn frames_of(desk: &Desk) -> (Vec<Vec<u8>>, Vec<[i16; 2]>) {
    let mut game = Running::new(desk.path("game.state"), &Setup::default());
    let pictures = Vec::from_iter((0..FRAMES).map(|_| game.run(1).tv.crop(Area::NORMAL)));
    (pictures, game.tv.samples)
}

fn wav_alone(desk: &Desk, sound: &[[i16; 2]]) -> f64 {
    let spec = hound::WavReader::open(desk.path("a.wav")).unwrap().spec();
    median_seconds(RUNS, || {
        let mut wav = hound::WavWriter::create(desk.path("alone.wav"), spec).unwrap();
        let mut block = wav.get_i16_writer(2 * sound.len() as u32);
        sound
            .as_flattened()
            .iter()
            .for_each(|&sample| block.write_sample(sample));
        block.flush().unwrap();
        wav.finalize().unwrap();
    })
}

fn png_alone(desk: &Desk, pictures: &[Vec<u8>]) -> f64 {
    fs::create_dir(desk.path("alone")).unwrap();
    let Area { width, height, .. } = Area::NORMAL;
    median_seconds(RUNS, || {
        for (number, pixels) in pictures.iter().enumerate() {
            let file = png::encode(width, height, pixels, PALETTE, 1, Effort::Fast).unwrap();
            desk.write(&format!("alone/{number}.png"), file);
        }
    })
}

fn mp4_alone(desk: &Desk) -> f64 {
    desk.ok(&format!("game.state --frames {FRAMES} -o source.mkv"));
    desk.ask("ffmpeg -i source.mkv -pix_fmt yuv420p raw.y4m");
    let encode = "ffmpeg -y -i raw.y4m -i a.wav -c:v libx264 -preset veryfast -crf 18 \
                  -c:a aac -aac_coder fast -b:a 192k alone.mp4";
    median_seconds(RUNS, || drop(desk.ask(encode)))
}
