//! An analogue stick as four switches.

use super::{Button, Buttons};

/// A switch closes at 45% of full travel, and opens again below 30%.
const CLOSES_AT: i32 = i16::MAX as i32 * 45 / 100;
const OPENS_AT: i32 = i16::MAX as i32 * 30 / 100;

/// A dead zone with hysteresis, so that a worn stick neither drifts nor chatters.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stick {
    held: Buttons,
}

impl Stick {
    /// The directions held with the stick at this place. Positive is right and down.
    pub fn lean(&mut self, x: i16, y: i16) -> Buttons {
        let (x, y) = (i32::from(x), i32::from(y));
        let travels = [
            (Button::Up, -y),
            (Button::Down, y),
            (Button::Left, -x),
            (Button::Right, x),
        ];
        let is_closed = |&(direction, travel): &(Button, i32)| {
            travel >= CLOSES_AT || travel >= OPENS_AT && self.held.contains(direction)
        };
        let closed = travels.into_iter().filter(is_closed);
        self.held = closed.map(|(direction, _)| direction).collect();
        self.held
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn percent(travel: i32) -> i16 {
        (travel * 32_767 / 100) as i16
    }

    #[test]
    fn a_stick_that_rests_12_percent_off_centre_is_at_rest_even_after_a_push() {
        for (x, y) in [(12, 0), (-12, 0), (0, 12), (-12, -12)] {
            let mut stick = Stick::default();
            assert!(stick.lean(percent(x), percent(y)).is_empty());
            assert!(!stick.lean(percent(8 * x), percent(8 * y)).is_empty());
            assert!(stick.lean(percent(x), percent(y)).is_empty());
        }
    }

    #[test]
    fn a_stick_that_trembles_at_the_threshold_does_not_chatter() {
        let mut stick = Stick::default();
        let held = [40, 46, 43, 47, 35, 29, 40].map(|x| !stick.lean(percent(x), 0).is_empty());
        assert_eq!(held, [false, true, true, true, true, false, false]);
    }

    #[test]
    fn the_far_corner_is_a_diagonal() {
        let held = Stick::default().lean(i16::MIN, i16::MIN);
        assert_eq!(held, Buttons::from(Button::Up) | Button::Left);
    }
}
