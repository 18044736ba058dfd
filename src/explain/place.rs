//! Points at a line of the user's source.

use regex_lite::Regex;

use crate::execute::Submission;
use crate::support::text::{Text, text};
use crate::support::words;

/// "at a.cpp:7, in `the code`".
pub(super) fn place(submission: &Submission, line: usize) -> Text {
    let name = words::printable(&submission.name());
    match code(submission, line).map(words::one_line) {
        Some(code) => text!("at {name}:{line}, in `{code}`", "在 {name}:{line}（`{code}`）"),
        None => text!("at {name}:{line}", "在 {name}:{line}"),
    }
}

fn code(submission: &Submission, line: usize) -> Option<String> {
    let source = std::fs::read(&submission.path).ok()?;
    words::decoded(&source).lines().nth(line - 1).map(|code| code.trim().to_owned())
}

/// The lines of the `source` that a tool's `report` names, as `a.cpp:7` or as Python's `"a.py", line 7`.
pub(super) fn lines_named<'a>(report: &'a str, source: &'a str) -> impl Iterator<Item = usize> {
    report.split(source).skip(1).filter_map(|rest| {
        let number = rest.strip_prefix(':').or(rest.strip_prefix("\", line "))?;
        number.split(|next: char| !next.is_ascii_digit()).next()?.parse().ok().filter(|&line| line > 0)
    })
}

pub(super) fn negative_index_advice(submission: &Submission, line: usize) -> Text {
    let difference = Regex::new(r"\[[^\[\]]*\w\s*-\s*[A-Za-z_]").expect("it is valid");
    match code(submission, line).is_some_and(|code| difference.is_match(&code)) {
        true => text!(
            "Correct the index: a difference such as `row - column` needs `+ n`",
            "请改正下标：像 `行 - 列` 这样的差需要再 `+ n`"
        ),
        false => text!("Check what keeps that index from going below 0", "请检查是什么保证这个下标不小于 0"),
    }
}
