//! Experiments for faults in how a program reads its input.

use std::time::Duration;

use anyhow::Result;
use bstr::ByteSlice;

use super::lab::{Lab, REPEATS, all};
use crate::board::Board;
use crate::format::LineEnds;
use crate::support::text::{Text, text};
use crate::verdict::{Run, Verdict};

fn crlf_advice() -> Text {
    text!(
        "Read words instead of single characters or whole lines, or drop the `\\r` at the end of each line",
        "请按字符串读入，不要逐个字符或整行地读；或者去掉每行末尾的 `\\r`"
    )
}

pub(super) fn line_ends(lab: &mut Lab, failure: &Run) -> Result<Option<Text>> {
    if !failure.input.contains_str("\r\n") {
        return Ok(None);
    }
    let boards = &failure.boards;
    let limit = lab.limit_like(failure);
    let lf = failure.input.replace("\r\n", "\n");
    // A large input cannot be tried again and again, so small ones stand in for it.
    let shown = match lab.run_input(boards, lf.clone(), limit)? {
        run if run.passed() => on_crlf(lab)?.is_some() || needs_lf(lab, boards, &lf, &failure.input, limit)?,
        run => run.verdict == Verdict::TimeLimit && failure.ended_well() && on_crlf(lab)?.is_some(),
    };
    let fault = text!(
        "it is right when lines end in LF, but this input has CRLF, as files from Windows do",
        "换行符是 LF 时它是对的，但这份输入和 Windows 的文件一样用的是 CRLF"
    );
    Ok(shown.then(|| fault.then(crlf_advice())))
}

/// Looks for an input that the program gets right with LF only. Returns the explanation and the input.
pub(super) fn on_crlf(lab: &mut Lab) -> Result<Option<(Text, Vec<u8>)>> {
    let mut inputs: Vec<Vec<Board>> = lab.probes().into_iter().take(2).map(|probe| vec![probe]).collect();
    let batches = lab.batches().into_iter().filter(|_| lab.problem.boards > 1);
    inputs.extend(batches.map(|batch| batch.into_iter().take(lab.problem.boards).collect()));
    for boards in inputs {
        let crlf =
            lab.run_input(&boards, lab.problem.with_line_ends(LineEnds::Crlf).input(&boards)?, lab.limit)?;
        if crlf.passed() {
            continue;
        }
        let shown = needs_lf(lab, &boards, &lab.problem.input(&boards)?, &crlf.input, lab.limit)?;
        let advice = crlf_advice();
        let explanation = text!([advice]
            "it fails when lines end in CRLF, as they do in test files from Windows. {advice}; `--line-ends crlf` tests that",
            "换行符是 CRLF 时它会出错，而在 Windows 上造的数据就是这样的。{advice}；可以用 `--line-ends crlf` 检查"
        );
        return Ok(shown.then_some((explanation, crlf.input)));
    }
    Ok(None)
}

/// Whether the program passes on `lf` and fails on `crlf`, time after time.
fn needs_lf(lab: &mut Lab, boards: &[Board], lf: &[u8], crlf: &[u8], limit: Duration) -> Result<bool> {
    all(0..REPEATS, |_| {
        let with_lf = lab.run_input(boards, lf.to_vec(), limit)?;
        // Near the limit, chance decides between the two.
        let is_clear = with_lf.passed() && with_lf.time.real < limit * 2 / 3;
        Ok(is_clear && !lab.run_input(boards, crlf.to_vec(), limit)?.passed())
    })
}

pub(super) fn first_case_only(lab: &mut Lab, failure: &Run) -> Result<Option<Text>> {
    let answered_one = |missing: usize| missing > 0 && missing + 1 == failure.boards.len();
    if !matches!(&failure.verdict, Verdict::WrongAnswer(mismatch) if answered_one(mismatch.missing)) {
        return Ok(None);
    }
    let shown = all(lab.batches(), |boards| {
        let first = lab.expected(&boards[0])?;
        Ok(lab.run(&boards)?.printed(lab.problem, &boards[..1], &first))
    })?;
    let explanation = text!(
        "it answers the first board and stops. Go on reading boards in a loop; \
         if your judge has one board a file, test with `--boards 1`",
        "它只处理了第一个棋盘就结束了。请用循环继续读入；如果题目每个文件只有一个棋盘，就加上 `--boards 1` 再测"
    );
    Ok(if shown { Some(explanation.then(super::recognise::advice(lab)?.unwrap_or_default())) } else { None })
}
