//! `check` without a program.

use crate::{Folder, SAMPLE};

#[test]
fn cases_are_found_in_any_letter_case_and_natural_order() {
    let folder = Folder::with(&[
        ("t/10.in", SAMPLE),
        ("t/10.out", "1"),
        ("t/2.IN", SAMPLE),
        ("t/2.Ans", "1 \r\n\r\n"),
        ("t/._2.in", "\0"),
    ]);
    let ran = folder.nqueens("check t");
    ran.prints(0, &["2 passed, 0 failed; slowest"]);
    assert!(ran.stdout.find("2.IN") < ran.stdout.find("10.in"));
    folder.nqueens("check --strict t").prints(1, &["0 passed, 2 failed", "1 \\r\\n"]);
    folder.nqueens("check t/10.in t/10.out").prints(0, &["1 passed"]);
}

#[test]
fn a_wrong_answer_names_draws_and_saves_the_board() {
    let input = format!("1\n*\n{SAMPLE}1\n*\n");
    let folder = Folder::with(&[("a.in", &input), ("a.out", "1\n2\n0\n")]);
    let parts = [
        "2 of 3 boards wrong",
        "board 2, at line 3",
        "      **.*\n",
        "expected: 1",
        "got:      2",
        "answer file is at fault",
    ];
    folder.nqueens("check a.in --save failed").prints(1, &parts);
    assert_eq!(
        (folder.read("failed/a-board-2.in").unwrap(), folder.read("failed/a-board-2.out").unwrap()),
        (SAMPLE.into(), "1\n".into())
    );
    let json = folder.nqueens("check a.in --output json").stdout;
    let first: serde_json::Value = serde_json::from_str(json.lines().next().unwrap()).unwrap();
    assert_eq!(
        (&first["verdict"], &first["board"], &first["grid"][0]),
        (&"WA".into(), &2.into(), &"**.*".into())
    );
}

#[test]
fn a_saved_board_keeps_the_layout_of_its_input() {
    let folder = Folder::with(&[("a.in", "1\n.\n1\n#\n0\n"), ("a.out", "1\n1\n")]);
    folder.nqueens("check a.in --free . --blocked '#' --save failed").prints(1, &["`.` is free"]);
    assert_eq!(folder.read("failed/a-board-2.in").unwrap(), "1\n#\n0\n");
}

#[test]
fn saved_outputs_get_a_verdict_each() {
    let files = [
        ("b.in", "4\n5\n0\n"),
        ("right", "\u{FEFF}2\r10\r"),
        ("short", "2\n"),
        ("long", "2\n10\n\u{1b}[2J\n"),
    ];
    let ran = Folder::with(&files).nqueens("check b.in --answers right short long");
    ran.prints(
        1,
        &["AC  right", "WA  short\n    1 line missing\n", "WA  long\n    1 extra line\n", "\\u{1b}[2J"],
    );
}

#[test]
fn our_own_trouble_is_exit_2_and_stops_no_other_file() {
    let folder = Folder::with(&[
        ("t/1.in", "4\n***\n"),
        ("t/1.out", "0\n"),
        ("t/2.in", SAMPLE),
        ("t/2.out", "1\n"),
        ("none/x.txt", ""),
    ]);
    folder.nqueens("check t").warns(2, &["1.in:2:4"]).prints(2, &["1 passed, 0 failed, 1 not graded"]);
    folder.nqueens("check none").warns(2, &["no cases found"]);
    let slow = Folder::with(&[("1.in", "30\n0\n"), ("1.out", "0\n")]);
    slow.nqueens("check . --give-up-after 0.01").prints(124, &["TIMEOUT"]);
}

#[test]
fn missing_answers_are_written_only_when_the_meaning_is_sure() {
    let folder = Folder::with(&[("1.in", SAMPLE), ("2.in", SAMPLE), ("2.ans", "7\n")]);
    folder.nqueens("check .").prints(1, &["MISSING", "--write-missing"]);
    folder.nqueens("check . --write-missing").prints(1, &["WRITTEN"]);
    assert_eq!(
        ["1.ans", "2.ans", "2.out"].map(|name| folder.read(name)),
        [Some("1\n".into()), Some("7\n".into()), None]
    );
}

#[test]
fn a_missing_answer_is_written_in_the_format_of_the_others_or_of_its_input() {
    for (files, written) in [
        (&[("1.in", "1\n.\n0\n"), ("1.out", "Case 1: 1\n"), ("2.in", "1\n*\n0\n")][..], "Case 1: 0\n"),
        (&[("1.in", "1\n4\n"), ("1.out", "2\n"), ("2.in", "2\n4\n5\n")], "2\n10\n"),
        (&[("2.in", "4\n....\n....\n....\n....\n0\n")], "Case 1: 2\n"),
    ] {
        let folder = Folder::with(files);
        folder.nqueens("check . --write-missing").prints(0, &["saved as ./2.out"]);
        assert_eq!(folder.read("2.out").unwrap(), written);
    }
    let ambiguous = Folder::with(&[("2.in", "2\n4\n5\n")]);
    ambiguous.nqueens("check . --write-missing").warns(2, &["--format counted"]);
    assert_eq!(ambiguous.read("2.out"), None);
}

#[test]
fn no_file_that_is_named_goes_unread() {
    let folder =
        Folder::with(&[("1.in", SAMPLE), ("1.out", "1\n"), ("mine.out", "9\n"), ("run", "#!/bin/sh\n")]);
    folder.nqueens("check 1.in mine.out").warns(2, &["mine.out", "--answers"]);
    folder.nqueens("check run 1.in").warns(2, &["after `--`"]);
    folder.nqueens("check . 1.in ./1.out").prints(0, &["1 passed"]);
    crate::nqueens("check fixtures/sample.in --answers -", "9\n").prints(1, &["WA  <stdin>"]);
}

#[test]
fn a_failed_save_keeps_the_verdict() {
    let folder = Folder::with(&[("1.in", SAMPLE), ("1.out", "2\n")]);
    folder.nqueens("check . --save 1.in/x").warns(2, &["cannot write"]).prints(2, &["WA ", "expected: 1"]);
}

#[test]
fn a_compiled_program_is_no_answer_file() {
    let folder = Folder::with(&[("a.in", SAMPLE), ("a.out", "\x7FELF\0")]);
    for flags in ["", "--strict"] {
        folder.nqueens(&format!("check a.in {flags}")).warns(2, &["binary data"]);
    }
}

#[cfg(unix)]
#[test]
fn linked_folders_are_searched() {
    let folder = Folder::with(&[("a/1.in", SAMPLE), ("a/1.out", "1\n")]);
    let links = "mkdir b; ln -s ../a b/link; ln -s . b/loop; ln -s nowhere b/broken";
    folder.shell(&format!("{links}; nqueens check b")).prints(0, &["b/link/1.in", "1 passed"]);
}
