//! The pages of save states: the slots, and the automatic ones.

use super::{
    Context,
    item::{Command, Item, Page, PageContent},
    thumbnail::{self, Thumbnail},
};
use crate::storage::{SLOTS, Visit};

impl Context<'_> {
    fn slot(&self, number: u8, command: Command) -> Item {
        let state = self.folders.slot(&self.game.identity, number);
        let is_possible = state.exists() || matches!(command, Command::SaveSlot(_));
        Item {
            value: if state.exists() { "■" } else { "·" }.into(),
            command: is_possible.then_some(command),
            thumbnail: Some(Thumbnail::new(&state, self.setup, thumbnail::age(&state)).into()),
            ..Item::note(format!("Slot {number}"))
        }
    }

    pub(super) fn save(&self) -> PageContent {
        let items = SLOTS.map(|number| self.slot(number, Command::SaveSlot(number)));
        PageContent::new("Save state", items).starting_at(&Command::SaveSlot(self.game.slot))
    }

    pub(super) fn load(&self) -> PageContent {
        let slots = SLOTS.map(|number| self.slot(number, Command::LoadSlot(number)));
        let items = slots.chain([Item::link("Automatic", Page::Autosaves)]);
        PageContent::new("Load state", items).starting_at(&Command::LoadSlot(self.game.slot))
    }

    pub(super) fn autosaves(&self) -> PageContent {
        let saves = self.folders.autosaves(&self.game.identity).list();
        if saves.is_empty() {
            let mut none = PageContent::new("Automatic saves", [Item::note("There are none yet")]);
            none.start = 1;
            return none;
        }
        let items = saves.into_iter().map(|save| {
            let played = Visit::of(&save).map(|visit| thumbnail::span(visit.seconds.into()));
            let caption = played.map_or(String::new(), |time| format!("Played for {time}"));
            Item {
                thumbnail: Some(Thumbnail::new(&save, self.setup, caption).into()),
                ..Item::new(thumbnail::age(&save), Command::Load(save))
            }
        });
        PageContent::new("Automatic saves", items)
    }
}
