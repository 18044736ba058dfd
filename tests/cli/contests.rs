//! `check --programs` on classes and test sets as they really arrive.

use std::io::Write;

use serde_json::{Value, json};

use crate::programs::PLANTED;
use crate::sources::source;
use crate::{Folder, Ran, SAMPLE};

const OPEN: &str = "4\n****\n****\n****\n****\n";

fn script(bug: &str) -> String {
    format!("#!/bin/sh\nexec {} {bug}\n", *PLANTED)
}

/// With a test in `t`. A file whose content is the name of a bug is that program.
fn class(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(&[("t/1.in", SAMPLE)]);
    for &(name, content) in files {
        let is_program = ["none", "open", "hog", "files"].contains(&content);
        folder.write(name, &if is_program { script(content) } else { content.to_owned() });
        if is_program {
            folder.shell(&format!("chmod +x '{name}'")).quietly();
        }
    }
    folder
}

fn rows(ran: &Ran) -> Vec<Value> {
    ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The name, score and cause of each row.
fn table(folder: &Folder, flags: &str) -> Vec<String> {
    let ran = folder.nqueens(&format!("check t --time-limit 60 --output json --programs {flags}"));
    let row = |row: &Value| {
        format!(
            "{} {} {}",
            row["program"].as_str().unwrap(),
            row["score"],
            row["cause"].as_str().unwrap_or("-")
        )
    };
    rows(&ran).iter().map(row).collect()
}

#[test]
fn every_student_has_a_row_that_says_why_it_scores_nothing() {
    let files = [
        ("ann", "none"),
        ("bob.kt", ""),
        ("cy.cpp.txt", ""),
        ("dee/notes.docx", ""),
        ("eve/.keep", ""),
        ("fay.zip", ""),
        ("scores.csv", ""),
    ];
    let expected = [
        "ann 100 -",
        "bob.kt 0 unknown-language",
        "cy.cpp.txt 0 extra-extension",
        "dee 0 unknown-language",
        "eve 0 no-file",
        "fay.zip 0 packed",
    ];
    for place in ["class", "class/2024", "class/a/b"] {
        let names = files.map(|(name, _)| format!("{place}/{name}"));
        let folder =
            class(&names.iter().zip(files).map(|(name, file)| (name.as_str(), file.1)).collect::<Vec<_>>());
        assert_eq!(table(&folder, "class"), expected, "{place}");
        folder.nqueens("check t --programs class").warns(1, &["`scores.csv`", "It should be `cy.cpp`"]);
    }
    assert_eq!(table(&class(&[("class/ann/queens/queens", "none")]), "class"), ["ann 100 -"]);
    assert_eq!(table(&class(&[("class/2024/ann/queens", "none")]), "class"), ["ann 100 -"]);
    let groups = class(&[
        ("class/a/ann/q", "none"),
        ("class/a/bob/q", "none"),
        ("class/a/cy/.keep", ""),
        ("class/dee/q", "none"),
    ]);
    assert_eq!(table(&groups, "class"), ["a/ann/q 100 -", "a/bob/q 100 -", "a/cy 0 no-file", "dee 100 -"]);
}

#[test]
fn a_zip_file_is_a_class_and_nothing_in_it_reaches_outside() {
    let folder = class(&[("tmp/inner/kept", "")]);
    let mut zip = zip::ZipWriter::new(std::fs::File::create(folder.0.path().join("class.zip")).unwrap());
    let options = zip::write::SimpleFileOptions::default().unix_permissions(0o755);
    for (name, content) in [
        ("班级/张三/a.rs", source("rs", &[])),
        ("班级/李四/a.rs", "mistake".to_owned()),
        ("../../班级/王五/run", script("open")),
    ] {
        zip.start_file(name, options).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.add_directory("班级/赵六", options).unwrap();
    zip.finish().unwrap();
    assert_eq!(
        table(&folder, "class.zip"),
        ["张三 100 -", "李四 0 -", "王五 0 ignores-grid", "赵六 0 no-file"]
    );
    let ran = folder
        .shell("TMPDIR=$PWD/tmp/inner nqueens check t --output json --programs class.zip; find tmp -type f");
    assert!(
        ran.prints(0, &["--> class.zip/班级/李四/a.rs:1", "}\ntmp/inner/kept\n"]).stdout.ends_with("kept\n")
            && !ran.stdout.contains("nqueens-")
    );
    folder.write("class.zip", "text");
    folder.nqueens("check t --programs class.zip").warns(2, &["class.zip: ", "damaged"]);
}

#[test]
fn a_source_name_picks_one_task_and_a_slip_in_it_is_named() {
    let folder = class(&[
        ("class/ann/queens/queens", "none"),
        ("class/ann/rooks/rooks.cpp", ""),
        ("class/bob/queens", "open"),
        ("class/cy/Queens.cpp", ""),
        ("class/dee/queen.cpp", ""),
        ("class/eve/queens.cpp", ""),
        ("class/eve/queens.py", ""),
        ("class/fay/rooks.cpp", ""),
        ("class/gus/queens.cpp.txt", ""),
        ("class/hal/day1/queens.cpp", ""),
    ]);
    let expected = [
        "ann 100 -",
        "bob 0 ignores-grid",
        "cy 0 misnamed",
        "dee 0 misnamed",
        "eve 0 several-files",
        "fay 0 no-file",
        "gus 0 extra-extension",
        "hal 0 misnamed",
    ];
    assert_eq!(table(&folder, "class --source-name queens"), expected);
    folder
        .nqueens("check t --programs class --source-name queens")
        .warns(1, &["cy: it has no source `queens` in its place, but it has `Queens.cpp`"]);
}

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
        ("s/b.dat", "7\n"),
        ("s/config.yaml", "cases:\n- {input: a.txt, output: b.dat}\n"),
    ]);
    assert_eq!(
        folder
            .nqueens(&format!("check s -- {} print 7", *PLANTED))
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
    let laughs: String =
        (1..30).map(|level| format!("a{level}: &a{level} [*a{0}, *a{0}, *a{0}]\n", level - 1)).collect();
    for (config, message) in [
        ("time: 1s\nsubtasks:\n  - id: 1\n score: 3\n", "config.yaml:4: this is not valid YAML"),
        ("\ntime: soon\n", "config.yaml:2: expected a time"),
        ("subtasks:\n- id: 1\n  if: [9]\n", "config.yaml:3: no subtask has the id 9"),
        ("subtasks:\n- id: 7\n", "config.yaml:2: subtask 7 has no `cases`"),
        ("cases:\n- input: ../t/1.in\n", "config.yaml:2: there is no file"),
        ("filename: ../x\n", "config.yaml:1: expected a name without a folder"),
        (&format!("a: {}", "[".repeat(9999)), "not valid YAML"),
        (&format!("a0: &a0 x\n{laughs}"), "not valid YAML"),
        (&"#".repeat(2 << 20), "the limit for this file is 1 MB"),
    ] {
        check(config).warns(2, &[message]);
    }
    contest("config.yaml", "[").nqueens("check s --write-missing").exits(0);
}

#[test]
fn the_layouts_of_themis_and_hydro_are_read() {
    for (input, answer) in [
        ("Test#/Q.INP", "Test#/Q.OUT"),
        ("#.txt", "#.out"),
        ("#.in.txt", "#.out.txt"),
        ("q.in#", "q.ou#"),
        ("q.in#", "q.out#"),
        ("#.in", "#.a"),
    ] {
        let folder = Folder::with(&[]);
        for (number, count) in [("1", "1\n"), ("2", "5\n")] {
            folder.write(&format!("t/{}", input.replace('#', number)), SAMPLE);
            folder.write(&format!("t/{}", answer.replace('#', number)), count);
        }
        assert_eq!(folder.nqueens("check t").prints(1, &["1 passed, 1 failed"]).stderr, "", "{input}");
    }
    let folder = Folder::with(&[]);
    folder.nqueens("gen -n 5 --save t --answer-extension a").quietly();
    folder.nqueens("gen -n 6 --save t --append").quietly();
    assert!(folder.read("t/2.a").is_some() && folder.nqueens("check t").quietly().contains("2 passed"));
}

#[test]
fn each_student_gets_feedback_of_their_own_and_none_is_overwritten() {
    let folder = class(&[
        ("class/ann/q", "none"),
        ("class/Ann/q", "open"),
        ("class/cy/a.rs", "mistake"),
        ("class/dee/a.kt", ""),
    ]);
    let check = "check t --time-limit 60 --programs class --feedback out";
    folder.nqueens(check).warns(1, &["wrote 4 files"]);
    let letters = ["Ann", "ann-2", "cy", "dee"].map(|name| folder.read(&format!("out/{name}.txt")).unwrap());
    for (letter, parts) in letters.iter().zip([
        &["score: 0 of 100", "WA  1", "cause: it ignores", "witness: ", "expected: 1"][..],
        &["score: 100"],
        &["CE  1", "mistake"],
        &["`a.kt`"],
    ]) {
        assert!(parts.iter().all(|part| letter.contains(part)), "{letter}");
        assert_eq!(
            ["Ann", "ann", "cy", "dee"]
                .iter()
                .filter(|&name| letter.split(['/', '\n']).any(|word| word == *name))
                .count(),
            1,
            "{letter}"
        );
    }
    folder.nqueens(check).warns(2, &["already exists"]);
    assert_eq!(folder.read("out/Ann.txt").unwrap(), letters[0]);
    folder.nqueens(&format!("{check}/zh --lang zh")).exits(1);
    assert!(folder.read("out/zh/Ann.txt").unwrap().contains("得分：0 / 100"));
}
