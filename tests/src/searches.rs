//! Runs the searches for controls to their ends, and replays what they find.

use std::{iter, sync::Arc};
use zedex_core::{
    Host, Keys, Machine,
    controls::{ControlSearch, Findings, NoRoute, Route, RouteSearch},
    launch::{self, Preferences},
};

/// A machine and its tape.
#[derive(Clone)]
pub struct Loaded {
    /// Between frames.
    pub machine: Box<Machine>,
    /// It may be empty.
    pub tape: Arc<[u8]>,
}

struct Deck<'a>(&'a [u8]);

impl Host for Deck<'_> {
    fn tape(&self) -> &[u8] {
        self.0
    }
}

impl Loaded {
    /// Starts a file, at frame 0.
    pub fn new(file: &[u8]) -> Self {
        let opened = launch::open(file, "", &Preferences::default()).expect("the file starts");
        Self {
            machine: opened.machine,
            tape: opened.tape.into(),
        }
    }

    /// Runs frames as a host does.
    pub fn hold(&mut self, keys: impl Into<Keys>, frames: u32) -> &mut Self {
        self.machine.set_keys(keys);
        for _ in 0..frames {
            launch::skip_later_load(&mut self.machine, &self.tape);
            self.machine.run_frame(&mut Deck(&self.tape));
        }
        self
    }

    /// What steers here.
    pub fn controls(&self) -> Findings {
        let mut search = ControlSearch::new(&self.machine, self.tape.clone());
        iter::repeat_with(|| search.advance())
            .flatten()
            .next()
            .unwrap()
    }

    /// The way into play from here.
    pub fn route(&self) -> Result<Route, NoRoute> {
        let mut search = RouteSearch::new(&self.machine, self.tape.clone());
        iter::repeat_with(|| search.advance())
            .flatten()
            .next()
            .unwrap()
    }

    /// Makes the presses of a route.
    pub fn follow(&mut self, route: &Route) -> &mut Self {
        for frame in 0..route.frames {
            self.hold(route.keys_at(frame), 1);
        }
        self
    }
}
