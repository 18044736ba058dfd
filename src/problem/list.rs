//! One entry for each problem. `docs/problems.md` says how sure the facts are.

use std::ops::RangeInclusive;
use std::sync::LazyLock;
use std::time::Duration;

use super::limits::Limits;
use super::site::{
    ACWING, AIZU, BOJ, CSES, HDU, KATTIS, LEETCODE, LUOGU, NO_SITE, PROGRAMMERS, SWEA, Site, UVA,
};
use super::{Expect, Problem};
use crate::board::Board;
use crate::format::{Format, Writer};

/// Where the judge states no time limit. It is generous, so that a right program does not get a false TLE.
const UNSTATED: f64 = 10.0;

/// A format stands for the entry of its own name, or else for its first entry.
pub static PROBLEMS: LazyLock<Vec<Problem>> = LazyLock::new(|| {
    let sizes = Writer::new(Format::Sizes);
    vec![
        problem("p1562", &LUOGU, "P1562", Format::Luogu, (1..=14, 1), (1.0, Some(125))),
        problem("p1219", &LUOGU, "P1219", Format::P1219, (6..=13, 1), (1.0, Some(125))),
        // The judge accepts programs that would be too slow on a nearly open board of 15.
        Problem {
            largest_slow: 14,
            ..problem("uva11195", &UVA, "11195", Format::Uva, (3..=15, 10), (5.0, None))
        },
        Problem {
            valid_boards: None,
            ..problem("uva750", &UVA, "750", Format::Uva750, (8..=8, 10), (3.0, None))
        },
        problem("cses1624", &CSES, "1624", Format::Cses, (8..=8, 1), (1.0, Some(512))),
        problem(
            "holeynqueensbatman",
            &KATTIS,
            "Holey N-Queens",
            Format::Holes,
            (3..=12, 1000),
            (9.0, Some(1024)),
        ),
        // The length of the real file is not known. At this one, a plain search needs a table of its counts, as there.
        Problem {
            closing_zero: Some(true),
            ..problem("hdu2553", &HDU, "2553", Format::Sizes, (1..=10, 10_000), (1.0, Some(32)))
        },
        Problem {
            closing_zero: Some(false),
            writer: sizes.with_closing_zero(false),
            ..problem("boj9663", &BOJ, "9663", Format::Sizes, (1..=14, 1), (10.0, Some(128)))
        },
        Problem {
            writer: Writer::new(Format::Partial).without_full_boards(),
            ..problem("boj30242", &BOJ, "30242", Format::Partial, (1..=20, 1), (0.5, Some(512)))
        },
        problem("acwing843", &ACWING, "843", Format::Acwing843, (1..=9, 1), (1.0, Some(64))),
        problem("alds1_13_a", &AIZU, "ALDS1_13_A", Format::Aizu, (8..=8, 1), (1.0, Some(128))),
        problem("swea2806", &SWEA, "2806", Format::Swea2806, (1..=10, 10), (UNSTATED, Some(256))),
        leetcode("leetcode51", "51", Format::Acwing843, "solveNQueens"),
        leetcode("leetcode52", "52", Format::Sizes, "totalNQueens"),
        Problem {
            method: Some("solution"),
            // Its limit is not known either, and plain backtracking in Python takes over 10 s for size 12.
            ..problem("programmers12952", &PROGRAMMERS, "12952", Format::Sizes, (1..=12, 1), (30.0, None))
        },
        Problem {
            textbook: Some(Expect::Anything),
            ..problem(
                "textbook",
                &NO_SITE,
                "A textbook program",
                Format::Sizes,
                (1..=10, 1),
                (UNSTATED, None),
            )
        },
        Problem { valid_boards: None, ..of_no_judge(Format::Sizes, "A list of sizes", (1..=10, 10)) },
        Problem { valid_boards: None, ..of_no_judge(Format::Counted, "T, then T boards", (1..=14, 10)) },
        Problem {
            largest_valid: Board::MAX_SIZE,
            ..of_no_judge(Format::Csplib, "CSPLib 079, 080", (1..=14, 1))
        },
    ]
});

fn problem(
    name: &'static str,
    site: &'static Site,
    title: &'static str,
    format: Format,
    (sizes, boards): (RangeInclusive<usize>, usize),
    (seconds, megabytes): (f64, Option<u64>),
) -> Problem {
    let (smallest, largest) = sizes.into_inner();
    let time = Some(Duration::from_secs_f64(seconds));
    Problem {
        name,
        title,
        site,
        format,
        writer: Writer::new(format),
        strict: false,
        smallest,
        largest,
        boards,
        sizes_are_named: false,
        largest_valid: largest,
        valid_boards: Some(boards),
        closing_zero: None,
        largest_slow: Board::MAX_SIZE,
        limits: Limits { time, memory_bytes: megabytes.map(|megabytes| megabytes << 20) },
        fixed_limits: Limits::default(),
        method: None,
        textbook: None,
    }
}

/// LeetCode runs all its nine tests in one process, so they are the boards of one file.
fn leetcode(name: &'static str, title: &'static str, format: Format, method: &'static str) -> Problem {
    Problem { method: Some(method), ..problem(name, &LEETCODE, title, format, (1..=9, 9), (UNSTATED, None)) }
}

fn of_no_judge(format: Format, title: &'static str, boards: (RangeInclusive<usize>, usize)) -> Problem {
    problem(format.name(), &NO_SITE, title, format, boards, (2.0, Some(256)))
}
