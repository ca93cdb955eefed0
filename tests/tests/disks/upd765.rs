//! The +3's controller, against its data sheet.

use std::fs;

use zedex_core::{
    Loading,
    disk::{Disk, Fault, plus3dos},
};
use zedex_tests::corpus;

use super::{
    capture,
    ports::{Ports, sector, track},
};

const STATUS: u16 = 0x2FFD;
const DATA: u16 = 0x3FFD;
const BOTH: [Loading; 2] = [Loading::Fast, Loading::Real];

impl Ports {
    fn send(&mut self, command: &[u8]) {
        for &byte in command {
            assert_eq!(self.read(STATUS) & 0xC0, 0x80);
            self.write(DATA, byte);
        }
    }

    /// Returns the bytes that it read, and the result.
    fn finish(&mut self, mut given: &[u8]) -> (Vec<u8>, Vec<u8>) {
        let (mut data, mut result) = (Vec::new(), Vec::new());
        loop {
            match self.read(STATUS) & 0xF0 {
                0xF0 => data.push(self.read(DATA)),
                0xB0 => self.write(DATA, *given.split_off_first().unwrap()),
                0xD0 => result.push(self.read(DATA)),
                0x80 => return (data, result),
                _ => assert!(self.ms() < 5000),
            }
        }
    }

    fn ask(&mut self, command: &[u8], given: &[u8]) -> (Vec<u8>, Vec<u8>) {
        self.send(command);
        self.finish(given)
    }

    fn result(&mut self, command: &[u8]) -> Vec<u8> {
        self.ask(command, &[]).1
    }
}

/// A command for sectors `first` to `last` of 512 bytes on track 0.
fn on_sectors(code: u8, first: u8, last: u8) -> [u8; 9] {
    [code, 0, 0, 0, first, 2, last, 0x2A, 0xFF]
}

fn numbered() -> Disk {
    let mut disk = plus3dos::blank();
    disk.set_track(0, 0, track((1..=9).map(|r| sector([0, 0, r, 2]))));
    disk
}

#[test]
fn what_is_written_is_read_back_with_its_mark() {
    let bytes = Vec::from_iter((0..1024).map(|at| (at / 3) as u8));
    for loading in BOTH {
        let mut ports = Ports::new(numbered(), loading);
        let ended = vec![0x40, 0x80, 0, 0, 0, 4, 2];
        assert_eq!(ports.ask(&on_sectors(0x49, 3, 4), &bytes).1, ended);
        assert_eq!(
            ports.ask(&on_sectors(0x4C, 3, 4), &[]),
            (bytes.clone(), ended)
        );
        let (data, result) = ports.ask(&on_sectors(0x66, 2, 5), &[]);
        assert_eq!(data, [[2; 512], [5; 512]].concat(), "with skip");
        assert_eq!(result[..3], [0x40, 0x80, 0x40]);
    }
}

#[test]
fn a_track_is_formatted_with_any_ids() {
    for loading in BOTH {
        let mut ports = Ports::new(numbered(), loading);
        let ids = [9, 8, 7, 1, 9, 8, 3, 1, 9, 8, 5, 2];
        assert_eq!(ports.ask(&[0x4D, 0, 1, 3, 0x20, 0x77], &ids).1[..3], [0; 3]);
        assert_eq!(ports.result(&[0x4A, 0]), [0, 0, 0, 9, 8, 7, 1]);
        assert_eq!(ports.disk().sector(0, 0, 3), Some(&[0x77; 256][..]));
        let faults = Vec::from_iter(
            ports
                .disk()
                .track(0, 0)
                .unwrap()
                .sectors
                .iter()
                .map(|it| it.fault),
        );
        assert_eq!(faults, [None, None, Some(Fault::DataCrc)]);
    }
}

#[test]
fn a_seek_takes_its_steps_and_keeps_the_drive_busy_until_it_is_sensed() {
    let mut ports = Ports::new(numbered(), Loading::Real);
    // 12 ms a step, as +3DOS asks.
    ports.send(&[3, 0xAF, 3, 0x0F, 0, 10]);
    ports.wait_ms(115);
    assert_eq!(ports.result(&[8]), [0x80]);
    ports.wait_ms(10);
    assert_eq!(ports.read(STATUS), 0x81);
    assert_eq!(ports.result(&[8]), [0x20, 10]);
    assert_eq!(
        (ports.read(STATUS), ports.result(&[4, 0])),
        (0x80, vec![0x20])
    );
    assert_eq!(ports.result(&[0x4A, 0])[3], 10);

    ports.machine.set_loading(Loading::Fast);
    ports.send(&[7, 0]);
    assert_eq!(ports.result(&[8]), [0x20, 0]);
    assert_eq!(ports.result(&[4, 0]), [0x30]);
}

#[test]
fn a_drive_is_ready_only_with_a_disk_and_its_motor() {
    let mut ports = Ports::new(numbered(), Loading::Fast);
    assert_eq!(ports.result(&[4, 1]), [1], "there is no drive B");
    assert_eq!(ports.result(&[0x4A, 1])[0], 0x49);
    ports.wait_ms(100);
    ports.write(0x1FFD, 0);
    assert_eq!(ports.result(&[4, 0]), [0x30], "it is still turning");
    ports.wait_ms(400);
    assert_eq!(ports.result(&on_sectors(0x46, 1, 1))[0], 0x48);
    ports.write(0x7FFD, 0x20);
    ports.write(0x1FFD, 8);
    assert_eq!(ports.result(&[4, 0]), [0x30], "though paging is locked");
    ports.inserted.disk = None;
    assert_eq!(ports.result(&[4, 0]), [0x50]);
}

#[test]
fn a_track_takes_a_fifth_of_a_second_unless_the_waiting_is_left_out() {
    let [fast, real] = BOTH.map(|loading| {
        let mut ports = Ports::new(numbered(), loading);
        assert_eq!(ports.ask(&on_sectors(0x46, 1, 9), &[]).0.len(), 9 * 512);
        assert_eq!(ports.result(&on_sectors(0x46, 10, 10))[..3], [0x40, 4, 0]);
        ports.ms()
    });
    assert!(fast < 50 && (395..405).contains(&real), "{fast} {real}");
}

#[test]
fn a_byte_that_is_left_ends_the_command_with_an_overrun() {
    for (loading, ms) in [(Loading::Real, 1), (Loading::Fast, 25)] {
        let mut ports = Ports::new(numbered(), loading);
        ports.send(&on_sectors(0x46, 1, 9));
        while ports.read(STATUS) != 0xF0 {}
        ports.wait_ms(ms);
        assert_eq!(ports.finish(&[]), (vec![], vec![0x40, 0x10, 0, 0, 0, 1, 2]));
    }
}

#[test]
fn a_read_of_both_sides_goes_on_with_the_second() {
    let mut disk = numbered();
    let read = [0xC6, 0, 0, 0, 2, 2, 2, 0x2A, 0xFF];
    disk.set_track(0, 1, track((1..=2).map(|r| sector([0, 1, r, 2]))));
    let (data, result) = Ports::new(disk, Loading::Fast).ask(&read, &[]);
    assert_eq!(data, [[2; 512], [1; 512], [2; 512]].concat());
    assert_eq!(result, [0x44, 0x80, 0, 0, 1, 2, 2]);
}

#[test]
fn a_scan_stops_at_the_first_sector_that_meets_it() {
    let mut ports = Ports::new(numbered(), Loading::Fast);
    for (code, given, st2, found) in [
        (0x51, 4, 8, 4),
        (0x51, 20, 4, 9),
        (0x5D, 6, 8, 6),
        (0x59, 6, 0, 1),
    ] {
        let command = [code, 0, 0, 0, 1, 2, 9, 0x2A, 1];
        let (_, result) = ports.ask(&command, &[given; 9 * 512]);
        assert_eq!(result, [0, 0, st2, 0, 0, found, 2], "{code:02X}");
    }
}

#[test]
fn reading_a_track_with_a_larger_size_gives_the_crc_the_gap_and_the_next_id() {
    let mut ports = Ports::new(numbered(), Loading::Fast);
    let (data, result) = ports.ask(&[0x42, 0, 0, 0, 1, 3, 1, 0x2A, 0xFF], &[]);
    assert_eq!((&data[..512], data[514]), (&[1; 512][..], 0x4E));
    // The CRC of this ID is as on any PC's disk.
    let id = [0xA1, 0xA1, 0xA1, 0xFE, 0, 0, 2, 2, 0x9F, 0x3C];
    assert!(data.windows(id.len()).any(|bytes| bytes == id));
    assert_eq!(result[..3], [0x40, 0xA4, 0x20]);
}

/// The table has Fuse's lines, and says where the data sheet differs. A `?` is any digit.
#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn the_probe_prints_what_fuse_or_the_data_sheet_says() {
    let by_the_data_sheet = [
        (3, "0400 08 40 80 40 00 00 05 02"),
        (6, "0200 ?? 40 20 20 00 00 02 02"),
        (7, "0200 ?? 40 20 20 00 00 02 02"),
        (8, "0000 00 40 04 00 00 00 20 02"),
        (9, "0000 00 40 04 00 00 00 03 03"),
        (14, "0800 7B 40 80 00 01 00 03 03"),
        (16, "2000 ?? 40 20 20 02 00 01 06"),
        (18, "0000 00 40 04 10 04 12 C1 02"),
        (20, "0000 00 40 20 00 05 00 01 02"),
        (21, "0000 00 40 01 01 05 00 02 02"),
    ];
    let table = fs::read_to_string(corpus("plus3/fdc-probe.tsv")).unwrap();
    for loading in BOTH {
        let probe = corpus("plus3/fdc-probe.dsk");
        let text = capture().ok(&format!("{probe:?} --load {loading} --frames 800 --text"));
        let lines = Vec::from_iter(text.lines());
        for (number, row) in table.lines().enumerate().skip(1) {
            let own = by_the_data_sheet.iter().find(|it| it.0 == number);
            let expected = own.map_or(row.split('\t').nth(2).unwrap(), |it| it.1);
            let line = lines[number - 1].trim();
            let is_alike = |(a, b)| a == b || b == '?';
            let is_same =
                line.len() == expected.len() && line.chars().zip(expected.chars()).all(is_alike);
            assert!(is_same, "line {number}: {line}, not {expected}");
        }
        assert_ne!(lines[5], lines[6]);
    }
}
