//! Has the linker write each index and address in as few bytes as it needs, and not in five.

fn main() {
    println!("cargo::rustc-link-arg=--compress-relocations");
}
