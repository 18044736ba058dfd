//! The search for a fix, on a simulated source whose text decides its bugs.

use super::contestants::solution;
use super::simulation::{Console, flags, stress_source};

const SOURCE: &str = "def search(row):\n    if row == n - 1:\n        return 1\n    for c in range(n):\n        if grid[row][c] == '*':\n            pass";

/// The fix for a program that counts a row early until that line is mended, and then has the `other` bug.
fn fix(other: &'static str) -> Option<(usize, String, String)> {
    let behaviour = move |console: &mut Console| {
        solution("p1562", if console.source.contains("row == n:") { other } else { "last-row" })(console)
    };
    let report = stress_source(flags("p1562", 1..=9), Some(SOURCE), behaviour);
    report.tested().fix.as_ref().map(|fix| (fix.edit.line, fix.edit.before.clone(), fix.edit.after.clone()))
}

#[test]
fn a_slip_of_one_token_gets_its_fix() {
    let (line, before, after) = fix("").unwrap();
    assert_eq!((line, SOURCE.lines().nth(1).unwrap().replace(&before, &after).trim()), (2, "if row == n:"));
}

#[test]
fn an_edit_that_mends_only_the_small_inputs_is_no_fix() {
    assert_eq!(fix("byte"), None);
}
