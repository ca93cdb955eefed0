//! `--watch`.

use super::*;
use zedex_tools::tape::SelfStarting;

/// A tape that puts `value` at 0x9000, and waits.
fn build(value: u8) -> Vec<u8> {
    let code = [0x3E, value, 0x32, 0x00, 0x90, 0x18, 0xFE];
    SelfStarting::new(&code, 0x8000).to_tap().unwrap()
}

#[test]
fn a_watched_file_starts_again_once_it_is_whole() {
    let home = TempDir::new().unwrap();
    let path = home.path().join("a.tap");
    let start = Start {
        file: Some(path.clone()),
        watches: true,
        ..Start::default()
    };
    let mut user = User::starting(home, start);
    let mut value_after = |bytes: &[u8]| {
        fs::write(&path, bytes).unwrap();
        user.wait(120);
        (user.machine().peek(0x9000), user.notice().to_owned())
    };
    assert_eq!(value_after(&build(1)).0, 1, "it was not there at first");
    assert_eq!(value_after(&[]).0, 1);
    let new = build(2);
    let (value, notice) = value_after(&new[..new.len() - 3]);
    assert!(value == 1 && notice.contains("waiting"), "{notice}");
    assert_eq!(value_after(&new).0, 2);
}
