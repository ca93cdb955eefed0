//! The library with 10,000 files, in the real window under Xvfb.

use std::{
    fs::{self, File, Permissions},
    os::unix::fs::{PermissionsExt, symlink},
    thread,
    time::{Duration, Instant},
};

use crate::{
    desktop::Desktop,
    measure::{median, seconds},
    screenshot::Screenshot,
};

/// The small folder shows what the window and the display take by themselves.
const FILE_COUNTS: [usize; 2] = [10, 10_000];

pub fn report() {
    println!("| Files | First list, s | Later lists, s | Key to picture, ms | Peak memory, MB |");
    println!("|--:|--:|--:|--:|--:|");
    FILE_COUNTS.into_iter().for_each(report_on_folder);
}

fn report_on_folder(files: usize) {
    let mut desktop = Desktop::new();
    fill_folder(&desktop, files);
    let first = open(&mut desktop, files);
    let later = median((0..3).map(|_| {
        desktop.close();
        open(&mut desktop, files)
    }));
    desktop.xdotool(&["search", "--name", "Zedex", "windowfocus", "--sync"]);
    let answers = ["a", "m", "e", "1", "2", "3"].map(|key| {
        // The title bar shows the search. The key goes down as xdotool ends.
        let title = |screen: &Screenshot| Vec::from_iter((20..240).map(|x| screen.pixel(x, 23)));
        let before = title(&desktop.screenshot());
        desktop.xdotool(&["keydown", "--delay", "0", key]);
        let time = seconds(|| watch(&desktop, |screen| title(screen) != before));
        desktop.xdotool(&["keyup", key]);
        time
    });
    desktop.xdotool(&["key", "Escape"]);
    desktop.xdotool(&["key", "--delay", "200", "--repeat", "15", "Next"]);
    let (mb, key_ms) = (desktop.peak_mb(), 1000.0 * median(answers));
    println!("| {files} | {first:.2} | {later:.2} | {key_ms:.0} | {mb:.0} |");
    desktop.close();
    fs::set_permissions(desktop.path("games/locked"), Permissions::from_mode(0o700)).unwrap();
}

/// With a folder that cannot be read, a link that loops, a huge file and a damaged one.
fn fill_folder(desktop: &Desktop, files: usize) {
    fs::write(desktop.path("demo"), zedex_games::DEMO.tape).unwrap();
    for number in 2..files {
        let folder = desktop.path(&format!("games/{}", number % 8));
        fs::create_dir_all(&folder).unwrap();
        let name = format!("Game {number}, The (198{})(Acme)(128K).tap", number % 10);
        fs::hard_link(desktop.path("demo"), folder.join(name)).unwrap();
    }
    fs::create_dir(desktop.path("games/locked")).unwrap();
    fs::set_permissions(desktop.path("games/locked"), Permissions::from_mode(0o000)).unwrap();
    symlink("..", desktop.path("games/0/loop")).unwrap();
    fs::write(desktop.path("games/Damaged.z80"), "damaged").unwrap();
    let huge = File::create(desktop.path("games/Enormous.tzx")).unwrap();
    huge.set_len(1 << 32).unwrap();
}

/// The seconds from the start of the program until its title bar counts every file.
fn open(desktop: &mut Desktop, files: usize) -> f64 {
    watch(desktop, |screen| screen.bar().is_none());
    let title = format!("games ({files})");
    seconds(|| {
        desktop.spawn(desktop.zedex().arg("games"));
        watch(desktop, |screen| screen.shows_on_line(&title, 19));
    })
}

fn watch(desktop: &Desktop, is_shown: impl Fn(&Screenshot) -> bool) {
    let start = Instant::now();
    while !is_shown(&desktop.screenshot()) {
        assert!(start.elapsed().as_secs() < 20, "{}", desktop.errors());
        thread::sleep(Duration::from_millis(1));
    }
}
