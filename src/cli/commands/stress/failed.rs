//! The report of a stress test that found a failure.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow};
use serde_json::json;

use super::ending::Conclusion;
use crate::board::Board;
use crate::cli::print::lang::Local;
use crate::cli::print::{diagnosis, report, say, shell};
use crate::explain::{Diagnosis, Subject};
use crate::format::{ReadOptions, Reader};
use crate::grade::{Culprit, Failure, Outcome, Report};
use crate::problem::Problem;
use crate::support::text::{Text, text};
use crate::testset::Saver;
use crate::verdict::{Run, Tester, Verdict};

/// No search is slow on a board of this size.
const TRIVIAL_SIZE: usize = 5;
/// Of a long input, a terminal gets as many lines as a board of 15 has with its size and the closing 0.
const SCREEN_LINES: usize = 17;
const PIPED_LINES: usize = 10;

pub struct Failed<'a> {
    pub report: Report,
    diagnosis: &'a Diagnosis,
    input: String,
    /// Whether the input is too long to be printed whole.
    is_long: bool,
    expected: Option<String>,
    slowness: Vec<Text>,
    by_hand: String,
    replay: String,
}

impl<'a> Failed<'a> {
    pub fn new(
        Subject { program, problem, .. }: &Subject,
        Failure { run, round, .. }: Failure,
        right_up_to: Option<usize>,
        diagnosis: &'a Diagnosis,
        replay: String,
        tester: &mut Tester,
    ) -> Result<Self> {
        let input = String::from_utf8_lossy(&run.input).into_owned();
        let slowness =
            (run.verdict == Verdict::TimeLimit).then(|| slowness(&run, right_up_to, program.time_limit()));
        Ok(Self {
            diagnosis,
            is_long: shell::is_long(program, &input),
            expected: tester
                .expected(*problem, &run.boards)?
                .map(|expected| String::from_utf8_lossy(&expected).into_owned()),
            slowness: slowness.into_iter().flatten().collect(),
            by_hand: shell::run_by_hand(program, &input)?,
            report: report_of(run, round, *problem)?,
            input,
            replay,
        })
    }

    /// Also saves the input into a `folder`, if there is one.
    pub fn ending(&self, folder: Option<&Path>) -> Conclusion {
        let Self { input, expected, by_hand, replay, .. } = self;
        let text = if io::stdout().is_terminal() { self.for_a_screen() } else { self.for_a_pipe() };
        let mut ending = Conclusion { text, ..Conclusion::of(&self.report) };
        ending.add(
            &text!("run it yourself: {by_hand}\nreplay: {replay}\n", "自己运行：{by_hand}\n重现：{replay}\n").local(),
            json!({ "input": input, "expected_output": expected, "run_it_yourself": by_hand, "replay": replay }),
        );
        let save = |folder: &Path| {
            let expected = expected
                .as_ref()
                .ok_or_else(|| anyhow!("the failure is not saved, because our own count of it gave up"))?;
            Saver::new(folder).save("stress", input.as_bytes(), expected.as_bytes())
        };
        match folder.map(save) {
            Some(Ok(path)) => ending
                .add(&(report::saved_as(&path).local() + "\n"), json!({ "saved": path.to_string_lossy() })),
            Some(Err(error)) => ending.exit = say::error(&error),
            None => {}
        }
        ending
    }

    /// The cause comes first, and the board only once.
    fn for_a_screen(&self) -> String {
        let mut details = report::details(&self.report, false);
        details.extend(self.slowness.iter().cloned());
        let picture = match diagnosis::witness(self.diagnosis) {
            picture if picture.is_empty() => {
                text!("input:\n", "输入：\n").local() + &first_lines(&self.input, SCREEN_LINES)
            }
            picture => picture,
        };
        report::heading(&self.report)
            + &diagnosis::cause(self.diagnosis)
            + &picture
            + &report::indented(&details)
    }

    /// Scripts rely on these lines and their order.
    fn for_a_pipe(&self) -> String {
        let shown = |text: &str| if self.is_long { first_lines(text, PIPED_LINES) } else { text.to_owned() };
        let expected = self
            .expected
            .as_ref()
            .map(|expected| text!("expected output:\n", "正确输出：\n").local() + &shown(expected));
        [
            report::whole(&self.report),
            report::indented(&self.slowness),
            diagnosis::cause(self.diagnosis),
            diagnosis::witness(self.diagnosis),
            text!("input:\n", "输入：\n").local() + &shown(&self.input),
            expected.unwrap_or_default(),
        ]
        .concat()
    }
}

/// The report of the failure of a random `round`, where 0 stands for an edge case.
fn report_of(run: Run, round: u32, problem: Problem) -> Result<Report> {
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
fn slowness(run: &Run, right_up_to: Option<usize>, limit: Duration) -> [Text; 2] {
    let largest = run.boards.iter().map(Board::size).max().unwrap_or(0);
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
fn first_lines(text: &str, shown: usize) -> String {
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
