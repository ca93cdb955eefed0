//! The marks that `sdcc --debug` leaves for its linker, which are in its `.noi` and its `.cdb` alike.
//!
//! | Mark | What is there |
//! |---|---|
//! | `C$file$line$level$block` | A line of C |
//! | `A$module$line` | A line of assembler, written or compiled |
//! | `G$name$0$0`, `Fmodule$name$0$0` | A function, or a static one |
//! | The same after `X` | Its last instruction, if that is a `RET` |
//! | `G$name$0_0$0`, `Fmodule$name$0_0$0`, `Lmodule.function$name$level$block` | A variable |

use super::{Definition, Found, FoundLine, cdb, lines_of};
use crate::{
    Location,
    symbols::{Function, Symbol, labels::Rank},
};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

const LONGEST_INSTRUCTION: u16 = 4;

pub fn is_mark(name: &str) -> bool {
    name.starts_with(['A', 'C', 'F', 'G', 'L', 'X']) && name.matches('$').count() >= 2
}

/// What the marks say, with no types.
pub fn read_marks(marks: &[(&str, i64)]) -> Found {
    let (mut found, mut assembler) = (Found::default(), Vec::new());
    let (mut starts, mut ends) = (BTreeMap::new(), HashMap::new());
    for &(mark, number) in marks {
        let Some(location) = Location::from_long(number) else {
            continue;
        };
        match Vec::from_iter(mark.split('$'))[..] {
            ["C", file, number, level, block] => {
                found.lines.extend(number.parse().map(|number| FoundLine {
                    block: block.parse().unwrap_or(0),
                    level: cdb::level(level),
                    ..FoundLine::new(file, true, number, location)
                }));
            }
            ["A", module, number] => {
                let line = |number| FoundLine::new(module, false, number, location);
                assembler.extend(number.parse().map(line));
            }
            [scope, name, ..] if scope.starts_with('X') => {
                ends.insert((&scope[1..], name), location);
            }
            [_, name, ..] if name.starts_with("__") => {}
            [scope, name, level, _] => {
                if level == "0" {
                    starts.insert(location, (scope, name));
                }
                let symbol = Symbol::long(number);
                (found.definitions).push(Definition::new(
                    whole_name(scope, name),
                    symbol,
                    Some(Rank::Routine),
                ));
            }
            _ => {}
        }
    }
    let modules: BTreeMap<_, _> = (assembler.iter())
        .map(|line| (line.location, &*line.file.name))
        .collect();
    for (&start, key) in &starts {
        let next = starts.range(start..).nth(1).map(|it| *it.0);
        found.functions.push(Function {
            name: key.1.into(),
            start,
            body: start.address,
            last: (ends.get(key).map(|it| it.address))
                .unwrap_or_else(|| last_instruction(start, next, &modules)),
            module: None,
            locals: Vec::new(),
        });
    }
    let compiled: HashSet<_> = starts.keys().filter_map(|it| modules.get(it)).collect();
    let written = assembler
        .iter()
        .filter(|it| !compiled.contains(&&*it.file.name));
    found.lines.extend(written.cloned());
    found
}

/// A global has its linker's name, and a static is `module::name` or `function::name`.
fn whole_name(scope: &str, name: &str) -> String {
    match scope.split_at_checked(1) {
        Some(("F" | "L", owner)) => {
            format!("{}::{name}", owner.rsplit('.').next().unwrap_or(owner))
        }
        _ => format!("_{name}"),
    }
}

/// A function goes on to the next of its module, or else as far as its instructions do.
fn last_instruction(
    start: Location,
    next: Option<Location>,
    modules: &BTreeMap<Location, &str>,
) -> u16 {
    let module = modules.get(&start);
    let has_sibling = next.is_some_and(|next| modules.get(&next) == module);
    let mut last = start.address;
    for (location, other) in modules.range(start..) {
        let goes_on = has_sibling || location.address.wrapping_sub(last) <= LONGEST_INSTRUCTION;
        if Some(*location) == next
            || location.bank != start.bank
            || Some(other) != module
            || !goes_on
        {
            break;
        }
        last = location.address;
    }
    last
}

/// The marks, and the types that go with them.
pub fn read_cdb(text: &str) -> Found {
    let mark = |line| {
        let (mark, hex) = str::strip_prefix(line, "L:")?.trim_end().rsplit_once(':')?;
        Some((mark, i64::from_str_radix(hex, 16).ok()?))
    };
    let marks = Vec::from_iter(text.lines().filter_map(mark));
    let mut found = read_marks(&marks);
    let (marks, records) = (HashMap::<_, _>::from_iter(marks), cdb::Records::parse(text));
    let locate = |declared: &cdb::Declared| Location::from_long(*marks.get(declared.mark)?);

    found.lines.sort_by_key(|line| line.location);
    let modules = records.modules_of_functions();
    for function in &mut found.functions {
        let is_here = |(scope, _): &&(&str, &str)| {
            let number = marks.get(&*format!("{scope}${}$0$0", function.name));
            number.and_then(|it| Location::from_long(*it)) == Some(function.start)
        };
        let Some(&(_, module)) = modules
            .get(&*function.name)
            .and_then(|it| it.iter().find(is_here))
        else {
            continue;
        };
        let lines = lines_of(&found.lines, function).iter();
        let blocks = BTreeSet::from_iter(lines.map(|line| (line.block, line.level)));
        function.locals = records.locals(module, &function.name, blocks, locate);
        function.module = Some(module.into());
    }
    (found.variables, found.structs) = (records.outside_functions(locate), records.structs());
    // A port is not in memory.
    let ports =
        HashSet::<String>::from_iter(records.ports().map(|it| whole_name(it.scope, it.name)));
    (found
        .definitions
        .iter_mut()
        .filter(|it| ports.contains(&it.name)))
    .for_each(|it| it.rank = None);
    found
}
