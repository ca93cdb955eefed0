//! SNA: 27 bytes of registers and the 48K in view. A 128K adds PC, its paging and its other banks.

use super::{
    BANK_LEN, MAX_PADDING, PairLayout, Snapshot, SnapshotError, UNRECORDED_T_STATE, bank::Sink,
    field, interrupt_mode, read_pairs, word, write_pairs,
};
use crate::{Model, machine::model::HAS_LARGE_MODELS};

const HEADER_LEN: usize = 27;
const LEN_48: usize = HEADER_LEN + 3 * BANK_LEN;
const LEN_128: usize = LEN_48 + 4 + 5 * BANK_LEN;
/// With bank 2 or 5 at 0xC000, that bank is stored twice.
const LEN_128_LONG: usize = LEN_128 + BANK_LEN;

const I: usize = 0;
const INTERRUPTS: usize = 19;
const IFF2: u8 = 1 << 2;
const R: usize = 20;
const SP: usize = 23;
const IM: usize = 25;
const BORDER: usize = 26;

const PAIRS: &PairLayout = &[
    (1, |r| &mut r.hl_alt),
    (3, |r| &mut r.de_alt),
    (5, |r| &mut r.bc_alt),
    (7, |r| &mut r.af_alt),
    (9, |r| &mut r.hl),
    (11, |r| &mut r.de),
    (13, |r| &mut r.bc),
    (15, |r| &mut r.iy),
    (17, |r| &mut r.ix),
    (21, |r| &mut r.af),
    (SP, |r| &mut r.sp),
];

/// Whether the size is that of an SNA, or a little more with a header that would suit one.
pub fn is_likely(bytes: &[u8]) -> bool {
    [LEN_48, LEN_128, LEN_128_LONG].into_iter().any(|len| {
        match bytes.len().checked_sub(len) {
            Some(0) => true,
            // An unpacked Z80 version 1 is just three bytes longer than a 48K SNA.
            Some(3) if len == LEN_48 => false,
            Some(1..=MAX_PADDING) => bytes[IM] <= 2 && bytes[BORDER] <= 7,
            _ => false,
        }
    })
}

pub fn parse(bytes: &[u8]) -> Result<Snapshot<'_>, SnapshotError> {
    let header = field::<HEADER_LEN>(bytes, 0, "the registers")?;
    let is_128 = bytes.len() > LEN_48 + MAX_PADDING;
    let mut snapshot = Snapshot::new(if is_128 {
        Model::Spectrum128
    } else {
        Model::Spectrum48
    });
    snapshot.border = header[BORDER] & 7;
    snapshot.frame_t_state = UNRECORDED_T_STATE;

    let registers = &mut snapshot.registers;
    read_pairs(PAIRS, header, registers);
    registers.i = header[I];
    registers.r = header[R];
    registers.im = interrupt_mode(header[IM] & 3, IM)?;
    // The format comes from a copier that resumed with RETN, which copies IFF2 to IFF1.
    registers.iff2 = header[INTERRUPTS] & IFF2 != 0;
    registers.iff1 = registers.iff2;

    if is_128 {
        read_128_state(bytes, &mut snapshot)?;
    }
    // Backwards, so that of a bank stored twice the copy in its usual place counts.
    for (slot, bank) in snapshot.mapped_banks().into_iter().enumerate().rev() {
        let offset = HEADER_LEN + slot * BANK_LEN;
        snapshot.set_bank(bank, field(bytes, offset, "a RAM bank")?);
    }
    if !is_128 {
        pop_pc(&mut snapshot)?;
    }
    Ok(snapshot)
}

fn read_128_state<'a>(bytes: &'a [u8], snapshot: &mut Snapshot<'a>) -> Result<(), SnapshotError> {
    let state @ [_, _, paging, tr_dos] = field(bytes, LEN_48, "the 128K state")?;
    snapshot.registers.pc = word(state, 0);
    snapshot.paging = *paging;

    let mut offset = LEN_48 + state.len();
    for bank in hidden_banks(snapshot) {
        snapshot.set_bank(bank, field(bytes, offset, "a RAM bank")?);
        offset += BANK_LEN;
    }
    if bytes.len() > offset + MAX_PADDING && bytes.len() != LEN_128_LONG {
        let cause = "it goes on after the last RAM bank";
        return Err(SnapshotError::Damaged { offset, cause });
    }
    // The disk ROM pages itself out at the first fetch from RAM.
    if *tr_dos == 1 && snapshot.registers.pc < 0x4000 {
        if !HAS_LARGE_MODELS {
            let (offset, name) = (LEN_48 + 3, "a Beta disk interface (TR-DOS)");
            return Err(SnapshotError::UnsupportedHardware { offset, name });
        }
        (snapshot.model, snapshot.is_dos_paged) = (Model::Pentagon, true);
    }
    Ok(())
}

fn hidden_banks(snapshot: &Snapshot) -> impl Iterator<Item = u8> + use<> {
    let mapped = snapshot.mapped_banks();
    (0..8).filter(move |bank| !mapped.contains(bank))
}

fn pop_pc(snapshot: &mut Snapshot) -> Result<(), SnapshotError> {
    let sp = snapshot.registers.sp;
    let (Some(low), Some(high)) = (snapshot.peek(sp), snapshot.peek(sp.wrapping_add(1))) else {
        return Err(SnapshotError::Damaged {
            offset: SP,
            cause: "the stack, which should hold PC, is in ROM",
        });
    };
    snapshot.registers.pc = u16::from_le_bytes([low, high]);
    snapshot.registers.sp = sp.wrapping_add(2);
    Ok(())
}

pub fn write(snapshot: &Snapshot, out: &mut Sink) -> Result<(), SnapshotError> {
    if snapshot.has_paging() {
        write_128(snapshot, out);
        Ok(())
    } else {
        write_48(snapshot, out)
    }
}

fn write_48(snapshot: &Snapshot, out: &mut Sink) -> Result<(), SnapshotError> {
    let sp = snapshot.registers.sp;
    let pushed_sp = sp.wrapping_sub(2);
    if !(0x4000..=0xFFFE).contains(&pushed_sp) {
        return Err(SnapshotError::StackInRom { sp });
    }
    out(&header(snapshot, pushed_sp));

    let mut start = 0x4000;
    let mut write_with_pc = |piece: &[u8]| {
        let mut written = 0;
        for (address, byte) in (usize::from(pushed_sp)..).zip(snapshot.registers.pc.to_le_bytes()) {
            if (start..start + piece.len()).contains(&address) {
                out(&piece[written..address - start]);
                out(&[byte]);
                written = address - start + 1;
            }
        }
        out(&piece[written..]);
        start += piece.len();
    };
    for bank in snapshot.mapped_banks() {
        snapshot.bank(bank).emit(&mut write_with_pc);
    }
    Ok(())
}

fn write_128(snapshot: &Snapshot, out: &mut Sink) {
    out(&header(snapshot, snapshot.registers.sp));
    for bank in snapshot.mapped_banks() {
        snapshot.bank(bank).emit(out);
    }
    let [pc_low, pc_high] = snapshot.registers.pc.to_le_bytes();
    out(&[
        pc_low,
        pc_high,
        snapshot.paging,
        snapshot.latches().is_dos.into(),
    ]);
    for bank in hidden_banks(snapshot) {
        snapshot.bank(bank).emit(out);
    }
}

fn header(snapshot: &Snapshot, sp: u16) -> [u8; HEADER_LEN] {
    let mut registers = snapshot.registers;
    registers.sp = sp;
    let mut header = [0; HEADER_LEN];
    write_pairs(PAIRS, &mut header, registers);
    header[I] = registers.i;
    header[INTERRUPTS] = if registers.iff2 { IFF2 } else { 0 };
    header[R] = registers.r;
    header[IM] = registers.im as u8;
    header[BORDER] = snapshot.border & 7;
    header
}
