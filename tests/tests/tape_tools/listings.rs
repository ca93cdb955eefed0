//! BASIC as text, and back.

use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use zedex_tools::tape::basic::{listing, tokenise};

fn line(number: u16, text: &[u8]) -> Vec<u8> {
    let len = (text.len() as u16 + 1).to_le_bytes();
    [&number.to_be_bytes(), &len, text, b"\r"].concat()
}

/// Each line's bytes, and its text.
const BOTH_WAYS: &[(&[u8], &str)] = &[
    (
        b"\xFAa\xC7b\xCB\xF5\xA5;\xA7\xC5\xC3a:\xE2",
        " IF a<=b THEN PRINT RND;PI OR NOT a: STOP ",
    ),
    (
        b"\xF5\"\\`\x7F\x81\x8B\x90\xA4\"",
        r#" PRINT "\\`\*\ '\:'\a\u""#,
    ),
    (
        b"\xF5\"\x10\x02a\x16\x03\x04\x17\x09\x00\x06\"",
        r#" PRINT "\{INK 2}a\{AT 3,4}\{TAB 9}\{6}""#,
    ),
    (b"\xEC10\x0E\0\0\x0A\0\0", " GO TO 10"),
    (b"\xEC10\x0E\0\0\x14\0\0", r" GO TO 10\{=20}"),
    (b"\xF50\x0E\0\xFF\xFB\xFF\0", r" PRINT 0\{=-5}"),
    (b"\xF50\x0E\x7D\x4C\xCC\xCC\xCD", r" PRINT 0\{=0.1}"),
    (
        b"\xF51.5\x0E\x81\x40\0\0\0-1e5\x0E\x91\x43\x50\0\0",
        " PRINT 1.5-1e5",
    ),
    (b"\xF5\xC4101\x0E\0\0\x05\0\0+a1", " PRINT BIN 101+a1"),
    (
        b"\xCEf(x\x0E\0\0\0\0\0,a$\x0E\0\0\0\0\0)=x",
        " DEF FN f(x,a$)=x",
    ),
    (b"\xF1TOTAL=SCORE", " LET TOTAL=SCORE"),
    (b"\xEA 1 TO \"2", r#" REM  1 TO "2"#),
    (
        b"\xEA\x21\x00\x40\x0D\x0E\xC9",
        r" REM !\{0}@\{13}\{14}\{201}",
    ),
    (b"\xEA\x82\x80", r" REM \' \  "),
    (b"\xA4\"a\"", r#" PLAY "a""#),
];

#[test]
fn the_notation_reads_the_same_both_ways() {
    for (bytes, text) in BOTH_WAYS {
        let (bytes, text) = (line(10, bytes), format!("   10{text}\n"));
        assert_eq!(listing(&bytes), text);
        assert_eq!(tokenise(&text, &[]).unwrap(), bytes, "{text}");
    }
}

#[test]
fn the_roms_own_rounding_is_not_a_hidden_value() {
    assert_eq!(
        listing(&line(1, b"\xF5.5\x0E\x7F\x7F\xFF\xFF\xFF")),
        "    1 PRINT .5\n"
    );
}

#[test]
fn text_as_people_type_it_gives_the_same_program() {
    let plain = tokenise("10 PRINT \"`\\*\\::\"\n20 GO TO 10\n", &[]).unwrap();
    let typed = "\u{FEFF}# A comment\r\n\r\n\t10\tPRINT \"£©█\"  \r\n20 GOTO10\t";
    let typed = zedex_core::text::decode(typed.as_bytes()).text;
    assert_eq!(tokenise(&typed, &[]).unwrap(), plain);
}

#[test]
fn a_variable_may_be_named_like_a_keyword() {
    let text = "   10 IF line THEN LET len=step+total: FOR i=in TO at STEP 2\n";
    assert_eq!(listing(&tokenise(text, &[]).unwrap()), text);
}

#[test]
fn a_mistake_is_reported_with_its_line() {
    let cases = [
        (
            "PRINT 1",
            "it does not start with a line number below 16384",
        ),
        ("5 CLS", "5 cannot follow 10"),
        (
            "20 CLS : print 1",
            "write PRINT, like every keyword, in capitals",
        ),
        (
            "20 FOR i=1 to 9",
            "write TO, like every keyword, in capitals",
        ),
        (
            "20 PRINT int(a)",
            "write INT, like every keyword, in capitals",
        ),
        (
            "20 PRINT inkey$",
            "write INKEY$, like every keyword, in capitals",
        ),
        (
            "20 RANDOMISE 1",
            "a statement starts with a keyword, not with RANDOMISE",
        ),
        ("20 PRINT \"a", "a string is not closed"),
        ("20 PRINT \"é\"", "a Spectrum has no character 'é'"),
        ("20 REM \\{256}", "unknown escape at `\\{256}`"),
        ("20 PRINT 1e39", "a number is too big"),
    ];
    for (text, reason) in cases {
        let error = tokenise(&format!("10 CLS\n{text}"), &[]).unwrap_err();
        assert_eq!(error.to_string(), format!("line 2: {reason}"));
    }
}

#[test]
fn an_edited_line_keeps_the_keywords_inside_its_strings() {
    let original = line(10, b"\xF5\xB0\"\xBE\xA7\"");
    let text = listing(&original).replace("PRINT", "LPRINT");
    assert_eq!(
        tokenise(&text, &original).unwrap(),
        line(10, b"\xE0\xB0\"\xBE\xA7\"")
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(23755),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_bytes_list_as_ascii_and_survive_unedited(
        lines in vec((0..30_u16, vec(any::<u8>(), 0..40)), 0..6),
        junk in vec(any::<u8>(), 0..12),
    ) {
        let lines = lines.iter().flat_map(|(number, text)| line(*number, text));
        let program = Vec::from_iter(lines.chain(junk));
        let text = listing(&program);
        prop_assert!(text.bytes().all(|byte| matches!(byte, b'\n' | b' '..=b'~')));
        prop_assert_eq!(tokenise(&text, &program).unwrap(), program);
    }

    #[test]
    fn any_number_lists_as_it_was_typed(digits in "[0-9]{1,9}(\\.[0-9]{1,6})?(e-?[12]?[0-9])?") {
        let text = format!("   10 PRINT {digits}\n");
        prop_assert_eq!(listing(&tokenise(&text, &[]).unwrap()), text);
    }
}

#[test]
fn reading_stops_where_a_listing_is_far_too_long() {
    let fault = |text: String| tokenise(&text, &[]).unwrap_err().to_string();
    let one_line = format!("1 PRINT {}\"", "1+".repeat(50_000));
    assert_eq!(fault(one_line), "line 1: it is too long");
    let lines = (1..=20).map(|number| format!("{number} REM {}\n", "x".repeat(60_000)));
    assert!(fault(lines.collect()).starts_with("line 6: the program is far longer"));
}
