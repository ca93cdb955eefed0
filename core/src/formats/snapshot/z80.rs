//! Z80: 30 bytes of registers, then either 48K as one stream (version 1) or a second header and
//! numbered pages (versions 2 and 3, marked by a PC of 0 in the first header).

use super::{
    AyRegisters, BANK_LEN, BANKS_48, HALT, MAX_PADDING, PairLayout, Snapshot, SnapshotError,
    UNRECORDED_T_STATE,
    bank::{Bank, Sink},
    field, interrupt_mode, put_word, read_pairs,
    run_length::{self, Misfit},
    word, write_pairs,
};
use crate::{Model, Page, machine::model::HAS_LARGE_MODELS};

/// The length of the headers in each version. Version 3 may add a byte for the +3.
const VERSION_1_LEN: usize = 30;
pub const VERSION_2_LEN: usize = 55;
pub const VERSION_3_LEN: usize = 86;

const AF: usize = 0;
const VERSION_1_PC: usize = 6;
const I: usize = 10;
const R: usize = 11;
/// Bit 7 of R in bit 0, and the border in bits 1 to 3.
const FLAGS: usize = 12;
const PACKED: u8 = 1 << 5;
const AF_ALT: usize = 21;
const IFF1: usize = 27;
const IFF2: usize = 28;
/// The interrupt mode in bits 0 and 1.
const SETTINGS: usize = 29;
const ISSUE_2: u8 = 1 << 2;
const KEMPSTON: u8 = 1 << 6;

const PC: usize = 32;
const HARDWARE: usize = 34;
const PAGING: usize = 35;
const INTERFACE_1_PAGED: usize = 36;
const OPTIONS: usize = 37;
const EXACT_R_AND_LDIR: u8 = 0b11;
const HAS_AY: u8 = 1 << 2;
const AY_IS_FULLER: u8 = 1 << 6;
/// Makes a 48K a 16K, a 128K a +2, and a +3 a +2A.
const MODIFIED_HARDWARE: u8 = 1 << 7;
const AY: usize = 38;
const T_STATES: usize = 55;
const MGT_PAGED: usize = 59;
const LOW_MEMORY_IS_ROM: usize = 61;
const PLUS_3_PAGING: usize = VERSION_3_LEN;

const END_MARKER: &[u8] = &[0x00, 0xED, 0xED, 0x00];
/// In place of a page's length, when it is not packed.
const PLAIN_PAGE: u16 = 0xFFFF;

const PAIRS: &PairLayout = &[
    (2, |r| &mut r.bc),
    (4, |r| &mut r.hl),
    (VERSION_1_PC, |r| &mut r.pc),
    (8, |r| &mut r.sp),
    (13, |r| &mut r.de),
    (15, |r| &mut r.bc_alt),
    (17, |r| &mut r.de_alt),
    (19, |r| &mut r.hl_alt),
    (23, |r| &mut r.iy),
    (25, |r| &mut r.ix),
];

/// Whether the file has a structure that other bytes would not have by chance.
pub fn is_certain(bytes: &[u8]) -> bool {
    has_second_header(bytes) || bytes.ends_with(END_MARKER) && parse(bytes).is_ok()
}

fn has_second_header(bytes: &[u8]) -> bool {
    bytes.len() >= PC && word(bytes, VERSION_1_PC) == 0 && headers_len(bytes).is_some()
}

fn headers_len(bytes: &[u8]) -> Option<usize> {
    let len = PC + usize::from(word(bytes, VERSION_1_LEN));
    [VERSION_2_LEN, VERSION_3_LEN, VERSION_3_LEN + 1]
        .contains(&len)
        .then_some(len)
}

pub fn parse(bytes: &[u8]) -> Result<Snapshot<'_>, SnapshotError> {
    let header = field::<VERSION_1_LEN>(bytes, 0, "the registers")?;
    // The format says so, for the sake of files from its earliest days.
    let flags = if header[FLAGS] == 255 {
        1
    } else {
        header[FLAGS]
    };

    let mut snapshot = Snapshot::new(Model::Spectrum48);
    snapshot.border = flags >> 1 & 7;
    snapshot.issue_2 = header[SETTINGS] & ISSUE_2 != 0;
    snapshot.frame_t_state = UNRECORDED_T_STATE;

    let registers = &mut snapshot.registers;
    read_pairs(PAIRS, header, registers);
    registers.af = word(header, AF).swap_bytes();
    registers.af_alt = word(header, AF_ALT).swap_bytes();
    registers.i = header[I];
    registers.r = header[R] & 0x7F | flags << 7;
    registers.iff1 = header[IFF1] != 0;
    registers.iff2 = header[IFF2] != 0;
    registers.im = interrupt_mode(header[SETTINGS] & 3, SETTINGS)?;

    if registers.pc == 0 {
        let pages_offset = read_second_header(bytes, &mut snapshot)?;
        read_pages(bytes, pages_offset, &mut snapshot)?;
        infer_halt(&mut snapshot);
    } else if flags & PACKED != 0 {
        read_packed_48(bytes, &mut snapshot)?;
    } else {
        read_plain_48(bytes, &mut snapshot)?;
    }
    Ok(snapshot)
}

fn read_plain_48<'a>(bytes: &'a [u8], snapshot: &mut Snapshot<'a>) -> Result<(), SnapshotError> {
    let mut offset = VERSION_1_LEN;
    for bank in BANKS_48 {
        snapshot.set_bank(bank, field(bytes, offset, "a RAM bank")?);
        offset += BANK_LEN;
    }
    // The size is all that tells this layout from any other file.
    if bytes.len() > offset + MAX_PADDING {
        let cause = "it goes on after the last RAM bank";
        return Err(SnapshotError::Damaged { offset, cause });
    }
    Ok(())
}

fn read_packed_48<'a>(bytes: &'a [u8], snapshot: &mut Snapshot<'a>) -> Result<(), SnapshotError> {
    let offset = VERSION_1_LEN;
    let packed = &bytes[offset..];
    let packed = packed.strip_suffix(END_MARKER).unwrap_or(packed);
    match run_length::after(packed, 3 * BANK_LEN) {
        // Some emulators leave out the marker, and some files have padding after it.
        Ok(rest) if rest.starts_with(END_MARKER) || END_MARKER.starts_with(rest) => {}
        Ok(rest) if is_padding(rest) => {}
        Err(Misfit::TooShort) => {
            let part = "the packed memory";
            return Err(SnapshotError::CutShort { offset, part });
        }
        Ok(_) | Err(Misfit::TooLong) => {
            let cause = "the memory unpacks to more than 48K";
            return Err(SnapshotError::Damaged { offset, cause });
        }
    }
    for (slot, bank) in BANKS_48.into_iter().enumerate() {
        let skip = slot * BANK_LEN;
        *snapshot.bank_mut(bank) = Bank::RunLength { packed, skip };
    }
    Ok(())
}

fn is_padding(bytes: &[u8]) -> bool {
    let is_filled = |filler| bytes.iter().all(|byte| *byte == filler);
    bytes.len() <= MAX_PADDING && (is_filled(0) || is_filled(0x1A))
}

/// Returns where the pages start.
fn read_second_header(bytes: &[u8], snapshot: &mut Snapshot) -> Result<usize, SnapshotError> {
    let (offset, part) = (VERSION_1_LEN, "the second header");
    field::<2>(bytes, offset, part)?;
    let len = headers_len(bytes).ok_or(SnapshotError::Damaged {
        offset,
        cause: "the second header has the length of no known version",
    })?;
    let header = bytes
        .get(..len)
        .ok_or(SnapshotError::CutShort { offset, part })?;

    snapshot.model = model(header)?;
    snapshot.registers.pc = word(header, PC);
    if snapshot.has_paging() {
        snapshot.paging = header[PAGING];
    }
    if snapshot.model.spec().has_plus3_paging {
        // Without the byte, a program is likeliest to be under the editor or 48 BASIC.
        let usual = snapshot.paging >> 2 & 0x04;
        snapshot.plus3_paging = header.get(PLUS_3_PAGING).copied().unwrap_or(usual);
    }
    snapshot.add_ons.fuller = header[OPTIONS] & (HAS_AY | AY_IS_FULLER) == HAS_AY | AY_IS_FULLER;
    if snapshot.model.spec().has_ay || header[OPTIONS] & HAS_AY != 0 {
        snapshot.ay = Some(AyRegisters::from_stored(*field(header, AY, part)?));
    }
    if len >= VERSION_3_LEN
        && let Some(t_state) = decode_t_state(header, snapshot.model)
    {
        snapshot.frame_t_state = t_state;
    }
    Ok(len)
}

/// An interface that is fitted but idle does not stop the program from running without it.
fn model(header: &[u8]) -> Result<Model, SnapshotError> {
    let lacking = |offset, name| Err(SnapshotError::UnsupportedHardware { offset, name });
    let is_modified = header[OPTIONS] & MODIFIED_HARDWARE != 0;
    let number = match header[HARDWARE] {
        // Version 3 gave number 3 to the MGT interfaces and moved these two up.
        number @ (3 | 4) if header.len() == VERSION_2_LEN => number + 1,
        number => number,
    };
    let name = match number {
        1 | 5 if header[INTERFACE_1_PAGED] == 0xFF => {
            return lacking(INTERFACE_1_PAGED, "an Interface 1");
        }
        3 | 6 if header.get(MGT_PAGED) == Some(&0xFF) => {
            return lacking(MGT_PAGED, "a DISCiPLE or +D disk interface");
        }
        0 | 1 | 3 if is_modified => return Ok(Model::Spectrum16),
        0 | 1 | 3 => return Ok(Model::Spectrum48),
        4 | 5 | 6 | 12 => return Ok(Model::Spectrum128),
        7 | 8 if HAS_LARGE_MODELS && !is_modified => return Ok(Model::Plus3),
        7 | 8 | 13 if HAS_LARGE_MODELS => return Ok(Model::Plus2A),
        9 if HAS_LARGE_MODELS => return Ok(Model::Pentagon),
        2 => "a SamRam",
        7 | 8 if !is_modified => "a Spectrum +3",
        7 | 8 | 13 => "a Spectrum +2A",
        9 => "a Pentagon",
        10 => "a Scorpion",
        11 => "a Didaktik Kompakt",
        14 => "a Timex TC2048",
        15 => "a Timex TC2068",
        128 => "a Timex TS2068",
        _ => {
            let offset = HARDWARE;
            return Err(SnapshotError::UnknownHardware { offset, number });
        }
    };
    lacking(HARDWARE, name)
}

/// A word counts down through each quarter of the frame, and a byte numbers the quarters 3, 0, 1, 2.
fn decode_t_state(header: &[u8], model: Model) -> Option<u32> {
    let quarter = (u32::from(header[T_STATES + 2]) + 1) % 4;
    let quarter_end = (quarter + 1) * (model.frame_t_states() / 4);
    quarter_end.checked_sub(u32::from(word(header, T_STATES)) + 1)
}

fn encode_t_state(header: &mut [u8], t_state: u32, model: Model) {
    let quarter_len = model.frame_t_states() / 4;
    let countdown = quarter_len - 1 - t_state % quarter_len;
    put_word(header, T_STATES, countdown as u16);
    header[T_STATES + 2] = ((t_state / quarter_len + 3) % 4) as u8;
}

/// The format has no flag for a halted CPU: emulators leave PC on the `HALT`, to be run again. If the
/// interrupt is due, it would come first and return to that `HALT`, and the program would lose a frame.
fn infer_halt(snapshot: &mut Snapshot) {
    snapshot.registers.halted = snapshot.frame_t_state < snapshot.model.spec().interrupt_t_states
        && snapshot.peek(snapshot.registers.pc) == Some(HALT);
}

fn page_number(snapshot: &Snapshot, bank: u8) -> u8 {
    match bank {
        2 if !snapshot.has_paging() => 4,
        0 if !snapshot.has_paging() => 5,
        _ => bank + 3,
    }
}

/// The ROMs of interfaces are passed over, as is anything but a page after the last of the RAM.
fn read_pages<'a>(
    bytes: &'a [u8],
    mut offset: usize,
    snapshot: &mut Snapshot<'a>,
) -> Result<(), SnapshotError> {
    loop {
        let (number, page, end) = match (page_at(bytes, offset), snapshot.missing_bank()) {
            (Err(_), None) => return Ok(()),
            (Err(_), Some(bank)) if offset == bytes.len() => {
                return Err(SnapshotError::MissingBank { offset, bank });
            }
            (outcome, _) => outcome?,
        };
        let mut banks = snapshot.model.ram_banks().iter();
        let bank = banks.find(|bank| page_number(snapshot, **bank) == number);
        match (number, bank) {
            (_, Some(bank)) if snapshot.missing_bank().is_some() => {
                *snapshot.bank_mut(*bank) = page;
            }
            #[cfg(feature = "alloc")]
            (0, _) => snapshot.roms.basic_page = Some(page),
            #[cfg(feature = "alloc")]
            (2, _) if snapshot.has_paging() => snapshot.roms.editor_page = Some(page),
            _ => {}
        }
        offset = end;
    }
}

/// Its number, its memory, and where it ends.
fn page_at(bytes: &[u8], offset: usize) -> Result<(u8, Bank<'_>, usize), SnapshotError> {
    let part = "a page of memory";
    let header @ [_, _, number] = field(bytes, offset, part)?;
    let is_plain = word(header, 0) == PLAIN_PAGE;
    let len = if is_plain {
        BANK_LEN
    } else {
        word(header, 0).into()
    };
    let data = bytes[offset + header.len()..].get(..len);
    let data = data.ok_or(SnapshotError::CutShort { offset, part })?;
    let page = page(data, is_plain).ok_or(SnapshotError::Damaged {
        offset,
        cause: "a page of memory does not unpack to 16K",
    })?;
    Ok((*number, page, offset + header.len() + len))
}

fn page(data: &[u8], is_plain: bool) -> Option<Bank<'_>> {
    if !is_plain && let Ok([] | END_MARKER) = run_length::after(data, BANK_LEN) {
        return Some(Bank::RunLength {
            packed: data,
            skip: 0,
        });
    }
    // Some emulators give a plain page its true length.
    data.try_into().ok().map(Bank::Plain)
}

pub fn write_version_1(snapshot: &Snapshot, out: &mut Sink) -> Result<(), SnapshotError> {
    if snapshot.model != Model::Spectrum48 || snapshot.registers.pc == 0 {
        return Err(SnapshotError::NotForVersion1);
    }
    let mut header = first_header(snapshot);
    header[FLAGS] |= PACKED;
    out(&header);
    run_length::pack(&BANKS_48.map(|bank| snapshot.bank(bank)), out);
    out(END_MARKER);
    Ok(())
}

/// Writes the version whose headers are `headers_len` long.
pub fn write_paged(snapshot: &Snapshot, headers_len: usize, out: &mut Sink) {
    let headers_len = headers_len + usize::from(snapshot.model.spec().has_plus3_paging);
    let mut header = [0; VERSION_3_LEN + 1];
    header[..VERSION_1_LEN].copy_from_slice(&first_header(snapshot));
    put_word(&mut header, VERSION_1_PC, 0);
    put_word(&mut header, VERSION_1_LEN, (headers_len - PC) as u16);
    put_word(&mut header, PC, snapshot.registers.pc);
    header[OPTIONS] = EXACT_R_AND_LDIR;
    if snapshot.model == Model::Spectrum16 {
        header[OPTIONS] |= MODIFIED_HARDWARE;
    }
    header[HARDWARE] = match snapshot.model {
        Model::Spectrum16 | Model::Spectrum48 | Model::SpectrumTune | Model::CpcTune => 0,
        Model::Spectrum128 if headers_len == VERSION_2_LEN => 3,
        Model::Spectrum128 => 4,
        Model::Plus3 => 7,
        Model::Pentagon | Model::Pentagon512 => 9,
        Model::Plus2A => 13,
    };
    let paging = snapshot.latches();
    (header[PAGING], header[PLUS_3_PAGING]) = (paging.main, paging.plus3);
    if let Some(ay) = snapshot.ay {
        header[OPTIONS] |= HAS_AY | (u8::from(snapshot.add_ons.fuller) * AY_IS_FULLER);
        header[AY] = ay.selected;
        header[AY + 1..VERSION_2_LEN].copy_from_slice(&ay.values);
    }
    encode_t_state(&mut header, snapshot.frame_t_state, snapshot.model);
    if !matches!(snapshot.pages()[0], Page::Ram(_)) {
        header[LOW_MEMORY_IS_ROM..][..2].fill(0xFF);
    }
    out(&header[..headers_len]);

    // A 16K has three pages too, for readers that take it for a 48K.
    let banks = if snapshot.has_paging() {
        snapshot.model.ram_banks()
    } else {
        &BANKS_48
    };
    for bank in banks {
        let number = page_number(snapshot, *bank);
        write_page(snapshot.bank(*bank), number, headers_len, out);
    }
}

fn write_page(bank: Bank, number: u8, headers_len: usize, out: &mut Sink) {
    let mut packed_len = 0;
    run_length::pack(&[bank], &mut |piece| packed_len += piece.len());
    // Plain pages came with version 3. At worst, packing makes five bytes of three.
    let is_plain = packed_len >= BANK_LEN && headers_len >= VERSION_3_LEN;
    let len = if is_plain {
        PLAIN_PAGE
    } else {
        packed_len as u16
    };
    let [low, high] = len.to_le_bytes();
    out(&[low, high, number]);
    if is_plain {
        bank.emit(out);
    } else {
        run_length::pack(&[bank], out);
    }
}

fn first_header(snapshot: &Snapshot) -> [u8; VERSION_1_LEN] {
    let registers = snapshot.registers;
    let mut header = [0; VERSION_1_LEN];
    write_pairs(PAIRS, &mut header, registers);
    put_word(&mut header, AF, registers.af.swap_bytes());
    put_word(&mut header, AF_ALT, registers.af_alt.swap_bytes());
    header[I] = registers.i;
    header[R] = registers.r & 0x7F;
    header[FLAGS] = registers.r >> 7 | (snapshot.border & 7) << 1;
    header[IFF1] = registers.iff1.into();
    header[IFF2] = registers.iff2.into();
    header[SETTINGS] = registers.im as u8 | KEMPSTON | if snapshot.issue_2 { ISSUE_2 } else { 0 };
    header
}
