//! The lab, as its users meet it: through scripts.

mod faults;
mod symbols;

use zedex_tests::Desk;

fn lab() -> Desk {
    Desk::of("zedex-headless lab")
}

/// Each script beside this file makes its own assertions.
macro_rules! scripts {
    ($($claim:ident: $file:literal,)*) => {$(
        #[test]
        fn $claim() {
            lab().ok(concat!("'", env!("CARGO_MANIFEST_DIR"), "/tests/lab/", $file, "'"));
        }
    )*};
}

scripts! {
    a_call_returns_its_t_states_and_leaves_its_results: "calls.lua",
    cheats_are_turned_on_and_off: "cheats.lua",
    a_clone_is_independent_of_its_original: "clones.lua",
    each_event_stops_a_run_or_calls_back: "events.lua",
    stopping_at_every_instruction_changes_no_state_pixel_or_sample: "stepping.lua",
    steps_back_and_forward_again_give_the_same_state: "stepping_back.lua",
    a_backtrace_has_the_calls_and_the_interrupts: "stack.lua",
    memory_is_read_as_banks_words_bcd_and_records: "memory.lua",
    code_is_listed_traced_profiled_and_mapped: "code.lua",
    pictures_and_tables_hold_what_they_were_given: "results.lua",
}

#[test]
fn the_manuals_experiments_print_what_it_says() {
    let desk = lab();
    for rest in include_str!("../../../docs/lab.md")
        .split("```lua\n")
        .skip(1)
    {
        let (script, rest) = rest.split_once("```\n").unwrap();
        let printed = rest.strip_prefix("```text\n");
        let printed = printed.map_or("", |text| text.split_once("```").unwrap().0);
        desk.write("a.lua", script);
        assert_eq!(desk.ok("a.lua"), printed, "{script}");
    }
    assert_eq!(
        desk.names("").join(" "),
        "a.lua beam.gif beam.wav deals.csv deals.png demo.png map.png star.png"
    );
}

#[test]
fn a_script_gets_its_arguments_however_its_file_was_saved() {
    let desk = lab();
    let script = "#!/usr/bin/env -S zedex-headless lab\n-- Adds up\nprint(arg[1] + arg[2], ...)\n";
    for saved in [
        format!("\u{FEFF}{}", script.replace('\n', "\r\n")),
        script.replace('\n', "\r"),
    ] {
        desk.write("a.lua", saved);
        assert_eq!(desk.ok("a.lua 3 -4"), "-1\t3\t-4\n");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_prompt_shows_values_gives_help_and_outlives_a_mistake() {
    let desk = lab();
    let mut prompt = assert_cmd::Command::from_std(desk.on_terminal(""));
    prompt
        .env("HOME", desk.path(""))
        .env("TERM", "dumb")
        .env_remove("XDG_STATE_HOME");
    prompt.write_stdin("m = zx.open()\nm:peek('nowhere')\nm:peek(1)\nhelp('clone')\n");
    let shown = String::from_utf8(prompt.output().unwrap().stdout).unwrap();
    for answer in ["unknown symbol", "175", "independent copy"] {
        assert!(shown.contains(answer), "{shown}");
    }
}
