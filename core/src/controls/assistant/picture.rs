//! Draws the strip of live keys, and the progress of starting a game, in the bottom border.

use super::{Assistant, Task, strip::Strip};
use crate::{
    Key,
    controls::{
        Button,
        keyboard_picture::{BLACK, CYAN, GREY, Pen, YELLOW},
        small_font,
    },
    picture::Area,
};
use alloc::{format, vec::Vec};

const AREA: Area = Area::NORMAL;
/// The whole of the border below the paper.
const HEIGHT: usize = 24;
const CAP_HEIGHT: usize = 14;
const GAP: usize = 2;
const FIRST_ITEM: &str = "START FOR ME";

impl Assistant {
    /// Whether [`draw_with`](Self::draw_with) draws anything.
    pub fn is_shown(&self) -> bool {
        self.is_starting_game() || self.shows_strip()
    }

    pub fn draw_with(&self, plot: &mut impl FnMut(usize, usize, u8)) {
        if !self.is_shown() {
            return;
        }
        let top = AREA.top + AREA.height - HEIGHT;
        let pen = &mut Pen(|x, y, colour| {
            if x < AREA.width {
                plot(AREA.left + x, top + y, colour);
            }
        });
        pen.fill(0, 0, AREA.width, HEIGHT, BLACK);
        let message = match self.memory.task {
            Task::FindRoute => format!("LOOKING FOR A WAY IN  {}%", self.percent()),
            Task::FollowRoute => match self.route_keys() {
                keys if keys.is_empty() => "STARTING THE GAME".into(),
                keys => format!("PRESSING {keys}"),
            },
            _ => return draw_strip(pen, &self.memory.strip),
        };
        let left = (AREA.width / 2).saturating_sub(small_font::width(&message));
        pen.text(left, 3, &message, 2, YELLOW);
        pen.centred(AREA.width / 2, HEIGHT - 6, "◑ CANCEL", CYAN);
    }
}

fn draw_strip(pen: &mut Pen<impl FnMut(usize, usize, u8)>, strip: &Strip) {
    let items = Vec::from_iter([None].into_iter().chain(strip.keys().into_iter().map(Some)));
    let label = |item: Option<Key>| item.map_or((FIRST_ITEM, 1), |key| (key.name(), 2));
    let width = |item: &Option<Key>| {
        let (text, scale) = label(*item);
        scale * small_font::width(text) + 8
    };
    let span = |items: &[Option<Key>]| items.iter().map(|it| width(it) + GAP).sum::<usize>();
    // A long list scrolls, to keep the choice and the next item in view.
    let place = items.iter().position(|&it| it == strip.chosen).unwrap_or(0);
    let end = items.len().min(place + 2);
    let first = (0..place).find(|&first| span(&items[first..end]) <= AREA.width);
    let items = &items[first.unwrap_or(place)..];

    let mut x = AREA.width.saturating_sub(span(items)) / 2 + 1;
    for &item in items {
        let cap = match item {
            Some(_) if item == strip.down => YELLOW,
            _ if item == strip.chosen => CYAN,
            _ => BLACK,
        };
        let (ink, (text, scale)) = (if cap == BLACK { GREY } else { BLACK }, label(item));
        pen.fill(
            x,
            2,
            width(&item),
            CAP_HEIGHT,
            if cap == BLACK { GREY } else { cap },
        );
        pen.fill(x + 1, 3, width(&item) - 2, CAP_HEIGHT - 2, cap);
        pen.text(x + 4, 2 + (CAP_HEIGHT - 5 * scale) / 2, text, scale, ink);
        x += width(&item) + GAP;
    }
    let hints = match strip.buttons() {
        [Button::Left, ..] => "< > CHOOSE   ◒ PRESS",
        [.., Button::South] => "L1 R1 CHOOSE   ◒ PRESS",
        _ => "L1 R1 CHOOSE   ◑ PRESS",
    };
    pen.centred(AREA.width / 2, HEIGHT - 6, hints, CYAN);
}
