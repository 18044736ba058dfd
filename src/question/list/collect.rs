//! Finds all the placements of a board that has few, about as fast as they can be counted.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use fearless_simd::Level;

use crate::board::symmetry::Transform;
use crate::engine::{
    Control, CountJob, Deadline, Engine, Job, Part, Pieces, Resumable, Step, Stopped, Work, Workspace,
    constrained,
};
use crate::plan::choice;
use crate::run::Counter;

/// The most placements that are held, which bounds the memory.
const MOST: usize = 1 << 16;
/// This many are always worth holding.
const FEW: usize = 16;
/// The constrained search goes first, by itself, for this many steps of work, and one more for every few placements.
const QUICK_STEPS: usize = 24;
const FINEST_SHARE: f64 = 1.0 / 500.0;
const LONGEST_MEASUREMENT: Duration = Duration::from_millis(30);
const LONGEST_PIECE: Duration = Duration::from_millis(100);

pub(super) enum Collected {
    /// In lexicographic order.
    All(Vec<Vec<u8>>),
    /// There is at least one placement, and probably far more than enough.
    Many,
}

/// The placements of `part`, unless they are many more than `enough`. It calls `report` several times a second.
pub(super) fn collect(
    counter: &mut Counter,
    part: &Part,
    enough: usize,
    report: &mut dyn FnMut() -> ControlFlow<()>,
) -> ControlFlow<(), Collected> {
    let start = Instant::now();
    let enough = enough.clamp(1, MOST / 2);
    let mut collected = match collect_quickly(counter.workspace().level, part, enough.max(FEW)) {
        Some(collected) => collected,
        None => collect_by_jobs(counter, part, enough, start.elapsed(), report)?,
    };
    if let Collected::All(placements) = &mut collected {
        placements.sort_unstable();
        placements.dedup();
    }
    report()?;
    ControlFlow::Continue(collected)
}

/// `None` if that takes more than a few milliseconds.
fn collect_quickly(level: Level, part: &Part, enough: usize) -> Option<Collected> {
    let mut placements = Vec::new();
    let mut steps = 0;
    let flow = (constrained::SEARCH.list)(level, &part.rows, &mut |step| {
        match step {
            Step::Found(columns) => placements.push(columns.to_vec()),
            Step::Working => steps += 1,
        }
        let goes_on = placements.len() <= enough && steps < QUICK_STEPS + placements.len() / FEW;
        if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    match flow {
        ControlFlow::Continue(()) => Some(Collected::All(placements)),
        ControlFlow::Break(()) => (placements.len() > enough).then_some(Collected::Many),
    }
}

/// Runs the jobs of a count, on all threads and with the board's symmetry. Some time has been `lost` already.
fn collect_by_jobs(
    counter: &mut Counter,
    part: &Part,
    enough: usize,
    lost: Duration,
    report: &mut dyn FnMut() -> ControlFlow<()>,
) -> ControlFlow<(), Collected> {
    // Only a job that is a part of the board can be listed, and the frugal searches have such jobs.
    let candidates = choice::frugal(counter.planner.simd, std::slice::from_ref(part), &part.rows);
    let deadline = Deadline::after(Some(LONGEST_MEASUREMENT));
    let choice = counter.best_search(&part.rows, &candidates, lost, deadline, report)?;
    let counts_first = choice.search.engine != Engine::Constrained;
    // Placements come in clusters. Many small jobs, which are run by their size and not by their place in
    // the tree, come upon one far sooner than a depth-first search does.
    let mut pieces = Pieces::new((choice.search.jobs)(part.clone()));
    let largest = (CountJob::TARGET_TIME / choice.time).max(FINEST_SHARE);
    let jobs = std::iter::from_fn(|| pieces.next(largest))
        .map(|piece| Collect { job: piece.job, board: &part.rows, counts_first })
        .collect();

    let start = Instant::now();
    let mut placements = Vec::new();
    let mut end = None;
    let mut has_many = false;
    let flow = counter.run_jobs(jobs, choice.time, LONGEST_PIECE, Deadline::default(), &mut |found, _| {
        placements.extend(found.into_iter().flatten());
        // Stopping loses the work so far, so a search that has enough gets half as long again to finish.
        if placements.len() >= enough {
            let end = end.get_or_insert_with(|| Deadline::after(Some(start.elapsed() / 2)));
            has_many = placements.len() > MOST || end.has_passed();
        }
        if has_many { ControlFlow::Break(()) } else { report() }
    });
    if has_many {
        return ControlFlow::Continue(Collected::Many);
    }
    flow?.expect("there is no deadline");
    ControlFlow::Continue(Collected::All(placements))
}

/// Finds the placements of a `board` that one job of its count stands for, some of them more than once.
/// It stops when it has more than [`MOST`].
struct Collect<'a> {
    job: CountJob,
    board: &'a [u64],
    /// The job's own engine is faster than the constrained search, and most jobs have no placement.
    counts_first: bool,
}

impl Collect<'_> {
    /// A job may have turned the board, or stand for several images. So take every image that fits.
    fn images(&self, columns: &[u8]) -> impl Iterator<Item = Vec<u8>> {
        let fits =
            |image: &Vec<u8>| self.board.iter().zip(image).all(|(free, column)| free >> column & 1 == 1);
        Transform::ALL.into_iter().map(|transform| transform.of_placement(columns)).filter(fits)
    }
}

impl Job for Collect<'_> {
    type Output = Vec<Vec<u8>>;

    fn run(&self, workspace: &mut Workspace, control: Control) -> Result<Self::Output, Stopped> {
        let mut placements = Vec::new();
        let mut work = Work::default();
        if !self.counts_first || self.job.run(workspace, control)? > 0 {
            self.job.add_to(&mut work);
        }
        assert!(work.tiles.is_empty());
        for part in work.parts {
            let flow = (constrained::SEARCH.list)(workspace.level, &part.rows, &mut |step| {
                if let Step::Found(columns) = step {
                    placements.extend(self.images(columns));
                }
                let stops = placements.len() > MOST || (step == Step::Working && control.check().is_err());
                if stops { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            if flow.is_break() && placements.len() <= MOST {
                return Err(Stopped);
            }
        }
        Ok(placements)
    }

    fn effort(&self) -> f64 {
        self.job.effort()
    }

    fn split(&self) -> Option<Vec<Self>> {
        Some(self.job.split()?.into_iter().map(|job| Self { job, ..*self }).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::tests::{SUBGROUPS, listed_by, random, symmetric};
    use crate::engine::{classic, frontier};

    #[test]
    fn the_jobs_of_a_count_give_every_placement_whatever_the_symmetry() {
        let (mut counter, mut with_placements) = (Counter::default(), 0);
        for ((transforms, order), size) in SUBGROUPS.into_iter().flat_map(|group| [(group, 8), (group, 9)]) {
            let rows = symmetric(random(size, 0.2 / order as f64, false, 5), transforms).masks();
            let Some(part) = Part::settle(rows.clone(), 1) else { continue };
            let expected = listed_by(&classic::SEARCH, &rows);
            with_placements += usize::from(!expected.is_empty());
            for search in [&frontier::SEARCH, &constrained::SEARCH] {
                let jobs = (search.jobs)(part.clone()).into_iter();
                let mut pieces =
                    Pieces::new(jobs.map(|job| Collect { job, board: &rows, counts_first: true }).collect());
                let mut found: Vec<Vec<u8>> = std::iter::from_fn(|| pieces.next(0.05))
                    .flat_map(|piece| piece.job.run(counter.workspace(), Control::default()).unwrap())
                    .collect();
                found.sort();
                found.dedup();
                assert_eq!(found, expected, "{search:?} {rows:x?}");
            }
        }
        assert!(with_placements > 10);
    }
}
