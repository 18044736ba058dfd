//! How each judge builds and times a program.

use std::time::Duration;

#[derive(Debug)]
pub struct Site {
    pub name: &'static str,
    /// The standards that it offers, each by the last two digits of its year. The default comes first.
    /// Where there are none, we do not know them.
    pub c_standards: &'static [u8],
    pub cpp_standards: &'static [u8],
    pub refuses_optimize_pragma: bool,
    pub extra_time: &'static [ExtraTime],
}

/// The longer time limit of a slow language.
#[derive(Debug)]
pub struct ExtraTime {
    /// The usual extension of its sources.
    pub extension: &'static str,
    pub factor: u32,
    pub plus: Duration,
}

const fn extra(extension: &'static str, factor: u32, seconds: u64) -> ExtraTime {
    ExtraTime { extension, factor, plus: Duration::from_secs(seconds) }
}

const fn site(name: &'static str, c_standards: &'static [u8], cpp_standards: &'static [u8]) -> Site {
    Site { name, c_standards, cpp_standards, refuses_optimize_pragma: false, extra_time: &[] }
}

pub(super) const LUOGU: Site =
    Site { refuses_optimize_pragma: true, ..site("Luogu", &[99], &[14, 11, 17, 20, 23, 98]) };
pub(super) const UVA: Site = site("UVa", &[], &[11, 98]);
pub(super) const CSES: Site = site("CSES", &[], &[17, 20, 11]);
pub(super) const KATTIS: Site = site("Kattis", &[], &[23]);
pub(super) const HDU: Site = Site { extra_time: &[extra("java", 2, 0)], ..site("HDU", &[], &[]) };
pub(super) const BOJ: Site = Site {
    extra_time: &[extra("java", 2, 1), extra("py", 3, 2), extra("js", 3, 2)],
    ..site("BOJ", &[99, 11, 90], &[17, 20, 23, 14, 11, 98])
};
pub(super) const ACWING: Site = site("AcWing", &[], &[]);
pub(super) const AIZU: Site = site("Aizu", &[], &[17, 20, 23, 14, 11, 98]);
pub(super) const SWEA: Site = site("SWEA", &[], &[]);
pub(super) const LEETCODE: Site = site("LeetCode", &[], &[20]);
