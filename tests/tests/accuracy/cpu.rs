use std::{fs::File, io::BufReader};
use zedex_core::{Key, Model, picture::Area};
use zedex_tests::{Desk, Running, corpus};

fn start(name: &str) -> Running {
    Running::on(Model::Spectrum48, corpus(&format!("cpu/{name}.tap")))
}

fn count(lines: &[String], ending: &str) -> usize {
    lines.iter().filter(|line| line.ends_with(ending)).count()
}

macro_rules! z80test {
    ($($name:ident)*) => {$(
        #[test]
        #[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
        fn $name() {
            let mut test = start(concat!("z80test-1.2a/", stringify!($name)));
            test.lines_until("0 OK,", 30_000);
            assert!(test.text().contains("Result: all tests passed."), "{}", test.text());
        }
    )*};
}

z80test!(z80full z80doc z80flags z80docflags z80ccf z80memptr);

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn woodmass_flags_and_memptr_tests_pass() {
    for (key, at_least) in [(Key::Digit1, 40), (Key::Digit2, 50)] {
        let mut test = start("z80tests");
        let lines = test
            .run(100)
            .press(key)
            .lines_until("All tests finished", 200_000);
        assert!(
            lines.iter().all(|line| !line.contains("fail")),
            "{lines:#?}"
        );
        assert!(count(&lines, "passed") >= at_least, "{lines:#?}");
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn scf_and_ccf_are_zilogs() {
    start("xcf-flavor").lines_until("Result: Zilog flavor", 500);
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn z80ccfscr_draws_its_reference_picture() {
    let file = File::open(corpus("cpu/z80test-1.2a/z80ccfscr-zilog.png")).unwrap();
    let mut decoder = png::Decoder::new(BufReader::new(file));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut bytes).unwrap();
    let channels = info.color_type.samples();
    let is_lit = |x: usize, y: usize| bytes[(24 + y) * info.line_size + (48 + x) * channels] > 127;

    let paper = start("z80test-1.2a/z80ccfscr")
        .run(300)
        .tv
        .crop(Area::PAPER);
    let wrong = (0..paper.len()).filter(|&at| is_lit(at % 256, at / 256) != (paper[at] & 7 == 7));
    assert_eq!(wrong.count(), 0);
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn zexall_passes_its_first_group() {
    let lines = start("zexall").lines_until("add hl", 60_000);
    assert_eq!(count(&lines, "OK"), 1, "{lines:#?}");
}

#[test]
#[cfg_attr(
    not(all(corpus, slow)),
    ignore = "needs ZEDEX_CORPUS and make test-slow"
)]
fn zexall_passes() {
    // The screen is no witness here, as it is often caught in mid-scroll.
    let transcript = Desk::of("zedex-headless capture").ok(&format!(
        "'{}' --model 48k --frames 1500000 --transcript --until-text 'Tests complete'",
        corpus("cpu/zexall.tap").display()
    ));
    let lines = Vec::from_iter(transcript.lines().map(str::to_owned));
    assert_eq!(count(&lines, "OK"), 67, "{lines:#?}");
}
