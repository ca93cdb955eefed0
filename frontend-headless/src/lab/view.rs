//! Which part of the picture a script wants.

use super::{
    arguments::{Argument, Options},
    errors::fail,
    target::Target,
};
use crate::{Camera, Picture};
use mlua::Result;
use zedex_core::picture::{Area, HEIGHT, WIDTH};
use zedex_tools::cli::Border;

pub const OPTIONS: &[&str] = &["border", "x", "y", "width", "height"];

/// `x` and `y` count from the corner of the paper, so the border is at negative ones.
pub fn area(options: &Options) -> Result<Area> {
    if !OPTIONS[1..].iter().any(|name| options.has(name)) {
        let border = options.get("border").optional(Argument::parsed::<Border>)?;
        return Ok(border.unwrap_or_default().area());
    }
    if options.has("border") {
        return fail("give either `border` or a rectangle");
    }
    let span = |start, length, margin: usize, paper: usize, whole: usize| {
        let range = -(margin as i64)..=(whole - margin - 1) as i64;
        let start = (options.get(start).integer_or(0, range)? + margin as i64) as usize;
        let to_edge_of_paper = (margin + paper).saturating_sub(start).max(1);
        let length = (options.get(length)).integer_or(to_edge_of_paper, 1..=whole - start);
        length.map(|length| (start, length))
    };
    let paper = Area::PAPER;
    let (left, width) = span("x", "width", paper.left, paper.width, WIDTH)?;
    let (top, height) = span("y", "height", paper.top, paper.height, HEIGHT)?;
    Ok(Area {
        left,
        top,
        width,
        height,
    })
}

/// The frame that has just ended if there is one, and otherwise what screen memory holds.
pub fn picture(target: &mut Target, area: Area, wants_memory: bool) -> Picture {
    if target.has_fresh_frame && !wants_memory {
        return target.last_frame().crop(area);
    }
    let mut camera = Camera::new(area);
    target.machine().draw_screen(&mut camera);
    camera.picture()
}
