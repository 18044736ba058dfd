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
use crate::cli::print::lang::Local;
use crate::cli::print::report::{self, merged, painted};
use crate::cli::print::say;
use nqueens::internal::text::{Text, text};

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
            text: report::whole(report),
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
    let passed = text!("input", "组输入").times(passed);
    let first = scope.sizes.start();
    let last = scope.sizes.end();
    let [real, cpu] = [slowest.real, slowest.cpu].map(|time| time.as_secs_f64());
    let left_out = left_out(not_tried);
    let verdict = painted(label, exit);
    let text = text!([passed, left_out]
        "{verdict}  right on {passed}, with sizes {first}..{last}{left_out}\n    its slowest run took {real:.3} s, and {cpu:.3} s of CPU time\n",
        "{verdict}  {passed}全部正确，棋盘大小为 {first}..{last}{left_out}\n    最慢的一次用了 {real:.3} s，CPU 时间 {cpu:.3} s\n"
    )
    .local();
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
fn left_out(NotTried { slow_inputs, squares, fullest_input }: &NotTried) -> Text {
    let sizes = |sizes: &BTreeSet<usize>| match (sizes.first()?, sizes.last()?) {
        (first, last) if first == last => Some(text!("size {first}", "大小为 {first} ")),
        (first, last) => Some(text!("sizes {first}..{last}", "大小为 {first}..{last} ")),
    };
    let parts = [
        sizes(slow_inputs)
            .map(|sizes| text!([sizes] "some of the slowest inputs of {sizes}", "{sizes}时最慢的一些输入")),
        fullest_input.then(|| text!("an input with the most boards", "棋盘最多的输入")),
        sizes(squares).map(|sizes| text!([sizes] "some squares at {sizes}", "{sizes}时的部分格子")),
    ];
    match Text::list(parts.into_iter().flatten()) {
        parts if parts.en.is_empty() => parts,
        parts => text!([parts]
            "; not tried, to save time: {parts} (`--rounds 0` tries them)",
            "；为节省时间没有测试：{parts}（加上 `--rounds 0` 就会测试）"
        ),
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
    let found = if round == 0 {
        text!("an edge case", "边界数据")
    } else {
        text!("round {round}", "第 {round} 轮随机数据")
    };
    let boards = Text::boards(run.boards.len() as u64);
    let name =
        text!([found, boards] "on {found}, shrunk to {boards}", "在{found}上出错，已缩小到 {boards}").local();
    let report = Report::new(name, Outcome::Graded(run.verdict.clone()));
    Ok(Report { boards: run.boards.len() as u64, culprit, ..report }.with_run(run))
}

/// The lines that go under a TLE.
pub fn slowness(run: &Run, right_up_to: Option<usize>, limit: Duration) -> [Text; 2] {
    let largest = run.boards.iter().map(nqueens::Board::size).max().unwrap_or(0);
    let right = match right_up_to {
        Some(size) if size >= largest => text!(
            "it was right and in time up to size {size}, on inputs with few boards",
            "棋盘不多时，大小不超过 {size} 都正确且不超时"
        ),
        Some(size) => {
            text!("it was right and in time up to size {size}", "大小不超过 {size} 时都正确且不超时")
        }
        None => text!("it was not in time even at the smallest size", "在最小的棋盘上就超时了"),
    };
    let boards = match run.boards.len() {
        1 => text!("this board of size {largest}", "这个大小为 {largest} 的棋盘"),
        boards => text!(
            "these {boards} boards of sizes up to {largest}",
            "这 {boards} 个大小不超过 {largest} 的棋盘"
        ),
    };
    let advice = match largest <= TRIVIAL_SIZE && run.boards.len() == 1 {
        true => text!(
            "that is so small that it probably never ends, whatever the `--time-limit`",
            "棋盘这么小，多半是死循环，放宽时限也没用"
        ),
        false => text!(
            "if the judge allows more, say so with `--time-limit SECONDS`",
            "如果题目的时限更长，请用 `--time-limit 秒数` 指定"
        ),
    };
    let limit = limit.as_secs_f64();
    [
        right,
        text!([boards, advice] "it took over {limit} s on {boards}; {advice}", "它在{boards}上用时超过了 {limit} 秒；{advice}"),
    ]
}

/// The start of a long `text`.
pub fn first_lines(text: &str, shown: usize) -> String {
    let start: String = text.split_inclusive('\n').take(shown).collect();
    match text.lines().count() {
        all if all <= shown => start,
        all => text!(
            "{start}... ({all} lines in all; `--save DIR` writes them)\n",
            "{start}……（共 {all} 行；`--save 文件夹` 可以保存）\n"
        )
        .local(),
    }
}
