//! The library for C, and the examples in C and Python.

use crate::{built, demo};
use std::{ffi::CStr, fmt::Write, fs, thread};
use zedex_c::errors::{guarded, zedex_last_error};
use zedex_core::disk::Format;
use zedex_tests::{Desk, disks::counting_disk, project, tapes::basic_file, unpack_dist, zip};

const STRICT: &str = "-Wall -Wextra -Wpedantic -Werror";
const SANITIZED: &str = "-g -fsanitize=address,undefined -fno-sanitize-recover";

fn source(name: &str) -> String {
    format!("'{}'", project().join(name).display())
}

fn beside_this(name: &str) -> String {
    source(&format!("core/host-tests/tests/hosts/capi/{name}"))
}

/// Compiles `a.out` with the library as cargo has built it.
fn compile(desk: &Desk, arguments: &str, library: &str) {
    let include = source("core/capi/include");
    let library = built(&format!("release/{library}"));
    desk.ask(&format!(
        "cc -std=c99 {STRICT} -I {include} {arguments} '{}' -lpthread -lm -ldl",
        library.display()
    ));
}

#[test]
#[expect(unsafe_code)]
fn a_panic_becomes_an_error() {
    assert!(!guarded::<bool>(|| panic!("bank {}", 9)));
    // SAFETY: it is never null, and nothing fails before it has been read.
    let error = unsafe { CStr::from_ptr(zedex_last_error()) };
    assert_eq!(error, c"Zedex has met a fault of its own: bank 9");
}

#[test]
fn the_calls_do_what_the_header_says() {
    let desk = Desk::of("");
    let sides = ["A", "B"].map(|side| basic_file(&format!("10 PRINT \"SIDE {side}\": LOAD \"\"")));
    let pok = b"NLives\nZ 8 40000 9 0\nY\n";
    let members: [(_, &[u8]); 3] = [
        ("Side A.tap", &sides[0]),
        ("Side B.tap", &sides[1]),
        ("a.pok", pok),
    ];
    desk.write("sides.zip", zip(&members));
    desk.write("a.tap", &sides[0]);
    desk.write("a.m3u", "a.tap\n");
    desk.write("demo.tap", demo::tape());
    desk.write("a.trd", counting_disk(Format::Trd));
    desk.write("a.dsk", counting_disk(Format::Dsk));
    let roms = [2, 0, 3, 1].map(|it| fs::read(built(&format!("roms/plus3-{it}.rom"))).unwrap());
    desk.write("plus3.roms", roms.concat());
    desk.ask("zedex-tape convert a.tap a.wav");

    // The sanitizers enlarge a thread's stack, so the static library is tried without them.
    let calls = beside_this("calls.c");
    for (flags, library) in [("", "libzedex_c.a"), (SANITIZED, "libzedex_c.so")] {
        compile(&desk, &format!("{flags} {calls}"), library);
        desk.ask("./a.out");
    }
}

/// It is made from the header, so that no new call is left out.
#[test]
fn every_call_refuses_each_null_that_it_does_not_allow() {
    let header = fs::read_to_string(project().join("core/capi/include/zedex.h")).unwrap();
    let code = String::from_iter(header.lines().filter(|line| !line.starts_with(['/', '#'])));
    let mut checks = String::new();
    for declaration in code.split(';').filter(|it| it.contains("zedex_")) {
        let call = &declaration[declaration.find("zedex_").unwrap()..];
        let (function, parameters) = call.trim_end_matches(')').split_once('(').unwrap();
        let parameters = Vec::from_iter(parameters.split(',').map(str::trim));
        for null in parameters.iter().filter(|it| needs_pointer(function, it)) {
            let argument = |&it| match it == *null {
                true => "NULL",
                false => good_argument(it),
            };
            let arguments = Vec::from_iter(parameters.iter().map(argument)).join(", ");
            writeln!(checks, "CHECK({function}({arguments}));").unwrap();
        }
    }
    assert!(checks.lines().count() > 70, "{checks}");
    let desk = Desk::of("");
    desk.write("checks.inc", checks);
    compile(
        &desk,
        &format!("-I . {}", beside_this("nulls.c")),
        "libzedex_c.so",
    );
    desk.ask("./a.out");
}

fn needs_pointer(function: &str, parameter: &str) -> bool {
    let may_be_null = match parameter {
        "const ZedexSetup *setup" | "uint32_t *kind" | "void *context" => true,
        "const char *name" => !function.contains("option"),
        "const char *text" => function == "zedex_press",
        _ => function.ends_with("_free"),
    };
    parameter.contains('*') && !may_be_null
}

/// One that would do, in the terms of `nulls.c`.
fn good_argument(parameter: &str) -> &str {
    match parameter.rsplit_once('*') {
        Some((_, name @ ("zedex" | "setup"))) => name,
        Some((_, "name")) => "\"model\"",
        Some(("const char ", _)) => "\"sna\"",
        Some(_) => "room",
        None if parameter == "size_t length" => "ZEDEX_BANK_SIZE",
        None => "0",
    }
}

/// The example is not changed: `sdl_spy.c` is linked between it and SDL.
#[test]
fn the_example_builds_against_the_archive_and_gives_the_hash_of_the_other_hosts() {
    let desk = Desk::of("");
    unpack_dist(&desk);
    let example = "share/doc/zedex/examples/player.c";
    assert!(
        String::from_utf8(desk.read(example))
            .unwrap()
            .lines()
            .count()
            < 80
    );
    let search = desk.path("lib/pkgconfig");
    let flags = desk.ask(&format!(
        "env PKG_CONFIG_PATH='{}' pkg-config --cflags --libs zedex sdl2",
        search.display()
    ));
    let flags = String::from_utf8(flags).unwrap();
    let spied = ["UpdateTexture", "QueueAudio", "RenderCopy"];
    let wraps = spied.map(|name| format!("-Wl,--wrap=SDL_{name}")).join(" ");
    desk.ask(&format!(
        "cc -std=c99 {STRICT} -O2 -c {} {flags}",
        beside_this("sdl_spy.c")
    ));
    desk.write("demo 128.tap", demo::tape());
    desk.write(
        "keys.tap",
        basic_file("10 INPUT a$: IF a$=\"a+\" THEN BORDER 2"),
    );

    let played = |compiler: &str, program: &str| {
        desk.ask(&format!(
            "{compiler} {STRICT} {SANITIZED} {example} -x none sdl_spy.o {wraps} {flags} -o {program}"
        ));
        let play = |arguments: String| {
            let drivers = "SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy SDL_RENDER_DRIVER=software";
            let line = format!("env -u LD_LIBRARY_PATH {drivers} {arguments}");
            String::from_utf8(desk.ask(&line)).unwrap()
        };
        let typed = play(format!("FRAMES=100 TYPES=1 ./{program} keys.tap"));
        assert!(typed.ends_with("border d70000\n"), "{typed}");
        play(format!(
            "FRAMES={} ./{program} 'demo 128.tap'",
            demo::HASHED_FRAMES
        ))
    };
    thread::scope(|scope| {
        let as_cpp = scope.spawn(|| played("c++ -std=c++11 -x c++", "as-cpp"));
        let (as_c, native) = (played("cc -std=c99", "as-c"), demo::Hash::native());
        println!("C: {as_c}");
        assert!(
            as_c.starts_with(&format!("hash {:08x}", native.0)),
            "{as_c}"
        );
        assert_eq!(as_cpp.join().unwrap(), as_c);
    });
}

#[test]
#[ignore = "run by make test-hosts"]
fn the_python_example_passes_its_tests() {
    Desk::of("").ask(&format!(
        "env ZEDEX_LIBRARY='{}' PYTHONPATH={} SCORE={} python3 -B {}",
        built("release/libzedex_c.so").display(),
        source("core/capi/examples"),
        demo::symbol("beams"),
        beside_this("test_spectrum.py"),
    ));
}
