//! SZX (zx-state): an 8-byte header, then chunks of a four-letter name, a 32-bit length and data.

use super::{
    AyRegisters, HALT, MOST_BANKS, PairLayout, Snapshot, SnapshotError,
    bank::{Bank, Sink},
    field, interrupt_mode, put_word, read_pairs, word, write_pairs,
};
use crate::{
    Model,
    formats::creator,
    machine::{add_ons::HAS_ALL_ADD_ONS, model::HAS_LARGE_MODELS},
};
#[cfg(feature = "alloc")]
use {super::own_rom::Stored, crate::rom::known::is_standard};

pub const SIGNATURE: &[u8] = b"ZXST";
const HEADER_LEN: usize = 8;
const MACHINE: usize = 6;
const LATE_TIMING: u8 = 1;
const CHUNK_HEADER_LEN: usize = 8;

const CPU_LEN: usize = 37;
const I: usize = 24;
const R: usize = 25;
const IFF1: usize = 26;
const IFF2: usize = 27;
const IM: usize = 28;
const T_STATES: usize = 29;
const INTERRUPT_LEFT: usize = 33;
const CPU_FLAGS: usize = 34;
const AFTER_EI: u8 = 1;
const HALTED: u8 = 2;
const FLAGS_COMPUTED: u8 = 4;
const MEMPTR: usize = 35;

const EAR_MIC: u8 = 0b1_1000;
const ISSUE_2: u8 = 1;
const AY_IN_FULLER: u8 = 1;
const AY_ON_128_PORTS: u8 = 2;
const ZLIB: u8 = 1;
/// In the flags of a Beta 128 interface.
#[cfg(feature = "alloc")]
mod beta {
    pub const CONNECTED: u8 = 1;
    pub const OWN_ROM: u8 = 2;
    pub const PAGED: u8 = 4;
    pub const ZLIB: u8 = 32;
    /// The flags, the count of drives and five registers.
    pub const LEN: usize = 10;
}
const KEMPSTON: u8 = 0;
const NO_JOYSTICK: u8 = 8;
/// A creator is 32 bytes of name and two words of version, then whatever it likes.
const CREATOR_NAME_LEN: usize = 32;
/// The name and the version, which the creator's own notes follow.
const CREATOR_LEN: usize = CREATOR_NAME_LEN + 4;

const PAIRS: &PairLayout = &[
    (0, |r| &mut r.af),
    (2, |r| &mut r.bc),
    (4, |r| &mut r.de),
    (6, |r| &mut r.hl),
    (8, |r| &mut r.af_alt),
    (10, |r| &mut r.bc_alt),
    (12, |r| &mut r.de_alt),
    (14, |r| &mut r.hl_alt),
    (16, |r| &mut r.ix),
    (18, |r| &mut r.iy),
    (20, |r| &mut r.sp),
    (22, |r| &mut r.pc),
];

/// An interface's chunk, the bit of its first byte that says its ROM is paged in, and its name.
/// One that is fitted but idle does not stop the program from running without it.
const INTERFACES: &[(&[u8; 4], u8, &str)] = &[
    (b"IF1\0", 4, "an Interface 1"),
    (b"B128", 4, "a Beta disk interface (TR-DOS)"),
    (b"PLSD", 1, "a +D disk interface"),
    (b"OPUS", 1, "an Opus Discovery"),
    (b"DIDE", 2, "a DivIDE"),
    (b"DMMC", 2, "a DivMMC"),
];

#[derive(Clone, Copy)]
struct Chunk<'a> {
    name: &'a [u8; 4],
    /// Where `data` is in the file.
    offset: usize,
    data: &'a [u8],
}

impl<'a> Chunk<'a> {
    fn at(bytes: &'a [u8], offset: usize) -> Result<Self, SnapshotError> {
        let part = "a chunk";
        let [name @ .., a, b, c, d] = field::<CHUNK_HEADER_LEN>(bytes, offset, part)?;
        let len = usize::try_from(u32::from_le_bytes([*a, *b, *c, *d])).unwrap_or(usize::MAX);
        let data = bytes[offset + CHUNK_HEADER_LEN..].get(..len);
        Ok(Self {
            name,
            offset: offset + CHUNK_HEADER_LEN,
            data: data.ok_or(SnapshotError::CutShort { offset, part })?,
        })
    }

    fn start<const N: usize>(&self) -> Result<&'a [u8; N], SnapshotError> {
        self.data.first_chunk().ok_or(self.too_short())
    }

    fn too_short(&self) -> SnapshotError {
        SnapshotError::Damaged {
            offset: self.offset,
            cause: "a chunk is too short for its kind",
        }
    }
}

pub fn parse(bytes: &[u8]) -> Result<Snapshot<'_>, SnapshotError> {
    let [signature @ .., major, minor, machine, flags] =
        *field::<HEADER_LEN>(bytes, 0, "the header")?;
    if signature != SIGNATURE {
        let cause = "it does not begin with ZXST";
        return Err(SnapshotError::Damaged { offset: 0, cause });
    }
    let mut snapshot = Snapshot::new(model(machine)?);
    snapshot.late_timing = flags & LATE_TIMING != 0;

    let (mut cpu, mut pages, mut swaps_af) = (None, [None; MOST_BANKS], false);
    let mut offset = HEADER_LEN;
    while offset < bytes.len() {
        let chunk = match Chunk::at(bytes, offset) {
            Ok(chunk) => chunk,
            Err(_) if is_padding(&bytes[offset..]) => break,
            Err(error) => return Err(error),
        };
        match chunk.name {
            b"CRTR" => swaps_af = is_from_early_libspectrum(chunk.data),
            b"Z80R" => cpu = Some(chunk),
            b"RAMP" => {
                let [_, _, bank] = *chunk.start()?;
                if snapshot.model.ram_banks().contains(&bank) {
                    pages[usize::from(bank)] = Some(chunk);
                }
            }
            _ => read_device(chunk, &mut snapshot)?,
        }
        offset = chunk.offset + chunk.data.len();
    }

    // Unpacked only now, so that a file of a million pages costs no more than one of eight.
    for (bank, page) in snapshot.banks.iter_mut().zip(pages) {
        *bank = page.map_or(Ok(Bank::Absent), read_page)?;
    }
    if let Some(bank) = snapshot.missing_bank() {
        return Err(SnapshotError::MissingBank { offset, bank });
    }
    #[cfg(feature = "alloc")]
    if snapshot.roms.main.is_some() != snapshot.rom().is_some()
        || snapshot.roms.dos.is_some() != snapshot.dos_rom().is_some()
    {
        let cause = "its ROM does not unpack to the size that its machine has";
        return Err(SnapshotError::Damaged { offset, cause });
    }
    let cause = "it ends without the CPU's registers";
    let cpu = cpu.ok_or(SnapshotError::Damaged { offset, cause })?;
    read_cpu(cpu, (major, minor), swaps_af, &mut snapshot)?;
    Ok(snapshot)
}

/// The data of the chunks that have this name.
#[cfg(feature = "alloc")]
pub fn chunks_named<'a>(bytes: &'a [u8], name: &[u8; 4]) -> impl Iterator<Item = &'a [u8]> {
    let first = Chunk::at(bytes, HEADER_LEN).ok();
    let next = move |last: &Chunk| Chunk::at(bytes, last.offset + last.data.len()).ok();
    core::iter::successors(first.filter(|_| bytes.starts_with(SIGNATURE)), next)
        .filter_map(move |chunk| (chunk.name == name).then_some(chunk.data))
}

/// Whether these bytes only round the file up to a block, as old transfers and disk systems did.
fn is_padding(rest: &[u8]) -> bool {
    rest.iter().all(|byte| matches!(byte, 0 | 0x1A))
}

fn model(number: u8) -> Result<Model, SnapshotError> {
    let offset = MACHINE;
    let name = match number {
        0 => return Ok(Model::Spectrum16),
        1 => return Ok(Model::Spectrum48),
        2 | 3 => return Ok(Model::Spectrum128),
        4 if HAS_LARGE_MODELS => return Ok(Model::Plus2A),
        5 if HAS_LARGE_MODELS => return Ok(Model::Plus3),
        7 if HAS_LARGE_MODELS => return Ok(Model::Pentagon),
        13 if HAS_LARGE_MODELS => return Ok(Model::Pentagon512),
        4 => "a Spectrum +2A",
        5 => "a Spectrum +3",
        6 => "a Spectrum +3e",
        7 => "a Pentagon",
        8 => "a Timex TC2048",
        9 => "a Timex TC2068",
        10 => "a Scorpion",
        11 => "a Spectrum SE",
        12 => "a Timex TS2068",
        13 => "a Pentagon 512",
        14 => "a Pentagon 1024",
        15 => "an NTSC Spectrum",
        16 => "a Spectrum 128Ke",
        _ => return Err(SnapshotError::UnknownHardware { offset, number }),
    };
    Err(SnapshotError::UnsupportedHardware { offset, name })
}

/// Up to version 0.5.0, the library behind Fuse stored A before F.
fn is_from_early_libspectrum(creator: &[u8]) -> bool {
    const LABEL: &[u8] = b"libspectrum: 0.";
    let notes = creator.get(CREATOR_LEN..).unwrap_or_default();
    let Some(at) = notes.windows(LABEL.len()).position(|text| text == LABEL) else {
        return false;
    };
    matches!(
        notes[at + LABEL.len()..],
        [b'0'..=b'4', b'.', ..] | [b'5', b'.', b'0', ..]
    )
}

fn read_cpu(
    chunk: Chunk,
    version: (u8, u8),
    swaps_af: bool,
    snapshot: &mut Snapshot,
) -> Result<(), SnapshotError> {
    let cpu = chunk.start::<CPU_LEN>()?;
    let t_state = u32::from_le_bytes(*field(cpu, T_STATES, "the registers")?);
    snapshot.frame_t_state = t_state % snapshot.model.frame_t_states();

    let mut registers = snapshot.registers;
    read_pairs(PAIRS, cpu, &mut registers);
    if swaps_af {
        registers.af = registers.af.swap_bytes();
        registers.af_alt = registers.af_alt.swap_bytes();
    }
    registers.i = cpu[I];
    registers.r = cpu[R];
    registers.iff1 = cpu[IFF1] != 0;
    registers.iff2 = cpu[IFF2] != 0;
    registers.im = interrupt_mode(cpu[IM], chunk.offset + IM)?;
    registers.interrupt_deferred = cpu[CPU_FLAGS] & AFTER_EI != 0;
    registers.halted = cpu[CPU_FLAGS] & HALTED != 0;
    if cpu[CPU_FLAGS] & FLAGS_COMPUTED != 0 {
        registers.q = registers.f();
    }
    if version >= (1, 4) {
        registers.memptr = word(cpu, MEMPTR);
    }
    // The format does not say where a halted PC points. Fuse has it on the HALT; the chip, just after.
    let before = registers.pc.wrapping_sub(1);
    if registers.halted
        && snapshot.peek(registers.pc) != Some(HALT)
        && snapshot.peek(before) == Some(HALT)
    {
        registers.pc = before;
    }
    snapshot.registers = registers;
    Ok(())
}

fn read_device<'a>(chunk: Chunk<'a>, snapshot: &mut Snapshot<'a>) -> Result<(), SnapshotError> {
    let offset = chunk.offset;
    let lacking = |name| Err(SnapshotError::UnsupportedHardware { offset, name });
    match chunk.name {
        b"SPCR" => {
            let [border, paging, plus3_paging, ula] = *chunk.start()?;
            snapshot.border = border & 7;
            snapshot.ear_mic = ula & EAR_MIC;
            (snapshot.paging, snapshot.plus3_paging) = (paging, plus3_paging);
            let fitted = snapshot.latches();
            (snapshot.paging, snapshot.plus3_paging) = (fitted.main, fitted.plus3);
        }
        #[cfg(feature = "alloc")]
        b"ROM\0" => {
            // Two bytes of flags, and four of the length.
            let header @ [flags, ..] = chunk.start::<6>()?;
            let (bytes, is_packed) = (&chunk.data[header.len()..], flags & ZLIB != 0);
            snapshot.roms.main = Some(Stored { bytes, is_packed });
        }
        #[cfg(not(feature = "alloc"))]
        b"ROM\0" => return lacking("a ROM of its own"),
        #[cfg(feature = "alloc")]
        b"B128" if snapshot.model.spec().has_dos() => {
            let [flags, .., latch, track, sector, _, _] = *chunk.start::<{ beta::LEN }>()?;
            snapshot.beta = Some([latch, track, sector]);
            let (bytes, is_packed) = (&chunk.data[beta::LEN..], flags & beta::ZLIB != 0);
            snapshot.is_dos_paged = flags & beta::PAGED != 0;
            snapshot.roms.dos = (flags & beta::OWN_ROM != 0).then_some(Stored { bytes, is_packed });
        }
        b"KEYB" => snapshot.issue_2 = chunk.start::<1>()?[0] & ISSUE_2 != 0,
        b"AY\0\0" => {
            let [flags, stored @ ..] = *chunk.start::<18>()?;
            snapshot.add_ons.fuller = flags & (AY_IN_FULLER | AY_ON_128_PORTS) == AY_IN_FULLER;
            if snapshot.model.spec().has_ay || flags & (AY_IN_FULLER | AY_ON_128_PORTS) != 0 {
                snapshot.ay = Some(AyRegisters::from_stored(stored));
            }
        }
        b"IF2R" => return lacking("an Interface 2 cartridge"),
        b"MFCE" if chunk.start::<2>()?[1] & 1 != 0 => return lacking("a Multiface"),
        _ => {
            if HAS_ALL_ADD_ONS && snapshot.add_ons.read_szx(chunk.name, chunk.data).is_none() {
                return Err(chunk.too_short());
            }
            for (chunk_name, paged, name) in INTERFACES {
                if chunk.name == *chunk_name && chunk.start::<1>()?[0] & paged != 0 {
                    return lacking(name);
                }
            }
        }
    }
    Ok(())
}

fn read_page(chunk: Chunk<'_>) -> Result<Bank<'_>, SnapshotError> {
    let header @ [flags, _, _] = chunk.start()?;
    let (offset, data) = (chunk.offset, &chunk.data[header.len()..]);
    let bank = if flags & ZLIB == 0 {
        data.try_into().ok().map(Bank::Plain)
    } else {
        #[cfg(not(feature = "alloc"))]
        return Err(SnapshotError::NeedsAlloc { offset });
        #[cfg(feature = "alloc")]
        super::bank::inflate(data).map(|_| Bank::Zlib(data))
    };
    let cause = "a page of memory does not unpack to 16K";
    bank.ok_or(SnapshotError::Damaged { offset, cause })
}

pub fn write(snapshot: &Snapshot, out: &mut Sink) {
    let flag = |is_set, flag| if is_set { flag } else { 0 };
    let machine = match snapshot.model {
        Model::Spectrum16 => 0,
        Model::Spectrum48 | Model::SpectrumTune | Model::CpcTune => 1,
        Model::Spectrum128 => 2,
        Model::Plus2A => 4,
        Model::Plus3 => 5,
        Model::Pentagon => 7,
        Model::Pentagon512 => 13,
    };
    out(SIGNATURE);
    out(&[1, 5, machine, flag(snapshot.late_timing, LATE_TIMING)]);

    let name = creator::name::<CREATOR_NAME_LEN>();
    write_chunk(b"CRTR", &[&name, &creator::version(), &[0]], out);
    write_chunk(b"Z80R", &[&cpu(snapshot)], out);

    let border = snapshot.border & 7;
    let paging = snapshot.latches();
    let ula = snapshot.ear_mic & EAR_MIC | border;
    write_chunk(
        b"SPCR",
        &[&[border, paging.main, paging.plus3, ula, 0, 0, 0, 0]],
        out,
    );
    let issue = flag(snapshot.issue_2, ISSUE_2);
    write_chunk(b"KEYB", &[&[issue, 0, 0, 0, NO_JOYSTICK]], out);
    write_chunk(b"JOY\0", &[&[0, 0, 0, 0, KEMPSTON, NO_JOYSTICK]], out);
    if let Some(ay) = snapshot.ay {
        let add_on = match snapshot.add_ons.fuller {
            true => AY_IN_FULLER,
            false => flag(!snapshot.model.spec().has_ay, AY_ON_128_PORTS),
        };
        write_chunk(b"AY\0\0", &[&[add_on, ay.selected], &ay.values], out);
    }
    if HAS_ALL_ADD_ONS {
        (snapshot.add_ons).write_szx(|name, parts| write_chunk(name, parts, out));
    }
    #[cfg(feature = "alloc")]
    write_roms(snapshot, out);
    for number in snapshot.model.ram_banks() {
        write_page(snapshot.bank(*number), *number, out);
    }
}

/// A standard ROM is left out. So TR-DOS, which may not be passed on, is never in a file.
#[cfg(feature = "alloc")]
fn write_roms(snapshot: &Snapshot, out: &mut Sink) {
    let pack = |rom: &[u8]| miniz_oxide::deflate::compress_to_vec_zlib(rom, 6);
    if let Some(rom) = snapshot.rom().filter(|rom| !is_standard(rom)) {
        let length = (rom.len() as u32).to_le_bytes();
        write_chunk(b"ROM\0", &[&[ZLIB, 0], &length, &pack(&rom)], out);
    }
    if snapshot.model.spec().has_dos() {
        let rom = snapshot.dos_rom().filter(|rom| !is_standard(rom));
        let mut header = [0; beta::LEN];
        header[0] = beta::CONNECTED
            | (u8::from(snapshot.is_dos_paged) * beta::PAGED)
            | (u8::from(rom.is_some()) * (beta::OWN_ROM | beta::ZLIB));
        // One drive.
        header[4] = 1;
        header[5..8].copy_from_slice(&snapshot.beta.unwrap_or_default());
        let rom = rom.map(|rom| pack(&rom)).unwrap_or_default();
        write_chunk(b"B128", &[&header, &rom], out);
    }
}

fn cpu(snapshot: &Snapshot) -> [u8; CPU_LEN] {
    let registers = snapshot.registers;
    let mut cpu = [0; CPU_LEN];
    write_pairs(PAIRS, &mut cpu, registers);
    cpu[I] = registers.i;
    cpu[R] = registers.r;
    cpu[IFF1] = registers.iff1.into();
    cpu[IFF2] = registers.iff2.into();
    cpu[IM] = registers.im as u8;
    cpu[T_STATES..INTERRUPT_LEFT].copy_from_slice(&snapshot.frame_t_state.to_le_bytes());
    let interrupt_len = snapshot.model.spec().interrupt_t_states;
    cpu[INTERRUPT_LEFT] = interrupt_len.saturating_sub(snapshot.frame_t_state) as u8;
    cpu[CPU_FLAGS] = (u8::from(registers.interrupt_deferred) * AFTER_EI)
        | (u8::from(registers.halted) * HALTED)
        | (u8::from(registers.q != 0) * FLAGS_COMPUTED);
    put_word(&mut cpu, MEMPTR, registers.memptr);
    cpu
}

#[cfg(feature = "alloc")]
fn write_page(bank: Bank, number: u8, out: &mut Sink) {
    let mut bytes = alloc::vec::Vec::with_capacity(super::BANK_LEN);
    bank.emit(&mut |piece| bytes.extend_from_slice(piece));
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(&bytes, 6);
    if packed.len() < bytes.len() {
        write_chunk(b"RAMP", &[&[ZLIB, 0, number], &packed], out);
    } else {
        write_chunk(b"RAMP", &[&[0, 0, number], &bytes], out);
    }
}

#[cfg(not(feature = "alloc"))]
fn write_page(bank: Bank, number: u8, out: &mut Sink) {
    let header = [0, 0, number];
    write_chunk_header(b"RAMP", header.len() + super::BANK_LEN, out);
    out(&header);
    bank.emit(out);
}

fn write_chunk(name: &[u8; 4], parts: &[&[u8]], out: &mut Sink) {
    write_chunk_header(name, parts.iter().map(|part| part.len()).sum(), out);
    parts.iter().for_each(|part| out(part));
}

fn write_chunk_header(name: &[u8; 4], len: usize, out: &mut Sink) {
    out(name);
    out(&(len as u32).to_le_bytes());
}
