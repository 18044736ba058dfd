//! The words and the JSON of a stress test's verdict.

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::Result;
use nqueens::internal::diagnosis::Diagnosis;
use nqueens::internal::problem::Problem;
use nqueens::internal::report::{Culprit, Outcome, Report};
use nqueens::internal::run::{Run, Times};
use nqueens::internal::stress::{NotTried, Scope};
use nqueens::internal::verdict::Verdict;
use nqueens::internal::words;
use nqueens::{ReadOptions, Reader};
use serde_json::{Value, json};

use crate::cli::Exit;
use crate::cli::print::report::{self, merged, painted};
use crate::cli::print::say;

/// No search is slow on a board of this size.
const TRIVIAL_SIZE: usize = 5;

/// What there is to print, in both styles.
pub struct Ending {
    pub text: String,
    pub json: Value,
    pub exit: Exit,
    /// The program's name and diagnosis. Its warnings come last, where they are seen.
    pub warnings: Option<(String, Diagnosis)>,
}

impl Ending {
    pub fn of(report: &Report) -> Self {
        Self {
            text: report::text(report),
            json: report::json(report),
            exit: report::exit(report),
            warnings: None,
        }
    }

    pub fn add(&mut self, text: &str, json: Value) {
        self.text += text;
        self.json = merged(self.json.take(), json);
    }
}

pub fn not_failed(scope: &Scope, passed: u64, skipped: u64, slowest: Times, not_tried: &NotTried) -> Ending {
    let (label, exit) = if skipped == 0 { ("AC", Exit::Success) } else { ("TIMEOUT", Exit::GaveUp) };
    if skipped > 0 {
        say::warning(format_args!(
            "{} not graded, because our own count gave up",
            words::several(skipped, "input")
        ));
    }
    let passed = words::several(passed, "input");
    let first = scope.sizes.start();
    let last = scope.sizes.end();
    let [real, cpu] = [slowest.real, slowest.cpu].map(|time| time.as_secs_f64());
    let left_out = left_out(not_tried);
    let text = format!(
        "{}  right on {passed}, with sizes {first}..{last}{left_out}\n    its slowest run took {real:.3} s, and {cpu:.3} s of CPU time\n",
        painted(label, exit)
    );
    Ending {
        text,
        json: json!({
            "verdict": label,
            "seconds": real,
            "cpu_seconds": cpu,
            "not_tried": {
                "slow_inputs": not_tried.slow_inputs,
                "squares": not_tried.squares,
                "fullest_input": not_tried.fullest_input,
            },
        }),
        exit,
        warnings: None,
    }
}

/// The end of the AC line.
fn left_out(NotTried { slow_inputs, squares, fullest_input }: &NotTried) -> String {
    let sizes = |sizes: &BTreeSet<usize>| match (sizes.first()?, sizes.last()?) {
        (first, last) if first == last => Some(format!("size {first}")),
        (first, last) => Some(format!("sizes {first}..{last}")),
    };
    let parts = [
        sizes(slow_inputs).map(|sizes| format!("some of the slowest inputs of {sizes}")),
        fullest_input.then(|| "an input with the most boards".to_owned()),
        sizes(squares).map(|sizes| format!("some squares at {sizes}")),
    ];
    let parts: Vec<String> = parts.into_iter().flatten().collect();
    match parts.is_empty() {
        true => String::new(),
        false => format!("; not tried, to save time: {} (`--rounds 0` tries them)", parts.join(", ")),
    }
}

/// The report of the failure of a random `round`, where 0 stands for an edge case.
pub fn report_of(run: Run, round: u32, problem: Problem) -> Result<Report> {
    let mut culprit = None;
    if let Verdict::WrongAnswer(mismatch) = &run.verdict {
        let mut reader =
            Reader::with_options(run.input.as_slice(), &ReadOptions::default().format(problem.format))?;
        let board = reader.nth(mismatch.index).transpose()?;
        culprit =
            board.map(|board| Culprit { board, line: reader.line(), writer: problem.writer, saved: None });
    }
    let found = if round == 0 { "an edge case".to_owned() } else { format!("round {round}") };
    let name = format!("on {found}, shrunk to {}", words::several(run.boards.len(), "board"));
    let report = Report::new(name, Outcome::Graded(run.verdict.clone()));
    Ok(Report { boards: run.boards.len() as u64, culprit, ..report }.with_run(run))
}

/// The lines that go under a TLE.
pub fn slowness(run: &Run, right_up_to: Option<usize>, limit: Duration) -> String {
    let largest = run.boards.iter().map(nqueens::Board::size).max().unwrap_or(0);
    let right = match right_up_to {
        Some(size) if size >= largest => {
            format!("it was right and in time up to size {size}, on inputs with few boards")
        }
        Some(size) => format!("it was right and in time up to size {size}"),
        None => "it was not in time even at the smallest size".to_owned(),
    };
    let boards = match run.boards.len() {
        1 => format!("this board of size {largest}"),
        boards => format!("these {boards} boards of sizes up to {largest}"),
    };
    let advice = match largest <= TRIVIAL_SIZE && run.boards.len() == 1 {
        true => "that is so small that it probably never ends, whatever the `--time-limit`",
        false => "if the judge allows more, say so with `--time-limit SECONDS`",
    };
    format!("    {right}\n    it took over {} s on {boards}; {advice}\n", limit.as_secs_f64())
}

/// The start of a long `text`.
pub fn first_lines(text: &str) -> String {
    const SHOWN: usize = 10;
    let start: String = text.split_inclusive('\n').take(SHOWN).collect();
    format!("{start}... ({} lines in all; `--save DIR` writes them)\n", text.lines().count())
}
