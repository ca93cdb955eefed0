//! A folder to record into, programs to record, and readers for what comes out.

use rustfft::{FftPlanner, num_complex::Complex};
use zedex_core::{
    InterruptMode, Model,
    snapshot::{Format, Snapshot},
};
use zedex_tests::Desk;

pub const FRAME_SECONDS: f64 = 69_888.0 / 3_500_000.0;

pub fn studio() -> Desk {
    Desk::of("zedex-headless capture")
}

/// A studio in which `a.szx` runs `code` at 0x8000, with interrupts off. In IM 2 they only return.
pub fn studio_with(model: Model, code: &[u8]) -> Desk {
    let mut bank = [0; 0x4000];
    bank[..code.len()].copy_from_slice(code);
    // The vector at 0xBEFF points to EI : RET.
    bank[0x3EFF..][..4].copy_from_slice(&[0x01, 0xBF, 0xFB, 0xC9]);
    let mut snapshot = Snapshot::new(model);
    snapshot.set_bank(2, &bank);
    snapshot.border = 0;
    snapshot.frame_t_state = 100;
    let registers = &mut snapshot.registers;
    (registers.pc, registers.sp) = (0x8000, 0xBE00);
    (registers.i, registers.im) = (0xBE, InterruptMode::Two);
    let mut file = Vec::new();
    snapshot
        .write(Format::Szx, &mut |bytes| file.extend(bytes))
        .unwrap();
    let desk = studio();
    desk.write("a.szx", file);
    desk
}

/// The left and right channels of a WAV.
pub fn channels(desk: &Desk, name: &str) -> [Vec<i16>; 2] {
    let mut wav = hound::WavReader::open(desk.path(name)).unwrap();
    assert_eq!((wav.spec().channels, wav.spec().bits_per_sample), (2, 16));
    let samples = Vec::from_iter(wav.samples::<i16>().map(Result::unwrap));
    [0, 1].map(|side| samples.iter().skip(side).step_by(2).copied().collect())
}

pub fn peak(samples: &[i16]) -> u16 {
    samples
        .iter()
        .map(|sample| sample.unsigned_abs())
        .max()
        .unwrap()
}

/// What ffprobe says of the first stream of a kind, `v` or `a`: a line for each value.
pub fn probe(desk: &Desk, name: &str, kind: char, entries: &str) -> String {
    let options = format!("-v error -count_packets -select_streams {kind}:0 -of default=nw=1:nk=1");
    let said = desk.ask(&format!(
        "ffprobe {options} -show_entries {entries} 'file:{name}'"
    ));
    String::from_utf8(said).unwrap().trim_end().to_owned()
}

/// Every frame of a picture, a pattern or a video, as red, green and blue bytes.
pub fn decoded(desk: &Desk, name: &str) -> Vec<u8> {
    desk.ask(&format!(
        "ffmpeg -v error -i {name} -fps_mode passthrough -pix_fmt rgb24 -f rawvideo -"
    ))
}

/// Code that writes values to the AY's registers.
pub fn ay(writes: &[(u8, u8)]) -> Vec<u8> {
    let write = |&(register, value): &(u8, u8)| {
        [
            0x01, 0xFD, 0xFF, 0x3E, register, 0xED, 0x79, 0x06, 0xBF, 0x3E, value, 0xED, 0x79,
        ]
    };
    writes.iter().flat_map(write).collect()
}

/// The amplitude at each frequency. From exactly one second, the index is in hertz.
pub fn spectrum(samples: &[i16]) -> Vec<f64> {
    let mut bins = Vec::from_iter(
        samples
            .iter()
            .map(|&sample| Complex::from(f64::from(sample))),
    );
    FftPlanner::new()
        .plan_fft_forward(bins.len())
        .process(&mut bins);
    bins[..samples.len() / 2]
        .iter()
        .map(|bin| bin.norm())
        .collect()
}

/// The loudest frequency in one second.
pub fn pitch(second: &[i16]) -> usize {
    let amplitudes = spectrum(second).into_iter().enumerate();
    amplitudes.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0
}

/// What ffmpeg makes of an input, in mono.
pub fn played_by_ffmpeg(desk: &Desk, input: &str, rate_hz: u32) -> Vec<i16> {
    let bytes = desk.ask(&format!(
        "ffmpeg -v error {input} -ac 1 -ar {rate_hz} -f s16le -"
    ));
    bytes
        .as_chunks()
        .0
        .iter()
        .copied()
        .map(i16::from_le_bytes)
        .collect()
}
