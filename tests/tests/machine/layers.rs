//! The machine knows nothing of what is built on it.

use std::{fs, path::Path};
use zedex_tests::{entries, project};

/// The modules above the machine, and whatever `lib.rs` exports from them.
fn upper_names(lib: &str) -> Vec<&str> {
    let layers = ["session", "controls", "launch"];
    let exports = lib.split("pub use ").skip(1);
    let upper = exports.filter(|path| layers.iter().any(|layer| path.starts_with(layer)));
    let exported = upper.flat_map(|path| path.split(';').next().unwrap().split(','));
    let last_words = exported.filter_map(|path| words(path).last());
    let others = last_words.filter(|&name| name != "self" && !layers.contains(&name));
    others.chain(layers).collect()
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
}

/// Those of `names` that are in a `use` or a path from the crate's root.
fn imports<'a>(source: &str, names: &[&'a str]) -> Vec<&'a str> {
    let code = String::from_iter(
        source
            .lines()
            .filter(|it| !it.trim_start().starts_with("//")),
    );
    let uses = code
        .split("use ")
        .skip(1)
        .filter_map(|it| it.split(';').next());
    let paths = ["crate::machine::", "super::"].map(|root| code.split(root).skip(1));
    let firsts = paths
        .into_iter()
        .flatten()
        .filter_map(|it| words(it).next());
    let named = Vec::from_iter(uses.flat_map(words).chain(firsts));
    Vec::from_iter(names.iter().copied().filter(|name| named.contains(name)))
}

fn assert_imports_none(path: &Path, names: &[&str]) {
    if path.is_dir() {
        for entry in entries(path) {
            assert_imports_none(&entry, names);
        }
    } else {
        let found = imports(&fs::read_to_string(path).unwrap(), names);
        assert!(found.is_empty(), "{} imports {found:?}", path.display());
    }
}

#[test]
fn the_machine_imports_neither_the_session_nor_the_controls_nor_the_launcher() {
    let lib = fs::read_to_string(project().join("core/src/lib.rs")).unwrap();
    let names = upper_names(&lib);
    for (source, name) in [
        (
            "use crate::machine::{\n    Host,\n    session::Thing,\n};",
            "session",
        ),
        ("use crate::machine::Console;", "Console"),
        ("fn f() { crate::machine::launch::open(); }", "launch"),
        ("type B = super::super::controls::Button;", "controls"),
    ] {
        assert_eq!(imports(source, &names), [name]);
    }
    assert_imports_none(&project().join("core/src/machine"), &names);
}
