//! What the experiments share: small boards to try, and the runs on them.

use std::collections::HashSet;
use std::io::Seek;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;

use super::answers::Observation;
use super::{Occasion, Subject};
use crate::board::Board;
use crate::cases::{Generator, Recipe, with_blocked};
use crate::execute::{Exceeded, Execution, Program};
use crate::format::{Given, LineEnds};
use crate::problem::Problem;
use crate::run::{CountOptions, Counter};
use crate::support::host::Host;
use crate::support::spool::temporary_file;
use crate::verdict::{Run, Tester, Verdict, allowance};

/// A run on a small board gets a twentieth of the time limit, but at least this, and the program's start-up time on top.
const SHORTEST_LIMIT: Duration = Duration::from_millis(500);
const LONGEST_START_UP: Duration = Duration::from_secs(1);
/// After this many time-outs, nothing more is run.
const MAX_TIME_OUTS: usize = 5;
/// A program that has never ended gets only this part of that limit, and of those time-outs.
const HANGING_DIVISOR: u32 = 2;
/// A program whose answers are random should not pass for one that has a certain fault.
pub(super) const REPEATS: usize = 4;
/// A smaller count could turn up in an output by chance, as a size or as the number of a case.
const DISTINCTIVE_COUNT: usize = 10;

/// The program hangs, or our own count gave up.
#[derive(Debug, thiserror::Error)]
#[error("out of time")]
pub(super) struct OutOfTime;

pub(super) struct Lab<'a, 'h> {
    pub program: &'a Program,
    /// With LF, whatever the failing input has.
    pub problem: Problem,
    pub occasion: Occasion,
    pub tester: Tester<'h>,
    /// For one run on small boards.
    pub limit: Duration,
    pub start_up: Duration,
    time_outs_left: usize,
    pub answers: Option<Rc<[Observation]>>,
    /// The runs on the probes, one board each, up to the first that does not end by itself.
    baseline: Option<Rc<[Run]>>,
}

impl<'a, 'h> Lab<'a, 'h> {
    pub fn new(subject: &'a Subject<'a>, host: Host<'h>) -> Result<Self> {
        let divisor = if subject.start_up.is_none() { HANGING_DIVISOR } else { 1 };
        let start_up = subject.start_up.unwrap_or_default().min(LONGEST_START_UP);
        let limit = (subject.program.time_limit() / 20).max(SHORTEST_LIMIT) / divisor + start_up;
        let counter = Counter::new(&CountOptions::default().threads(1).give_up_after(limit))?;
        Ok(Self {
            program: subject.program,
            problem: subject.cases.problem.with_line_ends(LineEnds::Lf),
            occasion: subject.occasion,
            tester: Tester::new(counter, host),
            limit,
            start_up,
            time_outs_left: MAX_TIME_OUTS.div_ceil(divisor as usize),
            answers: None,
            baseline: None,
        })
    }

    pub fn may_run(&self) -> Result<(), OutOfTime> {
        if self.time_outs_left > 0 { Ok(()) } else { Err(OutOfTime) }
    }

    pub fn note(&mut self, run: &Execution) {
        self.time_outs_left =
            self.time_outs_left.saturating_sub((run.exceeded() == Some(Exceeded::Time)).into());
    }

    pub fn count(&mut self, board: &Board) -> Result<u128> {
        Ok(self.tester.counts(std::slice::from_ref(board))?.ok_or(OutOfTime)?[0])
    }

    /// The right output for `board` alone.
    pub fn expected(&mut self, board: &Board) -> Result<Vec<u8>> {
        Ok(self.tester.expected(self.problem, std::slice::from_ref(board))?.ok_or(OutOfTime)?)
    }

    pub fn run(&mut self, boards: &[Board]) -> Result<Run> {
        self.run_for(boards, self.limit)
    }

    pub fn run_for(&mut self, boards: &[Board], limit: Duration) -> Result<Run> {
        self.run_input(boards, self.problem.input(boards)?, limit)
    }

    pub fn run_input(&mut self, boards: &[Board], input: Vec<u8>, limit: Duration) -> Result<Run> {
        self.may_run()?;
        let run =
            self.tester.test_input(self.program, self.problem, boards, input, limit)?.ok_or(OutOfTime)?;
        self.note(&run);
        Ok(run)
    }

    /// The limit for an input like that of `failure`, which may be a large one.
    pub fn limit_like(&self, failure: &Run) -> Duration {
        let time = if failure.verdict == Verdict::TimeLimit { Duration::ZERO } else { failure.time.real };
        self.limit.max(2 * time)
    }

    pub fn probes(&self) -> Vec<Board> {
        probes(self.problem, [7, 8])
    }

    pub fn baseline(&mut self) -> Result<Rc<[Run]>> {
        if self.baseline.is_none() {
            let mut runs: Vec<Run> = Vec::new();
            for probe in self.probes() {
                if runs.last().is_none_or(|run| run.ended_well()) {
                    runs.push(self.run(&[probe])?);
                }
            }
            self.baseline = Some(runs.into());
        }
        Ok(self.baseline.clone().unwrap_or_default())
    }

    pub fn passes_every_probe(&mut self) -> Result<bool> {
        Ok(self.baseline()?.iter().all(Run::passed))
    }

    pub fn fails_every_probe(&mut self) -> Result<bool> {
        Ok(!self.baseline()?.iter().any(Run::passed))
    }

    /// Two inputs of several probes.
    pub fn batches(&self) -> [Vec<Board>; 2] {
        let probes = self.probes();
        [probes[..3].to_vec(), probes.iter().rev().take(2).cloned().collect()]
    }
}

/// The run on this `input`, and whether it has read any. The program shares its position in the file with us.
pub fn watched_run(
    program: &Program,
    input: &[u8],
    limit: Duration,
    host: Host,
) -> Result<(Execution, bool)> {
    let mut file = temporary_file(input)?;
    let run = program.run(&|| Ok(file.try_clone()?), allowance(program, limit), host)?;
    Ok((run, file.stream_position()? > 0))
}

/// A few boards that `problem` can hold, mostly of these `sizes`, whose counts are distinctive and all different.
pub(super) fn probes(problem: Problem, sizes: [usize; 2]) -> Vec<Board> {
    if problem.writer.given() != Given::Nothing {
        return partly_filled_boards(problem).take(5).collect();
    }
    if problem.has_only_sizes() {
        return [sizes[0], sizes[1], 5]
            .map(|size| with_blocked(problem.writer.only_size().unwrap_or(size), []))
            .into();
    }
    let mut counts = HashSet::new();
    let is_distinctive = |board: &Board| {
        let count = crate::question::list::placements(board).count();
        (count >= DISTINCTIVE_COUNT || board.size() < sizes[0]) && counts.insert(count)
    };
    random_boards(problem, sizes, 0.06).filter(is_distinctive).take(5).collect()
}

/// Seeded boards of the two `sizes` in turn, or of the one size that `problem` can hold.
pub fn random_boards(problem: Problem, sizes: [usize; 2], density: f64) -> impl Iterator<Item = Board> {
    let mut generator = Generator::new(Recipe { sizes: 1..=1, density, solvable: false }, 1)
        .with_given(problem.writer.given());
    let only = problem.writer.only_size();
    sizes.into_iter().cycle().take(200).map(move |size| generator.board_of(only.unwrap_or(size), density))
}

/// Seeded boards with a given queen or more, but with rows left to fill.
pub(super) fn partly_filled_boards(problem: Problem) -> impl Iterator<Item = Board> {
    random_boards(problem, [7, 8], 0.0)
        .filter(|board| (1..board.size() - 2).contains(&board.queens().count()))
}

/// Whether `test` holds for each of `items`. It stops at the first for which it does not.
pub fn all<T>(items: impl IntoIterator<Item = T>, test: impl FnMut(T) -> Result<bool>) -> Result<bool> {
    items.into_iter().map(test).find(|holds| !matches!(holds, Ok(true))).unwrap_or(Ok(true))
}

/// The whole numbers in `text`, with their signs.
pub(super) fn numbers(text: &[u8]) -> Vec<i128> {
    let words = text.split(|byte| !byte.is_ascii_digit() && *byte != b'-');
    words.filter_map(|word| str::from_utf8(word).ok()?.parse().ok()).collect()
}
