//! For someone who is writing the program: `--watch` and `--debug`.

use zedex_core::Keys;
use zedex_debug_adapter::Adapter;
use zedex_tools::{Error, Setup};

use super::App;
use crate::{game::Game, watch::Watch};

/// The file of `--watch`.
pub struct Watched {
    pub watch: Watch,
    /// The flags that were given for it.
    pub setup: Setup,
    /// What was wrong with it from the start. Any other damage is a sign that it is half written.
    pub warnings: Vec<String>,
}

impl App {
    /// Call once a frame.
    pub(super) fn follow_rebuilds(&mut self) {
        let Some(Watched {
            watch,
            setup,
            warnings,
        }) = &mut self.watched
        else {
            return;
        };
        if !watch.has_been_rebuilt() {
            return;
        }
        let (path, setup, folders) = (watch.path.clone(), setup.clone(), self.folders.clone());
        let (mut game, usual) = (self.game.clone(), self.settings.value.options());
        let warnings = warnings.clone();
        let start = move || {
            let waiting =
                |why: String| Error::new(&path, format!("waiting for a whole file: {why}"));
            let input = setup.read(&path).map_err(|fault| waiting(fault.cause()))?;
            if let Some(damage) = input.warnings.iter().find(|it| !warnings.contains(it)) {
                return Err(waiting(
                    damage
                        .trim_start_matches(&format!("{}: ", input.name))
                        .into(),
                ));
            }
            // Every build is the same game, with the same profile and slots.
            match game.identity.path() == std::path::absolute(&input.path).ok().as_deref() {
                true => Ok((game.start(Some(&input), &setup, &usual)?, game)),
                false => Game::open(Some(&input), &setup, &usual, &folders)
                    .map(|(game, session)| (session, game)),
            }
        };
        self.open_in_background(start, |app, (session, game)| {
            if app.game.identity == game.identity || app.may_leave_game() {
                app.game = game;
                app.notice.tell("Rebuilt");
                app.begin_game(session, false);
            }
            Ok(())
        });
    }

    /// Call once a frame.
    pub(super) fn serve_editor(&mut self) {
        if let Some(adapter) = &mut self.adapter {
            adapter.serve(&mut self.console);
            self.has_quit |= adapter.has_ended();
        }
        // Screen memory is shown as it is now, so that each step shows what it has done.
        if self.is_stopped_by_editor() && self.menu.is_none() {
            let (session, host) = self.console.session_and_host();
            session.machine().draw_screen(host);
            session.machine_mut().redraw();
        }
    }

    /// Whether an editor has stopped the program, or has yet to start one.
    pub(super) fn is_stopped_by_editor(&self) -> bool {
        self.adapter.as_ref().is_some_and(|it| !it.is_moving())
    }

    /// Runs a frame, or as much of it as an editor allows.
    pub(super) fn run_with(&mut self, keys: Keys) {
        let Some(adapter) = &mut self.adapter else {
            self.console.run_with(keys);
            return;
        };
        if self.console.machine().is_between_frames() && !adapter.is_searching() {
            self.console.session_mut().hold_keys(keys);
        }
        adapter.advance(&mut self.console);
    }

    /// Does a slice of any search of the past. Returns whether there was one.
    pub(super) fn advance_editors_search(&mut self) -> bool {
        let searching = self.adapter.as_mut().filter(|it| it.is_searching());
        searching.map(|it| it.advance(&mut self.console)).is_some()
    }

    /// Call when the session has been changed by anything but its keys.
    pub(super) fn note_change(&mut self) {
        self.adapter.iter_mut().for_each(Adapter::note_change);
    }
}
