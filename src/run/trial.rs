//! Takes the times that a trial asks for.

use std::time::Instant;

use super::Sampler;
use crate::engine::Simd;
use crate::engine::{Control, Search, Time, Work, Workspace};
use crate::plan::{Lesson, Trial};

/// A search is stopped when it has taken this many times as long as the best on that board.
const BEHIND: f64 = 2.0;

/// `None` if the formulas hold.
pub(super) fn run(trial: &Trial, workspace: &mut Workspace, simd: Simd) -> Option<Lesson> {
    // The index and the total time of each search that is still in the running, the best first.
    let mut standings: Vec<(usize, Time)> =
        (0..trial.searches.len()).map(|index| (index, Time::ZERO)).collect();
    for (board, rows) in trial.boards.iter().enumerate() {
        let mut limit = trial.limit;
        for &mut (entrant, ref mut total) in &mut standings {
            let (search, planned) = &trial.searches[entrant];
            let start = Instant::now();
            let time = match search.count_alone(
                workspace,
                rows,
                planned[board],
                Control::within(limit.to_duration()),
            ) {
                Ok(_) => start.elapsed().into(),
                Err(_) if limit < trial.limit => limit * BEHIND,
                Err(_) => sampled(search, (rows, planned[board]), limit, workspace, simd),
            };
            if (board, entrant) == (0, 0) && trial.is_as_planned(time) {
                return None;
            }
            *total += time;
            limit = limit.min(time * BEHIND);
        }
        standings.sort_by(|a, b| a.1.total_cmp(b.1));
        let (_, leader) = standings[0];
        standings.retain(|&(_, total)| total <= leader * BEHIND * BEHIND);
    }
    let (winner, total) = standings[0];
    Some(trial.lesson(winner, total))
}

/// The time of a count that has outlasted the `limit`, from samples that take as long again.
fn sampled(
    search: &Search,
    (rows, planned): (&[u64], Time),
    limit: Time,
    workspace: &mut Workspace,
    simd: Simd,
) -> Time {
    let mut sampler = Sampler::new(
        search.jobs_of(&Work::of_board(rows), simd),
        planned.max(limit),
        search.sample_time / 2.0,
    );
    let control = Control::within(limit.to_duration());
    while control.check().is_ok() && sampler.sample(workspace, control).is_ok() {}
    sampler.mean().unwrap_or(planned).max(limit * BEHIND)
}
