//! What a PSG or a VGM has been given, and what it could not hold.

use super::{
    Options,
    target::{Format, Target},
};
use crate::writers::AyWrite;
use zedex_core::{AddOn, Machine};
use zedex_tools::report;

/// The writes that bring a player's chips to where the machine's are.
pub fn first_writes(machine: &Machine) -> Vec<AyWrite> {
    let chips = (0..).zip([machine.snapshot().ay, machine.second_ay()]);
    let chips = chips.filter_map(|(chip, ay)| Some((chip, ay?.values)));
    let writes = |(chip, values)| {
        let held = (0..).zip(values);
        held.filter_map(move |(register, value)| AyWrite::new(chip, register, value, 0))
    };
    chips.flat_map(writes).collect()
}

/// Which of the two AYs have been turned up.
#[derive(Default)]
pub struct AyLog([bool; 2]);

impl AyLog {
    pub fn hear(&mut self, writes: &[AyWrite]) {
        for write in writes.iter().filter(|write| write.turns_a_channel_up()) {
            self.0[usize::from(write.chip)] = true;
        }
    }

    pub fn report(&self, options: &Options, machine: &Machine) {
        let has_dac = [AddOn::Covox, AddOn::SpecDrum].map(|it| machine.add_ons().contains(it));
        if !options.any_output(Target::logs_ay) {
            return;
        }
        if has_dac.contains(&true) {
            report::warning("a PSG or VGM cannot hold the sound of the Covox or the SpecDrum");
        } else if self.0 == [false; 2] {
            report::warning("the AY is silent throughout, and a PSG or VGM cannot hold the beeper");
        }
        if self.0[1] && options.any_output(|target| target.format == Format::Psg) {
            report::warning("a PSG holds only the first of TurboSound's two AYs; a VGM holds both");
        }
    }
}
