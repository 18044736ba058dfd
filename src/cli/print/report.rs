//! A verdict and its details, for people and as JSON. `check` and `stress` share it.

use std::fmt::Write;
use std::time::Duration;

use clap::builder::styling::AnsiColor;
use nqueens::Board;
use nqueens::internal::report::{Culprit, Outcome, Report};
use nqueens::internal::run::{Run, Times};
use nqueens::internal::verdict::{Mismatch, Verdict};
use nqueens::internal::{Writer, words};
use serde_json::{Value, json};

use super::{ending, out};
use crate::cli::Exit;

const LONGEST_LINE_SHOWN: usize = 200;
const STDERR_LINES_SHOWN: usize = 10;

pub fn exit(report: &Report) -> Exit {
    match report.outcome {
        Outcome::Graded(Verdict::Accepted) | Outcome::Written(_) => Exit::Success,
        Outcome::Graded(_) | Outcome::Missing => Exit::Failure,
        Outcome::GaveUp => Exit::GaveUp,
        Outcome::Trouble(_) => Exit::Trouble,
    }
}

pub fn text(report: &Report) -> String {
    let mut text = format!(
        "{} {}",
        painted(&format!("{:3}", report.label()), exit(report)),
        words::printable(&report.name)
    );
    if let Some(seconds) = report.seconds {
        let _ = write!(text, "  {seconds:.3} s");
    }
    if let Some(Run { memory_bytes: (least, most), .. }) = report.run {
        let _ = write!(
            text,
            "  {}{:.1} MB",
            if least < most { "<=" } else { "" },
            most as f64 / f64::from(1 << 20)
        );
    }
    details(report)
        .into_iter()
        .chain(cpu_time(report))
        .fold(text + "\n", |text, line| text + "    " + &line + "\n")
}

/// Where it decided the verdict, or differs clearly from the real time.
fn cpu_time(report: &Report) -> Option<String> {
    let Times { real, cpu, .. } = report.run.as_ref()?.time;
    let differs = real.abs_diff(cpu) > (real / 2).max(Duration::from_millis(500));
    (differs || report.verdict() == Some(&Verdict::TimeLimit))
        .then(|| format!("CPU time: {:.3} s", cpu.as_secs_f64()))
}

fn details(report: &Report) -> Vec<String> {
    match &report.outcome {
        Outcome::Graded(Verdict::WrongAnswer(mismatch)) => wrong_answer(report, mismatch),
        Outcome::Graded(Verdict::RuntimeError(ending)) => {
            let stderr = stderr(report);
            let lines: Vec<&str> = stderr.trim_end().lines().collect();
            let tail = lines[lines.len().saturating_sub(STDERR_LINES_SHOWN)..].iter();
            let tail = tail.map(|line| format!("stderr: {}", words::printable(line)));
            [ending::text(*ending)].into_iter().chain(tail).collect()
        }
        Outcome::Graded(Verdict::CompileError(messages)) => messages
            .lines()
            .map(|line| words::printable(&excerpt(line.replace('\t', " ").as_bytes())))
            .collect(),
        Outcome::Missing => vec!["no answer file; `--write-missing` writes it".to_owned()],
        Outcome::Written(path) => vec![format!("saved as {}", words::path(path))],
        Outcome::GaveUp => vec!["our own count gave up, so there is no verdict".to_owned()],
        _ => Vec::new(),
    }
}

fn wrong_answer(report: &Report, mismatch: &Mismatch) -> Vec<String> {
    let Mismatch { wrong, missing, extra, index, expected, got, noun, reason } = mismatch;
    let totals = [
        (wrong, format!("{wrong} of {} wrong", words::several(report.boards, "board"))),
        (missing, format!("{} missing", words::several(*missing, noun))),
        (extra, words::several(*extra, &format!("extra {noun}"))),
    ];
    let totals: Vec<String> =
        totals.into_iter().filter(|(count, _)| **count > 0).map(|(_, text)| text).collect();
    let mut lines = vec![totals.join(", ")];
    match &report.culprit {
        Some(Culprit { board, line, writer, .. }) => {
            let number = index + 1;
            let size = board.size();
            let free = writer.squares[0];
            lines.push(format!(
                "board {number}, at line {line} of the input (size {size}, `{free}` is free):"
            ));
            lines.extend(grid(board, *writer).iter().map(|row| format!("  {row}")));
        }
        None => lines.push(format!("{noun} {} of the output, after the last board:", index + 1)),
    }
    let shown = |line: &Option<Vec<u8>>| match line.as_deref().map(excerpt) {
        Some(line) if line.is_empty() => "(an empty line)".to_owned(),
        Some(line) if line.trim() != line && !line.ends_with('\n') => {
            format!("\"{}\"", words::printable(&line))
        }
        Some(line) => words::printable(&line),
        None => format!("(no {noun})"),
    };
    match reason {
        Some(reason) => lines.push(reason.clone()),
        None => lines.extend([format!("expected: {}", shown(expected)), format!("got:      {}", shown(got))]),
    }
    lines.extend(report.file_at_fault.iter().map(|fault| format!("the answer file is at fault: {fault}")));
    if let Some(Culprit { saved: Some((path, boards)), .. }) = &report.culprit {
        lines.push(format!("saved as {}", words::path(path)));
        lines.extend(
            (*boards > 1)
                .then(|| format!("that test has {boards} boards, because this one alone did not fail")),
        );
    }
    lines
}

fn stderr(report: &Report) -> String {
    report.run.as_ref().map_or_else(String::new, Run::stderr)
}

pub fn json(report: &Report) -> Value {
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
        Outcome::Graded(Verdict::WrongAnswer(mismatch)) => {
            let culprit = report.culprit.as_ref();
            let reason = mismatch.reason.as_ref().map_or(json!({}), |reason| json!({ "reason": reason }));
            let details = json!({
                "wrong": mismatch.wrong,
                "missing": mismatch.missing,
                "extra": mismatch.extra,
                "board": culprit.map(|_| mismatch.index + 1),
                "line": culprit.map(|culprit| culprit.line),
                "grid": culprit.map(|culprit| grid(&culprit.board, culprit.writer)),
                "expected": mismatch.expected.as_deref().map(excerpt),
                "got": mismatch.got.as_deref().map(excerpt),
                "answer_file_at_fault": report.file_at_fault.is_some(),
                "saved": culprit.and_then(|culprit| culprit.saved.as_ref()).map(|(path, _)| path.to_string_lossy()),
            });
            merged(details, reason)
        }
        Outcome::Graded(Verdict::RuntimeError(ending)) => {
            merged(ending::json(*ending), json!({ "stderr": stderr(report) }))
        }
        Outcome::Graded(Verdict::CompileError(messages)) => json!({ "messages": messages }),
        Outcome::Written(path) => json!({ "saved": path.to_string_lossy() }),
        Outcome::Trouble(message) => json!({ "error": message }),
        _ => json!({}),
    };
    merged(object, more)
}

/// The keys of both objects.
pub fn merged(mut object: Value, more: Value) -> Value {
    more.as_object().into_iter().flatten().for_each(|(key, value)| object[key] = value.clone());
    object
}

fn grid(board: &Board, writer: Writer) -> Vec<String> {
    let mut text = String::new();
    writer.grid(board, &mut text);
    text.lines().map(str::to_owned).collect()
}

fn excerpt(line: &[u8]) -> String {
    let more = if line.len() > LONGEST_LINE_SHOWN { "..." } else { "" };
    String::from_utf8_lossy(&line[..line.len().min(LONGEST_LINE_SHOWN)]).into_owned() + more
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
