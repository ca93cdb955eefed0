//! The firmware, under QEMU.

use crate::{
    built,
    demo::{self, HASHED_FRAMES, Hash},
};
use zedex_core::{
    Model,
    picture::{Area, WIDTH},
};
use zedex_tests::{Desk, entries};

const RELEASE: &str = "thumbv7em-none-eabi/release";

fn firmware() -> String {
    let path = built(&format!("{RELEASE}/zedex-bare-metal"));
    format!("'{}'", path.display())
}

/// Plays the part of the display and the DAC. The records are those of the firmware's `link.rs`.
fn hash_of_last_frames(mut stream: &[u8]) -> Hash {
    let area = Area::NORMAL;
    let (mut pixels, mut sound) = (vec![0; area.width * area.height], Vec::new());
    let mut frames = Vec::new();
    while let Some(&record) = stream.split_off_first() {
        let mut take = |count| stream.split_off(..count).unwrap();
        match record {
            b'L' => {
                let y = u16::from_le_bytes(take(2).try_into().unwrap());
                area.copy_line(y.into(), take(WIDTH), &mut pixels);
            }
            b'S' => {
                let count = take(1)[0];
                let mut sample = || i16::from_le_bytes(take(2).try_into().unwrap());
                sound.extend((0..count).map(|_| [sample(), sample()]));
            }
            b'F' => frames.push((pixels.clone(), std::mem::take(&mut sound))),
            _ => panic!("record {record}"),
        }
    }
    let mut hash = Hash::default();
    for (pixels, sound) in frames.split_off(frames.len() - HASHED_FRAMES) {
        hash.add_frame(&demo::coloured(&pixels), &sound);
    }
    hash
}

#[test]
#[ignore = "run by make test-hosts"]
fn a_cortex_m4_gives_the_native_picture_and_sound_within_16_kib_of_stack() {
    let qemu = Desk::of(
        "timeout 300 qemu-system-arm -machine mps2-an386 -display none -monitor none -serial none \
         -nic none -semihosting -kernel",
    );
    let output = qemu.run(&firmware());
    let report = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{report}");
    let hash = hash_of_last_frames(&output.stdout);
    println!("{report}QEMU: {hash:08x?}");
    assert_eq!(hash, Hash::native());

    let stack = report.split("stack: ").nth(1).unwrap();
    let stack: usize = stack.trim_end_matches(" bytes\n").parse().unwrap();
    assert!((1..=16 << 10).contains(&stack), "{stack}");
}

/// The bytes in the sections whose names begin like this.
fn size(file: &str, name: &str) -> usize {
    let table = String::from_utf8(Desk::of("size -A").run(file).stdout).unwrap();
    let rows = table.lines().filter(|row| row.starts_with(name));
    let length = |row: &str| {
        row.split_whitespace()
            .nth(1)
            .unwrap()
            .parse::<usize>()
            .unwrap()
    };
    rows.map(length).sum()
}

/// The newest build of one of the firmware's libraries.
fn library(name: &str) -> String {
    let mut builds = entries(&built(&format!("{RELEASE}/deps")));
    builds.retain(|path| {
        let file = path.file_name().unwrap().to_str().unwrap();
        file.starts_with(&format!("lib{name}-")) && file.ends_with(".rlib")
    });
    builds.sort_by_key(|path| path.metadata().unwrap().modified().unwrap());
    format!("'{}'", builds.last().unwrap().display())
}

/// Links all the core's own functions, and what they call in its dependencies, as `core.elf`.
fn link_whole_core(desk: &Desk) {
    let ask = |line: &str| String::from_utf8(desk.ask(line)).unwrap();
    let libraries = ["zedex_core", "z80emu", "sha1_smol"].map(library);
    let symbols = ask(&format!(
        "nm --extern-only --defined-only --just-symbols {}",
        libraries[0]
    ));
    let ours = symbols
        .lines()
        .filter(|symbol| symbol.contains("zedex_core"));
    desk.write(
        "roots",
        String::from_iter(ours.map(|symbol| format!("-u {symbol}\n"))),
    );
    ask(&format!(
        "'{}/../bin/rust-lld' -flavor gnu --gc-sections --unresolved-symbols=ignore-all @roots {} -o core.elf",
        ask("rustc --print target-libdir").trim(),
        libraries.join(" ")
    ));
}

#[test]
#[ignore = "run by make test-hosts"]
fn the_thumb_code_is_under_200_kib_and_the_machine_takes_no_flash() {
    let roms = Model::Spectrum48.rom_len() + Model::Spectrum128.rom_len();
    let [code, constants, data, zeroed] =
        [".text", ".rodata", ".data", ".bss"].map(|name| size(&firmware(), name));
    let flash = code + constants - roms - demo::tape().len();
    println!(
        "firmware: {flash} of code and constants without ROMs and tape, {zeroed} of static RAM"
    );
    assert!(flash < 200 << 10 && data < 256 && zeroed > 160 << 10);

    let desk = Desk::of("sh");
    link_whole_core(&desk);
    let whole = format!("'{}'", desk.path("core.elf").display());
    let [all_code, all_constants] = [".text", ".rodata"].map(|name| size(&whole, name));
    println!(
        "whole core: {all_code} of code, {} of constants without ROMs",
        all_constants - roms
    );
    assert!((code..200 << 10).contains(&all_code));
}

/// This target has no FPU, so any float would be a call such as `__aeabi_fadd` or `__aeabi_i2d`.
#[test]
#[ignore = "run by make test-hosts"]
fn the_core_uses_no_floats() {
    let symbols = Desk::of("nm")
        .run(&format!("-u {}", library("zedex_core")))
        .stdout;
    let symbols = String::from_utf8(symbols).unwrap();
    let helpers = symbols
        .lines()
        .filter_map(|line| line.split_once("__aeabi_"));
    let helpers = Vec::from_iter(helpers.map(|(_, name)| name));
    assert!(helpers.contains(&"memcpy"));
    let is_for_floats = |name: &&str| name.starts_with(['f', 'd']) || name.contains('2');
    assert_eq!(helpers.into_iter().find(is_for_floats), None);
}
