//! The search for a fix, on a simulated source whose text decides its bugs.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use super::contestants::solution;
use super::simulation::{Console, flags, host, stress_on, stress_source};
use crate::execute::process::{Allowance, Execution, Termination, without_suspension};
use crate::support::host::{Budget, Host, Interrupted};

const SOURCE: &str = "def search(row):\n    if row == n - 1:\n        return 1\n    for c in range(n):\n        if grid[row][c] == '*':\n            pass";

/// The fix for a program that counts a row early until that line is mended, and then has the `other` bug.
fn fix(other: &'static str) -> Option<(usize, String, String)> {
    let behaviour = move |console: &mut Console| {
        solution("p1562", if console.source.contains("row == n:") { other } else { "last-row" })(console)
    };
    let report = stress_source(flags("p1562", 1..=9), Some(SOURCE), behaviour);
    report
        .tested()
        .fix
        .found
        .as_ref()
        .map(|fix| (fix.edit.line, fix.edit.before.clone(), fix.edit.after.clone()))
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

/// Once its line is mended, it takes this many `seconds` wherever it prints more than `enough` digits.
fn slow_when_mended(enough: usize, seconds: f64) -> impl super::simulation::Behaviour {
    move |console: &mut Console| {
        let is_mended = console.source.contains("row == n:");
        solution("boj9663", if is_mended { "" } else { "twice" })(console)?;
        if is_mended && console.output.trim().len() > enough {
            console.seconds = seconds;
        }
        Ok(())
    }
}

#[test]
fn a_fix_gets_the_inputs_and_the_limit_of_stress() {
    let retest = |seconds| {
        let report = stress_source(flags("boj9663", 1..=11), Some(SOURCE), slow_when_mended(3, seconds));
        report.tested().fix.found.as_ref().map(|fix| (fix.retest.passed, fix.retest.is_too_slow))
    };
    // Python has 32 s there.
    let right = stress_source(flags("boj9663", 1..=11), Some(SOURCE), solution("boj9663", ""));
    assert_eq!(retest(31.0), Some((right.tested().outcome.passed, false)));
    assert!(retest(33.0).unwrap().1);
}

#[test]
fn a_search_that_runs_out_of_time_says_so() {
    let taking = |seconds: f64| {
        let behaviour = move |console: &mut Console| {
            console.seconds = seconds;
            solution("p1562", "no-rising")(console)
        };
        let report = stress_source(flags("p1562", 1..=8), Some(&[SOURCE; 4].join("\n")), behaviour);
        (report.cause(), report.tested().diagnosis.is_cut_short, report.tested().fix.is_cut_short)
    };
    assert_eq!(taking(0.001), ("missing-diagonal", false, false));
    assert_eq!(taking(0.9), ("-", true, true));
}

#[test]
fn a_spent_budget_lets_a_process_finish_and_starts_no_other() {
    let budget = Budget::new(Duration::from_secs(1));
    let host = Host { budget: Some(&budget), ..host() };
    let compile = || {
        // As a process on another core does when it ends.
        budget.charge(Duration::from_secs(2));
        host.tick()?;
        Ok(Execution {
            ending: Termination::Code(0),
            time: Default::default(),
            memory_bytes: (0, 0),
            stdout: Default::default(),
            stderr_tail: Vec::new(),
            allowance: Allowance::of_time(Duration::from_secs(9)),
        })
    };
    assert!(without_suspension(host, compile).unwrap().ended_well());
    assert!(without_suspension(host, compile).unwrap_err().is::<Interrupted>());
    assert_eq!(budget.share_spent(), 2.0);
}

#[test]
fn a_busy_machine_changes_neither_the_cause_nor_the_fix() {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    static MINUTES: AtomicU64 = AtomicU64::new(0);
    let busy =
        Host { now: || *START + Duration::from_secs(60 * MINUTES.fetch_add(1, Ordering::Relaxed)), ..host() };
    let behaviour = |console: &mut Console| {
        solution("p1562", if console.source.contains("row == n:") { "" } else { "last-row" })(console)
    };
    let report = stress_on(busy, flags("p1562", 1..=7), Some(SOURCE), behaviour);
    assert_eq!(
        (report.cause(), report.tested().fix.found.as_ref().map(|fix| fix.edit.line)),
        ("last-row", Some(2))
    );
}
