//! How each judge builds and runs a program.

#[derive(Debug)]
pub struct Site {
    pub name: &'static str,
    /// The standards that it offers, each by the last two digits of its year. The default comes first.
    /// Where there are none, we do not know them.
    pub c_standards: &'static [u8],
    pub cpp_standards: &'static [u8],
    /// The language, `C` or `C++`, that it compiles without GNU's extensions.
    pub iso_language: Option<&'static str>,
    pub refuses_optimize: bool,
    pub needs_java_main: bool,
    pub only_rust_edition: Option<&'static str>,
    /// Whether it runs C and C++ under the sanitizers, so that what they find is an RE.
    pub has_sanitizers: bool,
    pub stack_bytes: Option<u64>,
    pub bonuses: &'static [Bonus],
}

/// The higher limits of a language. Each is a factor, and then the seconds or megabytes to add.
#[derive(Debug)]
pub struct Bonus {
    /// The usual extension of its sources.
    pub language: &'static str,
    pub time: (u32, u64),
    pub memory: (u64, u64),
}

/// For a problem of no one judge, and for tests that are the user's own.
pub const NO_SITE: Site = Site {
    name: "",
    c_standards: &[],
    cpp_standards: &[],
    iso_language: None,
    refuses_optimize: false,
    needs_java_main: false,
    only_rust_edition: None,
    has_sanitizers: false,
    stack_bytes: None,
    bonuses: &[],
};

pub(super) const LUOGU: Site = Site {
    name: "Luogu",
    c_standards: &[99],
    cpp_standards: &[14, 11, 17, 20, 23, 98],
    iso_language: Some("C++"),
    refuses_optimize: true,
    needs_java_main: true,
    only_rust_edition: Some("2024"),
    ..NO_SITE
};
pub(super) const UVA: Site =
    Site { name: "UVa", c_standards: &[90], cpp_standards: &[11, 98], iso_language: Some("C"), ..NO_SITE };
pub(super) const CSES: Site = Site { name: "CSES", cpp_standards: &[17, 20, 11], ..NO_SITE };
pub(super) const KATTIS: Site = Site { name: "Kattis", cpp_standards: &[23], ..NO_SITE };
pub(super) const HDU: Site =
    Site { name: "HDU", bonuses: &[Bonus { language: "java", time: (2, 0), memory: (1, 0) }], ..NO_SITE };
pub(super) const BOJ: Site = Site {
    name: "BOJ",
    c_standards: &[99, 11, 90],
    cpp_standards: &[17, 20, 23, 14, 11, 98],
    needs_java_main: true,
    bonuses: &[
        Bonus { language: "java", time: (2, 1), memory: (2, 16) },
        Bonus { language: "py", time: (3, 2), memory: (2, 32) },
        Bonus { language: "js", time: (3, 2), memory: (2, 0) },
    ],
    ..NO_SITE
};
pub(super) const ACWING: Site = Site { name: "AcWing", ..NO_SITE };
pub(super) const AIZU: Site = Site { name: "Aizu", cpp_standards: &[17, 20, 23, 14, 11, 98], ..NO_SITE };
pub(super) const SWEA: Site = Site { name: "SWEA", stack_bytes: Some(1 << 20), ..NO_SITE };
pub(super) const PROGRAMMERS: Site = Site { name: "Programmers", cpp_standards: &[23], ..NO_SITE };
pub(super) const LEETCODE: Site =
    Site { name: "LeetCode", cpp_standards: &[23], has_sanitizers: true, ..NO_SITE };
