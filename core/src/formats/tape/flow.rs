//! The order in which blocks are played: TZX's jumps, loops, calls and menus.

use super::{Block, Content, Damage, TapeError, format::Place, position::BlockPosition};

/// The steps that may be spent on following a tape, so that no file can hang a machine.
#[derive(Clone)]
pub(super) struct Budget(pub(super) usize);

impl Budget {
    /// Enough to pass every block twice, and for the longest loop around dozens of blocks.
    pub(super) fn new(tape: &[u8]) -> Self {
        Self(tape.len().saturating_mul(2).saturating_add(1 << 23))
    }

    #[inline]
    pub(super) fn spend(&mut self, steps: usize) -> Result<(), Damage> {
        self.0 = self.0.checked_sub(steps).ok_or(Damage::Tangled)?;
        Ok(())
    }
}

/// Which block is playing, and the way back from a loop and a call. Neither nests in its own kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Flow {
    pub(super) place: Place,
    pub(super) loop_start: Place,
    /// How many more times the loop goes back.
    pub(super) loops_left: u16,
    pub(super) caller: Place,
    /// How many of the caller's calls have begun. 0 outside a call.
    pub(super) calls_made: u16,
    /// The entry that a select block takes, from 0.
    pub(super) entry: u8,
}

impl Flow {
    pub(super) const START: Self = Self {
        place: Place::FIRST,
        loop_start: Place::FIRST,
        loops_left: 0,
        caller: Place::FIRST,
        calls_made: 0,
        entry: 0,
    };

    /// Moves from `block`, which is the one playing, to the one that plays next.
    pub(super) fn leave(
        &mut self,
        block: &Block<'_>,
        tape: &[u8],
        budget: &mut Budget,
    ) -> Result<(), Damage> {
        budget.spend(1)?;
        let next = Place::after(block);
        self.place = match block.content {
            Content::Jump(distance) => jump(self.place, distance, tape, budget)?,
            // A menu that lacks the entry takes its first. None is taken that would repeat the tape.
            Content::Select(mut all) => match { all }.nth(self.entry.into()).or(all.next()) {
                Some((distance @ 1.., _)) => jump(self.place, distance, tape, budget)?,
                _ => next,
            },
            Content::LoopStart(times) => {
                (self.loop_start, self.loops_left) = (next, times.saturating_sub(1));
                next
            }
            Content::LoopEnd if self.loops_left > 0 => {
                self.loops_left -= 1;
                self.loop_start
            }
            Content::Call(_) => {
                (self.caller, self.calls_made) = (self.place, 0);
                self.next_call(tape, budget)?
            }
            Content::Return if self.calls_made > 0 => self.next_call(tape, budget)?,
            _ => next,
        };
        Ok(())
    }

    fn next_call(&mut self, tape: &[u8], budget: &mut Budget) -> Result<Place, Damage> {
        let caller = self.caller.block(tape).ok_or(Damage::BadTarget)?;
        if let Content::Call(distances) = caller.content
            && let Some(distance) = distances.get(self.calls_made.into())
        {
            self.calls_made += 1;
            return jump(self.caller, distance as i16, tape, budget);
        }
        self.calls_made = 0;
        Ok(Place::after(&caller))
    }
}

/// Blocks can only be walked forwards, so going back means starting from the first.
fn jump(from: Place, distance: i16, tape: &[u8], budget: &mut Budget) -> Result<Place, Damage> {
    let index = from.index.checked_add_signed(distance.into());
    let index = index.ok_or(Damage::BadTarget)?;
    let start = if distance < 0 { Place::FIRST } else { from };
    budget.spend((index - start.index) as usize)?;
    let target = start.forward_to(tape, index);
    if target.index == index {
        Ok(target)
    } else {
        Err(Damage::BadTarget)
    }
}

/// What following a tape from its start finds.
#[derive(Default)]
pub(super) struct Route {
    pub(super) has_sound: bool,
    /// Whether it comes round again for ever, with sound.
    pub(super) is_endless: bool,
    /// The jump or call at which it breaks off.
    pub(super) dead_end: Option<TapeError>,
}

/// Follows a tape block by block. Fails if it would spin without ever getting anywhere.
pub(super) fn follow(tape: &[u8]) -> Result<Route, TapeError> {
    /// An endless tape must be cheap enough to go round this many times.
    const LAPS: usize = 256;

    let (mut route, mut flow, mut budget) = (Route::default(), Flow::START, Budget::new(tape));
    // Brent's method: a cycle comes back to a mark that is moved ever more rarely.
    let (mut mark, mut budget_at_mark, mut sound_since_mark) = (flow, budget.0, false);
    let mut turns_back = 0_u32;
    while let Some(block) = flow.place.block(tape) {
        if !sound_since_mark {
            sound_since_mark = sounds(&block, &mut budget).map_err(|cause| block.error(cause))?;
            route.has_sound |= sound_since_mark;
        }
        match flow.leave(&block, tape, &mut budget) {
            Ok(()) if flow.place.index as usize > block.index => continue,
            Ok(()) => turns_back += 1,
            Err(Damage::BadTarget) => {
                route.dead_end = Some(block.error(Damage::BadTarget));
                break;
            }
            Err(cause) => return Err(block.error(cause)),
        }
        if flow == mark && turns_back > 1 {
            if !sound_since_mark {
                return Err(block.error(Damage::EndlessLoop));
            }
            let laps = (budget_at_mark - budget.0).saturating_mul(LAPS);
            budget.spend(laps).map_err(|cause| block.error(cause))?;
            route.is_endless = true;
            break;
        }
        if turns_back.is_power_of_two() {
            (mark, budget_at_mark, sound_since_mark) = (flow, budget.0, false);
        }
    }
    Ok(route)
}

fn sounds(block: &Block<'_>, budget: &mut Budget) -> Result<bool, Damage> {
    let mut within = BlockPosition::START;
    loop {
        match within.next(&block.content, &mut false) {
            Some(0) => budget.spend(1)?,
            pulse => return Ok(pulse.is_some()),
        }
    }
}
