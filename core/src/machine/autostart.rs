//! Chooses the command that loads a tape, and feeds it to the ROM's editor.
//!
//! Keys go in through the system variables, as whole tokens. That needs no knowledge of the
//! keyboard's modes, so it works with ROMs that have their keywords spelt out.

use super::search::AbandonedSearch;
use crate::{
    Model, Registers,
    machine::{board::Board, memory::Memory},
    rom::system_variables::{DEFAULT_DRIVES, ERR_SP, FLAGS, KSTATE, LAST_K, NEW_KEY, PROGRAM},
    state::Fields,
    tape::{Block, Content, FileKind, Header, Tape},
    typing::rom::can_scan_keys,
};

/// Frames for which the ROM must have been taking interrupts before a line is begun.
const SETTLE_FRAMES: u8 = 10;
/// In a script: wait until something has been loaded.
const AWAIT_LOAD: u8 = 0;
/// The user-defined graphics, which lie above BASIC's stack.
const GRAPHICS_LEN: u32 = 168;
/// What BASIC needs for its stack, or for its variables and workspace, while it loads.
const ROOM: u32 = 256;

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
    /// CODE files to load before the program, and the address to CLEAR first, or 0.
    code_files: u8,
    ramtop: u16,
    typed: u8,
    settled_frames: u8,
    pub(super) abandoned: AbandonedSearch,
}

impl Autostart {
    pub const IDLE: Self = Self {
        script: Script::None,
        code_files: 0,
        ramtop: 0,
        typed: 0,
        settled_frames: 0,
        abandoned: AbandonedSearch::NONE,
    };

    /// For a tape that stands at `block`, and will take `entry` of a select block.
    pub fn for_tape(tape: &[u8], block: usize, entry: u8, model: Model, has_menu: bool) -> Self {
        let files = Files::of(blocks_ahead(tape, block, entry), model);
        let script = match files.main {
            Some(header) if header.is_screen() => Script::LoadScreen,
            Some(header) if header.address().is_some() => Script::LoadCode,
            Some(header) if header.autostart().is_none() && has_menu => Script::MenuLoadAndRun,
            Some(header) if header.autostart().is_none() => Script::LoadAndRun,
            _ if has_menu => Script::MenuLoad,
            _ => Script::Load,
        };
        Self {
            script,
            code_files: files.code_before,
            ramtop: files.ramtop.unwrap_or(0),
            ..Self::IDLE
        }
    }

    pub fn uses_menu(&self) -> bool {
        matches!(self.script, Script::MenuLoad | Script::MenuLoadAndRun)
    }

    /// With CODE to load first, the line begins `CLEAR n: FOR i=1 TO n: LOAD "" CODE: NEXT i:`.
    fn next_key(&self) -> Option<u8> {
        let (keys, typed) = (self.script.keys(), usize::from(self.typed));
        if self.code_files == 0 {
            return keys.get(typed).copied();
        }
        let [open, clear, count, load, rest]: [&[u8]; 5] = match self.script {
            Script::MenuLoad | Script::MenuLoadAndRun => {
                let rest = keys.get(2..).unwrap_or(b"load\"\"\r");
                [
                    b"\n\r",
                    b"clear ",
                    b"for i=1 to ",
                    b"load\"\"code:next i:",
                    rest,
                ]
            }
            _ => [b"", b"\xFD", b"\xEBi=1\xCC", b"\xEF\"\"\xAF:\xF3i:", keys],
        };
        let (ramtop, files) = (digits(self.ramtop), digits(self.code_files.into()));
        let [clear, ramtop] = match self.ramtop {
            0 => [&[][..]; 2],
            _ => [clear, &ramtop],
        };
        let line = [open, clear, ramtop, count, &files, load, rest];
        line.into_iter().flatten().nth(typed).copied()
    }

    pub fn end_frame(&mut self, registers: &Registers, memory: &mut Memory, board: &Board) {
        let activity = board.activity;
        self.abandoned.end_frame(activity.read_tape());
        let Some(key) = self.next_key() else {
            return;
        };
        let rom_reads_keys = can_scan_keys(registers);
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
            if board.model.spec().has_plus3_paging && self.uses_menu() {
                DEFAULT_DRIVES.for_each(|address| memory.write(address, b'T'));
            }
            memory.write(LAST_K, key);
            memory.write(FLAGS, memory.read(FLAGS) | NEW_KEY);
            self.typed += 1;
        }
    }

    pub fn fields(&mut self, fields: &mut Fields) {
        fields.choice(&mut self.script, &Script::ALL);
        fields.any(&mut self.typed);
        fields.any(&mut self.settled_frames);
        fields.added(|fields| {
            fields.any(&mut self.code_files);
            fields.any(&mut self.ramtop);
            self.abandoned.fields(fields);
        });
    }
}

/// A number that ends a statement.
fn digits(number: u16) -> [u8; 6] {
    [10_000, 1000, 100, 10, 1, 0].map(|unit| match number.checked_div(unit) {
        Some(count) => b'0' + (count % 10) as u8,
        None => b':',
    })
}

/// The blocks from `block` on, less those that a select block or a jump leaps over.
pub fn blocks_ahead(tape: &[u8], block: usize, entry: u8) -> impl Iterator<Item = Block<'_>> {
    let all = Tape::unchecked(tape)
        .into_iter()
        .flat_map(|it| it.all_blocks());
    let mut next = block;
    all.filter(move |block| {
        if block.index < next {
            return false;
        }
        let distance = match block.content {
            Content::Jump(distance) => Some(distance),
            Content::Select(mut all) => { all }.nth(entry.into()).or(all.next()).map(|it| it.0),
            _ => None,
        };
        next = block
            .index
            .saturating_add_signed(distance.unwrap_or(0).into());
        true
    })
}

/// The files that the command asks for.
#[derive(Default)]
pub struct Files {
    /// The first program, unless bytes that start by themselves come before it or there is none.
    main: Option<Header>,
    code_before: u8,
    /// Where BASIC's stack must be moved to, to be clear of that CODE.
    ramtop: Option<u16>,
    /// The address of CODE before the program that cannot be loaded first. None then is.
    #[cfg_attr(
        not(feature = "alloc"),
        expect(dead_code, reason = "only a launch warns")
    )]
    pub unloadable: Option<u16>,
}

impl Files {
    pub fn of<'a>(blocks: impl Iterator<Item = Block<'a>>, model: Model) -> Self {
        let top = 0x4000 * (1 + model.ram_banks().len().min(3) as u32) - GRAPHICS_LEN;
        let (mut first_code, mut count, mut has_more_than_screens) = (None, 0_u8, false);
        // The lowest CODE above the printer buffer, and whether any is where BASIC's stack is.
        let (mut lowest, mut is_on_stack) = (u16::MAX, false);
        for header in blocks.filter_map(|block| block.header()) {
            if let Some(address) = header.address() {
                if ERR_SP.wrapping_sub(address) < header.length {
                    return Self::only(Some(header));
                }
                let end = u32::from(address) + u32::from(header.length);
                if end > KSTATE.into() {
                    lowest = lowest.min(address);
                }
                is_on_stack |= end > top - ROOM && u32::from(address) < top;
                first_code = first_code.or(Some(header));
                count = count.saturating_add(1);
                has_more_than_screens |= !header.is_screen();
            } else if header.kind == FileKind::Program {
                let room = ROOM << u32::from(is_on_stack);
                let fits = u32::from(PROGRAM) + u32::from(header.length) + room <= lowest.into();
                let only_program = Self::only(Some(header));
                return match (has_more_than_screens, fits || lowest == u16::MAX) {
                    (false, _) => only_program,
                    (true, false) => Self {
                        unloadable: Some(lowest),
                        ..only_program
                    },
                    (true, true) => Self {
                        code_before: count,
                        ramtop: is_on_stack.then(|| lowest - 1),
                        ..only_program
                    },
                };
            }
        }
        Self::only(first_code)
    }

    fn only(main: Option<Header>) -> Self {
        Self {
            main,
            ..Self::default()
        }
    }
}
