//! A search that is spread over frames.
//!
//! Its answer counts only once it has been granted as many slices as it took. So a host that goes
//! back to a save state, as for run-ahead, sees the answer come in the same frame, and pays once.

use crate::{
    Inserted, Machine,
    controls::{ControlSearch, Findings, NoRoute, Route, RouteSearch},
};

#[derive(Clone, Debug)]
enum Search {
    Controls(ControlSearch),
    Route(RouteSearch),
}

#[derive(Clone, Debug)]
pub enum Answer {
    Controls(Findings),
    Route(Result<Route, NoRoute>),
}

#[derive(Clone, Debug)]
pub struct Job {
    pub id: u64,
    search: Search,
    answer: Option<Answer>,
}

impl Job {
    /// Tells apart the searches of one run, and of the runs that branch from it.
    pub fn id_for(machine: &Machine, is_route: bool) -> u64 {
        let time = machine.t_states() ^ machine.opcode_fetches().rotate_left(32);
        time << 1 | u64::from(is_route)
    }

    pub fn new(machine: &Machine, inserted: Inserted, is_route: bool) -> Self {
        Self {
            id: Self::id_for(machine, is_route),
            search: match is_route {
                true => Search::Route(RouteSearch::new(machine, inserted)),
                false => Search::Controls(ControlSearch::new(machine, inserted)),
            },
            answer: None,
        }
    }

    /// Does a slice if fewer than `granted` have been done.
    pub fn answer_within(&mut self, granted: u32) -> Option<&Answer> {
        if self.answer.is_none() && self.slices() < granted {
            self.answer = match &mut self.search {
                Search::Controls(search) => search.advance().map(Answer::Controls),
                Search::Route(search) => search.advance().map(Answer::Route),
            };
        }
        self.answer.as_ref().filter(|_| self.slices() <= granted)
    }

    fn slices(&self) -> u32 {
        match &self.search {
            Search::Controls(search) => search.slices(),
            Search::Route(search) => search.slices(),
        }
    }

    pub fn route(&self) -> Option<&Route> {
        match &self.answer {
            Some(Answer::Route(Ok(route))) => Some(route),
            _ => None,
        }
    }

    pub fn percent(&self) -> u8 {
        match &self.search {
            Search::Route(search) => search.progress(),
            Search::Controls(_) => 0,
        }
    }
}
