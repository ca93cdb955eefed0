//! The page for the disk drive.

use zedex_core::kind::Kind;

use super::{
    item::{Command, Item, PageContent, Purpose},
    pages::Context,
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
}
