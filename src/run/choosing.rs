//! Chooses the search for a large count: by the planner's formula if it is short, and else by a race.

use std::ops::ControlFlow;
use std::time::Duration;

use super::Counter;
use crate::engine::{CountJob, Deadline, Engine, Part, Search, Simd, Time, Work, join};
use crate::plan::{self, Choice};
use crate::run::race::Race;

/// A race takes some milliseconds, so it is held for a count that would keep all threads busy this long.
const WORTH_A_RACE: Time = Time::millis(20.0);
/// The formula is fitted to boards like these, so there a race can gain little.
const WORTH_A_RACE_IF_NEARLY_OPEN: Time = Time::millis(1000.0);
const LONGEST_RACE: Time = Time::millis(500.0);
/// After a false start, the race lasts at least this share of the time that was lost.
const RACE_OVER_LOST: f64 = 0.25;
/// A count that is expected to take this long has had a thorough race, and is never started again.
const LONGEST_RESTARTED: Time = Time::millis(2000.0);
/// A count that had to start again is expected to take at least so many times what was lost.
const RESTARTED_OVER_LOST: f64 = 2.0;

pub(super) struct Plan {
    pub choice: Choice,
    pub jobs: Vec<CountJob>,
    /// If little is done after this time, the choice is worth making again.
    pub patience: Option<Duration>,
}

impl Counter {
    /// Picks one of the `candidates` for some `work` on the board with these `rows`, on which some time has
    /// been `lost`. A race ends at the `deadline`, and calls `report` several times a second.
    pub(super) fn plan_work(
        &mut self,
        rows: &[u64],
        work: &Work,
        candidates: Vec<Choice>,
        lost: Duration,
        deadline: Deadline,
        report: &mut dyn FnMut() -> ControlFlow<()>,
    ) -> ControlFlow<(), Plan> {
        let (favourite, has_rivals, simd) = (candidates[0], candidates.len() > 1, self.simd);
        let threads = self.threads_at_work(favourite.time.max(WORTH_A_RACE));
        let worth_a_race =
            if plan::is_nearly_open(rows) { WORTH_A_RACE_IF_NEARLY_OPEN } else { WORTH_A_RACE };
        let jobs = &|search: &'static Search| jobs(search, simd, work);
        let (Choice { search, time }, jobs) = if has_rivals
            && (favourite.time / threads as f64 >= worth_a_race || !lost.is_zero())
        {
            let race = Race { threads, shortest: Time::from(lost) * RACE_OVER_LOST, longest: LONGEST_RACE };
            self.pool.run_here(
                |workspace, control| race.run(workspace, candidates, jobs, control.with_deadline(deadline)),
                report,
            )?
        } else {
            (favourite, jobs(favourite.search))
        };
        let time = time.max(Time::from(lost) * RESTARTED_OVER_LOST);
        let waiting = time / threads as f64;
        let patience =
            (has_rivals && waiting < LONGEST_RESTARTED).then(|| self.patience.with(waiting.max(lost.into())));
        ControlFlow::Continue(Plan { choice: Choice { search, time }, jobs, patience })
    }

    /// How many threads really run at once, on work that takes one thread this `time`.
    pub(super) fn threads_at_work(&mut self, time: Time) -> usize {
        self.pool.threads_for(time).min(self.pool.cores())
    }

    /// The searches that may be the best for some `work` that is this `share` of a board, by the formula.
    /// The favourite comes first.
    pub(super) fn candidates(&self, rows: &[u64], work: &Work, share: f64) -> Vec<Choice> {
        if !work.tiles.is_empty() {
            let Choice { search, time } = plan::choose(Engine::Join, self.simd, rows);
            return vec![Choice { search, time: time * share }];
        }
        if work.parts.is_empty() {
            return vec![Choice { time: Time::nanos(1.0), ..self.choose(rows) }];
        }
        plan::plausible(plan::costs(self.engine, self.simd, &work.parts), rows)
    }

    /// As [`Self::candidates`], but only those that a thread has the memory for.
    pub(super) fn candidates_that_fit(&mut self, rows: &[u64], work: &Work, share: f64) -> Vec<Choice> {
        let mut candidates = self.candidates(rows, work, share);
        // Nothing but the join can count tiles, and its memory was checked when they were handed over.
        if work.tiles.is_empty() {
            candidates.retain(|choice| self.pool.make_room((choice.search.memory)(rows)));
        }
        if candidates.is_empty() {
            candidates = plan::frugal(self.simd, &work.parts, rows);
        }
        candidates
    }
}

/// The jobs of `search` for some `work`.
fn jobs(search: &'static Search, simd: Simd, Work { parts, tiles }: &Work) -> Vec<CountJob> {
    let unopened = |part: &Part| {
        // In seconds, as for the join's tiles, which may be its siblings.
        let effort = plan::choose(search.engine, simd, &part.rows).time.as_seconds();
        CountJob::unopened(part.clone(), search.jobs, effort)
    };
    match &parts[..] {
        [whole] if tiles.is_empty() => (search.jobs)(whole.clone()),
        _ => parts.iter().map(unopened).chain(join::of_tiles(tiles.clone())).collect(),
    }
}
