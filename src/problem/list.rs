//! One entry for each problem.

use std::ops::RangeInclusive;

use super::Preset;
use super::site::{ACWING, AIZU, BOJ, CSES, HDU, KATTIS, LEETCODE, LUOGU, SWEA, Site, UVA};
use crate::board::Board;
use crate::format::Format;

/// Where the judge states no time limit. It is generous, so that a right program does not get a false TLE.
const UNSTATED_SECONDS: f64 = 10.0;

pub static ALL: [Preset; 14] = [
    Preset { megabytes: Some(125), ..preset("p1562", &LUOGU, "P1562", Format::Luogu, 1..=14) },
    Preset { megabytes: Some(125), ..preset("p1219", &LUOGU, "P1219", Format::P1219, 6..=13) },
    // The judge accepts programs that would be too slow on a nearly open board of 15.
    Preset {
        boards: 10,
        seconds: 5.0,
        largest_slow: 14,
        ..preset("uva11195", &UVA, "11195", Format::Uva, 3..=15)
    },
    Preset { boards: 10, seconds: 3.0, ..preset("uva750", &UVA, "750", Format::Uva750, 8..=8) },
    Preset { megabytes: Some(512), ..preset("cses1624", &CSES, "1624", Format::Cses, 8..=8) },
    Preset {
        boards: 1000,
        seconds: 9.0,
        megabytes: Some(1024),
        ..preset("holeynqueensbatman", &KATTIS, "Holey N-Queens", Format::Holes, 3..=12)
    },
    // The length of the real file is not known. At this one, a plain search needs a table of its counts, as there.
    Preset {
        boards: 10_000,
        megabytes: Some(32),
        closing_zero: Some(true),
        ..preset("hdu2553", &HDU, "2553", Format::Sizes, 1..=10)
    },
    Preset {
        seconds: 10.0,
        megabytes: Some(128),
        closing_zero: Some(false),
        ..preset("boj9663", &BOJ, "9663", Format::Sizes, 1..=14)
    },
    Preset {
        seconds: 0.5,
        megabytes: Some(512),
        has_full_boards: false,
        ..preset("boj30242", &BOJ, "30242", Format::Partial, 1..=20)
    },
    Preset { megabytes: Some(64), ..preset("acwing843", &ACWING, "843", Format::Acwing843, 1..=9) },
    Preset { megabytes: Some(128), ..preset("alds1_13_a", &AIZU, "ALDS1_13_A", Format::Aizu, 8..=8) },
    Preset {
        boards: 10,
        seconds: UNSTATED_SECONDS,
        ..preset("swea2806", &SWEA, "2806", Format::Swea2806, 1..=10)
    },
    leetcode("leetcode51", "51", Format::Acwing843, "solveNQueens"),
    leetcode("leetcode52", "52", Format::Sizes, "totalNQueens"),
];

/// With one board in a file, and one second.
const fn preset(
    name: &'static str,
    site: &'static Site,
    title: &'static str,
    format: Format,
    sizes: RangeInclusive<usize>,
) -> Preset {
    Preset {
        name,
        title,
        site,
        format,
        sizes,
        boards: 1,
        seconds: 1.0,
        megabytes: None,
        closing_zero: None,
        largest_slow: Board::MAX_SIZE,
        has_full_boards: true,
        method: None,
    }
}

/// LeetCode runs all its nine tests in one process, so they are the boards of one file.
const fn leetcode(name: &'static str, title: &'static str, format: Format, method: &'static str) -> Preset {
    Preset {
        boards: 9,
        seconds: UNSTATED_SECONDS,
        method: Some(method),
        ..preset(name, &LEETCODE, title, format, 1..=9)
    }
}
