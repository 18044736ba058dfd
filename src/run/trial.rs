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
    let mut totals = vec![Time::ZERO; trial.searches.len()];
    let mut order: Vec<usize> = (0..totals.len()).collect();
    for (board, rows) in trial.boards.iter().enumerate() {
        let mut limit = trial.limit;
        for &entrant in &order {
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
            totals[entrant] += time;
            limit = limit.min(time * BEHIND);
        }
        order.sort_by(|&a, &b| totals[a].total_cmp(totals[b]));
        let leader = totals[order[0]];
        // One that is far behind is not timed again, and must not catch up by that.
        for &entrant in
            order.iter().filter(|&&entrant| totals[entrant] >= leader * BEHIND * BEHIND).collect::<Vec<_>>()
        {
            totals[entrant] = Time::nanos(f64::INFINITY);
        }
        order.retain(|&entrant| totals[entrant].as_seconds().is_finite());
    }
    Some(trial.lesson(&totals))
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
