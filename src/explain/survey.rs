//! Works out how a textbook program is to be tested: whether it reads a size, what it prints, and how far it is quick.

use std::time::Duration;

use anyhow::Result;
use regex_lite::Regex;

use super::lab::watched_run;
use crate::cases::with_blocked;
use crate::execute::{Program, Tokens};
use crate::problem::{Expect, Problem};
use crate::support::text::Text;
use crate::verdict::{Printout, READABLE_SIZES, Run, Tester, Verdict};

/// Most programs are written for this size. All must take it, and those from 4 up to it.
const USUAL_SIZE: usize = 8;
/// After a run with more CPU time than this, no larger size is tried.
const QUICK: Duration = Duration::from_millis(400);
/// For a size that has no placement, for which a program may ask again, or search for ever.
const SMALL_LIMIT: Duration = Duration::from_secs(1);

/// Returns the problem with the sizes that were tried and one kind of output, the runs on those sizes, and what was
/// understood of the output. Of the sizes that the user has named, none is left out.
pub fn survey(program: &Program, tester: &mut Tester) -> Result<(Problem, Vec<Run>, Option<Text>)> {
    let mut problem = with_its_input(program, program.settings.problem, tester)?;
    let wanted = problem.textbook.unwrap_or(Expect::Anything);
    let may_narrow = !problem.sizes_are_named && problem.writer.only_size().is_none();
    let (mut runs, mut kind, mut understood) = (Vec::new(), Expect::Anything, None);
    for size in problem.sizes() {
        let is_small = size < *READABLE_SIZES.start();
        let limit = if is_small && may_narrow { SMALL_LIMIT } else { program.time_limit() };
        let run =
            tester.test(program, problem, &[with_blocked(size, [])], limit)?.expect("it needs no count");
        let is_refused = matches!(run.verdict, Verdict::Unreadable(_)) || run.exceeded().is_some();
        if may_narrow && is_refused && (is_small || size > USUAL_SIZE) {
            runs.retain(|_| !is_small);
            if is_small { continue } else { break }
        }
        if (size <= USUAL_SIZE || runs.is_empty()) && !is_refused && run.ended_well() {
            let printout = Printout::of(&run.stdout, size)?;
            // At sizes 4 and 6, one placement is also one of each class.
            if !is_small && (size != 6 || kind == Expect::Anything) {
                kind = printout.kind();
            }
            understood = printout.judge(wanted).ok();
        }
        if may_narrow && !is_small && !run.passed() {
            // A real board shows a fault better than one that should not be there.
            runs.retain(|run: &Run| READABLE_SIZES.contains(&run.boards[0].size()));
        }
        let is_slow = run.verdict == Verdict::TimeLimit || (may_narrow && !is_small && run.time.cpu > QUICK);
        let is_last = is_slow || (!run.passed() && size >= USUAL_SIZE);
        runs.push(run);
        if is_last {
            break;
        }
    }
    // At size 4, a total that is twice too large looks like the size. A larger size then shows the fault.
    if kind == Expect::Count && runs.iter().any(|run| matches!(run.verdict, Verdict::WrongAnswer(_))) {
        runs.retain(|run| run.boards[0].size() != 4 || !matches!(run.verdict, Verdict::Unreadable(_)));
    }
    let expect = if wanted == Expect::Anything { kind } else { wanted };
    for run in runs.iter_mut().filter(|run| run.passed()) {
        run.verdict = Verdict::of_textbook(&mut run.execution, expect, run.boards[0].size())?;
    }
    if let (true, Some(first), Some(last)) = (may_narrow, runs.first(), runs.last()) {
        (problem.smallest, problem.largest) = (first.boards[0].size(), last.boards[0].size());
    }
    Ok((Problem { textbook: Some(expect), ..problem }, runs, understood))
}

/// The same `problem` if the program reads a size, and otherwise the one with only the size that it has built in.
pub(super) fn with_its_input(program: &Program, problem: Problem, tester: &Tester) -> Result<Problem> {
    let run = |input: &str| watched_run(program, input.as_bytes(), program.time_limit(), tester.host);
    let source = program.submission.tokens();
    let fixed = |output: &[u8], has_menu: bool| match size_of(output, source.as_ref()) {
        size if problem.sizes_are_named && problem.sizes() != (size..=size) => problem,
        size => {
            let writer = problem.writer.for_fixed_size(size, has_menu);
            Problem { smallest: size, largest: size, writer, ..problem }
        }
    };
    let (five, has_read) = run("5\n")?;
    let printout = Printout::read(&five.stdout.start, 5);
    if has_read && !printout.has_boards() {
        let (chosen, _) = run("1\n")?;
        if Printout::read(&chosen.stdout.start, USUAL_SIZE).has_boards() {
            return Ok(fixed(&chosen.stdout.start, true));
        }
    }
    // It may only wait for a key.
    let reads_number = Regex::new(r#"nextInt|parseInt|scanf(_s)?\s*\(\s*" ?%d|cin\s*>>|int\s*\(\s*input"#)?;
    let may_ignore_size = !source.as_ref().is_some_and(|source| reads_number.is_match(&source.masked));
    let has_other_size = printout.own_size().is_some_and(|size| size != 5);
    let is_fixed =
        !has_read || (may_ignore_size && (has_other_size || run("6\n")?.0.stdout.start == five.stdout.start));
    Ok(if is_fixed { fixed(&five.stdout.start, false) } else { problem })
}

/// The size that an `output` is for. If it has only a total, the size is one that it names, or else that its `source` does.
pub fn size_of(output: &[u8], source: Option<&Tokens>) -> usize {
    let printout = Printout::read(output, USUAL_SIZE);
    let in_source = |source: &Tokens| -> Vec<usize> {
        let outside_brackets = (0..source.len()).filter(|&index| source.before(index) != "[");
        outside_brackets.filter_map(|index| source.at(index).parse().ok()).collect()
    };
    let plausible =
        |sizes: Vec<usize>| Vec::from_iter(sizes.into_iter().filter(|size| (4..=16).contains(size)));
    let named = [printout.numbers().collect(), source.map_or_else(|| (7..=14).collect(), in_source)];
    let sizes = named.map(plausible).into_iter().find(|sizes| !sizes.is_empty()).unwrap_or_default();
    let fits = |&size: &usize| Printout::read(output, size).judge(Expect::Count).is_ok();
    // With a size that is 1 off, a wrong program for 8 has the right total of another.
    let is_usual = source.is_some() && sizes.contains(&USUAL_SIZE);
    let fitting = sizes.iter().copied().filter(|_| !is_usual).find(fits);
    printout.own_size().or(fitting).or((sizes.len() == 1).then(|| sizes[0])).unwrap_or(USUAL_SIZE)
}
