//! Times many rounds of a loop on the contended clock, without running them.

use super::ContendedClock;
use crate::machine::cpu::{Clock, Round};

/// A round of a loop that reads the ULA: an I/O cycle, and then `rest` T-states that can be held up
/// at each of `waits`.
#[derive(Clone, Copy)]
pub struct Read<'a> {
    pub port: u16,
    pub rest: u32,
    pub waits: &'a [u16],
}

impl<const FLAT: bool> ContendedClock<FLAT> {
    /// Fetches from `address` until `limit`, as a halted CPU does.
    pub fn fetch_until(&mut self, address: u16, limit: u32) {
        let round = Round {
            t_states: 4,
            fetches: 1,
            may_wait: self.is_contended(address),
        };
        self.repeat(round, u32::MAX, limit, |clock| clock.fetch_cycle(address));
        while self.now < limit {
            self.fetch_cycle(address);
        }
    }

    /// Spends as many rounds as end before `limit`, and counts them. Each takes `t_states` with no
    /// contention, and can be held up at each of `waits`.
    pub fn repeat_before(&mut self, limit: u32, waits: &[u16], t_states: u32) -> u32 {
        let round = Round {
            t_states,
            fetches: 0,
            may_wait: !waits.is_empty(),
        };
        self.repeat(round, u32::MAX, limit, |clock| {
            clock.replay(waits, t_states);
        })
    }

    /// Spends rounds one by one until the paper's end, or until the beam is where it was at an
    /// earlier round. The same rounds then come again, and are spent all at once.
    #[inline(always)]
    pub(super) fn repeat_on_paper(
        &mut self,
        most: u32,
        limit: u32,
        spend: &impl Fn(&mut Self),
    ) -> u32 {
        let (mut rounds, mut mark, mut marked_rounds, mut lap) = (0, *self, 0, 8);
        while rounds < most {
            let mut next = *self;
            spend(&mut next);
            if next.now >= limit {
                break;
            }
            (*self, rounds) = (next, rounds + 1);
            let Some(phase) = self.phase() else {
                break;
            };
            if Some(phase) == mark.phase() {
                let (period, lap) = (self.now - mark.now, rounds - marked_rounds);
                let room = (limit - 1).min(self.lead_start + self.span) - self.now;
                let laps = (room / period).min((most - rounds) / lap);
                self.pass(laps * period, laps * (self.fetches - mark.fetches));
                rounds += laps * lap;
            }
            if rounds - marked_rounds >= lap {
                (mark, marked_rounds, lap) = (*self, rounds, 2 * lap);
            }
        }
        rounds
    }

    /// Returns when rounds of `read` from `now` end, and their count. There are no more than `most`,
    /// each samples the port before `edge`, and each ends before `limit`. The ULA must hold every cycle.
    #[inline(always)]
    pub fn repeat_read(
        &self,
        now: u32,
        read: Read,
        most: u32,
        [edge, limit]: [u32; 2],
    ) -> (u32, u32) {
        let (paper_end, round) = (self.first + self.span, 4 + read.rest);
        // With no `waits`, a round that ends later has met the edge or the limit.
        let last_end = (edge + read.rest).min(limit - 1);
        if now >= paper_end || last_end < self.first {
            let rounds = (last_end.saturating_sub(now) / round).min(most);
            return (now + rounds * round, rounds);
        }
        let is_on_paper = now >= self.first && last_end < paper_end;
        if !is_on_paper || !read.waits.is_empty() || round + 16 >= self.line_t_states {
            return self.replay_reads(now, read, most, [edge, limit]);
        }
        let mut left = last_end.saturating_sub(now).min(most * round);
        let (end, port_waits) = (now + left, self.port_waits(read.port));
        let (mut along, mut rounds) = (self.along_line(now - self.first), 0);
        loop {
            let length = round + u32::from(port_waits[usize::from(along as u8)]);
            let Some(rest) = left.checked_sub(length) else {
                return (end - left, rounds);
            };
            along += length;
            along = along.min(along.wrapping_sub(self.line_t_states));
            (left, rounds) = (rest, rounds + 1);
        }
    }

    #[inline(never)]
    fn replay_reads(
        &self,
        mut now: u32,
        read: Read,
        most: u32,
        [edge, limit]: [u32; 2],
    ) -> (u32, u32) {
        for rounds in 0..most {
            let mut next = self.at(self.ula_cycle_end(now, read.port));
            let sampled = next.now - 1;
            next.replay(read.waits, read.rest);
            if sampled >= edge || next.now >= limit {
                return (now, rounds);
            }
            now = next.now;
        }
        (now, most)
    }

    #[inline]
    fn replay(&mut self, waits: &[u16], t_states: u32) {
        let mut spent = 0;
        for at in waits.iter().map(|&at| u32::from(at)) {
            self.now += at - spent;
            self.wait();
            spent = at;
        }
        self.now += t_states - spent;
    }
}
