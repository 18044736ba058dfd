//! Finds the fastest search for some work by timing samples of each.

use std::time::Instant;

use super::sample::Sampler;
use crate::engine::{Control, CountJob, Search, Stopped, Time, Workspace};
use crate::plan::Choice;

/// The race takes this share of the time that its leader is expected to need.
const SHARE: f64 = 0.04;
/// It goes on until each search has so many samples, if it can afford them.
const FEWEST_SAMPLES: usize = 4;
/// More samples than this would only tell apart searches that are about equally fast.
const MOST_SAMPLES: usize = 40;
/// A search is not sampled if one sample would take more than this share of the leader's time.
const DEAREST_SAMPLE: f64 = 0.03;
/// A mean of n samples puts a search out of the race if it is over the leader's by a factor of 1 + this / n.
const MARGIN: f64 = 8.0;
/// Small pieces run less efficiently than a whole count, so a planned time is raised to compare with measured ones.
const UNSAMPLED_HANDICAP: f64 = 2.0;

pub(crate) struct Race {
    /// How many threads will share the count. The race runs on one.
    pub threads: usize,
    /// It lasts at least this long, unless it is decided sooner.
    pub shortest: Time,
    pub longest: Time,
}

struct Entrant {
    planned: Choice,
    /// Made for the first sample, since cutting the work into jobs can take a millisecond.
    sampler: Option<Sampler<CountJob>>,
}

impl Entrant {
    /// Half of what an estimate takes. That adds a little overhead to every search alike.
    fn sample_time(&self) -> Time {
        self.planned.search.sample_time / 2.0
    }

    /// Samples that die out at once say little, so they count only by the time that they took.
    fn samples(&self) -> usize {
        let worth = |sampler: &Sampler<_>| (2.0 * (sampler.spent() / self.sample_time())) as usize;
        self.sampler.as_ref().map_or(0, |sampler| sampler.samples().min(worth(sampler)))
    }

    fn time(&self) -> Time {
        self.sampler.as_ref().and_then(Sampler::mean).unwrap_or(self.planned.time * UNSAMPLED_HANDICAP)
    }

    /// What it will have cost after one more sample.
    fn spent_after_next(&self) -> Time {
        self.sampler.as_ref().map_or(Time::ZERO, Sampler::spent) + self.sample_time()
    }
}

impl Race {
    /// The best of the `candidates`, with its measured time and its `jobs`. If `control` stops the race,
    /// it is the best so far.
    pub fn run(
        &self,
        workspace: &mut Workspace,
        candidates: Vec<Choice>,
        jobs: &dyn Fn(&'static Search) -> Vec<CountJob>,
        control: Control,
    ) -> (Choice, Vec<CountJob>) {
        let mut entrants: Vec<Entrant> =
            candidates.into_iter().map(|planned| Entrant { planned, sampler: None }).collect();
        let start = Instant::now();
        let must_stop = || control.check().is_err() || Time::from(start.elapsed()) > self.longest;
        while let Some(next) = self.next_to_sample(&mut entrants, start.elapsed().into())
            && !must_stop()
        {
            let (Choice { search, time }, sample_time) = (next.planned, next.sample_time());
            let sampler = next.sampler.get_or_insert_with(|| Sampler::new(jobs(search), time, sample_time));
            if let Err(Stopped) = sampler.sample(workspace, Control::cancelled_by(&must_stop)) {
                break;
            }
        }
        let winner = entrants.swap_remove(leader(&entrants));
        let choice = Choice { time: winner.time().max(Time::micros(1.0)), ..winner.planned };
        (choice, winner.sampler.map_or_else(|| jobs(choice.search), Sampler::into_jobs))
    }

    /// Of the searches that may still win, the one that has had the least time. `None` ends the race.
    fn next_to_sample<'a>(&self, entrants: &'a mut [Entrant], spent: Time) -> Option<&'a mut Entrant> {
        let leader = &entrants[leader(entrants)];
        let (best, best_samples) = (leader.time(), leader.samples());
        let waiting = best / self.threads as f64;
        let may_win = |entrant: &Entrant| {
            entrant.time() <= best * (1.0 + MARGIN / entrant.samples().min(best_samples) as f64)
        };
        if entrants.iter().filter(|entrant| may_win(entrant)).count() < 2 {
            return None;
        }
        // The searches with the shortest samples are always timed, or nothing would be.
        let cheapest = entrants.iter().map(Entrant::sample_time).reduce(Time::min)?;
        let dearest = (waiting * DEAREST_SAMPLE).max(self.shortest).max(cheapest);
        let has_time = spent < (waiting * SHARE).max(self.shortest);
        let is_due = |entrant: &&mut Entrant| {
            may_win(entrant)
                && entrant.sample_time() <= dearest
                && entrant.samples() < if has_time { MOST_SAMPLES } else { FEWEST_SAMPLES }
        };
        entrants.iter_mut().filter(is_due).min_by(|a, b| a.spent_after_next().total_cmp(b.spent_after_next()))
    }
}

fn leader(entrants: &[Entrant]) -> usize {
    (0..entrants.len())
        .min_by(|&a, &b| entrants[a].time().total_cmp(entrants[b].time()))
        .expect("there is one")
}

#[cfg(test)]
mod tests {
    use fearless_simd::Level;

    use super::*;
    use crate::board::full_row;
    use crate::engine::{Job, Part, constrained, frontier};

    /// One entrant is handed a board of 30 and the other one of 6, so no noise can change the winner.
    #[test]
    fn the_measured_times_overrule_the_planned_ones() {
        let jobs = |search: &'static Search| {
            let size = if search.name == "frontier" { 30 } else { 6 };
            (search.jobs)(Part::settle(vec![full_row(size); size], 1).unwrap())
        };
        let candidates = vec![
            Choice { search: &frontier::SEARCH, time: Time::millis(1e3) },
            Choice { search: &constrained::SEARCH, time: Time::millis(1e9) },
        ];
        let race = Race { threads: 1, shortest: Time::ZERO, longest: Time::millis(60e3) };
        let mut workspace = Workspace::new(Level::new());
        let (winner, jobs) = race.run(&mut workspace, candidates, &jobs, Control::default());
        let count: u128 = jobs.iter().map(|job| job.run(&mut workspace, Control::default()).unwrap()).sum();
        assert_eq!((winner.search.name, count), ("constrained", 4));
    }
}
