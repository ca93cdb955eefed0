//! The events that a script waits for, from a table of options.

use super::{
    arguments::{Argument, Options},
    errors::fail,
    location,
    target::Target,
};
use mlua::Result;
use zedex_debug::{Goal, Kind, Trigger};

pub const OPTIONS: &[&str] = &[
    "frames",
    "t_states",
    "steps",
    "pc",
    "read",
    "write",
    "port_in",
    "port_out",
    "interrupt",
    "sp_outside",
    "text",
    "value",
    "bank",
    "times",
];

/// Lengths can be no less than `shortest`.
pub fn trigger(options: &Options, target: &Target, shortest: u64) -> Result<Trigger> {
    let (machine, symbols) = (target.machine(), target.symbols());
    let spans = |kind: Kind| (options.get(kind.name())).optional(|it| location::spans(it, symbols));
    let mut trigger = Trigger::default();
    trigger.value = options.get("value").optional(Argument::byte)?;
    trigger.bank = (options.get("bank")).optional(|given| location::bank(given, machine))?;
    trigger.skipped = options.get("times").count_or(1, 1)? - 1;
    trigger.wants_interrupts = options.get("interrupt").flag()?;
    if let Some(text) = options.get("text").optional(Argument::text)? {
        trigger.watch_text(text);
    }
    if let Some(spans) = spans(Kind::SpOutside)? {
        trigger.watch_stack(spans);
    }
    for kind in [Kind::Frames, Kind::TStates, Kind::Steps] {
        if let Some(every) = options.get(kind.name()).optional(|it| it.count(shortest))? {
            trigger.wait(kind, every, &target.monitor, machine);
        }
    }
    for kind in [Kind::Pc, Kind::Read, Kind::Write] {
        (spans(kind)?.into_iter().flatten()).for_each(|span| trigger.watch(kind, span));
    }
    for kind in [Kind::PortIn, Kind::PortOut] {
        for port in options
            .get(kind.name())
            .optional(Argument::one_or_list)?
            .iter()
            .flatten()
        {
            trigger.watch_port(kind, location::address(port, symbols)?);
        }
    }
    if options.has("value") && !trigger.has_place(|kind| kind != Kind::Pc) {
        return fail("`value` needs `read`, `write`, `port_in` or `port_out`");
    }
    if options.has("bank") && !trigger.has_place(|kind| !kind.is_port()) {
        return fail("`bank` needs `pc`, `read` or `write`");
    }
    if options.has("times") && !trigger.awaits_something() && !options.has("when") {
        return fail("`times` needs something to count, such as `pc`");
    }
    Ok(trigger)
}

/// A length of time from now.
pub fn after(kind: Kind, length: u64, target: &Target) -> Goal {
    let mut trigger = Trigger::default();
    trigger.wait(kind, length, &target.monitor, target.machine());
    Goal::new(trigger)
}
