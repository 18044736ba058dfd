//! A verdict and its details, for people and as JSON. `check` and `stress` share it.

use std::fmt::Display;
use std::path::Path;
use std::time::Duration;

use clap::builder::styling::AnsiColor;
use serde_json::{Value, json};

use super::{diagnosis, out, termination};
use crate::cli::exit::Exit;
use crate::execute::{Execution, Times};
use crate::format::Given;
use crate::grade::{Culprit, TestOutcome, TestReport};
use crate::support::text::{Text, text};
use crate::support::words::{self, excerpt, one_line};
use crate::verdict::{Mismatch, Verdict};

const STDERR_LINES_SHOWN: usize = 10;
const OUTPUT_LINES_SHOWN: usize = 5;

pub fn exit(report: &TestReport) -> Exit {
    match report.outcome {
        TestOutcome::Graded(Verdict::Accepted) | TestOutcome::Written(_) => Exit::Success,
        TestOutcome::Graded(Verdict::Unreadable(_)) | TestOutcome::Trouble(_) => Exit::Trouble,
        TestOutcome::Graded(_) | TestOutcome::Missing => Exit::Failure,
        TestOutcome::GaveUp => Exit::GaveUp,
    }
}

/// The verdict and all its details.
pub fn whole(report: &TestReport) -> String {
    // That of a program comes with its diagnosis.
    let witness =
        report.verdict().and_then(Verdict::witness).filter(|_| report.size.is_some() && report.run.is_none());
    heading(&report.name, report) + &indented(&details(report, true)) + &diagnosis::witness(witness)
}

pub fn indented(lines: &[Text]) -> String {
    lines.iter().map(|line| format!("    {}\n", line.local())).collect()
}

/// The line with the verdict.
pub fn heading(name: &str, report: &TestReport) -> String {
    let name = words::printable(name);
    let seconds = report.seconds.map(|seconds| format!("  {seconds:.3} s"));
    let memory = report.run.as_ref().map(|&Execution { memory_bytes: (least, most), .. }| {
        format!("  {}{:.1} MB", if least < most { "<=" } else { "" }, most as f64 / f64::from(1 << 20))
    });
    let verdict = painted(&format!("{:3}", report.label()), exit(report));
    format!("{verdict} {name}{}{}\n", seconds.unwrap_or_default(), memory.unwrap_or_default())
}

/// Where it decided the verdict, or differs clearly from the real time.
fn cpu_time(report: &TestReport) -> Option<Text> {
    let Times { real, cpu, .. } = report.run.as_ref()?.time;
    let differs = real.abs_diff(cpu) > (real / 2).max(Duration::from_millis(500));
    let cpu = cpu.as_secs_f64();
    (differs || report.verdict() == Some(&Verdict::TimeLimit))
        .then(|| text!("CPU time: {cpu:.3} s", "CPU 时间：{cpu:.3} s"))
}

/// The lines under the verdict. Where the input is shown elsewhere, a wrong answer comes without its board.
pub fn details(report: &TestReport, with_board: bool) -> Vec<Text> {
    let mut lines = match &report.outcome {
        TestOutcome::Graded(Verdict::Accepted) => Vec::from_iter(report.understood.as_ref().map(understood)),
        TestOutcome::Graded(Verdict::WrongAnswer(mismatch)) if report.size.is_some() => {
            difference(report, mismatch)
        }
        TestOutcome::Graded(Verdict::WrongAnswer(mismatch)) => {
            let mut lines =
                if with_board || report.boards > 1 { vec![totals(report, mismatch)] } else { Vec::new() };
            lines.extend(whereabouts(report, mismatch, with_board));
            lines.extend(difference(report, mismatch));
            lines
        }
        TestOutcome::Graded(Verdict::RuntimeError(ending)) => {
            let stderr = report.run.as_ref().map_or_else(String::new, Execution::long_stderr);
            let shown = |line| Text::verbatim(format!("stderr: {}", one_line(line)));
            [termination::describe(*ending)]
                .into_iter()
                .chain(error_lines(&stderr).into_iter().map(shown))
                .collect()
        }
        TestOutcome::Graded(Verdict::CompileError(messages)) => {
            messages.local().lines().map(|line| Text::verbatim(one_line(line))).collect()
        }
        TestOutcome::Graded(Verdict::Unreadable(why)) => why.local().lines().map(Text::verbatim).collect(),
        TestOutcome::Missing => vec![text!(
            "no answer file; `--write-missing` writes it",
            "没有答案文件；`--write-missing` 可以生成它"
        )],
        TestOutcome::Written(path) => vec![saved_as(path)],
        TestOutcome::GaveUp => vec![text!(
            "our own count gave up, so there is no verdict",
            "我们没能按时算出标准答案，所以无法评测"
        )],
        _ => Vec::new(),
    };
    lines.extend(cpu_time(report));
    report.size.filter(|_| with_board).map(at_size).into_iter().chain(lines).collect()
}

pub fn understood(output: &Text) -> Text {
    text!([output] "it prints {output}", "它输出了{output}")
}

pub fn at_size(size: usize) -> Text {
    text!("at size {size}", "大小为 {size} 时")
}

fn nested(line: impl Display) -> Text {
    Text::verbatim(format!("  {line}"))
}

pub fn saved_as(path: &Path) -> Text {
    let path = words::path(path);
    text!("saved as {path}", "已保存为 {path}")
}

/// The last lines of a standard error, unless a long stack trace has pushed out the line that names the error.
fn error_lines(stderr: &str) -> Vec<&str> {
    let lines: Vec<&str> = stderr.trim_end().lines().collect();
    let names_error = |line: &&str| {
        !line.starts_with([' ', '\t'])
            && ["Error", "Exception", "panic:", "fatal error:"].iter().any(|word| line.contains(word))
    };
    let tail = lines.len().saturating_sub(STDERR_LINES_SHOWN);
    let start = lines.iter().rposition(names_error).map_or(tail, |named| named.min(tail));
    lines.into_iter().skip(start).take(STDERR_LINES_SHOWN).collect()
}

fn totals(report: &TestReport, Mismatch { wrong, missing, extra, noun, .. }: &Mismatch) -> Text {
    let boards = Text::boards(report.boards);
    let lacking = noun.times(*missing as u64);
    let surplus = text!([noun] "extra {noun}", "{noun}多余").times(*extra as u64);
    let totals = [
        (wrong, text!([boards] "{wrong} of {boards} wrong", "{boards}里错了 {wrong} 个")),
        (missing, text!([lacking] "{lacking} missing", "缺少 {lacking}")),
        (extra, surplus),
    ];
    Text::list(totals.into_iter().filter(|(count, _)| **count > 0).map(|(_, text)| text))
}

/// Where the first difference is.
fn whereabouts(report: &TestReport, Mismatch { index, noun, .. }: &Mismatch, with_board: bool) -> Vec<Text> {
    let number = index + 1;
    let Some(Culprit { board, line, writer, .. }) = &report.culprit else {
        return vec![text!([noun]
            "{noun} {number} of the output, after the last board:",
            "最后一个棋盘之后，输出的第 {number} {noun}："
        )];
    };
    if !with_board {
        return Vec::from_iter((report.boards > 1).then(|| text!("board {number}:", "第 {number} 个棋盘：")));
    }
    let (size, free) = (board.size(), writer.squares[0]);
    if !writer.holds_blocked_squares() && writer.given() == Given::Nothing {
        return vec![text!(
            "board {number}, at line {line} of the input (size {size}):",
            "第 {number} 个棋盘，在输入的第 {line} 行（大小为 {size}）："
        )];
    }
    let title = text!(
        "board {number}, at line {line} of the input (size {size}, `{free}` is free):",
        "第 {number} 个棋盘，在输入的第 {line} 行（大小为 {size}，`{free}` 表示可以放）："
    );
    [title].into_iter().chain(writer.grid(board).lines().map(nested)).collect()
}

fn difference(report: &TestReport, Mismatch { expected, got, noun, reason, .. }: &Mismatch) -> Vec<Text> {
    let shown = |line: &Option<Vec<u8>>| match line.as_deref().map(excerpt) {
        Some(line) if line.is_empty() => text!("(an empty line)", "（空行）"),
        Some(line) if line.trim() != line && !line.ends_with('\n') => {
            Text::verbatim(format!("\"{}\"", words::printable(&line)))
        }
        Some(line) => Text::verbatim(words::printable(&line)),
        None => text!([noun] "(no {noun})", "（没有这一{noun}）"),
    };
    let mut lines = match reason {
        Some(reason) => {
            let own = got.iter().flat_map(|got| words::first_lines(got, OUTPUT_LINES_SHOWN));
            let title = got.as_ref().map(|_| text!("its output:", "程序输出："));
            [reason.clone()].into_iter().chain(title).chain(own.map(nested)).collect()
        }
        None => {
            let [expected, got] = [expected, got].map(shown);
            vec![
                text!([expected] "expected: {expected}", "正确答案：{expected}"),
                text!([got] "got:      {got}", "程序输出：{got}"),
            ]
        }
    };
    if let Some(fault) = &report.file_at_fault {
        lines.push(text!([fault] "the answer file is at fault: {fault}", "答案文件有误：{fault}"));
    }
    if let Some(Culprit { saved: Some((path, boards)), .. }) = &report.culprit {
        let why = text!(
            "that test has {boards} boards, because this one alone did not fail",
            "这份数据有 {boards} 个棋盘，因为单独测这一个不会出错"
        );
        lines.extend([saved_as(path)].into_iter().chain((*boards > 1).then_some(why)));
    }
    lines
}

pub fn json(report: &TestReport) -> Value {
    let memory = report.run.as_ref().map(|run| run.memory_bytes);
    let object = json!({
        "file": report.name,
        "verdict": report.label(),
        "seconds": report.seconds,
        "cpu_seconds": report.cpu_seconds(),
        "memory_bytes": memory.map(|(_, most)| most),
        "memory_is_bound": memory.map(|(least, most)| least < most),
    });
    let more = match &report.outcome {
        TestOutcome::Graded(Verdict::WrongAnswer(mismatch)) => {
            let culprit = report.culprit.as_ref();
            let reason =
                mismatch.reason.as_ref().map_or(json!({}), |reason| json!({ "reason": reason.local() }));
            let details = json!({
                "wrong": mismatch.wrong,
                "missing": mismatch.missing,
                "extra": mismatch.extra,
                "board": culprit.map(|_| mismatch.index + 1),
                "line": culprit.map(|culprit| culprit.line),
                "grid": culprit.map(|culprit| culprit.writer.grid(&culprit.board).lines().map(str::to_owned).collect::<Vec<_>>()),
                "expected": mismatch.expected.as_deref().map(excerpt),
                "got": mismatch.got.as_deref().map(excerpt),
                "answer_file_at_fault": report.file_at_fault.is_some(),
                "saved": culprit.and_then(|culprit| culprit.saved.as_ref()).map(|(path, _)| path.to_string_lossy()),
            });
            merged(details, reason)
        }
        TestOutcome::Graded(Verdict::RuntimeError(ending)) => merged(
            termination::json(*ending),
            json!({ "stderr": report.run.as_ref().map(Execution::stderr).unwrap_or_default() }),
        ),
        TestOutcome::Graded(Verdict::CompileError(messages)) => json!({ "messages": messages.local() }),
        TestOutcome::Graded(Verdict::Unreadable(why)) => json!({ "error": why.local() }),
        TestOutcome::Written(path) => json!({ "saved": path.to_string_lossy() }),
        TestOutcome::Trouble(message) => {
            json!({ "error": message, "answer_file_at_fault": report.file_at_fault.is_some() })
        }
        _ => json!({}),
    };
    let witness = report.verdict().and_then(Verdict::witness).map(diagnosis::witness_json);
    let textbook = (report.size.map(|size| json!({ "size": size, "witness": witness })))
        .or(report.understood.as_ref().map(|output| json!({ "understood": output.local() })));
    merged(merged(object, more), textbook.unwrap_or_default())
}

/// The keys of both objects.
pub fn merged(mut object: Value, more: Value) -> Value {
    more.as_object().into_iter().flatten().for_each(|(key, value)| object[key] = value.clone());
    object
}

/// `text` in the colour of `exit`, on a terminal and unless `NO_COLOR` is set.
pub fn painted(text: &str, exit: Exit) -> String {
    let colour = match exit {
        _ if !out::has_colours() => return text.to_owned(),
        Exit::Success => AnsiColor::Green,
        Exit::Failure => AnsiColor::Red,
        _ => AnsiColor::Yellow,
    };
    let style = colour.on_default().bold();
    format!("{style}{text}{style:#}")
}
