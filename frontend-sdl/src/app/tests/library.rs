//! The library: titles, search, covers, favourites and instructions.

#![cfg(unix)]

use std::{os::unix::fs::symlink, thread, time::Duration};

use zedex_core::{
    controls::Button::*,
    library::{Title, block_names},
    tape::Tape,
};
use zedex_tests::tapes::{basic_file, code_file, framed, scrambled, standard_blocks, tzx};

use super::*;
use crate::library::{Cover, instructions};

fn with_folder(files: &[(&str, &[u8])]) -> User {
    let home = TempDir::new().unwrap();
    let games = home.path().join("games");
    fs::create_dir_all(games.join("more")).unwrap();
    symlink("..", games.join("more/loop")).unwrap();
    symlink("nowhere", games.join("gone.tap")).unwrap();
    for (name, bytes) in files {
        fs::write(games.join(name), bytes).unwrap();
    }
    User::in_home(home, games.to_str())
}

fn artwork() -> Vec<u8> {
    [scrambled(6144), vec![0x38; 768]].concat()
}

fn with_loading_screen() -> Vec<u8> {
    let loader = basic_file("10 LOAD \"\"SCREEN$ : CLS : LOAD \"\"CODE : PAUSE 0");
    [
        loader,
        code_file(0x4000, &artwork()),
        code_file(0x8000, &[1]),
    ]
    .concat()
}

impl User {
    /// The name and the number of files of each game that is not ours.
    fn listed(&self) -> Vec<(&str, usize)> {
        let entries = &self.app.library.entries()[zedex_games::ALL.len()..];
        Vec::from_iter(entries.iter().map(|it| (&*it.title.name, it.paths.len())))
    }

    fn cover(&mut self, file: &str) -> &Cover {
        let path = self
            .home
            .path()
            .canonicalize()
            .unwrap()
            .join("games")
            .join(file);
        for _ in 0..3000 {
            if self.app.covers.get(&path).is_some() {
                break;
            }
            self.wait(1);
            thread::sleep(Duration::from_millis(10));
        }
        self.app.covers.get(&path).expect("a cover is made")
    }
}

#[test]
fn titles_are_tidied() {
    for (file, expected) in [
        (
            "Maze, The - Part 2 v1.1 (demo) (198x)(-)(128K)[a].tap",
            "The Maze - Part 2|198x|",
        ),
        (
            "Run H.Q. (1989-05)(A & B)(Side B).TZX.zip",
            "Run H.Q.|1989|A & B",
        ),
        ("Hop - Side 1.tzx", "Hop||"),
        ("128.sna", "128||"),
        ("big-maze128.sna", "Big Maze||"),
        ("R-Type48K.tap", "R-Type||"),
        ("2048.tap", "2048||"),
        (
            "Hop (1990)(Edge, The - Roe, Al - Acme, Ltd.).tap",
            "Hop|1990|The Edge, Al Roe, Acme, Ltd.",
        ),
        ("(é).z80", "(é).z80||"),
        ("élan (1é99).tap", "élan||"),
    ] {
        let title = Title::of_file(file);
        assert_eq!(
            [title.name, title.year, title.publisher].join("|"),
            expected
        );
    }
}

#[test]
fn sides_and_versions_are_one_entry_and_an_archive_block_names_it() {
    let tape = with_loading_screen();
    let info = b"\x32\x13\x00\x03\x00\x04Lift\x01\x04Acme\x03\x041984";
    let user = with_folder(&[
        ("Hop (1985)(Acme)(Side B).tap", &tape),
        ("Hop (1985)(Acme)(Side A)[a].tap", &tape),
        ("more/Hop (1985)(Acme)(Side A).tap", &tape),
        ("lft side a.tzx", &tzx(&[info, &standard_blocks(&tape)])),
        ("lft side b.tzx", &tzx(&[&standard_blocks(&tape)])),
        ("cassette.WAV", b""),
        ("notes.txt", b""),
    ]);
    let entries = &user.app.library.entries()[zedex_games::ALL.len()..];
    let listed = entries
        .iter()
        .map(|it| (&*it.title.name, &*it.title.year, it.paths.len()));
    assert_eq!(
        Vec::from_iter(listed),
        [("Cassette", "", 1), ("Hop", "1985", 3), ("Lift", "1984", 2)]
    );
    assert!(entries[1].paths[0].ends_with("more/Hop (1985)(Acme)(Side A).tap"));
}

#[test]
fn a_plainly_named_file_joins_its_game_unless_several_publishers_have_that_title() {
    let names = [
        "Big Hop (1985)(Acme).zip",
        "bighop128.sna",
        "Golf (1983)(Acme).tap",
        "Golf (1984)(Other).tap",
        "golf.sna",
        "Señor.tap",
    ];
    let mut user = with_folder(&names.map(|name| (name, &[][..])));
    let golf = ("Golf", 1);
    assert_eq!(
        user.listed(),
        [("Big Hop", 2), golf, golf, golf, ("Señor", 1)]
    );
    user.write("seno");
    assert_eq!(user.line().0, "Señor");
}

#[test]
fn a_zip_of_a_collection_is_a_folder_and_each_game_keeps_to_its_own_files() {
    let tape = with_loading_screen();
    let inner = zedex_tests::zip(&[("maze.tap", &tape), ("maze.txt", b"Find the way")]);
    let collection = zedex_tests::zip(&[
        ("tapes/Hop (1985)(Acme).tap", &tape),
        ("tapes/Hop (1985)(Acme).txt", b"Jump"),
        ("Lift (1984)(Acme).tap", &tape),
        ("Lift (1984)(Acme).pok", b"NLives\nZ 8 40000 1 0\nY"),
        ("Maze (1986)(Acme).zip", &inner),
        ("__MACOSX/._Lift (1984)(Acme).tap", b""),
        ("../Out (1984)(Acme).tap", b""),
    ]);
    let parts = [
        "Saga - Dawn (1987)(Acme).tap",
        "Saga - Dusk (1987)(Acme).tap",
        "editor.tap",
    ];
    let one_game = zedex_tests::zip(&parts.map(|name| (name, &tape[..])));
    let mut user = with_folder(&[("all.zip", &collection), ("saga.zip", &one_game)]);
    assert_eq!(
        user.listed(),
        [("Hop", 1), ("Lift", 1), ("Maze", 1), ("Saga", 1)]
    );
    assert!(matches!(
        user.cover("all.zip/Maze (1986)(Acme).zip"),
        Cover::Picture(_)
    ));

    let zip = user.home.path().join("games/all.zip");
    for (game, cheats, text) in [
        ("hop", 0, "Jump"),
        ("lift", 1, ""),
        ("maze", 0, "Find the way"),
    ] {
        user = user.reopen(zip.to_str());
        user.write(game);
        user.tap(South);
        let (session, path) = (user.app.console.session(), user.app.game.identity.path());
        assert_eq!(
            (session.tape(), session.sides().len()),
            (&tape[..], 1),
            "{game}"
        );
        assert_eq!(session.cheats().all().len(), cheats, "{game}");
        assert_eq!(
            instructions::of(path.unwrap()).unwrap_or_default().trim(),
            text
        );
    }
}

#[test]
fn instructions_for_a_wider_screen_flow_on_but_their_tables_do_not() {
    let text = "          HOP\n==========================================================\n\
        You are a frog who has to get over the road, and then\nover the river.\n\
        O.....................................................Left\n- P\t\t\tRight";
    let lines = instructions::wrapped(text, 30);
    let prose = [
        "You are a frog who has to get",
        "over the road, and then over",
        "the river.",
    ];
    assert_eq!(lines[..2], ["HOP", &"=".repeat(30)]);
    assert_eq!(lines[2..5], prose);
    assert_eq!(lines.last().unwrap(), "- P  Right");
}

#[test]
fn instructions_in_latin_1_scroll_at_the_first_press_and_fire_leaves_them() {
    let lines = (1..=20).flat_map(|it| [b"\xA3", format!("{it}\r\n").as_bytes()].concat());
    let mut user = with_folder(&[("a.scr", &[0; 6912]), ("a.txt", &Vec::from_iter(lines))]);
    user.tap(West);
    user.choose(&["Instructions"]);
    user.tap(Down);
    assert_eq!(user.line().0, "£2");
    user.tap(Right);
    assert_eq!(user.line().0, "£7");
    user.tap(South);
    assert_eq!(user.line().0, "Instructions");
}

#[test]
fn typing_finds_any_part_of_a_title_and_the_folder_and_favourites_are_remembered() {
    let mut user = with_folder(&[("A Big Hop.scr", &[1; 6912]), ("Hopper.scr", &[2; 6912])]);
    user.write("hop");
    assert_eq!(user.line().0, "Hopper");
    user.key(PcKey::Escape);
    user.write("ig h");
    user.key(PcKey::FIRE);
    user.choose(&["Favourite"]);
    let mut user = user.reopen(None);
    user.choose(&["Favourites"]);
    assert_eq!(user.line(), ("A Big Hop", "★"));
    user.tap(South);
    assert_eq!(user.machine().peek(0x4000), 1);
    user.choose(&["Library", "Open", "Library folders", "games"]);
    assert_eq!(user.app.library.entries().len(), zedex_games::ALL.len());
}

#[test]
fn a_cover_is_the_loading_screen_and_is_kept_and_bad_files_are_passed() {
    let mut user = with_folder(&[
        ("a.z80", b"damaged"),
        ("b.tap", b""),
        ("c.tap", &with_loading_screen()),
    ]);
    let huge = fs::File::create(user.home.path().join("games/b.tap")).unwrap();
    huge.set_len(1 << 30).unwrap();
    assert!(matches!(user.cover("c.tap"), Cover::Picture(_)));
    assert!(matches!(
        user.cover("a.z80"),
        Cover::Lacking("Cannot be opened")
    ));
    assert!(matches!(user.cover("b.tap"), Cover::Lacking(_)));
    let kept = zedex_tests::entries(&user.home.path().join("covers"));
    assert_eq!(fs::read(&kept[0]).unwrap(), artwork());
}

#[test]
fn a_loading_screen_is_held_for_a_moment_or_until_a_button() {
    let mut user = with_folder(&[("a.tap", &with_loading_screen())]);
    user.tap(South);
    let (began, held) = (user.machine().t_states(), user.app.view().backdrop);
    assert_eq!(
        [held.first(), held.last()],
        [Some(&[0; 3]); 2],
        "a black border"
    );
    user.wait(50);
    assert!(user.machine().t_states() == began && held != user.app.console.frame().colours());
    user.wait(30);
    assert!(user.machine().t_states() > began);
    user.choose(&["Machine", "Restart"]);
    assert!(user.app.loading_screen.is_some());
    user.tap(South);
    assert!(user.app.loading_screen.is_none());
}

#[test]
fn instructions_are_read_from_beside_a_game_or_from_its_zip() {
    let zip = zedex_tests::zip(&[("b.scr", &[0; 6912]), ("README.TXT", b"From the zip\r\n")]);
    let mut user = with_folder(&[
        ("a.scr", &[0; 6912]),
        ("a.txt", b"Beside it"),
        ("b.zip", &zip),
    ]);
    user.tap(West);
    user.choose(&["Instructions"]);
    assert_eq!(user.line().0, "Beside it");
    [East, East, Down, South]
        .into_iter()
        .for_each(|it| user.tap(it));
    user.choose(&["Instructions"]);
    assert_eq!(user.line().0, "From the zip");
}

#[test]
fn a_bad_file_on_the_command_line_is_told_over_the_library() {
    let mut user = User::new(Some("missing.tap"));
    assert!(user.notice().starts_with("missing.tap: "));
    user.choose(&["Zedex demo"]);
    assert_eq!(user.app.view().title, "Zedex demo - Zedex");
}

#[test]
fn a_header_and_its_data_are_one_place_on_a_tape() {
    let bare = [framed(0xFF, &[0; 6912]), framed(0xFF, &[0; 5])];
    let bare = bare
        .map(|block| zedex_tests::tapes::tap_block(&block))
        .concat();
    let tape = [with_loading_screen(), bare].concat();
    let names = block_names(&Tape::new(&tape).unwrap());
    let kinds = names
        .iter()
        .map(|(at, name)| (*at, name.split(':').next().unwrap()));
    let expected = [
        (0, "Program"),
        (2, "Screen"),
        (4, "Bytes"),
        (6, "Screen"),
        (7, "Data, 5 bytes"),
    ];
    assert_eq!(Vec::from_iter(kinds), expected);
}

#[test]
fn continuing_the_game_in_hand_takes_nothing_back() {
    let mut user = User::new(Some("builtin:demo")).reopen(None);
    user.choose(&["Continue"]);
    user.hold(Right, 20);
    let reached = user.saucer_x();
    user.choose(&["Library", "Continue"]);
    assert!(reached > 116 && user.saucer_x() == reached && user.app.menu.is_none());
}

#[test]
fn a_folder_that_has_gone_is_named_when_the_library_opens() {
    let user = with_folder(&[]);
    assert_eq!(user.notice(), "");
    fs::remove_dir_all(user.home.path().join("games")).unwrap();
    let user = user.reopen(None);
    assert!(
        user.notice()
            .ends_with("games: No such file or directory; its games are not listed"),
        "{}",
        user.notice()
    );
}
