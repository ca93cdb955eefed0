//! C's functions, variables and types.

use super::{Symbols, last_before};
use crate::{Location, registers::Register};
use std::{fmt, ops::Range, sync::Arc};

/// A function.
#[derive(Clone, Debug)]
pub struct Function {
    /// As the source has it.
    pub name: String,
    /// Where it is entered.
    pub start: Location,
    /// Where its first statement begins, with the arguments in their places.
    pub body: u16,
    /// The address of its last instruction.
    pub last: u16,
    /// The file that it is in, if its variables are known.
    pub module: Option<String>,
    /// Its arguments and variables.
    pub locals: Vec<Variable>,
}

/// A variable.
#[derive(Clone, Debug)]
pub struct Variable {
    /// As the source has it.
    pub name: String,
    /// What it holds.
    pub kind: Type,
    /// Where.
    pub storage: Storage,
    /// The file to which a static belongs.
    pub module: Option<String>,
    /// The numbers of the blocks in which a local can be seen.
    pub blocks: Range<u32>,
}

/// Where a variable is kept.
#[derive(Clone, Debug)]
pub enum Storage {
    /// At a fixed place.
    Memory(Location),
    /// This far above the return address.
    Argument(u16),
    /// This far below all that the function's entry code saves.
    Local(u16),
    /// In these, from its low byte on. With none, the compiler has done without it.
    Registers(Vec<Register>),
}

/// A type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    /// Nothing.
    Void,
    /// `bool`.
    Bool,
    /// Any other whole number. An `enum` is one.
    Integer {
        /// Its bytes.
        size: usize,
        /// Whether it has a sign.
        is_signed: bool,
    },
    /// Some bits of a byte or a word.
    BitField {
        /// The lowest.
        shift: u8,
        /// How many.
        width: u8,
        /// Whether the highest is a sign.
        is_signed: bool,
    },
    /// IEEE's, of four bytes.
    Float,
    /// An address.
    Pointer(Arc<Type>),
    /// So many of a type.
    Array(Arc<Type>, usize),
    /// A `struct` or a `union`.
    Struct {
        /// Such as `struct point`.
        name: Arc<str>,
        /// What [its members](Symbols::members) are kept under.
        key: Arc<str>,
        /// Its bytes.
        size: usize,
    },
    /// Code that returns this.
    Function(Arc<Type>),
}

/// Part of a `struct`.
#[derive(Clone, Debug)]
pub struct Member {
    /// As the source has it.
    pub name: String,
    /// Where it is.
    pub offset: usize,
    /// What it holds.
    pub kind: Type,
}

impl Type {
    /// `unsigned char`.
    pub const BYTE: Self = Self::unsigned(1);

    /// An unsigned number of so many bytes.
    pub const fn unsigned(size: usize) -> Self {
        let is_signed = false;
        Self::Integer { size, is_signed }
    }

    /// Its bytes.
    pub fn size(&self) -> usize {
        match self {
            Self::Void | Self::Bool | Self::Function(_) => 1,
            Self::Integer { size, .. } | Self::Struct { size, .. } => *size,
            Self::BitField { shift, width, .. } => usize::from(shift + width).div_ceil(8),
            Self::Float => 4,
            Self::Pointer(_) => 2,
            Self::Array(element, count) => element.size().saturating_mul(*count),
        }
    }

    /// C's declaration of `inner` as this.
    fn declare(&self, inner: &str) -> String {
        let bracketed = match inner.starts_with('*') {
            true => format!("({inner})"),
            false => inner.into(),
        };
        let sign = |is_signed: &bool| if *is_signed { "" } else { "unsigned " };
        let base = match self {
            Self::Pointer(target) => return target.declare(&format!("*{inner}")),
            Self::Array(element, count) => {
                return element.declare(&format!("{bracketed}[{count}]"));
            }
            Self::Function(result) => return result.declare(&format!("{bracketed}()")),
            Self::Void => "void".into(),
            Self::Bool => "bool".into(),
            Self::Float => "float".into(),
            Self::Struct { name, .. } => name.to_string(),
            Self::BitField {
                width, is_signed, ..
            } => format!("{}int : {width}", sign(is_signed)),
            Self::Integer { size, is_signed } => match size {
                1 if *is_signed => "signed char".into(),
                1 => "unsigned char".into(),
                2 => format!("{}int", sign(is_signed)),
                4 => format!("{}long", sign(is_signed)),
                _ => format!("{}long long", sign(is_signed)),
            },
        };
        match inner.is_empty() || inner.starts_with('[') {
            true => format!("{base}{inner}"),
            false => format!("{base} {inner}"),
        }
    }
}

/// As C writes it.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.declare(""))
    }
}

impl Symbols {
    /// In the order of their banks and addresses.
    pub fn functions(&self) -> impl Iterator<Item = &Function> {
        self.functions.values()
    }

    /// The function that has an instruction at `location`.
    pub fn function_at(&self, location: Location) -> Option<&Function> {
        let (_, function) = last_before(&self.functions, location, u16::MAX, |_| true)?;
        (location.address <= function.last).then_some(function)
    }

    /// The globals, and the statics that are outside functions.
    pub fn variables(&self) -> &[Variable] {
        &self.variables
    }

    /// Those of a [`Type::Struct`].
    pub fn members(&self, key: &str) -> &[Member] {
        self.structs.get(key).map_or(&[], Vec::as_slice)
    }
}
