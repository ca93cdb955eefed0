//! What names mean in one frame of the call stack.

use super::{Value, value::Place};
use crate::{
    Frame, Symbols,
    call_stack::CallStack,
    location::FIRST_RAM,
    registers::Register,
    step::CALL,
    symbols::{Function, Storage, Type, Variable},
};
use std::cell::OnceCell;
use zedex_core::{Machine, Registers};

/// sdcc's entry code, in its order, with the bytes that each part pushes: a handler's `EI`, its
/// saving of registers, and `LD A,I : DI : PUSH AF` for `__critical`.
const SAVES: [(&[u8], u16); 3] = [
    (&[0xFB], 0),
    (&[0xF5, 0xC5, 0xD5, 0xE5, 0xFD, 0xE5], 10),
    (&[0xED, 0x57, 0xF3, 0xF5], 2),
];
/// Then `PUSH IX`, or a call of `___sdcc_enter_ix`, which begins `POP HL : PUSH IX`.
const PUSH_IX: [u8; 2] = [0xDD, 0xE5];
const ENTER_IX: [u8; 3] = [0xE1, 0xDD, 0xE5];

/// A stopped machine, as seen from one routine.
pub struct Scope<'a> {
    pub(super) machine: &'a Machine,
    pub(super) symbols: &'a Symbols,
    pub(super) frame: Frame,
    function: Option<&'a Function>,
    /// Where its return address is, and the bytes that its entry code pushes below that.
    base: OnceCell<Option<(u16, u16)>>,
}

impl<'a> Scope<'a> {
    /// That of `frame`.
    pub fn new(machine: &'a Machine, symbols: &'a Symbols, frame: Frame) -> Self {
        Self {
            machine,
            symbols,
            frame,
            function: symbols.function_at(frame.location),
            base: OnceCell::new(),
        }
    }

    /// That of the routine that is running.
    pub fn innermost(machine: &'a Machine, symbols: &'a Symbols) -> Self {
        Self::new(machine, symbols, Frame::innermost(machine))
    }

    /// As they were when this routine made its call, if that was seen.
    pub(super) fn registers(&self) -> Registers {
        let saved = self.frame.registers.filter(|_| !self.frame.is_innermost);
        saved.unwrap_or_else(|| self.machine.registers())
    }

    /// The function's arguments and variables that can be seen here, if it is one of C.
    pub fn locals(&self) -> Vec<(String, Value)> {
        self.values(self.visible_locals().into_iter())
    }

    /// The statics of its file.
    pub fn statics(&self) -> Vec<(String, Value)> {
        let all = self.symbols.variables().iter();
        self.values(all.filter(|it| it.module.is_some() && it.module.as_ref() == self.module()))
    }

    /// The globals.
    pub fn globals(&self) -> Vec<(String, Value)> {
        self.values(
            self.symbols
                .variables()
                .iter()
                .filter(|it| it.module.is_none()),
        )
    }

    /// The register or flag of this name, whatever variable has it too.
    pub fn register(&self, name: &str) -> Option<Value> {
        let mut value = Value::of_register(Register::named(name)?);
        if self.frame.registers.is_none() {
            value.place = Place::Unknown("not known for so old a call");
        }
        Some(value)
    }

    fn values(&self, variables: impl Iterator<Item = &'a Variable>) -> Vec<(String, Value)> {
        variables
            .map(|it| (it.name.clone(), self.value(it)))
            .collect()
    }

    fn module(&self) -> Option<&String> {
        self.function?.module.as_ref()
    }

    /// Of two with one name, the inner hides the outer.
    fn visible_locals(&self) -> Vec<&'a Variable> {
        let block = self.symbols.block_at(self.frame.location).unwrap_or(0);
        let all = self.function.map_or(&[][..], |it| &it.locals);
        let mut visible = Vec::from_iter(all.iter().filter(|it| it.blocks.contains(&block)));
        visible.sort_by_key(|it| (&it.name, !it.blocks.start));
        visible.dedup_by_key(|it| &it.name);
        visible
    }

    /// C's scopes come first, then the registers, and then any symbol.
    pub(super) fn named(&self, name: &str) -> Option<Value> {
        let (owner, short) = name
            .rsplit_once("::")
            .map_or((None, name), |it| (Some(it.0), it.1));
        let outside = || {
            self.symbols
                .variables()
                .iter()
                .filter(|it| it.name == short)
        };
        let variable = match owner {
            Some(owner) => outside().find(|it| it.module.as_deref() == Some(owner)),
            None => (self.visible_locals().into_iter().find(|it| it.name == name))
                .or_else(|| outside().find(|it| it.module.as_ref() == self.module()))
                .or_else(|| outside().find(|it| it.module.is_none())),
        };
        let time = || match name {
            "t_states" => Some(Value::of_integer(self.machine.t_states() as i64)),
            _ => None,
        };
        (variable.map(|it| self.value(it)))
            .or_else(|| self.register(name))
            .or_else(|| self.symbol(name))
            .or_else(time)
    }

    pub(super) fn symbol(&self, name: &str) -> Option<Value> {
        let symbol = self.symbols.value(name)?;
        let label = (symbol.location()).filter(|it| {
            it.bank.is_rom() || it.address >= FIRST_RAM || self.symbols.label_at(*it).is_some()
        });
        let Some(location) = label else {
            return Some(Value::of_integer(symbol.number));
        };
        // A static that is out of scope here keeps its type.
        let locals = self.symbols.functions().flat_map(|it| &it.locals);
        let is_it = |it: &&Variable| {
            matches!(it.storage, Storage::Memory(at) if at == location)
                && name.rsplit("::").next() == Some(&it.name)
        };
        let function = self
            .symbols
            .function_at(location)
            .filter(|it| it.start == location);
        Some(match locals.chain(self.symbols.variables()).find(is_it) {
            Some(variable) => self.value(variable),
            None if function.is_some() => {
                Value::pointer_to(Type::Function(Type::Void.into()), location)
            }
            None => Value::label(location),
        })
    }

    fn value(&self, variable: &Variable) -> Value {
        let on_stack = |address: Option<u16>| {
            address.map_or(Place::Unknown("in a frame that was not found"), |it| {
                Place::Memory(it.into())
            })
        };
        let base = || *self.base.get_or_init(|| self.find_base());
        let place = match &variable.storage {
            Storage::Memory(location) => Place::Memory(*location),
            Storage::Argument(offset) => {
                on_stack(base().map(|(slot, _)| slot.wrapping_add(*offset)))
            }
            Storage::Local(offset) => {
                on_stack(base().map(|(slot, saved)| slot.wrapping_sub(saved + offset)))
            }
            Storage::Registers(registers) if registers.is_empty() => {
                Place::Unknown("optimised out")
            }
            Storage::Registers(_) if self.frame.registers.is_none() => {
                Place::Unknown("in a register")
            }
            Storage::Registers(registers) => Place::Registers(registers.clone()),
        };
        Value::new(variable.kind.clone(), place)
    }

    fn find_base(&self) -> Option<(u16, u16)> {
        let (machine, function) = (self.machine, self.function?);
        let (mut at, mut saved) = (function.start, 0);
        for (code, pushed) in SAVES {
            if at.read(machine, code.len()).is_ok_and(|it| it == code) {
                (at, saved) = (at.plus(code.len()), saved + pushed);
            }
        }
        let has_frame_pointer = match at.bytes(machine) {
            [CALL, low, high] => at.at(u16::from_le_bytes([low, high])).bytes(machine) == ENTER_IX,
            [first, second, _] => [first, second] == PUSH_IX,
        };
        saved += if has_frame_pointer { 2 } else { 0 };
        let is_in_body = (function.body..function.last).contains(&self.frame.location.address);
        let by_ix = || {
            let ix = self.frame.registers?.ix;
            (has_frame_pointer && is_in_body).then(|| ix.wrapping_add(saved))
        };
        let on_stack = || {
            let stack = self
                .frame
                .is_innermost
                .then(|| CallStack::unwind(machine, self.symbols))?;
            Some(stack.0.last()?.slot)
        };
        Some((self.frame.slot.or_else(by_ix).or_else(on_stack)?, saved))
    }
}
