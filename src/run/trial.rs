//! Takes the times that a trial asks for.

use std::time::Instant;

use super::Sampler;
use crate::engine::{Control, Search, Simd, Time, Work, Workspace};
use crate::plan::{Calibration, Trial};

/// A search is stopped when it has taken this many times as long as the best on that board.
const BEHIND: f64 = 2.0;

/// `None` if the formulas hold.
pub(super) fn run(trial: &Trial, workspace: &mut Workspace, simd: Simd) -> Option<Calibration> {
    if formulas_hold(trial, workspace, simd) {
        return None;
    }
    // The index and the total time of each search that is still in the running, the best first.
    let mut standings: Vec<(usize, Time)> =
        (0..trial.searches.len()).map(|index| (index, Time::ZERO)).collect();
    for (board, rows) in trial.boards.iter().enumerate() {
        let mut limit = trial.limit;
        for &mut (entrant, ref mut total) in &mut standings {
            let (search, planned) = &trial.searches[entrant];
            let board = (&rows[..], planned[board]);
            let time = match timed(search, board, limit, workspace) {
                Some(time) => time,
                None if limit < trial.limit => limit * BEHIND,
                None => sampled(search, board, limit, workspace, simd),
            };
            *total += time;
            limit = limit.min(time * BEHIND);
        }
        standings.sort_by(|a, b| a.1.total_cmp(b.1));
        let (_, leader) = standings[0];
        standings.retain(|&(_, total)| total <= leader * BEHIND * BEHIND);
    }
    let (winner, total) = standings[0];
    Some(trial.calibration(winner, total))
}

/// Whether the favourite takes about its planned time on the first board, and no rival is far quicker there.
fn formulas_hold(trial: &Trial, workspace: &mut Workspace, simd: Simd) -> bool {
    let ((favourite, planned), rivals) = trial.searches.split_first().expect("a trial has a favourite");
    let rows = &trial.boards[0][..];
    let board = (rows, planned[0]);
    // The first run pays for touching the search's memory and code, which a batch does only once.
    timed(favourite, board, trial.limit / BEHIND, workspace);
    let time = timed(favourite, board, trial.limit, workspace)
        .unwrap_or_else(|| sampled(favourite, board, trial.limit, workspace, simd));
    let to_beat = time.min(trial.limit) / BEHIND;
    trial.is_as_planned(time)
        && rivals
            .iter()
            .all(|(rival, planned)| timed(rival, (rows, planned[0]), to_beat, workspace).is_none())
}

/// The time of a whole count, unless it outlasts the `limit`.
fn timed(
    search: &Search,
    (rows, planned): (&[u64], Time),
    limit: Time,
    workspace: &mut Workspace,
) -> Option<Time> {
    let start = Instant::now();
    search.count_alone(workspace, rows, planned, Control::within(limit.to_duration())).ok()?;
    Some(start.elapsed().into())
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
