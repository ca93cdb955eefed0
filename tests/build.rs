//! Sets `cfg(corpus)` and `cfg(slow)`, so that a test which cannot run is reported as ignored.

pub(crate) fn main() {
    for (variable, name) in [("ZEDEX_CORPUS", "corpus"), ("ZEDEX_SLOW", "slow")] {
        println!("cargo::rerun-if-env-changed={variable}");
        println!("cargo::rustc-check-cfg=cfg({name})");
        if std::env::var_os(variable).is_some_and(|value| !value.is_empty()) {
            println!("cargo::rustc-cfg={name}");
        }
    }
}
