use crate::machine::rig::{QUIET, Rig};
use zedex_core::{Host, Key, Model, Until};

#[test]
fn bit_6_follows_ear_and_on_an_issue_2_mic_too() {
    for (model, issue_2, expected) in [
        (Model::Spectrum48, false, [0xBF, 0xBF, 0xFF, 0xFF]),
        (Model::Spectrum48, true, [0xBF, 0xFF, 0xFF, 0xFF]),
        (Model::Spectrum128, true, [0xBF, 0xBF, 0xFF, 0xFF]),
    ] {
        let mut rig = Rig::new(model, QUIET, &[]);
        rig.fit(|hardware| hardware.issue_2 = issue_2);
        let read = [0x00, 0x08, 0x10, 0x18].map(|value| {
            rig.output(0x00FE, value);
            rig.input(0xFFFE)
        });
        assert_eq!(read, expected);
    }
}

#[test]
fn keys_and_the_stick_answer_on_their_ports() {
    let mut rig = Rig::on_48k(QUIET, &[]);
    assert_eq!(rig.input(0x001F), 0);
    rig.machine
        .set_keys(Key::Q | Key::M | Key::Fire | Key::Left);
    assert_eq!(
        [0xFBFE, 0x7FFE, 0x7BFE, 0xFEFE].map(|port| rig.input(port)),
        [0xBE, 0xBB, 0xBA, 0xBF]
    );
    assert_eq!(rig.input(0xFF1F), 0x12);

    rig.fit(|hardware| hardware.kempston = false);
    assert_eq!(rig.input(0x001F), 0xFF);
}

#[test]
fn an_unanswered_port_reads_what_the_ula_is_fetching() {
    // IN A,(C) samples the bus 11 T-states after it starts.
    let read = [14_337, 14_338, 14_339, 14_340].map(|sampled| {
        let mut rig = Rig::on_48k(sampled - 11, &[]);
        rig.poke(0x4000, &[0x11, 0x33]);
        rig.poke(0x5800, &[0x22]);
        rig.input(0x00FF)
    });
    assert_eq!(read, [0xFF, 0x11, 0x22, 0x33]);
}

#[test]
fn a_host_can_add_a_peripheral() {
    struct Latch(u8, u64);
    impl Host for Latch {
        fn port_in(&mut self, port: u16, value: u8, _: u64) -> u8 {
            if port & 0xFF == 0xFB { !self.0 } else { value }
        }
        fn port_out(&mut self, _: u16, value: u8, now: u64) {
            *self = Self(value, now);
        }
    }
    // LD A,0x0F; OUT (0xFB),A; IN A,(0xFB)
    let mut rig = Rig::on_48k(QUIET, &[0x3E, 0x0F, 0xD3, 0xFB, 0xDB, 0xFB]);
    let mut latch = Latch(0, 0);
    rig.machine.run(Until::FrameEnd, &mut latch, &mut ());
    assert_eq!(
        (rig.machine.registers().a(), latch.1),
        (0xF0, u64::from(QUIET) + 15)
    );
}
