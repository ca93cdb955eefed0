//! A session as a save state, and back.

use super::{Session, disk::StoredDisks, loading::Load, roms::ROM_CHUNK, switch_on::change_model};
use crate::{
    rom::known,
    snapshot::Format,
    state::{self, State, StateError, TAPE_CHUNK},
};
use alloc::{format, string::String, vec::Vec};

/// The name of the AY's [`Stereo`](crate::Stereo) placing.
const STEREO_CHUNK: [u8; 4] = *b"pan ";

impl Session {
    /// The bytes of a `.state` file: the machine's state, the tape and the disk, the stereo
    /// setting, and any ROM that a snapshot brought. A host can [add chunks](state::write_chunk).
    pub fn state(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let out = &mut |bytes: &[u8]| file.extend_from_slice(bytes);
        self.machine.save_state(out);
        state::write_chunk(TAPE_CHUNK, self.tape(), out);
        self.save_disks(true, out);
        let stereo = self.machine.sound().stereo;
        state::write_chunk(STEREO_CHUNK, stereo.name().as_bytes(), out);
        if self.has_brought_rom() {
            state::write_chunk(ROM_CHUNK, self.machine.rom(), out);
        }
        file
    }

    /// A note for the user on each thing that a [state](Self::state) holds, and a snapshot would not.
    pub fn left_out_of(&self, format: Format) -> Vec<String> {
        let add_ons = self.machine.add_ons();
        let add_ons = add_ons.iter().filter(|&it| !format.holds(it));
        let mut parts = Vec::from_iter(add_ons.map(|it| format!("the {it} add-on")));
        if format != Format::Szx && self.has_brought_rom() {
            parts.push("the ROM that the program came with".into());
        }
        let note = |part| format!("this format has no place for {part}; a .state has");
        let disk = "a snapshot does not hold the disk; save a .state, or run it with the disk";
        let disk = self.disk().map(|_| disk.into());
        disk.into_iter().chain(parts.iter().map(note)).collect()
    }

    fn has_brought_rom(&self) -> bool {
        self.roms.own.is_none() && !known::is_standard(self.machine.rom())
    }

    /// Continues from a save state, of any model whose ROM is at hand. The sides, the options and
    /// the cheats that are on stay, and a state that holds a tape or a disk puts that in. An error
    /// changes nothing.
    pub fn load_state(&mut self, state: &State<'_>) -> Result<(), StateError> {
        let disks = StoredDisks::of(state)?;
        self.restore_machine(state, None)?;
        self.restore_disks(disks);
        if let Some(tape) = state.chunk(TAPE_CHUNK) {
            self.media.insert("", tape);
        }
        if self.options.stereo.is_none() {
            self.restore_stereo(state);
        }
        self.stop_replay();
        self.cheats.follow(None, &mut self.machine);
        Ok(())
    }

    /// `rom` is the one that the state was made with, if that is known.
    pub(super) fn restore_machine(
        &mut self,
        state: &State<'_>,
        rom: Option<&[u8]>,
    ) -> Result<(), StateError> {
        let had_dos = self.machine.dos_rom().is_some();
        match self.machine.load_state(state) {
            Err(StateError::OtherRom) => {
                let rom = rom.map_or_else(|| self.roms.for_state(state), |rom| Ok(rom.into()));
                let rom = rom.map_err(|_| StateError::NeedsRoms(state.model()))?;
                let mut other = self.machine.clone();
                change_model(&mut other, state.model(), &rom);
                other.load_state(state)?;
                self.machine = other;
            }
            outcome => outcome?,
        }
        if !had_dos && !self.machine.is_dos_paged() {
            self.roms.fit_dos(&mut self.machine, None);
        }
        if let Some(loading) = self.options.loading {
            self.machine.set_loading(loading);
        }
        self.load = Load::None;
        self.mic.go_back_to(&self.machine);
        self.cancel_start();
        self.stop_typing();
        Ok(())
    }

    pub(super) fn restore_stereo(&mut self, state: &State<'_>) {
        let name = state.chunk(STEREO_CHUNK).map(str::from_utf8);
        if let Some(Ok(Ok(stereo))) = name.map(|name| name.map(str::parse)) {
            let mut sound = self.machine.sound();
            sound.stereo = stereo;
            self.machine.set_sound(sound);
        }
    }
}
