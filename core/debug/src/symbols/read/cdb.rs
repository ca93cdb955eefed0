//! The records in which sdcc describes variables and types.
//!
//! ```text
//! M:module
//! F:G$function$0_0$0({2}DF,SI:S),C,0,0,0,0,0
//! S:scope$name$level$block({size}type chain:sign),space,is on the stack,offset,[registers]
//! T:Fmodule$tag[({offset}S:S$member$0_0$0({size}type chain:sign),Z,0,0)…]
//! ```

use crate::{
    Location,
    registers::Register,
    symbols::{Member, Storage, Type, Variable},
};
use std::{
    collections::{BTreeSet, HashMap, HashSet},
    sync::Arc,
};

/// No real type has more pointers and dimensions.
const MAX_CHAIN: usize = 16;

pub fn is_it(text: &str) -> bool {
    let first = text.trim_start();
    first.starts_with("M:") && !first.starts_with("M: ")
        || first.starts_with("L:") && first.contains('$')
}

/// The depth in `3_1`, which is that of a block that is inside two others.
pub fn level(text: &str) -> u32 {
    let depth = text.split('_').next().unwrap_or_default();
    depth.parse().unwrap_or(0)
}

/// A symbol's record.
pub struct Declared<'a> {
    /// The linker's mark for it.
    pub mark: &'a str,
    pub scope: &'a str,
    pub name: &'a str,
    level: u32,
    block: u32,
    size: usize,
    chain: &'a str,
    /// Its address space, and what follows that.
    place: &'a str,
    /// The module whose records it is among.
    seen_in: &'a str,
}

impl<'a> Declared<'a> {
    fn parse(record: &'a str, seen_in: &'a str) -> Option<Self> {
        let (mark, rest) = record.split_once("({")?;
        let (size, rest) = rest.split_once('}')?;
        let (chain, place) = rest.split_once("),")?;
        let [scope, name, depth, block] = Vec::from_iter(mark.split('$'))[..] else {
            return None;
        };
        Some(Self {
            mark,
            scope,
            name,
            level: level(depth),
            block: block.parse().ok()?,
            size: size.parse::<u16>().ok()?.into(),
            chain,
            place,
            seen_in,
        })
    }

    /// That of a static outside functions.
    pub fn module(&self) -> Option<&'a str> {
        self.scope.strip_prefix('F')
    }

    fn is_port(&self) -> bool {
        self.place.starts_with('I')
    }

    /// From the frame pointer, if it is on the stack.
    fn offset(&self) -> Option<i16> {
        let [_, "1", offset, ..] = Vec::from_iter(self.place.split(','))[..] else {
            return None;
        };
        offset.parse().ok()
    }

    fn registers(&self) -> Option<Vec<Register>> {
        let names = self.place.split_once('[')?.1.trim_end_matches(']');
        let registers: Option<_> = names.split(',').map(Register::named).collect();
        Some(registers.unwrap_or_default())
    }

    fn is_temporary(&self) -> bool {
        let number = self
            .name
            .strip_prefix("sloc")
            .or(self.name.strip_prefix("__"));
        number.is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit()))
    }
}

/// The members of a `struct`, each with its offset.
type Members<'a> = Vec<(usize, Declared<'a>)>;

#[derive(Default)]
pub struct Records<'a> {
    functions: Vec<Declared<'a>>,
    /// By their scopes.
    symbols: HashMap<&'a str, Vec<Declared<'a>>>,
    /// By their tags, with their modules.
    structs: HashMap<&'a str, Vec<(&'a str, Members<'a>)>>,
    /// Those built with `--fomit-frame-pointer`, whose offsets leave no room for one.
    frameless_modules: HashSet<&'a str>,
}

impl<'a> Records<'a> {
    /// A record that is not understood costs only its own variable.
    pub fn parse(text: &'a str) -> Self {
        let (mut records, mut module) = (Self::default(), "");
        for (kind, record) in text.lines().filter_map(|line| line.trim().split_once(':')) {
            match kind {
                "M" => module = record,
                "F" => records.functions.extend(Declared::parse(record, module)),
                "T" => _ = records.add_struct(record),
                "S" => {
                    let Some(declared) = Declared::parse(record, module) else {
                        continue;
                    };
                    if matches!(declared.offset(), Some(2 | 3)) {
                        records.frameless_modules.insert(module);
                    }
                    records
                        .symbols
                        .entry(declared.scope)
                        .or_default()
                        .push(declared);
                }
                _ => {}
            }
        }
        records
    }

    fn add_struct(&mut self, record: &'a str) -> Option<()> {
        let (head, body) = record.split_once('[')?;
        let (module, tag) = head.strip_prefix('F')?.split_once('$')?;
        let member = |text: &'a str| {
            let (offset, record) = text.trim_start_matches("({").split_once("}S:")?;
            Some((
                offset.parse::<u16>().ok()?.into(),
                Declared::parse(record, module)?,
            ))
        };
        let members = body.split(")({").filter_map(member).collect();
        self.structs.entry(tag).or_default().push((module, members));
        Some(())
    }

    /// For each name, the scope and the module of each function that has it.
    pub fn modules_of_functions(&self) -> HashMap<&'a str, Vec<(&'a str, &'a str)>> {
        let mut modules = HashMap::<_, Vec<_>>::new();
        for function in &self.functions {
            (modules.entry(function.name).or_default()).push((function.scope, function.seen_in));
        }
        modules
    }

    pub fn ports(&self) -> impl Iterator<Item = &Declared<'a>> {
        self.symbols.values().flatten().filter(|it| it.is_port())
    }

    pub fn structs(&self) -> HashMap<Arc<str>, Vec<Member>> {
        let to_member = |(offset, declared): &(usize, Declared)| {
            Some(Member {
                name: declared.name.into(),
                offset: *offset,
                kind: self.type_of(declared)?,
            })
        };
        let all = self.structs.iter().flat_map(|(tag, versions)| {
            versions.iter().map(move |(module, members)| {
                let members = members.iter().filter_map(to_member).collect();
                (format!("{module}${tag}").into(), members)
            })
        });
        all.collect()
    }

    /// The globals and statics that `locate` finds, by their names.
    pub fn outside_functions(
        &self,
        locate: impl Fn(&Declared) -> Option<Location>,
    ) -> Vec<Variable> {
        let outside = self.symbols.iter().filter(|it| !it.0.starts_with('L'));
        let declared = outside.flat_map(|it| it.1).filter(|it| {
            !it.is_port() && !it.name.starts_with("__") && !it.chain.starts_with("DF")
        });
        let mut variables = Vec::from_iter(declared.filter_map(|declared| {
            Some(Variable {
                name: declared.name.into(),
                kind: self.type_of(declared)?,
                storage: Storage::Memory(locate(declared)?),
                module: declared.module().map(|it| it.trim_end_matches(".c").into()),
                blocks: 0..u32::MAX,
            })
        }));
        // Another module may declare a global as `extern`, with its size left out.
        variables.sort_by_key(|it| (it.name.clone(), it.module.clone(), !it.kind.size()));
        variables.dedup_by(|a, b| a.name == b.name && a.module == b.module);
        variables
    }

    /// `blocks` are the number and the depth of each block that the function's lines are in.
    pub fn locals(
        &self,
        module: &str,
        function: &str,
        mut blocks: BTreeSet<(u32, u32)>,
        locate: impl Fn(&Declared) -> Option<Location>,
    ) -> Vec<Variable> {
        let all = self.symbols.get(&*format!("L{module}.{function}"));
        let all = Vec::from_iter(all.into_iter().flatten().filter(|it| !it.is_temporary()));
        blocks.extend(all.iter().map(|it| (it.block, it.level)));
        let pointer_len = if self.frameless_modules.contains(module) {
            0
        } else {
            2
        };
        let to_variable = |declared: &&Declared| {
            let storage = match (declared.offset(), declared.registers()) {
                (Some(offset @ ..0), _) => Storage::Local(offset.unsigned_abs()),
                (Some(offset), _) => {
                    Storage::Argument(offset.unsigned_abs().checked_sub(pointer_len)?)
                }
                (None, Some(registers)) => Storage::Registers(registers),
                (None, None) => Storage::Memory(locate(declared)?),
            };
            // Blocks are numbered as they open, so those inside one come straight after it.
            let (block, level) = (declared.block, declared.level);
            let after = blocks.iter().find(|it| it.0 > block && it.1 <= level);
            Some(Variable {
                name: declared.name.into(),
                kind: self.type_of(declared)?,
                storage,
                module: None,
                blocks: match level {
                    ..=1 => 0..u32::MAX,
                    _ => block..after.map_or(u32::MAX, |it| it.0),
                },
            })
        };
        all.iter().filter_map(to_variable).collect()
    }

    fn type_of(&self, declared: &Declared) -> Option<Type> {
        let (chain, sign) = declared.chain.rsplit_once(':')?;
        let links = Vec::from_iter(chain.split(','));
        let size = Some(declared.size).filter(|_| links.len() <= MAX_CHAIN)?;
        self.chain(&links, size, sign == "S", declared.seen_in)
    }

    /// `size` is 0 where it is not known, as behind a pointer.
    fn chain(&self, links: &[&str], size: usize, is_signed: bool, module: &str) -> Option<Type> {
        let (link, rest) = links.split_first()?;
        let inner = |size| self.chain(rest, size, is_signed, module).map(Arc::new);
        let integer = |size| Type::Integer { size, is_signed };
        Some(match link.split_at_checked(2).unwrap_or((link, "")) {
            ("DA", count) => {
                let count = usize::from(count.trim_end_matches('d').parse::<u16>().ok()?);
                Type::Array(inner(size.checked_div(count).unwrap_or(0))?, count)
            }
            ("DF", _) => Type::Function(inner(0)?),
            ("DG" | "DC" | "DX" | "DD" | "DP" | "DI", _) => Type::Pointer(inner(0)?),
            ("SV", _) => Type::Void,
            ("" | "SX", _) => Type::Bool,
            ("SC", _) => integer(1),
            // `long long` has no code of its own.
            ("SI" | "SS" | "SL", _) if size == 8 => integer(8),
            ("SI" | "SS", _) => integer(2),
            ("SL", _) => integer(4),
            ("SF", _) if matches!(size, 0 | 4) => Type::Float,
            ("SB", bits) => {
                let (shift, width) = bits.split_once('$')?;
                Type::BitField {
                    shift: shift.parse().ok().filter(|it| *it < 8)?,
                    width: width.parse().ok().filter(|it| (1..=32).contains(it))?,
                    is_signed,
                }
            }
            ("ST", tag) => self.struct_named(tag, size, module),
            _ => Type::Array(Type::BYTE.into(), size),
        })
    }

    /// A module that has only pointers to a `struct` need not describe it, but another may.
    fn struct_named(&self, tag: &str, size: usize, module: &str) -> Type {
        let versions = self.structs.get(tag).map_or(&[][..], Vec::as_slice);
        let described = versions.iter().filter(|it| !it.1.is_empty());
        let own = described.clone().find(|it| it.0 == module);
        let found = own.or_else(|| described.clone().next());
        let (module, members) = found.map_or((module, &[][..]), |it| (it.0, &it.1));
        let ends = members.iter().map(|(offset, member)| offset + member.size);
        let overlaps = |it: &(usize, Declared)| it.0 == 0 && !it.1.chain.starts_with("SB");
        let is_union = members.len() > 1 && members.iter().all(overlaps);
        let keyword = if is_union { "union" } else { "struct" };
        Type::Struct {
            name: match tag.starts_with("__0") {
                true => keyword.into(),
                false => format!("{keyword} {tag}").into(),
            },
            key: format!("{module}${tag}").into(),
            size: ends.fold(size, usize::max),
        }
    }
}
