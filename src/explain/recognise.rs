//! Works out which problem a program is written for, from what it reads and prints. It need not be right.
//!
//! It gets small inputs of each problem in turn. A problem fits if the outputs look like its answers. That is too little
//! where the answer is one number, so that must also depend on the squares, or the program must read only a size.

use std::time::Duration;

use anyhow::Result;
use bstr::ByteSlice;

use super::lab::{Lab, probes, watched_run};
use super::survey::with_its_input;
use crate::board::Board;
use crate::cases::{all_squares, with_blocked};
use crate::execute::{CompileError, Exceeded, Execution, Program, Submission, Tokens};
use crate::format::Format;
use crate::problem::Problem;
use crate::support::text::Text;
use crate::verdict::{Outline, Printout, Run, Tester, Verdict, allowance};

/// The formats that are tried, from the most to the least distinctive. CSES comes before Luogu because its solutions
/// also react to Luogu's grids.
const CANDIDATES: &str = "uva11195 cses1624 p1562 hdu2553 swea2806 holeynqueensbatman counted uva750 alds1_13_a \
                          boj30242 p1219 acwing843 csplib boj9663";
const SIZE_TO_COUNT: &str = "boj9663";
const SIZE: &[u8] = b"7\n";
const LIMIT: Duration = Duration::from_secs(1);
/// A program that has never ended is given up after this many time-outs.
const MAX_HANGS: usize = 4;
/// A program that waits for input is stopped after three times this, or more if it is slow.
const SHORTEST_WAIT: Duration = Duration::from_millis(50);
/// With these names a source can read a line or a word, and with the next ones its whole input at once.
const READS: &str = "cin scanf fscanf getchar fgets stdin Stdin input raw_input Scanner BufferedReader readline readln Scan \
                     freopen fopen ifstream open";
const READS_ALL: [&str; 6] =
    ["read", "readlines", "readFileSync", "createInterface", "read_to_string", "ReadAll"];

/// What the program must do for a problem to fit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    LooksAlike,
    IsRight,
}

/// The problem that `program` is written for, if any fits. Only a judge's problem has answers that it must be right on.
pub fn recognise(program: &Program, fit: Fit, tester: &mut Tester) -> Result<Option<Problem>> {
    let mut prober = Prober { program, tester, hangs: Some(0) };
    if let Some(problem) = program.submission.problem_of_method()
        && prober.is_a_method_for(problem)?
    {
        return Ok(Some(problem));
    }
    if prober.fits(Problem::usual(), Fit::IsRight)? {
        return Ok(Some(Problem::usual()));
    }
    let (alone, has_read) = watched_run(program, SIZE, LIMIT, prober.tester.host)?;
    let mut judge = None;
    // One that was stopped may not have come so far.
    for name in CANDIDATES.split(' ').filter(|_| has_read || alone.exceeded() == Some(Exceeded::Time)) {
        let problem = Problem::named(name).expect("it is in the table");
        if judge.is_none() && prober.hangs < Some(MAX_HANGS) && prober.fits(problem, fit)? {
            judge = Some(problem);
        }
    }
    let is_textbook = fit == Fit::LooksAlike && prober.is_textbook(judge, &alone, has_read)?;
    Ok(is_textbook.then(Problem::textbook).or(judge))
}

/// The problem whose method a source has, if it has no way to read an input, and nothing that could call the method.
pub fn bare_method(submission: &Submission) -> Option<Problem> {
    let (tokens, language) = submission.tokens().zip(submission.language)?;
    let is_called =
        |method: &str| if language.needs_main { tokens.has("main") } else { tokens.find(method).count() > 1 };
    submission
        .problem_of_method()
        .filter(|problem| !may_read(&tokens) && !problem.method.is_some_and(is_called))
}

fn may_read(tokens: &Tokens) -> bool {
    READS.split(' ').chain(READS_ALL).any(|name| tokens.has(name))
}

/// Whether an `output` is one number and nothing else.
fn is_bare(output: &[u8]) -> bool {
    Outline::of(output) == Outline::Numbers(1) && output.trim_ascii().lines().count() == 1
}

struct Prober<'a, 'h> {
    program: &'a Program,
    tester: &'a mut Tester<'h>,
    /// The number of time-outs, until a run has ended by itself.
    hangs: Option<usize>,
}

impl Prober<'_, '_> {
    /// A `main` that only tries the method out does not make it a solution of another problem. But programs for a course
    /// have functions of these names too, so the method must return what the judge wants.
    fn is_a_method_for(&mut self, problem: Problem) -> Result<bool> {
        let Program { submission, settings, .. } = self.program;
        let (alone, has_read) = watched_run(self.program, SIZE, LIMIT, self.tester.host)?;
        let is_silent = !has_read && alone.ended_well() && alone.stdout.start.trim_ascii().is_empty();
        let has_plain_name = problem.method == Some("solution");
        if has_plain_name && (has_read || !(is_silent || is_bare(&alone.stdout.start))) {
            return Ok(false);
        }
        let built = Program::build(submission, &settings.for_problem(problem), self.tester.host);
        let Some(solution) = CompileError::allowed(built)? else { return Ok(false) };
        if has_read {
            return Ok(self.tester.passes(&solution, problem, &inputs(problem), LIMIT)?
                && self.reads_only_a_size(false)?);
        }
        let boards = [with_blocked(5, [])];
        let expected = self.tester.expected(problem, &boards)?.unwrap_or_default();
        let returns_answer =
            |run: Run| looks_alike(problem, &run, &expected) || (run.ended_well() && run.stdout.length == 0);
        Ok(is_silent || self.tester.test(&solution, problem, &boards, LIMIT)?.is_some_and(returns_answer))
    }

    /// From the `judge` that fits, and its run on a size `alone`. A judge's solution with a bug stays that.
    fn is_textbook(&mut self, judge: Option<Problem>, alone: &Execution, has_read: bool) -> Result<bool> {
        let (program, output) = (self.program, &alone.stdout.start);
        let (has_boards, is_silent) =
            (Printout::read(output, 7).has_boards(), output.trim_ascii().is_empty());
        if !has_read {
            // It may have failed to open a file, or have crashed before it came to read.
            let is_judges =
                program.submission.tokens().map_or(is_silent || is_bare(output), |tokens| may_read(&tokens));
            return Ok(has_boards || !is_judges || (!is_silent && self.passes_as_textbook(true)?));
        }
        let Some(judge) = judge else { return Ok(has_boards && self.reads_only_a_size(true)?) };
        let has_listing = judge.format.answers_with_placements();
        if !(has_listing || judge.name == SIZE_TO_COUNT) || self.fits(judge, Fit::IsRight)? {
            return Ok(false);
        }
        Ok(match has_listing {
            true => self.reads_only_a_size(true)? && self.passes_as_textbook(false)?,
            false => !(is_silent || is_bare(output)) || self.passes_as_textbook(true)?,
        })
    }

    fn passes_as_textbook(&mut self, needs_fixed_size: bool) -> Result<bool> {
        let problem = with_its_input(self.program, Problem::textbook(), self.tester)?;
        let size = problem.writer.only_size().or((!needs_fixed_size).then_some(7));
        let Some(size) = size else { return Ok(false) };
        self.tester.passes(self.program, problem, &[vec![with_blocked(size, [])]], self.program.time_limit())
    }

    fn fits(&mut self, problem: Problem, fit: Fit) -> Result<bool> {
        let Some(outputs) = self.outputs(problem, fit)? else { return Ok(false) };
        let has_listing = problem.format.answers_with_placements();
        Ok(match problem.boards {
            // A tolerant solution of the usual problem skips the number of boards.
            _ if problem.format == Format::Counted => self.outputs(Problem::usual(), fit)?.is_none(),
            1 if problem.writer.holds_blocked_squares() => outputs.iter().any(|output| *output != outputs[0]),
            // What a program reads from a file cannot be watched.
            1 if problem.has_only_sizes() && self.program.settings.io_files.input.is_some() => has_listing,
            1 if problem.has_only_sizes() => self.reads_only_a_size(has_listing)?,
            _ => true,
        })
    }

    /// Its outputs for the inputs of `problem`, if each fits.
    fn outputs(&mut self, problem: Problem, fit: Fit) -> Result<Option<Vec<Vec<u8>>>> {
        let mut outputs = Vec::new();
        for boards in inputs(problem) {
            let Some(run) = self.tester.test(self.program, problem, &boards, LIMIT)? else { return Ok(None) };
            self.hangs = self.hangs.filter(|_| run.verdict == Verdict::TimeLimit).map(|hangs| hangs + 1);
            let expected = self.tester.expected(problem, &boards)?.unwrap_or_default();
            // Whatever reads only a size, and fits nothing else, is taken for that.
            let is_alike = problem.name == SIZE_TO_COUNT || looks_alike(problem, &run, &expected);
            if !(run.passed() || (fit == Fit::LooksAlike && is_alike)) {
                return Ok(None);
            }
            outputs.push(run.execution.stdout.start);
        }
        Ok(Some(outputs))
    }

    /// A program that reads a grid and ignores it prints the same as one that reads only a size. But it waits for the
    /// grid, which shows on a pipe that stays open.
    fn reads_only_a_size(&mut self, prints_placements: bool) -> Result<bool> {
        const MORE: &[u8] = b"7\n5\n1\n";
        let grid = Problem::usual().input(&[with_blocked(7, [])])?;
        let (program, host) = (self.program, self.tester.host);
        let (alone, has_read) = watched_run(program, SIZE, LIMIT, self.tester.host)?;
        if !has_read || alone.exceeded() == Some(Exceeded::Time) {
            return Ok(false);
        }
        let patience = allowance(program, SHORTEST_WAIT.max(2 * alone.time.real));
        let waits_after = |input| {
            anyhow::Ok(program.run_on_open_pipe(input, patience, host)?.exceeded() == Some(Exceeded::Time))
        };
        // No judge asks for the placements on a grid, so there a program may read to the end of its input.
        if !waits_after(SIZE)? || (prints_placements && waits_after(&grid)?) {
            return Ok(true);
        }
        // It may take each number for a size, or wait for a key at its end, or read to the end and use only the start.
        Ok((alone.ended_well() || (prints_placements && alone.ended_by_itself()))
            && (watched_run(program, MORE, LIMIT, self.tester.host)?.0.stdout.start != alone.stdout.start
                || program.run_on_open_pipe(MORE, patience, host)?.ended_by_itself()
                || program.submission.tokens().is_some_and(|tokens| uses_only_the_start(&tokens))))
    }
}

/// A few inputs of several boards, or three of one. Those of one with blocked squares have one size, and the last has no other.
fn inputs(problem: Problem) -> Vec<Vec<Board>> {
    let probes = probes(problem, [7, if problem.boards == 1 && !problem.has_only_sizes() { 7 } else { 6 }]);
    let size = probes[0].size();
    match &probes[..] {
        [first, _, third, ..] if problem.boards > 1 => {
            // With no holes to list, a board has too few words to pass for a grid.
            let open = problem.writer.holds_blocked_squares().then(|| vec![with_blocked(5, []); 4]);
            [probes[..3].to_vec(), [third, first].map(Board::clone).into()].into_iter().chain(open).collect()
        }
        [first, second, ..] if problem.writer.holds_blocked_squares() => {
            [first.clone(), second.clone(), with_blocked(size, all_squares(size))]
                .map(|board| vec![board])
                .into()
        }
        _ => probes.into_iter().take(3).map(|board| vec![board]).collect(),
    }
}

fn looks_alike(problem: Problem, run: &Run, expected: &[u8]) -> bool {
    let lines = |text: &[u8]| text.lines().filter(|line| !line.trim_ascii().is_empty()).count();
    let (got, outline) = (&run.stdout.start, Outline::of(expected));
    // A `void main` gives any exit code, but no message.
    let has_ended = run.ended_well() || (run.exceeded().is_none() && run.stderr_tail.is_empty());
    Outline::of(got) == outline
        && match outline {
            Outline::Label(_) | Outline::Row(_) => true,
            Outline::Numbers(_) if problem.format.answers_with_placements() => {
                (lines(got) == 1) == (lines(expected) == 1)
            }
            Outline::Numbers(_) => has_ended && lines(got) == lines(expected),
        }
}

/// Whether a source reads its whole input at once, and of the lines or words that it cuts that into, takes only `[0]`.
/// No run can tell such a program from one that keeps the other lines and ignores them.
fn uses_only_the_start(tokens: &Tokens) -> bool {
    let is_first = |index: usize| [1, 2, 3].map(|after| tokens.at(index + after)) == ["[", "0", "]"];
    let takes_only_first = |list: usize| {
        let is_filled = |index: usize| tokens.at(index + 1) == "=" || tokens.at(index + 2) == "push";
        let uses = || tokens.find(tokens.at(list)).filter(|&index| !is_filled(index));
        uses().next().is_some() && uses().all(is_first)
    };
    let is_harmless = |cut: usize| {
        let assigned = (1..cut).rfind(|&index| tokens.at(index) == "=").unwrap_or(0);
        let rest_of_line = (cut..).take_while(|&index| tokens.are_on_one_line(cut, index));
        rest_of_line.into_iter().any(|index| is_first(index) || tokens.at(index) == "next")
            || (tokens.before(assigned) == "]" && tokens.at(assigned.wrapping_sub(3)) == "[")
            || takes_only_first(assigned.wrapping_sub(1))
    };
    let mut cuts = (0..tokens.len()).filter(|&index| {
        tokens.at(index).starts_with("split")
            || (tokens.before(index) == "." && tokens.at(index).ends_with("lines"))
    });
    let gathers_lines = tokens.find("createInterface").next().and(tokens.find("push").next());
    // After the size has been read by itself, the rest can only be a grid.
    let reads_a_line = ["input", "readline", "read_line"]
        .iter()
        .any(|name| tokens.find(name).any(|index| tokens.at(index + 1) == "("));
    READS_ALL.iter().any(|name| tokens.has(name))
        && !reads_a_line
        && cuts.all(is_harmless)
        && gathers_lines.is_none_or(|push| takes_only_first(push.wrapping_sub(2)))
}

/// The experiment for a right solution of another problem than the one that it is tested for.
pub(super) fn other_problem(lab: &mut Lab, _: &Run) -> Result<Option<Text>> {
    if lab.fails_every_probe()? { advice(lab) } else { Ok(None) }
}

pub(super) fn advice(lab: &mut Lab) -> Result<Option<Text>> {
    let other = recognise(lab.program, Fit::IsRight, &mut lab.tester)?;
    Ok(other.filter(|other| other.name != lab.problem.name).map(Problem::advice))
}
