//! The experiment for what a program carries over from one board to the next.

use anyhow::Result;

use super::lab::{Lab, REPEATS, all, numbers};
use crate::board::Board;
use crate::support::text::{Text, text};
use crate::verdict::{Run, Verdict};

/// The most boards that are tried as the one that fails, and also as the one before it.
const CANDIDATES: usize = 6;

/// Looks for two boards of the failing input that are right alone and wrong together.
pub(super) fn stale_state(lab: &mut Lab, failure: &Run) -> Result<Option<Text>> {
    let seconds = match (failure.culprit(), &failure.verdict) {
        (Some((index, _)), _) => index..index + 1,
        (None, Verdict::RuntimeError(_)) => 1..failure.boards.len().min(CANDIDATES),
        (None, _) => return Ok(None),
    };
    let limit = lab.limit_like(failure);
    let is_right_alone = |lab: &mut Lab, board: &Board| {
        all(0..REPEATS, |_| Ok(lab.run_for(std::slice::from_ref(board), limit)?.passed()))
    };
    for second in seconds.filter(|&second| second > 0) {
        let earlier = &failure.boards[..second];
        let second = &failure.boards[second];
        if !is_right_alone(lab, second)? {
            continue;
        }
        for first in earlier.iter().rev().take(CANDIDATES) {
            let pair = [first.clone(), second.clone()];
            let run = lab.run_for(&pair, limit)?;
            if is_spoilt(&run.verdict)
                && all(1..REPEATS, |_| Ok(lab.run_for(&pair, limit)?.verdict == run.verdict))?
                && is_right_alone(lab, first)?
            {
                return Ok(Some(text!(
                    "it is right on each board alone, but wrong after another one. \
                     Reset the counter and every array before each board",
                    "每个棋盘单独测都对，接在别的棋盘后面就错。处理每个棋盘之前，请清空计数器和所有数组"
                )));
            }
        }
    }
    Ok(None)
}

/// Whether the second of two boards made the program crash or miscount. Missing or other text is another fault.
fn is_spoilt(verdict: &Verdict) -> bool {
    let Verdict::WrongAnswer(mismatch) = verdict else { return matches!(verdict, Verdict::RuntimeError(_)) };
    let [expected, got] = [&mismatch.expected, &mismatch.got].map(|case| numbers(case.as_deref()?).pop());
    // A right listing in a wrong layout has the expected words.
    let words = |case: &Option<Vec<u8>>| {
        case.iter().flatten().copied().filter(|byte| !byte.is_ascii_whitespace()).collect::<Vec<u8>>()
    };
    let is_miscounted = match mismatch.reason {
        Some(_) => words(&mismatch.got) != words(&mismatch.expected),
        None => got.is_some() && got != expected,
    };
    mismatch.index == 1 && mismatch.missing + mismatch.extra == 0 && is_miscounted
}
