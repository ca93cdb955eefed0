//! The memory that ten minutes of rewind take.

use crate::measure::software;
use std::path::PathBuf;
use zedex_core::{Key, Keys, Model, session::History};
use zedex_tests::Running;

const FRAMES: usize = 10 * 60 * 50;

pub fn report() {
    println!("| Played on a 128K | Minutes kept | MB |\n|---|--:|--:|");
    let ours = ["builtin:aliens", "builtin:valves"].map(|name| Some(PathBuf::from(name)));
    for path in ours.into_iter().chain([software("gokumal.tap")]).flatten() {
        let mut session = Running::on(Model::Spectrum128, &path)
            .player
            .session()
            .clone();
        let mut history = History::default();
        for frame in 0..FRAMES {
            // A game that is over is started again, so that memory goes on changing.
            if frame % 3000 == 0 {
                session.skip_to_play().ok();
            }
            let held = [
                Key::Right | Key::Up,
                Key::Fire.into(),
                Key::Left.into(),
                Keys::NONE,
            ];
            session
                .machine_mut()
                .set_keys(held[frame / 17 % held.len()]);
            history.before_frame(&session);
            session.run_frame(&mut ()).unwrap();
        }
        let (name, minutes) = (
            path.file_name().unwrap().display(),
            history.moments() as f64 / 300.0,
        );
        println!(
            "| `{name}` | {minutes:.1} | {:.1} |",
            history.size() as f64 / 1e6
        );
    }
}
