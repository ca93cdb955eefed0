//! A game's automatic saves: `resume.state`, and those that it replaced.
//!
//! The newest pushes the one before it to the next `earlier-N.state`, so a higher number is newer,
//! whatever the clock has done. A plain `earlier.state` is the oldest.

use std::{
    fs::{self, File},
    io::{Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use zedex_core::state;
use zedex_tools::{
    Error,
    output::{Existing, Output},
};

const NEWEST: &str = "resume.state";
const MAX_SAVES: usize = 10;
/// So many of the newest are kept whatever they hold.
const ALWAYS_KEPT: usize = 3;
/// A shorter visit is given up before any longer one.
const SHORT_SECONDS: u32 = 60;
const VISIT_CHUNK: [u8; 4] = *b"play";

/// One unbroken stretch of play, from a start, a reset or a load.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visit {
    pub id: u32,
    pub seconds: u32,
}

impl Visit {
    /// None if the save does not say. Its chunk comes last, so a state with a large tape need not be read.
    pub fn of(save: &Path) -> Option<Self> {
        let (mut file, mut end) = (File::open(save).ok()?, [[0; 4]; 4]);
        file.seek(SeekFrom::End(-16)).ok()?;
        file.read_exact(end.as_flattened_mut()).ok()?;
        let [_, _length, id, seconds] = end.map(u32::from_le_bytes);
        (end[0] == VISIT_CHUNK).then_some(Self { id, seconds })
    }
}

/// The folder of one game's states.
#[derive(Clone)]
pub struct Autosaves(pub PathBuf);

impl Autosaves {
    /// The newest first.
    pub fn list(&self) -> Vec<PathBuf> {
        let newest = Some(self.0.join(NEWEST)).filter(|path| path.exists());
        let earlier = self.earlier().into_iter().rev().map(|(_, path)| path);
        newest.into_iter().chain(earlier).collect()
    }

    fn earlier(&self) -> Vec<(u64, PathBuf)> {
        let numbered = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            let number = match name.strip_prefix("earlier")?.strip_suffix(".state")? {
                "" => 0,
                number => number.strip_prefix('-')?.parse::<u32>().ok()?,
            };
            Some((number.into(), entry.path()))
        };
        let entries = fs::read_dir(&self.0).into_iter().flatten().flatten();
        let mut saves = Vec::from_iter(entries.filter_map(numbered));
        saves.sort();
        saves
    }

    /// No old save is touched until the new one is whole.
    pub fn add(&self, mut state: Vec<u8>, visit: Visit) -> Result<(), Error> {
        let chunk = [visit.id, visit.seconds].map(u32::to_le_bytes);
        state::write_chunk(VISIT_CHUNK, chunk.as_flattened(), &mut |it| {
            state.extend(it);
        });
        let newest = self.0.join(NEWEST);
        super::make_folder_for(&newest)?;
        let fault = |cause| Error::new(&newest, cause);
        // Two windows on one game save at the same moment when their display goes.
        let mut lock = fd_lock::RwLock::new(File::create(self.0.join(".lock")).map_err(fault)?);
        let _turn = lock.write();
        let mut output = Output::create(&newest, Existing::Replace)?;
        (output.write_all(&state).and_then(|()| output.flush())).map_err(fault)?;
        if newest.exists() {
            let number = self.earlier().last().map_or(0, |(number, _)| *number) + 1;
            let earlier = self.0.join(format!("earlier-{number}.state"));
            fs::rename(&newest, earlier).map_err(fault)?;
        }
        output.finish()?;
        let saves = self.list();
        if saves.len() > MAX_SAVES {
            let visits = Vec::from_iter(saves.iter().map(|save| Visit::of(save)));
            fs::remove_file(&saves[least_wanted(&visits)]).ok();
        }
        Ok(())
    }
}

/// Of saves from the newest to the oldest: one that its own visit went on from, or else the end of
/// the shortest of the short visits, or else the oldest.
fn least_wanted(visits: &[Option<Visit>]) -> usize {
    let worth = |&place: &usize| {
        let Some(visit) = visits[place] else {
            return Some(SHORT_SECONDS);
        };
        let mut newer = visits[..place].iter().flatten();
        let is_last = newer.all(|other| other.id != visit.id);
        is_last.then_some(visit.seconds.min(SHORT_SECONDS))
    };
    let oldest_first = (ALWAYS_KEPT..visits.len()).rev();
    oldest_first.min_by_key(worth).unwrap_or(ALWAYS_KEPT)
}

#[cfg(test)]
mod tests {
    use super::*;
    use zedex_core::Machine;

    fn add(saves: &Autosaves, id: u32, seconds: u32) {
        let mut state = Vec::new();
        Machine::off().save_state(&mut |bytes| state.extend(bytes));
        saves.add(state, Visit { id, seconds }).unwrap();
    }

    fn ids(saves: &Autosaves) -> Vec<u32> {
        let id = |save: &PathBuf| Visit::of(save).unwrap().id;
        saves.list().iter().map(id).collect()
    }

    #[test]
    fn neither_many_short_visits_nor_one_long_one_push_out_an_evening_of_play() {
        let folder = tempfile::tempdir().unwrap();
        let saves = Autosaves(folder.path().into());
        add(&saves, 1, 3600);
        (2..=14).for_each(|id| add(&saves, id, 1));
        assert_eq!(ids(&saves), [14, 13, 12, 11, 10, 9, 8, 7, 6, 1]);
        (1..=12).for_each(|step| add(&saves, 15, 30 * step));
        assert_eq!(ids(&saves), [15, 15, 15, 14, 13, 12, 11, 10, 9, 1]);
        (16..=24).for_each(|id| add(&saves, id, 100));
        assert_eq!(ids(&saves), [24, 23, 22, 21, 20, 19, 18, 17, 16, 15]);
    }

    #[test]
    fn saves_that_are_made_at_one_moment_are_all_kept() {
        let folder = tempfile::tempdir().unwrap();
        let saves = &Autosaves(folder.path().into());
        std::thread::scope(|scope| {
            (0..8).for_each(|id| _ = scope.spawn(move || add(saves, id, 1)));
        });
        let mut kept = ids(saves);
        kept.sort();
        assert_eq!(kept, Vec::from_iter(0..8));
    }
}
