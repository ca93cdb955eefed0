//! A machine that does nothing but use the ports that it is told to.

use proptest::{collection::vec as list, prelude::*};
use zedex_core::{
    Inserted, Loading, Machine, Model, Until,
    disk::{Disk, Sector, Track, plus3dos, trdos},
    state::State,
};

use crate::formats::samples::seeded;

/// In the ROM: `IN A,(C)`, `OUT (C),A`, and a loop.
const CODE: [u8; 6] = [0xED, 0x78, 0xED, 0x79, 0x18, 0xFE];

#[derive(Clone)]
pub struct Ports {
    pub machine: Box<Machine>,
    pub inserted: Inserted,
}

impl Ports {
    /// A +3 with its motor on, or a Pentagon with its DOS paged in.
    pub fn new(disk: Disk, loading: Loading) -> Self {
        let model = disk.model();
        let bank = std::array::from_fn(|at| *CODE.get(at).unwrap_or(&0));
        let rom = bank.repeat(model.rom_len() / bank.len());
        let mut machine = Box::new(Machine::new(model, &rom).unwrap());
        machine.set_dos_rom(&bank);
        machine.set_dos_paged(true);
        machine.set_plus3_paging(0x08);
        machine.set_loading(loading);
        let inserted = disk.into();
        Self { machine, inserted }
    }

    pub fn disk(&self) -> &Disk {
        self.inserted.disk.as_ref().unwrap()
    }

    fn run_from(&mut self, pc: u16, port: u16, value: u8, t_states: u64) -> u8 {
        let mut registers = self.machine.registers();
        (registers.pc, registers.bc, registers.af) = (pc, port, u16::from(value) << 8);
        self.machine.set_registers(registers);
        let end = self.machine.t_states() + t_states;
        while self.machine.t_states() < end {
            (self.machine).run(Until::TStates(end), &mut self.inserted, &mut ());
        }
        self.machine.registers().a()
    }

    pub fn read(&mut self, port: u16) -> u8 {
        self.run_from(0, port, 0, 1)
    }

    pub fn write(&mut self, port: u16, value: u8) {
        self.run_from(2, port, value, 1);
    }

    pub fn wait_ms(&mut self, ms: u64) {
        self.run_from(
            4,
            0,
            0,
            ms * u64::from(self.machine.model().cpu_hz()) / 1000,
        );
    }

    pub fn ms(&self) -> u64 {
        self.machine.t_states() * 1000 / u64::from(self.machine.model().cpu_hz())
    }
}

/// A sector that is full of its own number.
pub fn sector(id: [u8; 4]) -> Sector {
    Sector::new(id, vec![id[2]; 128 << id[3].min(5)])
}

pub fn track(sectors: impl IntoIterator<Item = Sector>) -> Track {
    let mut track = Track::default();
    track.sectors.extend(sectors);
    track
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_use_of_the_ports_goes_on_alike_from_a_state(
        (is_plus3, is_fast) in any::<(bool, bool)>(),
        steps in list((0..12_u8, prop_oneof![0..3_u8, any::<u8>()]), 600),
    ) {
        let disk = if is_plus3 { plus3dos::blank() } else { trdos::blank() };
        let mut first = Ports::new(disk.clone(), [Loading::Real, Loading::Fast][usize::from(is_fast)]);
        let step = |ports: &mut Ports, &(deed, value): &(u8, u8)| {
            let port = match ports.machine.model() {
                Model::Plus3 => [0x2FFD, 0x3FFD][usize::from(deed % 5 > 0)],
                _ => [0x1F, 0x3F, 0x5F, 0x7F, 0xFF][usize::from(deed % 5)],
            };
            match deed {
                0..5 => ports.write(port, if port == 0xFF { value & 0x14 } else { value }),
                11 => ports.wait_ms(value.into()),
                _ => return ports.read(port),
            }
            0
        };
        let (before, after) = steps.split_at(300);
        before.iter().for_each(|it| _ = step(&mut first, it));
        let (mut second, mut state) = (Ports::new(disk, Loading::Fast), Vec::new());
        first.machine.save_state(&mut |bytes| state.extend(bytes));
        second.machine.load_state(&State::parse(&state).unwrap()).unwrap();
        second.inserted = first.inserted.clone();
        for it in after {
            prop_assert_eq!(step(&mut first, it), step(&mut second, it));
        }
    }
}
