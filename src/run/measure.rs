//! Takes the samples that a measurement asks for.

use std::ops::ControlFlow;

use super::runner::Runner;
use super::sample::Sampler;
use crate::engine::{Control, Deadline, Engine, Job, Time, Work, Workspace};
use crate::plan::Measurement;

/// On the largest boards even the smallest piece takes a second, and an estimate needs two of those.
const OVERTIME_OF_ESTIMATE: f64 = 12.0;

/// Samples the `jobs` of each engine, until the rule or the `control` ends that.
pub(crate) fn measure<J: Job>(
    mut measurement: Measurement,
    jobs: impl Fn(Engine) -> Vec<J>,
    workspace: &mut Workspace,
    control: Control,
) -> Measurement {
    let overtime = if measurement.is_estimate { OVERTIME_OF_ESTIMATE } else { 1.0 };
    let end = Time::of_thread() + measurement.longest * overtime;
    let must_stop = || control.check().is_err() || Time::of_thread() > end;
    // Each is made for its first sample, since cutting the work into jobs can take a millisecond.
    let mut samplers: Vec<Option<Sampler<J>>> = measurement.entrants.iter().map(|_| None).collect();
    while let Some((next, length)) = measurement.next_to_sample()
        && !must_stop()
    {
        let (entrant, start) = (&mut measurement.entrants[next], Time::of_thread());
        let sampler =
            samplers[next].get_or_insert_with(|| Sampler::new(jobs(entrant.engine), entrant.planned, length));
        let _ = sampler.sample(workspace, length, Control::cancelled_by(&must_stop));
        entrant.samples = sampler.samples(entrant.samples.spent + (Time::of_thread() - start));
    }
    measurement
}

impl Runner {
    /// Measures searches on some `work`, at most until the `deadline`. It calls `report` several times a second.
    pub fn measure(
        &mut self,
        measurement: Measurement,
        work: &Work,
        deadline: Deadline,
        report: &mut dyn FnMut() -> ControlFlow<()>,
    ) -> ControlFlow<(), Measurement> {
        let simd = self.simd;
        let jobs = |engine: Engine| engine.search().expect("no other is sampled").jobs_of(work, simd);
        let run = |workspace: &mut Workspace, measurement, control: Control| {
            measure(measurement, jobs, workspace, control.with_deadline(deadline))
        };
        let mut measured = None;
        self.pool.run(1, [measurement].into_iter(), run, |result| {
            measured = measured.take().or(result);
            report()
        })?;
        ControlFlow::Continue(measured.expect("it was run"))
    }
}
