//! The cause and the witness for each planted bug.

use super::contestants::{lister, solution};
use super::simulation::{flags, stress};
use crate::format::{Format, LineEnds};
use crate::problem::ProblemFlags;

#[test]
fn each_bug_gets_its_cause() {
    for (problem, bug, cause, part) in [
        ("p1562", "swapped", "swapped-squares", "`*` is free"),
        ("uva11195", "swapped", "swapped-squares", "`.` is free"),
        ("p1562", "open", "ignores-grid", "is free before"),
        ("p1562", "mirror", "assumes-symmetry", "mirror image"),
        ("p1562", "no-rising", "missing-diagonal", "like /"),
        ("p1562", "no-column", "missing-column", "share a column"),
        ("p1562", "row-above", "wrong-diagonal", "row above"),
        ("p1562", "first-only", "stops-early", "first placement"),
        ("p1562", "last-row", "last-row", "one row early"),
        ("p1562", "last-column", "grid-misread", "last column"),
        ("p1562", "byte", "overflow", "8 bits"),
        ("boj9663", "twice", "wrong-total", ""),
        ("p1562", "small", "small-case", "only for n = 1"),
        ("p1562", "prompt", "output-layout", "no prompts"),
        ("uva11195", "from-0", "output-layout", "cases from 0"),
        ("uva11195", "answers-0", "output-layout", "size is 0"),
        ("uva11195", "no-reset", "stale-state", "Reset"),
        ("uva11195", "once", "first-case-only", "--boards 1"),
        ("p1562", "exit-3", "exit-code", "code 3"),
        ("p1562", "silent", "no-output", "nothing"),
        ("p1562", "zero", "-", ""),
    ] {
        let report = stress(flags(problem, 1..=9), solution(problem, bug));
        assert!(
            report.cause() == cause && report.explanation().contains(part),
            "{bug}: {}: {}",
            report.cause(),
            report.explanation()
        );
    }
}

#[test]
fn a_slow_program_is_told_how_far_it_is_from_the_limit() {
    let report = stress(flags("p1562", 1..=11), solution("p1562", "slow"));
    assert_eq!(
        (report.verdict(), report.cause(), report.tested().outcome.right_up_to),
        ("TLE", "too-slow", Some(8))
    );
    assert!(report.explanation().contains("size 11 would take it about 55 s"), "{}", report.explanation());
}

#[test]
fn line_ends_are_the_cause_with_crlf_and_a_warning_without() {
    let with = |line_ends| {
        stress(ProblemFlags { line_ends, ..flags("p1562", 4..=5) }, solution("p1562", "keeps-cr"))
    };
    assert_eq!(with(LineEnds::Crlf).cause(), "line-ends");
    let report = with(LineEnds::Lf);
    let warnings: Vec<&str> = report.tested().diagnosis.warnings.iter().map(|warning| warning.key).collect();
    assert_eq!((report.verdict(), &warnings[..]), ("AC", &["line-ends"][..]));
}

#[test]
fn the_report_is_about_the_board_of_the_witness() {
    for (bug, kind) in [
        ("mirror", "missed"),
        ("zero", "missed"),
        ("open", "blocked-square"),
        ("no-rising", "attack"),
        ("twice", "counted-twice"),
    ] {
        let report = stress(flags("p1562", 1..=8), solution("p1562", bug));
        let (witness, run) = (
            report.tested().diagnosis.witness.as_ref().unwrap(),
            report.tested().outcome.failing_run().unwrap(),
        );
        assert_eq!((witness.key(), &run.boards[..]), (kind, std::slice::from_ref(&witness.board)), "{bug}");
    }
}

#[test]
fn a_failure_is_shrunk() {
    let report = stress(flags("counted", 1..=9), solution("counted", "no-reset"));
    assert_eq!(report.tested().outcome.failing_run().unwrap().input, b"2\n1\n*\n1\n*\n");
}

#[test]
fn placements_that_are_numbered_from_0_are_named_and_stray_spaces_get_a_warning() {
    let from_0 = |line: &str| match line.contains(' ') {
        true => Vec::from_iter(line.split(' ').map(|column| (column.parse::<u8>().unwrap() - 1).to_string()))
            .join(" "),
        false => line.to_owned(),
    };
    for (problem, format) in [("p1219", Format::P1219), ("boj30242", Format::Partial)] {
        assert_eq!(stress(flags(problem, 6..=8), lister(format, from_0)).cause(), "off-by-one");
    }
    let report = stress(flags("acwing843", 4..=5), lister(Format::Acwing843, |line| format!("{line} ")));
    assert_eq!((report.verdict(), report.tested().diagnosis.warnings[0].key), ("AC", "spacing"));
}
