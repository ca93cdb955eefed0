//! A tape's last block, which is loaded just after frame 0 begins.

use std::ops::Range;
use zedex_core::{Host, Loading, Stop, Until};
use zedex_tools::{Error, Player};

/// The ROM's `LD-BYTES`, which takes in a whole block in one step when loading is fast.
const ROM_LOADER: Range<u16> = 0x0556..0x0605;

/// Runs a tape that has just been opened until that block is in memory, and no further. It is still
/// in frame 0 then. A loader of the tape's own has all but its last few bytes by frame 0, and is left.
pub fn load(player: &mut Player, host: &mut dyn Host) -> Result<(), Error> {
    if player.machine().loading() != Loading::Fast {
        return Ok(());
    }
    let (mut ahead, mut loaded_at) = (player.session().clone(), None);
    loop {
        let (pc, block) = (ahead.machine().registers().pc, ahead.machine().tape_block());
        if !matches!(ahead.run(Until::Step, &mut (), &mut ()), Ok(Stop::Reached)) {
            break;
        }
        if ROM_LOADER.contains(&pc) && ahead.machine().tape_block() != block {
            loaded_at = Some(ahead.machine().t_states());
        }
    }
    loaded_at.map_or(Ok(()), |time| {
        player.run(Until::TStates(time), host, &mut ()).map(drop)
    })
}
