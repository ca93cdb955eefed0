//! The machine as a snapshot or as a save state, and back.

use super::{Board, Machine, add_ons};
use crate::{
    Device, Hardware, InterruptMode, Loading, Model, Registers, Voice,
    machine::{
        autostart::Autostart, device, memory::Paging, model::HAS_LARGE_MODELS, sound::Beeper,
    },
    snapshot::Snapshot,
    state::{self, Fields, State, StateError},
};

/// A snapshot that the machine's model [cannot run](Model::can_run).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the snapshot is of a {snapshot} and cannot run on a {machine}")]
#[non_exhaustive]
pub struct WrongModel {
    /// The snapshot's model.
    pub snapshot: Model,
    /// The machine's model.
    pub machine: Model,
}

/// All of a machine but its memory: small enough to copy, so that a bad state changes nothing.
struct Parts {
    board: Board,
    registers: Registers,
    autostart: Autostart,
    now: u32,
    fetches: u64,
    paging: Paging,
    is_frame_begun: bool,
    nmi_pending: bool,
    is_retriggered: bool,
    asked_probe: bool,
}

type Chunk = ([u8; 4], fn(&mut Parts, &mut Fields));

const CHUNKS: [Chunk; 7] = [
    (*b"CPU ", Parts::register_fields),
    (*b"BORD", Parts::board_fields),
    (*b"ULA ", |parts, fields| parts.board.video.fields(fields)),
    (*b"AY  ", |parts, fields| parts.board.ay.fields(fields)),
    (*b"MIX ", |parts, fields| parts.board.mixer.fields(fields)),
    (*b"DECK", |parts, fields| parts.board.deck.fields(fields)),
    (*b"AUTO", |parts, fields| parts.autostart.fields(fields)),
];

/// The rest of a large model's paging.
const PAGING_CHUNK: [u8; 4] = *b"PAGE";
/// The DOS ROM, while it is paged in. The machine that loads the state may have another.
#[cfg(feature = "alloc")]
const DOS_CHUNK: [u8; 4] = *b"DOS ";

/// The drive and its controller.
#[cfg(feature = "alloc")]
const DRIVE_CHUNK: [u8; 4] = *b"DRIV";

const fn ram_tag(bank: u8) -> [u8; 4] {
    let digit = if bank < 10 { b'0' } else { b'A' - 10 } + bank;
    [b'R', b'A', b'M', digit]
}

impl Machine {
    /// Describes the machine for writing as SNA, Z80 or SZX.
    pub fn snapshot(&self) -> Snapshot<'_> {
        let model = self.model();
        let mut snapshot = Snapshot::new(model);
        snapshot.registers = self.registers;
        snapshot.border = self.border();
        snapshot.frame_t_state = self.now % model.frame_t_states();
        snapshot.ear_mic = self.board.beeper.bits();
        snapshot.paging = self.paging();
        snapshot.plus3_paging = self.plus3_paging();
        snapshot.is_dos_paged = self.is_dos_paged();
        #[cfg(feature = "alloc")]
        snapshot.lend_roms(self.rom(), self.dos_rom());
        self.board.describe_add_ons(&mut snapshot);
        #[cfg(feature = "alloc")]
        self.board.disk.describe(&mut snapshot);
        snapshot.issue_2 = self.hardware().issue_2;
        snapshot.late_timing = self.hardware().late_timing;
        for &bank in model.ram_banks() {
            snapshot.set_bank(bank, self.memory.ram(bank));
        }
        snapshot
    }

    /// Continues from a snapshot of this model or a smaller one. A 128K runs a smaller one in
    /// 48 BASIC, with its paging locked. The tape stays where it is, and so do the ROMs.
    ///
    /// ```
    /// # use zedex_core::{Machine, Model};
    /// # let mut machine = Machine::new(Model::Spectrum48, &[0; 0x4000]).unwrap();
    /// use zedex_core::snapshot::{Format, Snapshot};
    ///
    /// let mut file = Vec::new();
    /// machine.snapshot().write(Format::Z80, &mut |bytes| file.extend_from_slice(bytes))?;
    /// machine.poke(40_000, 1);
    /// machine.load_snapshot(&Snapshot::parse(&file)?)?;
    /// assert_eq!(machine.peek(40_000), 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn load_snapshot(&mut self, snapshot: &Snapshot<'_>) -> Result<(), WrongModel> {
        let model = self.model();
        if !model.can_run(snapshot.model) {
            return Err(WrongModel {
                snapshot: snapshot.model,
                machine: model,
            });
        }
        self.memory.power_on(model);
        for &bank in snapshot.model.ram_banks() {
            snapshot.unpack_bank(bank, self.memory.ram_mut(bank));
        }
        let paging = snapshot.latches().moved(snapshot.model, model);
        self.memory.set_latches(model, paging);
        let (issue_2, late_timing) = (snapshot.issue_2, snapshot.late_timing);
        self.set_hardware(Hardware {
            issue_2,
            late_timing,
            ..self.hardware()
        });
        let now = snapshot.frame_t_state % model.frame_t_states();
        // Time does not go back: a place earlier in the frame is taken to be in the next.
        let length = model.frame_t_states();
        let frames = self.now.saturating_sub(now).div_ceil(length);
        self.board.frame_start += u64::from(frames * length);
        self.restart_frame(snapshot.registers, now, snapshot.border);

        let board = &mut self.board;
        #[cfg(feature = "alloc")]
        board.disk.restore(snapshot);
        board.beeper = Beeper::written(snapshot.ear_mic);
        board
            .mixer
            .assume_level(Voice::Beeper, board.beeper.level(board.hardware.issue_2));
        board.restore_add_ons(snapshot);
        self.reset_device();
        Ok(())
    }

    /// Hands an exact [save state](crate::state) to `out`, piece by piece.
    ///
    /// ```
    /// # use zedex_core::{Machine, Model};
    /// # let mut machine = Machine::new(Model::Spectrum48, &[0; 0x4000]).unwrap();
    /// use zedex_core::state::State;
    ///
    /// let mut file = Vec::new();
    /// machine.save_state(&mut |bytes| file.extend_from_slice(bytes));
    /// machine.run_frame(&mut ());
    /// machine.load_state(&State::parse(&file)?)?;
    /// assert_eq!(machine.t_states(), 0);
    /// # Ok::<(), zedex_core::state::StateError>(())
    /// ```
    pub fn save_state(&self, out: &mut dyn FnMut(&[u8])) {
        #[cfg(feature = "alloc")]
        if let Some(device) = &self.device {
            return device.save(self, out);
        }
        self.save_own_state(out);
    }

    /// [`save_state`](Self::save_state), with the state of a device that is
    /// [lent](Self::run_with). That comes on top of [`state::MAX_LEN`].
    pub fn save_state_with(&self, device: &impl Device, out: &mut dyn FnMut(&[u8])) {
        self.save_own_state(out);
        let tag = match device::has_overlay(device) {
            true => state::PAGED_DEVICE,
            false => state::IDLE_DEVICE,
        };
        state::write_chunk_header(tag, device::state_len(device), out);
        device.save_state(out);
    }

    fn save_own_state(&self, out: &mut dyn FnMut(&[u8])) {
        state::write_header(self.model(), &self.rom_sha1, out);
        // RAM comes before the chunks whose lengths vary, so a host that keeps differences finds few.
        for &bank in self.model().ram_banks() {
            state::write_chunk(ram_tag(bank), self.memory.ram(bank), out);
        }
        let mut parts = self.parts();
        for (tag, visit) in CHUNKS {
            Fields::write_chunk(tag, |fields| visit(&mut parts, fields), out);
        }
        for &(tag, add_on) in add_ons::CHUNKS {
            let visit = |fields: &mut Fields| parts.board.add_on_fields(add_on, fields);
            Fields::write_optional_chunk(tag, visit, out);
        }
        if HAS_LARGE_MODELS && self.model().spec().is_large() {
            Fields::write_chunk(PAGING_CHUNK, |fields| parts.paging_fields(fields), out);
        }
        #[cfg(feature = "alloc")]
        if self.model().has_drive() {
            Fields::write_chunk(DRIVE_CHUNK, |fields| parts.board.disk.fields(fields), out);
        }
        #[cfg(feature = "alloc")]
        if let Some(rom) = self.dos_rom().filter(|_| self.is_dos_paged()) {
            state::write_chunk(DOS_CHUNK, rom, out);
        }
    }

    /// Continues from a save state that was made with this machine's ROM. An error changes nothing.
    /// The host's [`sound`](Self::sound) options stay as they are.
    pub fn load_state(&mut self, state: &State<'_>) -> Result<(), StateError> {
        #[cfg(feature = "alloc")]
        if let Some(outcome) = self.with_device(|device, machine| device.load(machine, state)) {
            return outcome;
        }
        self.load_own_state(state, &mut || state.chunk(state::PAGED_DEVICE).is_none())
    }

    /// [`load_state`](Self::load_state), for a machine whose device is [lent](Self::run_with).
    pub fn load_state_with(
        &mut self,
        state: &State<'_>,
        device: &mut impl Device,
    ) -> Result<(), StateError> {
        let chunk = (state.chunk(state::PAGED_DEVICE)).or(state.chunk(state::IDLE_DEVICE));
        self.load_own_state(state, &mut || {
            let Some(bytes) = chunk else {
                device.reset();
                return true;
            };
            device.load_state(bytes)
        })
    }

    /// `load_device` is called once nothing else can fail.
    fn load_own_state(
        &mut self,
        state: &State<'_>,
        load_device: &mut dyn FnMut() -> bool,
    ) -> Result<(), StateError> {
        let model = state.model();
        if !self.is_on || state.rom_sha1() != self.rom_sha1 || model.rom_len() != self.rom().len() {
            return Err(StateError::OtherRom);
        }
        let mut parts = self.parts();
        parts.board.model = model;
        parts.board.mixer.restart(model);
        for (tag, visit) in CHUNKS {
            Fields::read_chunk(state, tag, |fields| visit(&mut parts, fields))?;
        }
        for &(tag, add_on) in add_ons::CHUNKS {
            let visit = |fields: &mut Fields| parts.board.add_on_fields(add_on, fields);
            Fields::read_optional_chunk(state, tag, visit)?;
        }
        if model.spec().is_large() {
            if !HAS_LARGE_MODELS {
                return Err(StateError::NeedsAlloc(model));
            }
            Fields::read_chunk(state, PAGING_CHUNK, |fields| parts.paging_fields(fields))?;
        }
        #[cfg(feature = "alloc")]
        Fields::read_optional_chunk(state, DRIVE_CHUNK, |it| parts.board.disk.fields(it))?;
        let bank_bytes = |bank| {
            let bytes = state
                .chunk(ram_tag(bank))
                .and_then(|bytes| <&[u8; 0x4000]>::try_from(bytes).ok());
            bytes.ok_or(StateError::bad_chunk(ram_tag(bank)))
        };
        model
            .ram_banks()
            .iter()
            .try_for_each(|&bank| bank_bytes(bank).map(drop))?;
        if !load_device() {
            return Err(StateError::OtherDevice);
        }

        self.memory.power_on(model);
        for &bank in model.ram_banks() {
            *self.memory.ram_mut(bank) = *bank_bytes(bank)?;
        }
        let paging;
        Parts {
            board: self.board,
            registers: self.registers,
            autostart: self.autostart,
            now: self.now,
            fetches: self.fetches,
            paging,
            is_frame_begun: self.is_frame_begun,
            nmi_pending: self.nmi_pending,
            is_retriggered: self.is_retriggered,
            asked_probe: self.asked_probe,
        } = parts;
        #[cfg(feature = "alloc")]
        if let Some(Ok(rom)) = state.chunk(DOS_CHUNK).map(TryInto::try_into) {
            self.set_dos_rom(rom);
        }
        self.memory.set_latches(model, paging);
        self.redraw();
        self.set_hardware(self.hardware());
        self.board.mixer.tune(model);
        Ok(())
    }

    fn parts(&self) -> Parts {
        Parts {
            board: self.board.clone(),
            registers: self.registers,
            autostart: self.autostart,
            now: self.now,
            fetches: self.fetches,
            paging: self.memory.latches(),
            is_frame_begun: self.is_frame_begun,
            nmi_pending: self.nmi_pending,
            is_retriggered: self.is_retriggered,
            asked_probe: self.asked_probe,
        }
    }
}

impl Parts {
    fn board_fields(&mut self, fields: &mut Fields) {
        let board = &mut self.board;
        fields.up_to(&mut board.frame_start, 1 << 62);
        fields.up_to(&mut self.now, board.model.frame_t_states() + 255);
        fields.up_to(&mut self.fetches, 1 << 62);
        fields.any(&mut self.paging.main);
        let mut ear_mic = board.beeper.bits();
        fields.any(&mut ear_mic);
        board.beeper = Beeper::written(ear_mic);
        board.keys.fields(fields);
        let Hardware {
            issue_2,
            late_timing,
            snow,
            kempston,
            add_ons,
            automatic,
            keep_playing,
            invert_tape,
        } = &mut board.hardware;
        fields.flags([issue_2, late_timing, snow, kempston]);
        fields.choice(&mut board.loading, &[Loading::Fast, Loading::Real]);
        fields.flags([
            &mut self.is_frame_begun,
            &mut self.nmi_pending,
            &mut self.asked_probe,
            &mut self.is_retriggered,
        ]);
        board.activity.fields(fields);
        fields.added(|fields| {
            fields.flags([keep_playing, invert_tape]);
            fields.any(&mut board.activity.half_rows);
            add_ons.fields(fields);
            automatic.fields(fields);
        });
        if board.model == Model::CpcTune {
            fields.any(&mut board.cpc_data);
        }
    }

    fn paging_fields(&mut self, fields: &mut Fields) {
        fields.any(&mut self.paging.plus3);
        fields.flags([&mut self.paging.is_dos]);
        self.board.bus_latch.fields(fields);
    }

    fn register_fields(&mut self, fields: &mut Fields) {
        let z80 = &mut self.registers;
        let main = [&mut z80.af, &mut z80.bc, &mut z80.de, &mut z80.hl];
        let alternate = [
            &mut z80.af_alt,
            &mut z80.bc_alt,
            &mut z80.de_alt,
            &mut z80.hl_alt,
        ];
        let pointers = [
            &mut z80.ix,
            &mut z80.iy,
            &mut z80.sp,
            &mut z80.pc,
            &mut z80.memptr,
        ];
        for pair in main.into_iter().chain(alternate).chain(pointers) {
            fields.any(pair);
        }
        for byte in [&mut z80.i, &mut z80.r, &mut z80.q] {
            fields.any(byte);
        }
        fields.choice(
            &mut z80.im,
            &[InterruptMode::Zero, InterruptMode::One, InterruptMode::Two],
        );
        fields.flags([
            &mut z80.iff1,
            &mut z80.iff2,
            &mut z80.halted,
            &mut z80.interrupt_deferred,
        ]);
    }
}
