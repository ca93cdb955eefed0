//! Files as people have them, through the real program.

use crate::starting::start::capture_desk;
use std::{fs, path::PathBuf};
use zedex_tests::{
    entries, fixture,
    tapes::{basic_file, code_file, standard_blocks, tzx},
};

/// Each file, and the result that `expected.tsv` gives for it.
fn expectations() -> Vec<(PathBuf, String)> {
    let folder = fixture("odd-files");
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let mut expected = Vec::new();
    for row in table.lines().skip(1) {
        let cells = Vec::from_iter(row.split('\t'));
        let paths = match cells[0].strip_suffix("/*") {
            Some(inner) => entries(&folder.join(inner)),
            None => vec![folder.join(cells[0])],
        };
        expected.extend(paths.into_iter().map(|path| (path, cells[1].to_owned())));
    }
    assert_eq!(expected.len(), 31);
    expected
}

#[test]
fn every_odd_file_gives_its_expected_result_fast_and_in_real_time() {
    let desk = capture_desk();
    for (path, result) in expectations() {
        let name = path.file_name().unwrap().to_str().unwrap();
        desk.write(name, fs::read(&path).unwrap());
        for (loading, seconds) in [("fast", 5), ("real", 400)] {
            let arguments = format!(
                "{name} --load {loading} --seconds {seconds} --until-text 'TAPE OK' --text"
            );
            if result.starts_with("exit 1") {
                assert!(desk.fails(&arguments).starts_with(name));
                continue;
            }
            let (screen, said) = desk.ends(0, &arguments);
            assert!(screen.contains("TAPE OK"), "{arguments}:\n{screen}");
            let has_warned = said.contains("warning: ");
            assert_eq!(has_warned, result.ends_with("warning"), "{name}: {said}");
        }
    }
}

#[test]
fn a_damaged_tape_runs_as_far_as_it_can_and_its_warning_names_the_block() {
    let desk = capture_desk();
    let program = basic_file("10 PRINT \"FIRST PART\": LOAD \"\"CODE");
    let tape = [program.as_slice(), &code_file(40000, &[1; 500])].concat();
    desk.write("a.tap", &tape[..tape.len() - 100]);
    let (screen, said) = desk.ends(0, "a.tap --frames 300 --text");
    assert!(screen.contains("FIRST PART"), "{screen}");
    let offset = program.len() + 21;
    assert_eq!(
        said,
        format!("warning: a.tap: block 3 at offset {offset} is cut short\n")
    );
}

#[test]
fn a_tzx_that_spins_without_a_pulse_is_an_error() {
    let desk = capture_desk();
    let (comment, jump_back) = ([0x30, 1, b'x'], [0x23, 0xFF, 0xFF]);
    let program = standard_blocks(&basic_file("10 STOP"));
    desk.write("a.tzx", tzx(&[&comment, &jump_back, &program]));
    let complaint = desk.fails("a.tzx --frames 1 --text");
    assert!(complaint.contains("for ever"), "{complaint}");
}

#[test]
fn a_file_over_the_limit_is_refused() {
    let desk = capture_desk();
    let file = fs::File::create(desk.path("big.tap")).unwrap();
    file.set_len((64 << 20) + 1).unwrap();
    assert!(desk.fails("big.tap --frames 1 --text").contains("64 MiB"));
}

#[test]
fn a_model_that_we_lack_is_refused_by_name() {
    for model in ["tc2048", "next"] {
        let (_, said) = capture_desk().ends(2, &format!("--model {model} --frames 1 --text"));
        assert!(said.contains(model) && said.contains("128k"), "{said}");
    }
}
