//! A tape that is accepted can be played, listed and checked, and converts to tapes that play.
#![no_main]

use std::io::{self, Cursor};

use zedex_core::tape::{Signal, Tape, expand};
use zedex_tools::tape::{self, Cassette, Source, Target, basic};

/// A few bytes can play for hours, which would only slow the search.
const MOST_SIGNALS: usize = 12_000;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if bytes.starts_with(b"RIFF") {
        if let Ok(cassette) = Cassette::new(bytes) {
            convert(Source::Cassette(Box::new(cassette)), Target::Tzx);
        }
        return;
    }
    let Ok(bytes) = expand(bytes) else { return };
    let Ok(tape) = Tape::unchecked(&bytes) else {
        return;
    };
    tape::write_table(&tape, io::sink()).unwrap();
    tape::check(&tape);
    for program in tape::programs(&tape) {
        let text = basic::listing(&program.lines);
        assert_eq!(
            basic::tokenise(&text, &program.lines).unwrap(),
            program.lines
        );
        basic::tokenise(&text, &[]).ok();
    }
    if Tape::new(&bytes).is_err() {
        return;
    }

    let signals = Vec::from_iter(tape.signals().take(MOST_SIGNALS));
    for signal in &signals {
        if let Signal::Pulse { t_states, .. } | Signal::Silence { t_states, .. } = signal {
            assert_ne!(*t_states, 0);
        }
    }
    if signals.len() < MOST_SIGNALS {
        assert!(!matches!(signals.last(), Some(Signal::Pulse { .. })));
        let targets = [
            Target::Tap,
            Target::Tzx,
            Target::Pzx,
            Target::Csw { rate_hz: 44_100 },
        ];
        convert(Source::Tape(tape), targets[bytes.len() % targets.len()]);
    }
});

fn convert(source: Source<'_>, target: Target) {
    let mut out = Cursor::new(Vec::new());
    // A TAP of odd blocks may not be recognised as one.
    if tape::convert(source, target, &mut out).is_ok() && target != Target::Tap {
        Tape::new(&expand(out.get_ref()).unwrap()).unwrap();
    }
}
