//! Runs the frames that are due, queues their sound, shows the last, and spends or sleeps the rest.

use std::{error::Error, sync::Mutex, time::Duration};

use crate::{
    app::App,
    event::Event,
    pacing::{FrameClock, RateControl, SoundCard},
    view::View,
};

/// A computer that cannot keep up still shows one frame in this many.
const MAX_FRAMES_UNSEEN: usize = 6;

/// Each picture is followed by a slice of any load or search, and by more while this much time is left.
const SLICE_TIME: Duration = Duration::from_millis(3);

/// The clock, display, sound card and player: real ones, or simulated.
pub trait System {
    fn now(&self) -> Duration;
    fn sleep(&mut self, time: Duration);
    /// What has happened since the last call.
    fn poll(&mut self) -> Vec<Event>;
    fn card(&mut self) -> Option<&mut impl SoundCard>;
    /// May wait for the display's next refresh.
    fn show(&mut self, view: &View) -> Result<(), Box<dyn Error>>;
}

/// The app is unlocked whenever the display is spoken to, since that may end the program.
pub fn run(app: &Mutex<App>, system: &mut impl System) -> Result<(), Box<dyn Error>> {
    let (mut clock, mut control) = (FrameClock::default(), RateControl::new());
    let app = || app.lock().expect("no other thread has it");
    loop {
        for _ in 0..MAX_FRAMES_UNSEEN {
            let Some(late) = clock.take_frame(system.now(), app().model()) else {
                break;
            };
            let events = system.poll();
            let mut app = app();
            let sound = app.tick(&events, control.rate_hz());
            if let Some(card) = system.card() {
                control.play(card, sound, late);
            }
            if app.has_quit() {
                return Ok(());
            }
        }
        let view = app().view();
        system.show(&view)?;
        while app().use_spare_time() && clock.wait(system.now()) > SLICE_TIME {}
        system.sleep(clock.wait(system.now()));
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::{
        app::Start,
        pacing::{CARD_BUFFER, RATE_HZ},
        storage::Folders,
    };

    /// A display that blocks until its refresh, a card with its own clock, and sleeps that overrun.
    #[derive(Default)]
    struct Simulation {
        now: Duration,
        length: Duration,
        refresh: Duration,
        card_hz: f64,
        frames: u64,
        buffers_taken: u32,
        queued: usize,
        most_queued: usize,
        underruns: u32,
    }

    impl Simulation {
        fn run(seconds: u64, display_hz: u32, card_error: f64) -> Self {
            let home = tempfile::tempdir().unwrap();
            // A machine that only shows a picture is the quickest to run.
            let file = home.path().join("picture.scr");
            fs::write(&file, [0; 6912]).unwrap();
            let start = Start {
                file: Some(file),
                ..Start::default()
            };
            let app = App::new(start, Folders::all_in(home.path())).unwrap();
            let mut simulation = Self {
                length: Duration::from_secs(seconds),
                refresh: Duration::from_secs(1) / display_hz,
                card_hz: f64::from(RATE_HZ) * (1.0 + card_error),
                ..Self::default()
            };
            run(&app.into(), &mut simulation).unwrap();
            simulation
        }

        fn pass(&mut self, time: Duration) {
            self.now += time;
            let buffer = usize::from(CARD_BUFFER);
            let due = (self.now.as_secs_f64() * self.card_hz) as usize / buffer;
            while (self.buffers_taken as usize) < due {
                self.buffers_taken += 1;
                self.underruns += u32::from(self.queued < buffer);
                self.queued = self.queued.saturating_sub(buffer);
            }
        }

        fn most_queued_ms(&self) -> f64 {
            1000.0 * self.most_queued as f64 / f64::from(RATE_HZ)
        }

        fn frame_hz(&self) -> f64 {
            self.frames as f64 / self.now.as_secs_f64()
        }

        #[track_caller]
        fn assert_smooth(&self) {
            let (queued_ms, frame_hz) = (self.most_queued_ms(), self.frame_hz());
            println!("{queued_ms:.1} ms queued at most, {frame_hz:.3} frames/s");
            assert_eq!(self.underruns, 0);
            assert!(queued_ms < 60.0);
            assert!((frame_hz / 50.08 - 1.0).abs() < 0.001);
        }
    }

    impl System for Simulation {
        fn now(&self) -> Duration {
            self.now
        }

        fn sleep(&mut self, time: Duration) {
            self.pass(time + Duration::from_micros(self.frames * 7919 % 1500));
        }

        fn poll(&mut self) -> Vec<Event> {
            self.frames += 1;
            self.pass(Duration::from_micros(500));
            let quit = (self.now >= self.length).then_some(Event::Quit);
            Vec::from_iter(quit)
        }

        fn card(&mut self) -> Option<&mut impl SoundCard> {
            Some(self)
        }

        fn show(&mut self, _view: &View) -> Result<(), Box<dyn Error>> {
            let refreshes = self.now.div_duration_f64(self.refresh) as u32 + 1;
            self.pass((self.refresh * refreshes).saturating_sub(self.now));
            Ok(())
        }
    }

    impl SoundCard for Simulation {
        fn queued(&self) -> usize {
            self.queued
        }

        fn queue(&mut self, samples: &[[i16; 2]]) {
            self.queued += samples.len();
            self.most_queued = self.most_queued.max(self.queued);
        }
    }

    #[test]
    fn ten_minutes_at_60_hz_pass_smoothly_with_a_fast_sound_card() {
        Simulation::run(600, 60, 0.003).assert_smooth();
    }

    #[test]
    fn ten_minutes_at_60_hz_pass_smoothly_with_a_slow_sound_card() {
        Simulation::run(600, 60, -0.003).assert_smooth();
    }

    #[test]
    fn other_displays_do_as_well() {
        for display_hz in [50, 75, 144] {
            Simulation::run(60, display_hz, 0.003).assert_smooth();
        }
    }

    #[test]
    fn a_card_that_takes_nothing_is_not_fed_for_ever() {
        let simulation = Simulation::run(60, 60, -1.0);
        assert!(simulation.most_queued_ms() < 120.0);
        assert!((simulation.frame_hz() - 50.08).abs() < 0.05);
    }
}
