//! The interpreter's instructions, by the fields of an opcode: `xx yyy zzz`, with `yyy` as `pp q`.

use super::{
    A, B, D, F, H, IX, IY, LONGEST_CODE, SP, Z80,
    alu::{self, CARRY, COPIED, HALF_CARRY, KEPT, PARITY, SIGN, SUBTRACT, ZERO},
    trace::Flags,
};
use crate::machine::cpu::{self, Delay};
use core::mem;

/// In place of a register's number.
const MEMORY: usize = 6;

/// Makes a jump table, with a copy of [`Z80::plain`] for each of these opcodes.
macro_rules! dispatch {
    ($z80:ident, $($opcode:literal)*) => {
        match $z80.code(0) {
            $($opcode => {
                if const { $opcode == 0x10 || matches!($opcode & 0xC7, 0x03 | 0x05) } {
                    $z80.skip_delay($opcode);
                }
                $z80.plain::<{ $opcode >> 6 }>($opcode, H);
                return;
            })*
            0xCB | 0xDD | 0xED | 0xFD | 0x27 | 0x76 | 0xFB => {}
        }
    };
}

/// Whether it is neither a prefix nor `DAA`, `HALT` or `EI`.
const fn is_plain(opcode: u8) -> bool {
    !matches!(opcode, 0xCB | 0xDD | 0xED | 0xFD | 0x27 | 0x76 | 0xFB)
}

#[inline(always)]
const fn fields(opcode: u8) -> (usize, usize, usize) {
    let opcode = opcode as usize;
    (opcode >> 6, opcode >> 3 & 7, opcode & 7)
}

/// Whether an index prefix changes what this opcode does, other than CB.
fn is_indexable(opcode: u8) -> bool {
    let is_hl = |register| (H..=MEMORY).contains(&register);
    match fields(opcode) {
        (0, y, 4..=6) => is_hl(y),
        (1, y, z) => opcode != 0x76 && (is_hl(y) || is_hl(z)),
        (2, _, z) => is_hl(z),
        _ => {
            matches!(
                opcode,
                0x21..=0x23 | 0x2A | 0x2B | 0xE1 | 0xE3 | 0xE5 | 0xE9 | 0xF9
            ) || opcode & 0xCF == 0x09
        }
    }
}

impl<const DIRECT: bool> Z80<'_, '_, DIRECT> {
    /// Runs the instruction at PC, or else does nothing and ends the run.
    #[inline(always)]
    pub(super) fn instruction(&mut self) {
        if DIRECT {
            dispatch! { self,
            0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15
            16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31
            32 33 34 35 36 37 38 40 41 42 43 44 45 46 47
            48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63
            64 65 66 67 68 69 70 71 72 73 74 75 76 77 78 79
            80 81 82 83 84 85 86 87 88 89 90 91 92 93 94 95
            96 97 98 99 100 101 102 103 104 105 106 107 108 109 110 111
            112 113 114 115 116 117 119 120 121 122 123 124 125 126 127
            128 129 130 131 132 133 134 135 136 137 138 139 140 141 142 143
            144 145 146 147 148 149 150 151 152 153 154 155 156 157 158 159
            160 161 162 163 164 165 166 167 168 169 170 171 172 173 174 175
            176 177 178 179 180 181 182 183 184 185 186 187 188 189 190 191
            192 193 194 195 196 197 198 199 200 201 202 204 205 206 207
            208 209 210 211 212 213 214 215 216 217 218 219 220 222 223
            224 225 226 227 228 229 230 231 232 233 234 235 236 238 239
            240 241 242 243 244 245 246 247 248 249 250 252 254 255
            }
        }
        let (opcode, next) = (self.code(0), self.code(1));
        let index = if opcode == 0xDD { IX } else { IY };
        let (opcode, hl) = match (opcode, next) {
            (0xED, _) => return self.extended(next),
            (0xCB, _) | (0xDD | 0xFD, 0xCB) => return self.bits((opcode != 0xCB).then_some(index)),
            (0xDD | 0xFD, _) if is_indexable(next) => {
                self.opcode();
                (next, index)
            }
            _ if !DIRECT && is_plain(opcode) => (opcode, H),
            _ => return self.give_up(),
        };
        match opcode >> 6 {
            0 => self.plain::<0>(opcode, hl),
            1 => self.plain::<1>(opcode, hl),
            2 => self.plain::<2>(opcode, hl),
            _ => self.plain::<3>(opcode, hl),
        }
    }

    #[inline(always)]
    fn give_up(&mut self) {
        self.context.has_given_up = true;
        self.context.stop_if(true);
    }

    /// `X` is the opcode's first field, constant so that each copy compiles quickly.
    /// `hl` is H, or the index register that stands for it.
    #[inline(always)]
    fn plain<const X: u8>(&mut self, opcode: u8, hl: usize) {
        let (_, y, z) = fields(opcode);
        self.opcode();
        match X {
            0 => match (z, y) {
                (..4, _) => self.first_quarter(y, z, hl),
                (4 | 5, _) => self.count(y, z == 5, hl),
                (6, MEMORY) if hl != H => {
                    let (offset, value) = (self.byte(), self.byte());
                    self.idle_on_code(2);
                    let address = self.displaced(hl, offset);
                    self.write(address, value);
                }
                (6, _) => {
                    let value = self.byte();
                    self.store(y, value, hl);
                }
                _ => self.on_accumulator(y),
            },
            1 => {
                let value = self.load(z, if y == MEMORY { H } else { hl });
                self.store(y, value, if z == MEMORY { H } else { hl });
            }
            2 => {
                let value = self.load(z, hl);
                self.accumulate(y, value);
            }
            _ => self.last_quarter(y, z, hl),
        }
    }

    /// Lets all but the last round of a delay loop pass, or as many as leave time for a whole one.
    #[inline(always)]
    fn skip_delay(&mut self, opcode: u8) {
        let ahead = &self.memory.bank(self.bank)[self.offset..][..LONGEST_CODE];
        let code = [opcode, ahead[1], ahead[2], ahead[3], ahead[4], ahead[5]];
        let Some(delay) = Delay::decode(self.pc(), &code) else {
            return;
        };
        let (register, is_pair) = delay.counter();
        let count = match is_pair {
            true => self.pair(register),
            false => self.register(register).into(),
        };
        let repeats = u32::from(count.wrapping_sub(1) & if is_pair { 0xFFFF } else { 0xFF });
        let room = self
            .context
            .limit
            .now()
            .saturating_sub(self.time.now() + delay.t_states());
        let rounds = if repeats * delay.t_states() <= room {
            repeats
        } else {
            room / delay.t_states()
        };
        if rounds > 0 {
            match is_pair {
                true => self.set_pair(register, count.wrapping_sub(rounds as u16)),
                false => self.set(register, (count as u8).wrapping_sub(rounds as u8)),
            }
            self.time
                .pass(rounds * delay.t_states(), rounds * delay.fetches());
            self.set_memptr(self.pc());
        }
    }

    /// Relative jumps, and the loads and arithmetic of pairs.
    #[inline(always)]
    fn first_quarter(&mut self, y: usize, z: usize, hl: usize) {
        let (pair, q) = (pair_or_sp(y, hl), y & 1 != 0);
        match (z, y) {
            (0, 0) => {}
            (0, 1) => {
                self.context.trace.has_effect = true;
                let (file, other) = (&mut self.context.file, &mut self.context.registers.af_alt);
                [file[F], file[A]] =
                    mem::replace(other, u16::from_le_bytes([file[F], file[A]])).to_le_bytes();
            }
            (0, 2) => {
                self.idle(1);
                let is_taken = self.step(B, true) != 0;
                self.jump_relative(is_taken);
            }
            (0, _) => {
                let is_taken = y == 3 || self.condition(y - 4);
                self.jump_relative(is_taken);
            }
            (1, _) if q => {
                let (value, flags) = self.add_pair(hl, pair, 0, false);
                self.set_pair(hl, value);
                self.set_flags(self.flags() & KEPT | flags & !KEPT, Flags::Mixed);
            }
            (1, _) => {
                let value = self.word();
                self.set_pair(pair, value);
            }
            (2, 4 | 5) => self.move_pair(hl, q),
            (2, _) => {
                let address = if y < 4 { self.pair(pair) } else { self.word() };
                let next = address.wrapping_add(1);
                if q {
                    let value = self.read(address);
                    self.set(A, value);
                    self.set_memptr(next);
                } else {
                    let value = self.register(A);
                    self.write(address, value);
                    self.set_memptr(u16::from_be_bytes([value, next as u8]));
                }
            }
            _ => {
                self.idle(2);
                if self.step(pair + 1, q) == if q { 0xFF } else { 0 } {
                    let high = self.register(pair);
                    self.set(pair, high.wrapping_add(if q { 0xFF } else { 1 }));
                }
            }
        }
    }

    /// Calls, returns, the stack and ports.
    #[inline(always)]
    fn last_quarter(&mut self, y: usize, z: usize, hl: usize) {
        let pc = self.pc().wrapping_sub(1);
        match (z, y) {
            (0, _) | (1, 1) => {
                self.idle(u32::from(z == 0));
                if z == 1 || self.condition(y) {
                    let address = self.pop();
                    self.jump(address);
                }
            }
            (1, 3) => self.exchange_sets(),
            (1, 5) => {
                // The only jump that leaves MEMPTR as an earlier round had it.
                self.context.trace.has_effect = true;
                let address = self.pair(hl);
                self.set_pc(address);
            }
            (1, 7) => {
                self.idle(2);
                let value = self.pair(hl);
                self.set_pair(SP, value);
            }
            (1, 6) => {
                let value = self.pop();
                self.context.trace.set_flags(Flags::Other);
                [self.context.file[F], self.context.file[A]] = value.to_le_bytes();
            }
            (1, _) => {
                let value = self.pop();
                self.set_pair(pair_or_sp(y, hl), value);
            }
            (2 | 4, _) | (3, 0) | (5, 1) => {
                let address = self.word();
                self.set_memptr(address);
                if z & 1 != 0 || self.condition(y) {
                    if z >= 4 {
                        self.idle_on_code(1);
                        self.push(self.pc());
                    }
                    self.set_pc(address);
                }
            }
            (3, 2 | 3) => {
                let (a, low) = (self.register(A), self.byte());
                let port = u16::from_be_bytes([a, low]);
                if y == 2 {
                    self.output(port, a, pc);
                    self.set_memptr(u16::from_be_bytes([a, low.wrapping_add(1)]));
                } else {
                    let value = self.input(port, pc, true);
                    self.set(A, value);
                }
            }
            (3, 4) => self.exchange_with_stack(hl),
            (3, 5) => {
                let (de, hl) = (self.pair(D), self.pair(H));
                self.set_pair(D, hl);
                self.set_pair(H, de);
            }
            (3, _) => (self.context.registers.iff1, self.context.registers.iff2) = (false, false),
            (5, _) => {
                self.idle(1);
                let value = if y == 6 {
                    self.context.trace.use_any_flags();
                    u16::from_be_bytes([self.register(A), self.flags()])
                } else {
                    self.pair(pair_or_sp(y, hl))
                };
                self.push(value);
            }
            (6, _) => {
                let value = self.byte();
                self.accumulate(y, value);
            }
            _ => {
                self.idle(1);
                self.push(self.pc());
                self.jump(y as u16 * 8);
            }
        }
    }

    /// After CB. With an index prefix, a result goes both to memory and to the register.
    #[inline(always)]
    fn bits(&mut self, index: Option<usize>) {
        self.opcode();
        let (opcode, address) = match (self.opcode(), index) {
            (_, Some(index)) => {
                let (offset, opcode) = (self.byte(), self.byte());
                self.idle_on_code(2);
                (opcode, Some(self.displaced(index, offset)))
            }
            (opcode, None) if usize::from(opcode & 7) == MEMORY => (opcode, Some(self.pair(H))),
            (opcode, None) => (opcode, None),
        };
        let (x, y, z) = fields(opcode);
        let value = match address {
            Some(address) => {
                // `BIT` shows MEMPTR, which is not traced.
                self.context.trace.has_effect = true;
                let value = self.read(address);
                self.cycles(address, 1, 1);
                value
            }
            None => self.register(z),
        };
        let result = match x {
            0 => {
                let (result, carry) = alu::shift(y, value, self.flags());
                self.set_flags(alu::logical(result).1 | carry, Flags::Other);
                result
            }
            1 => {
                let shown = address.map_or(value, |_| (self.context.registers.memptr >> 8) as u8);
                let tested = alu::logical(value & 1 << y).1 & !COPIED | HALF_CARRY;
                return self
                    .set_flags(tested | shown & COPIED | self.flags() & CARRY, Flags::Other);
            }
            2 => value & !(1 << y),
            _ => value | 1 << y,
        };
        if let Some(address) = address {
            self.write(address, result);
        }
        if z != MEMORY {
            self.set(z, result);
        }
    }

    /// After ED.
    #[inline(always)]
    fn extended(&mut self, opcode: u8) {
        let (x, y, z) = fields(opcode);
        // An interrupt can spoil the copy of IFF2 that `LD A,R` makes.
        let uses_r = opcode == 0x4F || opcode == 0x5F && !self.context.registers.iff2;
        if x != 1 || !(z <= 4 && opcode != 0x71 || uses_r) {
            return self.give_up();
        }
        self.opcode();
        let pc = self.pc();
        self.opcode();
        let (pair, q, carry) = (pair_or_sp(y, H), y & 1 != 0, self.flags() & CARRY);
        match z {
            0 => {
                let port = self.pair(B);
                let value = self.input(port, pc, false);
                self.set_flags(alu::logical(value).1 | carry, Flags::Other);
                if y != MEMORY {
                    self.set(y, value);
                }
            }
            1 => {
                let (port, value) = (self.pair(B), self.register(y));
                self.output(port, value, pc);
                self.set_memptr(port.wrapping_add(1));
            }
            2 => {
                let (value, flags) = self.add_pair(H, pair, carry, !q);
                self.set_pair(H, value);
                self.set_flags(flags, Flags::Other);
            }
            3 => self.move_pair(pair, q),
            4 => {
                let (value, flags) = alu::sum(0, self.register(A), 0, true);
                self.set(A, value);
                self.set_flags(flags, Flags::Other);
            }
            _ if opcode == 0x4F => {
                self.idle(1);
                self.context.trace.loads_r = true;
                self.context.registers.r = self.register(A);
                cpu::refresh(
                    &mut self.context.registers,
                    self.time.fetches().wrapping_neg().into(),
                );
            }
            _ => {
                self.idle(1);
                self.context.trace.has_effect = true;
                let r = self.context.registers.r;
                let r = r & 0x80 | r.wrapping_add(self.time.fetches() as u8) & 0x7F;
                self.set(A, r);
                self.set_flags(alu::sign_and_zero(r) | carry, Flags::Other);
            }
        }
    }

    /// The rotations of A, `CPL`, `SCF` and `CCF`.
    #[inline(always)]
    fn on_accumulator(&mut self, y: usize) {
        let (a, flags) = (self.register(A), self.flags());
        let follows_flags = self.context.flagged_at == self.time.fetches() - 1;
        let stale = if follows_flags { 0 } else { flags & COPIED };
        let (a, set) = match y {
            0..=4 => alu::shift(y, a, flags),
            5 => (!a, flags & CARRY | HALF_CARRY | SUBTRACT),
            7 if flags & CARRY != 0 => (a, stale | HALF_CARRY),
            _ => (a, stale | CARRY),
        };
        self.set(A, a);
        self.set_flags(flags & KEPT | a & COPIED | set, Flags::Mixed);
    }

    #[inline(always)]
    fn accumulate(&mut self, operation: usize, value: u8) {
        let (a, flags) = alu::accumulate(operation, self.register(A), value, self.flags());
        self.set(A, a);
        self.set_flags(flags, Flags::Other);
    }

    /// `INC` or `DEC` of a byte.
    #[inline(always)]
    fn count(&mut self, y: usize, is_down: bool, hl: usize) {
        let change = if is_down { 0xFF } else { 1 };
        let (value, from) = if y == MEMORY {
            let address = self.address(hl);
            let value = self.read(address).wrapping_add(change);
            self.cycles(address, 1, 1);
            self.write(address, value);
            (value, Flags::Other)
        } else if y == A {
            let value = self.register(A).wrapping_add(change);
            self.set(A, value);
            (value, Flags::Other)
        } else {
            (self.step(half(y, hl), is_down), Flags::Counter)
        };
        self.set_flags(alu::counted(value, is_down, self.flags()), from);
    }

    /// Moves a register by one, as a wait loop does its counter.
    #[inline(always)]
    fn step(&mut self, register: usize, is_down: bool) -> u8 {
        self.context.trace.count(register);
        let value = &mut self.context.file[register & 15];
        *value = value.wrapping_add(if is_down { 0xFF } else { 1 });
        *value
    }

    #[inline(always)]
    fn add_pair(&mut self, hl: usize, other: usize, carry: u8, subtracts: bool) -> (u16, u8) {
        self.idle(7);
        let before = self.pair(hl);
        self.set_memptr(before.wrapping_add(1));
        alu::wide_sum(before, self.pair(other), carry, subtracts)
    }

    /// `LD rr,(nn)` or `LD (nn),rr`.
    #[inline(always)]
    fn move_pair(&mut self, pair: usize, reads: bool) {
        let address = self.word();
        if reads {
            let value = self.read_word(address);
            self.set_pair(pair, value);
        } else {
            let [low, high] = self.pair(pair).to_le_bytes();
            self.write(address, low);
            self.write(address.wrapping_add(1), high);
        }
        self.set_memptr(address.wrapping_add(1));
    }

    #[inline(always)]
    fn exchange_with_stack(&mut self, hl: usize) {
        let (sp, [low, high]) = (self.pair(SP), self.pair(hl).to_le_bytes());
        let value = self.read_word(sp);
        self.cycles(sp.wrapping_add(1), 1, 1);
        self.write(sp.wrapping_add(1), high);
        self.write(sp, low);
        self.cycles(sp, 2, 1);
        self.set_pair(hl, value);
        self.set_memptr(value);
    }

    #[inline(always)]
    fn exchange_sets(&mut self) {
        self.context.trace.has_effect = true;
        let (file, other) = (&mut self.context.file, &mut self.context.registers);
        let mut exchange = |high: usize, other: &mut u16| {
            let pair = u16::from_be_bytes([file[high], file[high + 1]]);
            [file[high], file[high + 1]] = mem::replace(other, pair).to_be_bytes();
        };
        exchange(B, &mut other.bc_alt);
        exchange(D, &mut other.de_alt);
        exchange(H, &mut other.hl_alt);
    }

    #[inline(always)]
    fn jump_relative(&mut self, is_taken: bool) {
        let offset = self.byte() as i8;
        if is_taken {
            self.idle_on_code(5);
            self.jump(self.pc().wrapping_add_signed(offset.into()));
        }
    }

    /// NZ, Z, NC, C, PO, PE, P or M.
    #[inline(always)]
    fn condition(&mut self, y: usize) -> bool {
        if y >= 4 {
            self.context.trace.use_any_flags();
        }
        (self.flags() & [ZERO, CARRY, PARITY, SIGN][y >> 1 & 3] != 0) == (y & 1 != 0)
    }

    #[inline(always)]
    fn load(&mut self, number: usize, hl: usize) -> u8 {
        if number == MEMORY {
            let address = self.address(hl);
            self.read(address)
        } else {
            self.register(half(number, hl))
        }
    }

    #[inline(always)]
    fn store(&mut self, number: usize, value: u8, hl: usize) {
        if number == MEMORY {
            let address = self.address(hl);
            self.write(address, value);
        } else {
            self.set(half(number, hl), value);
        }
    }

    /// That of `(HL)` or `(IX+d)`.
    #[inline(always)]
    fn address(&mut self, hl: usize) -> u16 {
        if hl == H {
            return self.pair(H);
        }
        let offset = self.byte();
        self.idle_on_code(5);
        self.displaced(hl, offset)
    }

    #[inline(always)]
    fn displaced(&mut self, index: usize, offset: u8) -> u16 {
        let address = self.pair(index).wrapping_add_signed((offset as i8).into());
        self.set_memptr(address);
        address
    }
}

/// The register of this number, or the half of an index register that stands for it.
#[inline(always)]
const fn half(number: usize, hl: usize) -> usize {
    if number & 6 == H {
        hl + (number & 1)
    } else {
        number
    }
}

#[inline(always)]
const fn pair_or_sp(y: usize, hl: usize) -> usize {
    match y & 6 {
        H => hl,
        MEMORY => SP,
        pair => pair,
    }
}
