//! Other people's disks, each taken past its menu. A picture is known by a hash of the cells that
//! show what the comment says.

use zedex_core::{Key, Keys};
use zedex_tests::{Running, corpus};
use zedex_tools::Setup;

struct Watched(Running);

impl Watched {
    /// The disk as it starts, or its BASIC program of this number.
    fn start(name: &str, select: Option<usize>) -> Self {
        let mut setup = Setup::default();
        setup.start.select = select;
        Self(Running::new(corpus(&format!("pentagon/{name}")), &setup))
    }

    #[track_caller]
    fn says(mut self, text: &str) -> Self {
        self.0.lines_until(text, 500);
        self
    }

    /// Runs until the pixels of these cells have this hash.
    #[track_caller]
    fn shows(mut self, [left, top, width, height]: [usize; 4], expected: u32) -> Self {
        let hash = |screen: &[u8]| {
            let starts = (8 * top..8 * (top + height))
                .map(|y| (y & 0xC0) << 5 | (y & 7) << 8 | (y & 0x38) << 2);
            let bytes = starts.flat_map(|start| &screen[start + left..][..width]);
            bytes.fold(0_u32, |hash, &byte| {
                hash.wrapping_mul(31).wrapping_add(byte.into())
            })
        };
        let is_seen = (0..2500).any(|_| {
            self.0.tv.samples.clear();
            hash(self.0.run(1).player.machine().screen()) == expected
        });
        assert!(is_seen, "{}", self.0.text());
        self
    }

    fn after(mut self, frames: u32, keys: impl Into<Keys>) -> Self {
        self.0.run(frames).press(keys);
        self
    }
}

macro_rules! disks {
    ($($name:ident: $steps:expr;)*) => {$(
        #[test]
        #[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
        fn $name() {
            $steps;
        }
    )*};
}

disks! {
    atarin_says_that_techno_lab_is_back: Watched::start("atarin.trd", None)
        .shows([0, 9, 32, 6], 0xA5CD_DE0D);
    aumt_finds_no_high_memory: Watched::start("aumt.scl", None)
        .says("Pentagon1024K")
        .after(20, Key::Digit1)
        .says("No high memory or 48k locked !");
    codebusters_lists_its_demos_and_starts_one: Watched::start("codebusters.trd", None)
        .shows([20, 12, 11, 9], 0x2D41_9E87) // boot, SATISFAC, INSULT, ASSORTY; Free: 0348
        .after(200, Key::A)
        .after(50, Key::Enter)
        .shows([0, 6, 32, 8], 0x6896_43B0); // SATISFACTION
    deja_vu_counts_down_and_opens: Watched::start("dejavu2.zip", None)
        .shows([0, 21, 8, 3], 0x4B7D_2192) // the countdown
        .after(0, Key::Space)
        .after(1000, Key::Space)
        .shows([24, 0, 8, 6], 0x97A5_B3B7); // DEJA VU #02/1997
    deja_vus_commander_reads_the_catalogue_itself: Watched::start("dejavu2.zip", Some(3))
        .says("MBALL_d2");
    eyeache_starts_from_its_menu: Watched::start("eyeache2.zip", None)
        .says("EYEACHE2")
        .after(50, Key::O)
        .after(0, Key::O)
        .after(0, Key::A)
        .after(0, Key::M)
        .shows([0, 7, 32, 10], 0x51AA_8644); // CODE BUSTERS
    lyra_loads_a_part: Watched::start("lyra.zip", None)
        .shows([0, 0, 32, 18], 0x9FAD_ED95) // nine small pictures
        .after(200, Key::P)
        .after(20, Key::Enter)
        .shows([24, 0, 8, 24], 0xEEFE_F671); // an oscilloscope's knobs
    real_commander_counts_the_files_and_runs_one: Watched::start("real-commander.zip", None)
        .shows([13, 0, 19, 9], 0x36D8_D205) // REAL COMMANDER v.1.9; 71 files, 154 free
        .after(100, Keys::from(Key::Caps) | Key::Digit6)
        .after(0, Key::Enter)
        .after(50, Key::Enter)
        .shows([0, 0, 20, 24], 0x8883_E31A); // a game's table of scores
    the_test_scl_runs_its_first_program: Watched::start("test-disk.scl", None)
        .says("Spectron 001");
    the_test_trd_runs_its_first_program: Watched::start("test-disk.trd", None)
        .says("Spectron 001");
    tiden_lists_its_tunes_and_plays_one: Watched::start("tiden.zip", None)
        .says("DNK-2")
        .says("KAIF")
        .after(50, Key::Enter)
        .says("PRO TRACKER V2.1");
    x_factor_starts_from_its_menu: Watched::start("x-factor.zip", None)
        .shows([8, 4, 16, 4], 0x0432_FD9C) // A> X-FACTOR
        .after(100, Key::Enter)
        .after(500, Key::Space)
        .shows([14, 3, 4, 3], 0x78A8_5ACE); // the X of its sign
}
