//! The problem setter's commands: `convert`, `gen` and `validate`.

use nqueens::Format;

use crate::{Folder, SAMPLE, nqueens};

fn formats() -> impl Iterator<Item = &'static str> {
    Format::explicit().map(Format::name)
}

#[test]
fn convert_rewrites_or_says_what_does_not_fit() {
    assert_eq!(nqueens("convert --to uva", "2\n*Q\n.*\n").quietly(), "2\n.Q\n*.\n0\n");
    assert_eq!(nqueens("convert --to holes", SAMPLE).quietly(), "4 1\n0 2\n0 0\n");
    assert_eq!(nqueens("convert --to counted", &SAMPLE.repeat(2)).quietly(), format!("2\n{SAMPLE}{SAMPLE}"));
    nqueens("convert --to sizes", SAMPLE).warns(2, &["board 1", "blocked square"]);
    nqueens("convert --to cses -n 9", "").warns(2, &["only boards of 8"]);
    nqueens("convert --to holes", "1\nQ\n").warns(2, &["placed queen"]);
}

/// This snapshot is a promise to users who keep a seed instead of a test set. Never accept a change to it.
#[test]
fn a_seed_gives_the_same_bytes_for_good() {
    let calls = [
        "--size 4..14 --density 0.1 --boards 4 --seed 1".to_owned(),
        "--size 4..24 --density 0.9 --solvable --boards 4 --seed 7".to_owned(),
    ];
    let calls = calls.into_iter().chain(formats().map(|format| format!("--format {format} --boards 2")));
    let text: String = calls
        .map(|flags| format!("$ nqueens gen {flags}\n{}", nqueens(&format!("gen {flags}"), "").quietly()))
        .collect();
    insta::assert_snapshot!(text);
}

#[test]
fn what_gen_writes_is_valid_under_the_same_flags() {
    for (format, flags) in formats().flat_map(|format| [(format, ""), (format, "--size 8 --boards 30")]) {
        let text = nqueens(&format!("gen --format {format} {flags} --solvable"), "").quietly();
        nqueens(&format!("validate --format {format} {flags} --kattis"), &text).exits(42);
    }
}

#[test]
fn crlf_changes_only_the_line_ends() {
    for format in formats() {
        for command in [format!("gen --format {format}"), format!("convert --format {format} --to {format}")]
        {
            let boards = nqueens(&format!("gen --format {format}"), "").quietly();
            let (lf, crlf) = (
                nqueens(&command, &boards).quietly(),
                nqueens(&format!("{command} --line-ends crlf"), &boards).quietly(),
            );
            assert_eq!(crlf, lf.replace('\n', "\r\n"));
            nqueens(&format!("validate --format {format} --line-ends crlf"), &crlf).prints(0, &["valid"]);
            nqueens(&format!("validate --format {format} --line-ends crlf"), &lf).prints(1, &["only CRLF"]);
        }
    }
}

#[test]
fn one_bare_size_has_no_closing_zero() {
    assert_eq!(nqueens("gen --format sizes -n 8 --boards 1", "").quietly(), "8\n");
    assert_eq!(nqueens("gen --format sizes -n 8 --boards 2", "").quietly(), "8\n8\n0\n");
}

#[test]
fn gen_refuses_what_cannot_be() {
    nqueens("gen --solvable --size 3..5", "").warns(2, &["2 or 3"]);
    nqueens("gen --format sizes --density 0.1", "").warns(2, &["cannot hold"]);
    nqueens("gen --format cses --size 9", "").warns(2, &["only boards of 8"]);
    nqueens("gen --size 9..4", "").warns(2, &["rising range"]);
    nqueens("gen --density 10", "").warns(2, &["from 0 to 1"]);
}

#[test]
fn a_saved_test_set_checks_and_overwrites_nothing() {
    let folder = Folder::with(&[("taken/2.out", "mine")]);
    folder.nqueens("gen --format uva --size 4..9 --save set --files 3").prints(0, &["3 tests"]);
    folder.nqueens("check --format uva --strict --engine classic set").prints(0, &["3 passed"]);
    assert_eq!(std::fs::read_dir(folder.0.path().join("set")).unwrap().count(), 6);
    assert_ne!(folder.read("set/1.in"), folder.read("set/2.in"));
    folder.nqueens("gen --save taken --files 3").warns(2, &["already exists"]);
    assert_eq!((folder.read("taken/1.in"), folder.read("taken/2.out").unwrap().as_str()), (None, "mine"));
    for stale in ["1.ans", "1.IN"] {
        Folder::with(&[(stale, "")]).nqueens("gen --save .").warns(2, &[stale, "already exists"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_quota_leaves_no_file() {
    let ran = Folder::with(&[])
        .shell("ulimit -c 0; (ulimit -f 8; nqueens gen -n 8 --boards 999 --save set); ls -A set");
    assert_eq!(ran.exits(0).stdout, "");
}

#[test]
fn validate_reports_each_fault_with_its_position() {
    let ran = nqueens("validate --size 5..9", "\u{FEFF}4\r\n**x*\n\n *** \n****\n****\n1\n*");
    assert_eq!(
        ran.exits(1).stdout.replace("<stdin>:", ""),
        "1:1: a byte order mark\n1:3: a CR in the line end; only LF is allowed\n1:2: the size 4 is outside 5..9\n\
         2:3: 'x' is neither '*' nor '.'\n3:1: a blank line\n4:1: a space at the start of the line\n\
         4:5: a space at the end of the line\n4:5: row 2 has a length of 3, not 4\n\
         7:1: board 2 is one more than the limit of 1\n7:1: the size 1 is outside 5..9\n8:2: no final newline\n"
    );
    let cases = [
        ("uva", "3\n...\n...\n...\n", "closing `0`"),
        ("holes", "4 2\n1 1\n1 1\n0 0\n", "repeated"),
        ("holes", "4  0\n0 0\n", "stray space"),
        ("sizes", "04\n0\n", "leading zero"),
        ("counted", "1\n4\n5\n", "after the end"),
        ("luogu", "", "the file ends"),
    ];
    for (format, text, fault) in cases {
        nqueens(&format!("validate --kattis --format {format}"), text).prints(43, &[fault]);
    }
    assert_eq!(nqueens("validate", &"\n".repeat(99)).prints(1, &["more faults"]).stdout.lines().count(), 21);
    nqueens("validate --format csplib fixtures/csplib/one-line.in", "").prints(0, &["valid"]);
    nqueens("validate --format csplib", "letting n = 4\nletting blocks = [[1,2],\n[3,4],\n]\n")
        .prints(0, &["valid"]);
}

#[test]
fn validate_takes_the_layouts_of_csplib_as_they_are() {
    let valid = [
        "letting n = 4\nletting blocks = [[1,2],\n[3,4],\n]",
        "letting n =  4\nletting blocks =  [[1, 2], [3, 4]]\n",
        "letting n =  4\nletting blocks =  [[1, 2], [3, 4]]",
        "letting n = 4\nletting blocks =  [[1, 2], [3, 4]]\n",
    ];
    let invalid = [
        "letting n =  4\nletting blocks = [[1,2],\n]",
        "letting n =   4\nletting blocks =  [[1, 2]]\n",
        "letting n = 4\nletting blocks =  [[1, 2]]",
        "letting n = 4\nletting blocks = [[1,2],\n[3,4],",
    ];
    for (code, texts) in [(42, valid), (43, invalid)] {
        texts.into_iter().for_each(|text| _ = nqueens("validate --format csplib --kattis", text).exits(code));
    }
}

#[test]
fn a_converted_file_with_no_boards_is_valid() {
    nqueens("validate", &nqueens("convert --to luogu", "0\n").quietly()).prints(0, &["valid"]);
    nqueens("validate", "0\n1\n*\n").prints(1, &["after the end"]);
}

#[test]
fn in_validate_a_later_flag_overrides_an_earlier_one() {
    let validate =
        |more: &str| nqueens(&format!("validate --kattis --format uva --size 5..9 {more}"), SAMPLE);
    validate("--format luogu").prints(43, &["outside 5..9"]);
    validate("--format luogu -n 4 --kattis").exits(42);
}

#[test]
fn the_layouts_of_csplib_079_are_detected_and_valid() {
    nqueens("", "letting n = 4\nletting init = []\nletting blocks = []\n").warns(2, &["only one list"]);
    for name in ["completion", "diagonals"] {
        let path = format!("fixtures/csplib/{name}.in");
        assert_eq!(nqueens(&path, "").quietly(), nqueens(&format!("--format csplib {path}"), "").quietly());
        nqueens(&format!("validate --format csplib {path}"), "").prints(0, &["valid"]);
    }
    nqueens("validate --format csplib", "n =  4\nnumdiags =  2\ndiags =  [[1, 2]]\n")
        .prints(1, &["list has 1", "no diagonal"]);
}
