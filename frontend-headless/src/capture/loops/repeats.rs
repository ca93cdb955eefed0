//! Finds the lag at which a sequence matches itself, from as early as can be and to its end.

use super::Loop;

/// A moment of a tune.
pub trait Step {
    /// 0 for the same, and over 1 for what is heard as another sound.
    fn difference(&self, other: &Self) -> f32;
}

// All in frames.
/// Whatever repeats faster than this is one steady sound.
const SHORTEST_LOOP: f64 = 15.0;
/// A sound that has been steady for this long is a tune that has ended.
const LONGEST_REST: f64 = 1500.0;
/// A difference that is shorter than this is no other note, but a note's edge or a click.
const SHORTEST_NOTE: f64 = 4.0;
/// A longer loop is preferred only if it begins this much earlier.
const EARLIER: f64 = 25.0;

pub fn find<S: Step>(steps: &[S], steps_in_frame: f64) -> Option<Loop> {
    let in_steps = |frames: f64| (frames * steps_in_frame).round() as usize;
    let (total, note, earlier) = (steps.len(), in_steps(SHORTEST_NOTE), in_steps(EARLIER));
    let start_before =
        |end: usize, lag: usize| matching_start(steps, lag, end.min(total - lag), note);
    // The whole loop must come again, and for a good part of all that was heard.
    let start_of = |lag: usize| {
        let start = start_before(total, lag);
        (total - lag - start >= lag.max(total / 3)).then_some(start)
    };
    let shortest = in_steps(SHORTEST_LOOP);
    let rest = total.checked_sub(shortest)? - start_before(total, shortest);
    if rest >= in_steps(LONGEST_REST).min(total / 3) {
        return None;
    }
    let mut best: Option<(usize, usize)> = None;
    for lag in shortest..=total / 2 {
        let latest = best.map_or(total, |(start, _)| start.saturating_sub(earlier));
        if (best.is_none() || start_before(latest + earlier, lag) < latest)
            && let Some(start) = start_of(lag).filter(|&start| start < latest)
        {
            best = Some((start, lag));
        }
    }
    // Lags that are out by less than a note match as well, and the first of those has been found.
    let (start, first) = best?;
    let compared = start..total.saturating_sub(first + 3 * note);
    let error = |lag: usize| -> f32 {
        (compared
            .clone()
            .map(|at| steps[at].difference(&steps[at + lag])))
        .sum()
    };
    let errors = (first..first + 3 * note).map(|lag| (error(lag), lag));
    let (_, lag) = errors.min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(Loop {
        intro: start_of(lag).unwrap_or(start) as f64 / steps_in_frame,
        length: lag as f64 / steps_in_frame,
    })
}

/// How far back from `end` the steps match those that are `lag` later. A step that differs counts
/// for two that do not, and the match ends where they add up to a whole `note`.
fn matching_start<S: Step>(steps: &[S], lag: usize, end: usize, note: usize) -> usize {
    let (mut start, mut debt) = (end, 0_usize);
    for at in (0..end).rev() {
        match steps[at].difference(&steps[at + lag]) > 1.0 {
            true => debt += 2,
            false => debt = debt.saturating_sub(1),
        }
        if debt == 0 {
            start = at;
        } else if debt >= 2 * note {
            break;
        }
    }
    start
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Step for char {
        fn difference(&self, other: &Self) -> f32 {
            f32::from(2 * u8::from(self != other))
        }
    }

    /// Each letter is a note of ten frames.
    fn notes_found(intro: &str, round: &str) -> Option<(f64, f64)> {
        let notes = intro.chars().chain(round.chars().cycle()).take(300);
        let found = find(&Vec::from_iter(notes.flat_map(|note| [note; 10])), 1.0)?;
        Some((found.intro / 10.0, found.length / 10.0))
    }

    #[test]
    fn a_part_that_comes_twice_is_not_the_loop() {
        assert_eq!(notes_found("xyxyxy", "abcdabcdabcdabce"), Some((6.0, 16.0)));
        assert_eq!(notes_found("", "abc"), Some((0.0, 3.0)));
    }

    #[test]
    fn a_tune_that_ends_or_is_heard_only_once_has_no_loop() {
        assert_eq!(notes_found("abcabcabc", "z"), None);
        assert_eq!(notes_found("", &String::from_iter('Ā'..'ȏ')), None);
    }
}
