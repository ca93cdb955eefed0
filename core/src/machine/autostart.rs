//! Chooses the command that loads a tape, and feeds it to the ROM's editor.
//!
//! Keys go in through the system variables, as whole tokens. That needs no knowledge of the
//! keyboard's modes, so it works with ROMs that have their keywords spelt out.

use crate::{
    Activity, InterruptMode, Registers,
    machine::memory::Memory,
    rom::system_variables::{ERR_NR, ERR_SP, FLAGS, LAST_K},
    state::Fields,
    tape::{Header, Tape},
};

/// In FLAGS, set until the key in LAST K has been taken.
const NEW_KEY: u8 = 0x20;

/// Frames for which the ROM must have been taking interrupts before a line is begun.
const SETTLE_FRAMES: u8 = 10;
/// In a script: wait until something has been loaded.
const AWAIT_LOAD: u8 = 0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Script {
    None,
    Load,
    LoadAndRun,
    LoadCode,
    LoadScreen,
    MenuLoad,
    MenuLoadAndRun,
}

impl Script {
    const ALL: [Self; 7] = [
        Self::None,
        Self::Load,
        Self::LoadAndRun,
        Self::LoadCode,
        Self::LoadScreen,
        Self::MenuLoad,
        Self::MenuLoadAndRun,
    ];

    /// 0xEF is LOAD, 0xF7 RUN, 0xAF CODE and 0xAA SCREEN$. The 128K's menu opens on its tape
    /// loader, with BASIC one line down.
    fn keys(self) -> &'static [u8] {
        match self {
            Self::None => b"",
            Self::Load => b"\xEF\"\"\r",
            Self::LoadAndRun => b"\xEF\"\"\r\0\xF7\r",
            Self::LoadCode => b"\xEF\"\"\xAF\r",
            Self::LoadScreen => b"\xEF\"\"\xAA\r",
            Self::MenuLoad => b"\r",
            // After a report, the 128K's editor takes one key just to come back.
            Self::MenuLoadAndRun => b"\n\rload\"\"\r\0 run\r",
        }
    }
}

#[derive(Clone, Copy)]
pub struct Autostart {
    script: Script,
    typed: u8,
    settled_frames: u8,
}

impl Autostart {
    pub const IDLE: Self = Self {
        script: Script::None,
        typed: 0,
        settled_frames: 0,
    };

    pub fn for_tape(tape: &[u8], block: usize, has_menu: bool) -> Self {
        let script = match first_file(tape, block) {
            Some(header) if header.is_screen() => Script::LoadScreen,
            Some(header) if header.address().is_some() => Script::LoadCode,
            Some(header) if header.autostart().is_none() && has_menu => Script::MenuLoadAndRun,
            Some(header) if header.autostart().is_none() => Script::LoadAndRun,
            _ if has_menu => Script::MenuLoad,
            _ => Script::Load,
        };
        Self {
            script,
            ..Self::IDLE
        }
    }

    pub fn uses_menu(&self) -> bool {
        matches!(self.script, Script::MenuLoad | Script::MenuLoadAndRun)
    }

    pub fn end_frame(&mut self, registers: &Registers, memory: &mut Memory, activity: Activity) {
        let Some(&key) = self.script.keys().get(usize::from(self.typed)) else {
            return;
        };
        let rom_reads_keys =
            registers.iff1 && registers.im == InterruptMode::One && registers.iy == ERR_NR;
        if key == AWAIT_LOAD {
            self.typed += u8::from(activity.read_tape());
            self.settled_frames = 0;
        } else if self.settled_frames < SETTLE_FRAMES {
            self.settled_frames = if rom_reads_keys && !activity.read_tape() {
                self.settled_frames + 1
            } else {
                0
            };
        } else if rom_reads_keys && memory.read(FLAGS) & NEW_KEY == 0 {
            memory.write(LAST_K, key);
            memory.write(FLAGS, memory.read(FLAGS) | NEW_KEY);
            self.typed += 1;
        }
    }

    pub fn fields(&mut self, fields: &mut Fields) {
        fields.choice(&mut self.script, &Script::ALL);
        fields.any(&mut self.typed);
        fields.any(&mut self.settled_frames);
    }
}

/// The file to ask for: the first program, unless bytes that start by themselves come before it or
/// there is no program at all.
fn first_file(tape: &[u8], block: usize) -> Option<Header> {
    let tape = Tape::unchecked(tape).ok()?;
    let headers = || {
        tape.all_blocks()
            .skip(block)
            .filter_map(|block| Header::parse(block.data()?))
    };
    let starts_itself = |header: &Header| {
        header
            .address()
            .is_some_and(|address| ERR_SP.wrapping_sub(address) < header.length)
    };
    let is_program = |header: &Header| header.kind == crate::tape::FileKind::Program;
    headers()
        .find(|header| is_program(header) || starts_itself(header))
        .or_else(|| headers().find(|header| header.address().is_some()))
}
