//! The experiment for a compiler's warning that bears on the result.
//!
//! Right programs draw these warnings too. So one is the cause only if an edit that removes it changes what the program
//! does: it must make the program right, or, where the code was undefined, change its output.

use anyhow::Result;

use super::edits::{Edit, Slip};
use super::lab::Lab;
use super::place::{lines_named, place};
use super::{Occasion, edits};
use crate::board::Board;
use crate::execute::Syntax;
use crate::support::text::{Text, text};
use crate::support::words;
use crate::verdict::{Run, Verdict};

/// Each takes a compilation.
const MAX_EDITS_TRIED: usize = 3;

/// The end of the warning's flag in gcc or clang, and what the warning is about.
const WARNINGS: [(&str, Slip); 7] = [
    ("uninitialized]", Slip::UnsetVariable),
    ("[-Wreturn-type]", Slip::MissingReturn),
    ("[-Wparentheses]", Slip::Precedence),
    ("[-Wshift-op-parentheses]", Slip::Precedence),
    ("[-Wparentheses]", Slip::AssignmentAsTest),
    ("[-Wempty-body]", Slip::StraySemicolon),
    ("[-Wmisleading-indentation]", Slip::StraySemicolon),
];

pub(super) fn warning(lab: &mut Lab, failure: &Run) -> Result<Option<Text>> {
    let submission = &lab.program.submission;
    let is_only_slow = failure.verdict == Verdict::TimeLimit && lab.occasion == Occasion::Class;
    if is_only_slow || !submission.language.is_some_and(|language| language.has_sanitizers) {
        return Ok(None);
    }
    let source = std::fs::read(&submission.path)?;
    let mut edits = edits::of(&source, Syntax::C, &[]);
    edits.retain(|edit| edit.slip.is_some());
    if edits.is_empty() {
        return Ok(None);
    }
    let name = submission.name();
    let messages = lab.program.compiler_warnings(lab.tester.host)?;
    let mut suspects: Vec<(usize, &Edit)> = Vec::new();
    for (flag, slip) in WARNINGS {
        for message in messages.lines().filter(|message| message.ends_with(flag)) {
            let Some(line) = lines_named(message, &name).next() else { continue };
            let is_meant = |edit: &&Edit| match slip {
                Slip::UnsetVariable => {
                    edit.line <= line && message.split(['\'', '‘', '’', '[']).any(|word| word == edit.subject)
                }
                _ => edit.line == line,
            };
            let of_slip = edits.iter().filter(|edit| edit.slip == Some(slip));
            suspects.extend(of_slip.filter(is_meant).map(|edit| (line, edit)));
        }
    }
    for (line, edit) in suspects.into_iter().take(MAX_EDITS_TRIED) {
        if bears_on_result(lab, failure, &source, edit)? {
            let fault = describe(edit, line);
            let place =
                place(submission, if edit.slip == Some(Slip::UnsetVariable) { edit.line } else { line });
            return Ok(Some(
                text!([place, fault] "the compiler warns {place}: {fault}", "编译器{place}给出了警告：{fault}"),
            ));
        }
    }
    Ok(None)
}

fn bears_on_result(lab: &mut Lab, failure: &Run, source: &[u8], edit: &Edit) -> Result<bool> {
    let Some(edited) = lab.program.edited(&edit.applied_to(source), lab.tester.host)? else {
        return Ok(false);
    };
    let limit = lab.limit_like(failure);
    let run = lab.tester.test_input(&edited, lab.problem, &failure.boards, failure.input.clone(), limit)?;
    let Some(run) = run else { return Ok(false) };
    if matches!(edit.slip, Some(Slip::UnsetVariable | Slip::MissingReturn)) {
        return Ok(run.ended_well() && (!failure.ended_well() || run.stdout.start != failure.stdout.start));
    }
    let probes: Vec<Vec<Board>> = lab.probes().into_iter().map(|probe| vec![probe]).collect();
    Ok(run.passed() && lab.tester.passes(&edited, lab.problem, &probes, limit)?)
}

/// What is wrong, for a warning on this `line`.
fn describe(edit: &Edit, line: usize) -> Text {
    let [subject, before, after] = [&edit.subject, &edit.before, &edit.after].map(words::one_line);
    match edit.slip {
        Some(Slip::UnsetVariable) => text!(
            "`{subject}` is used on line {line} before it has a value. Give it one where it is declared",
            "`{subject}` 还没有赋值，就在第 {line} 行被使用了。请在定义它时赋初值"
        ),
        Some(Slip::MissingReturn) => text!(
            "the function `{subject}` can end without returning a value. Add a `return`, or make it `void`",
            "函数 `{subject}` 可能没有返回值就结束了。请加上 `return`，或者把它改成 `void`"
        ),
        Some(Slip::AssignmentAsTest) => {
            text!(
                "`=` assigns, and does not compare. Write `{after}`",
                "`=` 是赋值，不是比较。请写成 `{after}`"
            )
        }
        Some(Slip::StraySemicolon) => {
            text!(
                "the `;` after the `)` ends that statement. Remove it",
                "`)` 后面的 `;` 让这条语句提前结束了。请删掉它"
            )
        }
        Some(Slip::Precedence) | None => text!(
            "the operators of `{before}` do not bind as you mean them to. Write `{after}`",
            "`{before}` 的运算优先级和你想的不一样。请写成 `{after}`"
        ),
    }
}
