use std::fs;

use tempfile::TempDir;
use zedex_core::controls::Button::*;

use super::{
    database::{MappingLine, TABLE},
    *,
};

const XBOX_360: &str = "030000005e0400008e02000014010000";
const UNLISTED: &str = "03000000341200007856000010010000";
const X: Axis = Axis::Numbered(0);
const Y: Axis = Axis::Numbered(1);

struct Fixture {
    pads: Pads,
    notice: Notice,
    home: TempDir,
}

impl Fixture {
    fn with_file(text: &str) -> Self {
        let (home, mut notice) = (TempDir::new().unwrap(), Notice::default());
        fs::write(home.path().join("db.txt"), text).unwrap();
        let (database, warnings) = Database::open(home.path().join("db.txt"));
        notice.warn_of_each(warnings);
        let pads = Pads::new(database);
        Self { pads, notice, home }
    }

    fn of(guid: &str, buttons: usize) -> Self {
        let mut fixture = Self::with_file("");
        fixture.plug(0, guid, buttons);
        fixture
    }

    fn send(&mut self, id: usize, event: PadEvent) {
        self.pads.handle(id, &event, &mut self.notice);
    }

    fn plug(&mut self, id: usize, guid: &str, buttons: usize) {
        let device = Device {
            guid: guid.into(),
            name: "Pad, mine".into(),
            buttons,
            named: Vec::new(),
            right_stick: [None; 2],
        };
        self.send(id, PadEvent::Plugged(device));
    }

    fn set(&mut self, switch: Switch, is_held: bool) {
        let event = match switch {
            Switch::Button(number) => PadEvent::Button(number, is_held),
            Switch::Low(axis) => PadEvent::Axis(axis, -i16::MAX * i16::from(is_held)),
            Switch::High(axis) => PadEvent::Axis(axis, i16::MAX * i16::from(is_held)),
        };
        self.send(0, event);
    }

    /// What a press and a release between two frames give.
    fn tap(&mut self, switch: &str) -> Vec<Button> {
        self.set(switch.parse().unwrap(), true);
        self.set(switch.parse().unwrap(), false);
        let [tapped, _released] = [(); 2].map(|()| self.pads.frame()[0]);
        tapped.iter().collect()
    }

    fn taps(&mut self, switches: &str) -> Vec<Button> {
        switches.split(' ').flat_map(|it| self.tap(it)).collect()
    }

    fn file(&self) -> String {
        fs::read_to_string(self.home.path().join("db.txt")).unwrap()
    }
}

/// The switches that an entry gives for up, down, left and right, read apart from the real parser.
fn directions(fields: &str) -> Vec<[String; 4]> {
    let value = |name: &str| {
        let mut fields = fields.split(',').filter_map(|field| field.split_once(':'));
        Some(fields.find(|field| field.0 == name)?.1.to_owned())
    };
    let ends = |name| {
        let axis = value(name)?;
        let [low, high] = ["-", "+"].map(|sign| format!("{sign}{}", axis.replace('~', "")));
        Some(if axis.ends_with('~') {
            (high, low)
        } else {
            (low, high)
        })
    };
    let four = |[a, b, c, d]: [&str; 4]| Some([value(a)?, value(b)?, value(c)?, value(d)?]);
    let stick = ends("lefty").zip(ends("leftx"));
    let sets = [
        four(["dpup", "dpdown", "dpleft", "dpright"]),
        four(["-lefty", "+lefty", "-leftx", "+leftx"]),
        stick.map(|((up, down), (left, right))| [up, down, left, right]),
    ];
    sets.into_iter().flatten().collect()
}

#[test]
#[cfg(target_os = "linux")]
fn every_linux_entry_of_the_table_gives_four_distinct_directions_and_fire() {
    let entries = TABLE.lines().filter_map(MappingLine::parse);
    let entries = Vec::from_iter(entries.filter(|entry| entry.is_for("Linux")));
    assert!(entries.len() > 700);
    let mut fixture = Fixture::with_file("");
    for entry in entries {
        fixture.plug(0, entry.guid, 32);
        let mut sets = directions(entry.fields);
        // Where an entry's own switches are missing or not distinct, the hat steers.
        sets.retain(|set| BTreeSet::from_iter(set).len() == 4);
        if sets.is_empty() {
            sets.push(["h0.1", "h0.4", "h0.8", "h0.2"].map(String::from));
        }
        for set in sets {
            let steered = fixture.taps(&set.join(" "));
            assert_eq!(steered, [Up, Down, Left, Right], "{}", entry.guid);
        }
        assert!(fixture.pads.pads[&0].layout.has(South), "{}", entry.guid);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_pad_of_another_version_takes_the_nearest_entry() {
    let mut snes = Fixture::of("030000001f08000001e4000099090000", 10);
    assert_eq!(snes.taps("-a0 b2 b8 b9"), [Left, South, Select, Start]);
    // The same PS4 pad, under the generic driver and under Sony's.
    assert_eq!(
        Fixture::of("030000004c050000cc09000012010000", 14).tap("b1"),
        [South]
    );
    assert_eq!(
        Fixture::of("030000004c050000cc09000012810000", 13).tap("b0"),
        [South]
    );
}

#[test]
fn an_unlisted_pad_has_select_and_start_where_pads_of_its_size_do() {
    for (buttons, switches) in [(4, "b2 b3"), (8, "b6 b7"), (10, "b8 b9"), (12, "b8 b9")] {
        let mut fixture = Fixture::of(UNLISTED, buttons);
        assert_eq!(fixture.taps(switches), [Select, Start]);
        assert_eq!(fixture.taps("b0 b1 -a1 h0.8"), [South, South, Up, Left]);
    }
}

#[test]
fn holding_fire_opens_the_menu_only_until_a_start_is_known() {
    let opens_menu = |fixture: &mut Fixture| {
        fixture.set(Switch::Button(0), true);
        let count = (0..400).filter(|_| fixture.pads.frame()[0].contains(Start));
        let count = count.count();
        fixture.set(Switch::Button(0), false);
        count == 1
    };
    assert!(opens_menu(&mut Fixture::of(UNLISTED, 1)));
    let mut fixture = Fixture::of(UNLISTED, 10);
    assert!(opens_menu(&mut fixture));
    fixture.tap("b9");
    assert!(!opens_menu(&mut fixture));
}

#[test]
fn the_users_file_wins_over_the_table_and_its_mistakes_are_named() {
    let upper_case = XBOX_360.to_uppercase();
    let mut fixture = Fixture::with_file(&format!(
        "\u{FEFF}# Mine\r\n{upper_case},Mine,a:b3,dpup:a4~\r\né,\r\n{XBOX_360},Other,a:b5,platform:iOS,"
    ));
    assert!(fixture.notice.text().unwrap().contains("db.txt: line 3 "));
    fixture.plug(0, XBOX_360, 11);
    assert_eq!(fixture.taps("b3 -a4"), [South, Up]);
}

#[test]
fn setting_up_keeps_one_line_for_the_pad_and_takes_a_trigger_once() {
    let mut fixture = Fixture::with_file(&format!("# Mine\n{UNLISTED},Old,a:b7,\n"));
    fixture.plug(0, UNLISTED, 12);
    fixture.pads.set_up = Some(SetUp::default());
    // Up is given twice, and the six buttons after Start are passed over.
    assert_eq!(
        fixture.taps("+a3 +a3 -a3 h0.8 h0.2 b4 b0 b4 b4 b4 b4 b4 b4"),
        []
    );
    let trigger = |place| PadEvent::Axis(Axis::Numbered(2), place);
    let button = |is_held| PadEvent::Button(6, is_held);
    let pull = [trigger(-30_000), button(true), trigger(30_000)];
    for event in pull.into_iter().chain([trigger(-32_000), button(false)]) {
        fixture.send(0, event);
    }
    assert_eq!(fixture.taps("+a5 b4 b4"), []);
    let fields = "start:b0,a:b4,lefttrigger:b6,dpdown:-a3,dpleft:h0.8,dpup:+a3,righttrigger:+a5,dpright:h0.2";
    let start = format!("# Mine\n{UNLISTED},Pad  mine,{fields},platform:");
    assert!(fixture.file().starts_with(&start), "{}", fixture.file());

    let mut next_day = Fixture::with_file(&fixture.file());
    next_day.plug(0, UNLISTED, 12);
    for fixture in [&mut fixture, &mut next_day] {
        assert_eq!(fixture.taps("+a3 b4 b0 b6 +a5"), [Up, South, Start, L2, R2]);
    }
}

#[test]
fn a_set_up_that_gets_no_answer_ends_and_changes_nothing() {
    let mut fixture = Fixture::of(UNLISTED, 10);
    fixture.pads.set_up = Some(SetUp::default());
    fixture.tap("b0");
    (0..800).for_each(|_| _ = fixture.pads.frame());
    assert_eq!(
        (fixture.tap("b0"), fixture.file()),
        (vec![South], String::new())
    );
}

#[test]
fn the_first_pad_to_be_used_is_player_1() {
    let mut fixture = Fixture::of(UNLISTED, 10);
    fixture.plug(1, UNLISTED, 10);
    fixture.send(0, PadEvent::Axis(X, 4000));
    fixture.send(1, PadEvent::Button(0, true));
    fixture.send(0, PadEvent::Axis(Y, -30_000));
    assert_eq!(fixture.pads.frame(), [South.into(), Up.into()]);
}

#[test]
fn unplugging_leaves_nothing_held_and_frees_only_that_seat() {
    let mut fixture = Fixture::of(UNLISTED, 10);
    (1..3).for_each(|id| fixture.plug(id, UNLISTED, 10));
    fixture.send(0, PadEvent::Axis(X, 30_000));
    fixture.send(1, PadEvent::Button(8, true));
    fixture.send(0, PadEvent::Unplugged);
    assert_eq!(fixture.pads.frame(), [Buttons::NONE, Select.into()]);
    fixture.send(2, PadEvent::Button(0, true));
    assert_eq!(fixture.pads.frame(), [South.into(), Select.into()]);
}

#[test]
fn letting_go_of_one_fire_button_leaves_another_held() {
    let mut fixture = Fixture::of(UNLISTED, 10);
    fixture.set(Switch::Button(0), true);
    fixture.tap("b1");
    assert_eq!(fixture.pads.frame()[0], South.into());
}

#[test]
fn a_movement_that_comes_after_a_pad_has_gone_does_not_bring_it_back() {
    let mut fixture = Fixture::of(UNLISTED, 10);
    fixture.send(0, PadEvent::Unplugged);
    fixture.send(0, PadEvent::Axis(X, 30_000));
    assert!(!fixture.pads.has_any());
}

#[test]
fn taps_in_neighbouring_frames_are_two_presses() {
    let mut fixture = Fixture::of(XBOX_360, 11);
    let frames = [true, true, false, false].map(|is_tapped| {
        fixture.set(Switch::Button(0), is_tapped);
        fixture.set(Switch::Button(0), false);
        fixture.pads.frame()[0].contains(South)
    });
    assert_eq!(frames, [true, false, true, false]);
}
