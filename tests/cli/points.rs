//! The points and limits that the config files of Hydro and Luogu give.

use serde_json::{Value, json};

use crate::contests::{class, rows};
use crate::programs::{PLANTED, printing};
use crate::{Folder, SAMPLE};

const OPEN: &str = "4\n****\n****\n****\n****\n";

/// The program `open` passes only the tests whose names end in 1.
fn contest(name: &str, config: &str) -> Folder {
    let tests = [
        ("s/1-1.in", OPEN),
        ("s/2-1.in", OPEN),
        ("s/2-2.in", SAMPLE),
        ("s/3-1.in", OPEN),
        ("s/3-2.in", SAMPLE),
    ];
    class(
        &[
            &tests[..],
            &[(&format!("s/{name}"), config), ("open", "open"), ("hog", "hog"), ("files", "files")],
        ]
        .concat(),
    )
}

#[test]
fn a_config_sets_the_points() {
    let luogu = "1-1.in: {score: 10, subtaskId: 0}\n2-1.in: {score: 20.5, subtaskId: 1}\n2-2.in: {subtaskId: 1}\n3-1.in: {score: 5, subtaskId: 1}\n3-2.in:\n  score: 4\n";
    for (config, score, subtasks) in [
        ("\u{FEFF}time: 9s\r\n", json!(33), json!([33, 0, 0])),
        (
            "subtasks:\n- {id: 1, score: 10}\n- {id: 2, type: sum}\n- {id: 3, type: max}\n",
            json!(77),
            json!([10, 22, 45]),
        ),
        (
            "subtasks:\n- {id: 1, if: [3]}\n- {id: 2, type: sum, if: [1]}\n- {id: 3}\n",
            json!(0),
            json!([0, 0, 0]),
        ),
        ("cases:\n- input: 1-1.in\n- input: 2-2.in\n- {input: ./3-1.in, score: 60}\n", json!(80), json!([])),
        (luogu, json!(35.5), json!([10, 25.5])),
    ] {
        let row = rows(
            &contest("config.yml", config).nqueens("check s --time-limit 60 --output json --programs open"),
        )
        .remove(0);
        let points: Value =
            row["subtasks"].as_array().unwrap().iter().map(|subtask| subtask["score"].clone()).collect();
        assert_eq!((&row["score"], points), (&score, subtasks), "{config}");
    }
    let folder = contest("config.yaml", "memory: 256m");
    folder
        .nqueens("check s --output csv --programs open")
        .prints(1, &["3-2,subtask_1,subtask_2,subtask_3,score,", "WA,33,0,0,33,"]);
    folder.nqueens("check s -- ./open").prints(1, &["score: 33 of 100\n    subtask 1: 33 of 33\n"]);
    contest("notes.md", "")
        .nqueens("check s --output csv --programs open")
        .warns(1, &["suggest subtasks"])
        .prints(1, &["WA,60,"]);
}

#[test]
#[ignore = "slow"]
fn a_config_sets_limits_and_files_unless_a_flag_does() {
    let folder = contest(
        "config.yaml",
        "time: 60s\nmemory: 300m\nsubtasks:\n- {id: 1, memory: 100m}\n- id: 2\n- id: 3\n",
    );
    folder.nqueens("check s --output csv --programs hog").prints(1, &["hog,MLE,AC,"]);
    folder.nqueens("check s/1-1.in -- ./hog").prints(1, &["MLE"]);
    folder.nqueens("check s --memory-limit 300 --programs hog").exits(0);
    let folder = contest("config.yml", "1-1.in:\n  timeLimit: 100\n  memoryLimit: 262144\n");
    folder.nqueens(&format!("check s/1-1.in -- {} spin", *PLANTED)).prints(1, &["TLE", "  0."]);
    let folder = contest("config.yaml", "filename: queens\ntime: 60000\n");
    folder.nqueens("check s --programs files").quietly();
    folder.nqueens("check s --io-files - - --programs files").prints(1, &["file-io"]);
}

#[test]
fn a_config_may_pair_any_names() {
    let folder = class(&[
        ("s/a.txt", SAMPLE),
        ("s/b.dat", "n:1\n"),
        ("s/config.yaml", "cases:\n- {input: a.txt, output: b.dat}\n"),
    ]);
    assert_eq!(
        folder
            .nqueens(&format!("check s -- {} print n:1", *PLANTED))
            .prints(0, &["score: 100"])
            .stderr
            .matches("left out")
            .count(),
        0
    );
}

#[test]
fn what_a_config_says_is_never_ignored_in_silence() {
    let check = |config: &str| contest("config.yaml", config).nqueens("check s --programs open");
    check("type: default\nchecker_type: testlib\nchecker: c.cpp\n")
        .warns(1, &["config.yaml:2: `checker_type`", "config.yaml:3: `checker`"]);
    check("cases: [{input: 1-1.in}]").warns(1, &["2-2.in is not in s/config.yaml"]);
    check("subtasks:\n- id: 1\n  if: [9]\n").warns(1, &["config.yaml:3: no subtask has the id 9"]);
    let laughs: String =
        (1..30).map(|level| format!("a{level}: &a{level} [*a{0}, *a{0}, *a{0}]\n", level - 1)).collect();
    for (config, message) in [
        ("time: 1s\nsubtasks:\n  - id: 1\n score: 3\n", "config.yaml:4: this is not valid YAML"),
        ("\ntime: soon\n", "config.yaml:2: expected a time"),
        ("subtasks:\n- id: 1\n  time: 1\n", "config.yaml:3: the time limit `1` is under 10 ms"),
        ("time: 1s\ntime: 2s\n", "config.yaml:2: this is not valid YAML"),
        ("time: 1s\n---\ntime: 2s\n", "not valid YAML"),
        ("subtasks:\n- id: 7\n", "config.yaml:2: subtask 7 has no `cases`"),
        ("cases:\n- input: ../t/1.in\n", "config.yaml:2: there is no file"),
        ("filename: ../x\n", "config.yaml:1: expected a name without a folder"),
        (&format!("a: {}", "[".repeat(9999)), "not valid YAML"),
        (&format!("a0: &a0 x\n{laughs}"), "not valid YAML"),
        (&"#".repeat(2 << 20), "the limit for this file is 1 MB"),
    ] {
        let ran = check(config);
        let advice = ["Options", "Policy", "from_multiple", "Option<", "budget"];
        assert!(!advice.iter().any(|word| ran.warns(2, &[message]).stderr.contains(word)), "{ran:?}");
    }
    contest("config.yaml", "[").nqueens("check s --write-missing").exits(0);
}

/// The score of a program that prints 1. It fails the tests that have a `!` before their names.
fn score(config: &str, tests: &str) -> String {
    let folder = Folder::with(&[("config.yaml", config)]);
    for test in tests.split(' ') {
        let (input, answer) = if test.starts_with('!') { (OPEN, "2\n") } else { (SAMPLE, "1\n") };
        folder.write(&format!("{}.in", test.trim_start_matches('!')), input);
        folder.write(&format!("{}.out", test.trim_start_matches('!')), answer);
    }
    let ran = folder.nqueens(&format!("check . --time-limit 60 -- {}", printing("1")));
    ran.stdout.lines().find_map(|line| line.strip_prefix("score: ")).expect(&ran.stderr).to_owned()
}

/// The scores are model-computed, from Hydro's source and Luogu's manual.
#[test]
fn the_points_are_those_of_the_judge() {
    let [one, two, three] = [1, 2, 3].map(|test| format!("cases: [{{input: {test}.in}}]"));
    let both = "cases: [{input: 1.in}, {input: 2.in}]";
    let either = format!("subtasks: [{{score: 40, type: max, {both}}}, {{if: [1], {three}}}]");
    for (config, tests, points) in [
        ("3.in: {timeLimit: 2000}".to_owned(), "!1 2 3 4", 75),
        ("1.out: {score: 30}\n2.out: {score: 70}".to_owned(), "!1 2", 70),
        (format!("subtasks: [{{score: 40, {one}}}, {{score: 0, {two}}}]"), "!1 2", 60),
        ("time: 1s".to_owned(), "!p1562-1-1 p1562-1-2 p1562-2-1 p1562-2-2", 50),
        ("time: 1s".to_owned(), "1 2 !2-1", 50),
        (format!("{both}\nsubtasks: [{{{both}}}]"), "!1 2", 50),
        (either.clone(), "!1 2 3", 40),
        (either, "1 !2 3", 100),
        (format!("subtasks: [{{id: 3, {three}}}, {{id: 2, {two}}}, {{id: 1, {one}}}]"), "!1 2 3", 67),
        (format!("subtasks: [{{score: 40, {one}}}, {{if: [0], {two}}}]"), "!1 2", 60),
        ("filename: ''\ntime: 500m".to_owned(), "1", 100),
        (
            "cases: [{input: 1.in, output: /dev/null}, {input: 2.in, output: /dev/null}]".to_owned(),
            "!1 2",
            50,
        ),
    ] {
        assert_eq!(score(&config, tests), format!("{points} of 100"), "{config}");
    }
    assert_eq!(score("subtasks: [{score: 30, cases: [{input: 1.in, score: 50}]}]", "1"), "30 of 30");
}

#[test]
fn hydro_may_compare_bytes_and_prefers_out_to_ans() {
    let folder = Folder::with(&[("1.in", SAMPLE), ("1.out", "1"), ("1.ans", "7\n")]);
    for (checker, code) in [("default", 0), ("strict", 1)] {
        folder.write("config.yaml", &format!("checker_type: {checker}"));
        let ran = folder.nqueens(&format!("check . --time-limit 60 -- {}", printing("1")));
        assert!(!ran.exits(code).stderr.contains("not supported"));
    }
}

#[test]
fn a_test_with_a_wrong_answer_counts_for_nobody() {
    for config in ["notes.md", "config.yaml"] {
        let folder = contest(config, "time: 60s");
        folder.write("s/1-1.out", "1\n");
        folder.write("s/2-2.out", "2\n");
        folder.shell(&format!("cp {} right", *PLANTED)).quietly();
        let ran = folder.nqueens("check s --time-limit 60 --output json --programs right open");
        let [right, open] = &rows(ran.exits(2))[..] else { panic!("{ran:?}") };
        assert_eq!(
            [&right["score"], &open["score"]],
            [&json!(100), &if config == "notes.md" { json!(66) } else { json!(49.25) }]
        );
        assert_eq!(right["tests"][0]["answer_file_at_fault"], true);
        assert_eq!(ran.stderr.matches("s/2-2.out: the answer file is at fault").count(), 1);
    }
}
