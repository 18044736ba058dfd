//! Experiments for how a program ends: with a refusal, with an exception, with an exit code, or with nothing printed.

use std::path::Path;

use anyhow::Result;

use super::lab::{Lab, all};
use super::place::{lines_named, negative_index_advice, place};
use crate::execute::{Program, Sandbox, Submission, Termination};
use crate::support::text::{Text, text};
use crate::support::words;
use crate::verdict::{Checker, Run, Verdict};

pub(super) fn refusal(lab: &mut Lab, failure: &Run) -> Result<Option<Text>> {
    let stderr = failure.long_stderr();
    Ok(lab.program.sandbox.as_ref().and(Sandbox::refusal_in(&stderr)).map(|line| {
        let line = words::one_line(line.trim());
        text!(
            "the sandbox has refused it something: `{line}`. A program may use only its input, its output and its current folder",
            "沙箱拒绝了它的一个操作：`{line}`。程序只能使用自己的输入、输出和当前文件夹"
        )
    }))
}

/// In C a refusal leaves no message, so this names a path in the source that the sandbox keeps it from.
pub(super) fn refused_path(program: &Program) -> Option<Text> {
    let (sandbox, tokens) = (program.sandbox.as_ref()?, program.submission.tokens()?);
    let strings =
        (0..tokens.len()).map(|index| tokens.at(index)).filter(|token| token.starts_with(['"', '\'']));
    let paths = strings.flat_map(|string| string.split(['"', '\'', ' '])).map(Path::new);
    let mut paths = paths.filter(|path| path.is_absolute() && !path.starts_with("/dev"));
    let is_refused =
        |path: &&Path| path.is_file() && path.canonicalize().is_ok_and(|real| !sandbox.allows(&real));
    let path = words::path(paths.find(is_refused)?);
    Some(text!(
        "its code names `{path}`, which the sandbox does not let it open",
        "它的代码里提到了 `{path}`，而沙箱不允许它打开这个文件"
    ))
}

pub(super) fn exception(lab: &mut Lab, failure: &Run) -> Result<Option<Text>> {
    let submission = &lab.program.submission;
    let (Some(trace), Verdict::RuntimeError(_)) =
        (submission.language.and_then(|language| language.trace), &failure.verdict)
    else {
        return Ok(None);
    };
    let stderr = failure.long_stderr();
    let Some((heading, frames)) = trace(&stderr) else { return Ok(None) };
    let name = submission.name();
    let Some(line) = frames.into_iter().find_map(|frame| lines_named(frame, &name).next()) else {
        return Ok(None);
    };
    let place = place(submission, line);
    let error = words::one_line(heading);
    let advice = advice(heading, submission, line);
    Ok(Some(text!([place] "{place}, it ends with {error}", "{place}，它抛出了异常 {error}").then(advice)))
}

/// What usually mends the exception with this `heading`, if anything does.
fn advice(heading: &str, submission: &Submission, line: usize) -> Text {
    let has = |words: &[&str]| words.iter().any(|word| heading.contains(word));
    if has(&["Index -", "index out of range [-", "index out of range: -"]) {
        negative_index_advice(submission, line)
    } else if has(&["IndexError", "IndexOutOfBounds", "index out of range"]) {
        text!(
            "Check the index, and the length of what it is used on",
            "请检查下标，以及被访问的数组或字符串的长度"
        )
    } else if has(&["RecursionError", "StackOverflowError", "call stack size", "stack overflow"]) {
        text!("Check that the recursion ends", "请检查递归能否结束")
    } else if has(&["EOFError", "NoSuchElement", "InputMismatch", "NumberFormat", "invalid literal"]) {
        text!(
            "Check that you read the input in the order and form that it has",
            "请检查读入的顺序和格式是否与输入一致"
        )
    } else {
        Text::default()
    }
}

pub(super) fn exit_code(lab: &mut Lab, failure: &Run) -> Result<Option<Text>> {
    let Verdict::RuntimeError(Termination::Code(code)) = failure.verdict else { return Ok(None) };
    let baseline = lab.baseline()?;
    let is_right = all(baseline.iter().chain([failure]), |run| {
        let expected = lab.tester.expected(lab.problem, &run.boards)?;
        Ok(expected
            .zip(run.stdout.whole())
            .is_some_and(|(expected, got)| Checker::of(lab.problem).agree(&run.boards, &expected, got)))
    })?;
    Ok(is_right.then(|| {
        text!(
            "its output is right, but it exits with the code {code}, which judges take for an error. Let it end with 0: \
             in C and C++, write `int main` and `return 0;`",
            "它的输出是对的，但返回值是 {code}，评测机会判为运行时错误。请让程序返回 0：C 和 C++ 要写 `int main` 和 `return 0;`"
        )
    }))
}

pub(super) fn no_output(lab: &mut Lab, failure: &Run) -> Result<Option<Text>> {
    let is_silent = |run: &Run| run.ended_well() && run.stdout.start.trim_ascii().is_empty();
    let shown = is_silent(failure) && lab.baseline()?.iter().all(is_silent);
    Ok(shown.then(|| {
        text!(
            "it prints nothing on any board. Check that the line that prints is reached, and that a buffered writer is flushed",
            "它对任何棋盘都没有输出。请检查输出语句是否会被执行，带缓冲的输出是否做了 flush"
        )
    }))
}
