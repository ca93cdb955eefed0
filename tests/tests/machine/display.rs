use crate::machine::rig::{QUIET, Rig};
use zedex_core::{Host, Machine, Model, Until, picture::HEIGHT};

const WHITE_ON_BLUE: u8 = 0x0F;

fn on_blue(model: Model, now: u32, code: &[u8]) -> Rig {
    let mut rig = Rig::new(model, now, code);
    rig.poke(0x5800, &[WHITE_ON_BLUE; 768]);
    rig
}

#[test]
fn the_border_changes_where_the_beam_is_in_steps_of_eight_pixels() {
    for (model, late, line_above) in [
        (Model::Spectrum48, false, 14_112),
        (Model::Spectrum48, true, 14_113),
        (Model::Spectrum128, false, 14_134),
    ] {
        for (offset, first_red) in [(-1, -8), (0, 0), (3, 0), (4, 8)] {
            // OUT (C),A writes 9 T-states after it starts.
            let mut rig = Rig::new(model, (line_above + offset - 9) as u32, &[]);
            rig.fit(|hardware| hardware.late_timing = late);
            rig.output(0x00FE, 2);
            rig.run_frames(1);
            assert_eq!(
                [first_red - 1, first_red].map(|x| rig.tv.pixel(x, -1)),
                [0, 2]
            );
            assert_eq!([rig.tv.pixel(303, -2), rig.tv.pixel(-48, 0)], [0, 2]);
        }
    }
}

#[test]
fn a_write_shows_in_this_frame_only_if_the_ula_has_not_read_the_byte() {
    // LD (HL),A begins its write 4 T-states in. One that begins at 14335 is held up past the read.
    for (write_begins, address, x, is_seen) in [
        (14_334, 0x4000, 0, true),
        (14_335, 0x4000, 0, false),
        (14_335, 0x4001, 8, false),
        (14_335, 0x4002, 16, true),
    ] {
        let mut rig = on_blue(Model::Spectrum48, write_begins - 4, &[0x77]);
        rig.set(|registers| (registers.af, registers.hl) = (0xFF00, address));
        rig.run_frames(1);
        assert_eq!(rig.tv.pixel(x, 0), if is_seen { 7 } else { 1 });
        rig.run_frames(1);
        assert_eq!(rig.tv.pixel(x, 0), 7);
    }
}

#[test]
fn an_attribute_changed_between_lines_colours_only_those_below() {
    let mut rig = on_blue(Model::Spectrum48, 14_336 + 2 * 224 + 150, &[0x77]);
    rig.set(|registers| (registers.af, registers.hl) = (0x2000, 0x5800));
    rig.run_frames(1);
    assert_eq!([2, 3, 7, 8].map(|y| rig.tv.pixel(0, y)), [1, 4, 4, 1]);
}

#[test]
fn the_shadow_screen_takes_over_in_mid_line() {
    let mut rig = on_blue(Model::Spectrum128, 14_364 + 10 * 228 + 62 - 9, &[]);
    rig.machine.ram_mut(7).unwrap()[0x1800..0x1B00].fill(0x30);
    rig.output(0x00FD, 0x08);
    rig.run_frames(1);
    let seen = [(255, 9), (127, 10), (128, 10), (0, 11)].map(|(x, y)| rig.tv.pixel(x, y));
    assert_eq!(seen, [1, 1, 6, 6]);
}

#[test]
fn flash_swaps_every_16_frames_and_only_its_lines_are_sent_again() {
    let mut rig = on_blue(Model::Spectrum48, QUIET, &[]);
    rig.poke(0x5820, &[0x80 | WHITE_ON_BLUE]);
    rig.run_frames(16);
    assert_eq!((rig.tv.pixel(0, 8), rig.tv.lines_sent.len()), (1, HEIGHT));
    rig.run_frames(16);
    assert_eq!(rig.tv.pixel(0, 8), 7);
    assert_eq!(
        rig.tv.lines_sent[HEIGHT..],
        [56, 57, 58, 59, 60, 61, 62, 63]
    );
    rig.run_frames(1);
    assert_eq!(rig.tv.pixel(0, 8), 1);
}

#[test]
fn a_refresh_in_contended_ram_makes_snow_or_doubles_a_cell() {
    // One NOP, whose last T-state is given. R points at the only cell that has ink.
    let first_cells = |last_t_state: u32, i: u8, snow: bool, inked: u16| {
        let mut rig = on_blue(Model::Spectrum48, last_t_state - 3, &[0x00]);
        rig.poke(inked, &[0xFF]);
        rig.set(|registers| (registers.i, registers.r) = (i, 0x45));
        rig.fit(|hardware| hardware.snow = snow);
        rig.step();
        rig.set(|registers| registers.i = 0);
        rig.run_frames(1);
        [0, 8].map(|x| rig.tv.pixel(x, 0))
    };
    assert_eq!(first_cells(14_338, 0x40, true, 0x4045), [7, 1]);
    assert_eq!(first_cells(14_339, 0x40, true, 0x4045), [1, 1]);
    assert_eq!(first_cells(14_338, 0x80, true, 0x4045), [1, 1]);
    assert_eq!(first_cells(14_338, 0x40, false, 0x4045), [1, 1]);
    assert_eq!(first_cells(14_340, 0x40, true, 0x4000), [7, 7]);
}

#[test]
fn a_change_between_runs_shows_only_where_the_beam_has_yet_to_come() {
    const INK: u8 = 0x38;
    let changes: [fn(&mut Machine); 3] = [
        |machine| (0x5800..0x5B00).for_each(|address| machine.poke(address, INK)),
        |machine| machine.ram_mut(5).unwrap()[0x1800..0x1B00].fill(INK),
        |machine| machine.set_paging(0x08),
    ];
    for (number, change) in changes.into_iter().enumerate() {
        let mut rig = Rig::new(Model::Spectrum128, QUIET, &[]);
        rig.machine.ram_mut(7).unwrap()[0x1800..0x1B00].fill(INK);
        let middle_of_line_100 = Until::TStates(14_364 + 100 * 228 + 64);
        rig.machine.run(middle_of_line_100, &mut rig.tv, &mut ());
        change(&mut rig.machine);
        let places = [(128, 0), (128, 99), (0, 100), (255, 100), (128, 101)];
        for expected in [[0, 0, 0, 7, 7], [7; 5]] {
            rig.run_frames(1);
            let shown = places.map(|(x, y)| rig.tv.pixel(x, y));
            assert_eq!(shown, expected, "change {number}");
        }
    }
}

#[test]
fn a_host_gets_the_lines_that_changed_while_another_took_no_picture() {
    struct Blind;
    impl Host for Blind {
        fn takes_picture(&self) -> bool {
            false
        }
        fn scanline(&mut self, _: usize, _: &[u8]) {
            panic!("a line was drawn");
        }
    }
    let mut rig = Rig::on_48k(QUIET, &[]);
    rig.run_frames(1);
    rig.machine.poke(0x5800, 0x10);
    rig.machine.run_frame(&mut Blind);
    rig.run_frames(1);
    assert_eq!(rig.tv.pixel(0, 0), 2);
}
