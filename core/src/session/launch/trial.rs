//! Loads a tape on one machine, and watches what the program does there.

use super::{
    hints::Mentions,
    key_search::{KeySearch, picture_hash},
    port_log::{LoggingHost, PortLog},
};
use crate::{
    Key, Keys, Machine,
    machine::{
        load_skip::{HANDOVER_FRAMES, LoadSkip, SILENT_FRAMES},
        search::Search,
    },
    rom::{status, system_variables::PRINTER_BUFFER},
    screen_text::ScreenText,
    typing::rom,
};
use alloc::{boxed::Box, string::ToString};

/// Frames for which a program is watched once it shows life, and then for signs of a crash.
const RUNNING_FRAMES: u32 = 120;
const SURVIVAL_FRAMES: u32 = 150;
/// With this many frames of pulses, a load costs much more than the watching that follows it.
const LONG_LOAD_FRAMES: u32 = 1500;

/// Music may wait behind menus, so these are pressed in turn, three times over.
const USUAL_KEYS: [Key; 6] = [
    Key::Space,
    Key::Enter,
    Key::Fire,
    Key::Digit1,
    Key::Digit0,
    Key::S,
];
const USUAL_KEY_FRAMES: u32 = 50;
const HOLD_FRAMES: u32 = 4;

/// How a program says that it wants one.
const WORDS_FOR_128: [&str; 5] = ["128k", "128 k", "spectrum 128", "128 only", "128 required"];

/// How far a trial has got, or is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Begun,
    /// The program has written to a port of the 128K, or is at a later stage.
    UsedPorts,
    /// It has loaded what it wants, and run for a moment.
    Running,
    Surviving,
    UsualKeysTried,
    EveryKeyTried,
}

/// How things stood at [`Stage::Running`], at which one machine can be compared with another.
#[derive(Clone, Copy, Debug, Default)]
pub struct Report {
    pub block: usize,
    pub picture: u64,
    pub has_tape_ended: bool,
    pub is_searching: bool,
    pub is_in_editor: bool,
    pub shows_error: bool,
    pub says_128: bool,
    pub reads_keys: bool,
    pub has_paging_routines: bool,
    pub mentions: Mentions,
}

/// What has been seen since the tape was last read.
#[derive(Clone, Copy, Debug, Default)]
struct Gap {
    frames: u32,
    /// Frames since the first that read keys or made sound.
    running_frames: u32,
    has_read_keys: bool,
    has_program_read_keys: bool,
}

#[derive(Clone, Debug)]
pub struct Trial {
    pub load: Box<LoadSkip>,
    pub log: PortLog,
    pub stage: Stage,
    pub report: Report,
    pub was_reset: bool,
    /// An editor has the machine while some of the tape is still to come.
    pub is_back_in_basic: bool,
    pub uses_128: bool,
    loading_frames: u32,
    loading_frames_before_port: u32,
    /// None until the tape is first read.
    gap: Option<Gap>,
    search: Search,
    /// A clone that runs on past the load.
    watched: Option<Box<Machine>>,
    stage_frames: u32,
    half_rows: u8,
    key_search: Option<KeySearch>,
}

impl Trial {
    pub fn new(load: LoadSkip, has_begun: bool) -> Self {
        Self {
            gap: has_begun.then(Gap::default),
            log: PortLog::on(load.machine().model()),
            load: Box::new(load),
            stage: Stage::Begun,
            report: Report::default(),
            was_reset: false,
            is_back_in_basic: false,
            uses_128: false,
            loading_frames: 0,
            loading_frames_before_port: 0,
            search: Search::default(),
            watched: None,
            stage_frames: 0,
            key_search: None,
            half_rows: 0,
        }
    }

    pub fn is_alive(&self) -> bool {
        !self.was_reset && !self.is_back_in_basic
    }

    pub fn is_long(&self) -> bool {
        self.loading_frames >= LONG_LOAD_FRAMES
    }

    pub fn was_long_before_any_port(&self) -> bool {
        self.loading_frames_before_port >= LONG_LOAD_FRAMES
    }

    /// Runs one frame.
    pub fn step(&mut self, tape: &[u8]) {
        if !self.load.is_end_found() {
            let log = &mut self.log;
            self.load.step(&mut LoggingHost { tape, log });
            self.observe();
            return;
        }
        if self.stage <= Stage::UsedPorts && self.is_running(tape) {
            self.report = self.make_report(tape);
            return self.enter(Stage::Running, tape);
        }
        if let (Stage::UsualKeysTried, Some(search)) = (self.stage, &mut self.key_search) {
            if let Some(has_music) = search.step(tape) {
                (self.stage, self.uses_128) = (Stage::EveryKeyTried, has_music);
            }
            return;
        }
        let keys = self.keys();
        let machine = (self.watched).get_or_insert_with(|| self.load.ahead().boxed_clone());
        machine.set_keys(keys);
        let log = &mut self.log;
        machine.run_frame(&mut LoggingHost { tape, log });
        let is_loading = machine.activity().read_tape() && self.stage <= Stage::UsedPorts;
        self.stage_frames += u32::from(!is_loading);
        self.observe();
        let usual_frames = 3 * USUAL_KEYS.len() as u32 * USUAL_KEY_FRAMES;
        match self.stage {
            Stage::Running if self.stage_frames >= SURVIVAL_FRAMES => {
                self.enter(Stage::Surviving, tape);
            }
            Stage::Surviving if self.stage_frames >= usual_frames || self.uses_128 => {
                self.enter(Stage::UsualKeysTried, tape);
            }
            _ => {}
        }
    }

    fn machine(&self) -> &Machine {
        self.watched.as_deref().unwrap_or(self.load.ahead())
    }

    fn observe(&mut self) {
        let machine = self.watched.as_deref().unwrap_or(self.load.ahead());
        let activity = machine.activity();
        self.log.end_frame(machine);
        if self.log.has_touched_port {
            self.stage = self.stage.max(Stage::UsedPorts);
        }
        if activity.read_tape() {
            let gap = self.gap.replace(Gap::default()).unwrap_or_default();
            self.search.note(machine.tape_progress(), gap.frames + 1);
            self.loading_frames_before_port += u32::from(!self.log.has_touched_port);
            self.loading_frames += u32::from(self.stage <= Stage::UsedPorts);
        } else if let Some(gap) = &mut self.gap {
            gap.frames += 1;
            if gap.frames > HANDOVER_FRAMES {
                gap.running_frames += u32::from(gap.running_frames > 0 || activity.is_lively());
                gap.has_read_keys |= activity.read_keys();
                gap.has_program_read_keys |= rom::program_read_keys(machine);
                self.half_rows |= activity.half_rows;
            }
            self.was_reset |= status::is_testing_ram(machine);
        }
        self.uses_128 |= activity.ay_sounding;
    }

    /// A program that reads no key, with tape to come, may be a loader that decrypts noisily.
    fn is_running(&self, tape: &[u8]) -> bool {
        let Some(gap) = self.gap else {
            return true;
        };
        let has_all = || gap.has_read_keys || self.uses_128 || self.machine().has_tape_ended(tape);
        self.was_reset
            || self.search.is_hopeless()
            || self.stage_frames >= SILENT_FRAMES
            || gap.running_frames == 0 && gap.frames >= SILENT_FRAMES
            || gap.running_frames >= RUNNING_FRAMES && has_all()
    }

    fn make_report(&self, tape: &[u8]) -> Report {
        let machine = self.machine();
        let screen = ScreenText::read(machine, None);
        let text = screen.to_string().to_lowercase();
        let mut mentions = Mentions::default();
        for &bank in machine.model().ram_banks() {
            let bytes = machine.ram(bank).map_or(&[][..], |bytes| bytes);
            // A 128K's own routines in the printer buffer mention everything.
            let start = if bank == 5 {
                PRINTER_BUFFER.end - 0x4000
            } else {
                0
            };
            mentions.scan(&bytes[start.into()..]);
        }
        Report {
            block: machine.tape_block(),
            picture: picture_hash(machine),
            has_tape_ended: machine.has_tape_ended(tape),
            is_searching: self.search.is_hopeless() || status::is_in_loader(machine),
            is_in_editor: status::is_in_editor(machine),
            shows_error: status::shows_error(machine, &screen),
            says_128: WORDS_FOR_128.iter().any(|words| text.contains(words)),
            reads_keys: self.gap.is_some_and(|gap| gap.has_program_read_keys),
            has_paging_routines: status::has_paging_routines(machine),
            mentions,
        }
    }

    fn enter(&mut self, stage: Stage, tape: &[u8]) {
        self.uses_128 |= self.log.sees_extra_memory_in(self.machine());
        (self.stage, self.stage_frames) = (stage, 0);
        if stage <= Stage::Surviving {
            let machine = self.machine();
            self.is_back_in_basic = status::is_in_editor(machine) && !machine.has_tape_ended(tape);
        }
        match stage {
            _ if self.was_reset || self.report.is_searching && self.search.is_hopeless() => {
                self.stage = Stage::EveryKeyTried;
            }
            Stage::Running => {}
            _ if self.uses_128 || self.is_back_in_basic => self.stage = Stage::EveryKeyTried,
            Stage::Surviving if self.report.mentions.ay_port => {
                self.key_search = Some(KeySearch::new(self.machine(), self.half_rows));
            }
            Stage::UsualKeysTried if self.key_search.is_none() => self.stage = Stage::EveryKeyTried,
            _ => {}
        }
    }

    fn keys(&self) -> Keys {
        let turn = (self.stage_frames / USUAL_KEY_FRAMES) as usize;
        match self.stage == Stage::Surviving && self.stage_frames % USUAL_KEY_FRAMES < HOLD_FRAMES {
            true => USUAL_KEYS[turn % USUAL_KEYS.len()].into(),
            false => Keys::NONE,
        }
    }
}
