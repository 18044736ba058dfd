//! The one rule for measuring: before work that is planned to take long, a few percent of that time go into timing
//! samples of each engine.
//!
//! The formulas are fitted to random boards, and on a shaped board they can be off a thousandfold. A few small samples
//! show that, but they are too noisy to improve on a formula that holds. So more samples are taken only when
//! the first ones contradict the formulas.

use crate::engine::{Engine, Time};

/// Work that keeps all threads busy for less than this is not measured.
pub(crate) const WORTH_MEASURING: Time = Time::millis(30.0);
/// The share of the work's time that goes into measuring, and the least that is of any use.
const USUAL: (f64, Time) = (0.02, Time::millis(2.0));
/// The same while the samples contradict the formulas: another engine leads, or its time is off by this factor.
const IN_DOUBT: (f64, Time) = (0.2, Time::millis(10.0));
const TOLERANCE: f64 = 2.5;
/// An estimate may take a larger share, and some multiple of its budget while its samples disagree.
const FOR_ESTIMATE: (f64, Time) = (0.25, Time::millis(10.0));
const EXTENSION: f64 = 3.0;
/// A mean of fewer samples is not believed to be under the planned time.
const MIN_SAMPLES: usize = 3;
/// More samples would only tell apart engines that are about equally fast.
const MAX_SAMPLES: usize = 40;
/// A mean of n samples puts an engine out if it is over the leader's by a factor of 1 + this / n.
const MARGIN: f64 = 8.0;
const WIDEST_MARGIN: f64 = 1e4;

#[derive(Clone, Debug)]
pub(crate) struct Measurement {
    /// The formula's favourite comes first.
    pub entrants: Vec<Entrant>,
    /// The wait for all the work on all threads, over the time of the sampled work on one.
    pub scale: f64,
    /// The bounds of its budget.
    pub shortest: Time,
    pub longest: Time,
    /// Whether the winner's time is wanted too, and not only the winner.
    pub is_estimate: bool,
}

/// An engine, and what its samples have shown so far.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entrant {
    pub engine: Engine,
    pub planned: Time,
    /// The shortest sample that runs about as efficiently as the whole. `None` if the planned time is to be believed.
    pub sample_time: Option<Time>,
    pub samples: Samples,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Samples {
    /// The time of the whole work, by the samples.
    pub mean: Option<Time>,
    /// Samples that die out at once say little, so they count only by the time that they took.
    pub effective: usize,
    pub spent: Time,
    /// Whether they agree well enough to tell the time.
    pub are_conclusive: bool,
}

impl Entrant {
    pub fn new(engine: Engine, planned: Time, sample_time: Option<Time>) -> Self {
        Self { engine, planned, sample_time, samples: Samples::default() }
    }

    /// The time that it may have. The first samples are too small, and mostly overhead, so they can only lower that.
    fn hope(&self) -> Time {
        let mean = self.samples.mean.unwrap_or(self.planned).max(Time::micros(1.0));
        if self.samples.effective == 0 { mean.min(self.planned) } else { mean }
    }

    /// The time to plan with.
    pub fn time(&self) -> Time {
        if self.samples.effective < MIN_SAMPLES { self.hope().max(self.planned) } else { self.hope() }
    }

    fn is_as_planned(&self) -> bool {
        (1.0 / TOLERANCE..TOLERANCE).contains(&(self.hope() / self.planned))
    }
}

impl Measurement {
    pub const LONGEST: Time = Time::millis(500.0);

    pub fn new(mut entrants: Vec<Entrant>, scale: f64) -> Self {
        entrants.sort_by(|a, b| a.planned.total_cmp(b.planned));
        Self { entrants, scale, shortest: Time::ZERO, longest: Self::LONGEST, is_estimate: false }
    }

    /// The place of the entrant to sample next, and how long its sample should be. `None` ends the measurement.
    pub fn next_to_sample(&self) -> Option<(usize, Time)> {
        let (first, leader) = self.best(Entrant::hope, |_| true);
        let may_win = |entrant: &Entrant| {
            let samples = leader.samples.mean.map_or(usize::MAX, |_| leader.samples.effective);
            let margin = MARGIN / entrant.samples.effective.min(samples) as f64;
            entrant.hope() <= leader.hope() * (1.0 + margin.min(WIDEST_MARGIN))
        };
        let is_open = self.entrants.iter().filter(|entrant| may_win(entrant)).count() > 1;
        let is_in_doubt = first > 0 || !leader.is_as_planned();
        let wait = self.winner().time() * self.scale;
        let budget =
            |(share, least): (f64, Time)| (wait * share).max(least).max(self.shortest).min(self.longest);
        let usual = budget(if self.is_estimate { FOR_ESTIMATE } else { USUAL });
        let spent: Time = self.entrants.iter().map(|entrant| entrant.samples.spent).sum();
        let due =
            self.entrants.iter().enumerate().filter_map(|(place, entrant @ Entrant { samples, .. })| {
                // A small budget makes do with samples that are less efficient.
                let length = entrant.sample_time.map(|best| (usual / 16.0).max(best / 8.0).min(best))?;
                let fits = |budget: Time| spent + length * 2.0 <= budget;
                let is_rival = is_open && may_win(entrant);
                let must_prove_itself = is_in_doubt && place == first && samples.effective < MIN_SAMPLES;
                let is_due = must_prove_itself && fits(budget(IN_DOUBT) * 2.0)
                    || is_rival
                        && is_in_doubt
                        && samples.effective < 2 * MIN_SAMPLES
                        && fits(budget(IN_DOUBT))
                    || is_rival && samples.effective < MAX_SAMPLES && fits(usual)
                    || is_rival && samples.mean.is_none() && length * 8.0 <= usual;
                let is_estimated = self.is_estimate
                    && place == first
                    && (fits(usual)
                        || !samples.are_conclusive && (fits(usual * EXTENSION) || samples.effective < 2));
                let turn = if must_prove_itself { Time::ZERO } else { samples.spent + length };
                (is_due || is_estimated).then_some((place, length, turn))
            });
        due.min_by(|a, b| a.2.total_cmp(b.2)).map(|(place, length, _)| (place, length))
    }

    pub fn winner(&self) -> &Entrant {
        self.best(Entrant::time, |_| true).1
    }

    /// The best of those that take one board at a time, and whether the formulas were right about it.
    pub fn best_search(&self) -> (&Entrant, bool) {
        let is_search = |entrant: &Entrant| entrant.engine.search().is_some();
        let (place, best) = self.best(Entrant::time, is_search);
        (best, best.is_as_planned() && !self.entrants[..place].iter().any(is_search))
    }

    /// The `eligible` entrant with the least `time`. All but the first have a handicap, which their samples wear off.
    fn best(&self, time: fn(&Entrant) -> Time, eligible: fn(&Entrant) -> bool) -> (usize, &Entrant) {
        let handicap = |entrant: &Entrant| 1.0 + 2.0 / (4 + entrant.samples.effective) as f64;
        let entrants = self.entrants.iter().enumerate().filter(|(_, entrant)| eligible(entrant));
        let timed = entrants
            .zip(0..)
            .map(|(own, rank)| (time(own.1) * if rank > 0 { handicap(own.1) } else { 1.0 }, own));
        timed.min_by(|a, b| a.0.total_cmp(b.0)).expect("there are entrants").1
    }
}
