//! The Beta 128 and its WD1793, against the data sheet.

use zedex_core::{
    Loading,
    disk::{Disk, Fault, Format, trdos},
};

use super::ports::{Ports, sector, track};

const COMMAND: u16 = 0x1F;
const TRACK: u16 = 0x3F;
const SECTOR: u16 = 0x5F;
const DATA: u16 = 0x7F;
const SYSTEM: u16 = 0xFF;
const BOTH: [Loading; 2] = [Loading::Fast, Loading::Real];

impl Ports {
    /// Gives bytes for as long as they are asked for, or with none takes them. Returns those and the status.
    fn command(&mut self, code: u8, given: Option<&[u8]>) -> (Vec<u8>, u8) {
        self.write(COMMAND, code);
        let mut given = given.map(|bytes| bytes.iter().copied());
        let mut data = Vec::new();
        loop {
            match (self.read(SYSTEM) >> 6, &mut given) {
                (0, _) => assert!(self.ms() < 5000),
                (1, Some(bytes)) => self.write(DATA, bytes.next().unwrap_or(0x4E)),
                (1, None) => data.push(self.read(DATA)),
                _ => return (data, self.read(COMMAND)),
            }
        }
    }

    /// The status without its index pulse, and the track register.
    fn moved(&mut self, code: u8) -> (u8, u8) {
        (self.command(code, None).1 & !2, self.read(TRACK))
    }

    fn read_sector(&mut self, code: u8, number: u8) -> (Vec<u8>, u8) {
        self.write(SECTOR, number);
        self.command(code, None)
    }
}

/// On side 1, so that the catalogue stays.
fn numbered(loading: Loading) -> Ports {
    let mut disk = trdos::blank();
    let mut sectors = Vec::from_iter((1..=16).map(|r| sector([0, 0, r, 1])));
    sectors[1].is_deleted = true;
    for (index, fault) in [(2, Fault::DataCrc), (3, Fault::IdCrc), (4, Fault::NoData)] {
        sectors[index].fault = Some(fault);
    }
    disk.set_track(0, 1, track(sectors));
    let mut ports = Ports::new(disk, loading);
    ports.write(SYSTEM, 0x2C);
    ports
}

#[test]
fn the_head_moves_as_each_command_says() {
    for loading in BOTH {
        let mut ports = numbered(loading);
        ports.write(DATA, 10);
        assert_eq!(ports.moved(0x1B), (0x20, 10));
        assert_eq!(ports.ms(), [0, 300][usize::from(loading == Loading::Real)]);
        assert_eq!(ports.moved(0x58), (0x20, 11));
        assert_eq!(ports.moved(0x3C), (0x20, 12), "again, and verified");
        assert_eq!(
            ports.moved(0x6C),
            (0x30, 12),
            "the register is left, and is wrong"
        );
        assert_eq!(ports.command(0xC0, None).0[0], 11);
        assert_eq!(ports.moved(0x00), (0x04, 0));
    }
}

#[test]
fn the_controller_is_seen_to_be_busy_even_when_the_waiting_is_left_out() {
    let mut ports = numbered(Loading::Fast);
    ports.write(COMMAND, 0x08);
    assert_eq!(ports.read(COMMAND) & 1, 1);
}

#[test]
fn each_kind_of_sector_has_its_status() {
    for loading in BOTH {
        let mut ports = numbered(loading);
        for (number, length, status) in [
            (1, 256, 0),
            (2, 256, 0x20),
            (3, 256, 8),
            (4, 0, 0x18),
            (5, 0, 0x10),
        ] {
            assert_eq!(
                ports.read_sector(0x80, number),
                (vec![number; length], status)
            );
        }
        assert_eq!(ports.read_sector(0x8A, 1).1, 0x10, "the side is compared");
        let (data, status) = ports.read_sector(0x90, 15);
        assert_eq!((data, status), ([[15; 256], [16; 256]].concat(), 0x10));
    }
}

#[test]
fn addresses_come_in_turn_and_the_track_goes_to_the_sector_register() {
    for loading in BOTH {
        let mut ports = numbered(loading);
        let addresses = Vec::from_iter((0..17).map(|_| ports.command(0xC0, None)));
        assert_eq!(addresses[0], (vec![0, 0, 1, 1, 0xFA, 0x0C], 0));
        assert_eq!(addresses[3].1, 8);
        assert!(addresses.iter().map(|it| it.0[2]).eq((1..=16).chain([1])));
        assert_eq!(ports.read(SECTOR), 0);
    }
}

#[test]
fn the_index_hole_passes_five_times_a_second_while_the_head_is_loaded() {
    for loading in BOTH {
        let mut ports = numbered(loading);
        let pulses = |ports: &mut Ports| {
            let seen =
                Vec::from_iter((0..500).map(|_| (ports.wait_ms(2), ports.read(COMMAND) & 2).1));
            seen.windows(2).filter(|pair| pair[0] < pair[1]).count()
        };
        assert_eq!(pulses(&mut ports), 0);
        ports.moved(0x08);
        ports.wait_ms(50);
        assert_eq!(pulses(&mut ports), 5);
        ports.wait_ms(2200);
        assert_eq!(pulses(&mut ports), 0, "the motor has stopped");
    }
}

#[test]
fn a_byte_that_is_left_is_lost_and_the_command_goes_on() {
    for loading in BOTH {
        let mut ports = numbered(loading);
        ports.write(COMMAND, 0x80);
        while ports.read(SYSTEM) < 0x80 {}
        assert_eq!(ports.read(COMMAND), 4);
        assert!(ports.ms() < 20);
    }
}

#[test]
fn a_forced_interrupt_ends_a_command_or_waits_for_the_index() {
    let mut ports = numbered(Loading::Real);
    ports.write(COMMAND, 0x80);
    ports.write(COMMAND, 0xD0);
    assert_eq!([ports.read(SYSTEM) >> 6, ports.read(COMMAND) & 1], [0, 0]);
    ports.write(COMMAND, 0xD8);
    assert_eq!(ports.read(SYSTEM) >> 6, 2);
    ports.command(0xD4, None);
    assert!((199..=200).contains(&ports.ms()));
}

#[test]
fn a_track_that_is_formatted_can_be_written_and_read_whole() {
    let field = |mark: u8, bytes: &[u8]| {
        [
            &[0x4E; 22][..],
            &[0; 12],
            &[0xF5; 3],
            &[mark],
            bytes,
            &[0xF7],
        ]
        .concat()
    };
    let sector = |number| [field(0xFE, &[0, 1, number, 3]), field(0xFB, &[7; 1024])].concat();
    for loading in BOTH {
        let mut ports = numbered(loading);
        let format = Vec::from_iter([5, 1, 9].into_iter().flat_map(sector));
        assert_eq!(ports.command(0xF0, Some(&format)).1, 0);
        assert_eq!(ports.read_sector(0x80, 9), (vec![7; 1024], 0));
        assert_eq!(ports.command(0xA1, Some(&[0xF7; 1024])).1, 0);
        assert_eq!(ports.read_sector(0x80, 9), (vec![0xF7; 1024], 0x20));
        let (raw, status) = ports.command(0xE0, None);
        let ids = raw.windows(6).filter(|it| it[..2] == [0xA1, 0xFE]);
        assert_eq!(Vec::from_iter(ids.map(|it| it[4])), [5, 1, 9]);
        assert_eq!((raw.len(), status), (6250, 0));
    }
}

#[test]
fn a_protected_disk_and_an_empty_drive_refuse() {
    let mut image = trdos::blank().to_bytes(Format::Fdi).unwrap();
    image[3] = 1;
    let mut ports = Ports::new(Disk::parse(&image).unwrap(), Loading::Fast);
    assert_eq!(ports.command(0xA0, Some(&[])).1, 0x40);
    ports.write(SYSTEM, 0x3D);
    assert_eq!(ports.command(0x80, None).1, 0x80, "there is no drive B");
    ports.write(SYSTEM, 0x3C);
    ports.inserted.disk = None;
    assert_eq!(ports.command(0x80, None).1, 0x80);
}
