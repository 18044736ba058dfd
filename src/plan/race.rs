//! The rules of a race, which finds the fastest search for some work by timing samples of each.

use super::Choice;
use crate::engine::Time;

/// The race takes this share of the time that its leader is expected to need.
const SHARE: f64 = 0.04;
/// It goes on until each search has this many samples, if it can afford them.
const MIN_SAMPLES: usize = 4;
/// More samples than this would only tell apart searches that are about equally fast.
const MAX_SAMPLES: usize = 40;
/// A search is not sampled if one sample would take more than this share of the leader's time.
const DEAREST_SAMPLE: f64 = 0.03;
/// A mean of n samples puts a search out of the race if it is over the leader's by a factor of 1 + this / n.
const MARGIN: f64 = 8.0;
/// Small pieces run less efficiently than a whole count, so a planned time is raised to compare with measured ones.
const UNSAMPLED_HANDICAP: f64 = 2.0;

#[derive(Clone, Debug)]
pub(crate) struct Race {
    pub entrants: Vec<Entrant>,
    /// How many threads will share the count. The race runs on one.
    pub threads: usize,
    /// It lasts at least this long, unless it is decided sooner.
    pub shortest: Time,
}

/// A search, and what its samples have shown so far.
#[derive(Clone, Debug)]
pub(crate) struct Entrant {
    pub planned: Choice,
    /// The time of the whole work, by the samples.
    pub mean: Option<Time>,
    pub samples: usize,
    /// The time that the samples took.
    pub spent: Time,
}

impl Entrant {
    pub fn new(planned: Choice) -> Self {
        Self { planned, mean: None, samples: 0, spent: Time::ZERO }
    }

    /// Half of what an estimate takes. That adds a little overhead to every search alike.
    pub fn sample_time(&self) -> Time {
        self.planned.search.sample_time / 2.0
    }

    /// Samples that die out at once say little, so they count only by the time that they took.
    fn telling_samples(&self) -> usize {
        self.samples.min((2.0 * (self.spent / self.sample_time())) as usize)
    }

    fn time(&self) -> Time {
        self.mean.unwrap_or(self.planned.time * UNSAMPLED_HANDICAP)
    }
}

impl Race {
    pub const LONGEST: Time = Time::millis(500.0);

    /// Of the entrants that may still win, the position of the one that has had the least time. `None` ends the race.
    pub fn next_to_sample(&self, elapsed: Time) -> Option<usize> {
        let leader = self.leader();
        let may_win = |entrant: &Entrant| {
            let samples = entrant.telling_samples().min(leader.telling_samples());
            entrant.time() <= leader.time() * (1.0 + MARGIN / samples as f64)
        };
        if self.entrants.iter().filter(|entrant| may_win(entrant)).count() < 2 {
            return None;
        }
        let wait = leader.time() / self.threads as f64;
        // The searches with the shortest samples are always timed, or nothing would be.
        let cheapest = self.entrants.iter().map(Entrant::sample_time).reduce(Time::min)?;
        let dearest = (wait * DEAREST_SAMPLE).max(self.shortest).max(cheapest);
        let enough = if elapsed < (wait * SHARE).max(self.shortest) { MAX_SAMPLES } else { MIN_SAMPLES };
        let is_due = |entrant: &Entrant| {
            may_win(entrant) && entrant.sample_time() <= dearest && entrant.telling_samples() < enough
        };
        let spent_after_next = |entrant: &Entrant| entrant.spent + entrant.sample_time();
        let due = self.entrants.iter().enumerate().filter(|(_, entrant)| is_due(entrant));
        due.min_by(|(_, a), (_, b)| spent_after_next(a).total_cmp(spent_after_next(b)))
            .map(|(place, _)| place)
    }

    /// The best search so far, with its measured time.
    pub fn winner(&self) -> Choice {
        let leader = self.leader();
        Choice { time: leader.time().max(Time::micros(1.0)), ..leader.planned }
    }

    fn leader(&self) -> &Entrant {
        self.entrants.iter().min_by(|a, b| a.time().total_cmp(b.time())).expect("a race has entrants")
    }
}
