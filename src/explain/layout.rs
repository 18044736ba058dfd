//! The experiments for right answers in the wrong text.

use anyhow::Result;
use bstr::ByteSlice;

use super::lab::{Lab, all, numbers};
use crate::board::Board;
use crate::format::listing::Selection;
use crate::support::text::{Text, text};
use crate::verdict::{Checker, Run, Verdict};

/// The answer is looked for among this many numbers at each end of an output. Anywhere would be too easy to
/// meet for a program that prints its running count.
const NUMBERS_AT_EACH_END: usize = 3;

pub(super) fn output_layout(lab: &mut Lab, failure: &Run) -> Result<Option<Text>> {
    if !matches!(failure.verdict, Verdict::WrongAnswer(_) | Verdict::OutputLimit) {
        return Ok(None);
    }
    let shown = match lab.passes_every_probe()? {
        false => lab.fails_every_probe()? && is_wrong_for_one_board(lab)?,
        true => failure.boards.len() > 1 && is_wrong_between_boards(lab)?,
    };
    if !shown {
        return Ok(None);
    }
    let probes = lab.probes();
    if let Some(closing) = closing_that_it_answers(lab, &probes[..1])? {
        return Ok(Some(text!(
            "its numbers are right, but it prints one more for the `{closing}` that ends the input. Stop when the size is 0",
            "数字都对，但它把表示输入结束的 `{closing}` 也当成了一组数据。读到 0 时就应该结束"
        )));
    }
    let example = &probes[..lab.problem.boards.min(2)];
    let counts = counts(lab, example)?;
    let output = lab.problem.output(example, &counts);
    let lines = output.lines().map(|line| Text::verbatim(format!("`{}`", line.as_bstr())));
    let joined =
        |first: Text, next: Text| text!([first, next] "{first} and then {next}", "{first}，然后是 {next}");
    let lines = lines.reduce(joined).unwrap_or_default();
    if numbers_cases_from_zero(lab)? {
        return Ok(Some(text!([lines]
            "its counts are right, but it numbers the cases from 0. Number them from 1, such as {lines}",
            "方案数都对，但数据组的编号从 0 开始了。应该从 1 开始，例如 {lines}"
        )));
    }
    Ok(Some(text!([lines]
        "its numbers are right, but text is missing or extra. Print exactly one line for each board, \
         such as {lines}, with no prompts and no debugging output",
        "数字都对，但多了或少了一些文字。每个棋盘只输出一行，例如 {lines}，不要有提示语和调试信息"
    )))
}

/// For a program whose counts are wrong too.
pub(super) fn extra_output(lab: &mut Lab, failure: &Run) -> Result<Option<Text>> {
    const MIN_CONFIRMING_BOARDS: usize = 3;
    if !matches!(failure.verdict, Verdict::WrongAnswer(_) | Verdict::OutputLimit) {
        return Ok(None);
    }
    let has_extra = |run: &&Run| matches!(&run.verdict, Verdict::WrongAnswer(mismatch) if mismatch.extra > 0);
    let shown = lab.baseline()?.iter().filter(has_extra).count() >= MIN_CONFIRMING_BOARDS;
    Ok(shown.then(|| {
        text!(
            "it prints more than the answer. Print exactly one line for each board, with no prompts and no debugging output",
            "它输出了答案以外的内容。每个棋盘只输出一行，不要有提示语和调试信息"
        )
    }))
}

/// Whether its output is the right one with a 0 for the number of the case.
fn numbers_cases_from_zero(lab: &mut Lab) -> Result<bool> {
    all(lab.baseline()?.iter(), |run| {
        let expected = lab.expected(&run.boards[0])?;
        let from_zero = expected.replacen("1", "0", 1);
        Ok(numbers(&expected).len() == 2 && run.printed(lab.problem, &run.boards, &from_zero))
    })
}

/// The closing line, if the program is right once that is left out.
fn closing_that_it_answers(lab: &mut Lab, boards: &[Board]) -> Result<Option<String>> {
    let closing = lab.problem.writer.closing(boards.len() as u64)?;
    let mut input = lab.problem.input(boards)?;
    input.truncate(input.len() - closing.len());
    let shown = !closing.is_empty() && lab.run_input(boards, input, lab.limit)?.passed();
    Ok(shown.then(|| closing.trim_end().to_owned()))
}

fn counts(lab: &mut Lab, boards: &[Board]) -> Result<Vec<u128>> {
    boards.iter().map(|board| lab.count(board)).collect()
}

/// Whether the right count is at the same place in each output.
fn is_wrong_for_one_board(lab: &mut Lab) -> Result<bool> {
    let mut outputs = Vec::new();
    for run in lab.baseline()?.iter() {
        let Some(output) = run.stdout.whole().filter(|_| run.ended_well()) else { return Ok(false) };
        outputs.push((numbers(output), lab.count(&run.boards[0])? as i128));
    }
    Ok((0..NUMBERS_AT_EACH_END).any(|place| {
        outputs.iter().all(|(numbers, count)| numbers.get(place) == Some(count))
            || outputs.iter().all(|(numbers, count)| numbers.iter().nth_back(place) == Some(count))
    }))
}

/// Whether outputs for several boards are wrong, although they have the right counts in order.
fn is_wrong_between_boards(lab: &mut Lab) -> Result<bool> {
    all(lab.batches(), |boards| {
        let run = lab.run(&boards)?;
        let counts = counts(lab, &boards)?;
        let output = String::from_utf8_lossy(&run.stdout.start);
        // With no line ends between them the numbers run together, so this looks for their digits.
        let rest =
            counts.iter().try_fold(&*output, |rest, count| Some(rest.split_once(&count.to_string())?.1));
        Ok(run.ended_well() && !run.passed() && rest.is_some())
    })
}

/// Where every placement is printed, we forgive spacing that the judge may not. Returns the explanation and the input.
pub(super) fn spacing(lab: &mut Lab) -> Result<Option<(Text, Vec<u8>)>> {
    let lists_all = [Selection::AllInOrder, Selection::AllInAnyOrder];
    let listing = lab.problem.format.listing().filter(|listing| lists_all.contains(&listing.selection));
    let Some(listing) = listing.filter(|_| !lab.problem.strict) else { return Ok(None) };
    let mut boards = lab.probes();
    boards.reverse();
    boards.truncate(lab.problem.boards.min(2));
    let run = lab.run(&boards)?;
    let Some(output) = run.stdout.whole().filter(|_| run.passed()) else { return Ok(None) };
    // A judge that wants a blank line after each placement does not miss the last.
    let output = match listing.after_each {
        "" => output.to_vec(),
        blank => [output.trim_ascii_end(), b"\n", blank.as_bytes()].concat(),
    };
    let expected = lab.tester.expected(lab.problem, &boards)?.unwrap_or_default();
    let strict = Checker::new(lab.problem.format, true);
    let fault =
        strict.compare_on(boards.into_iter(), &expected[..], &output[..])?.and_then(|found| found.reason);
    let explain = |fault: Text| {
        text!([fault]
            "its spacing is not the judge's, which the judge may reject: {fault}; `--strict` tests that",
            "它的空格或空行和标准格式不一样，评测机可能不接受：{fault}；可以用 `--strict` 检查"
        )
    };
    Ok(fault.map(|fault| (explain(fault), run.input)))
}
