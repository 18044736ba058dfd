//! The formats whose answers are placements, in every command.

use crate::{Folder, nqueens};

const FORMATS: [&str; 5] = ["p1219", "acwing843", "uva750", "aizu", "partial"];

#[test]
fn an_output_flag_gives_counts_and_a_size_needs_no_file() {
    assert_eq!(nqueens("--format p1219 -n 4", "").quietly(), "2 4 1 3\n3 1 4 2\n2\n");
    assert_eq!(nqueens("--format p1219 --output plain", "6\n").quietly(), "4\n");
    assert!(nqueens("--format uva750 --output json", "1\n\n1 1\n").quietly().ends_with("\"count\":4}\n"));
    assert_eq!(
        nqueens("list --format partial --style columns", "5 0 0 3 0 0\n").quietly(),
        "2 5 3 1 4\n4 1 3 5 2\n"
    );
    assert_eq!(
        nqueens("--format p1219 --give-up-after 0.2", "4\n64\n1\n").exits(124).stdout,
        "2 4 1 3\n3 1 4 2\n2\ntimeout\n1\n1\n"
    );
    assert_eq!(
        nqueens("--format partial", "1 1\n2 0\n").warns(2, &["board 2", "needs 2 columns"]).stdout,
        "1\n"
    );
}

/// A search by the narrowest line alone takes seconds on the first, and minutes on the second.
#[test]
fn queens_that_crowd_the_centre_are_completed_or_ruled_out() {
    let none = "45 0 0 0 0 0 0 0 0 0 0 0 32 26 24 15 0 0 23 27 16 13 0 14 18 29 0 33 17 22 25 12 31 19 0 0 0 0 0 0 0 0 0 0 0 0";
    let some = "50 0 0 0 0 0 0 0 0 0 0 0 0 26 31 33 18 0 29 27 34 30 0 20 16 13 24 14 35 0 36 0 28 22 15 0 21 19 0 0 0 0 0 0 0 0 0 0 0 0 0";
    assert_eq!(nqueens("--format partial", none).quietly(), "-1\n");
    let completion = nqueens("--format partial", some).quietly();
    assert!(
        some.split(' ')
            .skip(1)
            .zip(completion.split_whitespace())
            .all(|(given, got)| given == "0" || given == got)
    );
    assert_eq!(nqueens("--format partial --output plain", &format!("50 {completion}")).quietly(), "1\n");
}

#[test]
fn placed_queens_get_advice_that_works() {
    for (text, format) in [
        ("2\n\n3 1\n\n2 6\n", "uva750"),
        ("9\n8 1\n", ""),
        ("2\n0 3\n3 7\n", "aizu"),
        ("5\n0 0 3 0 0\n", "partial"),
        ("5 0 0 3 0 0\n", "partial"),
        ("4\n0 0 0 0\n", "partial"),
    ] {
        assert_eq!(nqueens("", text).warns(2, &[&format!("--format {format}")]).stdout, "");
        if !format.is_empty() {
            nqueens(&format!("--format {format}"), text).quietly();
        }
    }
}

#[test]
fn queens_convert_where_they_fit() {
    assert_eq!(
        nqueens("convert --format aizu --to partial", "2\n0 3\n3 7\n").quietly(),
        "8\n4 0 0 8 0 0 0 0\n"
    );
    assert_eq!(
        nqueens("convert --format partial --to uva750", "8 0 0 1 0 0 0 0 0\n").quietly(),
        "1\n\n3 1\n"
    );
    assert_eq!(nqueens("convert --format partial --to luogu", "2 0 1\n").quietly(), "2\n**\nQ*\n");
    nqueens("convert --to uva750 -n 8", "").warns(2, &["exactly one placed queen"]);
    nqueens("convert --to partial", "2\nQQ\n**\n").warns(2, &["two queens in one row"]);
}

#[test]
fn validate_knows_each_judges_promises() {
    nqueens("validate --format aizu", "1\n0 0\n").prints(1, &["4 completions"]);
    nqueens("validate --format uva750", "1\n1 1\n").prints(1, &["no blank line before"]);
    nqueens("validate --format p1219", "5\n").prints(1, &["outside 6..13"]);
    nqueens("validate --format partial", "3\n0 4 0\n").prints(1, &["outside the board"]);
    nqueens("validate --format partial --size 1..50 --boards 2", "2 0 0\n1 1\n").prints(0, &["valid"]);
}

#[test]
fn a_suite_is_valid_and_is_recognised_without_its_format() {
    for format in FORMATS {
        let folder = Folder::with(&[]);
        folder.nqueens(&format!("gen --suite --format {format} --save t")).prints(0, &["wrote"]);
        folder.nqueens(&format!("validate --format {format} t")).quietly();
        folder.nqueens(&format!("check --format {format} --strict t")).quietly();
        let ran = folder.nqueens("check t");
        assert_eq!(
            ran.prints(0, &[" 0 failed"]).warns(0, &["these are tests for"]).stderr.lines().count(),
            1,
            "{ran:?}"
        );
        let answers: Vec<String> =
            (1..).map_while(|number| folder.read(&format!("t/{number}.out"))).collect();
        assert!(
            answers.len() >= 8 && answers.contains(&"-1\n".to_owned()) == (format == "partial"),
            "{format}"
        );
    }
    nqueens("gen --format acwing843 --size 14", "").warns(2, &["up to 13"]);
}

#[test]
fn a_wrong_answer_file_gets_its_reason() {
    let folder =
        Folder::with(&[("t/1.in", "6\n"), ("t/1.out", "2 4 6 1 3 5\n4 1 5 2 6 3\n3 6 2 5 1 4\n4\n")]);
    folder
        .nqueens("check t --save s")
        .prints(1, &["at line 2 is out of order", "the answer file is at fault"]);
    folder.nqueens("check t --output json").prints(1, &["\"reason\":\"the placement `4 1 5 2 6 3`"]);
    let ran = folder.nqueens(&format!("check t --time-limit 60 -- '{}' --format p1219", crate::BINARY));
    ran.warns(2, &["the answer file is at fault", "the placement `4 1 5 2 6 3` at line 2"]);
    folder.nqueens("check s --format p1219").quietly();
}

mod graded {
    use std::sync::LazyLock;

    use serde_json::Value;

    use super::*;

    static LISTER: LazyLock<String> =
        LazyLock::new(|| crate::programs::compile("lister", &["tests/programs/lister.rs"]));

    fn stress(format: &str, program: &str) -> Value {
        let sizes = if format == "p1219" {
            "6..8"
        } else if format == "uva750" || format == "aizu" {
            "8"
        } else {
            "1..8"
        };
        let flags = format!("--rounds 15 --time-limit 60 --output json --format {format} --size {sizes}");
        let ran = Folder::with(&[]).nqueens(&format!("stress {flags} -- {} {program}", *LISTER));
        serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{ran:?}"))
    }

    #[test]
    #[ignore = "slow"]
    fn right_programs_pass_whatever_order_or_completion_they_choose() {
        let others = [("acwing843", "reversed"), ("partial", "reversed")];
        for (format, style) in FORMATS.map(|format| (format, "")).into_iter().chain(others) {
            assert_eq!(stress(format, &format!("{format} {style}"))["verdict"], "AC", "{format} {style}");
        }
    }

    #[test]
    #[ignore = "slow"]
    fn each_planted_fault_gets_its_cause_and_no_other_does() {
        let faults = [
            ("p1219", "prints-0", Some("off-by-one")),
            ("partial", "prints-0", Some("off-by-one")),
            ("partial", "reads-0", Some("off-by-one")),
            ("uva750", "both-0", Some("off-by-one")),
            ("aizu", "reads-1", Some("off-by-one")),
            ("p1219", "inverse", Some("rows-and-columns")),
            ("partial", "inverse", Some("rows-and-columns")),
            ("uva750", "swapped", Some("rows-and-columns")),
            ("uva750", "inverse", Some("rows-and-columns")),
            ("aizu", "swapped", Some("rows-and-columns")),
            ("p1219", "reversed", None),
            ("uva750", "reversed", None),
            ("acwing843", "drops-last", None),
        ];
        for (format, bug, cause) in faults {
            let json = stress(format, &format!("{format} {bug}"));
            assert!(json["verdict"] == "WA" && json["reason"].is_string(), "{format} {bug}: {json:#}");
            assert_eq!(json["cause"].as_str(), cause, "{format} {bug}: {json:#}");
        }
        assert_eq!(stress("acwing843", "p1219")["cause"], "other-format");
        assert_eq!(stress("sizes", "p1219")["cause"], "other-format");
    }

    #[test]
    fn spacing_that_the_judge_may_reject_keeps_ac_and_gets_a_warning() {
        for (format, bug) in [("acwing843", "no-gaps"), ("uva750", "spaces")] {
            let json = stress(format, &format!("{format} {bug}"));
            assert!(json["verdict"] == "AC" && json["warnings"][0]["cause"] == "spacing", "{json:#}");
            assert!(stress(format, format)["warnings"][0].is_null());
        }
    }

    #[test]
    fn a_test_with_no_answer_file_is_read_like_those_before_it() {
        let folder = Folder::with(&[("1.in", "4\n"), ("1.out", "2 4 1 3\n3 1 4 2\n2\n"), ("2.in", "6\n")]);
        folder.nqueens(&format!("check . --time-limit 60 -- {} p1219", *LISTER)).prints(0, &["2 passed"]);
    }
}

#[cfg(unix)]
#[test]
fn a_folder_may_hold_tests_of_two_formats() {
    let either =
        "cat > input; if grep -q '[*]' input; then nqueens input; else nqueens --format uva750 input; fi";
    let folder = Folder::with(&[("either.sh", either), ("t/2.in", crate::SAMPLE), ("t/2.out", "1\n")]);
    folder.write("t/1.in", "1\n\n1 1\n");
    folder.write("t/1.out", &folder.nqueens("--format uva750 t/1.in").quietly());
    folder.shell("nqueens check t --time-limit 60 -- sh either.sh").prints(0, &["2 passed"]);
}
