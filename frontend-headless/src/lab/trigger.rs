//! What a run waits for. A callback waits in the same way, over and over.

use super::{
    arguments::{Given, Options},
    errors::fail,
    event::{Event, Kind},
    location,
    subject::Subject,
    symbols::Symbols,
    tripwires::Tripwires,
};
use crate::shows;
use mlua::Result;
use std::ops::RangeInclusive;

pub const OPTIONS: &[&str] = &[
    "frames", "t_states", "steps", "pc", "read", "write", "port_in", "port_out", "text", "value",
    "bank", "times",
];

#[derive(Default)]
pub struct Trigger {
    lengths: Vec<Length>,
    places: Vec<(Kind, RangeInclusive<u16>)>,
    text: Option<Text>,
    value: Option<u8>,
    bank: Option<u8>,
    /// How many of the awaited events are let by before each one that counts, and have been so far.
    skipped: u64,
    seen: u64,
}

struct Length {
    kind: Kind,
    every: u64,
    due: u64,
}

struct Text {
    wanted: String,
    /// The screen memory in which it was last looked for, and whether it was there.
    searched: Vec<u8>,
    is_shown: bool,
}

impl Trigger {
    /// Lengths can be no less than `shortest`.
    pub fn new(options: &Options, subject: &Subject, shortest: u64) -> Result<Self> {
        let (machine, symbols) = (subject.machine(), &subject.symbols);
        let mut trigger = Self {
            text: options.get("text").optional(Text::new)?,
            value: options.get("value").optional(Given::byte)?,
            bank: (options.get("bank")).optional(|given| location::bank(given, machine))?,
            skipped: options.get("times").count_or(1, 1)? - 1,
            ..Self::default()
        };
        for kind in [Kind::Frames, Kind::TStates, Kind::Steps] {
            if let Some(every) = options.get(kind.name()).optional(|it| it.count(shortest))? {
                trigger.lengths.push(Length::new(kind, every, subject));
            }
        }
        for kind in [
            Kind::Pc,
            Kind::Read,
            Kind::Write,
            Kind::PortIn,
            Kind::PortOut,
        ] {
            let read = if kind.is_port() {
                ports
            } else {
                location::ranges
            };
            let ranges = options.get(kind.name()).optional(|it| read(it, symbols))?;
            let places = ranges.into_iter().flatten().map(|range| (kind, range));
            trigger.places.extend(places);
        }
        let has_place = |is_fit: fn(Kind) -> bool| trigger.places.iter().any(|it| is_fit(it.0));
        if options.has("value") && !has_place(|kind| kind != Kind::Pc) {
            return fail("`value` needs `read`, `write`, `port_in` or `port_out`");
        }
        if options.has("bank") && !has_place(|kind| !kind.is_port()) {
            return fail("`bank` needs `pc`, `read` or `write`");
        }
        if options.has("times") && !trigger.awaits_something() && !options.has("when") {
            return fail("`times` needs something to count, such as `pc`");
        }
        Ok(trigger)
    }

    pub fn after(kind: Kind, length: u64, subject: &Subject) -> Self {
        Self {
            lengths: vec![Length::new(kind, length, subject)],
            ..Self::default()
        }
    }

    pub fn at(pc: u16) -> Self {
        Self {
            places: vec![(Kind::Pc, pc..=pc)],
            ..Self::default()
        }
    }

    pub fn has_length(&self) -> bool {
        !self.lengths.is_empty()
    }

    pub fn awaits_something(&self) -> bool {
        !self.places.is_empty() || self.text.is_some()
    }

    /// Whether anything but a tripwire can set it off.
    pub fn needs_polling(&self) -> bool {
        self.has_length() || self.text.is_some()
    }

    /// When a length of this kind will have passed.
    pub fn due(&self, kind: Kind) -> Option<u64> {
        let length = self.lengths.iter().find(|length| length.kind == kind);
        length.map(|length| length.due)
    }

    pub fn lay(&self, tripwires: &mut Tripwires) {
        for (kind, range) in &self.places {
            tripwires.lay(*kind, range.clone());
        }
    }

    /// Hands over all that has set this off since it was last asked.
    pub fn poll(
        &mut self,
        subject: &Subject,
        tripped: &[Event],
        reads_screen: bool,
        mut fire: impl FnMut(Event),
    ) {
        let wanted = tripped.iter().filter(|event| self.wants(event, subject));
        wanted.copied().for_each(&mut fire);
        if reads_screen
            && self
                .text
                .as_mut()
                .is_some_and(|it| it.has_appeared(subject))
        {
            fire(Event::at(Kind::Text, subject.pc()));
        }
        for length in &mut self.lengths {
            if let Some(late) = subject.clock(length.kind).checked_sub(length.due) {
                let periods = late.checked_div(length.every).unwrap_or(0) + 1;
                length.due = length.due.saturating_add(periods * length.every);
                fire(Event::at(length.kind, subject.pc()));
            }
        }
    }

    fn wants(&self, event: &Event, subject: &Subject) -> bool {
        let address = event.address();
        let is_in_bank = |bank| location::bank_at(subject.machine(), address) == Some(bank);
        let mut places = self.places.iter();
        places.any(|(kind, range)| *kind == event.kind && range.contains(&address))
            && (self.value.zip(event.access)).is_none_or(|(wanted, (_, value))| value == wanted)
            && (event.kind.is_port() || self.bank.is_none_or(is_in_bank))
    }

    /// Counts `event`, and says whether it is the one that `times` asked for.
    pub fn counts(&mut self, event: &Event) -> bool {
        if event.kind.is_length() {
            return true;
        }
        self.seen = (self.seen + 1) % (self.skipped + 1);
        self.seen == 0
    }

    /// What has not happened, for the message of a timeout.
    pub fn describe(&self, symbols: &Symbols) -> String {
        let awaited = match (self.places.first(), &self.text) {
            (Some((kind, range)), _) => {
                let place = match kind.is_port() {
                    true => format!("0x{:02X}", range.start()),
                    false => symbols.describe(*range.start()),
                };
                let is_alone = kind.is_port() || self.places.len() == 1 && range.len() == 1;
                let more = if is_alone { "" } else { " and others" };
                format!("{} {place}{more}", kind.name())
            }
            (None, Some(text)) => format!("the text {:?}", text.wanted),
            (None, None) => "its condition".into(),
        };
        match self.skipped {
            0 => awaited,
            skipped => format!("{awaited}, seen {} times of {}", self.seen, skipped + 1),
        }
    }
}

impl Length {
    fn new(kind: Kind, every: u64, subject: &Subject) -> Self {
        let due = subject.clock(kind).saturating_add(every);
        Self { kind, every, due }
    }
}

impl Text {
    fn new(given: &Given) -> Result<Self> {
        Ok(Self {
            wanted: given.text()?,
            searched: Vec::new(),
            is_shown: false,
        })
    }

    fn has_appeared(&mut self, subject: &Subject) -> bool {
        let (screen, was_shown) = (subject.machine().screen(), self.is_shown);
        if self.searched != screen {
            screen[..].clone_into(&mut self.searched);
            self.is_shown = shows(&subject.text(), &self.wanted);
        }
        self.is_shown && !was_shown
    }
}

/// A port under 256 stands for every port with that low byte.
fn ports(given: &Given, symbols: &Symbols) -> Result<Vec<RangeInclusive<u16>>> {
    let mut ports = Vec::new();
    for given in given.one_or_list()? {
        let port = location::address(&given, symbols)?;
        let highest = if port <= 0xFF { u16::MAX } else { port };
        ports.extend((port..=highest).step_by(0x100).map(|port| port..=port));
    }
    Ok(ports)
}
