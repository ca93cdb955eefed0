//! How one kind of ULA treats the CPU and the picture.

/// A wait for each T-state from the start of a line's contention. It runs on into the next line.
pub type Waits = [u8; 256];

/// The same for each 256th of a line, which takes one multiplication to find. The line begins [`LEAD`]
/// T-states before its contention.
pub type PhaseWaits = [u8; 256];

/// For each 8 T-states of the paper.
pub const FERRANTI_WAITS: [u8; 8] = [6, 5, 4, 3, 2, 1, 0, 0];
/// Longer than any run of idle cycles can wait.
pub const LEAD: u32 = 64;
/// No instruction has more in a row.
pub const MOST_IDLE_CYCLES: usize = 7;

/// What a port that nothing answers reads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FloatingBus {
    /// Always 0xFF.
    None,
    /// What the ULA is fetching, or else 0xFF.
    Fetches,
    /// On a few ports, the [last byte](super::BusLatch) that went to or from contended RAM.
    Latched,
}

/// The ULA's part of a model's row.
pub struct Habits {
    /// For a cycle at a contended address, and then for 2 to 7 single T-states in a row.
    pub waits: [PhaseWaits; MOST_IDLE_CYCLES],
    /// For the whole of an I/O cycle on the ULA's port: one whose address does not look contended,
    /// and one whose address does.
    pub port_waits: [Waits; 2],
    /// Whether it goes by the address alone, and so holds up idle cycles and I/O cycles too, and
    /// makes snow of a refresh cycle.
    pub holds_every_cycle: bool,
    pub floating_bus: FloatingBus,
    /// Whether, with no tape playing, the EAR bit reads back what was written.
    pub echoes_ear: bool,
    /// How often the border can change colour: every 1, 2 or 4 T-states.
    pub border_step_t_states: u32,
}

impl Habits {
    /// Amstrad's chip in the +2A and +3. Rak's timing test shows that it waits for 129 T-states of
    /// a line, and not 128.
    pub const GATE_ARRAY: Self = Self {
        waits: by_phase(&repeated([1, 0, 7, 6, 5, 4, 3, 2], 129, 228), 228),
        holds_every_cycle: false,
        floating_bus: FloatingBus::Latched,
        echoes_ear: false,
        ..Self::UNCONTENDED
    };

    /// One that the CPU never notices.
    pub const UNCONTENDED: Self = Self {
        waits: [[0; 256]; MOST_IDLE_CYCLES],
        port_waits: [[0; 256]; 2],
        floating_bus: FloatingBus::None,
        ..Self::ferranti(224)
    };

    /// The Ferranti chip of the 16K, 48K, 128K and +2.
    pub const fn ferranti(line_t_states: usize) -> Self {
        let waits = repeated(FERRANTI_WAITS, 128, line_t_states);
        Self {
            waits: by_phase(&waits, line_t_states),
            port_waits: port_waits(&waits),
            holds_every_cycle: true,
            floating_bus: FloatingBus::Fetches,
            echoes_ear: true,
            border_step_t_states: 4,
        }
    }
}

/// `pattern` again and again for the first `held` T-states of each line.
const fn repeated(pattern: [u8; 8], held: usize, line_t_states: usize) -> Waits {
    let mut waits = [0; 256];
    let mut t = 0;
    while t < waits.len() {
        let along = t % line_t_states;
        waits[t] = if along < held { pattern[along % 8] } else { 0 };
        t += 1;
    }
    waits
}

const fn by_phase(waits: &Waits, line_t_states: usize) -> [PhaseWaits; MOST_IDLE_CYCLES] {
    let mut sums = [[0; 256]; MOST_IDLE_CYCLES];
    let mut t = 0;
    while t < line_t_states {
        let (mut cycles, mut waited) = (0, 0);
        while cycles < MOST_IDLE_CYCLES {
            let along = t + line_t_states - LEAD as usize + cycles + waited as usize;
            waited += waits[along % line_t_states];
            sums[cycles][256 * t / line_t_states] = waited;
            cycles += 1;
        }
        t += 1;
    }
    sums
}

const fn port_waits(waits: &Waits) -> [Waits; 2] {
    let mut sums = [[0; 256]; 2];
    let mut t = 0;
    while t < waits.len() - 8 {
        sums[0][t] = waits[t + 1];
        sums[1][t] = waits[t] + waits[t + 1 + waits[t] as usize];
        t += 1;
    }
    sums
}
