//! Takes the samples that a race asks for.

use std::ops::ControlFlow;
use std::time::Instant;

use super::Sampler;
use super::runner::Runner;
use crate::engine::{Control, CountJob, Deadline, Time, Work, Workspace};
use crate::plan::{Choice, Race};

impl Runner {
    /// The fastest search for some `work`, or at the `deadline` the best so far. It calls `report` several times
    /// a second.
    pub fn race(
        &mut self,
        race: &Race,
        work: &Work,
        deadline: Deadline,
        report: &mut dyn FnMut() -> ControlFlow<()>,
    ) -> ControlFlow<(), Choice> {
        let simd = self.simd;
        let start = Instant::now();
        let run = |workspace: &mut Workspace, mut race: Race, control: Control| {
            // Each is made for its first sample, since cutting the work into jobs can take a millisecond.
            let mut samplers: Vec<Option<Sampler<CountJob>>> = race.entrants.iter().map(|_| None).collect();
            let control = control.with_deadline(deadline);
            let must_stop = || control.check().is_err() || Time::from(start.elapsed()) > Race::LONGEST;
            while let Some(next) = race.next_to_sample(start.elapsed().into())
                && !must_stop()
            {
                let entrant = &mut race.entrants[next];
                let Choice { search, time } = entrant.planned;
                let sampler = samplers[next].get_or_insert_with(|| {
                    Sampler::new(search.jobs_of(work, simd), time, entrant.sample_time())
                });
                if sampler.sample(workspace, Control::cancelled_by(&must_stop)).is_err() {
                    break;
                }
                entrant.mean = sampler.mean();
                entrant.samples = sampler.samples();
                entrant.spent = sampler.spent();
            }
            race.winner()
        };
        let mut winner = None;
        self.pool.run(1, [race.clone()].into_iter(), run, |result| {
            winner = winner.or(result);
            report()
        })?;
        ControlFlow::Continue(winner.expect("the race was run"))
    }
}
