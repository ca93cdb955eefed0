//! A Pentagon with a disk of our making.

use std::ops::{Deref, DerefMut};

use zedex_core::{
    Registers,
    disk::{Disk, Format, trdos},
};
use zedex_tests::{Desk, Running, tapes::scrambled};
use zedex_tools::{Setup, tape::basic};

/// Where a call comes back to, and its stack.
const HOME: u16 = 0xFE00;
const STACK: u16 = 0xFD00;

/// The file `data`, which every disk has after its `boot`.
pub const DATA_ADDRESS: u16 = 40000;
pub const DATA_LEN: usize = 5000;

/// A file's entry and its bytes.
pub type File = (trdos::Entry, Vec<u8>);

pub fn name(text: &str) -> [u8; 8] {
    format!("{text:8}").into_bytes().try_into().unwrap()
}

/// In `text`, `DOS ` at the start of a line's last statement calls the DOS, with the result in `e`.
pub fn program(file_name: &str, line: u16, text: &str) -> File {
    let lines = basic::tokenise(&text.replace("DOS ", "LET e=USR 15619: REM :"), &[]).unwrap();
    let length = lines.len() as u16;
    let bytes = [&lines[..], &[0x80, 0xAA], &line.to_le_bytes()].concat();
    (
        trdos::Entry::new(name(file_name), b'B', length, length),
        bytes,
    )
}

pub fn code(file_name: &str, address: u16, bytes: &[u8]) -> File {
    let entry = trdos::Entry::new(name(file_name), b'C', address, bytes.len() as u16);
    (entry, bytes.into())
}

pub fn disk_with(boot: &str, files: &[File]) -> Disk {
    let mut disk = trdos::blank();
    let data = code("data", DATA_ADDRESS, &scrambled(DATA_LEN));
    for (entry, bytes) in [program("boot", 1, boot), data].iter().chain(files) {
        trdos::save(&mut disk, *entry, bytes, None).unwrap();
    }
    disk
}

#[derive(Clone)]
pub struct Rig(Running);

impl Rig {
    pub fn start(disk: &Disk, setup: &Setup) -> Self {
        let desk = Desk::of("zedex-headless");
        desk.write("disk.fdi", disk.to_bytes(Format::Fdi).unwrap());
        let mut running = Running::new(desk.path("disk.fdi"), setup);
        // A user's own TR-DOS would be preferred.
        let ours = include_bytes!("../../../core/src/rom/dos.rom");
        assert!(running.player.machine().dos_rom() == Some(ours));
        running.player.discard_saves();
        Self(running)
    }

    /// Runs `boot` until it shows `end`.
    #[track_caller]
    pub fn running(boot: &str, files: &[File], end: &str) -> Self {
        let mut rig = Self::start(&disk_with(boot, files), &Setup::default());
        rig.lines_until(end, 3000);
        rig
    }

    /// With BASIC stopped, ready for calls.
    pub fn idle(disk: &Disk) -> Self {
        let mut rig = Self::start(disk, &Setup::default());
        rig.lines_until("0 OK", 500);
        rig
    }

    pub fn disk(&self) -> &Disk {
        self.player.session().disk().unwrap()
    }

    /// The entry and the sectors of a file that has not been erased.
    pub fn file(&self, file_name: &str) -> Option<File> {
        let mut entries = trdos::catalogue(self.disk()).into_iter();
        let entry = entries.find(|it| it.name == name(file_name))?;
        Some((entry, trdos::read(self.disk(), &entry).bytes))
    }

    pub fn read(&self, address: u16, length: usize) -> Vec<u8> {
        Vec::from_iter(
            (address..)
                .take(length)
                .map(|at| self.player.machine().peek(at)),
        )
    }

    pub fn poke(&mut self, address: u16, bytes: &[u8]) {
        for (address, &byte) in (address..=u16::MAX).zip(bytes) {
            self.player.machine_mut().poke(address, byte);
        }
    }

    /// Starts at `address` with interrupts off, and with `stack` above the way [`HOME`].
    pub fn jump(&mut self, address: u16, stack: &[u16], [af, bc, de, hl]: [u16; 4]) {
        const LOOP: [u8; 2] = [0x18, 0xFE];
        self.poke(HOME, &LOOP);
        let words = Vec::from_iter(stack.iter().chain(&[HOME]).flat_map(|it| it.to_le_bytes()));
        let sp = STACK - words.len() as u16;
        self.poke(sp, &words);
        let mut registers = self.player.machine().registers();
        (registers.af, registers.bc, registers.de, registers.hl) = (af, bc, de, hl);
        (registers.pc, registers.sp) = (address, sp);
        (registers.iff1, registers.iff2, registers.halted) = (false, false, false);
        self.player.machine_mut().set_registers(registers);
    }

    /// Runs until the call has come home, with its stack as it was.
    #[track_caller]
    pub fn finish(&mut self) -> Registers {
        let registers = (0..1000)
            .map(|_| self.run(1).player.machine().registers())
            .find(|registers| registers.pc == HOME)
            .expect("the call returns");
        assert_eq!(registers.sp, STACK);
        registers
    }

    /// Function `c` of 0x3D13.
    #[track_caller]
    pub fn function(&mut self, c: u8, [a, b]: [u8; 2], de: u16, hl: u16) -> Registers {
        self.jump(
            0x3D13,
            &[],
            [u16::from(a) << 8, u16::from_be_bytes([b, c]), de, hl],
        );
        self.finish()
    }

    /// Code in the middle of the ROM, reached as loaders reach it: by the first word of `stack`.
    #[track_caller]
    pub fn fragment(&mut self, stack: &[u16], a: u8, [bc, de, hl]: [u16; 3]) -> Registers {
        self.jump(0x3D2F, stack, [u16::from(a) << 8, bc, de, hl]);
        self.finish()
    }

    /// Gives a line to the editor as its codes.
    pub fn enter(&mut self, line: &[u8]) -> &mut Self {
        const LAST_K: u16 = 0x5C08;
        const FLAGS: u16 = 0x5C3B;
        for &code in line.iter().chain(b"\r") {
            self.run(3);
            let flags = self.read(FLAGS, 1)[0];
            self.poke(LAST_K, &[code]);
            self.poke(FLAGS, &[flags | 0x20]);
        }
        self.run(60);
        self
    }

    #[track_caller]
    pub fn assert_shows(&self, expected: &str) {
        let words = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
        let text = self.text();
        assert!(words(&text).contains(&words(expected)), "{text}");
    }
}

impl Deref for Rig {
    type Target = Running;

    fn deref(&self) -> &Running {
        &self.0
    }
}

impl DerefMut for Rig {
    fn deref_mut(&mut self) -> &mut Running {
        &mut self.0
    }
}
