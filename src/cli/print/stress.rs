//! The report of `stress`, for people and as JSON.

use std::collections::BTreeSet;
use std::time::Duration;

use serde_json::{Value, json};

use super::report::{merged, painted};
use super::{diagnosis, report, say, shell};
use crate::board::Board;
use crate::cli::exit::Exit;
use crate::explain::{Fix, FixOutcome, Retest};
use crate::grade::{Failure, JudgeRefusal, NotTried, StressOutcome, StressReport, TestReport, Testing};
use crate::problem::Problem;
use crate::support::text::{Text, text};
use crate::support::words;
use crate::verdict::{Run, Verdict};

/// No search is slow on a board of this size.
const TRIVIAL_SIZE: usize = 5;
/// As many lines of an input as a board of 15 has with its size and the closing 0.
const INPUT_LINES_SHOWN: usize = 17;

/// Also says what kept us from grading or saving.
pub fn exit(StressReport { refusal, testing, .. }: &StressReport) -> Exit {
    let Some(Testing { outcome, saved, report, .. }) = testing else { return Exit::Failure };
    match saved {
        Some(Err(error)) => say::error(error),
        _ if refusal.is_some() => Exit::Failure,
        _ if outcome.failure.is_some() => report.as_ref().map_or(Exit::Failure, report::exit),
        _ if outcome.skipped == 0 => Exit::Success,
        _ => {
            let skipped = words::several(outcome.skipped, "input");
            say::warning(format_args!("{skipped} not graded, because our own count gave up"));
            Exit::GaveUp
        }
    }
}

pub fn text(whole: &StressReport, commands: &[String; 2]) -> String {
    let StressReport { submission, problem, refusal, testing } = whole;
    let (title, Problem { smallest, largest, .. }) = (problem.full_title(), problem);
    let (time, memory) = submission.limits(*problem);
    let (seconds, megabytes) = (time.as_secs_f64(), memory >> 20);
    let mut text = text!(
        "problem: {title} (sizes {smallest}..{largest}, {seconds} s, {megabytes} MB)\n",
        "题目：{title}（大小 {smallest}..{largest}，{seconds} 秒，{megabytes} MB）\n"
    )
    .local();
    match refusal {
        Some(JudgeRefusal { report, cause: Some(cause) }) => {
            let calls =
                shell::calls(*problem, &String::from_utf8_lossy(cause.input.as_deref().unwrap_or_default()));
            text += &(report::heading(&report.name, report)
                + &diagnosis::cause_line(cause)
                + &by_hand_line(&calls));
        }
        Some(JudgeRefusal { report, cause: None }) => text += &report::whole(report),
        None => {}
    }
    let Some(testing) = testing else { return text };
    if refusal.is_some() {
        text += &text!("apart from that: ", "除此之外：").local();
    }
    text + &match testing.outcome.failure.as_ref().zip(testing.report.as_ref()) {
        Some((failure, report)) => failed(whole, testing, failure, report, commands),
        None if refusal.is_some() => passed(&testing.outcome, problem),
        None => {
            let (label, exit) = label(&testing.outcome);
            painted(label, exit) + "  " + &passed(&testing.outcome, problem)
        }
    }
}

fn label(outcome: &StressOutcome) -> (&'static str, Exit) {
    if outcome.skipped == 0 { ("AC", Exit::Success) } else { ("TIMEOUT", Exit::GaveUp) }
}

fn passed(outcome: &StressOutcome, Problem { smallest, largest, .. }: &Problem) -> String {
    let StressOutcome { passed, slowest, not_tried, understood, .. } = outcome;
    let inputs = text!("input", "组输入").times(*passed);
    let sizes = text!(
        "; it is right at every size from {smallest} to {largest}",
        "；大小 {smallest} 到 {largest} 全部正确"
    );
    let passed = match understood {
        Some(output) => report::understood(output) + if smallest < largest { sizes } else { Text::default() },
        None => text!([inputs] "right on {inputs}", "{inputs}全部正确"),
    };
    let [real, cpu] = [slowest.real, slowest.cpu].map(|time| time.as_secs_f64());
    let left_out = left_out(not_tried);
    text!([passed, left_out]
        "{passed}\n    its slowest run took {real:.3} s, and {cpu:.3} s of CPU time\n{left_out}",
        "{passed}\n    最慢的一次用了 {real:.3} s，CPU 时间 {cpu:.3} s\n{left_out}"
    )
    .local()
}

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
            "    skipped to save time: {parts}. With `--rounds 100`, nothing is skipped\n",
            "    为节省时间跳过了：{parts}。加上 `--rounds 100` 就不会跳过\n"
        ),
    }
}

/// The cause comes first, and the board only once.
fn failed(
    whole: &StressReport,
    testing: &Testing,
    Failure { run, round, .. }: &Failure,
    report: &TestReport,
    [by_hand, replay]: &[String; 2],
) -> String {
    let found = if *round == 0 {
        text!("an edge case", "边界数据")
    } else {
        text!("round {round}", "第 {round} 轮随机数据")
    };
    let boards = Text::boards(report.boards);
    let place = text!([found, boards] "on {found}, shrunk to {boards}", "在{found}上出错，已缩小到 {boards}");
    let place = report.size.map_or(place, report::at_size);
    let mut details = report::details(report, false);
    if run.verdict == Verdict::TimeLimit {
        details.extend(slowness(run, testing.outcome.right_up_to, whole.submission.limits(whole.problem).0));
    }
    let mut picture = diagnosis::witness(testing.diagnosis.witness.as_ref());
    // The calls of a method are its whole input.
    if picture.is_empty() && !shell::has_driver(whole) && report.size.is_none() {
        picture = text!("input:\n", "输入：\n").local()
            + &first_lines(&String::from_utf8_lossy(&run.input), INPUT_LINES_SHOWN);
    }
    let saved = testing.saved.iter().flatten().map(|path| report::saved_as(path).local() + "\n").collect();
    [
        report::heading(&place.local(), report),
        diagnosis::cause(&testing.diagnosis),
        picture,
        report::indented(&details),
        by_hand_line(by_hand),
        text!("replay: {replay}\n", "重现：{replay}\n").local(),
        saved,
    ]
    .concat()
}

fn by_hand_line(command: &str) -> String {
    text!("run it yourself: {command}\n", "自己运行：{command}\n").local()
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

pub fn fix_line(report: &StressReport) -> String {
    let (edit, Retest { passed, is_too_slow, understood }) = match report.testing.as_ref().map(|own| &own.fix)
    {
        Some(FixOutcome { found: Some(Fix { edit, retest }), .. }) => (edit, retest),
        Some(FixOutcome { is_cut_short: true, .. }) => {
            return text!("no fix was found: the search ran out of time\n", "没有找到修改建议：时间用完了\n")
                .local();
        }
        _ => return String::new(),
    };
    let line = edit.line;
    let [before, after] = [&edit.before, &edit.after].map(words::one_line);
    let result = match (is_too_slow, understood) {
        (false, Some(output)) => report::understood(output),
        (false, None) => {
            text!("it is right on all {passed} inputs that were tried", "试过的 {passed} 组输入全部正确")
        }
        (true, _) => text!(
            "it is right on the {passed} inputs that it finishes, but too slow for others",
            "它能算完的 {passed} 组输入全部正确，但还有一些会超时"
        ),
    };
    text!([result]
        "fix: line {line}: with `{after}` in place of `{before}`, {result}\n",
        "修改建议：第 {line} 行：把 `{before}` 改成 `{after}` 之后，{result}\n"
    )
    .local()
}

pub fn json(
    StressReport { submission, problem, refusal, testing }: &StressReport,
    [by_hand, replay]: &[String; 2],
) -> Value {
    let (time, memory_bytes) = submission.limits(*problem);
    let mut parts = Vec::new();
    if let Some(testing @ Testing { outcome, fix, .. }) = testing {
        let NotTried { slow_inputs, squares, fullest_input } = &outcome.not_tried;
        let lossy = String::from_utf8_lossy;
        parts.push(match outcome.failing_run().zip(testing.report.as_ref()) {
            Some((run, report)) => merged(report::json(report), json!({
                "input": lossy(&run.input),
                "expected_output": testing.expected.as_deref().map(lossy),
                "run_it_yourself": by_hand,
                "replay": replay,
            })),
            None => json!({
                "verdict": label(outcome).0,
                "seconds": outcome.slowest.real.as_secs_f64(),
                "cpu_seconds": outcome.slowest.cpu.as_secs_f64(),
                "understood": outcome.understood.as_ref().map(Text::local),
                "not_tried": { "slow_inputs": slow_inputs, "squares": squares, "fullest_input": fullest_input },
            }),
        });
        parts.extend(testing.saved.iter().flatten().map(|path| json!({ "saved": path.to_string_lossy() })));
        let fix = fix.found.as_ref().map(|Fix { edit, retest }| {
            json!({
                "line": edit.line,
                "before": edit.before,
                "after": edit.after,
                "passed": retest.passed,
                "too_slow": retest.is_too_slow,
            })
        });
        parts.push(json!({ "passed": outcome.passed, "ungraded": outcome.skipped, "right_up_to_size": outcome.right_up_to }));
        parts.push(json!({ "fix": fix, "fix_search_cut_short": testing.fix.is_cut_short }));
        parts.push(diagnosis::json(&testing.diagnosis));
    }
    if let Some(JudgeRefusal { report, cause }) = refusal {
        parts.extend(parts.first().map(|tested| json!({ "verdict_otherwise": tested["verdict"] })));
        parts.push(report::json(report));
        parts.extend(cause.as_ref().map(|cause| {
            json!({
                "cause": cause.key,
                "explanation": cause.explanation.local(),
                "input": cause.input.as_deref().map(String::from_utf8_lossy),
            })
        }));
    }
    parts.push(json!({
        "file": submission.name(),
        "problem": problem.name,
        "format": problem.format.name(),
        "sizes": [problem.smallest, problem.largest],
        "time_limit": time.as_secs_f64(),
        "memory_limit_bytes": memory_bytes,
    }));
    parts.into_iter().fold(json!({}), merged)
}
