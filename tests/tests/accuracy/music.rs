use zedex_core::{Key, Model, Voice};
use zedex_tests::{Running, corpus};
use zedex_tools::Setup;

/// Each tone that channel C holds for a frame is heard at the AY's clock over 16 × its period.
#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn gokumal_plays_its_ay_music_in_tune() {
    let mut game = Running::new(corpus("software/gokumal.tap"), &Setup::default());
    assert_eq!(game.player.machine().model(), Model::Spectrum128);
    game.run(400)
        .press(Key::Space)
        .run(400)
        .press(Key::Space)
        .run(200)
        .press(Key::Digit1);
    let mut sound = game.player.machine().sound();
    (sound.solo, sound.rate_hz) = (Some(Voice::AyC), 192_000);
    game.player.machine_mut().set_sound(sound);

    let (mut notes, mut held) = (0, [0; 16]);
    for _ in 0..3000 {
        game.tv.samples.clear();
        let registers = game.run(1).player.machine().snapshot().ay.unwrap().values;
        let before = std::mem::replace(&mut held, registers);
        let is_pure = |values: [u8; 16]| values[7] & 0x24 == 0x20 && (8..16).contains(&values[10]);
        let period = u16::from_le_bytes([registers[4], registers[5]]);
        if !is_pure(before)
            || !is_pure(registers)
            || before[4..6] != registers[4..6]
            || !(20..400).contains(&period)
        {
            continue;
        }
        // Where the wave rises steeply; a change of volume is a much smaller step.
        let wave: Vec<_> = game
            .tv
            .samples
            .iter()
            .map(|&[left, _]| i32::from(left))
            .collect();
        let rise = |at: usize| wave[at] - wave[at - 3];
        let steepest = (3..wave.len()).map(rise).max().unwrap();
        let rises: Vec<_> = (64..wave.len())
            .filter(|&at| rise(at) > steepest / 2 && rise(at - 1) <= steepest / 2)
            .collect();
        if before[10] == registers[10] && rises.len() > 3 {
            let heard_hz =
                192_000.0 * (rises.len() - 1) as f64 / (rises[rises.len() - 1] - rises[0]) as f64;
            let expected_hz = 1_773_400.0 / 16.0 / f64::from(period);
            assert!(
                (heard_hz / expected_hz - 1.0).abs() < 0.002,
                "{heard_hz} Hz for {expected_hz} Hz"
            );
            notes += 1;
        }
    }
    assert!(notes > 50, "only {notes} frames held a note");
}
