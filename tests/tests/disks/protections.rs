//! Disks shaped like the protected ones, read by a boot sector of ours that works as their loaders do.

use zedex_core::{
    Loading,
    disk::{Fault, Format, Sector, Track, plus3dos},
    session::Options,
};
use zedex_tests::tapes::scrambled;

use super::{
    open,
    ports::{sector, track},
};

/// Sends each command of a table, and stores from address 0 up what it reads and then the result.
/// A row is a length, the command, and a count of bytes after which it stops reading and only waits.
#[rustfmt::skip]
const LOADER: &[u8] = &[
    0xF3, 0x31, 0x00, 0xFE,                         // DI : LD SP,0xFE00
    0x01, 0xFD, 0x1F, 0x3E, 0x0F, 0xED, 0x79,       // The motor is on, and all is RAM
    0x21, 0x00, 0x00, 0xDD, 0x21, 0xA0, 0xFE,       // LD HL,0 : LD IX,table
    0xDD, 0x5E, 0x00, 0x1C, 0x1D, 0x28, 0xFE,       // row: LD E,(IX), and stop at 0
    0xDD, 0x23, 0x06, 0x2F,                         // send: INC IX : LD B,0x2F
    0xED, 0x78, 0xF2, 0x2D, 0xFE,                   // IN A,(C) : JP P
    0x06, 0x3F, 0xDD, 0x7E, 0x00, 0xED, 0x79,       // LD B,0x3F : LD A,(IX) : OUT (C),A
    0x1D, 0x20, 0xED,                               // DEC E : JR NZ,send
    0xDD, 0x5E, 0x01, 0xDD, 0x56, 0x02,             // DE is the count
    0xDD, 0x23, 0xDD, 0x23, 0xDD, 0x23, 0x06, 0x2F,
    0xED, 0x78, 0xF2, 0x4A, 0xFE,                   // poll: IN A,(C) : JP P
    0xE6, 0x20, 0x28, 0x0F,                         // AND 0x20 : JR Z,result
    0x7A, 0xB3, 0x28, 0xF3,                         // LD A,D : OR E : JR Z,poll
    0x06, 0x3F, 0xED, 0xA2, 0x06, 0x2F, 0x1B,       // LD B,0x3F : INI : LD B,0x2F : DEC DE
    0xC3, 0x4A, 0xFE, 0x00,                         // JP poll
    0xED, 0x78, 0xF2, 0x62, 0xFE,                   // result: IN A,(C) : JP P
    0xE6, 0x40, 0x28, 0x08,                         // AND 0x40 : JR Z,done
    0x06, 0x3F, 0xED, 0xA2, 0x06, 0x2F, 0x18, 0xEF, // LD B,0x3F : INI : LD B,0x2F : JR result
    0x2B, 0x7E, 0xFE, 0x80, 0x23, 0x20, 0xA8,       // done: to the next row, unless a seek has not ended
    0x2B, 0x11, 0xFC, 0xFF, 0xDD, 0x19, 0x18, 0xA0,
];
const STOPPED: u16 = 0xFE27;
const READ: u8 = 0x46;
const READ_DELETED: u8 = 0x4C;

/// A table for the loader, and what it should store, where that is known.
#[derive(Default)]
struct Script {
    table: Vec<u8>,
    expected: Vec<Option<u8>>,
}

impl Script {
    fn row(&mut self, command: &[u8], count: usize, expected: &[u8]) {
        let count = (count as u16).to_le_bytes();
        (self.table).extend([&[command.len() as u8], command, &count].concat());
        self.expected.extend(expected.iter().copied().map(Some));
    }

    fn seek(&mut self, cylinder: u8) {
        self.row(&[0x0F, 0, cylinder], 0, &[]);
        self.row(&[8], 0, &[0x20, cylinder]);
    }

    fn read(&mut self, code: u8, id: [u8; 4], last: u8, data: &[u8], status: [u8; 3]) {
        let [c, h, r, n] = id;
        let expected = [data, &status, &[c, h, last, n]].concat();
        self.row(
            &[code, 0, c, h, r, n, last, 0x2A, 0xFF],
            data.len(),
            &expected,
        );
    }

    /// Takes back what is expected of the last `count` bytes before a result, and gives their place.
    fn leave_open(&mut self, count: usize) -> std::ops::Range<usize> {
        let end = self.expected.len() - 7;
        self.expected[end - count..end].fill(None);
        end - count..end
    }

    /// Boots a disk with these tracks, of which the first gets the boot sector, and checks what was stored.
    #[track_caller]
    fn run(&self, tracks: &[Track], loading: Loading) -> Vec<u8> {
        let mut boot = [
            &[0, 0, 40, 9, 2, 1, 3, 2, 0x2A, 0x52, 0, 0, 0, 0, 0, 0],
            LOADER,
        ]
        .concat();
        boot.resize(0xA0, 0);
        boot.extend(&self.table);
        assert!(boot.len() < 511);
        boot.resize(512, 0);
        boot[15] = boot.iter().fold(3, |rest: u8, &it| rest.wrapping_sub(it));
        // The ROM tells the kind of drive by an ID on track 2, and boots no disk without one.
        let mut disk = plus3dos::blank();
        for (cylinder, mut track) in (0..).zip(tracks.iter().cloned()) {
            if cylinder == 0 {
                track
                    .sectors
                    .insert(0, Sector::new([0, 0, 1, 2], boot.clone()));
            }
            disk.set_track(cylinder, 0, track);
        }
        let mut options = Options::default();
        options.loading = Some(loading);
        let mut session = open("a.dsk", &disk.to_bytes(Format::Dsk).unwrap(), &options);
        let has_stopped = (0..1000).any(|_| {
            session.run_frame(&mut ()).unwrap();
            session.machine().registers().pc == STOPPED
        });
        let end = session.machine().registers().hl;
        let stored = Vec::from_iter((0..end).map(|at| session.machine().peek(at)));
        let is_wrong =
            |(&byte, expected): (&u8, &Option<u8>)| expected.is_some_and(|it| it != byte);
        let wrong = stored.iter().zip(&self.expected).position(is_wrong);
        let found = wrong.map(|at| (at, &stored[at..stored.len().min(at + 8)]));
        assert_eq!(
            (has_stopped, found, stored.len()),
            (true, None, self.expected.len()),
            "{loading}"
        );
        stored
    }
}

fn odd(id: [u8; 4], data: &[u8], is_deleted: bool, fault: Option<Fault>) -> Sector {
    let mut sector = Sector::new(id, data.into());
    (sector.is_deleted, sector.fault) = (is_deleted, fault);
    sector
}

/// Three readings of the second sector of track 0, and then a track of five deleted sectors of 1K.
fn read_speedlock(stored: &[u8], loading: Loading) -> [Vec<u8>; 3] {
    let (mut script, data) = (Script::default(), scrambled(5 * 1024));
    let places = [(); 3].map(|()| {
        script.read(READ, [0, 0, 2, 2], 2, &[0; 512], [0x40, 0x20, 0x20]);
        script.leave_open(512)
    });
    script.seek(1);
    script.read(READ_DELETED, [1, 0, 1, 3], 5, &data, [0x40, 0x80, 0]);
    let first = track([odd([0, 0, 2, 2], stored, false, Some(Fault::DataCrc))]);
    let sectors = (1..).zip(data.chunks(1024));
    let second = track(sectors.map(|(r, data)| odd([1, 0, r, 3], data, true, None)));
    let memory = script.run(&[first, second], loading);
    places.map(|place| memory[place].into())
}

#[test]
fn speedlocks_weak_sector_differs_in_each_reading() {
    let (noise, half) = (
        scrambled(3 * 512),
        [vec![0xE5; 256], scrambled(256)].concat(),
    );
    for &loading in Loading::ALL {
        assert_eq!(
            read_speedlock(&noise, loading).concat(),
            noise,
            "the image's own copies"
        );
        let wholly: Vec<usize> = (0..512).collect();
        for (stored, weak) in [
            (&noise[..512], wholly),
            (&half, (256..288).chain(336..512).collect()),
        ] {
            let [a, b, c] = read_speedlock(stored, loading);
            for (one, other) in [(&a, &b), (&b, &c), (&a, &c)] {
                assert_eq!(
                    Vec::from_iter((0..512).filter(|&at| one[at] != other[at])),
                    weak
                );
            }
        }
    }
}

#[test]
fn a_weak_sector_differs_though_only_its_start_is_read() {
    let (mut script, copies) = (Script::default(), scrambled(2 * 512));
    for copy in copies.chunks(512) {
        script.read(READ, [0, 0, 2, 2], 2, &copy[..100], [0x40, 0x10, 0]);
    }
    let weak = track([odd([0, 0, 2, 2], &copies, false, Some(Fault::DataCrc))]);
    script.run(&[weak], Loading::Fast);
}

#[test]
fn a_sector_of_8k_has_a_bad_crc_though_its_image_does_not_say_so() {
    let (mut script, data) = (Script::default(), scrambled(8192));
    script.seek(1);
    script.read(READ, [1, 0, 1, 6], 1, &data, [0x40, 0x20, 0x20]);
    script.leave_open(2048);
    let long = track([odd([1, 0, 1, 6], &data[..6144], false, None)]);
    script.run(&[track([]), long], Loading::Fast);
}

#[test]
fn a_sector_of_8k_gives_its_data_every_time_whether_or_not_it_is_read_to_its_end() {
    let (mut script, data) = (Script::default(), scrambled(6144));
    let long = |cylinder| track([odd([cylinder, 0, 1, 6], &data, true, Some(Fault::DataCrc))]);
    script.seek(1);
    for _ in 0..2 {
        let whole = [&data[..], &[0; 2048]].concat();
        script.read(READ_DELETED, [1, 0, 1, 6], 1, &whole, [0x40, 0x20, 0x20]);
        script.leave_open(2048);
    }
    script.seek(2);
    script.read(READ_DELETED, [2, 0, 1, 6], 1, &data, [0x40, 0x10, 0]);
    for &loading in Loading::ALL {
        script.run(&[track([]), long(1), long(2)], loading);
    }
}

#[test]
fn alkatrazs_false_ids_come_round_in_their_order() {
    let ids = [0x83, 0x11, 0xC7, 0x52, 0x09, 0xFE, 0x30, 0x6A].map(|r| [0xE9, 0x12, r, 2]);
    let mut script = Script::default();
    script.seek(1);
    script.read(READ, ids[2], ids[2][2], &[ids[2][2]; 512], [0x40, 0x80, 0]);
    for id in ids.iter().cycle().skip(3).take(10) {
        script.row(&[0x4A, 0], 0, &[&[0; 3], &id[..]].concat());
    }
    script.read(READ, [1, 0, 1, 2], 1, &[], [0x40, 0x04, 0x10]);
    for &loading in Loading::ALL {
        script.run(&[track([]), track(ids.map(sector))], loading);
    }
}

#[test]
fn paul_owenss_blank_track_has_no_id_and_his_sectors_have_any_size() {
    let mut script = Script::default();
    script.seek(1);
    script.row(&[0x4A, 0], 0, &[0x40, 0x05, 0]);
    script.expected.extend([None; 4]);
    script.seek(2);
    script.read(READ, [2, 0, 0, 0], 0, &[0; 128], [0x40, 0x80, 0]);
    (1..16).for_each(|n| script.row(&[0x4A, 0], 0, &[0, 0, 0, 2, 0, n, n]));
    let sizes = track((0..16).map(|n| Sector::new([2, 0, n, n], vec![0; 128 << n.min(5)])));
    for &loading in Loading::ALL {
        script.run(&[track([]), track([]), sizes.clone()], loading);
    }
}

#[test]
fn opera_softs_last_sector_reads_on_into_the_one_before_it() {
    let mut script = Script::default();
    script.seek(1);
    let echo = [vec![0x4E; 0x512], vec![7; 256]].concat();
    script.read(READ, [1, 0, 8, 8], 8, &echo, [0x40, 0x10, 0]);
    let place = script.leave_open(echo.len());
    let last = odd([1, 0, 8, 8], &[], false, Some(Fault::DataCrc));
    let sectors = track((0..8).map(|r| sector([1, 0, r, 1])).chain([last]));
    for &loading in Loading::ALL {
        let memory = script.run(&[track([]), sectors.clone()], loading);
        assert_eq!(memory[place.clone()][2..], echo[2..], "after the CRC");
    }
}
