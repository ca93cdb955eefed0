//! The speed through C beside that of `zedex-headless bench`, and with no picture or no sound.

use crate::{
    emulation::{FRAMES, ROUNDS, for_each_workload, speed},
    measure::median,
};
use zedex_tests::{Desk, program_path, project};

pub fn report() {
    let desk = Desk::of("zedex-headless capture");
    let (project, built) = (project(), program_path("zedex").with_file_name(""));
    let (project, built) = (project.display(), built.display());
    desk.ask(&format!(
        "cc -O2 -Wall -Wextra -Werror '{project}/tests/bench/through-c.c' -o through-c \
         '-I{project}/core/capi/include' '-L{built}' '-Wl,-rpath,{built}' -lzedex_c"
    ));
    println!("| Workload | Through C, × native | No picture, × both | No sound | Neither |");
    println!("|---|--:|--:|--:|--:|");
    let speed_of = |line: String| speed(&mut desk.command(&line));
    let round = |_| {
        let native = speed_of(format!("zedex-headless bench a.sna --frames {FRAMES}"));
        let [both, no_picture, no_sound, neither] = ["picture,sound", "sound", "picture", "none"]
            .map(|output| speed_of(format!("./through-c a.sna {FRAMES} {output}")));
        let [no_picture, no_sound, neither] = [no_picture, no_sound, neither].map(|it| it / both);
        [both / native, no_picture, no_sound, neither]
    };
    for_each_workload(&desk, |name| {
        let rounds = Vec::from_iter((0..ROUNDS).map(round));
        let cell = |column: usize| format!("{:.2}", median(rounds.iter().map(|it| it[column])));
        println!("| {name} | {} |", [0, 1, 2, 3].map(cell).join(" | "));
    });
}
