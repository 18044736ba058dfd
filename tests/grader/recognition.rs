//! `stress` with no problem named.

use super::contestants::{count, lister, open, read_grid, solution};
use super::simulation::{Behaviour, Console, Stop, flags, stress, stress_source};
use crate::format::Format;

#[track_caller]
fn assert_judged(behaviour: impl Behaviour, problem: &str, verdict: &str) {
    let report = stress(flags("", 8..=8), behaviour);
    assert_eq!((report.problem.name, report.verdict()), (problem, verdict));
}

const OF_COUNTS: [&str; 8] =
    ["p1562", "uva11195", "cses1624", "holeynqueensbatman", "hdu2553", "boj9663", "swea2806", "counted"];

#[test]
fn a_right_program_is_accepted_for_its_own_problem() {
    for problem in OF_COUNTS {
        let flags = crate::problem::ProblemFlags {
            boards: Some(if problem == "hdu2553" { 9 } else { 1 }),
            ..flags("", 8..=8)
        };
        let report = stress(flags, solution(problem, ""));
        assert_eq!((report.problem.name, report.verdict()), (problem, "AC"));
    }
    for format in Format::explicit().filter(|format| format.answers_with_placements()) {
        assert_judged(lister(format, str::to_owned), crate::problem::Problem::of_format(format).name, "AC");
    }
    assert_judged(lister(Format::Csplib, str::to_owned), "csplib", "AC");
}

#[test]
fn a_wrong_program_is_recognised_too() {
    for problem in OF_COUNTS {
        assert_judged(solution(problem, "twice"), problem, "WA");
        assert_judged(solution(problem, "exit-3"), problem, "RE");
    }
    for (problem, bug) in [
        ("hdu2553", "no-reset"),
        ("uva11195", "once"),
        ("uva11195", "answers-0"),
        ("uva11195", "open"),
        ("cses1624", "swapped"),
        ("p1562", "swapped"),
        ("p1562", "prompt"),
        ("boj9663", "zero"),
        ("holeynqueensbatman", "open"),
    ] {
        assert_judged(solution(problem, bug), problem, "WA");
    }
    assert_judged(solution("boj9663", "prompt"), "textbook", "AC");
    assert_judged(lister(Format::P1219, |line| line.replace('8', "7")), "p1219", "WA");
    assert_judged(lister(Format::Acwing843, |line| line.replace(".Q", "..")), "acwing843", "WA");
    assert_judged(lister(Format::Partial, |line| line.replace('1', "0")), "boj30242", "WA");
}

#[test]
fn what_fits_nothing_is_judged_as_p1562() {
    assert_judged(solution("p1562", "zero"), "p1562", "WA");
    assert_judged(solution("p1562", "silent"), "p1562", "WA");
    assert_judged(|_: &mut Console| Err(Stop::WaitsForInput), "p1562", "TLE");
}

/// It prints the count of the open board, after it has `read` what follows the size.
fn counting_open(read: fn(&mut Console, usize) -> Result<(), Stop>) -> impl Behaviour {
    move |console: &mut Console| {
        let size = console.number()?.unwrap_or(0);
        read(console, size)?;
        console.print(count(open(size), ""));
        Ok(())
    }
}

#[test]
fn a_program_that_reads_a_grid_and_ignores_it_solves_no_other_problem() {
    type ReadGrid = fn(&mut Console, usize) -> Result<(), Stop>;
    let readers: [ReadGrid; 3] = [
        |console, size| read_grid(console, size, b'*', "").map(drop),
        |console, size| (0..size * size).try_for_each(|_| console.number().map(drop)),
        |console, _| console.all().map(drop),
    ];
    for read in readers {
        let report = stress(flags("", 4..=8), counting_open(read));
        assert_eq!((report.problem.name, report.verdict(), report.cause()), ("p1562", "WA", "ignores-grid"));
    }
}

#[test]
fn waiting_for_a_key_or_for_another_size_is_not_reading_a_grid() {
    assert_judged(counting_open(|console, _| console.word(false).map(drop)), "boj9663", "AC");
    assert_judged(solution("hdu2553", "answers-0"), "boj9663", "AC");
}

#[test]
fn of_a_program_that_reads_its_whole_input_the_source_tells_what_it_uses() {
    for (source, problem) in [
        ("n = int(sys.stdin.read().split()[0])", "boj9663"),
        ("data = sys.stdin.readlines()\nn = int(data[0])", "boj9663"),
        ("n = parseInt(fs.readFileSync(0))", "boj9663"),
        ("const [n] = fs.readFileSync(0).split()", "boj9663"),
        ("createInterface().on(line => rows.push(line)).on(() => solve(rows[0]))", "boj9663"),
        ("data = sys.stdin.read().split()\nn = int(data[0])\ngrid = data[1:]", "p1562"),
        ("n, *grid = sys.stdin.read().splitlines()", "p1562"),
        ("n = int(input())\ngrid = sys.stdin.read().split()", "p1562"),
        ("n = int(input())\ngrid = sys.stdin.read()", "p1562"),
        ("createInterface().on(line => rows.push(line)).on(() => solve(rows[0], rows[i]))", "p1562"),
        ("for row in sys.stdin: pass", "p1562"),
    ] {
        let report = stress_source(
            flags("", 4..=5),
            Some(source),
            counting_open(|console, _| console.all().map(drop)),
        );
        assert_eq!(report.problem.name, problem, "{source}");
    }
}

#[test]
fn a_right_solution_of_another_problem_than_the_named_one_is_told_its_name() {
    for (named, own) in [
        ("p1562", "boj9663"),
        ("uva11195", "p1562"),
        ("p1562", "hdu2553"),
        ("counted", "swea2806"),
        ("hdu2553", "boj9663"),
    ] {
        let report = stress(flags(named, 4..=8), solution(own, ""));
        assert!(
            report.explanation().ends_with(&format!("`--problem {own}`")),
            "{named}: {}",
            report.explanation()
        );
    }
    assert_eq!(stress(flags("sizes", 6..=8), lister(Format::P1219, str::to_owned)).cause(), "other-format");
}
