use zedex_core::{Key, Model};
use zedex_tests::{Running, corpus};
use zedex_tools::Setup;

const MODELS: [Model; 4] = [
    Model::Spectrum48,
    Model::Spectrum128,
    Model::Plus3,
    Model::Pentagon,
];

fn start(name: &str, model: Model, late_timing: bool) -> Running {
    let mut setup = Setup::default();
    (setup.model, setup.late_timing) = (Some(model), late_timing);
    Running::new(corpus(&format!("timing/{name}")), &setup)
}

#[track_caller]
fn assert_shows(test: &Running, lines: &[&str]) {
    let text = test.text();
    assert!(lines.iter().all(|line| text.contains(line)), "{text}");
}

fn butler(late_timing: bool, detected: &str) {
    let mut test = start("butler-48k.tzx", Model::Spectrum48, late_timing);
    test.lines_until("choose test", 1000);
    assert_shows(&test, &[detected]);
    let lines = test
        .run(10)
        .press(Key::Enter)
        .lines_until("All Tests Complete", 20_000);
    assert!(
        lines.iter().all(|line| !line.contains("Fail")),
        "{lines:#?}"
    );
    assert_shows(test.run(20), &["100%"]);
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn butlers_tests_pass_with_early_timing() {
    butler(false, "TYPE1 (Early)");
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn butlers_tests_pass_with_late_timing() {
    butler(true, "TYPE2 (Late)");
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn fusetest_passes() {
    for (model, (passed, skipped)) in MODELS.into_iter().zip([(10, 2), (12, 0), (9, 3)]) {
        let mut test = start("fusetest.tap", model, false);
        test.lines_until("0 OK,", 1000);
        let counts = ["passed", "skipped", "failed"].map(|word| test.text().matches(word).count());
        assert_eq!(counts, [passed, skipped, 0], "{}", test.text());
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn minfo_measures_the_frame_and_the_interrupt() {
    let expected = [
        ["Frame time: 69888", "INT time: 32"],
        ["Frame time: 70908", "INT time: 36"],
        ["Frame time: 70908", "INT time: 32"],
        ["Frame time: 71680", "INT time: 36"],
    ];
    for (model, [frame, interrupt]) in MODELS.into_iter().zip(expected) {
        assert_shows(
            start("minfo.tap", model, false).run(700),
            &[frame, interrupt, "EI is prefix: yes"],
        );
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn eihalt_matches_the_photographs() {
    let expected = [
        ["69888 T", "Passed (110E)"],
        ["70908 T", "Passed (114D)"],
        ["70908 T", "Passed (114D)"],
    ];
    for (model, [frame, ei]) in MODELS.into_iter().zip(expected) {
        assert_shows(
            start("eihalt.tap", model, false).run(700),
            &[frame, ei, "Passed (00)"],
        );
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn halt2int_matches_both_photographs() {
    let early =
        "0C 0C 0C 0C 0C 0C 44 43 45 45 45 45 44 43 44 44 44 44 1C 0B 0C 0C 0C 0C 5D 5D 5F 5F 5F 5F";
    let late =
        "0C 0C 0C 0C 0C 0C 45 45 45 45 45 45 44 43 44 44 44 44 1C 0B 0C 0C 0C 0C 5E 5F 5F 5F 5F 5F";
    for (late_timing, name, expected) in [(false, "Early", early), (true, "Late", late)] {
        let mut test = start("halt2int.tap", Model::Spectrum48, late_timing);
        test.lines_until("0 OK,", 2000);
        assert_shows(
            &test,
            &[&format!("Float: {name}"), &format!("HALT: {name}")],
        );
        let text = test.text();
        let results = text.split_whitespace().filter(|word| word.contains('/'));
        let values: Vec<_> = results
            .filter_map(|result| result.split(':').nth(1))
            .collect();
        assert_eq!(values.join(" "), expected);
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn floatspy_passes() {
    let expected = [
        ["T_OFS: 29", "TIME: 14347", "ULA 48K"],
        ["T_OFS: 25", "TIME: 14368", "ULA 128K"],
    ];
    for (model, [offset, time, ula]) in MODELS.into_iter().zip(expected) {
        let mut test = start("floatspy.tap", model, false);
        assert_shows(test.run(200), &[offset, time]);
        test.press(Key::T).lines_until("Test completed.", 40_000);
        assert_shows(test.run(20), &[&format!("Floating bus  OK  for {ula}")]);
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn ulatest3_reads_each_fetch() {
    let mut test = start("ulatest3.tap", Model::Spectrum48, false);
    test.lines_until("14465", 3000);
    for pair in 0..16 {
        let [time, left, right] = [14_337 + 8 * pair, 2 * pair, 2 * pair + 1];
        let bytes = format!(
            "{left:02X} {:02X} {right:02X} {:02X}",
            0x40 + left,
            0x40 + right
        );
        assert_shows(&test, &[&format!("{time}  FF FF {bytes} FF FF")]);
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn btimes_stripe_meets_the_paper_from_14112_to_14115() {
    let mut test = start("btime.tap", Model::Spectrum48, false);
    test.run(300).press(Key::A);
    for (time, stripe_begins) in (14_111..).zip([-8, 0, 0, 0, 0, 8]) {
        assert_shows(test.run(30), &[&format!("{time} + 224")]);
        assert_eq!(
            (-48..304).find(|&x| test.tv.pixel(x, -1) == 2),
            Some(stripe_begins),
            "{time}"
        );
        test.press(Key::Q);
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn stimes_write_is_seen_at_14335_and_not_at_14336() {
    let mut test = start("stime.tap", Model::Spectrum48, false);
    let is_seen = |test: &Running| test.tv.pixel(0, 0) != test.tv.pixel(0, 1);
    assert_shows(test.run(300), &["14335"]);
    assert!(is_seen(&test));
    assert_shows(test.press(Key::Q).run(30), &["14336"]);
    assert!(!is_seen(&test));
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn raks_timing_test_gives_the_rows_of_a_real_plus_3() {
    let rows_of = |number: Key| {
        let mut test = start("rak-timing-0.2.tap", Model::Plus3, false);
        test.lines_until("Choose test", 1000);
        let text = test
            .run(10)
            .press(number)
            .press(Key::Enter)
            .run(5000)
            .text();
        let rows = text.lines().filter(|line| line.starts_with("14"));
        Vec::from_iter(rows.map(|row| Vec::from_iter(row.split_whitespace().skip(1)).join(" ")))
    };
    let free = "4 4 4 4 4 4 4 4";
    let mut nop = vec![free, free, free, "4 4 5 4 11 10 9 8"];
    nop.extend(["7 6 5 4 11 10 9 8"; 15]);
    nop.push("7 6 5 4 4 4 4 4");
    assert_eq!(rows_of(Key::Digit0), nop);
    assert_eq!(rows_of(Key::Digit4), [free; 20]);
}
