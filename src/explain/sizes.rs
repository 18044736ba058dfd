//! Experiments for faults that go with the size of the board: wrong on the smallest, and slow on the largest.

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::Result;

use super::answers::MIN_INFORMATIVE_SIZE;
use super::lab::{Lab, all};
use crate::board::Board;
use crate::cases::{Pace, cover, with_blocked};
use crate::format::Given;
use crate::support::text::{Text, text};
use crate::support::words;
use crate::verdict::{Run, Verdict};

/// A time this long is enough to predict from.
const ENOUGH_SECONDS: f64 = 0.12;
const MEASURING_LIMIT: Duration = Duration::from_millis(2500);
/// A search that prunes grows less than this from size to size.
const FACTORIAL_GROWTH: f64 = 8.5;

pub(super) fn small_case(lab: &mut Lab, failure: &Run) -> Result<Option<Text>> {
    let failing = failure.culprit().map_or(&failure.boards[..], |(_, board)| std::slice::from_ref(board));
    if failing.iter().any(|board| board.size() >= MIN_INFORMATIVE_SIZE)
        || failure.verdict == Verdict::TimeLimit
    {
        return Ok(None);
    }
    let answers = lab.answers(failure)?;
    let wrong = answers.iter().filter(|answer| answer.verdict != Verdict::Accepted);
    let wrong: BTreeSet<usize> = wrong.map(|answer| answer.board.size()).collect();
    if wrong.last().is_none_or(|&size| size >= MIN_INFORMATIVE_SIZE)
        || answers.iter().all(|answer| answer.board.size() < 7)
    {
        return Ok(None);
    }
    // A slip on one square of every board may have shown only on the smallest so far.
    let larger = lab.problem.writer.holds_blocked_squares().then(|| cover(7, Given::Nothing, 1));
    let shown = all(larger.into_iter().flatten(), |board| Ok(lab.run(&[board])?.passed()))?;
    let sizes = Text::list(wrong.iter().map(|size| Text::verbatim(format!("n = {size}"))));
    Ok(shown.then(|| {
        text!([sizes]
            "it is wrong only for {sizes}, and right on the larger boards that were tried. Check your special cases: \
             one free square has 1 placement, and sizes 2 and 3 have none",
            "它只在 {sizes} 时出错，试过的更大的棋盘都对。请检查特判：只有一个能放的格子时有 1 种方案，n 为 2 和 3 时没有方案"
        )
    }))
}

pub(super) fn too_slow(lab: &mut Lab, failure: &Run) -> Result<Option<Text>> {
    /// A search that is expected to take less than this share of the limit has hung.
    const LEAST_SHARE: f64 = 0.3;
    const MANY_BOARDS: usize = 20;
    if failure.verdict != Verdict::TimeLimit
        || lab.problem.writer.given() != Given::Nothing
        || !lab.passes_every_probe()?
    {
        return Ok(None);
    }
    let limit = failure.allowance.time.as_secs_f64();
    let is_many = failure.boards.len() >= MANY_BOARDS;
    let (input, seconds, growth) = if is_many {
        let Some(seconds) = scaled_from_its_start(lab, &failure.boards)? else { return Ok(None) };
        let boards = failure.boards.len();
        (text!("these {boards} boards", "这 {boards} 个棋盘"), seconds, 0.0)
    } else {
        let Some(pace) = measure(lab)? else { return Ok(None) };
        let failing: f64 = failure.boards.iter().map(|board| pace.open(board.size())).sum();
        let growth = pace.growth().unwrap_or(0.0);
        let size = lab.problem.largest_slow.min(lab.problem.largest);
        match pace.open(size) {
            _ if failing < LEAST_SHARE * limit => return Ok(None),
            seconds if seconds < limit && failure.boards.len() > 1 => {
                (text!("this input", "这份输入"), failing, growth)
            }
            seconds => (text!("an open board of size {size}", "大小为 {size} 的空棋盘"), seconds, growth),
        }
    };
    if seconds < LEAST_SHARE * limit {
        return Ok(None);
    }
    let distance = seconds / limit;
    let [seconds, times] = [seconds, distance].map(words::rounded);
    let fault = match distance < 1.5 {
        true => {
            text!([input] "its answers are right, but it is a little too slow for {input}", "它的答案是对的，但处理{input}时稍慢了一些")
        }
        false => text!([input]
            "its answers are right, but {input} would take it about {seconds} s, which is {times} times the limit",
            "它的答案是对的，但处理{input}估计要 {seconds} 秒，是时限的 {times} 倍"
        ),
    };
    let slow_language = lab.program.submission.language.and_then(|language| language.when_slow);
    let advice = remedy(distance, growth, is_many && lab.problem.has_only_sizes());
    let of_language = slow_language.filter(|_| !is_many).map(|advice| advice());
    Ok(Some(fault.then(advice).then(of_language.unwrap_or_default())))
}

/// What usually helps a program that needs `distance` times the limit.
fn remedy(distance: f64, growth: f64, repeats_sizes: bool) -> Text {
    if repeats_sizes {
        text!(
            "The same sizes come again and again, so count each once and keep it in a table",
            "同样的 n 会反复出现，每个 n 只算一次，把结果存进表里"
        )
    } else if growth > FACTORIAL_GROWTH {
        text!(
            "Its time grows like n!, so check each queen as you place it, and keep the attacked lines in bit masks",
            "它的用时按 n! 增长。请每放一个皇后就检查是否冲突，并用位运算记录被攻击的列和对角线"
        )
    } else if distance > 10.0 {
        text!(
            "At that distance it usually takes both: marks for columns and diagonals in place of a scan, and those marks as bit masks",
            "差这么多时，通常两步都要做：用列和对角线的标记代替逐个扫描，再把这些标记换成位运算"
        )
    } else {
        text!(
            "Bit masks for the columns and diagonals usually make up for that: take each usable square with `x & -x`",
            "用位运算记录列和对角线通常就够了：用 `x & -x` 依次取出可放的位置"
        )
    }
}

/// The seconds of search on `boards`, unless the program fails on them.
fn search_seconds(lab: &mut Lab, boards: &[Board]) -> Result<Option<f64>> {
    let run = lab.run_for(boards, MEASURING_LIMIT)?;
    Ok(run.passed().then(|| run.time.real.min(run.time.cpu).saturating_sub(lab.start_up).as_secs_f64()))
}

/// The seconds for all the `boards`, from the time for as many of the first as can be measured.
fn scaled_from_its_start(lab: &mut Lab, boards: &[Board]) -> Result<Option<f64>> {
    let mut length = 10;
    loop {
        let Some(seconds) = search_seconds(lab, &boards[..length])? else { return Ok(None) };
        if seconds >= ENOUGH_SECONDS || length == boards.len() {
            return Ok(Some(seconds * boards.len() as f64 / length as f64));
        }
        length = boards.len().min(3 * length);
    }
}

/// Its times on ever larger open boards, until they show how they grow.
fn measure(lab: &mut Lab) -> Result<Option<Pace>> {
    let mut pace = Pace::default();
    pace.start_up = Some(lab.start_up);
    for size in lab.problem.writer.only_size().unwrap_or(7)..=lab.problem.largest {
        let open = [with_blocked(size, [])];
        let Some(seconds) = search_seconds(lab, &open)? else { return Ok(None) };
        pace.record(&open, lab.start_up + Duration::from_secs_f64(seconds));
        if seconds >= ENOUGH_SECONDS * if pace.growth().is_some() { 1.0 } else { 4.0 } {
            break;
        }
    }
    Ok(Some(pace))
}
