//! `check --programs`

use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use crate::programs::PLANTED;
use crate::sources::source;
use crate::{Folder, SAMPLE};

fn class() -> Folder {
    let planted = |bug: &str| format!("#!/bin/sh\nexec {} {bug}\n", *PLANTED);
    let folder = Folder::with(&[
        ("t/1.in", SAMPLE),
        ("t/2.in", "2\n**\n**\n"),
        ("t/10.in", "1\n*\n"),
        ("class/张三/queens/queens.rs", &source("rs", &[])),
        ("class/张三/queens/queens", &planted("abort")),
        ("class/李四/a.rs", "mistake"),
        ("class/王五/notes.txt", ""),
        ("class/=1+1", &planted("swapped")),
        ("class/007", &planted("flood")),
        ("class/.hidden.rs", ""),
        ("class/README.txt", ""),
        ("loops", &planted("hang")),
    ]);
    folder.shell("chmod +x loops class/=1+1 class/007 class/张三/queens/queens").quietly();
    folder
}

#[test]
fn a_class_gets_one_table_whose_columns_line_up() {
    let ran = class().nqueens("check t --time-limit 60 --programs class");
    let lines: Vec<&str> =
        ran.warns(1, &["note: =1+1: it takes blocked", "note: 李四: error"]).stdout.lines().collect();
    let without_time = |line: &&str| {
        line.split_whitespace()
            .filter(|cell| !cell.contains('.') && *cell != "s")
            .collect::<Vec<_>>()
            .join(" ")
    };
    let expected = [
        "program 1 2 10 score slowest cause",
        "007 OLE OLE OLE 0",
        "=1+1 WA AC WA 33 swapped-squares",
        "张三 AC AC AC 100",
        "李四 CE CE CE 0 compile-error",
        "王五 MISSING MISSING MISSING 0 unknown-language",
    ];
    assert_eq!(lines.iter().map(without_time).collect::<Vec<_>>(), expected);
    let second_column = |line: &&str| line.width() - line.split_once(' ').unwrap().1.trim_start().width();
    assert!(lines.iter().all(|line| second_column(line) == "program  ".len()), "{}", ran.stdout);
}

#[test]
fn the_csv_keeps_a_formula_as_text_and_the_json_has_the_details() {
    let folder = class();
    let csv = folder.nqueens("check t --time-limit 60 --programs class --output csv");
    csv.prints(
        1,
        &[
            "\u{FEFF}program,1,2,10,score,slowest_seconds,cause\n007,OLE,",
            "\n'=1+1,WA,AC,WA,33,",
            "\n李四,CE,CE,CE,0,,compile-error\n",
        ],
    );
    let json =
        folder.nqueens("check t --time-limit 60 --programs class/李四/a.rs class/=1+1 --output json").stdout;
    let rows: Vec<Value> = json.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(rows[0]["tests"][2]["messages"].as_str().unwrap().contains("mistake"));
    assert_eq!(
        [&rows[1]["cause"], &rows[1]["tests"][0]["file"], &rows[1]["tests"][0]["got"]],
        ["swapped-squares", "t/1.in", "0"]
    );
    folder.nqueens("check t --output csv").warns(2, &["--programs"]);
}

#[test]
#[ignore = "slow"]
fn no_program_and_no_test_stops_the_others() {
    let folder = class();
    folder.write("t/3.in", "4\n***\n");
    let ran = folder.nqueens("check t/1.in t/3.in --output csv --programs loops class/README.txt class/=1+1");
    ran.prints(2, &["loops,TLE,ERROR,0,", "README.txt,ERROR,ERROR,0,", "=1+1,WA,ERROR,0,"]);
    ran.warns(2, &["cannot run", "3.in:2:4"]);
    folder.nqueens("check t --programs t").warns(2, &["no source file and no executable"]);
}

/// While a second copy is running, the program hangs or prints nonsense.
#[test]
fn a_run_that_others_disturb_is_repeated_alone() {
    let folder =
        Folder::with(&[("t/1.in", SAMPLE), ("t/2.in", "1\n*\n"), ("t/3.in", "1\n*\n"), ("t/4.in", "1\n*\n")]);
    let lock = folder.0.path().join("lock");
    for (name, disturbed) in [("hangs", "exec sleep 60"), ("errs", "echo x; exit")] {
        let script =
            format!("#!/bin/sh\nmkdir {0} || {{ {disturbed}; }}\n{1}\nrmdir {0}\n", lock.display(), *PLANTED);
        folder.write(name, &script);
    }
    folder.shell("chmod +x hangs errs").quietly();
    folder.nqueens("check t --threads 2 --time-limit 0.3 --no-sandbox --programs hangs").exits(0);
    folder
        .nqueens("stress --threads 2 --problem p1562 -n 4..5 --rounds 9 --time-limit 60 -- ./errs")
        .prints(0, &["AC "]);
}
