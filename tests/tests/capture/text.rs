//! The screen as text, the transcript, and waiting for either.

use crate::capture::studio::studio;
use zedex_tests::tapes::basic_file;

#[test]
fn a_48k_starts_with_its_copyright_line() {
    let screen = studio().ok("--model 48k --frames 150 --text");
    assert_eq!(
        screen,
        format!("{}© 1982 Sinclair Research Ltd\n", "\n".repeat(23))
    );
}

#[test]
fn a_typed_sum_gives_its_answer_on_each_model() {
    for (options, menu) in [
        ("--model 16k", ""),
        ("", ""),
        ("--model 128k", "--press 70:CAPS+6 --press 85:ENTER"),
    ] {
        let arguments =
            format!(r"{options} {menu} --type '120:PRINT 6*7+1000\n' --frames 500 --text");
        let screen = studio().ok(&arguments);
        assert!(screen.lines().any(|line| line == "1042"), "{screen}");
    }
}

#[test]
fn a_transcript_has_every_line_and_never_waits_for_scroll() {
    let desk = studio();
    desk.write(
        "a.tap",
        basic_file("10 FOR i=1 TO 100: PRINT \"Line \";i: NEXT i: PRINT \"Done\""),
    );
    let transcript = desk.ok("a.tap --transcript --until-text Done --seconds 60");
    let lines = String::from_iter((1..=100).map(|number| format!("Line {number}\n")));
    assert!(transcript.starts_with(&(lines + "Done\n")), "{transcript}");
}

#[test]
fn the_awaited_text_ends_the_run_and_is_in_its_last_picture() {
    let desk = studio();
    desk.write(
        "a.tap",
        basic_file("10 PAUSE 100: PRINT INVERSE 1;\"Here\"\n20 GO TO 20"),
    );
    desk.ok("a.tap --until-text Here --seconds 60 -o f/%d.png -o last.png");
    assert!((100..110).contains(&desk.names("f").len()));
    desk.ok("a.tap --frames 200 --expect-screen last.png");
}

#[test]
fn text_that_never_comes_is_a_failure_that_still_leaves_the_outputs() {
    let desk = studio();
    let complaint = desk.fails("--until-text never --frames 100 -o a.png");
    assert_eq!(complaint, "\"never\" did not appear in 100 frames");
    assert_eq!(desk.names(""), ["a.png"]);
}
