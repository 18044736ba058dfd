//! The experiment for memory errors and undefined behaviour: a build with the sanitizers reports them.

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::Result;

use super::Finding;
use super::lab::Lab;
use super::place::{lines_named, negative_index_advice, place};
use crate::board::Board;
use crate::cases::{Case, Cases, MIDDLE_SIZE, SearchCost, with_blocked};
use crate::execute::Program;
use crate::problem::Problem;
use crate::support::text::{Text, text};
use crate::support::words;
use crate::verdict::{Run, Tester, Verdict};

/// The search for a warning ends after this multiple of the limit of one run.
const BUDGET_IN_RUNS: u32 = 2;
const ADDRESS_ERROR: &str = "ERROR: AddressSanitizer: ";
const UNDEFINED_BEHAVIOUR: &str = ": runtime error: ";

/// What the sanitizers reported.
#[derive(Debug, PartialEq)]
struct SanitizerReport {
    /// The first line of the source that the report names.
    line: usize,
    kind: FaultKind,
    advice: Text,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum FaultKind {
    /// The sanitizers make each call take more of the stack, so the judge's build may not have this.
    StackOverflow,
    /// A bit mask has its highest bit set. The line that shows it is not the one at fault.
    UncutMask,
    NegativeIndex,
    Other,
}

/// A slow program is not slow because of a memory error, so that gets a warning instead.
pub(super) fn on_failure(lab: &mut Lab, failure: &Run) -> Result<Option<Text>> {
    if failure.verdict == Verdict::TimeLimit {
        return Ok(None);
    }
    let Some((fault, run)) = report_on(lab, &failure.boards, &failure.input, 4 * lab.limit)? else {
        return Ok(None);
    };
    if fault.kind == FaultKind::StackOverflow && failure.ended_well() {
        return Ok(None);
    }
    // An error that an ordinary board draws too, and that leaves the output the same in a build with quite another
    // memory layout, may well be harmless. It gets a warning if no other cause is found.
    if failure.ended_well() && run.verdict == failure.verdict {
        let probe = &lab.probes()[..1];
        if report_on(lab, probe, &lab.problem.input(probe)?, lab.limit)?.is_some() {
            return Ok(None);
        }
    }
    Ok(Some(fault.explain(lab.program)))
}

/// A mask that is never cut to the board shows when its highest bit is negated.
pub(super) fn uncut_mask(lab: &mut Lab, failure: &Run) -> Result<Option<Text>> {
    if !matches!(failure.verdict, Verdict::WrongAnswer(_)) {
        return Ok(None);
    }
    let report = report_on(lab, &failure.boards, &failure.input, lab.limit)?;
    Ok(report.and_then(|(fault, _)| (fault.kind == FaultKind::UncutMask).then(|| fault.explain(lab.program))))
}

/// Looks for an input that draws a report. Returns the explanation and the input.
pub(super) fn on_quick_inputs(lab: &mut Lab) -> Result<Option<(Text, Vec<u8>)>> {
    let start = lab.tester.spent;
    for boards in quick_inputs(lab.problem) {
        if lab.tester.spent - start > BUDGET_IN_RUNS * lab.limit {
            break;
        }
        let input = lab.problem.input(&boards)?;
        let report = report_on(lab, &boards, &input, lab.limit)?;
        if let Some((fault, _)) = report.filter(|(fault, _)| fault.kind != FaultKind::StackOverflow) {
            return Ok(Some((fault.explain(lab.program), input)));
        }
    }
    Ok(None)
}

/// Inputs that reach the ends of a program's arrays in little time: with the largest size, with the smallest, with one
/// between, and with the most boards.
fn quick_inputs(problem: Problem) -> Vec<Vec<Board>> {
    let (cases, Problem { smallest, largest, .. }) = (Cases { problem, seed: 1 }, problem);
    let is_quick =
        |case: &Case| case.cost == SearchCost::Negligible || !problem.writer.holds_blocked_squares();
    let large = cases.of_size(largest).into_iter().filter(is_quick);
    let (sparse, slow): (Vec<Case>, _) = large.partition(|case| case.cost == SearchCost::Negligible);
    let small =
        BTreeSet::from([smallest, largest.min(MIDDLE_SIZE)]).into_iter().filter(|_| smallest <= MIDDLE_SIZE);
    let quick = sparse.into_iter().chain(small.flat_map(|size| cases.of_size(size))).map(|case| case.boards);
    let fullest = (smallest <= MIDDLE_SIZE).then(|| cases.within(smallest..=smallest).fullest(0));
    quick.chain(fullest).chain(slow.into_iter().take(1).map(|case| case.boards)).collect()
}

/// Where the judge itself runs the sanitizers: the first run that they stop, and why.
pub fn failure_under_sanitizers(
    program: &Program,
    problem: Problem,
    tester: &mut Tester,
) -> Result<Option<(Run, Finding)>> {
    let Some(sanitized) = program.sanitized(tester.host)?.filter(|_| problem.site.has_sanitizers) else {
        return Ok(None);
    };
    let each_size = problem.sizes().map(|size| vec![with_blocked(size, [])]);
    for boards in each_size.chain([Cases { problem, seed: 1 }.fullest(0)]) {
        let run = tester.test(sanitized, problem, &boards, program.time_limit())?;
        let Some(run) = run.filter(|run| run.verdict != Verdict::TimeLimit) else { break };
        let fault = SanitizerReport::of(&run.long_stderr(), &program.submission.name());
        if let Some(fault) = fault.filter(|fault| fault.kind != FaultKind::StackOverflow) {
            return Ok(Some((run, Finding::new(super::MEMORY_ERROR, fault.explain(program)))));
        }
    }
    Ok(None)
}

fn report_on(
    lab: &mut Lab,
    boards: &[Board],
    input: &[u8],
    limit: Duration,
) -> Result<Option<(SanitizerReport, Run)>> {
    let Some(sanitized) = lab.program.sanitized(lab.tester.host)? else { return Ok(None) };
    let run = lab.tester.test_input(sanitized, lab.problem, boards, input.to_vec(), limit)?;
    Ok(run
        .and_then(|run| Some((SanitizerReport::of(&run.long_stderr(), &sanitized.submission.name())?, run))))
}

/// The line at which the sanitizers first find a fault in this `run`.
pub fn faulty_line(run: &Run, source: &str) -> Option<usize> {
    SanitizerReport::of(&run.long_stderr(), source).map(|fault| fault.line)
}

impl SanitizerReport {
    fn of(report: &str, source: &str) -> Option<Self> {
        let start =
            [UNDEFINED_BEHAVIOUR, ADDRESS_ERROR].into_iter().filter_map(|mark| report.find(mark)).min()?;
        let report = &report[report[..start].rfind('\n').map_or(0, |end| end + 1)..];
        let heading = report.lines().next()?;
        let line = lines_named(report, source).next()?;
        let (kind, advice) = match heading.split_once(UNDEFINED_BEHAVIOUR) {
            Some((_, error)) => undefined_behaviour(&words::printable(error)),
            None => address_error(heading.split_once(ADDRESS_ERROR)?.1.split([' ', ':']).next()?, report),
        };
        Some(Self { line, kind, advice })
    }

    fn explain(self, program: &Program) -> Text {
        let advice = self.advice;
        let place = place(&program.submission, self.line);
        let advice = match self.kind {
            FaultKind::UncutMask => return advice,
            FaultKind::NegativeIndex => advice.then(negative_index_advice(&program.submission, self.line)),
            _ => advice,
        };
        text!([place, advice] "{place}, {advice}", "{place}，{advice}")
    }
}

fn negative_index(error: &str) -> (FaultKind, Text) {
    (FaultKind::NegativeIndex, text!("an index is negative ({error})", "数组下标是负数（{error}）"))
}

fn undefined_behaviour(error: &str) -> (FaultKind, Text) {
    if error.starts_with("negation of -2147483648") || error.starts_with("negation of -9223372036854775808") {
        let advice = text!(
            "its mask of usable squares has bits far beyond the edge of the board. Where you compute that mask, \
             cut it to the board with `& ((1 << n) - 1)`",
            "表示可用位置的掩码里，有远在棋盘之外的位。计算这个掩码时，请用 `& ((1 << n) - 1)` 只保留棋盘内的位"
        );
        return (FaultKind::UncutMask, advice);
    }
    let advice = if error.starts_with("index -") {
        return negative_index(error);
    } else if error.contains("out of bounds") {
        text!(
            "an array is too short or an index is wrong ({error}). Make the array longer, or correct the index",
            "数组太小或下标有误（{error}）。请开大数组，或者改正下标"
        )
    } else if error.contains("null pointer") {
        text!(
            "it uses an element of an empty vector, or a null pointer. Give the vector its size first",
            "它访问了空 vector 的元素或空指针。请先给 vector 分配大小"
        )
    } else if error.contains("without returning a value") {
        text!(
            "a function ends without returning its value, which breaks at -O2. Add a `return`, or make it `void`",
            "函数没有返回值就结束了，开 O2 时会出错。请加上 `return`，或者把它改成 `void`"
        )
    } else {
        text!(
            "it does something that C and C++ leave undefined ({error}). Correct that line",
            "这里有未定义行为（{error}）。请改正这一行"
        )
    };
    (FaultKind::Other, advice)
}

fn address_error(kind: &str, report: &str) -> (FaultKind, Text) {
    let is_before_block = kind.starts_with("heap")
        && ["bytes to the left of", "bytes before"].iter().any(|words| report.contains(words));
    let advice = match kind {
        "stack-overflow" => text!(
            "it runs out of stack. Check that the recursion ends, and make large local arrays global",
            "栈溢出了。请检查递归能否结束，并把大的局部数组改成全局的"
        ),
        _ if is_before_block || kind.ends_with("underflow") => return negative_index(kind),
        _ if kind.contains("buffer-") => text!(
            "it reads or writes outside an array ({kind}). Make the array longer, or correct the index; \
             a string needs one more place than it has characters",
            "数组越界了（{kind}）。请开大数组，或者改正下标；字符串需要比它的长度多一个位置"
        ),
        _ => text!(
            "it uses memory that it does not own ({kind}). Check the indices and pointers there",
            "它访问了不属于自己的内存（{kind}）。请检查这里的下标和指针"
        ),
    };
    (if kind == "stack-overflow" { FaultKind::StackOverflow } else { FaultKind::Other }, advice)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_report_with_a_line_of_the_source_counts() {
        let address = "a.c:99 printed by the program\n==1==ERROR: AddressSanitizer: stack-buffer-overflow on address\n\
                       #0 0x1 in scanf interceptors.inc:343\n#1 0x2 in main a.c:12\n#2 0x3 in other a.c:40\n";
        let fault = SanitizerReport::of(address, "a.c").unwrap();
        assert!(fault.line == 12 && fault.advice.en.contains("outside an array (stack-buffer-overflow)"));
        assert_eq!(SanitizerReport::of(address, "b.c"), None);
        assert_eq!(
            SanitizerReport::of("==1==ERROR: AddressSanitizer failed to allocate\na.c:3\n", "a.c"),
            None
        );
    }

    #[test]
    fn only_an_index_past_the_end_is_told_to_make_the_array_longer() {
        let advice = |index: i32| {
            let report = format!("a.c:7:5: runtime error: index {index} out of bounds for type 'int [9]'\n");
            SanitizerReport::of(&report, "a.c").unwrap().advice.en
        };
        assert!(
            advice(9).contains("longer") && advice(-1).contains("negative") && !advice(-1).contains("longer")
        );
    }
}
