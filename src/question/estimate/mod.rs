//! How long a whole input would take, in a time that does not grow with its length.
//!
//! The budget is spread evenly over the boards. Where it does not reach to timing them all, the others
//! get the planner's time, scaled as it had to be for the timed boards of their size.

mod timing;

use std::fmt;
use std::time::Instant;

use anyhow::Result;

use self::timing::{Timing, on_all_threads, time_board, time_sieve};
use super::{Batch, Question, Reply};
use crate::board::{Board, Window};
use crate::engine::sieve::{self, Cost, GROUP};
use crate::engine::{Engine, Part, Time};
use crate::plan::{Measurement, WORTH_MEASURING};
use crate::run::Counter;
use crate::support::words;

/// The time to spend on the boards of one input, and then on each size that goes to the sieve.
const INPUT_BUDGET: Time = Time::millis(2500.0);
const SIEVE_BUDGET: Time = Time::millis(100.0);
/// About what it takes to start a count, and to find out that the formulas are far off.
const START_UP: Time = Time::millis(2.0);
const MEASURING: Time = Time::millis(6.0);
/// The least that a timed board gets.
const BOARD_BUDGET: Time = Time::millis(50.0);
/// No board up to this size takes more than minutes, so a scaled time cannot hide a count of years.
const LARGEST_SCALED: usize = 20;
/// Larger boards may run this far ahead of the budget, so that a few slow ones leave none untimed.
const OVERDRAFT: Time = Time::millis(1000.0);
/// The number of timed boards that settles the scale of such a size.
const ENOUGH_TIMED: u64 = 200;

/// How long a count would take on all threads.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub seconds: f64,
    /// The time could not be told, and may be far longer.
    pub is_lower_bound: bool,
}

/// "about 3 s", or "at least 2 years".
impl fmt::Display for Estimate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bound = if self.is_lower_bound { "at least" } else { "about" };
        write!(formatter, "{bound} {}", words::duration(self.seconds))
    }
}

/// Asks how long each board of one input would take, and adds up the estimates.
pub struct Forecast {
    budget: Time,
    /// The time of starting and reading, which a count would take too.
    preparation: Time,
    sizes: Vec<SizeTotals>,
}

/// The time of all the boards of an input.
pub struct Total {
    pub estimate: Estimate,
    /// How many boards were timed, and how many would go to the sieve.
    pub timed: u64,
    pub sharing: u64,
}

#[derive(Default)]
struct SizeTotals {
    /// How many boards were timed, with their measured and their planned times.
    timed: u64,
    measured: Time,
    planned: Time,
    /// The part of the measured time that rests on uneven samples.
    doubted: Time,
    /// The time of the boards that would be counted by themselves in any case.
    alone: Time,
    /// The same with the lower bounds in place of the guesses that are doubted.
    least: Time,
    /// The boards that would gain from a sieve: how many, their time without it, and the first few.
    gaining: u64,
    unsieved: Time,
    examples: Window,
    /// How many windows have some, since each needs its own enumeration unless that is kept.
    windows: u64,
}

impl Default for Forecast {
    fn default() -> Self {
        Self {
            budget: INPUT_BUDGET,
            preparation: START_UP,
            sizes: (0..=Board::MAX_SIZE).map(|_| SizeTotals::default()).collect(),
        }
    }
}

impl Question for Forecast {
    type Answer = Estimate;

    fn ask(&mut self, counter: &mut Counter, batch: &Batch, reply: &mut dyn Reply<Estimate>) -> Result<()> {
        let Batch { window, span, .. } = batch;
        // The batch's share of the input that was still to come. Nobody knows how much more a pipe will bring.
        let share = match batch.is_end_known {
            true if span.end < 1.0 => (span.end - span.start) / (1.0 - span.start),
            true => 1.0,
            false => 0.5,
        };
        match batch.is_from_file {
            true => self.preparation += batch.reading_time.into(),
            false => self.budget = (self.budget + batch.reading_time.into()).min(INPUT_BUDGET),
        }
        let each = self.budget.max(Time::ZERO) * share / window.len() as f64;
        let mut credit = Time::ZERO;
        let mut sieve_costs = [None; sieve::MAX_SIZE + 1];
        for index in 0..window.len() {
            let rows = window.rows(index);
            let totals = &mut self.sizes[rows.len()];
            let planned = counter.planner.choose(rows);
            credit += each;
            let is_settled = rows.len() <= LARGEST_SCALED && totals.timed >= ENOUGH_TIMED;
            let overdraft = if rows.len() > LARGEST_SCALED { OVERDRAFT * share } else { Time::ZERO };
            let is_timed = totals.timed == 0 || (credit + overdraft > Time::ZERO && !is_settled);
            let (engine, timing) = if is_timed {
                let start = Instant::now();
                let (engine, timing) =
                    time_board(counter, rows, credit.max(BOARD_BUDGET).min(Measurement::LONGEST));
                let spent = Time::from(start.elapsed());
                (credit, self.budget) = (credit - spent, self.budget - spent);
                totals.add_timed(timing, planned.time);
                (engine, timing)
            } else if counter.engine() == Engine::Sieve {
                (Engine::Sieve, Timing::trusted(totals.measured / totals.timed as f64))
            } else {
                (planned.search.engine, totals.scaled(rows, planned.time))
            };
            counter.credit(engine);

            let may_sieve = counter.engine().search().is_none() && rows.len() <= sieve::MAX_SIZE;
            let sieve = may_sieve.then(|| {
                *sieve_costs[rows.len()].get_or_insert_with(|| {
                    totals.windows += 1;
                    Cost::new(counter.planner.simd, rows.len())
                })
            });
            if sieve.is_some_and(|sieve| timing.guess > sieve.board()) {
                totals.add_gaining(rows, timing.guess);
            } else {
                totals.alone += timing.guess;
                totals.least += timing.claimed();
            }
            reply.send(index, &[Some(on_all_threads(counter, timing))], batch.share_at(index, 1.0))?;
        }
        Ok(())
    }
}

impl Forecast {
    /// The time of all the boards, with the work that they share, and with the time of reading them.
    pub fn total(&self, counter: &mut Counter) -> Total {
        let mut guess = Time::ZERO;
        let mut least = Time::ZERO;
        let mut sharing = 0;
        for totals in &self.sizes {
            let sieved = totals.sieved(counter);
            sharing += sieved.map_or(0, |_| totals.gaining);
            guess += totals.alone + sieved.unwrap_or(totals.unsieved);
            least += totals.least + sieved.unwrap_or(totals.unsieved);
        }
        // The errors of a few doubted boards among many even out.
        let large = &self.sizes[LARGEST_SCALED + 1..];
        let is_doubted = large.iter().any(|totals| totals.doubted > totals.measured / 2.0);
        let estimate = on_all_threads(counter, Timing { guess, bound: is_doubted.then_some(least) });
        let measured = self.sizes.iter().filter(|totals| totals.planned > WORTH_MEASURING).count();
        let preparation = self.preparation + MEASURING * measured as f64;
        Total {
            estimate: Estimate { seconds: estimate.seconds + preparation.as_seconds(), ..estimate },
            timed: self.sizes.iter().map(|totals| totals.timed).sum(),
            sharing,
        }
    }
}

impl SizeTotals {
    fn add_timed(&mut self, timing: Timing, planned: Time) {
        self.timed += 1;
        self.measured += timing.guess;
        self.planned += planned;
        self.doubted += timing.bound.map_or(Time::ZERO, |_| timing.guess);
    }

    fn add_gaining(&mut self, rows: &[u64], time: Time) {
        self.gaining += 1;
        self.unsieved += time;
        if self.examples.len() < GROUP {
            self.examples.push_rows(rows);
        }
    }

    /// The time of a board that is not timed, but `planned` to take some time.
    fn scaled(&self, rows: &[u64], planned: Time) -> Timing {
        let guess = planned * (self.measured / self.planned);
        if rows.len() > sieve::MAX_KEPT_SIZE && Part::of_board(rows, 1).is_none() {
            Timing::trusted(Time::ZERO)
        } else if rows.len() > LARGEST_SCALED {
            Timing::doubted(guess)
        } else {
            Timing::trusted(guess)
        }
    }

    /// The time of the gaining boards in the sieve, if they would go there.
    fn sieved(&self, counter: &mut Counter) -> Option<Time> {
        let examples: Vec<&[u64]> = (0..self.examples.len()).map(|index| self.examples.rows(index)).collect();
        let size = examples.first().filter(|_| self.gaining > 1)?.len();
        let cost = Cost::new(counter.planner.simd, size);
        let enumerations = if size <= sieve::MAX_KEPT_SIZE { 1 } else { self.windows };
        let planned = cost.together(self.gaining as usize) + cost.enumeration * (enumerations - 1) as f64;
        (counter.engine() == Engine::Sieve || planned < self.unsieved).then(|| {
            planned * (time_sieve(counter, &examples, SIEVE_BUDGET).guess / cost.together(examples.len()))
        })
    }
}
