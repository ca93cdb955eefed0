//! How one kind of ULA treats the CPU and the picture.

/// A wait for each T-state from the start of a line's contention. It runs on into the next line.
pub type Waits = [u8; 256];

/// The ULA's part of a model's row.
pub struct Habits {
    /// For a cycle at a contended address.
    pub waits: Waits,
    /// For the whole of an I/O cycle on the ULA's port: one whose address does not look contended,
    /// and one whose address does.
    pub port_waits: [Waits; 2],
    /// Whether it goes by the address alone, and so holds up idle cycles and I/O cycles too.
    pub holds_every_cycle: bool,
    /// Whether a port that nothing answers reads what the ULA is fetching.
    pub has_floating_bus: bool,
    /// Whether refresh cycles at a contended address disturb the picture.
    pub has_snow: bool,
    /// How often the border can change colour: every 1, 2 or 4 T-states.
    pub border_step_t_states: u32,
}

impl Habits {
    /// The Ferranti chip of the 16K, 48K, 128K and +2.
    pub const fn ferranti(line_t_states: usize) -> Self {
        let waits = repeated([6, 5, 4, 3, 2, 1, 0, 0], 128, line_t_states);
        Self {
            waits,
            port_waits: port_waits(&waits),
            holds_every_cycle: true,
            has_floating_bus: true,
            has_snow: true,
            border_step_t_states: 4,
        }
    }
}

/// `pattern` again and again for the first `held` T-states of each line.
pub const fn repeated(pattern: [u8; 8], held: usize, line_t_states: usize) -> Waits {
    let mut waits = [0; 256];
    let mut t = 0;
    while t < waits.len() {
        let along = t % line_t_states;
        waits[t] = if along < held { pattern[along % 8] } else { 0 };
        t += 1;
    }
    waits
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
