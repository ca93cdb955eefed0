//! The pages for the tape deck and the disk drive.

use std::path::PathBuf;

use zedex_core::{
    Transport,
    kind::Kind,
    library,
    tape::{T_STATES_PER_SECOND, Tape},
};
use zedex_tools::file_name;

use super::{
    Context,
    context::{clock, file_name},
    item::{Command, Item, PageContent, Purpose, Setting},
};

impl Context<'_> {
    pub(super) fn disk(&self) -> PageContent {
        let session = self.session;
        let mut items = self.insertions(Kind::Disk, Purpose::ChangeDisk);
        items.push(Item::new("Insert a blank disk", Command::InsertBlankDisk));
        let Some(side) = session.disk_side().map(|index| &session.sides()[index]) else {
            return PageContent::new("Disk: none", items);
        };
        items.extend([
            Item::new("Eject", Command::EjectDisk),
            Item::new("Save a copy", Command::CopyDisk),
            Item::new("Reset and start it", Command::StartDisk(None)),
        ]);
        let run =
            |(number, name)| Item::new(format!("Run {name}"), Command::StartDisk(Some(number)));
        items.extend((1..).zip(session.disk_programs()).map(run));
        match side.name.as_str() {
            "" => PageContent::new("Disk", items),
            name => PageContent::new(format!("Disk: {name}"), items),
        }
    }

    pub(super) fn tape(&self) -> PageContent {
        let machine = self.session.machine();
        let tape = Tape::unchecked(self.session.tape());
        let state = match machine.transport() {
            _ if tape.is_err() => "none",
            Transport::Playing | Transport::Following => "playing",
            Transport::Paused => "stopped",
            Transport::Ended => "at its end",
            _ => "ready",
        };
        let mut items = Vec::new();
        if tape.is_ok() {
            items.push(Item::new("Play", Command::PlayTape));
            items.push(Item::new("Stop", Command::StopTape));
        }
        if self.saved_tape().exists() {
            let insert = Command::Open(self.saved_tape(), Purpose::ChangeTape);
            items.push(Item::new("Insert what was SAVEd", insert));
        }
        if let Some(path) = self.older_saved_tape() {
            let insert = Command::Open(path, Purpose::ChangeTape);
            items.push(Item::new("Older SAVEd tape of this name", insert));
        }
        items.extend(self.insertions(Kind::Tape, Purpose::ChangeTape));
        items.extend(self.option("Loading, all games", Setting::ForAllGames("load")));
        items.extend(
            tape.iter()
                .flat_map(|tape| places(tape, machine.tape_block())),
        );
        PageContent::new(format!("Tape: {state}"), items)
    }

    /// The game's other tapes, or its other disks: those that were opened with it, and those in the library.
    fn insertions(&self, kind: Kind, purpose: Purpose) -> Vec<Item> {
        let (session, is_disk) = (self.session, kind == Kind::Disk);
        let is_out = |index| ![session.side(), session.disk_side()].contains(&Some(index));
        let sides = session.sides().iter().enumerate();
        let sides =
            sides.filter(|&(index, side)| is_out(index) && side.disk().is_some() == is_disk);
        let mut items = Vec::from_iter(sides.map(|(index, side)| {
            let name = match side.name.as_str() {
                "" if is_disk => "the save state's disk",
                "" => "the save state's tape",
                name => name,
            };
            Item::new(format!("Insert {name}"), Command::ChangeSide(index))
        }));
        let own = self.game.identity.path();
        let entry = own.and_then(|path| self.library.entry_with(path));
        let is_other = |path: &&PathBuf| {
            file_name::kind(path).is_none_or(|it| it == kind)
                && own.is_some_and(|own| !own.starts_with(path))
                && (session.sides().iter()).all(|side| side.name != file_name(path))
        };
        let paths = entry.iter().flat_map(|it| &it.paths).filter(is_other);
        items.extend(paths.map(|path| {
            let insert = Command::Open(path.clone(), purpose);
            Item::new(format!("Insert {}", file_name(path)), insert)
        }));
        items.push(self.browse("Insert another file", purpose));
        items
    }
}

/// The places to wind to, each with its time from the start. The one that has `block` is marked.
fn places(tape: &Tape, block: usize) -> Vec<Item> {
    let (names, mut t_states) = (library::block_names(tape), 0_u64);
    let starts = Vec::from_iter(tape.all_blocks().map(|block| {
        let start = t_states;
        t_states = t_states.saturating_add(block.duration());
        start / u64::from(T_STATES_PER_SECOND)
    }));
    let reached = names
        .iter()
        .rposition(|(index, _)| *index <= block)
        .unwrap_or(0);
    let items = names.iter().enumerate().map(|(place, (index, name))| {
        let is_here = place == reached && block < starts.len();
        Item::new(
            format!("{:>5} {name}", clock(starts[*index])),
            Command::WindTape(*index),
        )
        .with_value(if is_here { "◀" } else { "" })
    });
    items.collect()
}
