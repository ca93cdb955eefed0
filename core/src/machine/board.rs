//! The devices other than CPU and memory, and the ports that reach them.

use crate::{
    Activity, Hardware, Host, Keys, Loading, Model, Voice,
    machine::{
        add_ons::{Expansion, is_add_on_port},
        deck::{Deck, listening, rom_routines},
        memory::Memory,
        model::HAS_LARGE_MODELS,
        sound::{Ay, Beeper, Mixer, TAPE_PEAK},
        ula::{BusLatch, FloatingBus, Video},
    },
};

/// The ULA, `xxxx xxxx xxxx xxx0`.
const fn is_ula_port(port: u16) -> bool {
    port & 0x0001 == 0
}

/// The ULA and nothing else that is built in, `xxxx xxxx xxxx xx10`.
pub const fn is_ula_alone(port: u16) -> bool {
    port & 0x0003 == 0x0002
}

/// The Kempston interface, `xxxx xxxx 000x xxxx`.
const fn is_kempston_port(port: u16) -> bool {
    port & 0x00E0 == 0
}

/// Any of the three below, `xxxx xxxx xxxx xx0x`.
const fn is_128k_port(port: u16) -> bool {
    port & 0x0002 == 0
}

/// 128K paging, `0xxx xxxx xxxx xx0x`.
pub const fn is_paging_port(port: u16) -> bool {
    port & 0x8002 == 0
}

/// The AY's register number and its read-back, `11xx xxxx xxxx xx0x`.
pub const fn is_ay_select_port(port: u16) -> bool {
    port & 0xC002 == 0xC000
}

/// The AY's data, `10xx xxxx xxxx xx0x`.
const fn is_ay_data_port(port: u16) -> bool {
    port & 0xC002 == 0x8000
}

/// Why a port wants the CPU to pause after this instruction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Attention {
    None,
    /// Other addresses or ports are contended now.
    Repaged,
    MaybeListening,
    RomLoading,
    RomSaving,
}

#[derive(Clone)]
pub struct Board {
    pub model: Model,
    pub hardware: Hardware,
    pub loading: Loading,
    /// T-states from power-on to this frame's interrupt. Devices count from there.
    pub frame_start: u64,
    pub keys: Keys,
    pub video: Video,
    pub bus_latch: BusLatch,
    pub beeper: Beeper,
    pub ay: Ay,
    pub expansion: Expansion,
    /// What a CPC's tune has put on the AY's data bus.
    pub cpc_data: u8,
    pub mixer: Mixer,
    pub deck: Deck,
    #[cfg(feature = "alloc")]
    pub disk: super::disk::DiskSystem,
    pub activity: Activity,
    pub attention: Attention,
}

impl Board {
    pub const OFF: Self = Self {
        model: Model::Spectrum16,
        hardware: Hardware::NONE,
        loading: Loading::Fast,
        frame_start: 0,
        keys: Keys::NONE,
        video: Video::OFF,
        bus_latch: BusLatch::EMPTY,
        beeper: Beeper::written(0),
        ay: Ay::RESET,
        expansion: Expansion::EMPTY,
        cpc_data: 0,
        mixer: Mixer::OFF,
        deck: Deck::AT_START,
        #[cfg(feature = "alloc")]
        disk: super::disk::DiskSystem::OFF,
        activity: Activity::NONE,
        attention: Attention::None,
    };

    /// Writes to memory, first letting the beam pass over the old value.
    #[inline(always)]
    pub fn write(
        &mut self,
        memory: &mut Memory,
        address: u16,
        value: u8,
        now: u32,
        host: &mut dyn Host,
    ) {
        if let Some(offset) = memory.screen_offset(address)
            && memory.read(address) != value
        {
            self.video.before_write(offset, now, memory.screen(), host);
        }
        memory.write(address, value);
    }

    #[inline(always)]
    pub fn read_port(
        &mut self,
        memory: &mut Memory,
        port: u16,
        now: u32,
        pc: u16,
        host: &mut dyn Host,
    ) -> u8 {
        let spec = self.model.spec();
        let driven = if self.model.plays_tunes() {
            self.read_tune_port(port)
        } else if is_ula_port(port) {
            Some(self.read_ula(port, now, pc, host))
        } else if let Some(value) = self.read_drive(memory, port, now, host) {
            Some(value)
        } else if self.hardware.kempston && is_kempston_port(port) {
            self.activity.read_stick = true;
            Some(self.keys.read_kempston())
        } else if is_ay_select_port(port) && self.has_ay_ports()
            // The +2A and +3 do not decode A14 for a read.
            || is_ay_data_port(port) && spec.has_plus3_paging
        {
            self.read_ay_port()
        } else {
            self.read_add_on_port(port)
        };
        let value = driven.unwrap_or_else(|| match spec.ula.floating_bus {
            FloatingBus::Fetches => self.video.beam.floating_bus(memory.screen(), now),
            FloatingBus::Latched if HAS_LARGE_MODELS => {
                self.bus_latch.read(port, now, &self.video.beam, memory)
            }
            _ => 0xFF,
        });
        let value = host.port_in(port, value, self.frame_start + u64::from(now));
        if is_paging_port(port) && spec.pages_on_reads {
            self.write_paging_port(memory, port, value, now, host);
        }
        value
    }

    /// [`read_port`](Self::read_port) for a port that [`is_ula_alone`].
    #[inline(always)]
    pub fn read_ula_alone(&mut self, port: u16, now: u32, pc: u16, host: &mut dyn Host) -> u8 {
        let value = self.read_ula(port, now, pc, host);
        host.port_in(port, value, self.frame_start + u64::from(now))
    }

    #[inline(always)]
    pub fn write_port(
        &mut self,
        memory: &mut Memory,
        port: u16,
        value: u8,
        now: u32,
        host: &mut dyn Host,
    ) {
        if self.model.plays_tunes() {
            self.write_tune_port(memory, port, value, now, host);
        } else {
            if is_ula_port(port) {
                self.write_ula(memory, value, now, host);
            } else if self.write_drive(memory, port, value, now, host) {
                return host.port_out(port, value, self.frame_start + u64::from(now));
            }
            if is_128k_port(port) {
                self.write_128k_port(memory, port, value, now, host);
            } else if is_add_on_port(port) {
                self.write_add_on_port(memory, port, value, now, host);
            }
        }
        host.port_out(port, value, self.frame_start + u64::from(now));
    }

    #[inline(never)]
    pub fn write_128k_port(
        &mut self,
        memory: &mut Memory,
        port: u16,
        value: u8,
        now: u32,
        host: &mut dyn Host,
    ) {
        if is_paging_port(port) {
            if self.model.spec().has_paging {
                self.write_paging_port(memory, port, value, now, host);
            }
        } else {
            self.write_ay_port(port, value, now, host);
        }
    }

    #[inline(always)]
    fn read_ula(&mut self, port: u16, now: u32, pc: u16, host: &mut dyn Host) -> u8 {
        self.activity.count_ula_reads(port, 1);
        if pc == rom_routines::LOAD_TRAP && self.loading == Loading::Fast {
            self.attention = Attention::RomLoading;
        } else if listening::is_worth_checking(self.activity.ula_reads)
            && self.deck.needs_listener_check()
        {
            self.attention = Attention::MaybeListening;
        }
        self.play_tape_until(now, host);
        self.ula_value(port)
    }

    /// `1 EAR 1 KKKKK`, with the tape as far as it has been played.
    #[inline(always)]
    pub fn ula_value(&self, port: u16) -> u8 {
        let ear = self
            .deck
            .level()
            .map(|high| high != self.hardware.invert_tape)
            .unwrap_or_else(|| {
                self.beeper.reads_high(self.hardware.issue_2) && self.model.spec().ula.echoes_ear
            });
        0xA0 | u8::from(ear) << 6 | self.keys.read_matrix(port)
    }

    /// `xxx EAR MIC BBB`, with the border in the low bits.
    #[inline(always)]
    pub fn write_ula(&mut self, memory: &Memory, value: u8, now: u32, host: &mut dyn Host) {
        if value & 7 != self.video.border() {
            self.video.set_border(value & 7, now, memory.screen(), host);
        }
        let beeper = Beeper::written(value);
        if beeper != self.beeper {
            self.move_beeper(beeper, now);
        }
    }

    #[inline(never)]
    fn move_beeper(&mut self, beeper: Beeper, now: u32) {
        self.beeper = beeper;
        self.activity.count_edge();
        self.mixer
            .set_level(Voice::Beeper, beeper.level(self.hardware.issue_2), now);
    }

    #[inline(always)]
    pub fn play_tape_until(&mut self, now: u32, host: &dyn Host) {
        if self.deck.has_signal_before(now) {
            self.play_signals_until(now, host);
        }
    }

    #[inline(never)]
    fn play_signals_until(&mut self, now: u32, host: &dyn Host) {
        if self.loading == Loading::Fast && self.mixer.is_silent(Voice::Tape) {
            self.deck.play_pulse(host.tape());
        }
        if self.deck.has_signal_before(now) {
            self.play_and_mix_signals_until(now, host);
        }
    }

    #[inline(never)]
    fn play_and_mix_signals_until(&mut self, now: u32, host: &dyn Host) {
        let (is_48k, is_heard) = (!self.model.spec().has_paging, self.loading == Loading::Real);
        self.deck.run_until(now, host.tape(), is_48k, |high, at| {
            if is_heard || !self.mixer.is_silent(Voice::Tape) {
                let level = if high && is_heard { TAPE_PEAK } else { 0 };
                self.mixer.set_level(Voice::Tape, level, at);
            }
        });
    }

    /// Keeps the mixer from overflowing before `now`.
    pub fn send_sound_before(&mut self, now: u32, host: &mut dyn Host) {
        while self.mixer.deadline() <= now {
            let deadline = self.mixer.deadline();
            self.sound_until(deadline, host);
            self.mixer.send_until(deadline, host);
        }
    }

    pub fn end_frame(&mut self, memory: &Memory, host: &mut dyn Host) {
        let length = self.model.frame_t_states();
        self.video.end_frame(memory.screen(), host);
        if HAS_LARGE_MODELS && self.model.spec().ula.floating_bus == FloatingBus::Latched {
            self.bus_latch.end_frame(length, &self.video.beam, memory);
        }
        self.send_sound_before(length, host);
        self.sound_until(length, host);
        self.mixer.end_frame(self.model, host);
        self.ay.end_frame(length);
        self.deck.end_frame(length);
        #[cfg(feature = "alloc")]
        self.end_drive_frame(memory, host);
        self.activity.ay_sounding = self.ay.is_sounding();
        self.end_add_on_frame(length);
        self.frame_start += u64::from(length);
    }

    fn sound_until(&mut self, now: u32, host: &dyn Host) {
        self.play_tape_until(now, host);
        if self.has_ay() {
            self.ay.run_until(now, &mut self.mixer);
            self.add_on_sound_until(now);
        }
    }
}

/// No model that has a drive can be switched on.
#[cfg(not(feature = "alloc"))]
impl Board {
    fn read_drive(&mut self, _: &Memory, _: u16, _: u32, _: &mut dyn Host) -> Option<u8> {
        None
    }

    fn write_drive(&mut self, _: &Memory, _: u16, _: u8, _: u32, _: &mut dyn Host) -> bool {
        false
    }
}
