//! How an SZX or RZX file names the program that wrote it.

/// Our name, padded with zeros.
pub fn name<const LEN: usize>() -> [u8; LEN] {
    core::array::from_fn(|index| *b"Zedex".get(index).unwrap_or(&0))
}

/// The major and the minor version, each as a little-endian word.
pub fn version() -> [u8; 4] {
    let word = |digits: &str| u32::from(digits.parse::<u16>().unwrap_or(u16::MAX));
    (word(env!("CARGO_PKG_VERSION_MAJOR")) | word(env!("CARGO_PKG_VERSION_MINOR")) << 16)
        .to_le_bytes()
}

#[test]
fn the_version_is_the_crates() {
    let [major, 0, minor, 0] = version() else {
        panic!("a part of the version is over 255")
    };
    assert!(env!("CARGO_PKG_VERSION").starts_with(&std::format!("{major}.{minor}.")));
}
