//! What a run waits for. A callback waits in the same way, over and over.

use crate::{Bank, Event, Kind, Location, Monitor, Probes, Span};
use std::mem;
use zedex_core::{Machine, screen_text::ScreenText};

/// Some events, any of which sets it off.
#[derive(Default)]
pub struct Trigger {
    /// Only accesses of this byte count.
    pub value: Option<u8>,
    /// Only addresses in this RAM bank count.
    pub bank: Option<u8>,
    /// How many of the awaited events are let by before each one that counts.
    pub skipped: u64,
    /// Whether it waits for an interrupt.
    pub wants_interrupts: bool,
    lengths: Vec<Length>,
    places: Vec<(Kind, Span)>,
    text: Option<Text>,
    stack: Option<Stack>,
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

struct Stack {
    spans: Vec<Span>,
    has_left: bool,
}

impl Trigger {
    /// Waits for a length of time to pass, from now.
    pub fn wait(&mut self, kind: Kind, every: u64, monitor: &Monitor, machine: &Machine) {
        let due = monitor.clock(kind, machine).saturating_add(every);
        self.lengths.push(Length { kind, every, due });
    }

    /// Waits for PC to come to `span`, or for an access there.
    pub fn watch(&mut self, kind: Kind, span: Span) {
        self.places.push((kind, span));
    }

    /// Waits for an access to a port. One under 256 stands for every port with that low byte.
    pub fn watch_port(&mut self, kind: Kind, port: u16) {
        let highest = if port <= 0xFF { u16::MAX } else { port };
        for port in (port..=highest).step_by(0x100) {
            self.watch(kind, (port..=port).into());
        }
    }

    /// Waits for text to come onto the screen.
    pub fn watch_text(&mut self, wanted: String) {
        self.text = Some(Text {
            wanted,
            searched: Vec::new(),
            is_shown: false,
        });
    }

    /// Waits for SP to leave `spans`.
    pub fn watch_stack(&mut self, spans: Vec<Span>) {
        let has_left = false;
        self.stack = Some(Stack { spans, has_left });
    }

    /// Whether it is sure to go off.
    pub fn has_length(&self) -> bool {
        !self.lengths.is_empty()
    }

    /// Whether it watches an address or a port for a kind of event that `is_fit`.
    pub fn has_place(&self, is_fit: impl Fn(Kind) -> bool) -> bool {
        self.places.iter().any(|(kind, _)| is_fit(*kind))
    }

    /// Whether it waits for anything but time.
    pub fn awaits_something(&self) -> bool {
        let watches_cpu = self.wants_interrupts || self.stack.is_some();
        !self.places.is_empty() || self.text.is_some() || watches_cpu
    }

    /// Whether anything but a probe can set it off.
    pub(crate) fn needs_polling(&self) -> bool {
        self.has_length() || self.text.is_some()
    }

    /// When a length of this kind will have passed.
    pub(crate) fn due(&self, kind: Kind) -> Option<u64> {
        let length = self.lengths.iter().find(|length| length.kind == kind);
        length.map(|length| length.due)
    }

    pub(crate) fn set_probes(&self, probes: &mut Probes) {
        for (kind, span) in &self.places {
            probes.watch(*kind, span.addresses.clone());
        }
        probes.wants_interrupts |= self.wants_interrupts;
        probes.wants_sp |= self.stack.is_some();
    }

    /// Hands over all that has set this off since it was last asked. `met` is what the probes met.
    pub(crate) fn poll(
        &mut self,
        (monitor, machine): (&Monitor, &Machine),
        met: &[Event],
        reads_screen: bool,
        mut fire: impl FnMut(Event),
    ) {
        let wanted = met.iter().filter(|event| self.wants(event, machine));
        wanted.copied().for_each(&mut fire);
        let (pc, text) = (machine.registers().pc, self.text.as_mut());
        if reads_screen && text.is_some_and(|it| it.has_appeared(monitor, machine)) {
            fire(Event::at(Kind::Text, pc));
        }
        for length in &mut self.lengths {
            if let Some(late) = monitor.clock(length.kind, machine).checked_sub(length.due) {
                let periods = late.checked_div(length.every).unwrap_or(0) + 1;
                length.due = length.due.saturating_add(periods * length.every);
                fire(Event::at(length.kind, pc));
            }
        }
    }

    fn wants(&mut self, event: &Event, machine: &Machine) -> bool {
        let address = event.address();
        match event.kind {
            Kind::Interrupt => self.wants_interrupts,
            Kind::SpOutside => self.stack.as_mut().is_some_and(|it| it.is_leaving(machine)),
            kind => {
                let is_in_bank = |bank| Bank::Ram(bank).is_at(machine, address);
                let mut places = self.places.iter();
                places.any(|place| place.0 == kind && place.1.is_reached(machine, address))
                    && (self.value.zip(event.access)).is_none_or(|(wanted, it)| it.1 == wanted)
                    && (kind.is_port() || self.bank.is_none_or(is_in_bank))
            }
        }
    }

    /// Counts `event`, and says whether it is the one that was not to be skipped.
    pub fn counts(&mut self, event: &Event) -> bool {
        if event.kind.is_length() {
            return true;
        }
        self.seen = (self.seen + 1) % (self.skipped + 1);
        self.seen == 0
    }

    /// What has not happened, for the message of a timeout.
    pub(crate) fn describe(&self, monitor: &Monitor, machine: &Machine) -> String {
        let awaited = match (self.places.first(), &self.text) {
            (Some((kind, Span { bank, addresses })), _) => {
                let (bank, address) = (*bank, *addresses.start());
                let place = match kind.is_port() {
                    true => format!("0x{address:02X}"),
                    false => {
                        (monitor.symbols).describe(Location { bank, address }.or_seen(machine))
                    }
                };
                let is_alone = kind.is_port() || self.places.len() == 1 && addresses.len() == 1;
                let more = if is_alone { "" } else { " and others" };
                format!("{} {place}{more}", kind.name())
            }
            (None, Some(text)) => format!("the text {:?}", text.wanted),
            (None, None) if self.wants_interrupts => "an interrupt".into(),
            (None, None) if self.stack.is_some() => "SP to leave its range".into(),
            (None, None) => "its condition".into(),
        };
        match self.skipped {
            0 => awaited,
            skipped => format!("{awaited}, seen {} times of {}", self.seen, skipped + 1),
        }
    }
}

impl Text {
    fn has_appeared(&mut self, monitor: &Monitor, machine: &Machine) -> bool {
        let (screen, was_shown) = (machine.screen(), self.is_shown);
        if self.searched != screen {
            screen[..].clone_into(&mut self.searched);
            self.is_shown = shows(&monitor.text(machine), &self.wanted);
        }
        self.is_shown && !was_shown
    }
}

impl Stack {
    fn is_leaving(&mut self, machine: &Machine) -> bool {
        // An empty stack at the very top of memory has SP at 0.
        let sp = machine.registers().sp;
        let holds = |span: &Span| {
            span.addresses.contains(&sp) || sp == 0 && span.addresses.contains(&u16::MAX)
        };
        let is_outside = !self.spans.iter().any(holds);
        !mem::replace(&mut self.has_left, is_outside) && is_outside
    }
}

/// Whether `text` is in a row of the screen, or runs on from the end of one row into the next.
pub fn shows(screen: &ScreenText, text: &str) -> bool {
    let rows = screen.lines().map(|row| format!("{:32}", row.to_string()));
    rows.collect::<String>().contains(text) || screen.to_string().contains(text)
}
