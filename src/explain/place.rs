//! Points at a line of the user's source.

use crate::execute::Submission;
use crate::support::text::{Text, text};
use crate::support::words;

const LONGEST_CODE: usize = 80;

/// "at a.cpp:7, in `the code`".
pub(super) fn place(submission: &Submission, line: usize) -> Text {
    let name = words::printable(&submission.name());
    let source = std::fs::read(&submission.path).unwrap_or_default();
    let source = words::decoded(&source);
    let code = source.lines().nth(line - 1).map(|code| code.trim().replace('\t', " "));
    match code.map(|code| words::printable(&code.chars().take(LONGEST_CODE).collect::<String>())) {
        Some(code) => text!("at {name}:{line}, in `{code}`", "在 {name}:{line}（`{code}`）"),
        None => text!("at {name}:{line}", "在 {name}:{line}"),
    }
}

/// The lines of the `source` that a tool's `report` names, as `a.cpp:7` or as Python's `"a.py", line 7`.
pub(super) fn lines_named<'a>(report: &'a str, source: &'a str) -> impl Iterator<Item = usize> {
    report.split(source).skip(1).filter_map(|rest| {
        let number = rest.strip_prefix(':').or(rest.strip_prefix("\", line "))?;
        number.split(|next: char| !next.is_ascii_digit()).next()?.parse().ok().filter(|&line| line > 0)
    })
}

pub(super) fn negative_index_advice() -> Text {
    text!(
        "Correct the index: a difference such as `row - column` needs `+ n`",
        "请改正下标：像 `行 - 列` 这样的差需要再 `+ n`"
    )
}
