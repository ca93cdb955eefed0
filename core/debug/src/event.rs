//! What ends a run or sets off a callback.

/// A kind of [`Event`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The instruction at an address is next.
    Pc,
    /// An instruction has read a byte, other than its opcode.
    Read,
    /// An instruction has written a byte.
    Write,
    /// An instruction has read a port.
    PortIn,
    /// An instruction has written to a port.
    PortOut,
    /// An interrupt has been taken, and its handler is next.
    Interrupt,
    /// SP has left a range.
    SpOutside,
    /// Some text has come onto the screen.
    Text,
    /// It is time to ask the caller's own condition.
    When,
    /// Some frames have ended.
    Frames,
    /// Some T-states have passed.
    TStates,
    /// Some steps have been made.
    Steps,
}

impl Kind {
    /// The option that asks for it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pc => "pc",
            Self::Read => "read",
            Self::Write => "write",
            Self::PortIn => "port_in",
            Self::PortOut => "port_out",
            Self::Interrupt => "interrupt",
            Self::SpOutside => "sp_outside",
            Self::Text => "text",
            Self::When => "when",
            Self::Frames => "frames",
            Self::TStates => "t_states",
            Self::Steps => "steps",
        }
    }

    /// Whether it is only time passing, which is sure to happen.
    pub fn is_length(self) -> bool {
        matches!(self, Self::Frames | Self::TStates | Self::Steps)
    }

    /// Whether its address is a port's.
    pub fn is_port(self) -> bool {
        matches!(self, Self::PortIn | Self::PortOut)
    }
}

/// Something that has happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    /// What.
    pub kind: Kind,
    /// The instruction that made the access or moved SP, or else the next one.
    pub pc: u16,
    /// The address or port, and the byte.
    pub access: Option<(u16, u8)>,
}

impl Event {
    /// One that is no access.
    pub fn at(kind: Kind, pc: u16) -> Self {
        let access = None;
        Self { kind, pc, access }
    }

    /// That of the access, or else the PC.
    pub fn address(&self) -> u16 {
        self.access.map_or(self.pc, |(address, _)| address)
    }
}
