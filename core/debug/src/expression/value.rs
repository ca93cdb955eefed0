//! What an expression comes to: a type, and the place of its bytes.

use super::Scope;
use crate::{
    Edit, Location, Result, Span, fail,
    layout::integer,
    registers::{Register, Width},
    symbols::Type,
};
use std::sync::Arc;

/// A variable, a part of one, a register or a number. It is read when it is shown or used.
#[derive(Clone, Debug)]
pub struct Value {
    /// Its type.
    pub kind: Type,
    pub(super) place: Place,
}

#[derive(Clone, Debug)]
pub(super) enum Place {
    Memory(Location),
    /// A variable of C, from its low byte on.
    Registers(Vec<Register>),
    /// A register that was asked for by its name.
    Register(Register),
    Integer(i64),
    Float(f64),
    /// A pointer that has been worked out.
    Address(Location),
    /// A name that has no type, and so stands for its address.
    Label(Location),
    /// With the reason.
    Unknown(&'static str),
}

/// A member, an element, or what a pointer points at.
#[derive(Clone, Debug)]
pub struct Child {
    /// Such as `x`, `[3]` or `*`.
    pub name: String,
    /// An expression for it.
    pub expression: String,
    /// Its value.
    pub value: Value,
}

impl Value {
    pub(super) fn new(kind: Type, place: Place) -> Self {
        Self { kind, place }
    }

    pub(super) fn of_integer(number: i64) -> Self {
        let (size, is_signed) = (if i16::try_from(number).is_ok() { 2 } else { 4 }, true);
        Self::new(Type::Integer { size, is_signed }, Place::Integer(number))
    }

    pub(super) fn of_register(register: Register) -> Self {
        let size = if register.width() == Width::Word {
            2
        } else {
            1
        };
        Self::new(Type::unsigned(size), Place::Register(register))
    }

    pub(super) fn pointer_to(kind: impl Into<Arc<Type>>, location: Location) -> Self {
        Self::new(Type::Pointer(kind.into()), Place::Address(location))
    }

    pub(super) fn label(location: Location) -> Self {
        Self::new(Type::Pointer(Type::BYTE.into()), Place::Label(location))
    }

    /// Its bytes, the low one first.
    pub(super) fn bytes(&self, scope: &Scope) -> Result<Vec<u8>> {
        let (size, registers) = (self.kind.size(), scope.registers());
        Ok(match &self.place {
            Place::Memory(location) => location.read(scope.machine, size)?,
            Place::Registers(all) => all.iter().map(|it| it.read(registers) as u8).collect(),
            Place::Register(register) => register.read(registers).to_le_bytes().into(),
            Place::Integer(number) => number.to_le_bytes().into(),
            Place::Float(number) => (*number as f32).to_le_bytes().into(),
            Place::Address(location) | Place::Label(location) => {
                location.address.to_le_bytes().into()
            }
            Place::Unknown(why) => return fail(format!("the value is {why}")),
        })
    }

    /// Whether it is a variable of C that its compiler keeps in registers, which may by now hold something else.
    pub fn is_in_registers(&self) -> bool {
        matches!(self.place, Place::Registers(_))
    }

    /// It as a whole number. That of an array or a function is its address.
    pub fn integer(&self, scope: &Scope) -> Result<i64> {
        Ok(match self.kind {
            Type::Array(..) | Type::Function(_) => self.target(scope)?.address.into(),
            Type::Struct { .. } => return fail(format!("a {} is not a number", self.kind)),
            Type::Float => self.float(scope)? as i64,
            Type::BitField {
                shift,
                width,
                is_signed,
            } => {
                let at_top = integer(&self.bytes(scope)?, false) << (64 - width - shift);
                match is_signed {
                    true => at_top >> (64 - width),
                    false => (at_top as u64 >> (64 - width)) as i64,
                }
            }
            Type::Integer { is_signed, .. } => integer(&self.bytes(scope)?, is_signed),
            _ => integer(&self.bytes(scope)?, false),
        })
    }

    pub(super) fn float(&self, scope: &Scope) -> Result<f64> {
        match self.kind {
            Type::Float => Ok(f32::from_bits(integer(&self.bytes(scope)?, false) as u32).into()),
            _ => Ok(self.integer(scope)? as f64),
        }
    }

    /// Whether it is anything but zero.
    pub fn is_true(&self, scope: &Scope) -> Result<bool> {
        Ok(self.float(scope)? != 0.0)
    }

    /// It as an address: what a pointer or a number points at, or where an array or a function is.
    pub fn target(&self, scope: &Scope) -> Result<Location> {
        match (&self.kind, &self.place) {
            (_, Place::Address(location) | Place::Label(location)) => Ok(*location),
            (Type::Array(..) | Type::Function(_), _) => self.location(),
            _ => {
                let number = self.integer(scope)?;
                let location = Location::from_long(number)
                    .filter(|it| number <= 0xFFFF || it.bank.number().is_some());
                location.map_or_else(|| fail(format!("{number} is not an address")), Ok)
            }
        }
    }

    pub(super) fn location(&self) -> Result<Location> {
        match self.place {
            Place::Memory(location) | Place::Label(location) => Ok(location),
            Place::Unknown(why) => fail(format!("the value is {why}")),
            Place::Registers(_) | Place::Register(_) => fail("it is in a register, not in memory"),
            _ => fail("it is not in memory"),
        }
    }

    /// The memory to watch for it: its own bytes, or the one at a label or an address.
    pub fn span(&self, scope: &Scope) -> Result<Span> {
        Ok(match self.place {
            Place::Integer(_) | Place::Address(_) | Place::Label(_) => self.target(scope)?.span(1),
            _ => self.location()?.span(self.kind.size()),
        })
    }

    /// The memory to show for it: what a pointer or a pair points at, or else its own.
    pub fn memory(&self, scope: &Scope) -> Option<Location> {
        match (&self.kind, &self.place) {
            (Type::Pointer(_), _) | (_, Place::Integer(_)) => self.target(scope).ok(),
            (kind, Place::Register(_)) => self.target(scope).ok().filter(|_| kind.size() == 2),
            _ => self.location().ok(),
        }
    }

    /// What a pointer or an array has at `index`. A number is taken to point at bytes.
    pub(super) fn element(&self, scope: &Scope, index: i64) -> Result<Self> {
        let kind = match &self.kind {
            Type::Pointer(kind) | Type::Array(kind, _) if **kind != Type::Void => Type::clone(kind),
            _ => Type::BYTE,
        };
        let offset = index.wrapping_mul(kind.size() as i64);
        Ok(Self::new(
            kind,
            Place::Memory(self.target(scope)?.plus(offset as usize)),
        ))
    }

    /// The members of a `struct`, or of the one that a pointer points at.
    pub(super) fn members(&self, scope: &Scope) -> Result<Vec<(String, Self)>> {
        match &self.kind {
            Type::Pointer(kind) | Type::Array(kind, _) if matches!(**kind, Type::Struct { .. }) => {
                self.element(scope, 0)?.members(scope)
            }
            Type::Struct { key, .. } => {
                let start = self.location()?;
                let members = scope.symbols.members(key).iter().map(|member| {
                    let place = Place::Memory(start.plus(member.offset));
                    (member.name.clone(), Self::new(member.kind.clone(), place))
                });
                Ok(members.collect())
            }
            kind => fail(format!("a value of type {kind} has no members")),
        }
    }

    /// How many elements it has, if it is an array.
    pub fn element_count(&self) -> Option<usize> {
        match self.kind {
            Type::Array(_, count) => Some(count),
            _ => None,
        }
    }

    /// Whether it can be opened.
    pub fn has_children(&self, scope: &Scope) -> bool {
        match (&self.kind, &self.place) {
            (_, Place::Label(_) | Place::Unknown(_)) => false,
            (Type::Array(_, count), _) => *count > 0,
            (Type::Struct { .. }, _) => true,
            (Type::Pointer(kind), _) => {
                !matches!(**kind, Type::Void | Type::Function(_)) && self.is_true(scope) == Ok(true)
            }
            _ => false,
        }
    }

    /// What is inside it. `expression` is one for itself.
    pub fn children(&self, scope: &Scope, expression: &str) -> Result<Vec<Child>> {
        let is_plain = |c: char| c.is_alphanumeric() || "_.:[]".contains(c);
        let outer = match expression.replace("->", ".").chars().all(is_plain) {
            true => expression.into(),
            false => format!("({expression})"),
        };
        let child = |name, expression, value| Child {
            name,
            expression,
            value,
        };
        let members = |operator: &str| {
            let to_child = |(name, value): (String, _)| {
                child(name.clone(), format!("{outer}{operator}{name}"), value)
            };
            Ok(self.members(scope)?.into_iter().map(to_child).collect())
        };
        match &self.kind {
            Type::Array(_, count) => (0..*count as i64)
                .map(|at| {
                    Ok(child(
                        format!("[{at}]"),
                        format!("{outer}[{at}]"),
                        self.element(scope, at)?,
                    ))
                })
                .collect(),
            Type::Pointer(kind) if matches!(**kind, Type::Struct { .. }) => members("->"),
            Type::Pointer(_) => Ok(vec![child(
                "*".into(),
                format!("*{outer}"),
                self.element(scope, 0)?,
            )]),
            _ => members("."),
        }
    }

    /// The edit that gives it `new`'s value.
    pub fn assignment(&self, scope: &Scope, new: &Self) -> Result<Edit> {
        let (number, size) = (new.integer(scope)?, self.kind.size());
        let bits = match (&self.kind, &self.place) {
            (_, Place::Register(register)) if register.width() == Width::Bit => 1,
            (Type::BitField { width, .. }, _) => u32::from(*width),
            (Type::Array(..) | Type::Struct { .. } | Type::Function(_), _) => {
                return fail(format!(
                    "a value of type {} cannot be set as a whole",
                    self.kind
                ));
            }
            _ => 8 * size as u32,
        };
        let highest = match self.place {
            Place::Register(register) if register.width() == Width::Mode => 2,
            _ => (1_i128 << bits) - 1,
        };
        let encoded = match self.kind {
            Type::Float => (new.float(scope)? as f32).to_bits().into(),
            _ if !(-(highest + 1) / 2..=highest).contains(&number.into()) => {
                return fail(format!("{number} does not fit"));
            }
            Type::BitField { shift, .. } => {
                let mask = (highest as i64) << shift;
                integer(&self.bytes(scope)?, false) & !mask | number << shift & mask
            }
            _ => number,
        };
        self.edit(scope, encoded)
    }

    fn edit(&self, scope: &Scope, encoded: i64) -> Result<Edit> {
        let (before, bytes) = (scope.machine.registers(), encoded.to_le_bytes());
        let mut registers = before;
        match &self.place {
            Place::Memory(location) if location.or_seen(scope.machine).bank.is_rom() => {
                return fail("it is in the ROM");
            }
            Place::Memory(location) => {
                return Ok(Edit::Bytes(*location, bytes[..self.kind.size()].into()));
            }
            Place::Label(_) => return fail("a label is an address; set *label or word(label)"),
            Place::Register(register) if scope.frame.is_innermost => {
                register.write(&mut registers, encoded as u16);
            }
            Place::Registers(all) if scope.frame.is_innermost => {
                (all.iter().zip(bytes))
                    .for_each(|(it, byte)| it.write(&mut registers, byte.into()));
            }
            _ => return fail("it cannot be set from here"),
        }
        // A new PC leaves a HALT.
        registers.halted &= registers.pc == before.pc;
        Ok(Edit::Registers(registers))
    }
}
